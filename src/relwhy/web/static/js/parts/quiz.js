// Questions one at a time. The next is already here when one is answered, so nothing waits for the learning.

import { Refusal, newest, post } from "../lib/api.js";
import { h, refill } from "../lib/dom.js";
import { annotator } from "../lib/settings.js";
import { undo } from "./changes.js";
import { GRADES, questionCard, wording } from "./question.js";
import { narrowing } from "./wordings.js";

/**
 * `more(passed)` gives the questions to ask next, best first; those in `passed` will be left out.
 * `recorded(round, what)` hears of each answer or undo once it is safe on disk.
 * `caption(question)` goes above a question, and `finished()` draws the end.
 */
export function quiz({ questions, more, recorded, caption, finished }) {
  const spoken = h("p.unseen", { role: "status" });
  const card = h("section.card.stack.loose.quiz");
  const [passed, answered] = [new Set(), []];
  const narrowable = (question) => narrowing(question, drawCard);
  let [queue, shownAt, sending, unsettled] = [questions.map(narrowable), 0, Promise.resolve(), 0];
  // Even an overtaken reply fills the queue, or a quick reviewer on a slow project would empty it.
  const refresh = newest(async () => replenish(await more(passed)));

  function draw() {
    drawCard();
    refill(spoken, queue.length > 0 && wording(queue[0].shown()));
    shownAt = performance.now();
  }

  function drawCard() {
    const tool = (text, key, onclick, disabled) =>
      h("button.quiet.small", { onclick, disabled, "data-key": key, "aria-keyshortcuts": key }, text, h("kbd", { "aria-hidden": true }, key));
    const back = tool("Undo", "U", takeBack, answered.length === 0);
    const waiting = h("p.soft.empty", "Choosing the next question…");
    const question = queue[0]?.shown();
    if (question) refill(card, questionCard(question, caption(question), answer, [tool("Skip", "S", skip), back], queue[0].wordings()));
    else refill(card, h(".row", back), unsettled ? waiting : finished());
  }

  /** Sends feedback in the order in which it was given, and then looks for better questions. */
  async function settle(send, what) {
    unsettled += 1;
    draw();
    const sent = sending.then(send);
    sending = sent.catch(() => {});
    try {
      const reply = await sent;
      if (reply) await recorded(reply.round, what);
      await refresh();
    } finally {
      unsettled -= 1;
      if (queue.length === 0) draw();
    }
  }

  function replenish(fresh) {
    const shown = queue[0];
    const others = fresh.filter(({ id }) => id !== shown?.id && !passed.has(id)).map(narrowable);
    queue = shown ? [shown, ...others] : others;
    if (!shown) draw();
  }

  function pass() {
    passed.add(queue[0].id);
    return queue.shift();
  }

  function putBack(question) {
    passed.delete(question.id);
    queue.unshift(question);
  }

  function answer(grade) {
    const given = { question: pass() };
    const seconds = Math.round(performance.now() - shownAt) / 1000;
    const send = ({ id }) => post("answers", [{ id, answer: grade.answer, annotator: annotator.get(), seconds }]);
    const failed = (error) => {
      if (answered.includes(given)) draw(putBack(answered.splice(answered.indexOf(given), 1)[0].question));
      throw new Refusal(`Your answer was not saved. ${error.message}`);
    };
    answered.push(given);
    const what = `You answered “${grade[given.question.shown().kind]}”`;
    settle(() => given.question.chosen().then(send).then((reply) => Object.assign(given, reply), failed), what);
  }

  function skip() {
    pass();
    settle(() => null);
  }

  function takeBack() {
    const given = answered.pop();
    putBack(given.question);
    settle(() => given.round && undo(given.round), "You took an answer back");
  }

  function onKey(event) {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select, textarea")) return;
    const key = event.key.toLowerCase();
    if (key === "u" && answered.length) takeBack();
    else if (key === "s" && queue.length) skip();
    else if (GRADES[key - 1] && queue.length) answer(GRADES[key - 1]);
  }

  document.onkeydown = (event) => void (card.isConnected && onKey(event));
  draw();
  return h("div", card, spoken);
}
