// The queries behind a view, to copy into Neo4j Browser.
import { button, fill, h } from "../pictures/dom.js";

export function showCypher(queries) {
  const dialog = h(
    "dialog",
    { "aria-label": "Cypher", onclose: () => dialog.remove() },
    button("×", () => dialog.close(), { class: "close", "aria-label": "Close" }),
    h("h2", {}, "The Cypher behind this view"),
    h(
      "p.muted",
      {},
      queries.length
        ? [
            "Each query has its values filled in. Paste one into Neo4j Browser, which ",
            h("code", {}, "kb browser"),
            " opens.",
          ]
        : "This view has run no query yet.",
    ),
    queries.map(entry),
  );
  document.body.append(dialog);
  dialog.showModal();
}

/** A query opens with a comment on what it finds. */
function entry(text, index) {
  const comment = text.match(/^(\/\/.*\n)*/)[0];
  const purpose = comment
    .replace(/\s*\/\/\s*/g, " ")
    .replaceAll("$limit ", "")
    .replaceAll("$", "")
    .trim()
    .split(/[.:] /)[0];
  const copy = button("Copy", () =>
    navigator.clipboard.writeText(text).then(
      () => fill(copy, "Copied"),
      () => fill(copy, "Not allowed"),
    ),
  );
  return h(
    "div.query",
    {},
    h("details", { open: index === 0 }, h("summary", {}, purpose || "A query"), h("pre", { tabindex: 0 }, text)),
    copy,
  );
}
