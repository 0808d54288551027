// What the page shows is kept in the URL's fragment, so that Back, Forward and links all work.

import { el } from "./dom.js";

const listeners = [];
let lastEdited = null;

const fromUrl = () =>
  Object.fromEntries(new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : ""));
let current = fromUrl();

export const view = () => current;

/** The fragment of the present view with some changes. An empty value removes its name. */
export function hrefOf(changes, base = current) {
  const entries = Object.entries({ ...base, ...changes }).filter(([, value]) => value != null && value !== "");
  return `#${new URLSearchParams(entries)}`;
}

export function go(changes) {
  history.pushState(null, "", hrefOf(changes));
  lastEdited = null;
  follow();
}

/** For typing, where Back should undo the whole text and not one letter. */
export function edit(name, value) {
  history[lastEdited === name ? "replaceState" : "pushState"](null, "", hrefOf({ [name]: value }));
  lastEdited = name;
  follow();
}

/** Draws now, and again whenever one of the named values changes. */
export function whenChanged(names, draw) {
  listeners.push({ names, draw });
  draw(current);
}

/** A link to another view. Its address is worked out again before use, because the rest of the view may change. */
export function viewLink(kind, changes, ...children) {
  const refresh = (event) => event.currentTarget.setAttribute("href", hrefOf(changes));
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (event.detail < 2) go(changes);
  };
  return el(kind, { href: hrefOf(changes), onclick, onfocus: refresh, onpointerenter: refresh }, ...children);
}

/** A link that scrolls to a section and keeps the view. */
export function sectionLink(kind, id, ...children) {
  const onclick = (event) => {
    event.preventDefault();
    const section = document.getElementById(id);
    section.tabIndex = -1;
    section.focus({ preventScroll: true });
    section.scrollIntoView();
  };
  return el(kind, { href: `#${id}`, onclick }, children);
}

/** A drop-down list of [value, text] pairs, for one value of the view. */
export function choice(name, label, options) {
  const onchange = (event) => go({ [name]: event.target.value });
  return el("select", { "aria-label": label, onchange }, optionsOf(options));
}

export const optionsOf = (options) => options.map(([value, text]) => el("option", { value }, text));

function follow() {
  const before = current;
  current = fromUrl();
  for (const { names, draw } of listeners) {
    if (names.some((name) => before[name] !== current[name])) draw(current);
  }
}

addEventListener("popstate", () => {
  lastEdited = null;
  follow();
});
