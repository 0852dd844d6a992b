// One occurrence with its sentences, and every event of a name or a verb.
import { h, link, section, separated } from "../../pictures/dom.js";
import { badge, citation, inPortions, quotation, withSpans } from "../../pictures/evidence.js";
import { counted } from "../../pictures/format.js";
import { go } from "../address.js";
import { links } from "../links.js";
import { chips, heading, note, pager } from "../parts.js";

const ROLES = { subject: "who", object: "what", recipient: "to whom", time: "when", amount: "how much" };

/** A preposition needs no label, since the sentence has it. */
const roleOf = (role, isName) => (role === "object" && isName ? "whom" : ROLES[role]);

export function occurrence(visit) {
  return visit.load(
    "occurrence",
    { node: visit.values.getAll("node"), status: visit.get("status") },
    ({ row, sentences }) => [
      row
        ? told(row)
        : heading("What these sentences say", {
            kind: "Occurrence",
            about: "A model read them, and no stored event tells of it.",
          }),
      section(counted(sentences.length, "sentence"), h("div.reading", {}, inPortions(sentences, sentence, 10))),
    ],
  );
}

function told({ text, status, date, verb, parties }) {
  return [
    heading(text, { kind: separated(["Occurrence", date]), before: badge(status) }),
    chips([
      ...parties.map(({ name, role, named }) => [name, links.name(name), roleOf(role, named) ?? role]),
      [verb, links.verb(verb), "verb"],
    ]),
  ];
}

/** Each party has its role written beside it. A name leads to its page, and the rest of the sentence to its document. */
function sentence({ evidence, title, parties }) {
  const party = (words, { role, name }) =>
    h("mark", { "data-role": roleOf(role, name), title: name }, link(name && links.name(name), words));
  const address = links.document(evidence);
  const onclick = ({ target }) => address && !target.closest("a") && getSelection().isCollapsed && go(address);
  return h(
    "blockquote",
    {},
    h("p.opening", { onclick }, withSpans(evidence.text, parties, party)),
    citation(evidence, links, title && link(address, title)),
  );
}

export function occurrences(visit) {
  const [name, verb] = [visit.get("name"), visit.get("verb")];
  const item = (row) =>
    h(
      "li",
      {},
      h("p.clause", {}, badge(row.status), link(links.occurrence(row), row.text)),
      quotation({ ...row.evidence[0], label: null }, { ...links, parties: () => null }),
    );
  return [
    heading(name || verb, {
      kind: "All events, newest first",
      actions: [["Open its page", name ? links.name(name) : links.verb(verb)]],
    }),
    visit.load("occurrences", { name, verb, page: visit.get("page") }, (paged) => [
      paged.total ? h("ol.listing", {}, paged.items.map(item)) : note("It has no event within these filters."),
      pager(paged),
    ]),
  ];
}
