// The data that the report was written with, linked up.

const { about, nights, tables, changes, findings, resolved, issues } = JSON.parse(byId("data").textContent);
const tonight = nights.at(-1);
const lastNight = nights.at(-2);
const tablesById = new Map(tables.map((table) => [table.id, table]));
const sources = [...new Set(tables.map((table) => table.source).filter(isShown))];

const VERDICTS = { attention: "Needs attention", unknown: "Unknown", healthy: "Healthy", managed: "Managed" };

for (const table of tables) Object.assign(table, { findings: [], issues: [] });
for (const finding of findings) tablesById.get(finding.table).findings.push(finding);
for (const issue of issues) tablesById.get(issue.table)?.issues.push(issue);
for (const change of changes) {
  if (change.table != null) Object.assign(tablesById.get(change.table), { change: change.bytes, isAdded: change.isAdded });
}

/** When a footprint was collected, with the time only where the date would not tell two apart. */
const nightName = (() => {
  const days = new Set(nights.map((night) => day(night.at)));
  return (night) => (days.size < nights.length ? moment : day)(night.at);
})();

/** The largest first. */
const columnsOf = (table) =>
  table.columns
    .map(([name, type, bytes, rawBytes, nullPercent]) => ({
      name,
      type,
      bytes,
      compression: ratio(rawBytes, bytes),
      nullShare: ratio(nullPercent, 100),
    }))
    .sort((one, other) => (other.bytes ?? -1) - (one.bytes ?? -1));

const tableLink = (table) => el("button.link", { onclick: () => showDetail(table) }, table.label || "(no name)");
const verdictBadge = (table) => el(`span.badge.${table.verdict}`, { title: table.reason }, VERDICTS[table.verdict]);

/** A dash where the question does not arise, as for a warehouse. */
const notApplicable = (why) => el("span.unknown", { title: why, "aria-label": why, role: "img" }, "–");
const totalOf = (table) => (table.isCountedElsewhere ? notApplicable("Counted at the shortcut's target") : figure(size(table.total)));
const reclaimableOf = (table) => (table.canReclaim ? figure(size(table.reclaimable)) : notApplicable("Does not apply"));
