// The data that the page was written with, linked up. PageData.java writes it.
// A holding is a table or a folder. A share is the holdings that one team has in one item.

import { byId } from "./dom.js";
import { day, inCurrency, moment } from "./figures.js";

const data = JSON.parse(byId("data").textContent);

/** Long lists come as field names and rows of values, which halves the page. */
function rowsOf({ fields, rows }) {
  return rows.map((row) => {
    const object = {};
    for (let index = 0; index < row.length; index++) object[fields[index]] = row[index];
    return object;
  });
}

/** A series comes as differences, each from the last known value. */
export function seriesOf(differences) {
  let value = 0;
  return differences.map((difference) => (difference == null ? null : (value += difference)));
}

export const about = data.about;
export const nights = data.nights;
export const workspaces = rowsOf(data.workspaces);
export const shares = rowsOf(data.shares);
export const holdings = rowsOf(data.holdings);
export const gone = rowsOf(data.gone);
export const findings = rowsOf(data.findings);
export const resolved = rowsOf(data.resolved);
export const models = data.models;

/** What only the report of one source has: details of its tables, sizes of files, and issues. */
export const footprint = data.footprint && {
  ...data.footprint,
  tables: rowsOf(data.footprint.tables),
  folders: rowsOf(data.footprint.folders),
  issues: rowsOf(data.footprint.issues),
};

export const money = inCurrency(about.currency);

const RECLAIMABLE = about.classes.indexOf("reclaimable");

for (const share of shares) {
  share.workspace = workspaces[share.workspace];
}
for (const holding of holdings) {
  holding.share = shares[holding.share];
  holding.share.hasHoldings = true;
  holding.stored = holding.classes?.reduce((total, bytes) => total + bytes, 0);
  holding.reclaimable = holding.reclaim ? null : (holding.classes?.[RECLAIMABLE] ?? 0);
}
for (const entry of gone) entry.share = shares[entry.share];
for (const finding of [...findings, ...resolved]) {
  [finding.rule, finding.title] = about.rules[finding.rule];
  finding.share = shares[finding.share];
  finding.holding = holdings[finding.holding];
}
for (const table of models.flatMap((model) => model.tables)) table.holding = holdings[table.holding];
for (const detail of footprint?.tables ?? []) holdings[detail.holding].detail ??= detail;

/** What a link calls a holding. It stays the same from night to night. */
export function keyOf(holding) {
  const { workspace, item } = holding.share;
  const path = `${item}/${holding.name}${holding.kind === "folder" ? "/" : ""}`;
  return (footprint ? path : `${workspace.key}/${path}`) + (holding.twin ? `~${holding.twin}` : "");
}

export const findHolding = (key) => holdings.find((holding) => keyOf(holding) === key);

export const nameOf = (holding) =>
  holding.name || (holding.kind === "folder" ? holding.share.item || "(workspace)" : "(no name)");

/** Names a collection by its date, with the time only where the date would not tell two apart. */
export const nightName = new Set(nights.map(day)).size < nights.length ? moment : day;
