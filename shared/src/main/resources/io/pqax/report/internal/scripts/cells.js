// How a holding or a total appears in a list.

import { el, notApplicable } from "./dom.js";
import { figure, size, sizeChange } from "./figures.js";
import { keyOf, nameOf } from "./model.js";
import { viewLink } from "./view.js";

export const VERDICTS = { attention: "Needs attention", unknown: "Unknown", healthy: "Healthy", managed: "Managed" };

/** A name that is too long for its column breaks between its words, if it has any. */
const breakable = (name) => name.split(/(?<=[_./])/).flatMap((word) => [word, el("wbr")]);

export const holdingLink = (holding) => viewLink("a.link", { open: keyOf(holding) }, breakable(nameOf(holding)));

export function verdictBadge({ detail }) {
  return detail && el(`span.badge.${detail.verdict}`, { title: detail.reason }, VERDICTS[detail.verdict]);
}

export const atLeast = (isAtLeast) =>
  isAtLeast && el("span.quiet", { title: "At least: some could not be listed" }, "≥ ");

export function storedOf(holding) {
  if (holding.countedAt) return notApplicable(`Counted at ${holding.countedAt}`);
  return [holding.stored != null && atLeast(holding.isAtLeast), figure(size(holding.stored))];
}

export const reclaimableOf = (holding) =>
  holding.reclaim === "none" ? notApplicable("Does not apply") : figure(size(holding.reclaimable));

export function changeOf(holding) {
  if (holding.countedAt) return storedOf(holding);
  return holding.change === 0 ? el("span.quiet", "none") : figure(sizeChange(holding.change));
}
