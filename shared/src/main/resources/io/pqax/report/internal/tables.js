// The list of tables, with its search and sorting.

const nameOrder = new Intl.Collator("en", { numeric: true }).compare;

const LIST_COLUMNS = [
  {
    title: "Table",
    kind: "name",
    isAscending: true,
    value: (table) => table.label,
    cell: (table) => [
      tableLink(table),
      el("span.sub", dotted(sources.length > 1 && table.source, table.format)),
      el("span.narrow", verdictBadge(table), table.total > 0 && stackBar(stackOf([table]))),
    ],
  },
  { title: "Verdict", kind: "wide.verdict", isAscending: true, value: (table) => Object.keys(VERDICTS).indexOf(table.verdict), cell: verdictBadge },
  {
    title: "Storage",
    hint: "Sorts by the share that is not live data",
    kind: "wide.bar",
    value: (table) => ratio(table.total - table.live, table.total),
    cell: (table) => table.total > 0 && stackBar(stackOf([table])),
  },
  { title: "Total", kind: "number", value: (table) => table.total, cell: totalOf },
  { title: "Reclaimable", kind: "number", value: (table) => table.reclaimable, cell: reclaimableOf },
  lastNight && { title: "Change", kind: "number.wide", value: (table) => table.change, cell: changeOf },
  { title: "Live files", kind: "number.wider", value: (table) => table.files, cell: (table) => figure(count(table.files)) },
  { title: "Median file", kind: "number.wider", value: (table) => table.fileSizes[2], cell: medianFileOf },
].filter(isShown);

function changeOf(table) {
  if (table.isCountedElsewhere) return totalOf(table);
  if (table.change === 0) return el("span.quiet", "none");
  return [table.isAdded && el("span.tag", "New"), " ", figure(sizeChange(table.change))];
}

function medianFileOf(table) {
  return table.files === 0 ? notApplicable("It has no files") : figure(size(table.fileSizes[2]));
}

/** Unknown values go last in either direction. */
function sortedBy(column, isAscending) {
  const compare = (one, other) => {
    if (one == null || other == null) return (one == null) - (other == null);
    return (typeof one === "string" ? nameOrder(one, other) : one - other) * (isAscending ? 1 : -1);
  };
  return [...tables].sort((one, other) => compare(column.value(one), column.value(other)) || (other.total ?? 0) - (one.total ?? 0));
}

function matches(table, words, verdict) {
  table.searchText ??= dotted(table.label, table.source, table.format).toLowerCase();
  return (!verdict || table.verdict === verdict) && words.every((word) => table.searchText.includes(word));
}

function drawTables() {
  const search = el("input", { type: "search", placeholder: "Search tables", "aria-label": "Search tables", oninput: show });
  const verdicts = Object.entries(VERDICTS).map(([value, name]) => el("option", { value }, name));
  const verdict = el("select", { "aria-label": "Verdict", onchange: show }, el("option", { value: "" }, "Any verdict"), verdicts);
  const status = el("span", { role: "status" });
  const body = el("tbody");
  const below = el("div");
  const headers = LIST_COLUMNS.map((column, index) =>
    el(`th.${column.kind}`, { scope: "col" }, el("button", { title: column.hint, onclick: () => sort(index) }, column.title)),
  );
  let ordered = tables;

  function sort(index) {
    const was = headers[index].getAttribute("aria-sort");
    const isAscending = was ? was === "descending" : LIST_COLUMNS[index].isAscending;
    headers.forEach((header) => header.removeAttribute("aria-sort"));
    headers[index].setAttribute("aria-sort", isAscending ? "ascending" : "descending");
    ordered = sortedBy(LIST_COLUMNS[index], isAscending);
    show();
  }

  function show() {
    const words = search.value.toLowerCase().split(/\s+/);
    const found = ordered.filter((table) => matches(table, words, verdict.value));
    const row = (table) => el("tr", LIST_COLUMNS.map((column) => el(`td.${column.kind}`, column.cell(table))));
    fill(status, `${found.length < tables.length ? `${count(found.length)} of ` : ""}${plural(tables.length, "table")}. Open one for its details.`);
    fill(below, paged(body, found, row, 15), found.length === 0 && empty("No table matches", "Try fewer words, or any verdict."));
  }

  sort(LIST_COLUMNS.findIndex((column) => column.title === "Total"));
  fill(byId("tables"), heading("Tables", status, search, verdict), el("table.list", el("thead", el("tr", headers)), body), below, el("div.wide", colourKey()));
}
