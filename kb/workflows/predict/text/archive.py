"""The chains of the documents in scope. What was read is kept in parts, so that only new documents are read."""

import secrets
from collections.abc import Iterable, Sequence

import numpy as np

from graph import memory_chains
from graph.memory import Memory, Nodes
from graph.memory_chains import KeptChains, Sequel
from kb.workflows.loaders import load_stemmer
from kb.workflows.predict.fit import FitReplacedError
from kb.workflows.predict.text.reading import Part, read_part
from kb.workspace import Workspace
from reasoning.prediction.text.chains import Chains

VERSION = 3  # of what a part holds
PART = 2_000  # documents
SMALL_PARTS = 40  # past this many of under a tenth of that, they are read again as one
TASK = "Reading the chains of events"

Held = tuple[KeptChains, Part]


class ChainArchive:
    def __init__(self, ws: Workspace, memory: Memory, saving: bool) -> None:
        self._ws, self._saving = ws, saving
        marks, outside, edges = memory.documents()
        held = self._up_to_date(marks, edges)
        places = {key: at for at, key in enumerate(sorted(set(map(_key, marks)) - outside))}
        numbers = [np.array([places.get(_key(mark), -1) for mark in kept.marks.split("\n")]) for kept, _ in held]
        self._parts = [part for _, part in held]
        self._starts = np.cumsum([0, *(len(part.tables.facts) for part in self._parts)])
        self.chains = Chains([part.tables for part in self._parts], numbers)
        self.cited: set[Nodes] = set()

    def nodes(self, link: int) -> Nodes:
        first, second, *_ = self.chains.links[link].item()
        number = int(np.searchsorted(self._starts, first, side="right")) - 1
        part, start = self._parts[number], self._starts[number]
        self.cited.add(nodes := (part.node(first - start), part.node(second - start)))
        return nodes

    def confirmed(self, pairs: Iterable[Nodes], backward: bool = False) -> dict[Nodes, Sequel]:
        """These links as the graph has them now. If a user has changed one, all that was read is out of date."""
        wanted = set(pairs)
        found = memory_chains.sequels(self._ws.graph, wanted, backward)
        if len(found) < len(wanted) and self._saving:
            memory_chains.drop(self._ws.graph)
            raise FitReplacedError
        return found

    def _up_to_date(self, marks: Sequence[str], edges: int) -> list[Held]:
        """Edges that no change of documents accounts for are a user's edit, and could be anywhere."""
        stored, unread, held = memory_chains.load(self._ws.graph), set(marks), list[Held]()
        crowded = sum(map(_is_small, stored)) > SMALL_PARTS
        for kept in stored:
            own = kept.marks.split("\n")
            if kept.key.startswith(f"{VERSION} ") and unread.issuperset(own) and not (crowded and _is_small(kept)):
                unread.difference_update(own)
                held.append((kept._replace(data=b""), Part(kept.data)))
        new = self._read(sorted(unread))
        strays = _strays(held + new, edges)
        if any(kept.strays != strays for kept, _ in held):
            held, new = [], new + self._read(sorted(set(marks) - unread))
            strays = _strays(new, edges)
        if self._saving:
            if stale := {kept.key for kept in stored} - {kept.key for kept, _ in held}:
                memory_chains.drop(self._ws.graph, stale)
            for kept, _ in new:
                memory_chains.save(self._ws.graph, kept._replace(strays=strays))
        return held + new

    def _read(self, marks: Sequence[str]) -> list[Held]:
        parts = []
        for start in range(0, len(marks), PART):
            self._ws.reporter.progress(TASK, start, len(marks))
            own = marks[start : start + PART]
            places = {_key(mark): at for at, mark in enumerate(own)}
            data = read_part(
                memory_chains.narratives(self._ws.graph, list(places)), places, self._ws.keep(load_stemmer)
            )
            parts.append((KeptChains(f"{VERSION} {secrets.token_hex(8)}", "\n".join(own), 0, data), Part(data)))
            self._ws.reporter.progress(TASK, start + len(own), len(marks))
        return parts


def _key(mark: str) -> str:
    return mark.rpartition(" ")[0]


def _is_small(kept: KeptChains) -> bool:
    return kept.marks.count("\n") < PART // 10


def _strays(held: Sequence[Held], edges: int) -> int:
    return edges - sum(part.edges for _, part in held)
