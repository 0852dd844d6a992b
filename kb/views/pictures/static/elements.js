// A picture's nodes and edges as Cytoscape's elements, and how they look.
import { shortSource } from "./format.js";

const FONT = "Helvetica Neue, Helvetica, Arial, Liberation Sans, sans-serif";
const SIZE = 13;
const LINE = 17;
const INK = "#1c2733";
const ACCENT = "#1d5fbf";
const CLAUSE_WIDTH = 236;
const NAME_WIDTH = 124;
const MOST_LINES = 7;
const CLAUSES = new Set(["event", "not a fact", "sentence", "case for", "case against", "case like"]);

const BLUE = ["#dcebfc", "#6c9fdc"],
  AMBER = ["#fff3dc", "#d9a441"],
  GREEN = ["#dff3e4", "#5aa871"];
const RED = ["#fde7e5", "#c8554a"],
  VIOLET = ["#ebe5fb", "#8f7ad1"],
  GREY = ["#f0f2f5", "#9aa5b1"];
const COLOURS = {
  entity: BLUE,
  thing: BLUE,
  attribute: BLUE,
  step: BLUE,
  event: AMBER,
  verb: GREEN,
  "case for": GREEN,
  "case against": RED,
  result: VIOLET,
  story: VIOLET,
  reader: VIOLET,
  planned: ["#fff", "#b07d1a"],
  possible: ["#fff", "#6b7785"],
  denied: RED,
  disputed: RED,
  "called off": RED,
};
const BORDERS = { planned: "dashed", possible: "dotted", denied: "double", disputed: "double", "called off": "double" };

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `${SIZE}px ${FONT}`;

export const textWidth = (text) => ruler.measureText(text).width;
export const isClause = (node) => CLAUSES.has(node.kind);

/** The fill, the border's colour and its style. */
export function looks({ kind, status }) {
  const [fill, border] = COLOURS[status] ?? COLOURS[kind] ?? GREY;
  return { fill, border, line: BORDERS[status] ?? "solid" };
}

function wrapped(text, width) {
  const lines = [];
  for (const word of text.match(/\S{1,30}/gu) ?? [""]) {
    if (lines.length && textWidth(`${lines.at(-1)} ${word}`) <= width) lines.push(`${lines.pop()} ${word}`);
    else lines.push(word);
  }
  return lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES - 1), `${lines[MOST_LINES - 1]}…`] : lines;
}

/** What is not a fact opens with its status. Clauses are all one width, so that they line up. */
export function nodeElement(id, node) {
  const status = node.status && node.status !== "done" ? `${node.status.toUpperCase()}: ` : "";
  const name = node.kind === "source" ? shortSource(node.name) : node.name;
  const room = isClause(node) || node.kind === "attribute" ? CLAUSE_WIDTH : NAME_WIDTH;
  const lines = [...wrapped(status + name, room), ...(node.detail && !node.status ? node.detail.split("\n") : [])];
  const width = Math.max(isClause(node) ? room : 24, ...lines.map(textWidth)) + 22;
  return { data: { ...node, ...looks(node), id, label: lines.join("\n"), width, height: 14 + LINE * lines.length } };
}

export const edgeElement = (edge) => ({ data: { ...edge } });

const rule = (selector, style) => ({ selector, style });

export const STYLE = [
  rule("node", {
    shape: "round-rectangle",
    width: "data(width)",
    height: "data(height)",
    "corner-radius": 6,
    "background-color": "data(fill)",
    "border-color": "data(border)",
    "border-style": "data(line)",
    "border-width": 1,
    label: "data(label)",
    color: INK,
    "font-family": FONT,
    "font-size": SIZE,
    "line-height": LINE / SIZE,
    "text-wrap": "wrap",
    "text-valign": "center",
  }),
  rule("node[line != 'solid']", { "border-width": 2 }),
  rule("node[line = 'double']", { "border-width": 4 }),
  rule("node[kind = 'entity'], node[kind = 'noun'], node[kind = 'verb'], node[kind = 'end']", { "corner-radius": 15 }),
  rule("node[kind = 'relation']", { "background-color": "#fff", "border-width": 0, "font-style": "italic" }),
  rule("node.opened", { "background-color": ACCENT, "border-color": ACCENT, color: "#fff" }),
  rule("edge", {
    width: "mapData(weight, 0, 1, 1.3, 7)",
    "line-color": "#9aa7b5",
    "target-arrow-color": "#9aa7b5",
    "curve-style": "bezier",
    label: "data(name)",
    color: "#44515f",
    "font-family": FONT,
    "font-size": 12,
    "text-wrap": "wrap",
    "text-background-color": "#fff",
    "text-background-opacity": 1,
    "text-background-padding": 2,
  }),
  rule("edge[?directed]", { "target-arrow-shape": "triangle", "arrow-scale": 0.9 }),
  rule("edge.ended", { "line-style": "dashed", opacity: 0.6 }),
  rule("edge.near, edge:selected", { "line-color": ACCENT, "target-arrow-color": ACCENT, "z-index": 2 }),
  rule("node:selected, node.found", { "outline-width": 3, "outline-color": ACCENT, "outline-offset": 1 }),
  rule(".untold", { visibility: "hidden" }),
  rule(".rare, .aside", { display: "none" }),
  rule(".dim", { opacity: 0.2 }),
];
