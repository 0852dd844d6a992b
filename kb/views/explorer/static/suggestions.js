// An input that suggests what the knowledge base holds, as it is typed into.
import { fill, h } from "../pictures/dom.js";
import { counted, shortSource } from "../pictures/format.js";
import { call, callAddress } from "./api.js";

const PAUSE = 90; // milliseconds after a key

let made = 0;

export function describe({ kind, times }) {
  if (!times) return kind;
  return kind === "verb" ? `verb, ${counted(times, "event")}` : counted(times, "mention");
}

/** Wraps `input` as a combobox. Only terms of one `kind` are offered, if it is given, and `choose` hears of a choice. */
export function suggesting(input, { kind, choose }) {
  const list = h("ul", { id: `suggestions-${++made}`, role: "listbox", "aria-label": "Suggestions", hidden: true });
  let terms = [],
    active = -1,
    timer,
    asking;

  function show(found, index = -1) {
    [terms, active] = [found, index];
    fill(
      list,
      terms.map((term, at) =>
        h(
          "li",
          { id: `${list.id}-${at}`, role: "option", "aria-selected": String(at === active), onclick: () => take(term) },
          h("span", {}, term.kind === "log" ? shortSource(term.text) : term.text),
          h("small", {}, describe(term)),
        ),
      ),
    );
    list.hidden = !terms.length;
    input.ariaExpanded = terms.length > 0;
    input.setAttribute("aria-activedescendant", list.children[active]?.id ?? "");
  }

  function forget() {
    clearTimeout(timer);
    asking?.abort();
  }

  function close() {
    forget();
    show([]);
  }

  function take(term) {
    input.value = term.text;
    close();
    choose?.(term);
  }

  async function ask() {
    asking = new AbortController();
    const { signal } = asking;
    const reply = await call(callAddress("suggest", { q: input.value }), { signal }).catch(() => ({ result: [] }));
    if (!signal.aborted) show(reply.result.filter((term) => !kind || term.kind === kind));
  }

  input.addEventListener("input", () => {
    forget();
    if (input.value.trim() && !input.value.includes("?")) timer = setTimeout(ask, PAUSE);
    else show([]);
  });
  input.addEventListener("keydown", (event) => {
    if (event.key === "ArrowDown" && terms.length) show(terms, (active + 1) % terms.length);
    else if (event.key === "ArrowUp" && terms.length) show(terms, (active > 0 ? active : terms.length) - 1);
    else if (event.key === "Enter" && active >= 0) take(terms[active]);
    else {
      if (event.key === "Enter" || event.key === "Escape") close();
      return;
    }
    event.preventDefault();
  });
  input.addEventListener("blur", close);
  list.addEventListener("mousedown", (event) => event.preventDefault()); // the input keeps the focus
  Object.assign(input, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: false });
  input.setAttribute("aria-controls", list.id);
  return h("div.suggesting", {}, input, list);
}
