// Building elements. Text reaches a page only as text nodes, so a document's markup is never run or rendered.

/** h("a.chip", { href, onclick }, "text", child). Attributes and children that are null or false are left out. */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(element.style, value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const section = (title, ...children) => h("section", {}, h("h2", {}, title), children);

export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, label);

/** A link, or plain text where there is no address. */
export const link = (href, ...children) => h(href ? "a" : "span", { href }, children);

export const separated = (items, separator = " · ") =>
  items.filter(Boolean).flatMap((item, index) => (index ? [separator, item] : [item]));

/** Calls `redraw` with the element's width, once it is on the page and whenever that changes. */
export function onWidth(element, redraw) {
  let known = 0;
  new ResizeObserver(() =>
    requestAnimationFrame(() => {
      const width = element.clientWidth;
      if (width && width !== known) redraw((known = width));
    }),
  ).observe(element);
}

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name.replace(/[^\p{L}\p{N}.]+/gu, "-").replace(/-+\./, ".") }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
