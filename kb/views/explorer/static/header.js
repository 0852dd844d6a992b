// What stays above every view: the box, the links, the filters and the way to the view's Cypher.
import { button, fill, h } from "../pictures/dom.js";
import { shortSource } from "../pictures/format.js";
import { FILTERS, changed, current, go, href, viewName } from "./address.js";
import { call, callAddress } from "./api.js";
import { links } from "./links.js";
import { suggesting } from "./suggestions.js";

const box = h("input", {
  type: "text",
  autocomplete: "off",
  spellcheck: "false",
  enterkeyhint: "search",
  placeholder: "A name, a verb or a question",
  "aria-label": "A name, a verb or a question",
});
const fields = { source: h("select"), since: h("input", { type: "date" }), until: h("input", { type: "date" }) };
const panel = document.getElementById("filters");
const summary = h("summary");
const remark = h("span.muted");
const clear = button("Clear", () => refilter(Object.fromEntries(FILTERS.map((name) => [name, null]))));
let sources = [];

const refilter = (values) => go(changed({ ...values, page: null, open: null }));

export function startHeader() {
  const form = fill(
    document.getElementById("box"),
    suggesting(box, { choose: (term) => go(links.term(term)) }),
    h("button.primary", {}, "Go"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (box.value.trim()) go(href("search", { q: box.value.trim() }));
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input, select")) return;
    event.preventDefault();
    box.focus();
    box.select();
  });
  startFilters();
}

function startFilters() {
  const labels = { source: "Source", since: "From", until: "To" };
  fill(
    panel,
    summary,
    h(
      "div.buttons",
      {},
      Object.entries(fields).map(([name, field]) => h("label", {}, labels[name], field)),
      clear,
      remark,
    ),
  );
  const narrow = matchMedia("(max-width: 720px)");
  const fold = () => panel.toggleAttribute("open", !narrow.matches);
  narrow.addEventListener("change", fold);
  fold();
  for (const [name, field] of Object.entries(fields)) {
    const isHalfTyped = () => field.type === "date" && (field.value.startsWith("0") || field.validity.badInput);
    field.addEventListener("change", () => isHalfTyped() || refilter({ [name]: field.value }));
  }
  call(callAddress("sources", {})).then(
    ({ result }) => {
      sources = result.map((source) => source.name);
      showSources();
    },
    () => {},
  ); // the view says what is wrong
}

function showSources() {
  const chosen = current().get("source") ?? "";
  const names = new Set(["", ...sources, chosen]);
  fill(
    fields.source,
    [...names].map((name) => h("option", { value: name }, name ? shortSource(name) : "All sources")),
  ).value = chosen;
}

/** Makes the header agree with the address. `unfiltered` says why the filters do not apply, if they do not. */
export function updateHeader(unfiltered) {
  const values = current();
  box.value = values.get("story") ? "" : (values.get("q") ?? "");
  for (const link of document.querySelectorAll("[data-view]")) {
    link.href = href(link.dataset.view);
    link.ariaCurrent = link.dataset.view === viewName() ? "page" : null;
  }
  showSources();
  for (const [name, field] of Object.entries(fields)) {
    if (field.value !== (values.get(name) ?? "")) field.value = values.get(name) ?? "";
    field.disabled = Boolean(unfiltered);
  }
  const set = FILTERS.filter((name) => values.has(name)).length;
  clear.hidden = !set;
  panel.classList.toggle("set", set > 0);
  fill(summary, set ? `Filters (${set})` : "Filters");
  fill(remark, unfiltered || values.getAll("where").join(", "));
}
