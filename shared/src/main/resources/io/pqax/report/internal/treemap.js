// The map: sources, their tables, and each table's columns, by area.

const MOST_TILES = 48;
const SMALLEST_SHARE = 0.004;
const mapView = { path: [], crumbs: el("nav.crumbs", { "aria-label": "Map level" }), tiles: el("div.treemap"), readout: el("p.readout.quiet") };

// A node has a name, bytes and a colour; `children` if it can be opened; and `tables` if it has a storage stack.

function groupNode(name, members, children) {
  return { name, bytes: sum(members.map((table) => table.total)), note: plural(members.length, "table"), tables: members, children };
}

function rootNode() {
  const isBySource = sources.length > 1 && tables.length > MOST_TILES;
  const sourceNodes = () => {
    const members = new Map(tables.map((table) => [table.source, []]));
    tables.forEach((table) => members.get(table.source).push(table));
    return [...members].map(([source, own]) => groupNode(source ?? "No source", own, () => own.map(tableNode)));
  };
  return groupNode("All tables", tables, isBySource ? sourceNodes : () => tables.map(tableNode));
}

function tableNode(table) {
  return { name: table.label, bytes: table.total, note: sources.length > 1 && table.source, tables: [table], children: () => partNodes(table) };
}

/** Column sizes include deleted rows, so only dropped columns stand beside them. */
function partNodes(table) {
  const columns = columnsOf(table).map((column) => ({
    name: column.name,
    bytes: column.bytes,
    colour: "live",
    note: dotted(column.type, column.compression != null && `${times(column.compression)} compressed`, column.nullShare > 0 && `${percent(column.nullShare)} null`),
  }));
  const measured = sum(columns.map((column) => column.bytes));
  const rest = table.live + (table.deleted ?? 0) - (measured ?? 0);
  const restName = measured == null ? "Live data, columns not measured" : table.footerCount < table.files ? "Files not sampled" : "Indexes and padding";
  const layers = stackOf([table]).filter((layer) => layer.key !== "live" && layer.key !== "deleted");
  return [
    ...columns,
    { name: restName, bytes: rest, colour: measured == null ? "live" : "overhead" },
    { name: "Dropped columns", bytes: table.stale, colour: "deleted" },
    ...layers.map((layer) => ({ name: layer.name, bytes: layer.bytes, colour: layer.key, note: layer.hint })),
  ];
}

/** The children that are large enough to see, and one tile that opens the others. */
function visibleChildren(node) {
  const all = node.children().filter((child) => child.bytes > 0).sort((one, other) => other.bytes - one.bytes);
  const least = sum(all.map((child) => child.bytes)) * SMALLEST_SHARE;
  const large = all.slice(0, MOST_TILES).filter((child) => child.bytes >= Math.min(least, all[0].bytes / 4));
  const small = all.slice(large.length);
  if (small.length < 2) return all;
  return [...large, { name: `${count(small.length)} smaller`, bytes: sum(small.map((child) => child.bytes)), colour: "rest", children: () => small }];
}

function drawMap() {
  const root = rootNode();
  if (!(root.bytes > 0)) return fill(byId("map"), heading("Where the bytes are"), empty("Nothing to map", "No table has a known size."));
  const goUp = (event) => event.key === "Escape" && mapView.path.length > 1 && openLevel(mapView.path.slice(0, -1));
  const view = el("div", { onkeydown: goUp }, mapView.crumbs, mapView.tiles, mapView.readout);
  fill(byId("map"), heading("Where the bytes are", "Area is size. Open a table to see its columns."), view, colourKey());
  mapView.path = [root];
  addEventListener("resize", () => mapView.width !== mapView.tiles.clientWidth && drawLevel());
  return drawLevel();
}

function showInMap(table) {
  byId("map").scrollIntoView();
  openLevel([mapView.path[0], tableNode(table)]);
}

function openLevel(path) {
  mapView.path = path;
  drawLevel();
  mapView.tiles.firstChild.focus({ preventScroll: true });
}

function drawLevel() {
  const { path, tiles } = mapView;
  const crumb = (node, index) =>
    index < path.length - 1
      ? el("button.link", { onclick: () => openLevel(path.slice(0, index + 1)) }, node.name)
      : el("strong", { "aria-current": "location" }, `${node.name} · ${size(node.bytes)}`);
  fill(mapView.crumbs, path.map((node, index) => el("span", crumb(node, index))));
  fill(mapView.readout);
  mapView.width = tiles.clientWidth;
  fill(tiles, layOut(path.at(-1), tiles.clientWidth || 1, tiles.clientHeight || 1, tile));
}

/** Places children by percentages, so that they still fit when the page is printed. */
function layOut(node, width, height, draw) {
  const children = visibleChildren(node);
  const share = (pixels, whole) => `${(100 * pixels) / whole}%`;
  return squarify(children.map((child) => child.bytes), width, height).map((box, index) => {
    const style = { left: share(box.x, width), top: share(box.y, height), width: share(box.width, width), height: share(box.height, height) };
    return assign(draw(children[index], box), { style });
  });
}

function tile(node, box) {
  const words = dotted(node.name, size(node.bytes), percent(node.bytes / mapView.path.at(-1).bytes), node.note);
  const describe = () => fill(mapView.readout, words);
  const onclick = node.children ? () => openLevel([...mapView.path, node]) : describe;
  const isLabelled = box.width > 56 && box.height > 30;
  const hasPreview = node.tables && box.width > 16 && box.height > 56;
  const isStacked = hasPreview ? box.width < 170 && box.height > 90 : box.height > 50;
  return el(
    `button.tile.is-${node.colour ?? "group"}${node.children ? ".opens" : ""}`,
    { "aria-label": words, onclick, onfocus: describe, onpointerenter: describe },
    isLabelled && el(`span.caption${isStacked ? ".stacked" : ""}`, el("strong", node.name), (isStacked || box.width > 130) && el("span", size(node.bytes))),
    hasPreview && el("span.preview", layOut(node, box.width, box.height - (isStacked ? 44 : 28), previewCell)),
  );
}

/** What a tile will show once it is opened. */
function previewCell(node, box) {
  const isLabelled = box.width > 70 && box.height > 26;
  return el(`span.cell.is-${node.colour ?? "live"}`, isLabelled && el("span.name", node.name), node.tables && stackBar(stackOf(node.tables)));
}
