// Small pieces that several views share.
import { h, link } from "../pictures/dom.js";
import { number } from "../pictures/format.js";
import { changed, go, href } from "./address.js";
import { suggesting } from "./suggestions.js";

/** A view's heading, which also names the tab. */
export function heading(title, { kind, before, about, actions = [] } = {}) {
  document.title = `${title} · kb`;
  const buttons = actions.filter(Boolean).map(([label, address]) => h("a.button", { href: address }, label));
  return h(
    "header.heading",
    {},
    h("div", {}, kind && h("p.kind", {}, kind), h("h1", {}, before, title), about && h("p.muted", {}, about)),
    buttons.length > 0 && h("div.buttons", {}, buttons),
  );
}

/** kb's messages put commands in backticks. */
export const withCode = (text) => text.split("`").map((part, index) => (index % 2 ? h("code", {}, part) : part));

export const note = (text) => text && h("p.note", {}, withCode(text));

/** Each item is [label, address, detail]. */
export const chips = (items) =>
  h(
    "ul.chips",
    {},
    items.map(([label, address, detail]) =>
      h("li", {}, h("a", { href: address }, label, detail && h("small", {}, detail))),
    ),
  );

/** Each item is { label, share, figure, more }: a bar as long as its share, with whatever goes below it. */
export const bars = (items) =>
  h(
    "ol.bars",
    {},
    items.map(({ label, share, figure, more }) =>
      h(
        "li",
        {},
        h("div.labelled", {}, h("span", {}, label), h("b", {}, figure)),
        h("div.track", {}, h("div", { style: { width: `${100 * share}%` } })),
        more,
      ),
    ),
  );

/** Each heading is a string or a whole cell, and each row a list of what its cells hold. */
export const grid = (headings, rows) =>
  h(
    "div.grid",
    {},
    h(
      "table",
      {},
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          headings.map((each) => (each instanceof Node ? each : h("th", {}, each))),
        ),
      ),
      h(
        "tbody",
        {},
        rows.map((cells) =>
          h(
            "tr",
            {},
            cells.map((cell, index) =>
              h("td", { "data-heading": headings[index].textContent ?? headings[index] }, cell && h("div", {}, cell)),
            ),
          ),
        ),
      ),
    ),
  );

/** The way to the pages before and after. By default each is a step for Back; `turn(page)` makes it none. */
export function pager({ page, size, total }, turn) {
  const last = Math.ceil(total / size);
  if (last <= 1 && page === 1) return null;
  const step = (label, to) => {
    const there = to >= 1 && to <= last && to !== page;
    if (turn) return h("button", { type: "button", disabled: !there, onclick: () => turn(to) }, label);
    return there ? h("a.button", { href: changed({ page: to }) }, label) : h("button", { disabled: true }, label);
  };
  const span = page > last ? "none" : `${number((page - 1) * size + 1)}–${number(Math.min(page * size, total))}`;
  return h(
    "nav.pager",
    { "aria-label": "Pages" },
    step("First", 1),
    step("Previous", page - 1),
    h("span", {}, `${span} of ${number(total)}`),
    step("Next", page + 1),
    step("Last", last),
  );
}

/**
 * A form that leads to a view. Each field is { name, label, value } and any attributes of its input; with `suggest`,
 * it offers the names or verbs that fit. `fixed` values go along with them.
 */
export function form(view, fields, action, fixed = {}) {
  const inputs = fields.map(({ label, suggest, ...attributes }) => {
    const input = h("input", { type: "text", autocomplete: "off", ...attributes });
    return h("label", {}, h("span", {}, label), suggest ? suggesting(input, { kind: suggest }) : input);
  });
  const onsubmit = (event) => {
    event.preventDefault();
    const typed = [...new FormData(event.target)].map(([name, value]) => [name, value.trim()]);
    const values = { ...fixed };
    for (const [name, value] of typed.filter(([, each]) => each)) values[name] = [values[name] ?? [], value].flat();
    go(href(view, values));
  };
  return h("form.fields", { onsubmit }, inputs, h("button.primary", {}, action));
}

/** Answers and cells are plain text. One that starts and ends like a name may have a page. */
export const perhapsName = (text) =>
  link(/^(the )?\p{Lu}(\S*|.* [\p{Lu}\d]\S*)$/u.test(text) && href("search", { q: text }), text);
