import { debounced, download, get, queryString } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count, number } from "../lib/words.js";
import { badge, belief, button, field, heading, relationOptions, select } from "../parts/basics.js";
import { factAddress } from "../parts/changes.js";
import { confirm } from "../parts/dialog.js";
import { STATUSES, factView } from "../parts/fact.js";
import { needingFacts } from "../parts/first-steps.js";
import { icon } from "../parts/icons.js";
import { triple } from "../parts/marked.js";
import { paged, table } from "../parts/table.js";

const LEVELS = [["0.9", "90%"], ["0.7", "70%"], ["0.5", "50%"], ["0.1", "10%"]];
const FORMATS = [["csv", "Spreadsheet (CSV)"], ["tsv", "Tab-separated (TSV)"], ["jsonl", "JSON Lines"], ["parquet", "Parquet"], ["turtle", "RDF Turtle"], ["neo4j", "Neo4j import files"]];

const COLUMNS = {
  Fact: (fact) => h("a.plain.fact", { href: factAddress(fact) }, triple(fact)),
  Basis: ({ status }) => badge(status, status === "confirmed" ? "good" : "plain"),
  Sentences: ({ sentences }) => h("span.number.soft", number(sentences)),
  Confidence: ({ confidence }) => belief(confidence),
};

let listAddress = "#/facts";

const title = (...actions) => heading("Facts", "What your documents say. Open a fact to see why it is believed.", ...actions);

export default needingFacts(title, async (context) => {
  const query = Object.fromEntries(context.query);
  if (!query.subject) return factList(query, context);
  return [h(".row", h("a.back", { href: listAddress }, icon("left"), "All facts")), await factView(query)];
});

async function factList(query, { overview, signal }) {
  const restart = () => list.restart();
  const controls = {
    search: h("input", { type: "search", value: query.search, oninput: debounced(restart) }),
    relation: select(relationOptions(overview), query.relation, { onchange: restart }),
    status: select([["", "Any"], ...Object.entries(STATUSES)], query.status, { onchange: restart }),
    minimum: select(LEVELS, query.minimum ?? "0.5", { onchange: restart }),
  };
  const selection = () => ({ entity: query.entity, ...Object.fromEntries(Object.entries(controls).map(([name, { value }]) => [name, value])) });
  let total = 0;

  async function load(page) {
    listAddress = `#/facts${queryString({ ...selection(), offset: page.offset || null })}`;
    if (!signal.aborted) history.replaceState(null, "", listAddress);
    const found = await get("facts", { ...selection(), ...page });
    total = found.total;
    return found;
  }

  async function save() {
    const values = await confirm(`Download ${count(total, "fact")}`, "Download", field("Format", select(FORMATS, "csv", { name: "format" })));
    if (values) await download("facts/download", { ...selection(), format: values.get("format") });
  }

  const none = "No facts match. Try a lower confidence, or add some by writing a rule or answering questions.";
  const list = paged({ load, draw: (facts) => table(COLUMNS, facts), none, offset: Number(query.offset ?? 0) });
  addEventListener("learned", list.reload, { signal });
  await list.reload();
  return [
    title(button("", [icon("download"), "Download"], save)),
    h(
      ".stack",
      h(".filters", field("Search by name", controls.search), field("Relation", controls.relation), field("Basis", controls.status), field("Confidence from", controls.minimum)),
      query.entity && h(".row.small", badge(`Only ${query.entity}`, "good"), h("a", { href: "#/facts" }, "Show all")),
      list.element,
    ),
  ];
}
