// A question's phrases. Striking one out narrows the question to the others.

import { post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { phrase } from "./marked.js";
import { complain } from "./messages.js";

/** `shown()` is the question as far as the server has narrowed it, and `chosen()` promises the one to answer. */
export function narrowing(question, onChange) {
  const { patterns, conclusion } = question;
  let [kept, shown, chosen] = [patterns, question, Promise.resolve(question)];

  async function toggle(pattern) {
    kept = patterns.filter((each) => kept.includes(each) !== (each === pattern));
    const mine = (chosen = post("questions/implication", { phrases: kept, conclusion }));
    onChange();
    const narrowed = await mine.catch((error) => void complain(error));
    if (mine !== chosen) return;
    shown = narrowed ?? shown;
    [kept, chosen] = [shown.patterns, Promise.resolve(shown)];
    onChange();
  }

  function wordings() {
    if (patterns.length < 2) return null;
    const item = (pattern) => {
      const covered = kept.includes(pattern);
      const attributes = { "aria-pressed": covered, disabled: covered && kept.length === 1, "data-key": pattern };
      return h("li", h("button.wording", { onclick: () => toggle(pattern), ...attributes }, h("span", phrase(pattern))));
    };
    return h(".stack.tight", h("h3", "Your answer covers these wordings. Press one to leave it out."), h("ul.row", patterns.map(item)));
  }

  return { id: question.id, wordings, shown: () => shown, chosen: () => chosen };
}
