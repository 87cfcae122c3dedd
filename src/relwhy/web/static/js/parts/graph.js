// A fact's two entities on the left, and the entities that they are linked to on the right.

import { svg } from "../lib/dom.js";
import { cutter } from "../lib/offsets.js";
import { factAddress } from "./changes.js";

const [WIDTH, ROW, HUB_X, LEAF_X, HUB_RADIUS, LETTERS] = [268, 42, 16, 92, 13, 25];

export function graph(fact, neighbours) {
  const hubs = [fact.subject, fact.object];
  const leaves = neighbours.map((other) => {
    const outward = hubs.includes(other.subject);
    const [hub, far, name] = outward ? [other.subject, other.object, other.object_name] : [other.object, other.subject, other.subject_name];
    return { other, side: hubs.indexOf(hub), outward, name: "XY"[hubs.indexOf(far)] ?? name };
  });
  const sides = [0, 1].map((side) => leaves.filter((leaf) => leaf.side === side));
  const rows = sides.map((side) => Math.max(1.5, side.length));
  const tops = [0, rows[0] * ROW];
  const hubY = (side) => tops[side] + (rows[side] * ROW) / 2;

  const leaf = ({ other, side, outward, name }, i, all) => {
    const y = hubY(side) + (i - (all.length - 1) / 2) * ROW;
    const curve = `M${HUB_X + HUB_RADIUS} ${hubY(side)}C${HUB_X + 44} ${hubY(side)} ${LEAF_X - 50} ${y} ${LEAF_X - 20} ${y}H${LEAF_X}`;
    return svg(
      "a",
      { href: factAddress(other) },
      svg("title", `${other.subject_name} ${other.relation} ${other.object_name}`),
      svg("path.edge", { d: `${curve}M${LEAF_X - 15} ${y}${outward ? "m-2 -4l5 4l-5 4" : "m3 -4l-5 4l5 4"}` }),
      svg("circle", { cx: LEAF_X, cy: y, r: 4 }),
      svg("text.relation", { x: LEAF_X + 11, y: y - 4 }, shortened(other.relation)),
      svg("text", { x: LEAF_X + 11, y: y + 12 }, shortened(name)),
    );
  };
  const hub = (letter, side) =>
    svg(`g.hub.${letter.toLowerCase()}`, svg("title", hubs[side]), svg("circle", { cx: HUB_X, cy: hubY(side), r: HUB_RADIUS }), svg("text", { x: HUB_X, y: hubY(side) + 4.5 }, letter));

  return svg(
    "svg.graph",
    { viewBox: `0 0 ${WIDTH} ${(rows[0] + rows[1]) * ROW}`, role: "group", "aria-label": "Facts about the same entities" },
    svg("path.edge.own", { d: `M${HUB_X} ${hubY(0)}V${hubY(1) - HUB_RADIUS - 2}m-5 -6l5 6l5 -6` }),
    sides.map((side) => side.map(leaf)),
    ["X", "Y"].map(hub),
  );
}

function shortened(text) {
  const start = cutter(text)(0, LETTERS - 1);
  return start === text ? text : `${start}…`;
}
