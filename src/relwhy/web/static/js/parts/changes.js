// What a round of feedback changed.

import { get, post, queryString } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { annotator } from "../lib/settings.js";
import { count, number } from "../lib/words.js";
import { button } from "./basics.js";
import { icon } from "./icons.js";
import { triple } from "./marked.js";
import { tell } from "./messages.js";

export const factAddress = ({ relation, subject, object }) => `#/facts${queryString({ relation, subject, object })}`;
export const factLink = (fact) => h("a.plain", { href: factAddress(fact) }, triple(fact));

export const undo = (id) => post("undo", { id, annotator: annotator.get() });

export const changeInWords = ({ added, withdrawn }) =>
  added.total + withdrawn.total ? `${count(added.total, "fact")} added, ${number(withdrawn.total)} withdrawn` : "No facts changed";

export function changeList(change) {
  const items = (kind, sign) => {
    const { total, items } = change[kind];
    const line = (fact) => h(`li.${kind}`, icon(sign), h("span.unseen", kind), factLink(fact));
    return [items.map(line), total > items.length && h("li.soft", `and ${number(total - items.length)} more ${kind}`)];
  };
  return h("ul.stack.tight.small.changes", items("added", "plus"), items("withdrawn", "minus"));
}

/** Says what a round did, with a way back. `reload` redraws the page, now and after an undo. */
export async function announce(what, { round }, reload) {
  const change = await get(`changes/${round}`);
  const takeBack = async () => announce("Undone.", await undo(round), reload);
  await reload();
  tell(`${what} ${changeInWords(change)}.`, button("small", what === "Undone." ? "Redo" : "Undo", takeBack));
}
