// One pair in one sentence: change its entities, its rationale or its label, and save that as a correction.

import { newest, post } from "../lib/api.js";
import { fill, h, refill } from "../lib/dom.js";
import { overlap } from "../lib/offsets.js";
import { annotator } from "../lib/settings.js";
import { belief, button, field, notice } from "./basics.js";
import { labelChooser } from "./label-chooser.js";
import { statement } from "./marked.js";
import { wordPicker } from "./word-picker.js";

const MODES = { rationale: "the reason", head: "entity X", tail: "entity Y" };

export function pairEditor(model, sentence, found, onSaved) {
  const pair = { head: found?.head, tail: found?.tail, rationale: null };
  let prediction = found;
  let mode = found ? "rationale" : "head";

  const words = wordPicker(sentence, pick);
  const label = labelChooser(model);
  const [modes, verdict] = [h(".row.modes", { role: "group", "aria-label": "What pressing a word sets" }), h(".verdict", { role: "status" })];
  const saving = h(".row.bottom", field("The right label", label.element, "grow"), button("primary", "Save correction", save));
  const tools = h(".row", button("small", "Swap X and Y", swap), button("small", "Reset the reason", () => change({ rationale: null })));

  const reasons = () => pair.rationale ?? prediction?.rationale ?? [];
  const mention = () => ({ text: sentence.text, ...pair, entities: sentence.entities.filter(isUntouched) });
  const isUntouched = (entity) => ![pair.head, pair.tail].some((own) => overlap(own, entity));

  const predict = newest(
    () => post("predict", [mention()], { model: model.name }),
    ([reply]) => draw((prediction = reply)),
  );

  async function change(changes) {
    Object.assign(pair, changes);
    draw();
    if (pair.head && pair.tail) await predict();
  }

  function swap() {
    return change({ head: pair.tail, tail: pair.head });
  }

  function pick(word) {
    const role = mode;
    if (role === "rationale") {
      if ([pair.head, pair.tail].some((entity) => entity && overlap(entity, word))) return;
      const others = reasons().filter((span) => !overlap(span, word));
      change({ rationale: others.length < reasons().length ? others : [...others, word] });
      return;
    }
    const other = role === "head" ? "tail" : "head";
    if (pair[other] && overlap(pair[other], word)) return;
    if (!pair[role]) mode = pair[other] ? "rationale" : other;
    change({ [role]: reshaped(pair[role], word, sentence), rationale: null });
  }

  async function save() {
    const corrected = { ...mention(), rationale: reasons(), label: label.value() };
    await post("corrections", { mention: corrected, annotator: annotator.get() }, { model: model.name });
    await onSaved();
  }

  function draw() {
    const toggle = ([name, text]) =>
      button("toggle.small", text, () => draw((mode = name)), { "aria-pressed": name === mode, "data-key": name });
    refill(modes, h("span.small.soft", "Pressing a word sets"), Object.entries(MODES).map(toggle));
    words.mark({ ...pair, rationale: reasons() });
    saving.hidden = tools.hidden = !prediction;
    if (prediction) label.follow(prediction);
    fill(verdict, prediction ? describe(prediction, label.of, pair.rationale !== null) : notice("plain", `Press a word to make it ${MODES[pair.head ? "tail" : "head"]}.`));
  }

  draw();
  return h("section.card.stack", h(".row.apart", modes, tools), words.element, verdict, saving);
}

/** A word beside the entity joins it, one at its edge leaves it, and any other takes its place. */
function reshaped(entity, word, { words, entities }) {
  const own = words.filter((each) => entity && overlap(each, entity));
  const beside = [words[words.indexOf(own[0]) - 1], words[words.indexOf(own.at(-1)) + 1]];
  const spanning = (parts) => ({ start: parts[0].start, end: parts.at(-1).end, type: entity.type });
  if (entity && beside.includes(word)) return spanning([...own, word].sort((a, b) => a.start - b.start));
  if (own.length > 1 && [own[0], own.at(-1)].includes(word)) return spanning(own.filter((each) => each !== word));
  return entities.find((each) => overlap(each, word)) ?? word;
}

function describe({ head, tail, facts, confidence, rationale, sufficient }, labelOf, chosenByUser) {
  const line = (what, share) => h(".row.apart", what, belief(share));
  const named = (fact) => {
    const forward = !labelOf(fact).reversed;
    const [subject, object] = forward ? [head.text, tail.text] : [tail.text, head.text];
    return line(statement("p", subject, fact.relation, object, forward ? "XY" : "YX"), fact.confidence);
  };
  const quoted = rationale.map((word) => `“${word.text}”`).join(", ");
  const because = quoted ? `Because of ${quoted}.` : "Because of the entities themselves.";
  const basis = chosenByUser ? " Only your words and the entities were read." : sufficient ? "" : " That alone would not be enough.";
  return h(".stack.tight", facts.length ? facts.map(named) : line(h("p.triple.large", "No relation"), confidence), h("p.small.soft", because + basis));
}
