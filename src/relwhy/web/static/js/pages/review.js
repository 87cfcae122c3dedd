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
  const working = h("p.soft.small", { hidden: true }, "Saved. Working out what follows…");
  const progress = h(".stack");
  const waiting = [];

  function recorded(round, what) {
    waiting.push({ round, what });
    working.hidden = false;
    return catchUp();
  }

  /** Answers that come faster than the learning are shown together, which takes no longer than one. */
  const catchUp = newest(async () => {
    const [first, ...later] = waiting.splice(0);
    const { round, what } = later.at(-1) ?? first;
    const change = await get(`changes/${round}`, { since: first.round, limit: CHANGES_SHOWN });
    const others = later.length > 0 && h("p.soft.small", `With ${count(later.length, "earlier answer")}:`);
    fill(effect, h("p.soft.small", what), others, h("p", h("strong", changeInWords(change))), changeList(change));
    working.hidden = waiting.length === 0;
    fill(progress, progressOf(await showState()));
  });

  const questions = await ask();
  fill(progress, progressOf(overview));
  return [
    title(),
    h(
      ".columns",
      quiz({ questions, more: ask, recorded, caption, finished }),
      h("aside.stack", card("What changed", effect, working), card("So far", progress)),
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
