// Occurrences in order, under an axis on which each stands at its date.
import { button, fill, h, onWidth } from "./dom.js";
import { occurrence } from "./evidence.js";
import { MONTHS } from "./format.js";

const DAY = 86_400_000;
const MARKER = 26; // pixels, with the gap to the next
const TICK_GAP = 66;
const GUTTER = 52; // at either end, for what lies far from the rest
const FAR = 3; // times the span of the middle half

export function timeline(rows, links) {
  const items = rows.map((row, index) =>
    h(
      "li",
      { tabindex: -1 },
      h("span.marker", { "data-status": row.status }, index + 1),
      h("time", {}, row.date ?? "no date"),
      occurrence(row, links),
    ),
  );
  const dated = rows.flatMap((row, index) => (row.date ? [{ row, index, ...period(row.date) }] : []));
  const axis = h("div.axis", { role: "group", "aria-label": "Time axis" });
  onWidth(axis, (width) => drawAxis(axis, width, dated, (index) => items[index].focus()));
  return h("div.timeline", {}, dated.length > 0 && axis, h("ol", {}, items));
}

/** Of "2024", "2024-07" or "2024-07-07". */
function period(date) {
  const [year, month, day] = date.split("-").map(Number);
  const start = utc(year, (month ?? 1) - 1, day ?? 1);
  const end = day ? start + DAY : utc(year, month ?? 12, 1);
  return { start, end, middle: (start + end) / 2 };
}

const utc = (year, month, day) => new Date(0).setUTCFullYear(year, month, day);

/** The time that the axis covers. One recollection of long ago must not squeeze all the news into a point. */
function extent(dated) {
  const times = dated.map((each) => each.middle).sort((a, b) => a - b);
  const [low, high] = [0.25, 0.75].map((share) => times[Math.round(share * (times.length - 1))]);
  const reach = times.length < 6 ? Infinity : FAR * Math.max(high - low, 30 * DAY);
  const near = dated.filter((each) => each.middle >= low - reach && each.middle <= high + reach);
  return [Math.min(...near.map((each) => each.start)), Math.max(...near.map((each) => each.end))];
}

/** About `most` round dates between two times, each as [time, label]. */
function ticks(first, last, most) {
  const days = (last - first) / DAY / most;
  const from = new Date(first);
  const [year, month] = [from.getUTCFullYear(), from.getUTCMonth()];
  const series = (at, label) =>
    Array.from({ length: 2 * most + 2 }, (_, index) => new Date(at(index)))
      .filter((date) => date >= first && date <= last)
      .map((date) => [Number(date), label(date)]);
  const monthOf = (date) => `${MONTHS[date.getUTCMonth()]} ${date.getUTCFullYear()}`;
  const dayOf = (date) => `${date.getUTCDate()} ${MONTHS[date.getUTCMonth()]}`;
  if (days <= 14) {
    const step = [1, 2, 7, 14].find((each) => each >= days);
    return series((index) => first + index * step * DAY, dayOf);
  }
  if (days <= 180) {
    const step = [1, 2, 3, 6].find((each) => 30 * each >= days);
    return series((index) => utc(year, month - (month % step) + index * step, 1), monthOf);
  }
  const step = [1, 2, 5, 10, 20, 50, 100, 500].find((each) => 550 * each >= days) ?? 5000; // a year's label is short
  return series(
    (index) => utc(year - (year % step) + index * step, 0, 1),
    (date) => date.getUTCFullYear(),
  );
}

function drawAxis(axis, width, dated, choose) {
  const [first, last] = extent(dated);
  const earlier = dated.some((each) => each.middle < first);
  const later = dated.some((each) => each.middle > last);
  const [left, right] = [40 + earlier * GUTTER, width - 40 - later * GUTTER];
  const x = (time) => {
    if (time < first || time > last) return time < first ? 24 : width - 24;
    return left + ((time - first) / (last - first)) * (right - left);
  };
  const at = (position, more) => ({ style: { left: `${position}px`, ...more } });
  const lanes = []; // where each one's last marker stands
  const markers = dated
    .toSorted((a, b) => a.middle - b.middle)
    .map(({ row, index, start, end, middle }) => {
      const free = lanes.findIndex((taken) => x(middle) - taken >= MARKER);
      const lane = free < 0 ? lanes.length : free;
      lanes[lane] = x(middle);
      const rise = { bottom: `${34 + lane * MARKER}px` };
      const label = `${row.date}: ${row.text}${row.status === "done" ? "" : ` (${row.status})`}`;
      const vague = end - start > DAY && start >= first && end <= last;
      return [
        h("span.stem", at(x(middle), { height: `${10 + lane * MARKER}px` })),
        vague && h("span.period", at(x(start), { ...rise, width: `${x(end) - x(start)}px` })),
        button(index + 1, () => choose(index), {
          class: "marker",
          "data-status": row.status,
          title: label,
          "aria-label": label,
          ...at(x(middle), rise),
        }),
      ];
    });
  const labels = ticks(first, last, Math.max(1, Math.floor((right - left) / TICK_GAP)));
  axis.style.height = `${40 + lanes.length * MARKER}px`;
  fill(
    axis,
    h("span.line", at(left, { width: `${right - left}px` })),
    labels.map(([time, label]) => h("span.tick", at(x(time)), label)),
    earlier && h("span.tick", at(24), "earlier"),
    later && h("span.tick", at(width - 24), "later"),
    markers,
  );
}
