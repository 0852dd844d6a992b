// Numbers, dates and long texts, as a person reads them.

export const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

const UNITS = [
  ["days", 86_400],
  ["hours", 3_600],
  ["minutes", 60],
  ["seconds", 1],
];

export const number = (value) => value.toLocaleString("en");

export const counted = (count, noun, plural = `${noun}s`) => `${number(count)} ${count === 1 ? noun : plural}`;

/** Never 0% or 100%, which no forecast or answer is. */
export const percent = (chance) => (chance < 0.005 ? "<1%" : `${Math.min(Math.round(100 * chance), 99)}%`);

export function duration(seconds) {
  const [unit, size] = UNITS.find(([, each]) => seconds >= 2 * each) ?? [];
  return unit ? `${number(Math.round(seconds / size))} ${unit}` : "no time";
}

/** ISO 8601, only as exact as is known. */
export const dateOf = ({ date, precision }) => date?.slice(0, { year: 4, month: 7 }[precision] ?? 10);

export const cut = (text, length) => (text.length > length ? `${text.slice(0, length - 1).trimEnd()}…` : text);

/** A file's source is its whole path, of which the end says most. */
export const shortSource = (source) => cut(/^(\/|[A-Z]:\\)/.test(source) ? source.split(/[\\/]/).at(-1) : source, 48);
