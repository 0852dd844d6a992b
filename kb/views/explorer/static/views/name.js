// A name's page, and its longer timeline.
import { h, link, section, separated } from "../../pictures/dom.js";
import { counted, number } from "../../pictures/format.js";
import { timeline } from "../../pictures/timeline.js";
import { changed, href } from "../address.js";
import { links } from "../links.js";
import { bars, chips, form, heading, note } from "../parts.js";
import { alternatives } from "./search.js";

const LONGER = 30; // rows
const OTHERS = 10;

export function name(visit) {
  const asked = visit.get("name");
  const render = ({ profile, card, picture }) => [
    heading(profile.name, {
      about: separated([card ? card.kind : "common noun", counted(profile.mentions, "mention"), profile.note]),
      actions: [
        ["All its events", href("occurrences", { name: profile.name })],
        card && ["Connect to…", href("connect", { a: profile.name })],
        card && ["What may it do next?", href("forecast", { subject: profile.name })],
      ],
    }),
    card && others("It may be short for", card.readings),
    profile.occurrences.length > 0 && visit.figure(picture),
    h(
      "div.sided",
      {},
      section(
        "Timeline",
        profile.timeline.length
          ? timeline(profile.timeline, links)
          : note("Nothing that it took part in can be placed in time."),
        card &&
          profile.timeline.length > 0 &&
          h("a.button", { href: href("timeline", { name: profile.name, top: LONGER }) }, "A longer timeline"),
      ),
      h("div", {}, neighbours(profile), card && spellings(card)),
    ),
  ];
  return visit.load("name", { name: asked }, render, () => alternatives(visit, asked));
}

function neighbours({ name: own, named, neighbours: found }) {
  return (
    found.length > 0 &&
    section(
      "Neighbours",
      h("p.muted", {}, "By the sentences in which both take part."),
      bars(
        found.map(({ name: other, times }) => ({
          label: link(links.name(other), other),
          share: times / found[0].times,
          figure: named
            ? h(
                "a",
                { href: href("connect", { a: own, b: other }), title: `How ${own} and ${other} are connected` },
                number(times),
              )
            : number(times),
        })),
      ),
    )
  );
}

const others = (title, names) =>
  names.length > 0 &&
  h("div.others", {}, h("h3", {}, title), chips(names.slice(0, OTHERS).map((each) => [each, links.name(each)])));

function spellings({ spellings: found, different }) {
  return section(
    "Spellings",
    h(
      "ul.plain",
      {},
      found.map(({ name: spelling, mentions, why }) =>
        h(
          "li",
          {},
          h("div.labelled", {}, h("span", {}, spelling), mentions > 0 && h("b", {}, number(mentions))),
          why && h("p.muted", {}, why),
        ),
      ),
    ),
    others("Declared to be someone else", different),
  );
}

export function timelinePage(visit) {
  const names = visit.values.getAll("name");
  const top = visit.get("top") || 12;
  const render = ({ rows, note: remark }) => [
    note(remark),
    timeline(rows, links),
    rows.length >= top && h("a.button", { href: changed({ top: 2 * top }) }, "Twice as many rows"),
  ];
  return [
    heading(names.join(" and ") || "A timeline", {
      kind: "Timeline",
      actions: names.map((each) => [`Open ${each}`, links.name(each)]),
    }),
    form(
      "timeline",
      [{ name: "name", label: names.length ? "Only what also involves" : "Name", suggest: "name", required: true }],
      "Show",
      { name: names, top },
    ),
    names.length > 0 && visit.load("timeline", { name: names, top }, render),
  ];
}
