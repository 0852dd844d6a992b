"""Reading MCN's memory: the happens-before edges between steps, events and verbs."""

import copy
import datetime
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar, get_args

from graph.connection import Queries, Row, native
from graph.forgetting import source_names
from graph.lexicons import SAFE_SCORE, loaded_lexicons
from reasoning.documents import TABLE, Precision
from reasoning.errors import NotFoundError
from reasoning.events import Cue
from reasoning.scope import Scope

HELD_BELOW = "4"  # keys are hexadecimal hashes, so a quarter of all sequences and documents sort below this
CASES_PER_STEP = 200
SCENARIOS_PER_PAIR = 4

T = TypeVar("T")
Nodes = tuple[str, str]  # element ids, the earlier first


class Pair(NamedTuple):
    left: str
    right: str
    hops: float
    cases: int
    held: bool  # set aside while parameters are fitted
    nodes: Nodes
    scenarios: Sequence[str] = ()  # the names of some of its sequences


class Place(NamedTuple):
    """Where a step stands in its sequence."""

    scenario: str
    step: str
    earlier: int  # steps
    later: int


class Transition(NamedTuple):
    step: str
    following: str
    cases: int
    held: bool
    nodes: Nodes


class Inference(NamedTuple):
    verb: str
    other: str
    rule: int  # 1 or 2; 0 for a relation that is stored as such
    nodes: Nodes


class End(NamedTuple):
    name: str
    verb: str | None  # None for a step
    object: str | None


class Claim(NamedTuple):
    """An edge that a user added."""

    left: End
    right: End
    negative: bool
    nodes: Nodes


class RememberedPair(NamedTuple):
    left: str
    right: str
    document: str
    source: str | None
    date: datetime.date | None
    precision: Precision
    stated: list[list[str]]  # for each end that is an event, its sentence and its verb


class Memory:
    """The part of memory within `scope`."""

    def __init__(self, graph: Queries, scope: Scope) -> None:
        self._graph = graph
        self.scope = scope
        self.hidden: Collection[str] = ()
        self.sources = source_names(graph, scope.source) if scope.source else None
        if self.sources == []:
            if scope.source not in loaded_lexicons(graph):
                raise NotFoundError(f"There is no source called {scope.source!r}. `kb status` lists them.")
            self.sources = [str(scope.source)]
        self._within = scope.parameters() | {
            "sources": self.sources,
            "everything": not scope,
            "hidden": [],
            "held": HELD_BELOW,
        }
        self._has_steps = not scope.fields
        self._has_verbs = not (scope.fields or scope.since or scope.until)  # a lexicon has no dates

    def hiding(self, keys: Collection[str]) -> "Memory":
        """The same without the documents and sequences that have these keys."""
        other = copy.copy(self)
        other.hidden = keys
        other._within = self._within | {"hidden": list(keys)}
        return other

    def _read(self, name: str, **parameters: Any) -> list[Row]:
        return self._graph.read(f"memory/{name}", **self._within, **parameters)

    def stamp(self) -> Row:
        """The number of edges from steps, events and verbs."""
        return self._graph.read("memory/stamp")[0]

    def steps(self) -> list[str]:
        return sorted(row["name"] for row in self._read("steps")) if self._has_steps else []

    def step_pairs(self, names: Iterable[str]) -> list[Pair]:
        return _pairs(self._read("step_pairs", names=list(names), cases=CASES_PER_STEP, scenarios=SCENARIOS_PER_PAIR))

    def places(self, most: int) -> list[Place]:
        """Those of the steps of up to `most` sequences."""
        return [Place(row["scenario"], *step) for row in self._read("places", most=most) for step in row["steps"]]

    def transitions(self, names: Iterable[str], backward: bool = False) -> list[Transition]:
        rows = self._read("transitions", names=list(names), backward=backward)
        return sorted(shaped(Transition, row, nodes=tuple(row["nodes"])) for row in rows)

    def documents(self) -> tuple[list[str], set[str], int]:
        """Each document's mark, which starts with its key; the keys of those left out; and the edges from events."""
        [row] = self._read("documents", table=TABLE)
        return row["marks"], {*row["outside"], *self.hidden}, row["edges"]

    def verbs(self) -> list[str]:
        return sorted(row["name"] for row in self._read("verbs")) if self._has_verbs else []

    def verb_pairs(self, names: Iterable[str]) -> list[Pair]:
        return _pairs(self._read("verb_pairs", names=list(names)))

    def inferences(self, verbs: Iterable[str], backward: bool = False) -> list[Inference]:
        rows = self._read("rules", verbs=list(verbs), backward=backward, least=SAFE_SCORE) if self._has_verbs else []
        return sorted(Inference(row["verb"], other, rule, (a, b)) for row in rows for other, rule, a, b in row["found"])

    def entailed(self, verbs: Iterable[str]) -> dict[str, list[str]]:
        return {row["verb"]: row["entailed"] for row in self._read("entailed", verbs=list(verbs), least=SAFE_SCORE)}

    def claims(self, verbs: Iterable[str], steps: Iterable[str]) -> list[Claim]:
        rows = self._read("claims", verbs=list(verbs), steps=list(steps), cues=[*get_args(Cue), "sequence"])
        return [Claim(End(*row["ends"][0]), End(*row["ends"][1]), row["negative"], tuple(row["nodes"])) for row in rows]

    def cases(self, pairs: Iterable[Nodes]) -> dict[Nodes, RememberedPair]:
        rows = self._graph.read("memory/cases", pairs=list(set(pairs)))
        return {tuple(row.pop("nodes")): shaped(RememberedPair, row, date=native(row["date"])) for row in rows}


def shaped(kind: Callable[..., T], row: Row, **converted: Any) -> T:
    """A row as a `kind`, with some of its columns replaced."""
    return kind(**row | converted)


def _pairs(rows: Sequence[Row]) -> list[Pair]:
    return [shaped(Pair, row, nodes=tuple(row["nodes"])) for row in rows]
