"""The best few chains of occurrences between two names."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from operator import itemgetter

from graph.search import Statement, events_of
from graph.timelines import telling_sentences
from kb.results import Evidence
from kb.workflows.garbage import seldom_collected
from kb.workflows.gather.accounts import Stated
from kb.workflows.gather.acts import SAYING, is_leading
from kb.workflows.gather.entities import Entity, find_entity
from kb.workflows.gather.identities import steady_names
from kb.workflows.gather.neighbourhood import Neighbourhood
from kb.workflows.gather.tellings import Teller, evidence_of_turn, text_of_turn
from kb.workflows.gather.terms import find_sources
from kb.workspace import Workspace
from reasoning.errors import InputError
from reasoning.gathering.chains import MOST_STEPS
from reasoning.gathering.occurrences import Stage
from reasoning.gathering.turns import Turn, main_turns, turns_of
from reasoning.scope import Scope

CHAINS = 3
OBSCURITY = 0.4  # what a step costs for each factor of e by which it is less prominent than an article's opening
MARGIN = 2.5  # how much more than the best a chain may cost
SENTENCES = 25  # that are read for one step
TRIED = 6  # chains whose steps are read

_UNREAL = ("possible", "denied")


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


@seldom_collected()
@steady_names()
def connect(ws: Workspace, a: str, b: str, scope: Scope) -> Connection:
    find_sources(ws, scope.source)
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
        direct = [[_step(self._ws, turn, self._first, self._last)] for turn in self._turns(self._first, self._last)]
        if len(direct) >= CHAINS and all(step.status == "done" for (step,) in direct):
            return direct
        around = Neighbourhood(self._ws, self._first, self._last, self._scope)
        paths = self._indirect(around)
        if not (direct or len(paths) >= CHAINS):
            around.widen()
            paths = self._indirect(around)
        facts = [path for path in direct if path[0].status not in _UNREAL][: CHAINS - bool(paths)]
        return [*facts, *paths, *(path for path in direct if path not in facts)][:CHAINS]

    def _indirect(self, around: Neighbourhood) -> list[list[Step]]:
        """Chains that pass through other names than those before them. An obscure step adds to a chain's cost."""
        found: list[tuple[float, list[Step]]] = []
        passed: list[set[str]] = []
        tried = 0
        for cost, keys in around.chains():
            if tried == TRIED or len(found) > CHAINS or (found and cost > min(each for each, _ in found) + MARGIN):
                break
            between = [set(key.split()) for key in keys[1:-1]]
            if not between or any(a <= b or b <= a for a in between for b in passed):
                continue
            tried, pairs = tried + 1, list(pairwise(around.entities[key] for key in keys))
            if turns := self._linking(pairs):
                passed += between
                obscurity = sum(-OBSCURITY * math.log(min(turn.weight, 1.0)) for turn in turns)
                found.append(
                    (cost + obscurity, [_step(self._ws, turn, *pair) for turn, pair in zip(turns, pairs, strict=True)])
                )
        found.sort(key=itemgetter(0))
        return [path for cost, path in found if cost <= found[0][0] + MARGIN]

    def _linking(self, pairs: Sequence[tuple[Entity, Entity]]) -> list[Turn[Stated]]:
        """A turn of its own for each pair, or else none. What did not happen, or only may, leads nowhere."""
        taken: dict[str, Turn[Stated]] = {}
        for pair in pairs:
            real = (each for each in self._turns(*pair) if each.status not in _UNREAL and each.best.text not in taken)
            if not (turn := next(real, None)):
                return []
            taken[turn.best.text] = turn
        return list(taken.values())

    def _read_turns(self, one: Entity, other: Entity) -> list[Turn[Stated]]:
        graph, teller = self._ws.graph, Teller(self._ws, sorted((one, other), key=lambda each: each.key))
        titles = telling_sentences(graph, teller.keys, teller.spellings, SAYING, self._scope, SENTENCES).titles
        tellings = teller.tellings(events_of(graph, list(titles)), titles, _may_link) if titles else []
        return main_turns([turn for turn in turns_of(tellings) if turn.best.clear], CHAINS)


def _may_link(statement: Statement) -> bool:
    return statement.verb not in SAYING and not is_leading(statement)


def _step(ws: Workspace, turn: Turn[Stated], one: Entity, other: Entity) -> Step:
    date = turn.when.text if turn.when else None
    return Step(text_of_turn(ws, turn), (one.name, other.name), date, turn.status, evidence_of_turn(turn))
