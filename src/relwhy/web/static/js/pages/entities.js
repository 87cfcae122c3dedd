import { debounced, get, newest, post } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { annotator } from "../lib/settings.js";
import { number } from "../lib/words.js";
import { badge, button, empty, field, heading, select } from "../parts/basics.js";
import { announce } from "../parts/changes.js";
import { confirm } from "../parts/dialog.js";
import { entityName, fileName } from "../parts/marked.js";
import { searchable } from "../parts/table.js";

const NAMES_SHOWN = 5;

export default async function entitiesPage({ overview }) {
  const title = heading("Entities", "The people, places and things in your documents. Merge two that are one, or split one that is two.");
  if (overview.documents === 0) return [title, empty("No entities yet", "They come from your documents.", h("a.button.primary", { href: "#/documents" }, "Go to documents"))];

  const action = (entity, text, path, ask, done) => {
    const act = async () => {
      const details = await ask(entity);
      if (!details) return;
      await announce(done, await post(`entities/${path}`, { entity: entity.id, ...details }, { annotator: annotator.get() }), list.reload);
    };
    return button("quiet.small", text, act, { "aria-label": `${text} ${entity.id}`, "data-key": `${path} ${entity.id}` });
  };
  const list = searchable("entities", "Search by name", {
    Entity: describe,
    Type: ({ type }) => type && badge(type),
    Mentions: ({ mentions }) => h("span.number", number(mentions)),
    Actions: (entity) =>
      h(
        ".row.actions",
        action(entity, "Merge", "merge", askMerge, "Merged."),
        action(entity, "Split", "split", askSplit, "Split."),
        action(entity, "Retype", "retype", askType, "Retyped."),
        action(entity, "Ignore", "ignore", () => ({}), "Ignored."),
      ),
  });
  await list.reload();
  return [title, list.element];
}

function describe({ id, names }) {
  const others = names.filter((name) => name !== id && !id.startsWith(`${name} (`)).slice(0, NAMES_SHOWN);
  return [h("a.plain", { href: `#/facts?${new URLSearchParams({ entity: id })}` }, entityName(id)), others.length > 0 && h("p.small.soft", `also ${others.join(" · ")}`)];
}

const input = (name, attributes) => h("input", { name, required: true, autocomplete: "off", ...attributes });

async function askMerge({ id }) {
  const options = h("datalist", { id: "entity-names" });
  const suggest = newest(
    () => get("entities", { search: into.value, limit: 10 }),
    ({ items }) => fill(options, items.filter((each) => each.id !== id).map((each) => h("option", { value: each.id }))),
  );
  const into = input("into", { list: options.id, oninput: debounced(suggest) });
  const values = await confirm(`Merge ${id}`, "Merge", field("It is the same as", into), options);
  return values && { into: values.get("into") };
}

async function askSplit({ id, names, documents }) {
  const choices = (any, values, label = String) => [["", any], ...values.map((value) => [value, label(value)])];
  const values = await confirm(
    `Split ${id}`,
    "Split",
    h("p.soft", "Say which of its mentions are something else: by their spelling, their document, or both."),
    field("Spelled", select(choices("In any way", names), "", { name: "name" })),
    field("In", select(choices("Any document", documents, fileName), "", { name: "document" })),
    field("Their new name", input("new")),
  );
  return values && { new: values.get("new"), name: values.get("name") || null, documents: values.getAll("document").filter(Boolean) };
}

async function askType({ id, type }) {
  const values = await confirm(`Retype ${id}`, "Retype", field("Its type, such as PER, ORG or LOC", input("type", { value: type })));
  return values && { type: values.get("type") };
}
