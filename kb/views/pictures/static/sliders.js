// Sliders that choose how much of a picture is drawn.
import { button, fill, h } from "./dom.js";

/** Calls `change` with its value, now and at each move. `remembered` keeps that under `name`. */
function slider({ name, label, max, initial, remembered }, change) {
  const input = h("input", {
    type: "range",
    min: 0,
    max,
    value: remembered?.all(name)[0] ?? initial,
    "aria-label": label,
  });
  const moveTo = (value) => {
    input.value = value;
    change(Number(input.value));
    remembered?.set(name, [input.value]);
  };
  input.addEventListener("input", () => moveTo(input.value));
  change(Number(input.value));
  const step = (by, sign, what) =>
    button(sign, () => moveTo(Number(input.value) + by), { "aria-label": `${label}: ${what}` });
  return h("div.slider", {}, step(-1, "‹", "back"), input, step(1, "›", "forward"));
}

/** A story as it stood after one sentence: later facts are hidden, and those that have ended are dashed. */
export function storySlider({ cy }, sentences, remembered) {
  if (!sentences.length) return null;
  const caption = h("p.sentence", { "aria-live": "polite" });
  const last = sentences.length - 1;
  const control = slider({ name: "step", label: "Sentence", max: last, initial: last, remembered }, (index) => {
    const [position, text] = sentences[index];
    fill(caption, `${position + 1}. ${text}`);
    cy.edges().forEach((edge) => {
      const [from, until] = edge.data("span");
      edge.toggleClass("untold", from > position).toggleClass("ended", until !== null && until <= position);
    });
    cy.nodes().forEach((node) => {
      node.toggleClass("untold", node.connectedEdges().not(".untold").empty());
    });
  });
  return h("div.controls", {}, control, caption);
}

/** A process map with more or fewer of its rare moves. */
export function raritySlider(drawing, remembered) {
  const { cy } = drawing;
  const rarest = Math.max(0, ...cy.edges().map((edge) => edge.data("rarity")));
  if (!rarest) return null;
  const caption = h("p.muted", { "aria-live": "polite" });
  const control = slider({ name: "detail", label: "Detail", max: rarest, initial: 0, remembered }, (detail) => {
    cy.edges().forEach((edge) => {
      edge.toggleClass("rare", edge.data("rarity") > detail);
    });
    cy.nodes().forEach((node) => {
      node.toggleClass("rare", node.connectedEdges().not(".rare").empty());
    });
    fill(caption, `Detail: ${cy.edges().not(".rare").length} of ${cy.edges().length} paths between steps`);
    drawing.arrange();
  });
  return h("div.controls", {}, control, caption);
}
