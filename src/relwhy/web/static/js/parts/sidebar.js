import { fill, h } from "../lib/dom.js";
import { annotator, theme } from "../lib/settings.js";
import { field, select } from "./basics.js";
import { icon } from "./icons.js";

const sidebar = document.getElementById("sidebar");
const THEMES = [["auto", "Auto"], ["light", "Light"], ["dark", "Dark"]];

export function drawSidebar(server, titles) {
  const link = (title, name = title.toLowerCase()) => h("a", { href: `#/${name}` }, icon(name), title);
  const name = h("input", {
    value: annotator.get(),
    placeholder: "Your name",
    maxlength: 100,
    oninput: () => annotator.set(name.value.trim()),
  });
  useTheme(theme.get());
  fill(
    sidebar,
    h("button.skip", { onclick: () => document.getElementById("page").focus() }, "Skip to the page"),
    h(
      ".brand",
      h("img", { src: "/static/icon.svg", alt: "", width: 32, height: 32 }),
      h("div", h("strong", "relwhy"), h("p.small.soft", server.project ?? "No project")),
    ),
    h("nav", { "aria-label": "Pages" }, titles.map((title) => link(title))),
    h(
      ".settings",
      server.project && field("Answering as", name),
      field("Theme", select(THEMES, theme.get(), { onchange: (event) => useTheme(event.target.value) })),
    ),
  );
}

export function markCurrent(name) {
  for (const link of sidebar.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#/${name}` ? "page" : null;
}

function useTheme(name) {
  theme.set(name);
  document.documentElement.dataset.theme = name;
}
