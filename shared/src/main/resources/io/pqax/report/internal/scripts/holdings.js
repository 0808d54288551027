// The list of tables and folders, with its search and sorting.

import { VERDICTS, changeOf, holdingLink, reclaimableOf, storedOf, verdictBadge } from "./cells.js";
import { byId, el, empty, fill, heading, isShown, notApplicable } from "./dom.js";
import { count, dotted, figure, plural, ratio, size } from "./figures.js";
import { paged } from "./lists.js";
import { footprint, money, nights } from "./model.js";
import { SCOPE, currentScope } from "./scope.js";
import { colourKey, stackBar } from "./stack.js";
import { choice, edit, go, view, whenChanged } from "./view.js";

const FIRST = 15;
const nameOrder = new Intl.Collator("en", { numeric: true }).compare;
const ofTables = (cell) => (holding) => (holding.detail ? cell(holding.detail) : notApplicable("It is no table"));
const kindOf = (holding) => (holding.kind === "folder" ? "folder" : holding.detail?.format);

const COLUMNS = [
  { key: "name", title: "Name", kind: "name", isAscending: true, value: (holding) => holding.name, cell: nameCell },
  footprint && {
    key: "verdict",
    title: "Verdict",
    kind: "verdict.wider",
    isAscending: true,
    value: ({ detail }) => detail && Object.keys(VERDICTS).indexOf(detail.verdict),
    cell: verdictBadge,
  },
  {
    key: "classes",
    title: "Classes",
    hint: "Sorts by the share that is not live data",
    kind: "bar.wider",
    value: ({ stored, classes }) => ratio(stored - (classes?.[0] ?? 0), stored),
    cell: (holding) => stackBar(holding.classes),
  },
  { key: "stored", title: "Stored", kind: "number", value: (holding) => holding.stored, cell: storedOf },
  !footprint && {
    key: "cost",
    title: "A month",
    kind: "number.wide",
    value: (holding) => holding.cost,
    cell: (holding) => (holding.countedAt ? storedOf(holding) : figure(money(holding.cost))),
  },
  {
    key: "reclaimable",
    title: "Reclaimable",
    kind: "number",
    value: (holding) => holding.reclaimable,
    cell: reclaimableOf,
  },
  nights.length > 1 && {
    key: "change",
    title: "Change",
    kind: "number.wide",
    value: (holding) => holding.change,
    cell: changeOf,
  },
  footprint && {
    key: "files",
    title: "Live files",
    kind: "number.widest",
    value: ({ detail }) => detail?.files,
    cell: ofTables(({ files }) => figure(count(files))),
  },
  footprint && {
    key: "median",
    title: "Median file",
    kind: "number.widest",
    value: ({ detail }) => detail?.fileSizes[2],
    cell: ofTables(({ files, fileSizes }) =>
      files === 0 ? notApplicable("It has no files") : figure(size(fileSizes[2])),
    ),
  },
].filter(isShown);

const KINDS = [
  ["", "Everything"],
  ["table", "Tables"],
  ["folder", "Folders"],
  ...(footprint ? Object.entries(VERDICTS) : []),
];

function nameCell(holding) {
  return [
    holdingLink(holding),
    holding.isAdded && [" ", el("span.tag", "New")],
    el("span.sub", dotted(currentScope().placeOf(holding), kindOf(holding))),
    el("span.narrow", verdictBadge(holding), stackBar(holding.classes)),
  ];
}

/** The view names the sorting by a column's key, with a leading minus for the largest first. */
function sortingOf(sort = "") {
  const column = COLUMNS.find(({ key }) => key === sort.replace(/^-/, ""));
  return column
    ? { column, isAscending: !sort.startsWith("-") }
    : { column: COLUMNS.find(({ key }) => key === "stored"), isAscending: false };
}

function sortBy(column) {
  const now = sortingOf(view().sort);
  const isAscending = now.column === column ? !now.isAscending : column.isAscending;
  go({ sort: isAscending ? column.key : `-${column.key}` });
}

/** Unknown values go last in either direction. */
function sorted(holdings, { column, isAscending }) {
  const compare = (one, other) => {
    if (one == null || other == null) return (one == null) - (other == null);
    return (typeof one === "string" ? nameOrder(one, other) : one - other) * (isAscending ? 1 : -1);
  };
  return holdings.sort(
    (one, other) => compare(column.value(one), column.value(other)) || (other.stored ?? 0) - (one.stored ?? 0),
  );
}

function matches(holding, words, kind) {
  if (kind && kind !== (holding.kind ?? "table") && kind !== holding.detail?.verdict) return false;
  if (words.length === 0) return true;
  const { workspace, item, team } = holding.share;
  holding.searchText ??= dotted(
    holding.name,
    item,
    kindOf(holding),
    !footprint && dotted(workspace.name, team),
  ).toLowerCase();
  return words.every((word) => holding.searchText.includes(word));
}

export function drawHoldings() {
  const oninput = (event) => edit("q", event.target.value);
  const search = el("input", {
    type: "search",
    placeholder: "Search",
    "aria-label": "Search tables and folders",
    oninput,
  });
  const kinds = choice("show", "Show", KINDS);
  const status = el("span", { role: "status" });
  const body = el("tbody");
  const below = el("div");
  const headers = COLUMNS.map((column) =>
    el(
      `th.${column.kind}`,
      { scope: "col" },
      el("button", { title: column.hint, onclick: () => sortBy(column) }, column.title),
    ),
  );
  const table = el("table.list", el("thead", el("tr", headers)), body);
  fill(byId("tables"), heading("Tables and folders", status, search, kinds), table, below);

  whenChanged([...SCOPE, "q", "show", "sort"], ({ q = "", show = "", sort }) => {
    const { holdings, totals } = currentScope();
    if (search.value !== q) search.value = q;
    kinds.value = KINDS.some(([value]) => value === show) ? show : "";
    const sorting = sortingOf(sort);
    headers.forEach((header) => header.removeAttribute("aria-sort"));
    headers[COLUMNS.indexOf(sorting.column)].setAttribute(
      "aria-sort",
      sorting.isAscending ? "ascending" : "descending",
    );
    const words = q.toLowerCase().split(/\s+/).filter(Boolean);
    const found = sorted(
      holdings.filter((holding) => matches(holding, words, kinds.value)),
      sorting,
    );
    const folders = holdings.filter((holding) => holding.kind === "folder").length;
    const all = dotted(plural(totals.tables, "table"), folders > 0 && plural(folders, "folder"));
    const filter = dotted(q.trim() && `“${q.trim()}”`, kinds.value && kinds.selectedOptions[0].text);
    fill(status, filter ? `${count(found.length)} of ${count(holdings.length)} match ${filter}` : all);
    const row = (holding) =>
      el(
        "tr",
        COLUMNS.map((column) => el(`td.${column.kind}`, column.cell(holding))),
      );
    const nothing = found.length === 0 && empty("Nothing matches", "Try fewer words, or show everything.");
    fill(below, paged(body, found, row, FIRST), nothing, colourKey(totals.classes));
  });
}
