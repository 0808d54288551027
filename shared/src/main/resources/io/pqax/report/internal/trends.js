// The figures over all the footprints, and the tables that moved most since the last.

const TRENDS = [
  { title: "Total stored", key: "total", format: size, isPartial: (night) => night.unread + night.gaps > 0 },
  { title: "Reclaimable", key: "reclaimable", format: size, isPartial: (night) => night.reclaimableUnknown + night.gaps > 0 },
  { title: "Live files", key: "files", format: count, isPartial: (night) => night.unread + night.gaps > 0 },
  { title: "Open findings", key: "findings", format: count, isPartial: (night) => night.unread + night.gaps > 0 },
];

function drawTrends() {
  if (!lastNight) {
    const note = "With two or more, this shows growth, the largest changes, and the findings that were resolved.";
    return fill(byId("trends"), heading("Trends"), empty("One footprint so far", note));
  }
  const chart = ({ title, key, format, isPartial }) => part(title, lineChart(nights.map((night) => night[key]), format, isPartial));
  const isAnyPartial = TRENDS.some((trend) => nights.some((night) => night[trend.key] != null && trend.isPartial(night)));
  const note = `${plural(nights.length, "footprint")} since ${nightName(nights[0])}.${isAnyPartial ? " A hollow point leaves out tables that were not read." : ""}`;
  const cells = (night) => [nightName(night), ...TRENDS.map(({ key, format }) => figure(format(night[key])))];
  const headings = ["Collected", ...TRENDS.map(({ title }, index) => [title, index < 2 ? "number" : "number.wide"])];
  return fill(
    byId("trends"),
    heading("Trends", note),
    el("div.pair", TRENDS.map(chart)),
    el("details.figures", el("summary", "The figures behind the charts"), grid(headings, [...nights].reverse(), cells, 31)),
    largestChanges(),
  );
}

function largestChanges() {
  const moved = changes.filter((change) => change.bytes).sort((one, other) => Math.abs(other.bytes) - Math.abs(one.bytes));
  const cells = (change) => {
    const table = tablesById.get(change.table);
    const state = table ? change.isAdded && "New" : "Gone";
    return [
      [table ? tableLink(table) : change.removed, " ", state && el("span.tag", state), sources.length > 1 && el("span.sub", (table ?? change).source)],
      meter(Math.abs(change.bytes / moved[0].bytes), change.bytes > 0 ? "live" : "freed"),
      sizeChange(change.bytes),
    ];
  };
  return moved.length > 0 && part(`Largest changes since ${nightName(lastNight)}`, grid([["Table", "name"], ["", "wide.bar"], ["Change", "number"]], moved, cells, 5));
}

/** One value for each footprint, on a scale from zero. The line breaks where one is unknown. */
function lineChart(values, format, isPartial = () => false) {
  const present = values.filter((value) => value != null);
  if (present.length === 0) return empty("Not known", "These footprints do not record it.");
  const high = Math.max(...present);
  const span = nights[0].at == null ? 0 : tonight.at - nights[0].at;
  const x = (index) => 100 * (span > 0 ? (nights[index].at - nights[0].at) / span : index / (nights.length - 1));
  const y = (index) => 100 - (100 * values[index]) / (high || 1);
  const indexes = [...values.keys()].filter((index) => values[index] != null);
  const segments = indexes.filter((index) => values[index - 1] != null).map((index) => [x(index - 1), y(index - 1), x(index), y(index)]);
  const lines = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    svg("path", { class: "area", d: segments.map(([x1, y1, x2, y2]) => `M${x1} 100V${y1}L${x2} ${y2}V100Z`).join("") }),
    svg("path", { d: segments.map(([x1, y1, x2, y2]) => `M${x1} ${y1}L${x2} ${y2}`).join("") }),
  );
  const point = (index) =>
    svg(
      "circle",
      { cx: `${x(index)}%`, cy: `${y(index)}%`, r: 3, class: isPartial(nights[index]) ? "partial" : null },
      svg("title", {}, `${nightName(nights[index])}: ${format(values[index])}`),
    );
  const words = `From ${format(values[0])} to ${format(values.at(-1))}`;
  return el(
    "div.chart",
    el("p", `${format(values[0])} → `, el("b", format(values.at(-1)))),
    el("div.scale", el("span", high > 0 && format(high)), el("span", "0")),
    el("div.plot", svg("svg", { role: "img", "aria-label": words }, lines, indexes.map(point))),
    el("div.dates", el("span", nightName(nights[0])), el("span", nightName(tonight))),
  );
}
