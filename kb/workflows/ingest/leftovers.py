"""Items with no id that a file gave before and no longer holds: dropped with `replace`, and else only counted."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial

from graph import additions, items
from graph.connection import Queries
from graph.items import Label, Stored
from kb.workflows.ingest.moves import Home, Moves
from kb.workflows.ingest.report import IngestReport
from kb.workspace import Workspace
from reasoning.identity import NO_FILE, Identity, plain_words

RARE_WORDS = 5  # of an edited row, by which its new version is sought


@dataclass
class _File:
    held: set[str] = field(default_factory=set)  # the keys of its items that have no id
    added: list[str] = field(default_factory=list)
    whole: str | None = None  # the key of the one document that it is, once that is stored


class Leftovers:
    def __init__(self, ws: Workspace, label: Label, moves: Moves, report: IngestReport) -> None:
        self._ws, self._label, self._moves, self._report = ws, label, moves, report
        self._files: dict[Home, _File] = defaultdict(_File)
        self._held: set[str] = set()
        self._spoiled: set[str] = set()
        self._heirs: dict[str, Identity] = {}  # by the key of what each is a new version of
        self._outcomes: dict[str, str] = {}  # of the items that may turn out to have replaced something

    def hold(self, identity: Identity) -> None:
        file = self._files[Home(identity.source, identity.place)]
        if identity.id is None:
            file.held.add(key := identity.key)
            self._held.add(key)

    def not_held(self, keys: Iterable[str]) -> list[str]:
        return [key for key in keys if key not in self._held and key not in self._heirs]

    def spoil(self, place: str) -> None:
        """Part of this file was not read, so what seems lost may be there."""
        self._spoiled.add(place)

    def succeed(self, identity: Identity, keys: Iterable[str]) -> bool:
        """Take `identity` for the new version of one of these, if one is free."""
        for key in self.not_held(keys)[:1]:
            self._heirs[key], self._outcomes[identity.key] = identity, ""
            return True
        return False

    def note(self, identity: Identity, outcome: str) -> None:
        if identity.id is None:
            file, key = self._files[Home(identity.source, identity.place)], identity.key
            file.added += [key] * (outcome == "added")
            file.whole = key if identity.whole_file else None
            if file.whole or key in self._outcomes:
                self._outcomes[key] = self._outcomes.get(key) or outcome

    def settle(self, replace: bool) -> None:
        lost: dict[str, list[Home]] = defaultdict(list)
        stored: dict[str, Stored] = {}
        kept: Counter[str] = Counter()
        for item, place, home in self._lost():
            if replace and (self._files[home].whole or home.place not in self._spoiled):
                stored[item.key] = item
                lost[item.key].append(Home(home.source, place))
                self._files[Home(home.source, place)] = self._files[home]
            elif self._files[home].added or replace:
                kept[home.place] += 1
        for place, count in kept.items():
            why = "Part of it was not read, so that stays." if replace else "Pass --replace to drop that."
            self._ws.reporter.note(f"{place} has been edited, and no longer holds {count:,} of what it gave. {why}")
        if replace:
            stored |= items.stored(self._ws.graph, self._heirs) if self._heirs else {}
            for batch in items.removable(stored.values()):
                self._drop(batch, lost)

    def _lost(self) -> Iterator[tuple[Stored, str, Home]]:
        """Each leftover, the file that it is recorded under, and that file as it was read now."""
        homes = {home: home for home in self._files if home.place != NO_FILE}
        homes |= {former: home for home in list(homes) if (former := self._moves.former_home(*home))}
        if not homes:
            return
        sources, places = (sorted(set(column)) for column in zip(*homes, strict=True))
        for item in items.of_sources(self._ws.graph, self._label, sources, places=places):
            for place in item.places:
                if (home := homes.get(Home(item.source, place))) and item.key not in self._files[home].held:
                    yield item, place, home

    def _drop(self, batch: list[Stored], lost: dict[str, list[Home]]) -> None:
        places = {item.key: {home.place for home in lost[item.key]} for item in batch}
        heirs = {item.key: next((self._files[home].whole for home in lost[item.key]), None) for item in batch}
        for key in places.keys() & self._heirs.keys():
            if self._outcomes[(heir := self._heirs[key]).key]:  # it was stored
                places[key].add(heir.place)
                heirs[key] = heir.key
        likely = self._likely_heirs([item for item in batch if lost[item.key] and not heirs[item.key]], lost)
        for key in self._ws.graph.atomically(partial(_release, places=places, heirs=heirs | likely)):
            if outcome := self._outcomes.pop(heirs[key] or "", None):
                self._report.count(outcome, -1)
            self._report.count("replaced" if outcome else "dropped")

    def _likely_heirs(self, rows: list[Stored], lost: dict[str, list[Home]]) -> dict[str, str]:
        """For each row that has a user's additions, the row new to its file that shares most of its words, if any."""
        graph = self._ws.graph
        annotated = {row["owner"] for row in additions.find(graph, [row.node for row in rows])} if rows else set()
        by_file = defaultdict(list)
        for row in rows:
            if row.node in annotated:
                by_file[lost[row.key][0]].append(row)
        heirs: dict[str, str] = {}
        for home, old in by_file.items():
            new = self._files[home].added
            words = _words(graph, [*old, *items.stored(graph, new).values()])
            holders = defaultdict(list)
            for key in new:
                for word in words.get(key, ()):
                    holders[word].append(key)
            for row in old:
                own = words[row.key]
                rare = sorted(own & holders.keys(), key=lambda word: (len(holders[word]), word))[:RARE_WORDS]
                shares = ((len(own & words[k]) / len(own | words[k]), k) for word in rare for k in holders[word])
                share, best = max(shares, default=(0, ""))
                if share > 0.5:
                    heirs[row.key] = best
                    new.remove(best)
                    words[best] = set()
        return heirs


def _words(graph: Queries, found: list[Stored]) -> dict[str, set[str]]:
    words = {}
    for batch in items.removable(found):
        parts = additions.parts_of(graph, [item.node for item in batch])
        for item in batch:
            words[item.key] = set(plain_words(" ".join({part["text"] or "" for part in parts[item.node]})))
    return words


def _release(tx: Queries, places: dict[str, set[str]], heirs: dict[str, str | None]) -> list[str]:
    """Strike these files from each item's record, and retire the items that no other gave. Returns their keys."""
    found = [item for item in items.stored(tx, places).values() if places[item.key]]
    items.refile(tx, [item.placed(rest) for item in found if (rest := item.places - places[item.key])])
    going = [item for item in found if item.places <= places[item.key]]
    items.retire(tx, [(item, heirs[item.key]) for item in going])
    return [item.key for item in going]
