// Sentences, phrases and facts, with their entities and reasons marked.

import { h } from "../lib/dom.js";
import { pieces } from "../lib/offsets.js";
import { badge } from "./basics.js";
import { icon } from "./icons.js";

const STANCES = { denied: "Denies it", hedged: "Only a possibility" };

export function sentence(text, x, y, rationale, letters = ["X", "Y"]) {
  const piece = ({ text, end, spans }) => {
    if (spans.length === 0) return text;
    const entity = [x, y].find((span) => spans.includes(span));
    if (!entity) return h("mark.reason", text);
    const letter = letters[entity === x ? 0 : 1];
    return h(`span.entity.${letter.toLowerCase()}`, { "data-letter": end === entity.end && letter }, text);
  };
  return h("p.sentence", { dir: "auto" }, pieces(text, [x, y, ...rationale].filter(Boolean)).map(piece));
}

/** A sentence from a document, with its source. One that states a premise of the fact is about other entities than X and Y. */
export function evidence({ text, subject, object, rationale, document, stance, fields, premise }, { letters, link } = {}) {
  const source = [fileName(document), fields.page && `page ${fields.page}`, fields.date].filter(Boolean).join(" · ");
  return h(
    "li",
    sentence(text, subject, object, rationale, premise ? ["", ""] : letters),
    h(".row.small.soft", premise && h("code", premise), STANCES[stance] && badge(STANCES[stance], "warn"), h("span", { title: document }, source), link),
  );
}

export const fileName = (path) => path.replace(/^.*[/\\](?=[^/\\]+\.\w{2,5}(#|$))/, "");

/** Plain words in which the given capital letters stand for entities. */
export function phrase(text, letters = ["X", "Y"]) {
  const word = (part) => (letters.includes(part) ? h(`var.letter.${part.toLowerCase()}`, part) : part);
  return text.replace(/"([^"]*)"/g, "“$1”").split(/([\p{L}\p{N}_]+)/u).map(word);
}

export const triple = ({ subject, relation, object, subject_name, object_name }) =>
  h("span.triple", entityName(subject_name ?? subject), " ", arrow(relation), " ", entityName(object_name ?? object));

/** What only tells namesakes apart, as in "Paris (Texas)", steps back. */
export function entityName(identity) {
  const [, name, qualifier] = identity.match(/^(.+?)(?: \((.+)\))?$/s) ?? [];
  return h("bdi", name, qualifier && h("span.qualifier", ` (${fileName(qualifier)})`));
}

/** A fact in large type, with the same letters as in its sentences. */
export function statement(tag, subject, relation, object, letters = "XY") {
  const entity = (name, letter) => h(`span.entity.${letter.toLowerCase()}`, { "data-letter": letter }, entityName(name));
  return h(`${tag}.triple.large`, entity(subject, letters[0]), " ", arrow(relation), " ", entity(object, letters[1]));
}

const arrow = (relation) => h("span.relation", h("bdi", relation), icon("arrow"));

export const legend = (sentences) =>
  sentences.some(({ rationale }) => rationale.length) && h("p.small.soft", h("mark.reason", "Underlined words"), " are the ones that link the two entities.");
