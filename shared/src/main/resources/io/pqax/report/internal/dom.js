// Building elements. A string always becomes a text node, so a name never becomes markup.

const byId = (id) => document.getElementById(id);
const isShown = (child) => child != null && child !== false && child !== "";

/** `kind` is a tag with classes, as in "p.quiet.small". A plain object first among the children gives attributes. */
function el(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  if (children[0]?.constructor === Object) assign(element, children.shift());
  return fill(element, ...children);
}

function svg(tag, attributes, ...children) {
  return fill(assign(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);
}

function assign(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "style") Object.assign(element.style, value);
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null) element.setAttribute(name, value);
  }
  return element;
}

function fill(element, ...children) {
  element.replaceChildren(...children.flat().filter(isShown));
  return element;
}

const heading = (title, note, ...controls) =>
  el("header.heading", el("div", el("h2", title), note && el("p.quiet", note)), controls.length > 0 && el("div.controls", controls));

const empty = (title, note) => el("div.empty", el("strong", title), el("p.quiet", note));

/** A table whose `headings` are texts, or [text, classes] for a column's cells. */
function grid(headings, items, cellsOf, first = 10) {
  const kinds = headings.map((entry) => (Array.isArray(entry) ? `.${entry[1]}` : ""));
  const body = el("tbody");
  const row = (item) => el("tr", cellsOf(item).map((cell, index) => el(`td${kinds[index]}`, cell)));
  const titles = headings.map((entry, index) => el(`th${kinds[index]}`, { scope: "col" }, [entry].flat()[0]));
  return el("div", el("table", el("thead", el("tr", titles)), body), paged(body, items, row, first));
}

/** Draws the first items into `parent`, and returns a button that draws more. This keeps a large estate quick. */
function paged(parent, items, draw, first) {
  const button = el("button.more");
  const step = 50;
  const showMore = (amount) => {
    const shown = parent.children.length;
    parent.append(...items.slice(shown, shown + amount).map(draw));
    const left = items.length - parent.children.length;
    button.hidden = left === 0;
    button.textContent = left > step ? `Show ${step} more of ${count(left)}` : `Show ${left} more`;
    return parent.children[shown];
  };
  button.addEventListener("click", () => {
    const next = showMore(step);
    next.tabIndex = -1;
    next.focus({ preventScroll: true });
  });
  parent.replaceChildren();
  showMore(first);
  return button;
}
