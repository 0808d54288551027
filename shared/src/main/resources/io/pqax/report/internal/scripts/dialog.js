// All that the page knows of one table or folder, in a dialog.

import { changeOf, reclaimableOf, storedOf, verdictBadge } from "./cells.js";
import { lineChart } from "./chart.js";
import { factsOf, folderParts, partsOf } from "./detail.js";
import { byId, el, empty, fill, heading, isShown, part } from "./dom.js";
import { dotted, figure, size } from "./figures.js";
import { findingEntry } from "./findings.js";
import { pageLink } from "./masthead.js";
import { findHolding, findings, footprint, keyOf, money, nameOf, seriesOf } from "./model.js";
import { stackWithLegend } from "./stack.js";
import { showInMap } from "./treemap.js";
import { go, hrefOf, whenChanged } from "./view.js";

const dialog = byId("detail");
const close = () => go({ open: null });

/** The dialog ignores the mouse until a first press, so the second half of a double click does nothing in it. */
let pressed = null;

export function drawDialog() {
  dialog.addEventListener("cancel", (event) => {
    event.preventDefault();
    close();
  });
  dialog.addEventListener("mousedown", (event) => {
    if (event.detail === 1) pressed = event.target;
    else if (!pressed) event.preventDefault();
  });
  dialog.addEventListener("click", onClick, { capture: true });
  whenChanged(["open"], ({ open }) => (open ? show(open) : dialog.close()));
}

function onClick(event) {
  if (event.detail > 1 && !pressed) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.target === dialog && pressed === dialog && !isInside(event)) {
    close();
  }
}

function isInside({ clientX, clientY }) {
  const box = dialog.getBoundingClientRect();
  return clientX >= box.left && clientX <= box.right && clientY >= box.top && clientY <= box.bottom;
}

function show(key) {
  const holding = findHolding(key);
  const closer = el("button", { autofocus: "", onclick: close }, "Close");
  const missing = () => [
    heading(el("span", { id: "detail-title" }, key), null, closer),
    empty("Not on this page", "It may have been renamed or deleted."),
  ];
  fill(dialog, el("div.sheet", holding ? sheetOf(holding, closer) : missing()));
  pressed = null;
  if (dialog.open) closer.focus();
  else dialog.showModal();
  dialog.scrollTop = 0;
}

function sheetOf(holding, closer) {
  const { share, detail } = holding;
  const own = findings.filter((finding) => finding.holding === holding);
  const place = dotted(...new Set([share.workspace.name, share.item]), holding.kind ?? detail?.format);
  const toMap = detail && holding.stored > 0 && el("button", { onclick: () => showInMap(holding) }, "Show in map");
  const why = holding.unread ?? detail?.reason;
  return [
    heading(el("span", { id: "detail-title" }, nameOf(holding)), [verdictBadge(holding), " ", place], toMap, closer),
    why && el("p.note", why),
    holding.countedAt && el("p.note", `This is a shortcut. Its bytes count once, at ${holding.countedAt}.`),
    stackWithLegend(holding.classes),
    facts(holding),
    own.length > 0 &&
      part(
        "What to do",
        el(
          "ol.findings",
          own.map((finding) => findingEntry(finding, null)),
        ),
      ),
    holding.dependents &&
      part(
        "Who depends on it",
        el(
          "ul.dependents",
          holding.dependents.map((name) => el("li", name)),
        ),
      ),
    holding.history && part("Stored over time", lineChart(historyOf(holding), size)),
    ...(detail ? partsOf(detail) : []),
    ...(footprint && holding.kind === "folder" ? folderParts(holding) : []),
    share.workspace.link && !holding.kind && el("p", reportLink(holding)),
  ];
}

function facts(holding) {
  const all = [
    ["Stored", storedOf(holding)],
    !holding.countedAt && ["Cost a month", figure(money(holding.cost))],
    holding.kind !== "folder" && ["Reclaimable", reclaimableOf(holding)],
    holding.share.workspace.hasChange && ["Change", changeOf(holding)],
    (!footprint || holding.share.team !== "unassigned") && ["Team", holding.share.team],
    ...(holding.detail ? factsOf(holding.detail) : []),
  ];
  return el(
    "dl.facts",
    all.filter(isShown).map(([name, value]) => el("div", el("dt", name), el("dd", value))),
  );
}

function historyOf({ history, share }) {
  return { times: seriesOf(share.workspace.nights).slice(-history.length), values: seriesOf(history) };
}

function reportLink(holding) {
  const { link, key } = holding.share.workspace;
  const fragment = hrefOf({ open: keyOf(holding).slice(key.length + 1) }, {});
  return pageLink(link, "Its files and columns, in the workspace's report", fragment);
}
