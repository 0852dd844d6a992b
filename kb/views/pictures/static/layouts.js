// Where nodes stand and how edges run. No layout lets two nodes overlap.
import { textWidth } from "./elements.js";

const GAP = 12;
const COLUMN_GAPS = [40, 90]; // the least and the most
const INDENT = 22;

const width = (node) => node.data("width");
const height = (node) => node.data("height");
const column = (node) => node.data("column");
const sum = (values) => values.reduce((total, value) => total + value, 0);
const mean = (values) => sum(values) / values.length;
const isBeyond = (node, other) => Math.abs(column(node)) > Math.abs(column(other));
const drawn = (cy) => cy.elements().not(".rare");

/** Each node in its `column`, level with its neighbours nearer the middle. Unconnected parts are stacked. */
export function columns(cy, room) {
  const numbers = [...new Set(cy.nodes().map(column))].sort((a, b) => a - b);
  const widths = new Map(numbers.map((number) => [number, Math.max(...cy.nodes(`[column = ${number}]`).map(width))]));
  const gap = Math.max(COLUMN_GAPS[0], Math.min(COLUMN_GAPS[1], (room - sum([...widths.values()])) / numbers.length));
  const centres = new Map();
  let left = 0;
  for (const number of numbers) {
    centres.set(number, left + widths.get(number) / 2);
    left += widths.get(number) + gap;
  }
  let top = 0;
  for (const part of parts(cy)) {
    const levels = new Map();
    for (const number of numbers.toSorted((a, b) => Math.abs(a) - Math.abs(b))) {
      stack(
        part.filter((node) => column(node) === number),
        levels,
      );
    }
    const shift = top - Math.min(...part.map((node) => levels.get(node) - height(node) / 2));
    for (const node of part) {
      const inward = (Math.sign(column(node)) * (width(node) - widths.get(column(node)))) / 2;
      node.position({ x: centres.get(column(node)) + inward, y: levels.get(node) + shift });
    }
    top = Math.max(...part.map((node) => node.position("y") + height(node) / 2)) + GAP;
  }
  cy.edges().forEach(sideToSide);
}

/** The nodes of each connected part, in the picture's order. */
function parts(cy) {
  const order = new Map(cy.nodes().map((node, index) => [node, index]));
  const sorted = cy
    .elements()
    .components()
    .map((part) =>
      part
        .nodes()
        .toArray()
        .sort((a, b) => order.get(a) - order.get(b)),
    );
  return sorted.sort((a, b) => order.get(a[0]) - order.get(b[0]));
}

/** Adds a column to `levels`. Nodes that would overlap form a run, centred on where they wish to be. */
function stack(nodes, levels) {
  const wishes = new Map(
    nodes.map((node) => {
      const placed = node.neighborhood("node").filter((other) => levels.has(other));
      return [node, placed.length ? mean(placed.map((other) => levels.get(other))) : 0];
    }),
  );
  const runs = [];
  for (const node of besideTheirKin(nodes).sort((a, b) => wishes.get(a) - wishes.get(b))) {
    let run = runOf([node], wishes);
    while (runs.length && runs.at(-1).bottom > run.top) run = runOf([...runs.pop().nodes, ...run.nodes], wishes);
    runs.push(run);
  }
  for (const run of runs) run.nodes.forEach((node, index) => levels.set(node, run.top + run.offsets[index]));
}

/** The height that a node needs, for itself or for its share of all that stands beyond it on one side. */
function breadth(node) {
  const share = (outer) => breadth(outer) / outer.neighborhood("node").filter((other) => isBeyond(outer, other)).length;
  const beyond = (step) =>
    node.neighborhood("node").filter((other) => column(other) === column(node) + step && isBeyond(other, node));
  return Math.max(height(node) + GAP, ...[-1, 1].map((step) => sum(beyond(step).map(share))));
}

function runOf(nodes, wishes) {
  let size = 0;
  const offsets = nodes.map(breadth).map((own) => (size += own) - own / 2);
  const top = mean(nodes.map((node, index) => wishes.get(node) - offsets[index]));
  return { nodes, offsets, top, bottom: top + size };
}

/** In their order, but with those that share a neighbour further out together, so that fewer edges cross. */
function besideTheirKin(nodes) {
  const order = new Set();
  const visit = (node) => {
    if (order.has(node)) return;
    order.add(node);
    const outer = node.neighborhood("node").filter((other) => isBeyond(other, node));
    nodes.filter((other) => outer.edgesWith(other).nonempty()).forEach(visit);
  };
  nodes.forEach(visit);
  return [...order];
}

function sideToSide(edge) {
  const [from, to] = [edge.source(), edge.target()];
  const way = Math.sign(column(to) - column(from));
  const side = (node, sign) => ({ x: node.position("x") + (sign * width(node)) / 2, y: node.position("y") });
  const [start, end] = [side(from, way || 1), side(to, -way || 1)];
  const bend = way ? (start.x + end.x) / 2 : Math.max(start.x, end.x) + COLUMN_GAPS[0] / 2;
  route(edge, [start, { x: bend, y: start.y }, { x: bend, y: end.y }, end], "unbundled-bezier");
  if (Math.abs(column(to) - column(from)) > 1) edge.style({ opacity: 0.4 });
}

/** For a narrow page: an indented list, with only the edge from each node to the one that it stands under. */
export function outline(cy) {
  const seen = new Set();
  let top = 0;
  cy.edges().addClass("aside");
  const visit = (node, depth) => {
    const left = Math.min(depth, 4) * INDENT;
    node.position({ x: left + width(node) / 2, y: top + height(node) / 2 });
    top += height(node) + GAP;
    const children = cy
      .nodes()
      .filter((other) => !seen.has(other) && node.edgesWith(other).nonempty() && isBeyond(other, node));
    children.forEach((child) => {
      seen.add(child);
    });
    children.forEach((child) => {
      visit(child, depth + 1);
      elbow(node.edgesWith(child).first().removeClass("aside"), node, child, left + INDENT / 2);
    });
  };
  for (const root of cy
    .nodes()
    .toArray()
    .sort((a, b) => Math.abs(column(a)) - Math.abs(column(b)))) {
    if (seen.has(root)) continue;
    seen.add(root);
    visit(root, 0);
  }
}

function elbow(edge, parent, child, x) {
  const y = child.position("y");
  const points = [
    { x, y: parent.position("y") + height(parent) / 2 },
    { x, y },
    { x: child.position("x") - width(child) / 2, y },
  ];
  route(edge, edge.source().same(parent) ? points : points.reverse(), "round-segments");
  edge.style({ "target-arrow-shape": "none", "text-opacity": 0 });
}

/** In ranks along the edges, by dagre, with room for their labels. Nodes with no edge fill rows below. */
export function flow(cy, direction, room) {
  const edges = drawn(cy).edges(),
    linked = drawn(cy).nodes().intersection(edges.connectedNodes());
  const graph = new dagre.graphlib.Graph({ multigraph: true });
  const spacing = direction === "down" ? { rankdir: "TB", ranksep: 36 } : { rankdir: "LR", ranksep: 56 };
  graph.setGraph({ ...spacing, nodesep: 18, edgesep: 14, acyclicer: "greedy" });
  linked.forEach((node) => {
    graph.setNode(node.id(), { width: width(node), height: height(node) });
  });
  edges.forEach((edge) => {
    const lines = edge.data("name").split("\n");
    const label = lines[0]
      ? { width: Math.max(...lines.map(textWidth)), height: 14 * lines.length, labelpos: "c" }
      : {};
    graph.setEdge(
      edge.source().id(),
      edge.target().id(),
      { ...label, weight: 1 + Math.round(9 * edge.data("weight")) },
      edge.id(),
    );
  });
  if (linked.nonempty()) dagre.layout(graph);
  linked.forEach((node) => {
    node.position({ x: graph.node(node.id()).x, y: graph.node(node.id()).y });
  });
  edges.not(":loop").forEach((edge) => {
    route(edge, graph.edge(edge.source().id(), edge.target().id(), edge.id()).points, "round-segments");
  });
  const { width: used = 0, height: top = -2 * GAP } = graph.graph();
  inRows(drawn(cy).nodes().difference(linked), top + 2 * GAP, Math.max(used, 0.8 * room));
}

function inRows(nodes, top, room) {
  const tallest = Math.max(...nodes.map(height));
  let left = 0;
  nodes.forEach((node) => {
    if (left && left + width(node) > room) [left, top] = [0, top + tallest + GAP];
    node.position({ x: left + width(node) / 2, y: top + tallest / 2 });
    left += width(node) + GAP;
  });
}

/** Leads an edge through `points`. Cytoscape wants each as a place along the line between the nodes, and off it. */
function route(edge, points, curve) {
  const [from, to] = [edge.source().position(), edge.target().position()];
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy);
  const bends = points.slice(1, -1).map(({ x, y }) => [x - from.x, y - from.y]);
  const kind = curve === "unbundled-bezier" ? "control-point" : "segment";
  const offset = (point, centre) => `${point.x - centre.x}px ${point.y - centre.y}px`;
  edge.style({
    "curve-style": curve,
    "edge-distances": "node-position",
    [`${kind}-weights`]: bends.map(([x, y]) => (x * dx + y * dy) / length ** 2),
    [`${kind}-distances`]: bends.map(([x, y]) => (y * dx - x * dy) / length),
    "source-endpoint": offset(points[0], from),
    "target-endpoint": offset(points.at(-1), to),
  });
}
