import { get, post } from "../lib/api.js";
import { fill, h, refill } from "../lib/dom.js";
import { count } from "../lib/words.js";
import { belief, button, card, field, heading, notice, select } from "../parts/basics.js";
import { corrections } from "../parts/corrections.js";
import { triple } from "../parts/marked.js";
import { tell } from "../parts/messages.js";
import { pairEditor } from "../parts/pair-editor.js";
import { showState } from "../parts/state.js";

const BUNDLED = {
  wiki: { title: "People, places and organisations", example: "Ada Lovelace was born in London and married William King in 1835." },
  nominals: { title: "Causes, parts and products", example: "He had chest pains and [headaches] from [mold] in the bedrooms." },
};

export default async function sentencePage({ query, server, go }) {
  const model = await get("model", { model: query.get("model") });
  const { example } = BUNDLED[model.finds_entities ? "wiki" : "nominals"];
  const text = h("textarea", { rows: 3, dir: "auto", placeholder: example, onkeydown }, query.get("text"));
  const [found, editor, outcome] = [h("div", { hidden: true }), h("div"), h("div")];
  const saved = corrections(model, outcome);
  const find = button("primary", "Find relations", () => read({ text: (text.value = text.value.trim() || example) }));

  function onkeydown(event) {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) find.click();
  }

  async function read(body) {
    const sentences = await post("sentences", body, { model: model.name });
    const choices = sentences.flatMap((sentence) =>
      (sentence.predictions.length ? sentence.predictions : [null]).map((prediction) => ({ sentence, prediction })),
    );
    found.hidden = choices.length < 2;
    if (choices.length) open(choices, choices.find((choice) => choice.prediction) ?? choices[0]);
    else fill(editor, notice("plain", "That text has no sentences."));
  }

  function open(choices, chosen) {
    const item = (choice, key) => h("li", button("choice", summary(choice), () => open(choices, choice), { "aria-current": choice === chosen, "data-key": key }));
    const relations = choices.flatMap(({ prediction }) => prediction?.facts ?? []);
    refill(found, card(`${count(relations.length, "relation")} found`, h("ul.choices", choices.map(item))));
    fill(editor, pairEditor(model, chosen.sentence, chosen.prediction, afterSaving));
    editor.scrollIntoView({ block: "nearest" });
  }

  async function afterSaving() {
    await saved.reload();
    tell("Correction saved.");
    if (server.project) await showState();
  }

  const readers = server.models.map((name) => [name, BUNDLED[name]?.title ?? name]);
  const onchange = (event) => go("sentence", { model: event.target.value, text: text.value });
  const hint = model.finds_entities ? "To choose a pair yourself, put" : "Put";
  await Promise.all([saved.reload(), text.value && read(linked(query))]);
  return [
    heading("Sentence", "See what the reader finds in a text and why, and put it right."),
    h(
      ".columns",
      h(
        ".stack",
        h(
          "section.card.stack",
          field(`Paste some text. ${hint} two entities in [brackets].`, text),
          h(".row.apart.bottom", find, readers.length > 1 && field("Reader", select(readers, model.name, { onchange }))),
        ),
        found,
        editor,
        outcome,
      ),
      saved.element,
    ),
  ];
}

/** A fact's page links here with a sentence, and the offsets of its two entities. */
function linked(query) {
  const at = query.getAll("pair").map(Number);
  return { text: query.get("text"), ...(at.length && { head: { start: at[0], end: at[1] }, tail: { start: at[2], end: at[3] } }) };
}

function summary({ sentence, prediction }) {
  if (!prediction?.facts.length) return [h("span.soft.clipped", sentence.text), h("span.small.soft.number", "no relation")];
  return [h("span.stack.tight", prediction.facts.map(triple)), belief(prediction.confidence)];
}
