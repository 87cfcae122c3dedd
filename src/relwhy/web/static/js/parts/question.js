// One question with its examples, and the buttons that answer it.

import { h } from "../lib/dom.js";
import { count } from "../lib/words.js";
import { badge, folded } from "./basics.js";
import { evidence, legend, phrase } from "./marked.js";

const EXAMPLES_SHOWN = 3;

/** The five grades in the order of their keys, as said of a reason and of a single fact. */
export const GRADES = [
  { answer: "yes", implication: "Yes", fact: "Yes" },
  { answer: "weakly", implication: "Usually", fact: "Probably" },
  { answer: "unsure", implication: "Unsure", fact: "Unsure" },
  { answer: "barely", implication: "Rarely", fact: "Probably not" },
  { answer: "no", implication: "No", fact: "No" },
];

export const wording = ({ kind, text }) => (kind === "fact" ? text : phrase(text));

export function questionCard(question, caption, onAnswer, tools) {
  const { kind, examples, patterns } = question;
  const grade = (each, i) =>
    h("button", { onclick: () => onAnswer(each), "data-key": each.answer, "aria-keyshortcuts": i + 1, title: `Recorded as “${each.answer}”` }, h("kbd", { "aria-hidden": true }, i + 1), each[kind]);
  const sentences = (some) => h("ul.divided", some.map((example) => evidence(example)));
  const more = examples.slice(EXAMPLES_SHOWN);
  return [
    h(".row.apart", badge(caption), h(".row", tools)),
    h("h2.question", { dir: "auto" }, wording(question)),
    h(".grades", { role: "group", "aria-label": "Your answer" }, GRADES.map(grade)),
    patterns.length > 1 &&
      h(".stack.tight", h("h3", "Your answer covers these wordings"), h("ul.row.wordings", patterns.map((each) => h("li", phrase(each))))),
    examples.length > 0
      ? h(".stack", h("h3", "From your documents"), sentences(examples.slice(0, EXAMPLES_SHOWN)), more.length > 0 && folded(count(more.length, "more example"), sentences(more)), legend(examples))
      : h("p.soft", "No sentence says this in so many words."),
  ];
}
