"""The best few chains of occurrences between two names."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from graph.search import Statement, events_of
from graph.timelines import telling_sentences
from kb.results import Evidence
from kb.workflows.gather.accounts import Stated
from kb.workflows.gather.acts import SAYING, is_leading
from kb.workflows.gather.entities import Entity, find_entity
from kb.workflows.gather.neighbourhood import Neighbourhood
from kb.workflows.gather.tellings import Teller, evidence_of_turn
from kb.workspace import Workspace
from reasoning.errors import InputError
from reasoning.gathering.chains import MOST_STEPS
from reasoning.gathering.occurrences import Stage
from reasoning.gathering.turns import Turn, main_turns, turns_of
from reasoning.scope import Scope

CHAINS = 3
MARGIN = 3.0  # how much more than the best a chain may cost
SENTENCES = 40  # that are read for one step
TRIED = 8  # chains whose steps are read


@dataclass(frozen=True)
class Step:
    text: str
    names: tuple[str, str]  # the two that it links, in the chain's order
    date: str | None
    status: Stage
    evidence: list[Evidence]


@dataclass(frozen=True)
class Connection:
    paths: list[list[Step]]
    note: str | None = None


def connect(ws: Workspace, a: str, b: str, scope: Scope) -> Connection:
    first, last = find_entity(ws, a), find_entity(ws, b)
    if first.key == last.key:
        raise InputError(f"{a!r} and {b!r} are both {first.name}. Give two different names.")
    paths = _Search(ws, first, last, scope).paths()
    within = " in this scope" if scope else ""
    missing = f"No chain of up to {MOST_STEPS} steps was found between {first.name} and {last.name}{within}."
    return Connection(paths, None if paths else f"{missing} Common nouns and names that link everything do not count.")


class _Search:
    def __init__(self, ws: Workspace, first: Entity, last: Entity, scope: Scope) -> None:
        self._ws, self._first, self._last, self._scope = ws, first, last, scope
        self._turns = cache(self._read_turns)

    def paths(self) -> list[list[Step]]:
        """What the two did together comes first. Longer chains are sought only if there is too little of that."""
        direct = [[_step(turn, self._first, self._last)] for turn in self._turns(self._first, self._last)]
        if len(direct) >= CHAINS and all(step.status == "done" for (step,) in direct):
            return direct
        around = Neighbourhood(self._ws, self._first, self._last, self._scope)
        paths = list(self._indirect(around))
        if not (direct or len(paths) >= CHAINS):
            around.widen()
            paths = list(self._indirect(around))
        facts = [path for path in direct if path[0].status in ("done", "planned")][: CHAINS - bool(paths)]
        return [*facts, *paths, *(path for path in direct if path not in facts)][:CHAINS]

    def _indirect(self, around: Neighbourhood) -> Iterator[list[Step]]:
        """Chains with no name between the ends in common."""
        passed: set[str] = set()
        limit, tried, found = float("inf"), 0, 0
        for cost, keys in around.chains():
            if cost > limit or tried == TRIED or found == CHAINS:
                return
            if len(keys) > 2 and passed.isdisjoint(keys):
                tried += 1
                if path := self._path([around.entities[key] for key in keys]):
                    passed.update(keys[1:-1])
                    limit, found = min(limit, cost + MARGIN), found + 1
                    yield path

    def _path(self, entities: list[Entity]) -> list[Step]:
        """Empty unless each step has a clause of its own."""
        steps: list[Step] = []
        for one, other in pairwise(entities):
            turn = next(
                (each for each in self._turns(one, other) if each.best.text not in (s.text for s in steps)), None
            )
            if not turn:
                return []
            steps.append(_step(turn, one, other))
        return steps

    def _read_turns(self, one: Entity, other: Entity) -> list[Turn[Stated]]:
        graph, teller = self._ws.graph, Teller(self._ws, sorted((one, other), key=lambda each: each.key))
        titles = telling_sentences(graph, teller.keys, teller.spellings, SAYING, self._scope, SENTENCES)
        tellings = teller.tellings(events_of(graph, list(titles)), titles, _may_link) if titles else []
        return main_turns([turn for turn in turns_of(tellings) if turn.best.clear], CHAINS)


def _may_link(statement: Statement) -> bool:
    return statement.verb not in SAYING and not is_leading(statement)


def _step(turn: Turn[Stated], one: Entity, other: Entity) -> Step:
    date = turn.when.text if turn.when else None
    return Step(turn.best.text, (one.name, other.name), date, turn.status, evidence_of_turn(turn))
