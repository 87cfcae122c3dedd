// The server counts code points, and JavaScript counts UTF-16 units: an emoji is one there and two here.
// Pages keep the server's offsets, and only this file applies them to strings.

/** A function that cuts `text` at the server's offsets. */
export function cutter(text) {
  const points = Array.from(text);
  return (start, end) => points.slice(start, end).join("");
}

/** `text` cut at every edge of `spans`, each piece with the spans that cover it. They may nest or overlap. */
export function pieces(text, spans) {
  const cut = cutter(text);
  const edges = new Set([0, Array.from(text).length, ...spans.flatMap((span) => [span.start, span.end])]);
  const sorted = [...edges].sort((a, b) => a - b);
  return sorted.slice(1).map((end, i) => {
    const start = sorted[i];
    return { start, end, text: cut(start, end), spans: spans.filter((span) => overlap(span, { start, end })) };
  });
}

export const overlap = (a, b) => a.start < b.end && b.start < a.end;

/** The browser's index in `text` for the server's line and column, which count from 1. */
export function indexAt(text, line, column) {
  const lines = text.split("\n");
  const before = lines.slice(0, line - 1).reduce((length, earlier) => length + earlier.length + 1, 0);
  return before + cutter(lines[line - 1] ?? "")(0, column - 1).length;
}
