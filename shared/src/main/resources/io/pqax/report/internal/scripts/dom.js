// Building elements. A string always becomes a text node, so a name never becomes markup.

export const byId = (id) => document.getElementById(id);
export const isShown = (child) => child != null && child !== false && child !== "";

/** `kind` is a tag with classes, as in "p.quiet.small". A plain object first among the children gives attributes. */
export function el(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  if (children[0]?.constructor === Object) assign(element, children.shift());
  return fill(element, ...children);
}

export function svg(tag, attributes, ...children) {
  return fill(assign(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);
}

export function assign(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "style") Object.assign(element.style, value);
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null) element.setAttribute(name, value);
  }
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(2).filter(isShown));
  return element;
}

export function heading(title, note, ...controls) {
  const shown = controls.filter(isShown);
  const words = el("div", el("h2", title), note && el("p.quiet", note));
  return el("header.heading", words, shown.length > 0 && el("div.controls", shown));
}

export const part = (title, ...children) => el("div.part", el("h3", title), children);
export const empty = (title, note) => el("div.empty", el("strong", title), el("p.quiet", note));
export const absent = (words) => el("span.unknown", words);

/** A dash where the question does not arise, as for the reclaimable bytes of a warehouse. */
export const notApplicable = (why) => el("span.unknown", { title: why, "aria-label": why, role: "img" }, "–");

export const meter = (share, colour) => el("span.meter", el(`span.${colour}`, { style: { width: `${100 * share}%` } }));
