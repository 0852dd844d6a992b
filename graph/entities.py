"""Which entities a name stands for: by its spelling, by what documents say, and by what users have declared."""

import difflib
from collections.abc import Sequence
from typing import NamedTuple

from graph.connection import Queries
from reasoning.identity import digest
from reasoning.names import common_key, entity_key

_NEIGHBOURS = 500  # names on each side of a term, in alphabetical order, among which a misspelling is sought


class KnownAs(NamedTuple):
    keys: list[str]  # the name's own key first
    names: list[str]  # its other names: tickers, acronyms, and those declared the same
    others: list[str]  # names declared to be someone else's, which may share a key with it: "Acme Inc", "Acme Ltd"


def entity_keys(graph: Queries, name: str) -> list[str]:
    """The keys of the stored entities that `name` stands for, as a proper name or a common noun; perhaps none."""
    named = identify(graph, [name])[0].keys
    keys = [common_key(name), *named] if name.islower() else [*named, common_key(name)]
    stored = {row["key"] for row in graph.read("entities/stored", keys=keys)}
    return [key for key in keys if key in stored]


def identify(graph: Queries, names: Sequence[str]) -> list[KnownAs]:
    """Follow aliases and declarations from each name, never into one that is declared different."""
    links: dict[str, list[dict]] = {}
    wanted = {entity_key(name) for name in names}
    while wanted:
        links |= {key: [] for key in wanted}
        rows = graph.read("entities/links", keys=sorted(wanted))
        for row in rows:
            links[row["key"]].append(row)
        wanted = {row["other_key"] for row in rows if row["same"]} - links.keys()
    return [_identity(name, links) for name in names]


def _identity(name: str, links: dict[str, list[dict]]) -> KnownAs:
    own = entity_key(name)
    reached, others = {own: name}, {}
    queue = [own]
    for key in queue:
        for row in links[key]:
            # Two spellings of one key are told apart by the spelling that was asked for.
            if not row["same"] and (row["other_key"] != key or row["name"].casefold() == reached[key].casefold()):
                others[row["other_name"]] = row["other_key"]
        for row in links[key]:
            if row["same"] and row["other_key"] not in reached and row["other_key"] not in others.values():
                reached[row["other_key"]] = row["other_name"]
                queue.append(row["other_key"])
    return KnownAs(list(reached), list(reached.values())[1:], sorted(others))


def declare_names(graph: Queries, a: str, b: str, same: bool) -> None:
    """Record a user's word on two names, in place of any earlier word on that pair."""
    names = sorted((a, b), key=str.casefold)
    keys = [entity_key(name) for name in names]
    pair = sorted(keys) if keys[0] != keys[1] else [name.casefold() for name in names]
    caption = f"{names[0]} is {'' if same else 'not '}{names[1]}"
    graph.write("entities/declare", key=digest(pair), name=caption, names=names, keys=keys, same=same)


def nearest_names(graph: Queries, term: str, limit: int = 5) -> list[str]:
    """Stored names that begin with `term` or are spelled much like it."""
    key = entity_key(term)
    names = dict(graph.read("entities/neighbours", key=key, limit=_NEIGHBOURS)[0]["names"])
    longer = [other for other in sorted(names) if other.startswith(f"{key} ")]
    close = difflib.get_close_matches(key, names, limit, cutoff=0.7)
    return list(dict.fromkeys(names[other] for other in (*longer, *close)))[:limit]
