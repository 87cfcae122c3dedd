// Shows the page that the address names, as in #/facts?relation=spouse.

import { Refusal, get, queryString } from "./lib/api.js";
import { fill, focusOn, h } from "./lib/dom.js";
import { notice } from "./parts/basics.js";
import { complain } from "./parts/messages.js";
import { drawSidebar, markCurrent } from "./parts/sidebar.js";
import { showState } from "./parts/state.js";

const PROJECT_PAGES = ["Review", "Facts", "Sentence", "Rules", "Documents", "Entities", "Audit", "History", "API"];
const READER_PAGES = ["Sentence", "API"];

addEventListener("unhandledrejection", (event) => {
  complain(event.reason);
  if (event.reason instanceof Refusal) event.preventDefault();
});

const main = document.getElementById("page");
const server = await get("server").catch((error) => {
  fill(main, notice("bad", error.message));
  throw error;
});
const titles = server.project ? PROJECT_PAGES : READER_PAGES;
let visit = new AbortController();

/** A page is a function that gives its elements. `signal` tells it when the user has left. */
async function show() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const address = new URL(location.hash.slice(1), location.origin);
  const title = titles.find((each) => `/${each.toLowerCase()}` === address.pathname) ?? titles[0];
  const name = title.toLowerCase();
  document.title = `${title} · ${server.project ?? "relwhy"}`;
  markCurrent(name);
  fill(main, h("p.soft.waiting", { role: "status" }, "Loading…"));
  let content;
  try {
    const [page, overview] = await Promise.all([import(`./pages/${name}.js`), server.project && showState()]);
    content = await page.default({ query: address.searchParams, server, overview, signal, go });
  } catch (error) {
    content = [h("h1", title), notice("bad", error.message)];
  }
  if (signal.aborted) return;
  fill(main, h(".stack.loose", content));
  focusOn(main);
}

function go(name, query) {
  location.hash = `#/${name}${queryString(query)}`;
}

drawSidebar(server, titles);
addEventListener("hashchange", show);
show();
