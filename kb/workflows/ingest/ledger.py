"""What an ingest does with each document or sequence, given what is stored. Nothing is dropped without `replace`."""

import pickle
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Generic, Literal, Protocol, TypeVar

from graph import items
from graph.connection import Queries
from graph.items import Label, Stored
from kb.workflows.ingest.leftovers import Leftovers
from kb.workflows.ingest.moves import Moves
from kb.workflows.ingest.report import IngestReport
from kb.workspace import Workspace
from reasoning.documents import Skipped
from reasoning.identity import Identity

Fate = Literal["added", "unchanged", "changed", "replaced", "updated"]

_WRITTEN = ("added", "replaced", "updated")


class Item(Protocol):
    @property
    def identity(self) -> Identity: ...


T = TypeVar("T", bound=Item)
# For new items with no id: by each one's key, the keys of stored items of which it may be another version.
FindForerunners = Callable[[list[T]], Mapping[str, list[str]]]


class Ledger(Generic[T]):
    """Call `sift` on all that was read, `commit` on what that yields, and then `finish`."""

    def __init__(
        self,
        ws: Workspace,
        label: Label,
        replace: bool,
        outdated: Callable[[Stored], bool] = lambda _: False,
        forerunners: FindForerunners[T] = lambda _: {},
    ) -> None:
        self.report = IngestReport()
        self._ws, self._replace, self._outdated, self._forerunners = ws, replace, outdated, forerunners
        self._moves = Moves(lambda: ws.graph)
        self._leftovers = Leftovers(ws, label, self._moves, self.report)
        # Kept only when replacing: of two items with one id the first wins, or each run would undo the last.
        self._first_hashes: dict[str, str] = {}

    def skip(self, problem: Skipped, place: str) -> None:
        self.report.skip(problem, self._ws.reporter)
        self._leftovers.spoil(place)

    def sift(self, batches: Iterable[list[T]], after_each: Callable[[], None]) -> Iterator[T]:
        """The items that must be written. The rest are counted."""
        with tempfile.TemporaryFile() as doubtful:  # they wait until it is known what else the files hold
            for batch in batches:
                needed, new = self._needed(batch)
                forerunners = self._forerunners(new) if new else {}
                for item in needed:
                    if keys := self._leftovers.not_held(forerunners.get(item.identity.key, ())):
                        pickle.dump((item, keys), doubtful)
                    else:
                        yield item
                after_each()
            end = doubtful.tell()
            doubtful.seek(0)
            while doubtful.tell() < end:
                item, keys = pickle.load(doubtful)
                if self._leftovers.succeed(item.identity, keys) and not self._replace:
                    self._count(item.identity, "changed")
                else:
                    yield item

    def commit(self, batch: Sequence[T], create: Callable[[Queries, list[int]], None]) -> list[int]:
        """Write in one transaction. `create` is given the positions of the items to write, which are also returned."""
        identities = [item.identity for item in batch]
        outcomes = self._ws.graph.atomically(partial(self._write, identities=identities, create=create))
        for identity, outcome in zip(identities, outcomes, strict=True):
            self._count(identity, outcome)
        return [position for position, outcome in enumerate(outcomes) if outcome in _WRITTEN]

    def finish(self) -> IngestReport:
        self._leftovers.settle(self._replace)
        if self.report.seen > self.report.skipped:
            items.sweep(self._ws.graph)
        return self.report

    def _needed(self, batch: list[T]) -> tuple[list[T], list[T]]:
        """Those to write, and those of them that have no id and are new."""
        graph, identities = self._ws.graph, [item.identity for item in batch]
        keys = [identity.key for identity in identities]
        stored = items.stored(graph, keys)
        strangers = [
            i for i, key in zip(identities, keys, strict=True) if key not in stored or _unplaced(i, stored[key])
        ]
        if self._moves.follow(strangers):
            stored = items.stored(graph, keys)
        needed, new = [], []
        for item, identity, key in zip(batch, identities, keys, strict=True):
            self._leftovers.hold(identity)
            outcome = self._outcome(identity, stored.get(key))
            if outcome in _WRITTEN:
                needed.append(item)
            else:
                self._count(identity, outcome)
            if outcome == "added" and identity.id is None:
                new.append(item)
        return needed, new

    def _write(
        self, tx: Queries, identities: list[Identity], create: Callable[[Queries, list[int]], None]
    ) -> list[Fate]:
        """Decide again, under the lock: an earlier batch or another ingest may have stored some of these since."""
        stored = items.stored(tx, [identity.key for identity in identities])
        written: dict[str, int] = {}
        places: dict[str, set[str]] = {}  # of the items that more than one file gave
        outcomes: list[Fate] = []
        for position, identity in enumerate(identities):
            key = identity.key
            if key in written:
                outcomes.append("unchanged" if identities[written[key]].hash == identity.hash else "changed")
                known = {identities[written[key]].place}
            else:
                outcomes.append(self._outcome(identity, stored.get(key)))
                known = stored[key].places if key in stored else {identity.place}
            if outcomes[-1] in _WRITTEN:
                written[key] = position
            if identity.id is None and known != {identity.place}:
                places.setdefault(key, known).add(identity.place)
        if written:
            old = [stored[key] for key in written if key in stored]
            items.set_aside(tx, old)
            create(tx, list(written.values()))
            items.retire(tx, [(item, item.key) for item in old])
        if places:
            items.refile(tx, [item.placed(places[key]) for key, item in items.stored(tx, places).items()])
        return outcomes

    def _outcome(self, identity: Identity, stored: Stored | None) -> Fate:
        first = self._first_hashes.setdefault(identity.key, identity.hash) if self._replace and identity.id else None
        if first not in (None, identity.hash):
            return "changed"
        if stored is None:
            return "added"
        if stored.hash != identity.hash:
            if stored.hash == identity.former_hash:
                return "updated"
            return "replaced" if self._replace else "changed"
        return "updated" if self._outdated(stored) else "unchanged"

    def _count(self, identity: Identity, outcome: Fate) -> None:
        if outcome == "changed":
            self.report.conflict(identity.location)
        else:
            self.report.count(outcome)
            self._leftovers.note(identity, outcome)


def _unplaced(identity: Identity, stored: Stored) -> bool:
    return identity.id is None and identity.place not in stored.places
