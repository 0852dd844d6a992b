// The chains between two names.
import { h, link, section, separated } from "../../pictures/dom.js";
import { occurrence } from "../../pictures/evidence.js";
import { href } from "../address.js";
import { links } from "../links.js";
import { form, heading, note } from "../parts.js";

export function connect(visit) {
  const [a, b] = [visit.get("a"), visit.get("b")];
  const field = (name, label, value) => ({ name, label, value, suggest: "name", required: true });
  const render = ({ connection, picture }) => [
    note(connection.note),
    visit.figure(picture),
    connection.paths.length > 0 && section("The chains", h("ol.listing", {}, connection.paths.map(chain))),
  ];
  return [
    a && b
      ? heading(`${a} and ${b}`, {
          kind: "Connection",
          actions: [["Their timeline", href("timeline", { name: [a, b] })]],
        })
      : heading("Connect two names", {
          about: "What they did together, and the shortest chains of occurrences from one to the other.",
        }),
    form("connect", [field("a", "From", a), field("b", "To", b)], "Connect"),
    a && b && visit.load("connect", { a, b }, render),
  ];
}

function chain(steps) {
  const names = [steps[0].names[0], ...steps.map((step) => step.names[1])];
  return h(
    "li",
    {},
    h(
      "h3",
      {},
      separated(
        names.map((name) => link(links.name(name), name)),
        " – ",
      ),
    ),
    steps.map((step) => h("div.step", {}, h("time", {}, step.date ?? "no date"), occurrence(step, links))),
  );
}
