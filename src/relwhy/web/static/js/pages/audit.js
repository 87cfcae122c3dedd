import { get, newest, post } from "../lib/api.js";
import { fill, focusOn, h } from "../lib/dom.js";
import { number, percent } from "../lib/words.js";
import { belief, button, field, heading, relationOptions, select } from "../parts/basics.js";
import { needingFacts } from "../parts/first-steps.js";
import { quiz } from "../parts/quiz.js";
import { table } from "../parts/table.js";

const SIZES = [10, 20, 50, 100];

const COLUMNS = {
  Relation: ({ relation }) => relation ?? h("strong", "All relations"),
  Confidence: ({ threshold }) => `${percent(threshold)} or more`,
  Right: ({ right, checked }) => h("span.number", `${number(right)} of ${number(checked)}`),
  "Likely between": ({ low, high }) => h("span.number", `${percent(low)} and ${percent(high)}`),
  Precision: ({ precision }) => belief(precision),
};

const title = () => heading("Audit", "Check facts drawn at random, to learn how right the whole table is. These answers never train.");

export default needingFacts(title, auditPage);

async function auditPage({ overview }) {
  const size = select(SIZES.map((n) => [n, `${n} facts`]), 20);
  const relation = select(relationOptions(overview));
  const form = h(".row.bottom", field("Draw", size), field("Relation", relation), button("primary", "Start the audit", start));
  const [stage, results] = [h("div", h("section.card", form)), h(".stack")];
  const showResults = newest(() => get("precision"), (rows) => fill(results, report(rows)));

  async function start() {
    const questions = await post("audit", { n: Number(size.value), relation: relation.value || null });
    const finished = () => h(".stack.empty", h("h2", questions.length ? "That was the last one" : "There are no unchecked facts to draw"), form);
    const caption = (question) => `Fact ${questions.indexOf(question) + 1} of ${questions.length}`;
    fill(stage, quiz({ questions, more: () => questions, recorded: showResults, caption, finished }));
    focusOn(stage);
  }

  await showResults();
  return [title(), stage, results];
}

function report(rows) {
  if (rows.length === 0) return h("p.soft", "No facts have been checked yet. Twenty give a first idea, and a hundred a good one.");
  return [
    h("h2", "What the checks show"),
    h("section.card.flush", table(COLUMNS, rows)),
    h("p.small.soft", "Precision is the share of facts that are right. The range is its 95% interval, which narrows as you check more."),
  ];
}
