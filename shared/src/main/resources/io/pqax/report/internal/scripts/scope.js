// The part of the estate that is in view, and its totals.

import { dotted, sum } from "./figures.js";
import { about, findings, gone, holdings, nights, resolved, shares, workspaces } from "./model.js";
import { view } from "./view.js";

const NO_CAPACITY = "Capacity not known";
const NO_DOMAIN = "No domain";

/** The ways to divide the estate, from the widest to the narrowest. */
export const LEVELS = [
  { name: "team", valueOf: (share) => share.team },
  { name: "capacity", valueOf: (share) => share.workspace.capacity ?? NO_CAPACITY },
  { name: "domain", valueOf: (share) => share.workspace.domain ?? NO_DOMAIN },
  { name: "workspace", valueOf: (share) => share.workspace.key, titleOf: (share) => share.workspace.name },
  { name: "item", valueOf: (share) => share.item || "(no item)" },
];

export const SCOPE = LEVELS.map((level) => level.name);

let last = { key: null };

export function currentScope() {
  const key = JSON.stringify(SCOPE.map((name) => view()[name]));
  if (last.key !== key) last = { key, scope: scopeOf(LEVELS.filter((level) => view()[level.name])) };
  return last.scope;
}

function scopeOf(levels) {
  const chosen = shares.filter((share) => levels.every((level) => level.valueOf(share) === view()[level.name]));
  const members = new Set(chosen);
  const within = (entries) => (levels.length === 0 ? entries : entries.filter((entry) => members.has(entry.share)));
  const places = levels.length === 0 ? workspaces : [...new Set(chosen.map((share) => share.workspace))];
  const hasItems = new Set(chosen.map((share) => share.item)).size > 1;
  return {
    levels,
    shares: chosen,
    workspaces: places,
    holdings: within(holdings),
    totals: totalsOf(
      chosen,
      places.some((workspace) => !workspace.wasCollected || !workspace.hasLedger),
    ),
    gone: within(gone),
    findings: within(findings),
    resolved: within(resolved),
    /** Where something lies, without what the whole scope has in common. */
    placeOf: ({ share }) =>
      dotted(
        places.length > 1 && share.workspace.name,
        (places.length > 1 ? share.item !== share.workspace.name : hasItems) && share.item,
      ),
  };
}

export function classesOf(parts) {
  const sizes = about.classes.map(() => 0);
  for (const { classes } of parts) {
    for (let index = 0; index < classes?.length; index++) sizes[index] += classes[index];
  }
  return sizes;
}

export function totalsOf(someShares, isIncomplete = false) {
  const total = (name) => sum(someShares, (share) => share[name]);
  const classes = classesOf(someShares);
  const isAtLeast = isIncomplete || someShares.some((share) => share.isAtLeast);
  return {
    stored: sum(classes) || (isAtLeast ? null : 0),
    classes,
    isAtLeast,
    cost: total("cost") ?? 0,
    reclaimable: total("reclaimable"),
    reclaimableUnknown: total("reclaimableUnknown") ?? 0,
    softDeleted: total("softDeleted"),
    change: total("change"),
    notCompared: total("notCompared") ?? 0,
    tables: total("tables") ?? 0,
    files: total("files"),
    findings: total("findings") ?? 0,
  };
}

/** One figure of some shares on each night, and the nights on which it leaves something out. */
export function trendOf(someShares, name) {
  const sums = new Float64Array(nights.length);
  const isKnown = new Uint8Array(nights.length);
  for (const share of someShares) {
    const differences = share.trends[name];
    for (let index = 0, value = 0; index < differences.length; index++) {
      if (differences[index] === null) continue;
      sums[index] += value += differences[index];
      isKnown[index] = 1;
    }
  }
  const scale = name === "cost" ? about.costScale : 1;
  const values = nights.map((_, index) => (isKnown[index] ? sums[index] / scale : null));
  return { times: nights, values, partial: new Set(someShares.flatMap((share) => share.trends.partial ?? [])) };
}
