// Walking a graph by keyboard.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS = { "+": 1.25, "=": 1.25, "-": 0.8 };

export function followKeys(drawing, panel) {
  const { cy, container } = drawing;
  container.addEventListener("keydown", (event) => {
    const current = cy.nodes(":selected").last();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) moveTo(drawing, nearest(cy.nodes(":visible"), current, ARROWS[event.key]));
    else if (event.key in ZOOMS) drawing.zoomBy(ZOOMS[event.key]);
    else if (event.key === "Enter" && current.nonempty()) panel.activate(current);
    else if (event.key === "Escape") cy.elements().unselect();
    else return;
    event.preventDefault();
  });
}

/** The next node in this direction, preferring one straight ahead. With none selected, the first. */
function nearest(nodes, current, [right, down]) {
  if (current.empty()) return nodes[0];
  const distance = (node) => {
    const [x, y] = ["x", "y"].map((axis) => node.position(axis) - current.position(axis));
    const ahead = x * right + y * down;
    return ahead > 1 ? ahead + 2 * Math.abs(x * down + y * right) : Infinity;
  };
  return nodes.min(distance).ele;
}

function moveTo(drawing, node) {
  if (!node) return;
  drawing.cy.elements().unselect();
  drawing.reveal(node.select());
  drawing.scrollTo(node);
}
