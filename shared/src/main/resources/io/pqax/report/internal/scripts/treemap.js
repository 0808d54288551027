// The map: workspaces, items, tables and folders, and a table's columns, by area.

import { assign, byId, el, empty, fill, heading } from "./dom.js";
import { dotted, percent, size } from "./figures.js";
import { findHolding, footprint, keyOf } from "./model.js";
import { holdingNode, rootNode, tilesOf } from "./nodes.js";
import { SCOPE, currentScope } from "./scope.js";
import { squarify } from "./squarify.js";
import { colourKey, stackBar } from "./stack.js";
import { go, viewLink, whenChanged } from "./view.js";

const crumbs = el("nav.crumbs", { "aria-label": "Map level" });
const tiles = el("div.treemap");
const unlabelled = el("p.unlabelled.quiet");
const readout = el("p.readout.quiet");

/** The nodes from the root to the one that is open. */
let path = [];
let drawnWidth = 0;

const stepOf = (node) => encodeURIComponent(node.key) || "%";

/** The view holds the keys of the open nodes below the root. */
const viewOf = (nodes) => ({ map: nodes.slice(1).map(stepOf).join("/") });

export function drawMap() {
  let root;
  whenChanged(SCOPE, () => {
    const scope = currentScope();
    root = rootNode(scope);
    const note = `Area is size. Open a tile to see what it holds${footprint ? ", down to a table's columns" : ""}.`;
    const map = el(
      "div",
      { onkeydown: goUpOnEscape },
      crumbs,
      tiles,
      unlabelled,
      readout,
      colourKey(scope.totals.classes),
    );
    fill(
      byId("map"),
      heading("Where the bytes are", note),
      root.bytes > 0 ? map : empty("Nothing to map", "Nothing here has a known size."),
    );
  });
  whenChanged([...SCOPE, "map"], ({ map }) => {
    const hadFocus = byId("map").contains(document.activeElement);
    path = pathOf(root, map);
    drawLevel();
    if (hadFocus) tiles.firstChild?.focus({ preventScroll: true });
  });
  addEventListener("resize", () => drawnWidth !== tiles.clientWidth && drawLevel());
}

export function showInMap(holding) {
  go({ open: null, map: `@${keyOf(holding)}` });
  byId("map").scrollIntoView();
  tiles.firstChild.focus({ preventScroll: true });
}

/** Goes as deep as the keys still lead. A key after "@" names one table, wherever it lies. */
function pathOf(root, map = "") {
  const nodes = [root];
  const holding = map.startsWith("@") && findHolding(map.slice(1));
  if (holding?.detail && holding.stored > 0) return [root, holdingNode(holding)];
  for (const key of map.split("/").filter(Boolean)) {
    const next = tilesOf(nodes.at(-1)).find((child) => child.children && stepOf(child) === key);
    if (!next) break;
    nodes.push(next);
  }
  return nodes;
}

function goUpOnEscape(event) {
  if (event.key === "Escape" && path.length > 1) go(viewOf(path.slice(0, -1)));
}

function drawLevel() {
  const crumb = (node, index) =>
    index < path.length - 1
      ? viewLink("a.link", viewOf(path.slice(0, index + 1)), node.name)
      : el("strong", { "aria-current": "location" }, `${node.name} · ${size(node.bytes)}`);
  fill(
    crumbs,
    path.map((node, index) => el("span", crumb(node, index))),
  );
  fill(readout);
  drawnWidth = tiles.clientWidth;
  const placed = layOut(path.at(-1), drawnWidth || 1, tiles.clientHeight || 1);
  fill(
    tiles,
    placed.map(({ node, box, style }) => assign(tile(node, box), { style })),
  );
  const small = placed.filter(({ box }) => !hasRoomForName(box)).map(({ node }) => nameOutside(node));
  fill(unlabelled, small.length > 0 && "Too small to label: ", small);
}

/** Places children by percentages, so that they still fit when the page is printed. */
function layOut(parent, width, height) {
  const children = tilesOf(parent);
  const share = (pixels, whole) => `${(100 * pixels) / whole}%`;
  return squarify(
    children.map((child) => child.bytes),
    width,
    height,
  ).map((box, index) => ({
    node: children[index],
    box,
    style: {
      left: share(box.x, width),
      top: share(box.y, height),
      width: share(box.width, width),
      height: share(box.height, height),
    },
  }));
}

const hasRoomForName = (box) => box.width > 56 && box.height > 28;

function open(node) {
  if (node.children) go(viewOf([...path, node]));
  else if (node.holding) go({ open: node.key });
}

function nameOutside(node) {
  const name = node.children || node.holding ? el("button.link", { onclick: () => open(node) }, node.name) : node.name;
  return el("span", name, ` ${size(node.bytes)}`);
}

function tile(node, box) {
  const words = dotted(node.name, size(node.bytes), percent(node.bytes / path.at(-1).bytes), node.note);
  const describe = () => fill(readout, words);
  const onclick = (event) => event.detail < 2 && open(node);
  const hasPreview = node.children && !node.isBand && box.width > 120 && box.height > 90;
  const isStacked = !hasPreview && box.height > 46;
  const hasSize = isStacked || box.width > 150;
  return el(
    `button.tile.is-${node.colour ?? "group"}${node.children || node.holding ? ".opens" : ""}`,
    { "aria-label": words, title: words, onclick, onfocus: describe, onpointerenter: describe },
    !hasPreview && node.classes && stackBar(node.classes),
    hasRoomForName(box) &&
      el(
        `span.caption${isStacked ? ".stacked" : ""}`,
        el("strong", node.name),
        hasSize && el("span", size(node.bytes)),
      ),
    hasPreview && el("span.preview", layOut(node, box.width, box.height - 28).map(previewCell)),
  );
}

/** What a tile will show once it is opened. */
function previewCell({ node, box, style }) {
  const name =
    box.width > 70 &&
    box.height > 26 &&
    el("span.name", node.name, box.width > 150 && el("span.quiet", ` ${size(node.bytes)}`));
  return el(`span.cell.is-${node.colour ?? "group"}`, { style }, node.classes && stackBar(node.classes), name);
}
