// Who stores it: the scope divided by team, capacity, domain, workspace or item. Each row leads one level down.

import { atLeast, changeOf } from "./cells.js";
import { sparkline } from "./chart.js";
import { byId, el, fill, heading, notApplicable } from "./dom.js";
import { count, day, dotted, figure, groupBy, percent, plural, ratio, size } from "./figures.js";
import { grid } from "./lists.js";
import { money, nights } from "./model.js";
import { LEVELS, SCOPE, currentScope, totalsOf, trendOf } from "./scope.js";
import { stackBar } from "./stack.js";
import { viewLink, whenChanged } from "./view.js";

/** The first that divides the scope is shown by default. */
const TABS = ["team", "workspace", "item", "capacity", "domain"].map((name) =>
  LEVELS.find((level) => level.name === name),
);

export function drawBreakdown() {
  whenChanged([...SCOPE, "by"], ({ by }) => {
    const scope = currentScope();
    const present = scope.shares.filter((share) => share.hasHoldings || share.change);
    const levels = TABS.filter((level) => divides(level, scope, present));
    const level = levels.find(({ name }) => name === by) ?? levels[0];
    const hadFocus = document.activeElement.closest(".tabs");
    fill(
      byId("breakdown"),
      level && [heading(`By ${level.name}`, null, tabs(levels, level)), rows(level, scope, present)],
    );
    if (hadFocus) document.querySelector(".tabs [aria-current]")?.focus();
  });
}

/** Items are told apart only within a workspace. */
function divides(level, scope, present) {
  if (scope.levels.includes(level) || present.length === 0) return false;
  const isOneWorkspace = new Set(present.map((share) => share.workspace)).size === 1;
  if (level.name === "item") return isOneWorkspace;
  return new Set(present.map(level.valueOf)).size > 1;
}

function tabs(levels, chosen) {
  const tab = (level) => {
    const link = viewLink("a", { by: level.name }, level.name);
    if (level === chosen) link.setAttribute("aria-current", "true");
    return link;
  };
  return levels.length > 1 && el("nav.tabs", { "aria-label": "Divide by" }, levels.map(tab));
}

function rows(level, scope, present) {
  const all = groupBy(scope.shares, level.valueOf);
  const parts = [...groupBy(present, level.valueOf)]
    .map(([value, shares]) => ({ value, shares, ...totalsOf(shares) }))
    .sort((one, other) => (other.stored ?? -1) - (one.stored ?? -1));
  const cells = (part) => [
    [
      viewLink(
        "a.link",
        { [level.name]: part.value, by: null, map: null },
        level.titleOf?.(part.shares[0]) ?? part.value,
      ),
      el("span.sub", noteOf(level, part)),
    ],
    el(
      "span.scaled",
      { style: { width: `${100 * (ratio(part.stored, parts[0].stored) ?? 0)}%` } },
      stackBar(part.classes),
    ),
    [part.stored != null && atLeast(part.isAtLeast), figure(size(part.stored)), shareOf(part, scope)],
    figure(money(part.stored == null ? null : part.cost)),
    part.reclaimable == null && !part.reclaimableUnknown && !part.isAtLeast
      ? notApplicable("Does not apply")
      : figure(size(part.reclaimable)),
    nights.length > 1 ? changeOf(part) : notApplicable("There is no earlier collection"),
    sparkline(trendOf(all.get(part.value), "stored")),
    count(part.findings),
  ];
  const headings = [
    ["Name", "name"],
    ["", "bar.wider"],
    ["Stored", "number"],
    ["A month", "number"],
    ["Reclaimable", "number.wide"],
    ["Change", "number.wide"],
    ["Trend", "trend.widest"],
    ["Findings", "number.count.wide"],
  ];
  return grid(headings, parts, cells, 8);
}

const shareOf = (part, scope) => part.stored > 0 && el("span.sub", percent(ratio(part.stored, scope.totals.stored)));

function noteOf(level, part) {
  const workspaces = [...new Set(part.shares.map((share) => share.workspace))];
  const failed = workspaces.length === 1 && workspaces[0].failure != null;
  return [
    dotted(
      level.name !== "workspace" &&
        level.name !== "item" &&
        (workspaces.length > 2
          ? plural(workspaces.length, "workspace")
          : workspaces.map(({ name }) => name).join(", ")),
      plural(part.tables, "table"),
    ),
    failed && el("span.stale", ` · as of ${day(workspaces[0].at)}`),
  ];
}
