// Sentences as evidence, and occurrences as rows.
// `links` gives the addresses that they lead to. The offline page has none.
import { button, fill, h, link, separated } from "./dom.js";
import { counted, cut, dateOf, shortSource } from "./format.js";

const AT_FIRST = 5;
const AT_A_TIME = 20;

/** What is not a plain fact says so in a word, and has its own kind of border. */
export const badge = (status) => status && status !== "done" && h("span.badge", { "data-status": status }, status);

/** `text`, with `wrap(words, span)` for each of `spans`. They count code points, as Python does. */
export function withSpans(text, spans, wrap) {
  const letters = [...text];
  const words = (start, end) => letters.slice(start, end).join("");
  const parts = [];
  let done = 0;
  for (const span of spans) {
    if (span.start < done) continue;
    parts.push(words(done, span.start), wrap(words(span.start, span.end), span));
    done = span.end;
  }
  return [...parts, words(done)];
}

export function citation(item, links, ...more) {
  const place = [item.source && shortSource(item.source), item.source !== item.document && cut(item.document, 40)];
  const fields = Object.entries(item.fields).map(([name, value]) => `${name}: ${value}`);
  const parts = [dateOf(item), link(links?.document(item), separated(place)), ...more, ...fields];
  return h("footer", {}, badge(item.label === "for" ? null : item.label), separated(parts));
}

export function quotation(item, links) {
  const spans = item.marks.map(([start, end]) => ({ start, end }));
  const words = withSpans(item.text, spans, (marked) => h("mark", {}, marked));
  const parties = links?.parties(item);
  return h(
    "blockquote",
    {},
    h("p", {}, link(links?.document(item), words)),
    citation(item, links, parties && link(parties, "occurrence")),
  );
}

/** The first few of `items`, and a button for more. */
export function inPortions(items, render, first = AT_FIRST) {
  const list = h("div.portions", {}, items.slice(0, first).map(render));
  const label = () => `Show more (${items.length - list.children.length} left)`;
  const more = button(label(), () => {
    list.append(...items.slice(list.children.length, list.children.length + AT_A_TIME).map(render));
    if (list.children.length < items.length) fill(more, label());
    else more.remove();
  });
  return h("div", {}, list, items.length > first && more);
}

export const quotations = (items, links) => inPortions(items, (item) => quotation(item, links));

/** A clause with its status, above its sentences, which are folded away. */
export function occurrence(row, links) {
  const sentences = h("details", {}, h("summary", {}, counted(row.evidence.length, "sentence")));
  sentences.addEventListener("toggle", () => sentences.append(quotations(row.evidence, links)), { once: true });
  return h(
    "div.occurrence",
    {},
    h("p.clause", {}, badge(row.status), link(links?.occurrence(row), row.text)),
    sentences,
  );
}
