// Expanding a name in place: its own occurrences join the graph, further out.
import { counted } from "./format.js";

const AT_A_TIME = 5;

export class Growth {
  /** `neighbours(name)` fetches a name's picture. The names that `remembered` holds are expanded again. */
  constructor(drawing, title, neighbours, remembered) {
    Object.assign(this, { drawing, cy: drawing.cy, neighbours, remembered, opened: [] });
    this.cy.getElementById(`entity:${title}`).addClass("opened");
    this.#restore(remembered.all("open"));
  }

  canExpand(node) {
    return ["entity", "noun"].includes(node.data("kind"));
  }

  /** Says what came of it. */
  async expand(node) {
    let picture;
    try {
      picture = await this.neighbours(node.data("name"));
    } catch (error) {
      return error.message;
    }
    if (this.cy.destroyed()) return "";
    const fresh = this.#unseen(picture).slice(0, AT_A_TIME);
    if (!fresh.length) return "All its main occurrences are drawn. Its page lists the rest.";
    const added = this.#graft(node, picture, fresh);
    this.drawing.arrange(added.nodes().union(node.addClass("opened")));
    if (node.selected()) this.drawing.scrollTo(node);
    this.opened.push(node.id());
    this.remembered.set("open", this.opened);
    return `${counted(fresh.length, "occurrence")} added.`;
  }

  async #restore(ids) {
    for (const id of ids) {
      const node = this.cy.getElementById(id);
      if (node.nonempty() && !this.cy.destroyed()) await this.expand(node);
    }
  }

  /** The ids of its occurrences that share no event with one that is drawn. Those that lead to a new name are first. */
  #unseen(picture) {
    const events = (node) => node.evidence.map((item) => item.nodes[0]);
    const drawn = new Set(
      this.cy
        .nodes("[?status]")
        .map((node) => events(node.data()))
        .flat(),
    );
    const isNew = (node) => node.status && !events(node).some((event) => drawn.has(event));
    const ends = (id) =>
      picture.edges.flatMap(({ source, target }) => ({ [source]: [target], [target]: [source] })[id] ?? []);
    const leadsOn = (id) => ends(id).some((end) => !this.cy.hasElementWithId(end));
    return Object.keys(picture.nodes)
      .filter((id) => isNew(picture.nodes[id]))
      .sort((a, b) => leadsOn(b) - leadsOn(a));
  }

  #graft(node, picture, occurrences) {
    const [centre] = Object.keys(picture.nodes);
    const own = (id) => (id === centre ? node.id() : id);
    const edges = picture.edges
      .filter((edge) => occurrences.includes(edge.source) || occurrences.includes(edge.target))
      .map((edge) => ({ ...edge, source: own(edge.source), target: own(edge.target) }));
    const ids = edges.flatMap((edge) => [edge.source, edge.target]).filter((id) => !this.cy.hasElementWithId(id));
    const column = node.data("column");
    const moved = (far) => ({
      ...far,
      column: column + (column ? Math.sign(column) * Math.abs(far.column) : far.column),
    });
    return this.drawing.add(Object.fromEntries(ids.map((id) => [id, moved(picture.nodes[id])])), edges);
  }
}
