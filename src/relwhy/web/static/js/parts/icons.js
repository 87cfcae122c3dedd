import { svg } from "../lib/dom.js";

const PATHS = {
  review: "M4 5h16v11H10l-4 4v-4H4zM9 10.5l2 2 4-4",
  facts: "M4 5h16v14H4zM4 10h16M4 14.5h16M10 10v9",
  sentence: "M4 6h16M4 11h16M4 16h7M15 16h5M15 19.5h5",
  rules: "M4 9.5h12M4 14.5h12M14 6l6 6-6 6",
  documents: "M6 3h8l4 4v14H6zM14 3v4h4M9 12h6M9 16h6",
  entities: "M4 4h8l8 8-8 8-8-8zM8.5 8.5h.01",
  audit: "M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM15.5 15.5L20 20M8 10.5l2 2 3-3.5",
  history: "M12 4a8 8 0 100 16 8 8 0 000-16zM12 8v4l3 2",
  api: "M8 7l-5 5 5 5M16 7l5 5-5 5",
  check: "M5 12.5l4.5 4.5L19 7.5",
  cross: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  info: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 11v5M12 8h.01",
  warning: "M12 4l9 16H3zM12 10v4M12 17h.01",
  left: "M14 6l-6 6 6 6",
  right: "M10 6l6 6-6 6",
  arrow: "M1 12h21M16 6.5l6 5.5-6 5.5",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  upload: "M12 16V5M7.5 9L12 4.5 16.5 9M5 20h14",
};

export const icon = (name) => svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: PATHS[name] }));
