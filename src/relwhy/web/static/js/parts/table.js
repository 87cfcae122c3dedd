import { debounced, get, newest } from "../lib/api.js";
import { h, refill } from "../lib/dom.js";
import { number } from "../lib/words.js";
import { button, field } from "./basics.js";
import { icon } from "./icons.js";

const PAGE_SIZE = 25;

/** `columns` maps each heading to the function that makes its cell. On a phone, a row folds into a small card. */
export function table(columns, items) {
  const entries = Object.entries(columns);
  const row = (item) => h("tr", entries.map(([name, cell]) => h("td", { "data-label": name }, cell(item))));
  return h("table", h("thead", h("tr", entries.map(([name]) => h("th", { scope: "col" }, name)))), h("tbody", items.map(row)));
}

/** A list that the server pages. `load({offset, limit})` gives {total, items}; `draw(items)` shows one page. */
export function paged({ load, draw, none, offset = 0 }) {
  const element = h("section.card.flush");

  const reload = newest(() => load({ offset, limit: PAGE_SIZE }), show);
  function goTo(first) {
    offset = first;
    return reload();
  }
  function show({ total, items }) {
    if (offset > 0 && offset >= total) goTo(Math.max(0, offset - PAGE_SIZE));
    else if (total === 0) refill(element, h("p.empty.soft", { role: "status" }, none));
    else refill(element, draw(items), pager(total, offset + items.length));
  }
  function pager(total, end) {
    const step = (key, content, to, disabled) => button("quiet.small", content, () => goTo(to), { "data-key": key, disabled });
    return h(
      ".row.apart.pager",
      h("span.soft.small.number", { role: "status" }, `${number(offset + 1)}–${number(end)} of ${number(total)}`),
      total > PAGE_SIZE &&
        h(
          ".row",
          step("previous", [icon("left"), "Previous"], offset - PAGE_SIZE, offset === 0),
          step("next", ["Next", icon("right")], end, end >= total),
        ),
    );
  }
  return { element, reload, restart: () => goTo(0) };
}

/** A search box over one of the API's lists, as a table. */
export function searchable(path, label, columns) {
  const search = h("input", { type: "search", oninput: debounced(() => list.restart()) });
  const list = paged({
    load: (page) => get(path, { search: search.value, ...page }),
    draw: (items) => table(columns, items),
    none: "Nothing found.",
  });
  return { element: h(".stack", field(label, search, "search"), list.element), reload: list.reload };
}
