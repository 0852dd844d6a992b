// What was typed in the box. It leads on to its own view, or else to what it may have meant.
import { section } from "../../pictures/dom.js";
import { go, href } from "../address.js";
import { links } from "../links.js";
import { chips, heading } from "../parts.js";
import { describe } from "../suggestions.js";

export function search(visit) {
  const q = visit.get("q");
  const lead = (term) => go(links.term(term), { replace: true });
  return [heading(q || "Search"), visit.load("look_up", { q }, lead, () => alternatives(visit, q))];
}

export function alternatives(visit, q) {
  const offer = (terms) =>
    terms.length > 0 &&
    section("Did you mean", chips(terms.map((term) => [term.text, links.term(term), describe(term)])));
  return (
    q.trim() && [
      visit.load("suggest", { q }, offer),
      section(
        "Or",
        chips([
          ["Ask it as a question", links.question(q)],
          ["See what may follow it", href("forecast", { event: q })],
        ]),
      ),
    ]
  );
}
