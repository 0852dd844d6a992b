// Shows the view that the address names, now and whenever it changes.
import { fill, h } from "../pictures/dom.js";
import { go, href, viewName } from "./address.js";
import { showCypher } from "./cypher.js";
import { startHeader, updateHeader } from "./header.js";
import { heading } from "./parts.js";
import { ask } from "./views/ask.js";
import { connect } from "./views/connect.js";
import { documentPage, documents } from "./views/documents.js";
import { forecast } from "./views/forecast.js";
import { home } from "./views/home.js";
import { log } from "./views/log.js";
import { name, timelinePage } from "./views/name.js";
import { occurrence, occurrences } from "./views/occurrences.js";
import { search } from "./views/search.js";
import { reader, story } from "./views/stories.js";
import { table } from "./views/table.js";
import { verb } from "./views/verb.js";
import { Visit } from "./visit.js";

const VIEWS = new Map(
  Object.entries({
    "": home,
    search,
    name,
    timeline: timelinePage,
    verb,
    occurrence,
    occurrences,
    document: documentPage,
    documents,
    ask,
    table,
    connect,
    forecast,
    story,
    reader,
    log,
  }),
);

const main = document.querySelector("main");
let visit;

const nowhere = () => [heading("There is no such view"), h("a", { href: href("./") }, "Go to the first page")];

async function show({ returning = false } = {}) {
  const isFirst = !visit;
  visit?.leave();
  const own = (visit = new Visit(returning));
  const outside = ["story", "reader"].includes(viewName()) || own.get("story");
  updateHeader(outside && "Filters restrict the archive, and not a story or a reader.");
  document.title = "kb";
  fill(main, (VIEWS.get(viewName()) ?? nowhere)(own));
  scrollTo(0, 0);
  if (!isFirst && !document.activeElement.closest("#filters")) main.focus({ preventScroll: true });
  const scrolled = returning && history.state?.scrolled;
  await own.settled();
  if (scrolled) afterLayout(() => own === visit && scrollTo(0, scrolled));
}

/** Figures take their height in the frame after they are measured. */
const afterLayout = (act) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(act)));

function followLink(event) {
  const link = event.target.closest("a[href]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  go(link.href);
}

history.scrollRestoration = "manual";
addEventListener("moved", () => show());
addEventListener("popstate", () => show({ returning: true }));
document.addEventListener("click", followLink);
document.getElementById("cypher").addEventListener("click", () => showCypher([...visit.queries]));
startHeader();
show();
