import { h } from "../lib/dom.js";

/** Asks in a dialog. Gives the values of the named controls in `body`, or null if the user backs out. */
export function confirm(title, verb, ...body) {
  return new Promise((resolve) => {
    let values = null;
    const onsubmit = (event) => {
      event.preventDefault();
      values = new FormData(form);
      dialog.close();
    };
    const onclose = () => {
      dialog.remove();
      resolve(values);
    };
    const cancel = h("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
    const form = h("form.stack", { onsubmit }, h("h2", title), body, h(".row", h("button.primary", verb), cancel));
    const dialog = h("dialog.card", { "aria-label": title, onclose }, form);
    document.body.append(dialog);
    dialog.showModal();
  });
}
