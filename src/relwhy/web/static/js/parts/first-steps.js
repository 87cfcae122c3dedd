import { h } from "../lib/dom.js";
import { icon } from "./icons.js";
import { learn } from "./state.js";

const hasDocuments = (overview) => overview.mentions + overview.known_facts > 0;
const hasRelations = (overview) => Object.keys(overview.relations).length > 0;

/** Wraps a page that needs facts. It lets a new project learn first, and says what to do if there can be none yet. */
export const needingFacts = (title, page) => async (context) => {
  const mustLearn = hasDocuments(context.overview) && !context.overview.learned;
  const overview = mustLearn ? await learn() : context.overview;
  return hasDocuments(overview) && hasRelations(overview) ? page({ ...context, overview }) : [title(), firstSteps(overview)];
};

function firstSteps(overview) {
  const steps = [
    ["Add your documents", "Text, PDF, Word or spreadsheets that name the things you care about.", "documents", hasDocuments(overview)],
    ["Name the relations you want", "One line for each, and a rule or two if you know some.", "rules", hasRelations(overview)],
    ["Answer questions", "Each answer adds or withdraws many facts at once.", "review", false],
  ];
  const next = steps.find(([, , , done]) => !done);
  const item = (step, i) => {
    const [title, text, page, done] = step;
    return h(
      "li.row",
      h(`span.count.${done ? "good" : ""}`, done ? [icon("check"), h("span.unseen", "Done")] : i + 1),
      h(".grow", h("strong", title), h("p.soft", text)),
      step === next && h("a.button.primary", { href: `#/${page}` }, `Go to ${page}`),
    );
  };
  return h("section.card.stack.first-steps", h("h2", "Three steps to your first facts"), h("ol.divided", steps.map(item)));
}
