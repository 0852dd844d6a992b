// The panel beside a graph: what is selected, its sentences, and where it leads.
import { button, fill, h, link, separated } from "./dom.js";
import { badge, quotations } from "./evidence.js";

export function selectionPanel(cy, links, growth) {
  const element = h("aside.panel", { "aria-live": "polite", "aria-label": "Selection" });
  const status = h("p.muted", { role: "status" });

  async function expand(node) {
    fill(status, "Looking…");
    fill(status, await growth.expand(node));
  }

  /** What Enter and a double click do: a name grows in place, and anything else opens. */
  function activate(node) {
    if (growth?.canExpand(node)) expand(node);
    else element.querySelector("a.button")?.click();
  }

  function aboutNode(node) {
    const data = node.data();
    const opening = links?.node(data);
    return [
      h("h3", {}, badge(data.status), data.name),
      data.detail && h("p.muted", {}, separated(data.detail.split("\n"))),
      h(
        "div.buttons",
        {},
        growth?.canExpand(node) && button("Expand here", () => expand(node)),
        opening && h("a.button", { href: opening.href }, opening.label),
      ),
      fill(status),
      quotations(
        data.evidence.length
          ? data.evidence
          : node
              .connectedEdges()
              .map((edge) => edge.data("evidence"))
              .flat(),
        links,
      ),
    ];
  }

  function aboutEdge(edge) {
    const [from, to] = [edge.source().data(), edge.target().data()];
    const evidence = [edge.data(), ...[from, to].filter((end) => end.status), to].find(
      (each) => each.evidence.length,
    )?.evidence;
    const tie = links?.tie(from, to);
    return [
      h("h3", {}, `${from.name} ${edge.data("directed") ? "→" : "and"} ${to.name}`),
      h("p.muted", {}, separated(edge.data("name").split("\n"))),
      tie && h("p", {}, link(tie, "How they are connected")),
      quotations(evidence ?? [], links),
    ];
  }

  function show() {
    const chosen = cy.$(":selected").last();
    cy.edges().removeClass("near");
    chosen.connectedEdges().addClass("near");
    element.classList.toggle("idle", chosen.empty());
    if (chosen.empty()) return fill(element, hint(growth));
    const close = button("×", () => chosen.unselect(), { class: "close", "aria-label": "Close" });
    fill(element, close, chosen.isNode() ? aboutNode(chosen) : aboutEdge(chosen)).scrollTop = 0;
  }

  cy.on("select unselect", show);
  cy.on("dbltap", "node", ({ target }) => activate(target));
  cy.on("mouseover mouseout", "node, edge", ({ type }) =>
    cy.container().classList.toggle("pointing", type === "mouseover"),
  );
  show();
  return { element, activate };
}

const hint = (growth) => [
  h("p.muted", {}, "Select a box or a line to see what lies behind it."),
  growth && h("p.muted", {}, "Double-click a name to expand it in place."),
  h(
    "p.muted.wide",
    {},
    `By keyboard: Tab to the graph, and move with the arrow keys.${growth ? " Enter expands or opens." : ""}`,
  ),
];
