// Where each thing on a page leads.
import { href } from "./address.js";

const MOST_SENTENCES = 300; // of one occurrence, which keeps its address within what a server takes
const OPENING = 60; // characters, by which a document's page finds a sentence

const TERMS = {
  name: (name) => href("name", { name }),
  verb: (verb) => href("verb", { verb }),
  story: (name) => href("story", { name }),
  reader: (name) => href("reader", { name }),
  log: (name) => href("log", { name, source: null }),
  question: (q) => href("ask", { q }),
  table: (q) => href("table", { q }),
};

const fromArchive = (item) => item.source && item.source !== item.document;
const isCase = (item) => item.text.includes(" → ");

export const links = {
  ...TERMS,

  term: ({ kind, text }) => TERMS[kind](text),

  occurrence({ evidence, status }) {
    const node = evidence.flatMap((item) => item.nodes.slice(0, 1)).slice(0, MOST_SENTENCES);
    return node.length ? href("occurrence", { node, status }) : null;
  },

  /** Evidence from a story or a lexicon has no document, and a remembered case no one sentence. */
  document(item) {
    if (!fromArchive(item)) return null;
    const at = item.text && !isCase(item) ? [...item.text].slice(0, OPENING).join("") : null;
    return href("document", { id: item.document, in: item.source, at });
  },

  parties: (item) => (fromArchive(item) && !isCase(item) ? links.occurrence({ evidence: [item] }) : null),

  tie: (a, b) => a.kind === "entity" && b.kind === "entity" && href("connect", { a: a.name, b: b.name }),

  /** For a node of a graph. */
  node(node) {
    if (node.status) return { label: "Open the occurrence", href: links.occurrence(node) };
    if (node.kind === "step") return { label: "What follows it?", href: href("forecast", { activity: node.name }) };
    const term = { entity: TERMS.name, noun: TERMS.name, verb: TERMS.verb }[node.kind];
    return term && { label: "Open its page", href: term(node.name) };
  },
};
