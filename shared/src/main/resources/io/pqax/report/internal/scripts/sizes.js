// How large the files and row groups are, over all tables.

import { byId, el, empty, fill, heading, meter, part } from "./dom.js";
import { count, percent, plural, ratio, roughCount, sentences, size, sum } from "./figures.js";
import { grid } from "./lists.js";
import { footprint } from "./model.js";

export function drawSizes() {
  const files = {
    title: "Live files by size",
    noun: "file",
    bound: (bytes) => size(bytes).replace(/\.0+/, ""),
    holds: "bytes",
    small: 8 * 2 ** 20,
  };
  const rowGroups = { title: "Row groups by rows", noun: "row group", bound: roughCount, holds: "rows", small: 1e6 };
  fill(
    byId("sizes"),
    heading(
      "File and row-group sizes",
      "Many small files slow every reader. Direct Lake prefers groups of 1 to 16 million rows.",
    ),
    el("div.pair", histogram(footprint.files, files), histogram(footprint.rowGroups, rowGroups)),
  );
}

function histogram({ bounds, counts, sums, estimatedTables, unknownTables }, { title, noun, bound, holds, small }) {
  if (sum(counts) === 0) {
    const why =
      footprint.level < 2
        ? "This collection read no file footers. Level 2 reads them."
        : "The footprint has no such sizes.";
    return part(title, empty("Not known", why));
  }
  const range = (index) => {
    if (index === 0) return `Under ${bound(bounds[0])}`;
    return index === bounds.length
      ? `${bound(bounds.at(-1))} and over`
      : `${bound(bounds[index - 1])} – ${bound(bounds[index])}`;
  };
  const cells = (index) => [
    range(index),
    counts[index] > 0 && meter(counts[index] / Math.max(...counts), bounds[index] <= small ? "timeTravel" : "live"),
    count(counts[index]),
    percent(ratio(sums[index], sum(sums))),
  ];
  const smallCount = sum(counts.filter((_, index) => bounds[index] <= small));
  const notes = [
    `${percent(smallCount / sum(counts))} of ${plural(sum(counts), noun)} are under ${bound(small)}${holds === "rows" ? " rows" : ""}.`,
    estimatedTables > 0 && `Estimated from the median for ${plural(estimatedTables, "table")}.`,
    unknownTables > 0 && `Not known for ${plural(unknownTables, "table")}.`,
  ];
  return part(
    title,
    el(
      "div.histogram",
      grid(
        [
          [holds === "rows" ? "Rows" : "Size", "range"],
          ["", "bar"],
          ["Count", "number"],
          [`Of all ${holds}`, "number"],
        ],
        [...counts.keys()],
        cells,
      ),
    ),
    el("p.quiet", sentences(...notes)),
  );
}
