// Stored bytes by class, as a bar and its legend.

import { el } from "./dom.js";
import { size } from "./figures.js";
import { about } from "./model.js";

const CLASSES = {
  live: ["Live data", "The files of each table's current version."],
  timeTravel: ["Time travel", "Dead files that the retention still keeps."],
  reclaimable: ["Reclaimable", "Dead files past the retention, which are yours to delete."],
  withheld: ["Withheld", "Dead files past the retention that a clone uses, or that something else maintains."],
  log: ["Logs", "The metadata of the table formats."],
  other: ["Other files", "Files that are part of no table."],
  unclassified: ["Unclassified", "Files of tables of which too little is known to tell their class."],
};

/** The classes that hold any bytes, from sizes in the order of the page's classes. */
export function layersOf(classes) {
  return about.classes
    .map((key, index) => ({ key, name: CLASSES[key][0], hint: CLASSES[key][1], bytes: classes?.[index] }))
    .filter((layer) => layer.bytes > 0);
}

export function stackBar(classes) {
  const layers = layersOf(classes);
  const words = layers.map((layer) => `${layer.name} ${size(layer.bytes)}`).join(", ");
  const segments = layers.map((layer) => el(`span.${layer.key}`, { style: { flexGrow: layer.bytes } }));
  return layers.length > 0 && el("span.stack", { role: "img", "aria-label": words, title: words }, segments);
}

function legend(classes, figureOf) {
  const entry = (layer) => el("li", { title: layer.hint }, el(`span.swatch.${layer.key}`), layer.name, figureOf(layer));
  return el("ul.legend", layersOf(classes).map(entry));
}

export const colourKey = (classes) => legend(classes, () => null);

export const stackWithLegend = (classes) =>
  layersOf(classes).length > 0 &&
  el(
    "div.whole",
    stackBar(classes),
    legend(classes, ({ bytes }) => el("b", size(bytes))),
  );
