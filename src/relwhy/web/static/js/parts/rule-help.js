// Help for someone who has not written a rule before.

import { h } from "../lib/dom.js";
import { number } from "../lib/words.js";
import { field, folded, select } from "./basics.js";
import { confirm } from "./dialog.js";

const GUIDE = [
  ["Name a relation, with its types and meaning", 'relation birthplace(PER, LOC) "X was born in Y"'],
  ["Say what a phrase means; ... is a gap", '"X is a native of Y" => birthplace(X, Y)'],
  ["Say what a phrase does not mean", '"X visited Y" => !birthplace(X, Y)'],
  ["Build on a relation that the reader finds", "`place of birth`(X, Y) => birthplace(X, Y)"],
  ["Allow only one", "birthplace(X, Y) & Y != Z => !birthplace(X, Z)"],
  ["Chain facts that mostly hold", "0.8: partOf(X, Y) & partOf(Y, Z) => partOf(X, Z)"],
];

const TYPES = [["", "Anything"], ["PER", "A person"], ["ORG", "An organisation"], ["LOC", "A place"], ["TIME", "A date"], ["NUM", "A number"]];

export const guide = (open) =>
  h(
    "details",
    { open },
    h("summary", "How to write rules"),
    h("dl.stack.tight", GUIDE.map(([what, line]) => h("div", h("dt.small.soft", what), h("dd", h("code", line))))),
  );

/** `counts` has the number of facts of each relation. */
export function knownRelations(counts) {
  const item = (name) => h("li", h("code", quoted(name)), " ", h("span.small.soft.number", number(counts[name])));
  const names = Object.keys(counts).sort((a, b) => a.localeCompare(b));
  return names.length > 0 && folded("Relations that a rule can use, and their facts", h("ul.row.names", names.map(item)));
}

const quoted = (name) => (/^[a-z]\w+$/i.test(name) ? name : `\`${name}\``);

/** The line that declares a relation, or null if the user backs out. */
export async function askForRelation() {
  const input = (name, placeholder, pattern, title) => h("input", { name, placeholder, pattern, title, required: true, autocomplete: "off" });
  const values = await confirm(
    "Add a relation",
    "Add",
    field("Its name", input("name", "birthplace", "[^`]*[^`\\s][^`]*", "Any name without a backtick")),
    field("What it means, as a sentence about X and Y", input("meaning", "X was born in Y", "(?=.*\\bX\\b)(?=.*\\bY\\b).*", "Use the capital letters X and Y")),
    h(".row", field("X is", select(TYPES, "", { name: "type" }), "grow"), field("Y is", select(TYPES, "", { name: "type" }), "grow")),
    h("p.small.soft", "Choose both kinds, and other pairs are left out."),
  );
  if (!values) return null;
  const [name, types] = [values.get("name").trim(), values.getAll("type")];
  return `relation ${quoted(name)}${types.every(Boolean) ? `(${types.join(", ")})` : ""} ${JSON.stringify(values.get("meaning").trim())}`;
}
