import { get, newest } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { annotator } from "../lib/settings.js";
import { count, number } from "../lib/words.js";
import { card, figures, heading } from "../parts/basics.js";
import { changeInWords, changeList } from "../parts/changes.js";
import { needingFacts } from "../parts/first-steps.js";
import { quiz } from "../parts/quiz.js";
import { showState } from "../parts/state.js";

const AHEAD = 8;
const CHANGES_SHOWN = 3;
const RELATIONS_SHOWN = 8;

const title = () => heading("Review", "Judge one reason, and every fact that rests on it follows.");

export default needingFacts(title, reviewPage);

async function reviewPage({ overview }) {
  const ask = (skip = []) => get("questions", { n: AHEAD, annotator: annotator.get(), skip: [...skip].slice(-100) });
  const effect = h(".stack.tight", { role: "status" }, h("p.soft.small", "The facts that an answer adds or withdraws will show here."));
  const progress = h(".stack");

  function recorded(round, what) {
    fill(effect, h("p.soft.small", what), h("p.soft", "Saved. Working out what follows…"));
    return showChange(round, what);
  }

  const showChange = newest(
    async (round, what) => ({ what, change: await get(`changes/${round}`, { limit: CHANGES_SHOWN }), latest: await showState() }),
    ({ what, change, latest }) => {
      fill(effect, h("p.soft.small", what), h("p", h("strong", changeInWords(change))), changeList(change));
      fill(progress, progressOf(latest));
    },
  );

  const questions = await ask();
  fill(progress, progressOf(overview));
  return [
    title(),
    h(
      ".columns",
      quiz({ questions, more: ask, recorded, caption, finished }),
      h("aside.stack", card("What changed", effect), card("So far", progress)),
    ),
  ];
}

function progressOf({ answers, facts, relations }) {
  const commonest = Object.entries(relations).sort((a, b) => b[1] - a[1]).slice(0, RELATIONS_SHOWN);
  const line = ([relation, total]) =>
    h("li", h("a.plain", { href: `#/facts?${new URLSearchParams({ relation })}` }, relation), h("span.soft.number", number(total)));
  return [figures([[answers, "answered"], [facts, "facts believed"]]), h("ul.stack.tight.small.tally", commonest.map(line))];
}

const caption = ({ kind, coverage }) => (kind === "fact" ? "One fact" : `A reason that bears on ${count(coverage, "pair")}`);

const finished = () =>
  h(
    ".stack.empty",
    h("h2", "No more questions for now"),
    h("p.soft", "New documents and rules will bring new ones. An audit tells you how right the facts are."),
    h(".row", h("a.button.primary", { href: "#/facts" }, "See the facts"), h("a.button", { href: "#/audit" }, "Run an audit")),
  );
