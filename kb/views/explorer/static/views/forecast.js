// The four kinds of forecast, each with the remembered cases behind it.
import { h, link, section, separated } from "../../pictures/dom.js";
import { quotations } from "../../pictures/evidence.js";
import { counted, duration, percent } from "../../pictures/format.js";
import { href } from "../address.js";
import { links } from "../links.js";
import { bars, form, heading, note } from "../parts.js";

const UNFOLDED = 3; // predictions whose cases are shown at once

/** By the name of its call. A forecast is asked for when the address has one of its `keys`. */
const KINDS = {
  predict: {
    title: "What may follow",
    keys: ["event"],
    fields: [
      { name: "event", label: "After this event or step", placeholder: "the company buys shares", required: true },
      { name: "context", label: "What came before (optional)" },
    ],
    render: (result) => predictions(result, ({ text }) => link(href("forecast", { event: text }), text)),
  },
  dated: {
    title: "Who does what next",
    keys: ["subject", "object"],
    fields: [
      { name: "subject", label: "Who acts", suggest: "name" },
      { name: "verb", label: "Verb (optional)", suggest: "verb" },
      { name: "object", label: "Or: who is acted on", suggest: "name" },
      { name: "on", label: "On (optional)", type: "date" },
    ],
    render: (result) =>
      predictions(result, ({ subject, verb, object }) =>
        separated([link(links.name(subject), subject), link(links.verb(verb), verb), link(links.name(object), object)]),
      ),
  },
  case: {
    title: "A case's next step",
    keys: ["activity"],
    fields: [{ name: "activity", label: "A step that it has taken", required: true }],
    render: ([result], visit) => runningCase(result, visit.values.getAll("activity")),
  },
  order: {
    title: "Which comes first",
    keys: ["a"],
    fields: [
      { name: "a", label: "One step", required: true },
      { name: "b", label: "Another", required: true },
      { name: "context", label: "In this scenario (optional)", placeholder: "ride a train" },
    ],
    render: (result, visit) => ordering(result, visit.get("a"), visit.get("b")),
  },
};

export function forecast(visit) {
  const [name, kind] = Object.entries(KINDS).find(([, { keys }]) => keys.some((key) => visit.get(key))) ?? [];
  if (!kind) {
    return [
      heading("Forecast", {
        about:
          "From what this knowledge base remembers. The first of each kind can take a minute, since it is fitted then.",
      }),
      Object.values(KINDS).map(({ title, fields }) => section(title, form("forecast", fields, "Forecast"))),
    ];
  }
  const names = [...kind.fields.map((field) => field.name), "time", "resource"];
  const values = Object.fromEntries(names.map((each) => [each, visit.values.getAll(each)]));
  return [
    heading(kind.title, { kind: "Forecast", actions: [["Other forecasts", href("forecast")]] }),
    name === "case"
      ? [
          h("p", {}, "So far: ", h("b", {}, values.activity.join(" → "))),
          form("forecast", kind.fields, "Add the step", { activity: values.activity }),
        ]
      : form(
          "forecast",
          kind.fields.map((field) => ({ ...field, value: visit.get(field.name) })),
          "Forecast",
        ),
    h(
      "div.reading",
      {},
      visit.load(name, values, (result) => kind.render(result, visit)),
    ),
  ];
}

function predictions(result, label) {
  const cases = ({ evidence }, index) =>
    evidence.length > 0 &&
    h(
      "details",
      { open: index < UNFOLDED },
      h("summary", {}, `${counted(evidence.length, "case")} behind it`),
      quotations(evidence, links),
    );
  return [
    note(result.note ?? (!result.predictions.length && "Nothing is predicted.")),
    h(
      "div.chances",
      {},
      bars(
        result.predictions.map((each, index) => ({
          label: label(each),
          share: each.probability,
          figure: percent(each.probability),
          more: cases(each, index),
        })),
      ),
    ),
  ];
}

/** Each prediction leads to the case that has taken that step too. */
function runningCase(result, steps) {
  const left = result.remaining_seconds;
  return [
    left !== null &&
      h("p", {}, "Time left after its last step: ", h("b", {}, `${left >= 2 ? "about " : ""}${duration(left)}`)),
    predictions(result, ({ text }) => link(text !== "(end)" && href("forecast", { activity: [...steps, text] }), text)),
  ];
}

function ordering({ a_first: chance, evidence, note: remark }, a, b) {
  const way = (first, second, share) => ({ label: `“${first}” before “${second}”`, share, figure: percent(share) });
  return [
    note(remark),
    h("div.chances", {}, bars([way(a, b, chance), way(b, a, 1 - chance)])),
    evidence.length > 0 && section(`The cases for and against “${a}” coming first`, quotations(evidence, links)),
  ];
}
