// A figure over time. A trend has `times`, `values`, and the indexes of the values that are `partial`.

import { el, empty, svg } from "./dom.js";
import { nightName } from "./model.js";

/** On a scale from zero. The line breaks where a value is unknown. */
export function lineChart(trend, format) {
  const { times, values } = trend;
  const present = values.filter((value) => value != null);
  if (present.length === 0) return empty("Not known", "These collections do not record it.");
  const high = Math.max(...present);
  const points = pointsOf(trend, 0, high);
  const dot = ({ x, y, index, isPartial }) =>
    svg(
      "circle",
      { cx: `${x}%`, cy: `${y}%`, r: values.length > 40 ? 2 : 3, class: isPartial ? "partial" : null },
      svg("title", {}, `${nightName(times[index])}: ${format(values[index])}`),
    );
  const words = `From ${format(present[0])} to ${format(values.at(-1))}`;
  return el(
    "div.chart",
    el("p", `${format(present[0])} → `, el("b", format(values.at(-1)))),
    el("div.scale", el("span", high > 0 && format(high)), el("span", "0")),
    el("div.plot", svg("svg", { role: "img", "aria-label": words }, lines(points), points.map(dot))),
    el("div.dates", el("span", nightName(times[0])), el("span", nightName(times.at(-1)))),
  );
}

/** The shape of a trend beside its figure. The scale spans at least a tenth of the value, so that noise stays flat. */
export function sparkline(trend) {
  const present = trend.values.filter((value) => value != null);
  if (present.length < 2) return null;
  const high = Math.max(...present);
  const low = Math.min(...present, high * 0.9);
  return el("span.spark", { "aria-hidden": "true" }, lines(pointsOf(trend, low - (high - low) / 4, high)));
}

/** The known values, placed in a box of 100 by 100. */
function pointsOf({ times, values, partial }, low, high) {
  const span = times[0] == null ? 0 : times.at(-1) - times[0];
  const place = (value, index) => ({
    index,
    isPartial: partial?.has(index),
    x: 100 * (span > 0 ? (times[index] - times[0]) / span : index / (times.length - 1)),
    y: 100 - (100 * (value - low)) / (high - low || 1),
  });
  return values.map(place).filter(({ index }) => values[index] != null);
}

/** A step to or from a partial value is dashed, because it need not be a real change. */
function lines(points) {
  const steps = points
    .slice(1)
    .map((to, index) => ({ from: points[index], to }))
    .filter(({ from, to }) => to.index === from.index + 1);
  const area = ({ from, to }) => `M${from.x} 100V${from.y}L${to.x} ${to.y}V100Z`;
  const line = (isDoubtful) =>
    steps
      .filter(({ from, to }) => (from.isPartial !== to.isPartial) === isDoubtful)
      .map(({ from, to }) => `M${from.x} ${from.y}L${to.x} ${to.y}`)
      .join("");
  return svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    svg("path", { class: "area", d: steps.map(area).join("") }),
    svg("path", { d: line(false) }),
    svg("path", { "stroke-dasharray": "3 3", d: line(true) }),
  );
}
