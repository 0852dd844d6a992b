// A picture on a canvas: laid out for the room that it has, and kept large enough to read.
import { download, onWidth } from "./dom.js";
import { STYLE, edgeElement, nodeElement } from "./elements.js";
import { columns, flow, outline } from "./layouts.js";

const MARGIN = 16;
const NARROW = 700; // pixels, under which columns become an outline
const LEGIBLE = 0.78; // the least zoom at which a picture opens
const LEAST_HEIGHT = 340;
const LARGEST_PNG = 8000; // pixels on a side, which every browser's canvas can hold

export class Drawing {
  constructor(container, picture) {
    this.container = container;
    this.layout = picture.layout;
    this.cy = cytoscape({
      container,
      style: STYLE,
      layout: { name: "preset" },
      minZoom: 0.1,
      maxZoom: 2.5,
      boxSelectionEnabled: false,
    });
    this.add(picture.nodes, picture.edges);
    onWidth(container, () => this.arrange());
    // The wheel scrolls the page, and zooms only with Ctrl. A finger scrolls it too, unless there is more to pan to.
    this.#leaveToPage(["wheel"], (event) => !event.ctrlKey);
    this.#leaveToPage(["touchstart", "touchmove", "touchend"], () => !this.cy.userPanningEnabled());
  }

  #leaveToPage(types, isForPage) {
    const intercept = (event) => isForPage(event) && event.stopPropagation();
    for (const type of types)
      this.container.parentNode.addEventListener(type, intercept, { capture: true, passive: true });
  }

  add(nodes, edges) {
    return this.cy.add([
      ...Object.entries(nodes).map(([id, node]) => nodeElement(id, node)),
      ...edges.map(edgeElement),
    ]);
  }

  /** Lays it all out again, at a size that can be read. Where it cannot all be seen, `focus` is. */
  arrange(focus) {
    const { cy, container } = this;
    const room = container.clientWidth - 2 * MARGIN;
    if (room <= 0) return;
    const listed = room < NARROW && cy.nodes("[column != 0]").nonempty();
    cy.edges().removeClass("aside").removeStyle();
    if (listed) outline(cy);
    else if (this.layout === "columns") columns(cy, room);
    else flow(cy, room < NARROW ? "down" : this.layout, room);
    const box = this.#box();
    const zoom = Math.min(1, Math.max(room / box.w, listed ? 0 : LEGIBLE));
    const least = focus ? container.clientHeight : LEAST_HEIGHT * Math.min(1, room / NARROW);
    container.style.height = `${Math.ceil(Math.max(least, box.h * zoom + 2 * MARGIN))}px`;
    cy.resize().zoom(zoom).center(cy.elements().not(".rare"));
    const overflows = box.w * zoom > room + 1;
    if (overflows) this.reveal(focus ?? cy.nodes().first());
    cy.userPanningEnabled(overflows || room >= NARROW).autoungrabify(room < NARROW);
    container.dataset.overflows = overflows;
  }

  /** Pans just far enough for these elements to be seen. */
  reveal(elements) {
    const box = elements.renderedBoundingBox();
    const shift = (low, high, size) => Math.max(MARGIN - low, Math.min(0, size - MARGIN - high));
    this.cy.panBy({ x: shift(box.x1, box.x2, this.cy.width()), y: shift(box.y1, box.y2, this.cy.height()) });
  }

  /** Scrolls the page, if the node is out of view or behind a panel at the bottom. */
  scrollTo(node) {
    const y = this.container.getBoundingClientRect().top + node.renderedPosition("y");
    const lowest = this.container.clientWidth < NARROW ? 0.5 : 0.9;
    if (y < 0.1 * innerHeight || y > lowest * innerHeight) scrollBy(0, y - innerHeight / 3);
  }

  zoomBy(factor) {
    const { cy } = this;
    cy.zoom({ level: cy.zoom() * factor, renderedPosition: { x: cy.width() / 2, y: cy.height() / 2 } });
    cy.userPanningEnabled(true);
  }

  fit() {
    const box = this.#box();
    const zoom = Math.min(1, (this.cy.width() - 2 * MARGIN) / box.w, (this.cy.height() - 2 * MARGIN) / box.h);
    this.cy.zoom(zoom).center(this.cy.elements().not(".rare"));
  }

  /** All of it, whatever is in view, and with a margin. */
  async save(name) {
    const box = this.#box();
    const scale = Math.min(2, LARGEST_PNG / (Math.max(box.w, box.h) + 2 * MARGIN));
    const image = await createImageBitmap(this.cy.png({ output: "blob", full: true, scale }));
    const margin = Math.round(MARGIN * scale);
    const sheet = new OffscreenCanvas(image.width + 2 * margin, image.height + 2 * margin);
    const pen = Object.assign(sheet.getContext("2d"), { fillStyle: "#fff" });
    pen.fillRect(0, 0, sheet.width, sheet.height);
    pen.drawImage(image, margin, margin);
    download(await sheet.convertToBlob(), `${name}.png`);
  }

  #box() {
    return this.cy.elements().not(".rare").boundingBox();
  }
}
