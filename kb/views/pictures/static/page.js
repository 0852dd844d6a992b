// The offline page of `kb show`: one picture and its timeline. Nothing in it leads elsewhere.
import { h, section } from "./dom.js";
import { figure } from "./figure.js";
import { timeline } from "./timeline.js";

const picture = JSON.parse(document.getElementById("data").textContent);

document
  .querySelector("main")
  .append(
    h(
      "div",
      {},
      h("header.heading", {}, h("h1", {}, picture.title), h("p.muted", {}, picture.summary)),
      figure(picture),
      picture.timeline.length > 0 && section("Timeline", timeline(picture.timeline)),
      h(
        "p.muted.closing",
        {},
        "This is one fixed picture. To search, and to open its names, run ",
        h("code", {}, "kb explore"),
        ".",
      ),
    ),
  );
