// The tree behind the map. A node has a `key` among its siblings, a `name` and `bytes`. It has `classes` or a
// `colour`, and `children` if it can be opened.

import { columnsOf } from "./detail.js";
import { count, dotted, groupBy, percent, plural, sum, times } from "./figures.js";
import { keyOf, nameOf } from "./model.js";
import { classesOf } from "./scope.js";
import { layersOf } from "./stack.js";

/** A smaller tile than this share of the map has no room for its name. */
const SMALLEST_SHARE = 0.015;
const BAND_SHARE = 0.025;
const FEW = 12;
const MOST_IN_ONE_BAND = 30;

export function rootNode(scope) {
  const holdings = scope.holdings.filter((holding) => holding.stored > 0);
  return { name: "Everything", bytes: scope.totals.stored, children: () => divided(holdings, 0) };
}

const DIVISIONS = [
  { keyOf: ({ share }) => share.workspace.key, nameOf: ({ share }) => share.workspace.name },
  { keyOf: ({ share }) => share.item, nameOf: ({ share }) => share.item || "(no item)" },
];

/** By workspace and then by item, leaving out a level that has only one. */
function divided(holdings, depth) {
  if (depth === DIVISIONS.length) return withinItem(holdings, 0);
  const groups = groupBy(holdings, DIVISIONS[depth].keyOf);
  if (groups.size === 1) return divided(holdings, depth + 1);
  return [...groups].map(([key, some]) =>
    groupNode(key, DIVISIONS[depth].nameOf(some[0]), some, () => divided(some, depth + 1)),
  );
}

/** Tables stand alone, and folders nest by their paths. */
function withinItem(holdings, depth) {
  const stepOf = (holding) => (holding.kind === "folder" && holding.name.split("/")[depth]) || holding;
  return [...groupBy(holdings, stepOf)].map(([step, some]) =>
    some.length === 1
      ? holdingNode(some[0])
      : groupNode(`${step}/`, `${step}/`, some, () => withinItem(some, depth + 1)),
  );
}

function groupNode(key, name, members, children) {
  const classes = classesOf(members);
  return { key, name, bytes: sum(classes), classes, children };
}

export function holdingNode(holding) {
  const node = { key: keyOf(holding), name: nameOf(holding), bytes: holding.stored, classes: holding.classes, holding };
  return holding.detail ? { ...node, children: () => partNodes(holding) } : node;
}

/** A table's live files by column, beside its other classes. */
function partNodes({ detail, classes }) {
  const columns = columnsOf(detail).map(({ name, bytes, type, compression, nullShare }) => ({
    name,
    bytes,
    colour: "live",
    note: dotted(
      type,
      compression != null && `${times(compression)} compressed`,
      nullShare > 0 && `${percent(nullShare)} null`,
    ),
  }));
  const layers = layersOf(classes);
  const measured = sum(columns, (column) => column.bytes);
  const rest = (layers.find(({ key }) => key === "live")?.bytes ?? 0) - (measured ?? 0) - (detail.stale ?? 0);
  const restName = detail.footerCount < detail.files ? "Files not sampled" : "Footers and indexes";
  return [
    ...columns,
    measured == null
      ? { name: "Live data, columns not measured", bytes: rest, colour: "live" }
      : { name: restName, bytes: rest, colour: "log" },
    { name: "Dropped columns", bytes: detail.stale, colour: "dropped" },
    ...layers
      .filter(({ key }) => key !== "live")
      .map(({ key, name, bytes, hint }) => ({ name, bytes, colour: key, note: hint })),
  ];
}

/** The children, the largest first. Those that are too small to see are gathered in bands that can be opened. */
export function tilesOf(node) {
  return (node.tiles ??= banded(node.children().filter((child) => child.bytes > 0)));
}

function banded(children) {
  children.sort((one, other) => other.bytes - one.bytes);
  const whole = sum(children, (child) => child.bytes);
  const small = children.filter((child) => child.bytes < whole * SMALLEST_SHARE);
  if (children.length <= FEW || small.length < 2) return children;
  const bytes = sum(small, (child) => child.bytes);
  const bands = Math.max(
    1,
    Math.min(Math.floor(bytes / whole / BAND_SHARE), Math.ceil(small.length / MOST_IN_ONE_BAND)),
  );
  let before = 0;
  const bandOf = (child) => Math.floor((((before += child.bytes) - child.bytes) * bands) / bytes);
  const large = children.slice(0, children.length - small.length);
  return [...large, ...[...groupBy(small, bandOf)].map(bandNode)].sort((one, other) => other.bytes - one.bytes);
}

function bandNode([index, members]) {
  if (members.length === 1) return members[0];
  const look = members[0].classes ? { classes: classesOf(members) } : { colour: "live" };
  return {
    key: `+${index}`,
    name: `${members[0].name} and ${count(members.length - 1)} more`,
    note: plural(members.length, "smaller part"),
    bytes: sum(members, (member) => member.bytes),
    children: () => members,
    isBand: true,
    ...look,
  };
}
