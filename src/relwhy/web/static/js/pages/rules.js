import { debounced, get, newest, post, put } from "../lib/api.js";
import { fill, focusOn, h, refill } from "../lib/dom.js";
import { count } from "../lib/words.js";
import { button, card, heading, notice } from "../parts/basics.js";
import { complain, tell } from "../parts/messages.js";
import { ruleEditor } from "../parts/rule-editor.js";
import { askForRelation, guide, knownRelations } from "../parts/rule-help.js";
import { ruleReport, suggestion } from "../parts/rule-reports.js";
import { learn } from "../parts/state.js";

/** Unsaved text with the file that it started from. It outlives a visit to another page. */
let draft = null;
addEventListener("beforeunload", (event) => draft && event.preventDefault());

const read = () => get("rules").then(({ text, version }) => ({ text: text.replace(/\r\n?/g, "\n"), version }));

export default async function rulesPage({ query, overview, signal }) {
  let file = draft?.file ?? (await read());
  const editor = ruleEditor(edited);
  const [state, clash, reports, suggestions] = [h("span.small.soft"), h(".stack", { hidden: true }), h("div"), h("div")];
  const save = button("primary", "Save and learn", saveAndLearn, { "aria-keyshortcuts": "Control+S" });
  const hint = (text) => h("p.small.soft", text);

  const check = newest(
    async (text) => ({ text, problems: await post("rules/check", { text }) }),
    ({ text, problems }) => {
      editor.showProblems(problems, text);
      if (problems.length === 0) reportSoon();
    },
  );
  const report = newest(
    () => (overview.documents ? post("rules/report", { text: editor.text() }).catch(({ message }) => message) : "Add documents to see what each rule covers."),
    (found) => refill(reports, Array.isArray(found) ? list(found.map((each) => ruleReport(each, editor.goTo)), "No rules yet.") : hint(found)),
  );
  const list = (items, none) => (items.length ? h("ul.divided", items) : hint(none));
  const [checkSoon, reportSoon] = [debounced(() => check(editor.text())), debounced(report, 400)];

  function edited() {
    draft = editor.text() === file.text ? null : { text: editor.text(), file };
    state.textContent = draft ? "Not saved yet" : "Saved";
    checkSoon();
  }

  async function saveAndLearn() {
    try {
      file = await put("rules", { text: editor.text(), version: file.version });
    } catch (error) {
      if (error.status !== 409) throw error;
      return showClash(await read());
    }
    edited();
    const problems = await post("rules/check", { text: file.text });
    if (problems.length) complain({ message: "Saved. The facts stay as they are until the marked errors are fixed." });
    else if (overview.documents) learn().then(({ facts }) => tell(`Rules saved. The project now has ${count(facts, "fact")}.`));
    else tell("Rules saved.");
  }

  function showClash(theirs) {
    const resolve = (text) => {
      [file, clash.hidden] = [theirs, true];
      editor.set(text);
      editor.goTo(1);
    };
    clash.hidden = false;
    fill(
      clash,
      notice("warn", "Someone changed rules.txt while you were editing, so nothing was saved. It now reads:"),
      h("pre", theirs.text),
      h(".row", button("primary", "Add my changes to it", () => resolve(combined(file.text, editor.text(), theirs.text))), button("", "Drop my changes", () => resolve(theirs.text))),
    );
    focusOn(clash);
  }

  async function suggest() {
    fill(suggestions, hint("Looking for rules that your documents bear out…"));
    const found = await get("rules/suggestions").catch(({ message }) => message);
    const accept = (rule) => draw(editor.append(rule));
    const fresh = () => found.filter(({ rule }) => !editor.text().includes(rule));
    const draw = () => refill(suggestions, list(fresh().map((each) => suggestion(each, accept)), "None for now. They come with more facts."));
    return Array.isArray(found) ? draw() : fill(suggestions, hint(found));
  }

  function onkeydown(event) {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    save.click();
  }

  editor.set(draft?.text ?? file.text);
  fill(reports, hint("Checking the rules against your documents…"));
  if (overview.documents) suggest();
  else fill(suggestions, hint("Add documents to get some."));
  addEventListener("learned", () => Promise.all([report(), suggest()]), { signal });
  if (query.has("line")) setTimeout(() => editor.goTo(Number(query.get("line"))));
  return [
    heading("Rules", "Name the relations you want, and say what implies them."),
    h(
      "section.card.stack",
      { onkeydown },
      h(".row.apart", h("h2", "rules.txt"), h(".row", state, button("", "Add a relation", () => askForRelation().then((line) => line && editor.append(line))), save)),
      clash,
      editor.element,
      editor.problems,
      guide(overview.rules === 0),
      knownRelations({ ...overview.relations, ...overview.reader_relations }),
    ),
    h(".columns.even", card("What each rule does", reports), card("Suggested rules", suggestions)),
  ];
}

/** Their lines, less those that I removed, and then those that I added. */
function combined(...texts) {
  const [original, mine, theirs] = texts.map((text) => text.trimEnd().split("\n"));
  const kept = theirs.filter((line) => mine.includes(line) || !original.includes(line));
  return [...kept, ...mine.filter((line) => !original.includes(line) && !theirs.includes(line)), ""].join("\n");
}
