// Numbers as people read them.

const EXACT = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const BYTE_UNITS = ["B", "KiB", "MiB", "GiB", "TiB", "PiB"];

export const number = EXACT.format;
export const compact = COMPACT.format;

/** As in "1 event" and "1,200 events". */
export function plural(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function percent(part, whole) {
  const share = whole ? (100 * part) / whole : 0;
  return share > 0 && share < 0.1 ? "<0.1%" : `${Number(share.toFixed(1))}%`;
}

export function bytes(count) {
  const power = count ? Math.floor(Math.log2(count) / 10) : 0;
  return `${Number((count / 1024 ** power).toFixed(1))} ${BYTE_UNITS[power]}`;
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} amountOf
 */
export function sum(items, amountOf) {
  return items.reduce((total, item) => total + amountOf(item), 0);
}
