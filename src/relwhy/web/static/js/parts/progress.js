import { fill, h } from "../lib/dom.js";

/** Shows a progress bar in `place` while `work(report)` runs. */
export async function withProgress(place, title, work) {
  const label = h("span.small", title);
  const bar = h("progress", { "aria-label": title });
  const shown = h(".stack.tight", label, bar);
  fill(place, shown);
  const report = (share, text = title) => {
    if (label.textContent !== text) label.textContent = text;
    if (share === null) bar.removeAttribute("value");
    else bar.value = share;
  };
  try {
    return await work(report);
  } finally {
    shown.remove();
  }
}
