"use strict";
// Draws the picture in #data. Its text reaches the page only through textContent and the canvas.
const picture = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const COLOURS = {
  entity: "#cfe5fa", thing: "#cfe5fa", attribute: "#cfe5fa", event: "#ffe3b3", verb: "#ffe3b3",
  "not a fact": "#f8d3d3", "case against": "#f8d3d3", "case for": "#d5efd8", result: "#ddd6f7", story: "#ddd6f7",
  "later verb": "#d5efd8", "earlier verb": "#ddd6f7", reader: "#d5efd8",
};
const colour = (kind) => COLOURS[kind] || "#e4e8ec";
const LINE = 44;

function append(parent, tag, text) {
  const child = parent.appendChild(document.createElement(tag));
  if (text !== undefined) child.textContent = text;
  return child;
}

// A name takes one line, and a sentence or a remembered case takes two.
function caption(node) {
  const cut = (text, length) => (text.length > length ? text.slice(0, length - 1) + "…" : text);
  if (!/^(sentence|case)/.test(node.kind)) return cut(node.name, node.kind === "attribute" ? LINE : 32);
  const space = node.name.length > LINE ? node.name.lastIndexOf(" ", LINE) : -1;
  return space < 0 ? cut(node.name, LINE) : node.name.slice(0, space) + "\n" + cut(node.name.slice(space + 1), LINE);
}

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = "14px sans-serif";

function nodeElement([id, node]) {
  const label = caption(node), lines = label.split("\n");
  const width = Math.max(...lines.map((line) => ruler.measureText(line).width)) + 18;
  const position = node.position ? { x: node.position[0], y: node.position[1] } : undefined;
  return { data: { ...node, id, label, width, height: 11 + 15 * lines.length, colour: colour(node.kind) }, position };
}

const cy = cytoscape({
  container: byId("graph"),
  elements: [...Object.entries(picture.nodes).map(nodeElement), ...picture.edges.map((data) => ({ data }))],
  layout: { name: "preset" },
  maxZoom: 3,
  style: [
    { selector: "node", style: {
      shape: "round-rectangle", width: "data(width)", height: "data(height)", "background-color": "data(colour)",
      label: "data(label)", "text-wrap": "wrap", "text-valign": "center", "font-size": 14, "font-family": "sans-serif",
      color: "#1f2933", "border-width": 1, "border-color": "#9aa5b1" } },
    { selector: "edge", style: {
      width: "mapData(weight, 0, 1, 1.2, 8)", "line-color": "#a9b4c0", "target-arrow-color": "#a9b4c0",
      "curve-style": "bezier", "control-point-step-size": 50, label: "data(name)", "font-size": 12, color: "#52606d",
      "text-background-color": "#fff", "text-background-opacity": 1, "text-background-padding": 2 } },
    { selector: "edge[?directed]", style: { "target-arrow-shape": "triangle" } },
    { selector: "edge.rightward", style: { "source-endpoint": "50% 0", "target-endpoint": "-50% 0" } },
    { selector: "edge.leftward", style: { "source-endpoint": "-50% 0", "target-endpoint": "50% 0" } },
    { selector: "edge.ended", style: { "line-style": "dashed", opacity: 0.35 } },
    { selector: ".untold", style: { visibility: "hidden" } },
    { selector: ".dim", style: { opacity: 0.15 } },
    { selector: "node:selected, node.found", style: { "border-width": 3, "border-color": "#1f2933" } },
    { selector: "edge:selected", style: { "line-color": "#1f2933", "target-arrow-color": "#1f2933" } },
  ],
});

// Force layouts treat nodes as points, so push apart the boxes that still overlap.
function separate(nodes) {
  for (let round = 0, moved = true; moved && round < 200; round++) {
    moved = false;
    nodes.forEach((a, i) => nodes.slice(i + 1).forEach((b) => {
      const dx = b.position("x") - a.position("x"), dy = b.position("y") - a.position("y");
      const overlap = (a.height() + b.height()) / 2 + 28 - Math.abs(dy);
      if (overlap <= 0 || Math.abs(dx) >= (a.width() + b.width()) / 2 + 24) return;
      const push = (dy < 0 ? -1 : 1) * (overlap / 2 + 1);
      a.shift("y", -push);
      b.shift("y", push);
      moved = true;
    }));
  }
}

function arrange() {
  if (Object.values(picture.nodes).every((node) => node.position)) {
    // One width for a whole column, so that no edge passes under a wider neighbour.
    const column = (node) => cy.nodes().filter((other) => other.position("x") === node.position("x"));
    const across = cy.edges("[?sideways]");
    across.connectedNodes().forEach((node) => {
      node.data("width", column(node).max((other) => other.data("width")).value);
    });
    across.forEach((edge) =>
      edge.addClass(edge.source().position("x") < edge.target().position("x") ? "rightward" : "leftward"));
  } else {
    cy.layout({ name: "circle" }).run();
    cy.layout({
      name: "cose", animate: false, randomize: false, idealEdgeLength: 120, nodeRepulsion: 400000, componentSpacing: 70,
    }).run();
    separate(cy.nodes().toArray());
  }
  fit();
}

function fit() {
  cy.fit(undefined, 24);
  if (cy.zoom() > 1.3) cy.zoom(1.3).center();
}

function showEvidence(title, items) {
  const panel = byId("evidence");
  panel.replaceChildren();
  append(panel, "h2", title);
  for (const item of items) {
    const quote = append(panel, "blockquote", item.text);
    const columns = Object.entries(item.fields).map(([name, value]) => `${name}: ${value}`);
    append(quote, "cite", [item.label, item.source, item.document, item.date, ...columns].filter(Boolean).join(" · "));
  }
}

cy.on("tap", "node", ({ target }) => showEvidence(target.data("name"), target.data("evidence")));
cy.on("tap", "edge", ({ target }) => {
  const title = [target.source().data("name"), target.data("name") || "·", target.target().data("name")].join(" ");
  const own = target.data("evidence");
  showEvidence(title, own.length ? own : target.connectedNodes().min((n) => n.data("evidence").length).ele.data("evidence"));
});

byId("search").addEventListener("input", ({ target }) => {
  const term = target.value.trim().toLowerCase();
  cy.elements().removeClass("dim found");
  if (!term) return;
  const holds = (text) => text.toLowerCase().includes(term);
  let found = cy.nodes().filter((node) => holds(node.data("name")));
  if (found.empty()) found = cy.nodes().filter((node) => node.data("evidence").some((item) => holds(item.text)));
  cy.elements().difference(found.addClass("found").closedNeighborhood()).addClass("dim");
});

byId("save").addEventListener("click", () => {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(cy.png({ output: "blob", full: true, scale: 2, bg: "#fff" }));
  link.download = "kb.png";
  link.click();
});

// Show the story as it stood after one sentence: later facts are hidden, and ended ones dashed.
function showSentence(index) {
  const [position, text] = picture.sentences[index];
  byId("sentence").textContent = `${position + 1}. ${text}`;
  cy.edges().forEach((edge) => {
    const [from, until] = edge.data("span");
    edge.toggleClass("untold", from > position).toggleClass("ended", until !== null && until <= position);
  });
  cy.nodes().forEach((node) => { node.toggleClass("untold", node.connectedEdges().not(".untold").empty()); });
}

byId("summary").textContent = picture.summary;
for (const kind of new Set(Object.values(picture.nodes).map((node) => node.kind))) {
  append(byId("legend"), "li", kind).style.background = colour(kind);
}
for (const [node, name, item] of picture.timeline) {
  byId("timeline").hidden = false;
  const button = append(append(byId("timeline"), "li"), "button");
  append(button, "time", item.date || item.document);
  append(button, "span", item.label ? `(${item.label}) ${name}` : name);
  button.addEventListener("click", () => {
    cy.elements().unselect();
    cy.getElementById(node).select();
    showEvidence(name, [item]);
  });
}
if (picture.sentences.length) {
  const last = picture.sentences.length - 1;
  byId("story").hidden = false;
  Object.assign(byId("slider"), { max: last, value: last });
  byId("slider").addEventListener("input", ({ target }) => showSentence(Number(target.value)));
  showSentence(last);
}
cy.resize();
arrange();
cy.on("resize", fit);
window.cy = cy;
