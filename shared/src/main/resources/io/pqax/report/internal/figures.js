// Numbers and times as people read them. Null is unknown, never zero.

const UNKNOWN = "unknown";
const UNITS = ["B", "KB", "MB", "GB", "TB", "PB"];

const known = (format) => (value, ...rest) => (value == null ? UNKNOWN : format(value, ...rest));
const inUtc = (options) => {
  const format = new Intl.DateTimeFormat("en-GB", { timeZone: "UTC", ...options });
  return (time) => (time == null || Number.isNaN(new Date(time).getTime()) ? "an unknown date" : format.format(time));
};

/** In steps of 1,024, as the command line prints them. */
const size = known((bytes) => {
  let scaled = Math.abs(bytes);
  let unit = 0;
  for (; scaled >= 1024 && unit < UNITS.length - 1; unit++) scaled /= 1024;
  return `${scaled.toFixed(unit === 0 || scaled >= 100 ? 0 : scaled >= 10 ? 1 : 2)}\u00a0${UNITS[unit]}`;
});
const sizeChange = known((bytes) => (bytes > 0 ? "+" : bytes < 0 ? "−" : "") + size(bytes));

const count = known(new Intl.NumberFormat("en", { maximumFractionDigits: 0 }).format);
const roughCount = known(new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format);
const plural = (amount, noun) => `${count(amount)} ${noun}${amount === 1 ? "" : "s"}`;
const percent = known((share) => (share > 0 && share < 0.001 ? "<0.1%" : `${(share * 100).toFixed(share > 0 && share < 0.1 ? 1 : 0)}%`));
const times = known((ratio) => `${ratio.toFixed(1)}×`);

const day = inUtc({ day: "numeric", month: "short", year: "numeric" });
const moment = inUtc({ day: "numeric", month: "short", year: "numeric", hour: "2-digit", minute: "2-digit", timeZoneName: "short" });

const ratio = (part, whole) => (part == null || !whole ? null : part / whole);
const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const dotted = (...parts) => parts.filter(isShown).join(" · ");

/** The sum of the values that are known; null if none is. */
const sum = (values) => values.reduce((total, value) => (value == null ? total : (total ?? 0) + value), null);

/** Sets an unknown figure apart from the known ones. */
const figure = (text) => (text === UNKNOWN ? el("span.unknown", text) : text);
