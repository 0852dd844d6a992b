// A picture with all that goes with it: tools, a legend, sliders, and a panel for what is selected.
import { button, h } from "./dom.js";
import { Drawing } from "./drawing.js";
import { looks } from "./elements.js";
import { Growth } from "./growth.js";
import { followKeys } from "./keys.js";
import { selectionPanel } from "./panel.js";
import { raritySlider, storySlider } from "./sliders.js";

const LEGEND = { entity: "name", noun: "common noun", event: "fact", done: "fact", end: null, relation: null };

/**
 * All the options are the explorer's: `links` gives addresses, `neighbours(name)` fetches a name's picture,
 * `remembered` keeps the figure's state in the page's address, and `signal` says when the page is left.
 */
export function figure(picture, { links, neighbours, remembered, signal } = {}) {
  if (!Object.keys(picture.nodes).length) return null;
  const canvas = h("div.canvas", {
    tabindex: 0,
    role: "application",
    "aria-label": `Graph of ${picture.title}. The arrow keys move between its nodes.`,
  });
  const stage = h("div.stage", {}, canvas);
  const drawing = new Drawing(canvas, picture);
  const growth = neighbours && new Growth(drawing, picture.title, neighbours, remembered);
  const panel = selectionPanel(drawing.cy, links, growth);
  followKeys(drawing, panel);
  signal?.addEventListener("abort", () => drawing.cy.destroy());
  return h(
    "figure",
    {},
    h(
      "div.tools",
      {},
      legend(drawing.cy),
      h("span.drag", {}, "Drag to see the rest, or press Fit"),
      tools(drawing, picture.title),
    ),
    storySlider(drawing, picture.sentences, remembered),
    raritySlider(drawing, remembered),
    stage,
    panel.element,
  );
}

function tools(drawing, title) {
  return h(
    "div.buttons",
    {},
    h("input", {
      type: "search",
      placeholder: "Find",
      "aria-label": "Find in the graph",
      oninput: ({ target }) => find(drawing.cy, target.value),
    }),
    button("−", () => drawing.zoomBy(0.8), { "aria-label": "Zoom out" }),
    button("+", () => drawing.zoomBy(1.25), { "aria-label": "Zoom in" }),
    button("Fit", () => drawing.fit()),
    button("Save as PNG", () => drawing.save(title)),
  );
}

/** Dims all but the nodes that have these words; if none has, those whose sentences do. */
function find(cy, words) {
  const term = words.trim().toLowerCase();
  cy.elements().removeClass("dim found");
  if (!term) return;
  const holds = (text) => text.toLowerCase().includes(term);
  let found = cy.nodes().filter((node) => holds(node.data("name")));
  if (found.empty()) found = cy.nodes().filter((node) => node.data("evidence").some((item) => holds(item.text)));
  cy.elements().difference(found.addClass("found").closedNeighborhood()).addClass("dim");
}

function legend(cy) {
  const list = h("ul.legend", { "aria-label": "Legend" });
  const named = new Set([null]);
  const note = (node) => {
    const sort = node.data("status") ?? node.data("kind");
    const name = sort in LEGEND ? LEGEND[sort] : sort;
    if (named.has(name)) return;
    const { fill, border, line } = looks(node.data());
    const style = { background: fill, border: `${line === "double" ? 3 : 1.5}px ${line} ${border}` };
    list.append(h("li", {}, h("span", { style }), name));
    named.add(name);
  };
  cy.nodes().forEach(note);
  cy.on("add", "node", ({ target }) => note(target));
  return list;
}
