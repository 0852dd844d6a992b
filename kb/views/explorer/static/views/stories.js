// A story, step by step, and what a reader has learned.
import { h, section } from "../../pictures/dom.js";
import { inPortions } from "../../pictures/evidence.js";
import { form, heading } from "../parts.js";

export function story(visit) {
  const name = visit.get("name");
  return visit.load("story", { name }, (picture) => [
    heading(picture.title, {
      kind: "Story",
      about: `${picture.summary} Step through them: a fact that has ended is dashed.`,
    }),
    form("ask", [{ name: "q", label: "Ask this story", placeholder: "Where is…?", required: true }], "Ask", {
      story: name,
    }),
    visit.figure(picture),
    section(
      "As it was told",
      inPortions(
        picture.sentences,
        ([position, text]) => h("p", {}, h("span.muted", {}, `${position + 1}. `), text),
        20,
      ),
    ),
  ]);
}

export function reader(visit) {
  return visit.load("reader", { name: visit.get("name") }, (picture) => [
    heading(picture.title, {
      kind: "Learned reader",
      about: `What it has seen together in its examples. ${picture.summary}`,
    }),
    visit.figure(picture),
  ]);
}
