// The one way that pages make elements. A string child always becomes a text node, so users' text stays text.

/** `h("button.primary", {onclick}, "Save")`. The attributes are optional; false and null leave a thing out. */
export function h(name, ...rest) {
  const [tag, ...classes] = name.split(".");
  return build(document.createElement(tag || "div"), classes, rest);
}

export function svg(name, ...rest) {
  const [tag, ...classes] = name.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, rest);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isPresent));
  return element;
}

/** Like `fill`, but the keyboard stays on the control that has the same `data-key` as before. */
export function refill(element, ...children) {
  const hadFocus = element.contains(document.activeElement);
  const key = document.activeElement?.dataset.key;
  fill(element, children);
  if (hadFocus) focusOn((key && element.querySelector(`[data-key="${CSS.escape(key)}"]:not(:disabled)`)) || element);
  return element;
}

export function focusOn(element) {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

function build(element, classes, rest) {
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (isPresent(value)) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, rest);
}

const isPresent = (value) => value != null && value !== false;
