// A table, which sorts, filters and saves as CSV in the page.
import { button, download, fill, h, link } from "../../pictures/dom.js";
import { badge } from "../../pictures/evidence.js";
import { counted, number } from "../../pictures/format.js";
import { remembered } from "../address.js";
import { links } from "../links.js";
import { grid, heading, note, pager, perhapsName } from "../parts.js";

const PAGE = 50;
const NAMES = ["person", "organisation", "place"];

const collator = new Intl.Collator("en", { numeric: true, sensitivity: "base" });
const setting = (name) => remembered.all(name)[0] ?? "";

export function table(visit) {
  const q = visit.get("q");
  const render = ({ table: found, csv: [headings, ...lines] }) => {
    if (!found.rows.length) return note(found.note ?? "Nothing fits this question.");
    const rows = found.rows.map((row, index) => ({ ...row, line: lines[index], words: wordsOf(row) }));
    const save = (shown) =>
      download(new Blob([headings, ...shown.map((row) => row.line)], { type: "text/csv" }), `${q}.csv`);
    return [note(found.note), sheet(columnsOf(found), rows, save)];
  };
  return [heading(q, { kind: "Table" }), visit.load("table", { q }, render)];
}

const wordsOf = (row) => [...row.cells.map((cell) => cell?.text), row.date].join("\n").toLowerCase();

/** Each with its heading, what it shows of a row, and what it sorts by. Amounts sort by their values. */
function columnsOf({ columns, rows }) {
  const gaps = columns.map((title, at) => {
    const isFigures = rows.some((row) => typeof row.cells[at]?.value === "number");
    return { title, show: (row) => cell(row.cells[at]), key: (row) => row.cells[at]?.[isFigures ? "value" : "text"] };
  });
  return [
    ...gaps,
    { title: "status", show: (row) => badge(row.status) || "done", key: (row) => row.status },
    { title: "date", show: (row) => row.date && h("time", {}, row.date), key: (row) => row.date },
    {
      title: "evidence",
      show: (row) => h("span.whole", {}, link(links.occurrence(row), counted(row.evidence.length, "sentence"))),
      key: (row) => row.evidence.length,
    },
  ];
}

function cell(found) {
  if (!found || found.value !== null || found.kind === "date") return found?.text;
  return NAMES.includes(found.kind) ? link(links.name(found.text), found.text) : perhapsName(found.text);
}

/** The rows that the address asks for, in its order. Empty cells come last either way. */
function chosen(rows, columns) {
  const words = setting("find").toLowerCase().split(/\s+/);
  const kept = rows.filter(
    (row) => [row.status, ""].includes(setting("status")) && words.every((word) => row.words.includes(word)),
  );
  const sort = Number(setting("sort"));
  const { key } = columns[Math.abs(sort) - 1] ?? {};
  if (!key) return kept;
  const compare = (a, b) => (typeof a === "number" ? a - b : collator.compare(a, b));
  const isEmpty = (row) => (key(row) ?? null) === null;
  return [
    ...kept.filter((row) => !isEmpty(row)).sort((a, b) => Math.sign(sort) * compare(key(a), key(b))),
    ...kept.filter(isEmpty),
  ];
}

function sheet(columns, rows, save) {
  const [body, count] = [h("div"), h("span.muted", { role: "status" })];
  const change = (name, value) => {
    remembered.set("page", null);
    remembered.set(name, value);
    draw();
  };
  const sortBy = (place) => {
    change("sort", Number(setting("sort")) === place ? -place : place);
    body.querySelectorAll("th button")[place - 1].focus();
  };
  const turnTo = (page) => {
    change("page", page);
    controls.scrollIntoView({ block: "nearest" });
  };

  function draw() {
    const shown = chosen(rows, columns);
    const page = Math.max(1, Math.min(Math.floor(setting("page")) || 1, Math.ceil(shown.length / PAGE)));
    const headings = columns.map(({ title }, index) => {
      const order = { [index + 1]: "ascending", [-index - 1]: "descending" }[setting("sort")];
      return h(
        "th",
        { "aria-sort": order },
        button(title, () => sortBy(index + 1)),
      );
    });
    const cells = shown.slice((page - 1) * PAGE, page * PAGE).map((row) => columns.map(({ show }) => show(row)));
    fill(count, shown.length < rows.length && `${number(shown.length)} of `, counted(rows.length, "row"));
    fill(body, grid(headings, cells), pager({ page, size: PAGE, total: shown.length }, turnTo));
  }

  const statuses = [...Map.groupBy(rows, (row) => row.status)].map(([status, some]) =>
    h("option", { value: status, selected: status === setting("status") }, `${status} (${number(some.length)})`),
  );
  const controls = h(
    "div.buttons.sifting",
    {},
    h("input", {
      type: "search",
      placeholder: "Filter rows",
      "aria-label": "Filter rows",
      value: setting("find"),
      oninput: ({ target }) => change("find", target.value),
    }),
    h(
      "select",
      { "aria-label": "Status", onchange: ({ target }) => change("status", target.value) },
      h("option", { value: "" }, "Any status"),
      statuses,
    ),
    button("Download CSV", () => save(chosen(rows, columns))),
    count,
  );
  draw();
  return [controls, body];
}
