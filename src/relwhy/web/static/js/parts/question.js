// One question with its examples, and the buttons that answer it.

import { h } from "../lib/dom.js";
import { badge } from "./basics.js";
import { evidence, legend, phrase } from "./marked.js";

/** The five grades in the order of their keys, as said of a reason and of a single fact. */
export const GRADES = [
  { answer: "yes", implication: "Yes", fact: "Yes" },
  { answer: "weakly", implication: "Usually", fact: "Probably" },
  { answer: "unsure", implication: "Unsure", fact: "Unsure" },
  { answer: "barely", implication: "Rarely", fact: "Probably not" },
  { answer: "no", implication: "No", fact: "No" },
];

export const wording = ({ kind, text }) => (kind === "fact" ? text : phrase(text));

/** `wordings` lists the phrases that can be struck out of the question. */
export function questionCard(question, caption, onAnswer, tools, wordings) {
  const { kind, examples } = question;
  const grade = (each, i) =>
    h("button", { onclick: () => onAnswer(each), "data-key": each.answer, "aria-keyshortcuts": i + 1, title: `Recorded as “${each.answer}”` }, h("kbd", { "aria-hidden": true }, i + 1), each[kind]);
  return [
    h(".row.apart", badge(caption), h(".row", tools)),
    h("h2.question", { dir: "auto" }, wording(question)),
    h(".grades", { role: "group", "aria-label": "Your answer" }, GRADES.map(grade)),
    wordings,
    examples.length > 0
      ? h(".stack", h("h3", "From your documents"), h("ul.divided", examples.map((example) => evidence(example))), legend(examples))
      : h("p.soft", "No sentence says this in so many words."),
  ];
}
