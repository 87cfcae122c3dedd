// Small pieces that every page uses.

import { h } from "../lib/dom.js";
import { number, percent } from "../lib/words.js";
import { icon } from "./icons.js";

const TONE_ICONS = { plain: "info", good: "check", warn: "warning", bad: "warning" };

export const heading = (title, purpose, ...actions) =>
  h("header.row.apart", h(".stack.tight.grow", h("h1", title), h("p.soft", purpose)), actions.length > 0 && h(".row", actions));

export const card = (title, ...body) => h("section.card.stack", h("h2", title), body);

export const notice = (tone, text, ...actions) => h(`.notice.${tone}`, icon(TONE_ICONS[tone]), h("div", text), actions);

export const empty = (title, text, ...actions) =>
  h("section.card.stack.empty", h("h2", title), h("p.soft", text), actions.length > 0 && h(".row", actions));

export const badge = (text, tone = "plain") => h(`span.badge.${tone}`, text);

export const field = (label, control, classes = "") => h(`label.field.${classes}`, h("span", label), control);

/** `options` are [value, label] pairs, or [title, options] for a group. */
export function select(options, chosen, attributes = {}) {
  const option = ([value, label]) =>
    Array.isArray(label) ? label.length > 0 && h("optgroup", { label: value }, label.map(option)) : h("option", { value, selected: value === chosen }, label);
  return h("select", attributes, options.map(option));
}

/** The project's relations as options, with those that only its reader has in a group below them. */
export function relationOptions({ relations, reader_relations }) {
  const options = (counts) => Object.keys(counts).sort((a, b) => a.localeCompare(b)).map((name) => [name, name]);
  const others = options(reader_relations);
  return [["", others.length ? "All yours" : "All"], ...options(relations), ["Also found by the reader", others]];
}

export const figures = (pairs) =>
  h("dl.figures", pairs.map(([value, label]) => h("div", h("dt", label), h("dd.number", number(value)))));

export const folded = (summary, ...body) => h("details", h("summary", summary), body);

export function belief(share) {
  const filled = h("span");
  filled.style.width = `${share * 100}%`;
  return h("span.belief", h("span.bar", { "aria-hidden": true }, filled), h("span.number", percent(share)));
}

/** A button that ignores presses until its last one has been dealt with. It keeps the focus meanwhile. */
export function button(classes, content, action, attributes = {}) {
  const element = h(`button.${classes}`, { type: "button", onclick, ...attributes }, content);
  async function onclick() {
    if (element.ariaDisabled === "true") return;
    element.ariaDisabled = "true";
    try {
      await action();
    } finally {
      element.ariaDisabled = null;
    }
  }
  return element;
}
