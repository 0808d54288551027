// What to do, the most pressing first.

import { holdingLink } from "./cells.js";
import { absent, byId, el, empty, fill, heading } from "./dom.js";
import { capitalized, count, day, dotted, groupBy, plural, sentences, size } from "./figures.js";
import { paged } from "./lists.js";
import { about, money, nameOf } from "./model.js";
import { SCOPE, currentScope } from "./scope.js";
import { choice, optionsOf, whenChanged } from "./view.js";

const FIRST = 5;
const STATES = [
  ["", "Open"],
  ["new", "New"],
  ["accepted", "Accepted"],
];

export function drawFindings() {
  const status = el("span", { role: "status" });
  const states = choice("state", "State of finding", STATES);
  const rules = choice("rule", "Kind of finding", []);
  const list = el("ol.findings");
  const below = el("div");
  fill(byId("findings"), heading("What to do", status, states, rules), list, below);

  whenChanged([...SCOPE, "state", "rule"], ({ state = "", rule = "" }) => {
    const scope = currentScope();
    const inState = scope.findings.filter((finding) =>
      state ? finding.state === state : finding.state !== "accepted",
    );
    const shown = inState.filter((finding) => !rule || finding.rule === rule);
    const kinds = groupBy(inState, (finding) => finding.rule);
    if (rule && !kinds.has(rule)) kinds.set(rule, []);
    const options = [...kinds].map(([id, some]) => [id, `${titleOf(id)} (${count(some.length)})`]);
    fill(rules, optionsOf([["", "All kinds"], ...options]));
    states.value = state;
    rules.value = rule;
    const isFiltered = Boolean(state || rule);
    states.hidden = rules.hidden = scope.findings.length === 0 && !isFiltered;
    const accepted = state ? 0 : scope.findings.length - inState.length;
    fill(
      status,
      sentences(
        shown.length > 0 &&
          `${plural(shown.length, `${state} finding`.trim())}${rule && " of one kind"}, the most pressing first.`,
        accepted > 0 && `${count(accepted)} accepted ${accepted === 1 ? "is" : "are"} left out.`,
      ),
    );
    const nothing = () => (isFiltered ? empty("No finding matches", "Try another state or kind.") : nothingToDo(scope));
    fill(
      below,
      paged(list, shown, (finding) => findingEntry(finding, scope), FIRST),
      shown.length === 0 && nothing(),
    );
  });
}

const titleOf = (rule) => about.rules.find(([id]) => id === rule)?.[1] ?? rule;

/** Such as "1.20 GB less" or "about 58 fewer files". */
export function gainOf(amount, unit, isEstimate) {
  const [measure, less, noun] = unit === "bytes" ? [size, "less", ""] : [count, "fewer", unit];
  const words = sentences(measure(Math.abs(amount)), amount < 0 ? "more" : less, noun);
  return capitalized(isEstimate ? `about ${words}` : words);
}

function nothingToDo(scope) {
  const unread = scope.holdings.filter((holding) => holding.unread != null).length;
  const partly = scope.holdings.filter(
    ({ detail }) => detail?.verdict === "healthy" && detail.unchecked.length > 0,
  ).length;
  const isBlind = unread > 0 || scope.totals.stored == null;
  return empty(
    isBlind ? "Nothing to advise" : "Nothing to fix",
    sentences(
      "No check that could be made found anything open.",
      partly > 0 && `Some rules were silenced or lacked facts for ${plural(partly, "table")}.`,
      unread > 0 && `Too little is known of ${count(unread)} of the tables and folders to advise on them.`,
    ),
  );
}

export function findingEntry(finding, scope) {
  const title = el(
    "span.title",
    el("strong", finding.title),
    scope && el("span.where", dotted(finding.name ?? nameOf(finding.holding), scope.placeOf(finding))),
    stateTag(finding),
  );

  const summary = el(
    "summary",
    el(`span.badge.${finding.severity}`, capitalized(finding.severity)),
    el("span.what", title, el("span.quiet", finding.evidence)),
    el("span.worth", el("strong", stakeOf(finding)), el("span.quiet", priceOf(finding))),
  );
  return el("li", el("details", summary, stepsOf(finding, scope)));
}

function stakeOf({ rule, gain, unit, isEstimate }) {
  if (gain == null) return absent("Gain not estimated");
  return rule === "fast-growth" ? `${size(gain)} of growth` : gainOf(gain, unit, isEstimate);
}

function priceOf(finding) {
  if (finding.saving >= 0.01) return `Saves about ${money(finding.saving)} a month`;
  return finding.cost > 0 && costOf(finding);
}

function stateTag({ state, since, acceptedUntil }) {
  if (state === "new") return el("span.tag.is-new", "New");
  if (state === "accepted") return el("span.tag", acceptedUntil ? `Accepted until ${acceptedUntil}` : "Accepted");
  return since != null && el("span.tag", `Open since ${day(since)}`);
}

function costOf({ cost }) {
  if (cost == null) return null;
  return cost === 0 ? "Rewrites nothing" : `Rewrites ${size(cost)}`;
}

function stepsOf(finding, scope) {
  const { action, cautions, sql, whyNoSql, reason } = finding;
  return el(
    "div.steps",
    reason && el("p", el("strong", "Accepted: "), reason),
    el(
      "p",
      action ?? "This page has the steps of the most pressing findings only. The workspace's report has the rest.",
    ),
    cautions?.length > 0 &&
      el(
        "ul.cautions",
        { "aria-label": "Cautions" },
        cautions.map((caution) => el("li", caution)),
      ),
    sql ? sqlBlock(sql) : whyNoSql && el("p.no-sql", el("strong", "No SQL: "), whyNoSql),
    el("p.quiet", scope && finding.holding && [holdingLink(finding.holding), " · "], smallPrintOf(finding)),
  );
}

function smallPrintOf(finding) {
  return dotted(
    `Rule ${finding.rule}`,
    finding.covers?.length > 0 && `also cures ${finding.covers.join(", ")}`,
    costOf(finding),
    finding.oneTimeCost >= 0.01 && `Costs up to ${money(finding.oneTimeCost)} once, for soft delete and early deletion`,
  );
}

function sqlBlock(sql) {
  const code = el("pre", sql);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(sql);
      button.textContent = "Copied";
    } catch {
      // Browsers keep the clipboard from pages that are framed or served without TLS.
      getSelection().selectAllChildren(code);
      button.textContent = "Selected: press Ctrl+C";
    }
  };
  const reset = () => (button.textContent = "Copy SQL");
  const button = el("button", { onclick: copy, onblur: reset, "aria-live": "polite" }, "Copy SQL");
  return el("div.sql", code, button);
}
