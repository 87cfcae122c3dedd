// A chain of reasons drawn as steps, each of which can be accepted or rejected where it stands.

import { h } from "../lib/dom.js";
import { count } from "../lib/words.js";
import { belief, button } from "./basics.js";
import { icon } from "./icons.js";
import { evidence, phrase } from "./marked.js";

const SOURCES = {
  rule: ({ line }) => h("a", { href: `#/rules?line=${line}` }, `Your rule on line ${line}`),
  answer: () => "Accepted in review",
  description: () => "The relation’s description in your rules",
  symmetry: () => "The relation holds both ways",
  model: ({ support }) => (support ? `Learnt from ${count(support, "pair")}` : "The model’s own reading"),
  reader: () => "The reader’s label",
  given: () => "Given or confirmed",
};

export const judgeButtons = (what, judge, labels = ["Accept", "Reject"]) =>
  h(
    ".row",
    button("small", [icon("check"), labels[0]], () => judge("yes"), { "aria-label": `${labels[0]}: ${what}`, "data-key": `yes ${what}` }),
    button("small", [icon("cross"), labels[1]], () => judge("no"), { "aria-label": `${labels[1]}: ${what}`, "data-key": `no ${what}` }),
  );

/** `wording` has each premise and conclusion in plain words; `judge(step, answer)` records an answer. */
export function chain({ belief: strength, steps, evidence: sentences }, number, wording, judge) {
  const entities = Object.assign({}, ...steps.map((step) => step.entities));
  const letters = ["X", "Y", ...Object.keys(entities)];
  const node = (formula, classes = "") => h(`p.node.${classes}`, phrase(wording[formula], letters));

  const draw = (step, i) =>
    h(
      "li",
      step.premise !== steps[i - 1]?.conclusion && node(step.premise),
      h(
        ".row.apart.step",
        h(".row.small", belief(step.belief), h("span.soft", SOURCES[step.source](step))),
        judgeButtons(`${wording[step.premise]}, so ${wording[step.conclusion]}`, (answer) => judge(step, answer)),
      ),
      node(step.conclusion, i === steps.length - 1 ? "goal" : ""),
    );
  const others = Object.entries(entities).filter(([letter]) => !"XY".includes(letter));

  return h(
    "section.card.stack",
    h(".row.apart", h("h2", `Reason ${number}`), belief(strength)),
    sentences.length > 0 && h("ul.divided", sentences.slice(0, 3).map((each) => evidence(each, { letters: lettersIn(each, entities) }))),
    h("ol.chain", steps.map(draw)),
    others.length > 0 && h("p.small.soft", others.map(([letter, name]) => [phrase(letter, letters), ` is ${name}. `])),
  );
}

/** A chain's sentences may be about other pairs than X and Y, and may shorten names. A doubtful entity gets no letter. */
function lettersIn({ subject, object }, entities) {
  const letters = Object.keys(entities);
  const only = (found) => (found.length === 1 ? found[0] : "");
  const letterOf = (span) =>
    only(letters.filter((letter) => entities[letter] === span?.text)) || only(letters.filter((letter) => entities[letter].includes(span?.text)));
  return [subject, object].map(letterOf);
}
