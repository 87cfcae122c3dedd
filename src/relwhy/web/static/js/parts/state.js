// The strip above every page, which says when the project needs to learn and shows it learning.

import { get, post } from "../lib/api.js";
import { fill } from "../lib/dom.js";
import { follow } from "../lib/tasks.js";
import { button, notice } from "./basics.js";
import { withProgress } from "./progress.js";

const strip = document.getElementById("activity");
let learning = 0;

export async function showState() {
  const overview = await get("overview");
  const due = overview.out_of_date && `The facts are out of date: ${overview.out_of_date}.`;
  if (!learning) fill(strip, due && notice("warn", due, button("small", "Learn now", learn)));
  return overview;
}

/** Pages that show facts listen for the "learned" event. */
export async function learn() {
  const task = await post("learn");
  learning += 1;
  try {
    const title = "Learning from the documents, rules and answers. You can carry on meanwhile.";
    await withProgress(strip, title, (report) => follow(task, report));
  } finally {
    learning -= 1;
  }
  dispatchEvent(new Event("learned"));
  return showState();
}
