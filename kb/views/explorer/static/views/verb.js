// A verb's page: who does it to what, and its edges to other verbs.
import { h, section } from "../../pictures/dom.js";
import { badge } from "../../pictures/evidence.js";
import { number } from "../../pictures/format.js";
import { href } from "../address.js";
import { links } from "../links.js";
import { heading, note } from "../parts.js";
import { alternatives } from "./search.js";

const NO_EDGES = "No edge joins it to another verb.";

export function verb(visit) {
  const asked = visit.get("verb");
  const render = ({ profile, doings, edges }) => [
    heading(profile.verb, {
      kind: "Verb",
      about: profile.note,
      actions: [
        profile.question && [`Table: ${profile.question}`, links.table(profile.question)],
        ["All its events", href("occurrences", { verb: profile.verb })],
        ["What may follow?", href("forecast", { event: profile.verb })],
      ],
    }),
    h(
      "ul.tiles",
      {},
      Object.entries(profile.statuses).map(([status, events]) =>
        h("li", {}, h("b", {}, number(events)), badge(status) || "done"),
      ),
    ),
    profile.occurrences.length > 0 && section("Who does it to what", visit.figure(doings)),
    section("What it entails, and what happens before and after", visit.figure(edges) ?? note(NO_EDGES)),
  ];
  return visit.load("verb", { verb: asked }, render, () => alternatives(visit, asked));
}
