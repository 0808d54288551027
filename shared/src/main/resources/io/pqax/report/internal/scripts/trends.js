// The figures over all the nights, and what moved most since the last.

import { holdingLink } from "./cells.js";
import { lineChart } from "./chart.js";
import { byId, el, empty, fill, heading, meter, part } from "./dom.js";
import { count, figure, plural, sentences, size, sizeChange } from "./figures.js";
import { grid } from "./lists.js";
import { money, nameOf, nightName, nights } from "./model.js";
import { SCOPE, currentScope, trendOf } from "./scope.js";
import { whenChanged } from "./view.js";

const FIGURES = [
  { title: "Stored", name: "stored", format: size, kind: "number" },
  { title: "Cost a month", name: "cost", format: money, kind: "number.wide" },
  { title: "Reclaimable", name: "reclaimable", format: size, kind: "number" },
  { title: "Open findings", name: "findings", format: count, kind: "number.wide" },
];

export function drawTrends() {
  if (nights.length < 2) {
    const note = "From the second on, this shows growth, the largest changes, and the findings that were resolved.";
    fill(byId("trends"), heading("Trends"), empty("One collection so far", note));
    return;
  }
  whenChanged(SCOPE, () => {
    const scope = currentScope();
    const trends = FIGURES.map((each) => ({ ...each, ...trendOf(scope.shares, each.name) }));
    const note = sentences(
      `${plural(nights.length, "collection")} since ${nightName(nights[0])}.`,
      trends[0].partial.size > 0 && "A hollow point leaves out something that was not read.",
    );
    const cells = (index) => [
      nightName(nights[index]),
      ...trends.map(({ values, format }) => figure(format(values[index]))),
    ];
    const headings = ["Collected", ...FIGURES.map(({ title, kind }) => [title, kind])];
    const figures = grid(headings, [...nights.keys()].reverse(), cells, 31);
    fill(
      byId("trends"),
      heading("Trends", note),
      el(
        "div.pair",
        trends.map((trend) => part(trend.title, lineChart(trend, trend.format))),
      ),
      el("details.figures.screen-only", el("summary", "The figures behind the charts"), figures),
      largestChanges(scope),
    );
  });
}

function largestChanges(scope) {
  const gone = new Set(scope.gone);
  const moved = scope.holdings.concat(scope.gone).filter((each) => each.change);
  moved.sort((one, other) => Math.abs(other.change) - Math.abs(one.change));
  const cells = (each) => {
    const state = gone.has(each) ? "Gone" : each.isAdded && "New";
    return [
      [
        gone.has(each) ? nameOf(each) : holdingLink(each),
        " ",
        state && el("span.tag", state),
        el("span.sub", scope.placeOf(each)),
      ],
      meter(Math.abs(each.change / moved[0].change), each.change > 0 ? "live" : "freed"),
      sizeChange(each.change),
    ];
  };
  const headings = [
    ["Table or folder", "name"],
    ["", "bar.wide"],
    ["Change", "number"],
  ];
  return (
    moved.length > 0 &&
    el("div.changes", part("Largest changes since the collection before", grid(headings, moved, cells, 5)))
  );
}
