"""Stored names: finding them, how documents use them, what users have declared, and joins kept as `Cache`."""

import difflib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from graph.connection import Graph, Queries
from graph.steady import read_once
from reasoning.batching import in_batches
from reasoning.gathering.spellings import Declaration, Index, Probe, Spelling, Usage
from reasoning.identity import digest
from reasoning.names import HONORIFICS, TABLE_MARK, entity_key, initials, letters

_NEIGHBOURS = 500  # names on each side of a term, in alphabetical order, among which a misspelling is sought
_FEW = 200  # mentions
_BATCH = 5_000  # names in one query
_ADDRESSES = f"(?i)({'|'.join(sorted(HONORIFICS))})([. ].*)?"  # what the first four letters of a mention may be

IdentityRow = tuple[str, str | None, list[tuple[str, str | None]]]  # name, kind, and each key with its reason


class Sought(NamedTuple):
    """Whose events are wanted."""

    name: str
    keys: list[str]
    others: Sequence[str] = ()  # names that may share one of the keys, and are someone else's

    def parameters(self) -> dict[str, Any]:
        return {"keys": self.keys, "others": [name.lower().replace(".", "") for name in self.others]}


def search_forms(key: str) -> tuple[str | None, str | None]:
    """A proper name's `backwards` and `initials`. One of a single word needs neither."""
    return (_backwards(key), initials(key)) if " " in key else (None, None)


def _backwards(key: str) -> str:
    return letters(key)[::-1]


def index_names(graph: Graph) -> None:
    """Give their search forms to the names that an earlier format stored."""
    keys = [row["key"] for row in graph.read("entities/names", unindexed=True)]
    for some in in_batches(keys, lambda _: 1, _BATCH):
        graph.write("entities/index", rows=[[key, *search_forms(key)] for key in some])


@dataclass
class LookedUp:
    """What the graph has said of names. The indexes of one task may share it."""

    found: dict[Probe, list[Spelling]] = field(default_factory=dict)
    statements: dict[tuple[str, str], int] = field(default_factory=dict)
    usage: dict[str, Usage] = field(default_factory=dict)
    declared: dict[str, Any] | None = None


class NameIndex:
    """The names that one task has looked up. It is not kept, since the graph may change."""

    def __init__(self, graph: Queries, known: LookedUp | None = None) -> None:
        known = known or LookedUp()
        self._graph, self._found, self._statements, self._usage = graph, known.found, known.statements, known.usage
        row = known.declared = known.declared or read_once(graph, "entities/declarations")[0]
        self.size: int = row["entities"]
        self.declarations: Sequence[Declaration] = [
            Declaration(Spelling(keys[0], names[0], 0, stored[0]), Spelling(keys[1], names[1], 0, stored[1]), same)
            for keys, names, stored, same in row["declarations"]
        ]

    def fetch(self, probes: Iterable[Probe]) -> None:
        new = [probe for probe in dict.fromkeys(probes) if probe not in self._found]
        self._found |= {probe: [] for probe in new}
        for some in in_batches(new, lambda _: 1, 4 * _BATCH):
            for search, value, key, name, mentions, *alias in self._search(some):
                self._found[search, value].append(Spelling(key, name, mentions))
                if alias:
                    self._statements[(key, value) if alias[0] else (value, key)] = alias[1]

    def _search(self, probes: Iterable[Probe]) -> list[list]:
        values = defaultdict(list)
        for search, value in probes:
            values[search].append([value, _backwards(value)] if search in ("letters", "end") else value)
        plain = {"letters": values["letters"], "initials": values["initials"], "aliases": values["aliases"]}
        rows = self._graph.read(
            "entities/find",
            tables=values["table"],
            keys=values["key"],
            starts=values["start"],
            ends=values["end"],
            **plain,
        )
        return rows[0]["found"]

    def find(self, search: Index, value: str) -> Sequence[Spelling]:
        return self._found[search, value]

    def statements(self, alias: str, full: str) -> int:
        return self._statements.get((alias, full), 0)

    def study(self, names: Collection[Spelling]) -> None:
        keys = [name.key for name in names if name.mentions and name.key not in self._usage]
        for some in in_batches(keys, lambda _: 1, _BATCH):
            rows = self._graph.read("entities/usage", keys=some, addresses=_ADDRESSES, few=_FEW)[0]["usage"]
            self._usage |= {key: _usage(*found) for key, *found in rows}

    def usage(self, name: Spelling) -> Usage:
        return self._usage.get(name.key, Usage())


def _usage(mentions: list[list], descriptions: list[list], beside: list[str]) -> Usage:
    heads, addresses, nouns = Counter[str](), Counter[str](), Counter[str]()
    for head, opening, _, times in mentions:
        heads[(head or "").lower()] += times
        if opening:
            addresses[opening.replace(".", " ").split()[0].lower()] += times
    for head, times in descriptions:
        nouns[(head or "").lower()] += times
    return Usage(heads, addresses, nouns, sum(times for _, _, located, times in mentions if located), beside)


def written_names(graph: Queries, keys: Iterable[str]) -> dict[str, list[str]]:
    """The names that documents have for each key, the commonest first."""
    found = defaultdict(list)
    for some in in_batches(keys, lambda _: 1, _BATCH):
        rows = graph.read("entities/spellings", keys=some)[0]["spellings"]
        for key, name, _ in sorted(rows, key=lambda row: (row[2], row[1]), reverse=True):
            found[key].append(name)
    return dict(found)


def stored_keys(graph: Queries, keys: Sequence[str]) -> list[str]:
    stored = {row["key"] for row in graph.read("entities/stored", keys=keys)}
    return [key for key in keys if key in stored]


def all_names(graph: Queries) -> Iterator[str]:
    return (row["name"] for row in graph.stream("entities/names", unindexed=False))


def stale_identities(graph: Queries) -> str | None:
    """The stamp that the `JoinedName` nodes should have, unless they have it."""
    row = graph.read("entities/stamp")[0]
    stamp = digest(list(map(str, row["state"])))
    return None if stamp == row["written"] else stamp


def replace_identities(tx: Queries, rows: Sequence[IdentityRow], stamp: str) -> None:
    """Nothing is written if the archive has changed since it had this `stamp`."""
    if stale_identities(tx) == stamp:
        tx.write("entities/drop_identities")
        tx.write("entities/create_identities", rows=rows, stamp=stamp)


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
    longer = [other for other in sorted(names) if other.startswith((f"{key} ", key + TABLE_MARK))]
    plain = {other.partition(TABLE_MARK)[0]: other for other in names}
    close = [plain[other] for other in difflib.get_close_matches(key, plain, limit, cutoff=0.7)]
    return list(dict.fromkeys(names[other] for other in (*longer, *close)))[:limit]
