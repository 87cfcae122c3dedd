// How each rule fares, and rules that might be added.

import { h } from "../lib/dom.js";
import { count, percent } from "../lib/words.js";
import { badge, button, folded, notice } from "./basics.js";
import { icon } from "./icons.js";
import { phrase } from "./marked.js";

export function ruleReport({ rule, line, coverage, conflicts, belief, examples, conflict_examples, unmatched }, goTo) {
  const nothing = ({ name, nearest }) =>
    notice("warn", `${name} matches nothing.${nearest.length ? ` The nearest that occur:\n${nearest.join("\n")}` : ""}`);
  return h(
    "li.stack.tight",
    h("code", rule),
    h(
      ".row.small.soft",
      line ? button("link", `Line ${line}`, () => goTo(line)) : "From an answer",
      badge(`Covers ${count(coverage, "case")}`, coverage ? "good" : "warn"),
      badge(count(conflicts, "conflict"), conflicts ? "bad" : "plain"),
      belief !== null && `believed ${percent(belief)}`,
    ),
    unmatched.map(nothing),
    cases("Examples", examples),
    cases("Conflicts", conflict_examples),
  );
}

export function suggestion({ rule, support, confidence, examples }, accept) {
  const add = button("small", [icon("plus"), "Add"], () => accept(rule), { "aria-label": `Add ${rule}` });
  return h(
    "li.stack.tight",
    h(".row.apart", h("code.grow", rule), add),
    h("p.small.soft", `Agrees with ${count(support, "believed fact")}, ${percent(confidence)} of the cases that it covers`),
    cases("Examples", examples),
  );
}

function cases(title, examples) {
  const item = (entities) => h("li", Object.entries(entities).map(([letter, name]) => [phrase(letter, [letter]), ` ${name} `]));
  return examples.length > 0 && folded(title, h("ul.stack.tight.small", examples.map(item)));
}
