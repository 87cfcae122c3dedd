// The API's reference, drawn from its OpenAPI schema.

import { h } from "../lib/dom.js";
import { badge, card, heading } from "../parts/basics.js";

export default async function apiPage() {
  const { paths, components } = await (await fetch("/openapi.json")).json();
  const operations = Object.entries(paths).flatMap(([path, methods]) => Object.entries(methods).map(([method, rest]) => ({ path, method, ...rest })));
  const groups = Map.groupBy(operations, ({ tags }) => tags[0]);
  return [
    heading("API", "Everything that these pages do, a program can do with JSON over HTTP.", h("a.button", { href: "/openapi.json" }, "OpenAPI schema")),
    [...groups].map(([tag, own]) => card(tag, h("ul.divided", own.map((each) => operation(each, components.schemas))))),
  ];
}

function operation({ path, method, description, parameters = [], requestBody, responses }, schemas) {
  const block = (title, text) => Boolean(text) && h(".stack.tight", h("h3", title), h("pre", text));
  const content = (holder) => holder?.content && shape(Object.values(holder.content)[0].schema, schemas);
  const parameter = ({ name, required, schema }) => `${name}${required ? "" : "?"}: ${shape(schema, schemas)}${schema.default == null ? "" : ` = ${JSON.stringify(schema.default)}`}`;
  const [gist, ...more] = description.split(/(?<=\.)\s+/);
  const prose = (text) => text.split("`").map((part, i) => (i % 2 ? h("code", part) : part));
  return h(
    "li",
    h(
      "details",
      h("summary.operation", badge(method.toUpperCase(), method === "get" ? "plain" : "good"), " ", h("code", path), " ", prose(gist)),
      h(".stack", more.length > 0 && h("p", prose(more.join(" "))), block("Parameters", parameters.map(parameter).join("\n")), block("Body", content(requestBody)), block("Reply", content(Object.values(responses)[0]))),
    ),
  );
}

/** A schema, written the way TypeScript writes a type. */
function shape(schema, schemas, indent = "") {
  const inner = (part, deeper = indent) => shape(part, schemas, deeper);
  if (schema.$ref) return inner(schemas[schema.$ref.split("/").at(-1)]);
  if (schema.anyOf) return schema.anyOf.map((part) => inner(part)).join(" | ");
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  if (schema.type === "array") return `[${(schema.prefixItems ?? [schema.items]).map((part) => inner(part)).join(", ")}]`;
  if (!schema.properties) return schema.type ?? "any";
  const field = ([name, part]) => `${indent}  ${name}${schema.required?.includes(name) ? "" : "?"}: ${inner(part, `${indent}  `)}\n`;
  return `{\n${Object.entries(schema.properties).map(field).join("")}${indent}}`;
}
