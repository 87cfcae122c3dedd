// A sentence whose words can be pressed. It is one stop for Tab; the arrow keys move between the words.

import { h } from "../lib/dom.js";
import { cutter, overlap } from "../lib/offsets.js";

export function wordPicker({ text, words }, onPick) {
  const cut = cutter(text);
  const buttons = words.map((word, i) =>
    h("button", { type: "button", tabindex: i ? -1 : 0, onclick: () => onPick(word), onfocus: () => rest(i) }, word.text),
  );
  const rest = (at) => buttons.forEach((button, i) => (button.tabIndex = i === at ? 0 : -1));

  function onkeydown(event) {
    const at = buttons.indexOf(event.target);
    const next = buttons[{ ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: buttons.length - 1 }[event.key]];
    if (!next) return;
    event.preventDefault();
    next.focus();
  }

  function mark({ head, tail, rationale }) {
    words.forEach((word, i) => {
      const entity = [head, tail].find((span) => span && overlap(span, word));
      const letter = entity && (entity === head ? "X" : "Y");
      const reason = !entity && rationale.some((span) => overlap(span, word));
      buttons[i].className = entity ? `entity ${letter.toLowerCase()}` : reason ? "reason" : "";
      buttons[i].ariaPressed = Boolean(entity || reason);
      if (entity && word.end >= entity.end) buttons[i].dataset.letter = letter;
      else delete buttons[i].dataset.letter;
    });
  }

  const spaced = words.map((word, i) => [cut(words[i - 1]?.end ?? 0, word.start), buttons[i]]);
  return { element: h("p.words", { role: "toolbar", "aria-label": "Words of the sentence", dir: "auto", onkeydown }, spaced), mark };
}
