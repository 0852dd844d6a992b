// The first page: what the knowledge base holds and what to try, or how to fill it.
import { h, link, section } from "../../pictures/dom.js";
import { inPortions } from "../../pictures/evidence.js";
import { counted, number, shortSource } from "../../pictures/format.js";
import { href } from "../address.js";
import { links } from "../links.js";
import { chips, grid, heading, note } from "../parts.js";

const HELD = {
  documents: ["document", "documents"],
  sentences: ["sentence", "sentences"],
  events: ["event", "events"],
  entities: ["name or noun", "names and nouns"],
  sequences: ["case", "cases"],
  stories: ["story", "stories"],
  readers: ["reader", "readers"],
};
const WAYS_TO_FILL = [
  ["kb ingest files FOLDER", "Your own documents: text, PDF, Word, web pages, e-mail or tables"],
  ["kb ingest reuters", "10,788 Reuters articles, to try things on"],
  ["kb ingest sequences LOG.csv", "An event log, with a case, an activity and a time on each line"],
  ["kb ingest events EVENTS.csv", "A table of subject, verb, object and date"],
  ['kb tell "Ingrid took the lantern." --story night', "A story, a sentence at a time"],
];

export function home(visit) {
  return visit.load("contents", {}, ({ contents, picture }) => {
    const held = Object.keys(HELD).filter((name) => contents.counts[name]);
    if (!held.length) return empty();
    const tile = (name, count) => h("li", {}, h("b", {}, number(count)), HELD[name][count === 1 ? 0 : 1]);
    return [
      heading("What this knowledge base holds"),
      h(
        "ul.tiles",
        {},
        held.map((name) => tile(name, contents.counts[name])),
      ),
      contents.counts.events > 0 && !contents.verbs.length && note("No event lies within these filters."),
      section(
        "Things to try",
        h(
          "ul.tries",
          {},
          tries(contents).map(([what, label, address]) =>
            h("li", {}, h("a", { href: address }, h("small", {}, what), label)),
          ),
        ),
      ),
      contents.names.length > 0 &&
        section("The most mentioned names", h("p.muted", {}, picture.summary), visit.figure(picture)),
      h(
        "div.halves",
        {},
        listed(
          "Names",
          contents.names.map(({ name, times }) => [name, links.name(name), number(times)]),
        ),
        listed(
          "Verbs",
          contents.verbs.map(({ name, times }) => [name, links.verb(name), number(times)]),
        ),
        listed(
          "Stories",
          contents.stories.map((name) => [name, links.story(name)]),
        ),
        listed(
          "Learned readers",
          contents.readers.map((name) => [name, links.reader(name)]),
        ),
      ),
      contents.sources.length > 0 && section("Sources", inPortions(contents.sources, source, 8)),
    ];
  });
}

const listed = (title, items) => items.length > 0 && section(title, chips(items));

/** Each as [what it is, its label, its address], made from what is stored. */
function tries({ names: [name], ties, question, table, sources, stories: [story], readers: [reader] }) {
  const tie = ties[Math.min(1, ties.length - 1)];
  const logs = sources.filter((each) => each.sequences).slice(0, 3);
  const texts = sources.find((each) => each.documents);
  return [
    name && ["Open a name", name.name, links.name(name.name)],
    question && ["Ask a question", question, links.question(question)],
    table && ["Make a table", table, links.table(table)],
    tie && ["Connect two names", tie.names.join(" and "), href("connect", { a: tie.names[0], b: tie.names[1] })],
    ...logs.map((log) => ["See a process map", shortSource(log.name), links.log(log.name)]),
    story && ["Step through a story", story, links.story(story)],
    reader && ["See what a reader learned", reader, links.reader(reader)],
    texts && !name && ["Read the documents", shortSource(texts.name), href("documents", { source: texts.name })],
  ].filter(Boolean);
}

function source({ name, documents, sequences, first, last }) {
  return h(
    "div.source",
    {},
    h("b", { title: name }, shortSource(name)),
    documents > 0 && link(href("documents", { source: name }), counted(documents, "document")),
    sequences > 0 && [
      link(href("documents", { source: name }), counted(sequences, "case")),
      link(links.log(name), "process map"),
    ],
    first && h("time", {}, first === last ? first : `${first} to ${last}`),
  );
}

function empty() {
  return [
    heading("This knowledge base is empty", {
      about: "Fill it from a terminal with one of these commands, and then reload this page.",
    }),
    grid(
      ["Command", "What it reads"],
      WAYS_TO_FILL.map(([command, what]) => [h("code", {}, command), what]),
    ),
  ];
}
