// Numbers and times as people read them. Null is unknown, never zero.

import { absent, isShown } from "./dom.js";

const UNKNOWN = "unknown";
const UNITS = ["B", "KB", "MB", "GB", "TB", "PB"];

export const known = (format) => (value) => (value == null ? UNKNOWN : format(value));

/** Sets an unknown figure apart from the known ones. */
export const figure = (text) => (text === UNKNOWN ? absent(text) : text);

/** In steps of 1,024, as the command line prints them. */
export const size = known((bytes) => {
  let scaled = Math.abs(bytes);
  let unit = 0;
  for (; scaled >= 1024 && unit < UNITS.length - 1; unit++) scaled /= 1024;
  return `${scaled.toFixed(unit === 0 || scaled >= 100 ? 0 : scaled >= 10 ? 1 : 2)}\u00a0${UNITS[unit]}`;
});
export const sizeChange = known((bytes) => (bytes > 0 ? "+" : bytes < 0 ? "−" : "") + size(bytes));

const inEnglish = (options) => new Intl.NumberFormat("en", options).format;

export const count = known(inEnglish({ maximumFractionDigits: 0 }));
export const roughCount = known(inEnglish({ notation: "compact", maximumSignificantDigits: 3 }));
export const plural = (amount, noun) => `${count(amount)} ${noun}${amount === 1 ? "" : "s"}`;
export const times = known((factor) => `${factor.toFixed(1)}×`);
export const percent = known((share) =>
  share > 0 && share < 0.001 ? "<0.1%" : `${(share * 100).toFixed(share > 0 && share < 0.1 ? 1 : 0)}%`,
);

/** An estimate needs no cents once it is in the hundreds. */
export function inCurrency(currency) {
  const cents = inEnglish({ style: "currency", currency, minimumFractionDigits: 2, maximumFractionDigits: 2 });
  const whole = inEnglish({ style: "currency", currency, minimumFractionDigits: 0, maximumFractionDigits: 0 });
  return known((amount) => {
    if (amount > 0 && amount < 0.005) return `<${cents(0.01)}`;
    return amount === 0 || Math.abs(amount) >= 100 ? whole(amount) : cents(amount);
  });
}

function inUtc(options) {
  const format = new Intl.DateTimeFormat("en-GB", { timeZone: "UTC", ...options });
  return (time) => (time == null || Number.isNaN(new Date(time).getTime()) ? "an unknown date" : format.format(time));
}

const DATE = { day: "numeric", month: "short", year: "numeric" };
export const day = inUtc(DATE);
export const moment = inUtc({ ...DATE, hour: "2-digit", minute: "2-digit", timeZoneName: "short" });

export const ratio = (some, whole) => (some == null || !whole ? null : some / whole);
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const dotted = (...parts) => parts.filter(isShown).join(" · ");
export const sentences = (...parts) => parts.filter(isShown).join(" ");

/** The sum of the values that are known; null if none is. */
export function sum(items, valueOf = (item) => item) {
  let total = null;
  for (const item of items) {
    const value = valueOf(item);
    if (value != null) total = (total ?? 0) + value;
  }
  return total;
}

/** The items by their key, in the order in which the keys first appear. */
export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}
