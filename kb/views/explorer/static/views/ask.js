// An answer, with its confidence and evidence.
import { h, link, section } from "../../pictures/dom.js";
import { badge, inPortions, quotations } from "../../pictures/evidence.js";
import { percent } from "../../pictures/format.js";
import { FILTERS, changed } from "../address.js";
import { links } from "../links.js";
import { bars, heading, note, perhapsName } from "../parts.js";

const UNFILTERED = Object.fromEntries(FILTERS.map((name) => [name, null]));

export function ask(visit) {
  const [q, story, explain] = ["q", "story", "explain"].map((name) => visit.get(name));
  const actions = [
    story
      ? [`Open the story ${story}`, links.story(story)]
      : /^(who|what|which|where|when)\b/i.test(q) && ["As a table", links.table(q)],
    !explain && ["How was it weighed?", changed({ explain: 1 })],
  ];
  return [
    heading(q, { kind: "Question", actions }),
    visit.load("ask", { q, story, explain, ...(story && UNFILTERED) }, (answer) => answered(answer, explain)),
  ];
}

function answered(answer, explain) {
  const leads = answer.origin === "story" ? { ...links, document: (item) => links.story(item.document) } : links;
  const listed = (title, items) => items.length > 0 && section(title, quotations(items, leads));
  return h(
    "div.reading",
    {},
    h("div.answer", {}, answer.answers.length ? verdict(answer) : h("p.first", {}, "Unknown"), note(answer.note)),
    listed(answer.origin === "prediction" ? "The cases behind it" : "Evidence", answer.evidence),
    listed("The nearest facts, which are not an answer", answer.nearest),
    explain &&
      section(
        "What was weighed",
        answer.candidates.length
          ? bars(answer.candidates.map((each) => candidate(each, leads)))
          : note("No candidates were weighed for this question."),
      ),
  );
}

function verdict({ answers, labels, confidence, origin }) {
  const [first, ...others] = answers.map((text, index) => [
    badge(labels[index]),
    origin === "archive" ? perhapsName(text) : link(null, text),
  ]);
  return [
    h("p.first", {}, first),
    bars([
      {
        label: others.length ? "Confidence in this first answer" : "Confidence",
        share: confidence,
        figure: percent(confidence),
      },
    ]),
    others.length > 0 && [h("h3", {}, "Also"), inPortions(others, (other) => h("p.also", {}, other), 15)],
  ];
}

function candidate({ answer, confidence, reasons_for: pros, reasons_against: cons, evidence }, leads) {
  const reasons = (title, items) => items.length > 0 && h("p.muted", {}, h("b", {}, title), items.join("; "));
  const more = [reasons("For: ", pros), reasons("Against: ", cons), quotations(evidence.slice(0, 1), leads)];
  return { label: answer, share: confidence, figure: percent(confidence), more };
}
