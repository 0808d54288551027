// What could not be read: first the sources, tables and folders by name, then the collection's issues by kind.

import { holdingLink } from "./cells.js";
import { byId, el, empty, fill, heading, part } from "./dom.js";
import { capitalized, count, day, dotted, groupBy } from "./figures.js";
import { grid } from "./lists.js";
import { footprint, holdings } from "./model.js";
import { SCOPE, currentScope } from "./scope.js";
import { whenChanged } from "./view.js";

/** For the codes whose own words do not say enough. */
const TITLES = new Map([
  ["AccessDenied", "Access was denied"],
  ["DataFilesNotListed", "A table's folder could not be listed"],
  ["DeltaLogMayBeBehind", "A catalog may hold newer commits than the Delta log"],
  ["DeltaProtocolUnknown", "A table uses a Delta feature that pqax does not know"],
  ["FileOutsideTable", "A file lies outside its table's folder"],
  ["FolderNotListed", "A folder could not be listed"],
  ["FooterInvalid", "A Parquet footer is damaged"],
  ["FooterNotRead", "A Parquet footer could not be read"],
  ["FormatUnknown", "A folder holds no table format that pqax knows"],
  ["IssuesTruncated", "There were more issues than are listed"],
  ["SchemasConflict", "The files of a folder have different schemas"],
  ["ShortcutNotCounted", "A shortcut is counted at its target"],
  ["TableNotRead", "A table could not be read"],
]);

const titleOf = (code) => TITLES.get(code) ?? capitalized(code.replace(/(?<=[a-z])[A-Z]/g, " $&").toLowerCase());

export function issueGroups(issues) {
  const cells = (issue) => [
    issue.holding == null ? el("strong", "Collection") : holdingLink(holdings[issue.holding]),
    [issue.message, issue.path && el("span.sub.path", issue.path)],
  ];
  const group = ([code, some]) =>
    el(
      "details.issue.screen-only",
      el("summary", el("strong", titleOf(code)), el("span.quiet", ` · ${count(some.length)}`)),
      grid([["Where", "where"], `What happened (${code})`], some, cells, 5),
    );
  return el("div.issues", [...groupBy(issues, (issue) => issue.code ?? "Other")].map(group));
}

export function drawIssues() {
  whenChanged(SCOPE, () => {
    const scope = currentScope();
    const unread = [...failedSources(scope), ...unreadHoldings(scope)];
    const notes = scope.workspaces.flatMap(({ name, notes: own }) =>
      own.map((note) => [!footprint && el("strong", `${name}: `), note]),
    );
    const issues = footprint?.issues ?? [];
    const excluded = footprint?.folders.filter((folder) => folder.isExcluded) ?? [];
    notes.push(...excluded.map(({ item, path }) => `The selection leaves out ${item}/${path}, or folders in it.`));
    fill(
      byId("issues"),
      heading(
        "What could not be read",
        unread.length > 0 && "These count as unknown: never as zero, removed or healthy.",
      ),
      unread.length > 0 &&
        el(
          "div.issues.unread",
          grid([["Where", "where"], "Why"], unread, (row) => row),
        ),
      notes.length > 0 &&
        part(
          "Notes",
          grid([""], notes, (note) => [note], 5),
        ),
      issues.length > 0 && part("Collection issues", issueGroups(issues)),
      unread.length + notes.length + issues.length === 0 && empty("Nothing", "The collection reported no problem."),
    );
  });
}

function failedSources(scope) {
  const lastOf = (at) => (at == null ? "Never collected" : `Last collected on ${day(at)}`);
  return scope.workspaces
    .filter((workspace) => workspace.failure != null)
    .map(({ name, at, failure }) => [[el("strong", name), el("span.sub", lastOf(at))], failure]);
}

function unreadHoldings(scope) {
  return scope.holdings
    .filter((holding) => holding.unread != null)
    .map((holding) => [
      [holdingLink(holding), el("span.sub", dotted(scope.placeOf(holding), holding.kind))],
      holding.unread,
    ]);
}
