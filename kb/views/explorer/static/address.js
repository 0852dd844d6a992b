// Addresses. A view is the last part of the path, and all that it shows is in the query, with the filters.

export const FILTERS = ["source", "since", "until", "where"];

export const viewName = () => location.pathname.split("/").at(-1);

export const current = () => new URLSearchParams(location.search);

/** A query string. A value may be a list, and one that is missing or empty is left out. */
export function query(values) {
  const pairs = Object.entries(values).flatMap(([name, value]) => {
    if (Array.isArray(value)) return value.map((each) => [name, each ?? ""]);
    return value || value === 0 ? [[name, value]] : [];
  });
  return pairs.length ? `?${new URLSearchParams(pairs)}` : "";
}

const valuesOf = (names) => Object.fromEntries(names.map((name) => [name, current().getAll(name)]));

export const filters = () => valuesOf(FILTERS);

/** Another view, with the same filters. */
export const href = (view, values = {}) => view + query({ ...filters(), ...values });

/** This view, with some values changed. */
export const changed = (values) => (viewName() || "./") + query({ ...valuesOf([...current().keys()]), ...values });

/** State that belongs in the address, and is no step for Back to undo: a table's order, a slider's place. */
export const remembered = {
  all: (name) => current().getAll(name),
  set: (name, value) => history.replaceState(history.state, "", changed({ [name]: value })),
};

/** Goes to an address. With `replace`, Back skips the one that is left. */
export function go(address, { replace = false } = {}) {
  history.replaceState({ scrolled: scrollY }, "");
  history[replace ? "replaceState" : "pushState"](null, "", address);
  dispatchEvent(new Event("moved"));
}
