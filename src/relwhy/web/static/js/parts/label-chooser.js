// The list of labels for a correction. It shows the reader's label until the user picks another.

import { fill, h } from "../lib/dom.js";
import { field } from "./basics.js";
import { confirm } from "./dialog.js";

export function labelChooser(model) {
  const labels = [...model.labels];
  const element = h("select", { onchange });
  let [chosen, prediction] = [null, null];

  /** The label behind one of the prediction's facts. The first fact is that of the prediction's own label. */
  function of({ relation, subject }) {
    const main = labels.find(({ label }) => label === prediction.label);
    const reversed = (subject === prediction.facts[0].subject) === Boolean(main?.reversed);
    return labels.find((each) => each.relation === relation && each.reversed === reversed) ?? { label: relation, reversed };
  }

  const value = () => chosen ?? (prediction.facts.length > 1 ? prediction.facts.map((fact) => of(fact).label) : prediction.label);

  function draw() {
    const option = ({ label, relation, reversed }) => {
      const [first, second] = reversed ? [prediction.tail, prediction.head] : [prediction.head, prediction.tail];
      const text = label === model.none_label ? "No relation" : `${relation}: ${first.text} → ${second.text}`;
      return h("option", { value: label, selected: label === (chosen ?? prediction.label) }, text);
    };
    fill(element, labels.map(option), h("option", { value: "" }, "Another relation…"));
  }

  async function onchange() {
    chosen = element.value || (await askForNew()) || chosen;
    draw();
  }

  async function askForNew() {
    const name = h("input", { name: "name", required: true, pattern: ".*\\S.*", autocomplete: "off" });
    const label = (await confirm("Another relation", "Use it", field("Its name, as it runs from X to Y", name)))?.get("name").trim();
    if (label && !labels.some((each) => each.label === label)) labels.push({ label, relation: label, reversed: false });
    return label;
  }

  return { element, value, of, follow: (latest) => draw((prediction = latest)) };
}
