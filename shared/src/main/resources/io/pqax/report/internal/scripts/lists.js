// Long lists, drawn a few items at a time, and what becomes of them on paper.

import { el } from "./dom.js";
import { count } from "./figures.js";

const STEP = 50;
const MOST_PRINTED = 200;
const printers = new WeakMap();

/** Draws the first items into `parent`, and returns what goes below it: a button that draws more. */
export function paged(parent, items, draw, first) {
  const button = el("button.more");
  const notPrinted = el("p.quiet.not-printed");
  const show = (amount) => {
    while (parent.children.length > amount) parent.lastChild.remove();
    parent.append(...items.slice(parent.children.length, amount).map(draw));
    const left = items.length - parent.children.length;
    button.hidden = notPrinted.hidden = left === 0;
    button.textContent = left > STEP ? `Show ${STEP} more of ${count(left)}` : `Show ${left} more`;
    notPrinted.textContent = `${count(left)} more of these ${count(items.length)} are not printed.`;
  };
  button.addEventListener("click", () => {
    const shown = parent.children.length;
    show(shown + STEP);
    parent.children[shown].tabIndex = -1;
    parent.children[shown].focus({ preventScroll: true });
  });
  printers.set(button, () => {
    const shown = parent.children.length;
    show(Math.max(shown, MOST_PRINTED));
    return () => show(shown);
  });
  parent.replaceChildren();
  show(first);
  return [button, notPrinted];
}

/** A table whose `headings` are texts, or [text, classes] for a column's cells. */
export function grid(headings, items, cellsOf, first = 10) {
  const kinds = headings.map((entry) => (Array.isArray(entry) ? `.${entry[1]}` : ""));
  const body = el("tbody");
  const row = (item) =>
    el(
      "tr",
      cellsOf(item).map((cell, index) => el(`td${kinds[index]}`, cell)),
    );
  const titles = headings.map((entry, index) => el(`th${kinds[index]}`, { scope: "col" }, [entry].flat()[0]));
  return el("div", el("table", el("thead", el("tr", titles)), body), paged(body, items, row, first));
}

// Nothing can be opened on paper, so lists grow and details open while the page is printed.
let undoSteps = [];

addEventListener("beforeprint", () => {
  for (const button of document.querySelectorAll("button.more")) undoSteps.push(printers.get(button)());
  for (const details of document.querySelectorAll("details:not([open], .screen-only)")) {
    details.open = true;
    undoSteps.push(() => (details.open = false));
  }
});

addEventListener("afterprint", () => {
  undoSteps.forEach((undo) => undo());
  undoSteps = [];
});
