// The title, the way back up, notices about the whole page, and the small print.

import { byId, el, fill } from "./dom.js";
import { day, dotted, moment, plural, sentences } from "./figures.js";
import { about, footprint, shares, workspaces } from "./model.js";
import { SCOPE, currentScope } from "./scope.js";
import { sectionLink, view, viewLink, whenChanged } from "./view.js";

const KIND = footprint ? "Storage report" : "Storage estate";
const WHOLE = footprint ? workspaces[0].name || KIND : (about.team ?? "All workspaces");
const MOST_NOTICES = 3;

/** Call this after the sections, because it links only to those that have been drawn. */
export function drawMasthead() {
  whenChanged(SCOPE, () => {
    // The link that led here has gone with its row, so the keyboard starts again at the title.
    if (byId("title").hasChildNodes()) byId("title").focus();
    const scope = currentScope();
    const titles = [WHOLE, ...scope.levels.map(titleOf)];
    document.title = dotted(KIND, ...titles.filter((title) => title !== KIND));
    const upTo = (depth) => Object.fromEntries(scope.levels.slice(depth).map((level) => [level.name, null]));
    const above = titles
      .slice(0, -1)
      .map((title, depth) => viewLink("a", { ...upTo(depth), by: null, map: null }, title));
    fill(
      byId("above"),
      [KIND, ...above].map((step) => el("span", step)),
    );
    fill(byId("title"), titles.at(-1));
    fill(
      byId("subject"),
      subjectOf(scope),
      pagesOf(scope).map((link) => [" · ", link]),
    );
    const drawn = [...document.querySelectorAll("section[data-link]:not(:empty)")];
    fill(
      byId("sections"),
      drawn.map((section) => sectionLink("a", section.id, section.dataset.link)),
    );
    fill(byId("notices"), about.notice && el("p.notice", about.notice), failures(scope));
  });
  fill(byId("about"), smallPrint());
}

function titleOf(level) {
  const value = view()[level.name];
  const share = shares.find((each) => level.valueOf(each) === value);
  return share && level.titleOf ? level.titleOf(share) : value;
}

function subjectOf(scope) {
  const times = scope.workspaces.map((workspace) => workspace.at).filter((time) => time != null);
  const only = scope.workspaces.length === 1 ? scope.workspaces[0] : {};
  return dotted(
    !footprint && plural(scope.workspaces.length, "workspace"),
    only.capacity,
    only.domain,
    times.length > 0 && `collected ${moment(Math.max(...times))}`,
  );
}

/** The app asks for its key in the query, and these links lead only to other pages of the same app. */
export function pageLink(path, text, fragment = "") {
  const query = path.includes("?") ? location.search.replace("?", "&") : location.search;
  return el("a", { href: path + query + fragment }, text);
}

function pagesOf(scope) {
  const report = scope.workspaces.length === 1 && scope.workspaces[0].link;
  const teamPage = about.teamLinks.find(([team]) => team === view().team)?.[1];
  const links = [report && pageLink(report, "Full report"), teamPage && pageLink(teamPage, "The team's own page")];
  return links.filter(Boolean);
}

function failures(scope) {
  const failed = scope.workspaces.filter((workspace) => workspace.failure != null);
  const notice = (...words) => el("p.notice.is-warning", words, " ", sectionLink("a", "issues", "See why"));
  if (failed.length > MOST_NOTICES) {
    return notice(
      `${plural(failed.length, "source")} could not be collected. Each shows its last figures, if it has any.`,
    );
  }
  return failed.map(({ name, at }) =>
    notice(
      el("strong", name),
      ` could not be collected. ${at == null ? "It has no figures yet." : `Its figures are those of ${day(at)}.`}`,
    ),
  );
}

function smallPrint() {
  return sentences(
    footprint?.collector && `Collected by ${footprint.collector}.`,
    footprint?.level != null && `The level of detail is ${footprint.level}.`,
    footprint?.sku && `Direct Lake guardrails are those of ${footprint.sku}.`,
    `Costs are for storage only, and are ${about.prices}.`,
    "Sizes go in steps of 1,024, and times are UTC. The SQL is for Spark.",
  );
}
