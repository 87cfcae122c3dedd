// Short messages in the corner of the window. An error stays until it is dismissed or replaced.

import { fill, h } from "../lib/dom.js";
import { button, notice } from "./basics.js";
import { icon } from "./icons.js";

const corner = document.getElementById("messages");
const SECONDS_SHOWN = 10;

export function tell(text, ...actions) {
  const message = show("good", text, actions);
  const leave = () => (message.matches(":hover, :focus-within") ? setTimeout(leave, 1000) : message.remove());
  setTimeout(leave, SECONDS_SHOWN * 1000);
}

export const complain = (error) => show("bad", h("span", { role: "alert" }, error.message), []);

function show(tone, text, actions) {
  const dismiss = button("quiet.small", icon("cross"), () => message.remove(), { "aria-label": "Dismiss" });
  const message = notice(tone, text, actions, dismiss);
  fill(corner, message);
  return message;
}
