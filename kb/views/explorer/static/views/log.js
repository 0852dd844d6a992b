// A log as a process map, and the same figures as a table.
import { link, section, separated } from "../../pictures/dom.js";
import { duration, number, shortSource } from "../../pictures/format.js";
import { href } from "../address.js";
import { links } from "../links.js";
import { grid, heading, note, pager } from "../parts.js";

const PAGE = 40;

export function log(visit) {
  const name = visit.get("source") || visit.get("name");
  const page = Math.max(1, Math.floor(visit.get("page")) || 1);
  const step = (activity, otherwise) =>
    activity === null ? otherwise : link(href("forecast", { activity }), activity);
  const row = ({ earlier, later, times, wait_seconds: wait, cases }) => [
    step(earlier, "Start"),
    step(later, "End"),
    number(times),
    wait !== null && duration(wait),
    separated(
      cases.slice(0, 2).map(([document, source]) => link(links.document({ document, source }), document)),
      ", ",
    ),
  ];
  return visit.load("log", { name }, ({ process: { moves, note: remark }, picture }) => [
    heading(shortSource(name), {
      kind: "Process map",
      about: moves.length > 0 && picture.summary,
      actions: [["Its cases", href("documents", { source: name })]],
    }),
    moves.length ? visit.figure(picture) : note(remark),
    moves.length > 0 &&
      section(
        "Every path",
        grid(
          ["From", "To", "Times", "Median wait", "For example"],
          moves.slice((page - 1) * PAGE, page * PAGE).map(row),
        ),
        pager({ page, size: PAGE, total: moves.length }),
      ),
  ]);
}
