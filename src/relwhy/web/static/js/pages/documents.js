import { post, remove } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { count, number } from "../lib/words.js";
import { button, heading, notice } from "../parts/basics.js";
import { confirm } from "../parts/dialog.js";
import { icon } from "../parts/icons.js";
import { fileName } from "../parts/marked.js";
import { withProgress } from "../parts/progress.js";
import { learn, showState } from "../parts/state.js";
import { searchable } from "../parts/table.js";

const FILES_AT_ONCE = 25;

export default async function documentsPage({ overview }) {
  const picker = h("input", { type: "file", multiple: true, hidden: true, onchange: () => upload([...picker.files]) });
  const outcome = h(".stack.tight", { role: "status" });
  const list = searchable("documents", "Search by name", {
    Document: ({ name }) => h("span", { title: name }, fileName(name)),
    "Pairs of entities": ({ mentions }) => h("span.number", number(mentions)),
    "Known facts": ({ known_facts }) => h("span.number", number(known_facts)),
    Action: ({ name }) => button("quiet.small", "Remove", () => discard(name), { "aria-label": `Remove ${name}` }),
  });

  async function upload(files) {
    if (files.length === 0) return;
    picker.value = "";
    const replies = await withProgress(outcome, "Reading…", (report) => send(files, report));
    const sum = (name) => replies.reduce((total, reply) => total + (reply[name] ?? 0), 0);
    const kinds = ["added", "replaced", "unchanged"].filter(sum).map((kind) => `${count(sum(kind), "file")} ${kind}`);
    const changed = sum("added") + sum("replaced") > 0;
    const [name, text] = overview.rules ? ["review", "Review"] : ["rules", "Next: name your relations"];
    const known = sum("known_facts") ? ` and ${count(sum("known_facts"), "known fact")}` : "";
    const found = changed ? `, with ${count(sum("mentions"), "pair")} of entities${known}` : "";
    fill(
      outcome,
      kinds.length > 0 && notice("good", `${kinds.join(", ")}${found}.`, h("a.button.small", { href: `#/${name}` }, text)),
      replies.flatMap(({ skipped }) => skipped).map((why) => notice("warn", why)),
      sum("bad_records") > 0 &&
        notice("warn", [`${count(sum("bad_records"), "bad record")} left out, such as:`, ...replies.flatMap(({ bad_examples }) => bad_examples ?? [])].join("\n")),
    );
    await reload();
    if (changed) await learn();
  }

  async function discard(name) {
    if (!(await confirm(`Remove ${fileName(name)}?`, "Remove", h("p", "The facts that only it supports will go too.")))) return;
    await remove("documents", { name });
    const restore = async () => {
      await post("documents/restore", undefined, { name });
      line.replaceWith(notice("good", `${fileName(name)} is back.`));
      await reload();
    };
    const line = notice("plain", `${fileName(name)} was removed.`, button("small", "Undo", restore));
    outcome.append(line);
    await reload();
    line.querySelector("button").focus();
  }

  async function reload() {
    const [{ documents }] = await Promise.all([showState(), list.reload()]);
    list.element.hidden = documents === 0;
  }

  const dragged = (over) => (event) => {
    event.preventDefault();
    zone.classList.toggle("over", over);
    if (event.type === "drop") upload([...event.dataTransfer.files]);
  };
  const zone = h(
    "section.card.stack.tight.drop",
    { ondragover: dragged(true), ondragleave: dragged(false), ondrop: dragged(false) },
    button("primary", [icon("upload"), "Add documents"], () => picker.click()),
    h("p.soft.small", "or drop them here: text, Markdown, PDF, Word, HTML, spreadsheets with a text column, or lists of known facts"),
    picker,
  );
  await reload();
  return [heading("Documents", "The texts that the facts come from. They stay in the project’s folder."), h(".stack", zone, outcome), list.element];
}

/** In batches, so that there is progress to show. A batch that is refused does not stop the others. */
async function send(files, report) {
  const together = [...Map.groupBy(files, ({ name }) => name.replace(/\.[^.]*$/, "")).values()]; // brat's .txt and .ann
  const replies = [];
  for (let done = 0; done < together.length; done += FILES_AT_ONCE) {
    report(done ? done / together.length : null, `Reading ${count(files.length, "file")}…`);
    const [body, batch] = [new FormData(), together.slice(done, done + FILES_AT_ONCE).flat()];
    for (const file of batch) body.append("files", file);
    const refused = ({ message }) => ({ skipped: [`${message} Not added: ${batch.map(({ name }) => name).join(", ")}`] });
    replies.push(await post("documents", body).catch(refused));
  }
  return replies;
}
