// The top of the page: the main figures, each with what it leaves out.

import { sparkline } from "./chart.js";
import { absent, byId, el, fill, isShown } from "./dom.js";
import { count, dotted, groupBy, percent, plural, ratio, size, sizeChange, sum } from "./figures.js";
import { savingsOf } from "./resolved.js";
import { money, nightName } from "./model.js";
import { SCOPE, currentScope, trendOf } from "./scope.js";
import { stackWithLegend } from "./stack.js";
import { sectionLink, whenChanged } from "./view.js";

export function drawHeadlines() {
  whenChanged(SCOPE, () => {
    const scope = currentScope();
    const headlines = [stored, cost, reclaimable, change, findings].map((draw) => draw(scope));
    fill(byId("overview"), el("div.headlines", headlines), stackWithLegend(scope.totals.classes));
  });
}

function headline(key, label, value, trend, note, ...caveats) {
  return el(
    `div.headline.is-${key}`,
    el("header", el("h2", label), trend && sparkline(trend)),
    el("p.value", value),
    el("p.quiet", note),
    caveats.filter(isShown).map((caveat) => el("p.caveat", caveat)),
  );
}

const lowerBound = (scope, text) => [scope.totals.isAtLeast && el("small", "at least "), text];

function stored(scope) {
  const { totals } = scope;
  return headline(
    "total",
    "Stored",
    totals.stored == null ? absent("Unknown") : lowerBound(scope, size(totals.stored)),
    trendOf(scope.shares, "stored"),
    dotted(plural(totals.tables, "table"), totals.files != null && plural(totals.files, "live file")),
    (scope.shares.some((share) => share.isAtLeast) || scope.workspaces.some((workspace) => !workspace.wasCollected)) &&
      sectionLink("a", "issues", "Not everything was listed."),
    scope.workspaces.some((workspace) => !workspace.hasLedger) && "Files outside tables were not counted.",
  );
}

function cost(scope) {
  const { totals } = scope;
  return headline(
    "cost",
    "Cost a month",
    totals.stored == null
      ? absent("Unknown")
      : totals.cost < 0.01
        ? money(totals.cost)
        : lowerBound(scope, money(totals.cost)),
    trendOf(scope.shares, "cost"),
    totals.softDeleted > 0 ? `Estimated, with ${size(totals.softDeleted)} that is soft-deleted` : "Estimated",
  );
}

function reclaimable(scope) {
  const { reclaimable: bytes, reclaimableUnknown: unknown, stored: whole } = scope.totals;
  const label = "Reclaimable";
  if (bytes == null && (unknown > 0 || whole == null)) {
    return headline("reclaimable", label, absent("Unknown"), null, "Too little is known of the tables' dead files.");
  }
  if (bytes == null)
    return headline("reclaimable", label, absent("Does not apply"), null, "No table here is yours to vacuum.");
  return headline(
    "reclaimable",
    label,
    size(bytes),
    trendOf(scope.shares, "reclaimable"),
    bytes > 0 ? `${percent(ratio(bytes, whole))} of the total, in dead files` : "No dead file is past its retention",
    unknown > 0 && `Not known for ${plural(unknown, "table")}.`,
  );
}

function change(scope) {
  const { change: bytes, notCompared, stored: whole } = scope.totals;
  const dates = new Set(scope.workspaces.filter((each) => each.hasChange).map((each) => nightName(each.before)));
  if (dates.size === 0) {
    const hasFailed = scope.workspaces.some((workspace) => workspace.failure != null);
    return hasFailed
      ? headline("change", "Change", absent("Unknown"), null, "Nothing here was collected twice in a row.")
      : headline("change", "Change", absent("First look"), null, "The next collection will show what moved.");
  }
  const since = dates.size === 1 ? [...dates][0] : "the collection before";
  const share = bytes && whole > bytes ? Math.abs(bytes) / (whole - bytes) : null;
  const others = scope.workspaces.filter((workspace) => !workspace.hasChange).length;
  return headline(
    "change",
    "Change",
    bytes == null ? absent("Unknown") : bytes === 0 ? "None" : sizeChange(bytes),
    null,
    `${share == null ? "Since" : `${bytes > 0 ? "Up" : "Down"} ${percent(share)} since`} ${since}`,
    notCompared > 0 &&
      `Leaves out ${count(notCompared)} ${notCompared === 1 ? "table or folder" : "tables or folders"} not read both times.`,
    others > 0 && `Leaves out ${plural(others, "workspace")} not collected both times.`,
  );
}

/** Several findings can promise the same bytes, but a table cannot save more than it costs. */
function worthOf(open) {
  return sum(
    groupBy(open, (finding) => finding.holding),
    ([holding, own]) => {
      const promised = sum(own, (finding) => finding.saving) ?? 0;
      return holding?.cost != null && holding.kind !== "folder" ? Math.min(promised, holding.cost) : promised;
    },
  );
}

function findings(scope) {
  const open = scope.findings.filter((finding) => finding.state !== "accepted");
  const fresh = open.filter((finding) => finding.state === "new").length;
  const saving = worthOf(open);
  const saved = savingsOf(scope);
  const isBlind =
    open.length === 0 && scope.holdings.every((holding) => holding.unread != null || holding.kind === "folder");
  return headline(
    "findings",
    "Open findings",
    isBlind && scope.totals.tables > 0
      ? absent("Unknown")
      : [count(open.length), " ", fresh > 0 && el("span.tag.is-new", `${count(fresh)} new`)],
    trendOf(scope.shares, "findings"),
    saving >= 0.01 && `Worth about ${money(saving)} a month`,
    scope.resolved.length > 0 &&
      sectionLink(
        "a.good",
        "resolved",
        dotted(`${count(scope.resolved.length)} resolved`, saved.bytes > 0 && `${size(saved.bytes)} saved`),
      ),
  );
}
