// A text box with line numbers and marked errors, both drawn on a copy of the text that lies behind it.

import { fill, h, refill } from "../lib/dom.js";
import { cutter, indexAt } from "../lib/offsets.js";
import { button, notice } from "./basics.js";

const PROBLEMS_LISTED = 5;

export function ruleEditor(onEdit) {
  const area = h("textarea", { "aria-label": "Rules", spellcheck: "false", autocapitalize: "off", oninput: edited });
  const behind = h(".behind", { "aria-hidden": true });
  const listed = h(".stack.tight", { role: "status" });
  let problems = new Map();

  function edited() {
    drawLines();
    onEdit();
  }

  // A mark stays only while its line reads as it did when it was checked.
  function drawLines() {
    const line = (text, i) => {
      const problem = problems.get(i + 1);
      if (problem?.text !== text) return h("div", text);
      const before = cutter(text)(0, problem.column - 1);
      const [word] = text.slice(before.length).match(/^([\p{L}\p{N}_]+|`.*?`|".*?"|\S*)/u);
      return h(".faulty", before, h("mark", word), text.slice(before.length + word.length));
    };
    fill(behind, area.value.split("\n").map(line));
  }

  function showProblems(found, checkedText) {
    const lines = checkedText.split("\n");
    problems = new Map(found.toReversed().map((each) => [each.line, { ...each, text: lines[each.line - 1] }]));
    const item = ({ line, column, message }) => notice("bad", `Line ${line}, column ${column}: ${message}`, button("small", "Show", () => goTo(line, column)));
    area.ariaInvalid = found.length > 0;
    refill(listed, found.slice(0, PROBLEMS_LISTED).map(item));
    drawLines();
  }

  function goTo(line, column = 1) {
    const at = indexAt(area.value, line, column);
    area.focus({ preventScroll: true });
    area.setSelectionRange(at, at);
    behind.children[line - 1]?.scrollIntoView({ block: "center" });
  }

  function set(text) {
    area.value = text;
    edited();
  }

  const append = (line) => set(`${area.value.trimEnd()}\n${line}\n`.trimStart());

  return { element: h(".editor", behind, area), problems: listed, text: () => area.value, set, append, showProblems, goTo };
}
