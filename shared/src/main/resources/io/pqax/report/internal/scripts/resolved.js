// What has been done: findings that were checked again and are gone, and what that saved.

import { absent, byId, el, empty, fill, heading, notApplicable } from "./dom.js";
import { day, dotted, plural, sentences, size, sum } from "./figures.js";
import { gainOf } from "./findings.js";
import { grid } from "./lists.js";
import { money, nights } from "./model.js";
import { SCOPE, currentScope } from "./scope.js";
import { view, whenChanged } from "./view.js";

/** Savings are kept for good by workspace and team. For one item, only the findings that are still listed can tell. */
export function savingsOf(scope) {
  const { team, item } = view();
  const ofFinding = (entry) => ({ size: entry.measuredUnit === "bytes" ? entry.measured : 0, monthly: entry.saving });
  const ofWorkspace = (workspace) => workspace.saved.filter((saving) => !team || saving.team === team);
  const savings = item ? scope.resolved.map(ofFinding) : scope.workspaces.flatMap(ofWorkspace);
  return { bytes: sum(savings, (saving) => saving.size), money: sum(savings, (saving) => saving.monthly) };
}

export function drawResolved() {
  whenChanged(SCOPE, () => {
    const scope = currentScope();
    const { resolved } = scope;
    if (resolved.length === 0) {
      const none = empty("None yet", "A finding is resolved once its rule has been checked again and no longer fires.");
      fill(byId("resolved"), nights.length > 1 && [heading("Resolved findings"), none]);
      return;
    }
    const saved = savingsOf(scope);
    const note = sentences(
      `${plural(resolved.length, "finding")} checked again and gone.`,
      saved.bytes > 0 && `Saved so far: ${size(saved.bytes)}, worth ${money(saved.money ?? 0)} a month.`,
    );
    const cells = (entry) => [
      [el("strong", entry.name), el("span.sub", dotted(entry.title, scope.placeOf(entry)))],
      day(entry.at),
      entry.gain == null ? absent("not estimated") : gainOf(entry.gain, entry.unit, entry.isEstimate),
      entry.measured == null ? absent("not measured") : el("strong", gainOf(entry.measured, entry.measuredUnit)),
      entry.saving > 0 ? money(entry.saving) : notApplicable("It saves no storage"),
    ];
    const headings = [
      ["Table or folder", "name"],
      ["Resolved", "number.wider"],
      ["Promised", "words"],
      ["Measured", "words"],
      ["A month", "number.wide"],
    ];
    fill(byId("resolved"), heading("Resolved findings", note), grid(headings, resolved, cells, 5));
  });
}
