// One stay on one view: what it has asked the server for, and how it waits.
import { button, fill, h } from "../pictures/dom.js";
import { figure } from "../pictures/figure.js";
import { number } from "../pictures/format.js";
import { current, filters, remembered } from "./address.js";
import { Failure, call, callAddress } from "./api.js";
import { links } from "./links.js";
import { withCode } from "./parts.js";

const KEPT = 30; // replies, for Back and Forward
const HEADLINES = {
  NotFoundError: "Not found",
  ServerError: "The database does not answer",
  Cancelled: "Cancelled",
  Gone: "No connection",
};
const FINAL = ["NotFoundError", "InputError", "LimitError"]; // trying again would give the same

const replies = new Map();

export class Visit {
  #leaving = new AbortController();
  #loads = [];
  values = current();
  queries = new Set();

  /** A visit that is `returning`, by Back or Forward, shows what was shown before and asks nothing again. */
  constructor(returning) {
    this.returning = returning;
  }

  get(name) {
    return this.values.get(name) ?? "";
  }

  leave() {
    this.#leaving.abort();
  }

  settled() {
    return Promise.all(this.#loads);
  }

  /** The result of a call, within the filters unless `values` says otherwise. */
  async ask(name, values, { signal = this.#leaving.signal, onProgress } = {}) {
    const address = callAddress(name, { ...filters(), ...values });
    const reply = (this.returning && replies.get(address)) || (await call(address, { signal, onProgress }));
    replies.delete(address);
    replies.set(address, reply);
    if (replies.size > KEPT) replies.delete(replies.keys().next().value);
    reply.queries.forEach((text) => this.queries.add(text));
    return reply.result;
  }

  /** An element that shows a call's progress, and then `render(result)`; or why it failed, and `instead(error)`. */
  load(name, values, render, instead) {
    const element = h("div");
    const attempt = async () => {
      const cancelling = new AbortController();
      const signal = AbortSignal.any([cancelling.signal, this.#leaving.signal]);
      const waiting = progressBar(() => cancelling.abort());
      fill(element, waiting.element).ariaBusy = true;
      try {
        const result = await this.ask(name, values, { signal, onProgress: waiting.update });
        if (!signal.aborted) fill(element, render(result));
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        if (!this.#leaving.signal.aborted)
          fill(element, failure(error, attempt), FINAL.includes(error.kind) && instead?.(error));
      } finally {
        element.ariaBusy = false;
      }
    };
    this.#loads.push(attempt());
    return element;
  }

  /** A picture whose nodes lead somewhere, and whose names expand in place. */
  figure(picture) {
    const hasNames = Object.values(picture.nodes).some((node) => ["entity", "noun"].includes(node.kind));
    const neighbours = hasNames && (async (name) => (await this.ask("name", { name })).picture);
    return figure(picture, { links, neighbours, remembered, signal: this.#leaving.signal });
  }
}

function progressBar(cancel) {
  const started = Date.now();
  const [bar, label] = [h("progress", { "aria-label": "Progress" }), h("span", {}, "Working…")];
  const update = (progress) => {
    const { task = "Working…", done, total } = progress ?? {};
    const seconds = Math.floor((Date.now() - started) / 1000);
    if (total > 1) Object.assign(bar, { max: total, value: done });
    else bar.removeAttribute("value");
    fill(label, withCode(task), total > 1 && `: ${number(done)} of ${number(total)}`, seconds > 1 && ` (${seconds} s)`);
  };
  return { element: h("div.waiting", {}, bar, label, button("Cancel", cancel)), update };
}

function failure({ kind, message }, again) {
  return h(
    "div.notice",
    { role: "alert" },
    h("h2", {}, HEADLINES[kind] ?? "That did not work"),
    kind !== "Cancelled" && h("p", {}, withCode(message)),
    !FINAL.includes(kind) && button("Try again", again),
  );
}
