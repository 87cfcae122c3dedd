import { get } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { moment, number, percent } from "../lib/words.js";
import { badge, button, empty, heading } from "../parts/basics.js";
import { announce, undo } from "../parts/changes.js";
import { phrase } from "../parts/marked.js";
import { searchable, table } from "../parts/table.js";

const nameOf = (annotator) => annotator || h("span.soft", "Unnamed");

const PEOPLE = {
  Person: ({ name }) => nameOf(name),
  Answers: ({ answers }) => number(answers),
  "Time per answer": ({ seconds }) => (seconds === null ? "–" : `${seconds.toFixed(1)} s`),
  Reliability: ({ reliability }) => (reliability === null ? h("span.soft.small", "No shared questions yet") : percent(reliability)),
};

export default async function historyPage() {
  const title = heading("History", "Every answer, correction and change to an entity. Any of it can be undone.");
  const people = h(".stack.tight");
  const entries = searchable("history", "Search by words or by person", {
    What: ({ id, kind, summary, undone }) =>
      h(".stack.tight", h(undone ? "s.soft" : "span", phrase(summary, [])), h(".row.small.soft", `#${id}`, badge(kind), undone && badge("undone", "warn"))),
    Who: ({ annotator }) => h("span.number", nameOf(annotator)),
    When: ({ time }) => h("time.small.soft.number", { datetime: time }, moment(time)),
    Action: ({ id, kind, undone }) => {
      const [verb, done] = kind === "undo" ? ["Restore", "Restored."] : ["Undo", "Undone."];
      return !undone && button("small", verb, async () => announce(done, await undo(id), reload), { "aria-label": `${verb} #${id}` });
    },
  });

  async function reload() {
    const [{ annotators, alpha }] = await Promise.all([get("agreement"), entries.reload()]);
    const agreement = alpha !== null && h("p.small.soft", `Agreement is ${alpha.toFixed(2)}, where 1 is complete and 0 is chance (Krippendorff’s alpha).`);
    fill(people, annotators.length > 0 && [h("section.card.flush", table(PEOPLE, annotators)), agreement]);
    people.hidden = annotators.length === 0;
  }

  const [{ total }] = await Promise.all([get("history", { limit: 1 }), reload()]);
  if (total === 0) return [title, empty("Nothing yet", "What you and others say about the facts will be listed here.", h("a.button", { href: "#/review" }, "Go to review"))];
  return [title, people, entries.element];
}
