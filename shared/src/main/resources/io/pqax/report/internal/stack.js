// The storage stack: what a table's bytes are spent on.

const oldFilesOf = (table) => sum([table.nonLive, table.unreferenced]);

const LAYERS = [
  { key: "live", name: "Live data", hint: "What the current version reads.", of: (table) => table.live },
  { key: "reclaimable", name: "Reclaimable", hint: "Dead files past the retention.", of: (table) => table.reclaimable },
  {
    key: "old",
    name: tonight.reclaimable == null ? "Old files" : "Other old files",
    hint: "Files beside the current version, such as those kept for time travel.",
    of: (table) => (oldFilesOf(table) == null ? null : Math.max(0, oldFilesOf(table) - (table.reclaimable ?? 0))),
  },
  {
    key: "deleted",
    name: "Deleted rows and columns",
    hint: "Still inside live files, until those are rewritten.",
    of: (table) => sum([table.deleted, table.stale]),
  },
  { key: "overhead", name: "Logs and footers", hint: "Metadata.", of: (table) => sum([table.metadata, table.footers]) },
];

function stackOf(someTables) {
  const read = someTables.filter((table) => table.total != null);
  const applies = (layer) => layer.key !== "reclaimable" || read.some((table) => table.canReclaim);
  return LAYERS.filter(applies).map((layer) => ({ ...layer, bytes: sum(read.map(layer.of)) }));
}

function stackBar(stack) {
  const layers = stack.filter((layer) => layer.bytes > 0);
  const words = layers.map((layer) => `${layer.name} ${size(layer.bytes)}`).join(", ");
  const segments = layers.map((layer) => el(`span.${layer.key}`, { style: { flexGrow: layer.bytes } }));
  return el("span.stack", { role: "img", "aria-label": words || "No bytes known", title: words }, segments);
}

const swatch = (key) => el(`span.swatch.${key}`);

function stackLegend(stack) {
  const entry = (layer) => el("li", { title: layer.hint }, swatch(layer.key), layer.name, el("b", figure(size(layer.bytes))));
  return el("ul.legend", stack.map(entry));
}

const colourKey = () => el("ul.legend", LAYERS.map((layer) => el("li", { title: layer.hint }, swatch(layer.key), layer.name)));
