// The saved corrections, and retraining the reader on them.

import { get, post, remove } from "../lib/api.js";
import { fill, h, refill } from "../lib/dom.js";
import { annotator } from "../lib/settings.js";
import { follow } from "../lib/tasks.js";
import { count } from "../lib/words.js";
import { badge, button, card, figures } from "./basics.js";
import { icon } from "./icons.js";
import { sentence } from "./marked.js";
import { withProgress } from "./progress.js";
import { table } from "./table.js";

/** `outcome` is where the comparison of before and after goes. */
export function corrections(model, outcome) {
  const query = { model: model.name };
  const [list, working] = [h(".stack"), h("div")];
  const start = button("", "Retrain the reader", retrain);

  function labelText(given) {
    const described = (label) => model.labels.find((each) => each.label === label) ?? { relation: label };
    const labels = [given].flat().filter((label) => label !== model.none_label).map(described);
    if (given === null) return "The reason only";
    return labels.map(({ relation, reversed }) => (reversed ? `${relation}, from Y to X` : relation)).join(" and ") || "No relation";
  }

  async function reload() {
    const saved = await get("corrections", query);
    start.disabled = saved.length === 0 && model.corrections === 0;
    const hint = h("p.soft.small", "None yet. Fix a reason or a label and save it. Retraining then teaches it to the reader.");
    refill(list, saved.length ? h("ul.divided.compact", saved.toReversed().map(item)) : hint);
  }

  function item({ id, text, head, tail, rationale, label }) {
    const discard = () => remove(`corrections/${id}`, { ...query, annotator: annotator.get() }).then(reload);
    return h("li", sentence(text, head, tail, rationale ?? []), h(".row.apart", badge(labelText(label)), button("quiet.small", "Remove", discard)));
  }

  async function retrain() {
    const task = await post("retrain", undefined, query);
    const { model: folder, comparisons } = await withProgress(working, "Retraining…", (report) => follow(task, report));
    model.corrections = comparisons.length;
    const right = (when) => comparisons.filter((each) => each[`right_${when}`]).length;
    const said = (when) => (each) => {
      const [tone, sign, word] = each[`right_${when}`] ? ["good", "check", "Right"] : ["bad", "cross", "Wrong"];
      return h(".stack.tight", h(".row", badge([icon(sign), word], tone)), h("span.small", labelText(each[when].label)));
    };
    const columns = { Sentence: ({ after }) => sentence(after.text, after.head, after.tail, after.rationale), Before: said("before"), After: said("after") };
    fill(
      outcome,
      card(
        "Before and after",
        figures([[comparisons.length, "corrected"], [right("before"), "right before"], [right("after"), "right after"]]),
        comparisons.length > 0 && h(".card.flush.comparison", table(columns, comparisons)),
        h("p.small.soft", `The reader here now knows ${count(comparisons.length, "correction")}. Use it elsewhere with `, h("code", `--model ${folder}`)),
      ),
    );
    outcome.scrollIntoView({ block: "nearest" });
  }

  return { element: card("Corrections", start, working, list), reload };
}
