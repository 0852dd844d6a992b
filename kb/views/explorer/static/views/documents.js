// The list of documents, and one of them: a text with what it tells, or a case with its steps.
import { h, link, section, separated } from "../../pictures/dom.js";
import { badge, inPortions, withSpans } from "../../pictures/evidence.js";
import { cut, dateOf, duration, shortSource } from "../../pictures/format.js";
import { href } from "../address.js";
import { links } from "../links.js";
import { grid, heading, note, pager } from "../parts.js";

const BLOCKS = { prose: "p", title: "h3", heading: "h3", table: "pre" };

export function documents(visit) {
  const item = (each) =>
    h(
      "li",
      {},
      h(
        "p.clause",
        {},
        link(href("document", { id: each.document, in: each.source }), cut(each.title ?? each.document, 160)),
      ),
      each.opening && h("p", {}, cut(each.opening, 199)),
      h(
        "p.muted",
        {},
        separated([
          dateOf(each),
          shortSource(each.source),
          each.title && each.title !== each.document && each.document,
        ]),
      ),
    );
  return [
    heading("Documents and cases", { about: "The newest first." }),
    visit.load("documents", { page: visit.get("page") }, (paged) => [
      paged.total ? h("ol.listing", {}, paged.items.map(item)) : note("There is none within these filters."),
      pager(paged),
    ]),
  ];
}

export function documentPage(visit) {
  const values = Object.fromEntries(["id", "in", "at", "page"].map((name) => [name, visit.get(name)]));
  return visit.load("document", values, (card) => {
    const isCase = card.steps.length > 0;
    const fields = Object.entries(card.fields).map(([name, value]) => `${name}: ${cut(value, 200)}`);
    const source = link(href("documents", { source: card.source }), shortSource(card.source));
    return [
      heading(card.title ?? card.document, {
        kind: isCase ? "Case" : "Document",
        about: separated([
          dateOf(card),
          source,
          card.title && card.title !== card.document && card.document,
          ...fields,
        ]),
        actions: [isCase && ["Process map", links.log(card.source)]],
      }),
      isOutside(card, visit) && note("It lies outside the filters, and is shown because a link named it."),
      isCase ? steps(card) : text(card.sentences, values.at, visit.returning),
    ];
  });
}

function isOutside({ date, steps: [first] }, visit) {
  const [day, since, until] = [date ?? first?.time?.slice(0, 10), visit.get("since"), visit.get("until")];
  return Boolean(since || until) && (!day || day < since || day > (until || day));
}

/** The sentence that starts with `sought` is marked, and brought into view. */
function text(paged, sought, returning) {
  const found = sought && paged.items.find((sentence) => sentence.text.startsWith(sought));
  const spans = new Map(
    paged.items.map((sentence) => [
      sentence,
      h(
        sentence === found ? "mark" : "span",
        {},
        withSpans(sentence.text, sentence.names, (words, { name }) =>
          h("a", { href: links.name(name), title: name }, words),
        ),
      ),
    ]),
  );
  const blocks = [...Map.groupBy(paged.items, (sentence) => sentence.block).values()].map((block) =>
    h(
      BLOCKS[block[0].kind],
      {},
      separated(
        block.map((sentence) => spans.get(sentence)),
        " ",
      ),
    ),
  );
  if (found && !returning) requestAnimationFrame(() => spans.get(found).scrollIntoView({ block: "center" }));
  const told = paged.items.flatMap((sentence) => sentence.occurrences.map((row) => clause(row, spans.get(sentence))));
  return [
    h(
      "div.sided",
      {},
      h("article", {}, blocks.length ? blocks : note("It has no text besides its title.")),
      told.length > 0 &&
        section(
          "What it tells",
          inPortions(told, (each) => each, 15),
        ),
    ),
    pager(paged),
  ];
}

/** Pointing at it shows its sentence. */
function clause(row, sentence) {
  const light = (on) => () => sentence.classList.toggle("lit", on);
  return h(
    "p.told",
    { onmouseenter: light(true), onmouseleave: light(false), onfocusin: light(true), onfocusout: light(false) },
    badge(row.status),
    link(links.occurrence(row), row.text),
  );
}

function steps({ steps: all }) {
  const column = (key, count) => (all.some((step) => step[key]) ? all.slice(0, count).map((step) => step[key]) : []);
  const row = ({ name, time, resource }, index) => {
    const sofar = {
      activity: column("name", index + 1),
      time: column("time", index + 1),
      resource: column("resource", index + 1),
    };
    const wait = time && all[index - 1]?.time && duration((new Date(time) - new Date(all[index - 1].time)) / 1000);
    return [
      name,
      time?.replace("T", " ").replace(/(\.\d+)?Z$/, ""),
      wait,
      resource,
      link(href("forecast", sofar), "Forecast from here"),
    ];
  };
  return grid(["Step", "Time (UTC)", "Wait", "Resource", ""], all.map(row));
}
