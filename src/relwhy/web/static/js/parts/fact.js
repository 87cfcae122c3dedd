// One fact: why it is believed or not, where it is said, and what lies around it.

import { get, post, queryString } from "../lib/api.js";
import { h, refill } from "../lib/dom.js";
import { annotator } from "../lib/settings.js";
import { count } from "../lib/words.js";
import { badge, belief, card, folded, notice } from "./basics.js";
import { chain, judgeButtons } from "./chain.js";
import { announce } from "./changes.js";
import { graph } from "./graph.js";
import { evidence, legend, statement } from "./marked.js";

const SENTENCES_SHOWN = 5;

export const STATUSES = {
  stated: "Stated in a document",
  inferred: "Inferred from other facts",
  given: "Given as known",
  confirmed: "Confirmed by a person",
};

export async function factView(triple) {
  const element = h(".stack.loose");
  const reload = async () => refill(element, draw(await get("why", triple)));

  async function judge(step, answer) {
    const question = await post("questions", { ...triple, step });
    const recorded = await post("answers", [{ id: question.id, answer, annotator: annotator.get() }]);
    await announce(answer === "yes" ? "Accepted." : "Rejected.", recorded, reload);
  }

  function draw({ fact, names, believed, explanation: { chains, obstacles, note }, wording, neighbours }) {
    const standing = believed ? badge(STATUSES[fact.status], "good") : badge("Not believed", "bad");
    const obstacle = ({ kind, text }) => notice(kind === "forbidden" ? "bad" : "warn", text);
    return [
      h(
        "header.row.apart",
        h(".stack.tight", statement("h1", names.subject_name, fact.relation, names.object_name), h(".row", belief(fact.confidence), standing)),
        judgeButtons("this fact", (answer) => judge(null, answer), ["True", "False"]),
      ),
      h(
        ".columns",
        h(".stack", obstacles.map(obstacle), note && notice("plain", note), chains.map((each, i) => chain(each, i + 1, wording, judge)), sentences(fact)),
        card("Around it", neighbours.length ? graph(fact, neighbours) : h("p.soft.small", "No other fact names either entity.")),
      ),
    ];
  }

  await reload();
  return element;
}

function sentences({ evidence: asserting, doubts }) {
  const items = [...doubts, ...asserting].map((each) => evidence(each, { link: correctLink(each) }));
  const more = items.slice(SENTENCES_SHOWN);
  return (
    items.length > 0 &&
    card(count(items.length, "sentence") + (asserting[0]?.premise ? " behind it" : ""), h("ul.divided", items.slice(0, SENTENCES_SHOWN)), more.length > 0 && folded("Show the rest", h("ul.divided", more)), legend(asserting))
  );
}

function correctLink({ text, subject, object }) {
  const pair = subject && object && [subject.start, subject.end, object.start, object.end];
  return h("a", { href: `#/sentence${queryString({ text, pair })}` }, "Correct the reading");
}
