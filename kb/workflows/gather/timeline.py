"""The main turns in the story of one or more names, in order."""

from collections.abc import Sequence
from dataclasses import dataclass

from graph.search import events_of
from graph.timelines import telling_sentences
from kb.results import Evidence
from kb.workflows.gather.accounts import Stated
from kb.workflows.gather.acts import SAYING, STATES, is_eventful
from kb.workflows.gather.entities import find_entity
from kb.workflows.gather.tellings import Teller, evidence_of_turn
from kb.workspace import Workspace
from reasoning.errors import InputError
from reasoning.gathering.occurrences import Stage
from reasoning.gathering.turns import Turn, main_turns, turns_of
from reasoning.scope import Scope

SENTENCES = 400  # that are read, besides ten for each row
MOST_NAMES = 10


@dataclass(frozen=True)
class TimelineRow:
    date: str | None  # ISO 8601, only as exact as the text
    text: str
    status: Stage
    evidence: list[Evidence]


@dataclass(frozen=True)
class Timeline:
    rows: list[TimelineRow]
    note: str | None = None


def timeline(ws: Workspace, names: Sequence[str], top: int, scope: Scope) -> Timeline:
    if not 1 <= len(names) <= MOST_NAMES:
        raise InputError(f"A timeline takes from 1 to {MOST_NAMES} names, such as 'Acme'; not {len(names)}.")
    if top < 1:
        raise InputError(f"A timeline has at least 1 row; not {top}.")
    entities = sorted({(entity := find_entity(ws, name)).key: entity for name in names}.values())
    keys, spellings = [each.keys for each in entities], [[each.name] for each in entities]
    limit = SENTENCES + 10 * max(top - 12, 0)
    titles = telling_sentences(ws.graph, keys, spellings, SAYING | STATES, scope, limit)
    turns = turns_of(Teller(ws, entities).tellings(events_of(ws.graph, list(titles)), titles, is_eventful))
    turns = [turn for turn in turns if _is_within(turn, scope)]
    rows = sorted(main_turns(turns, top), key=lambda turn: turn.order)
    return Timeline([_row(turn) for turn in rows])


def _is_within(turn: Turn[Stated], scope: Scope) -> bool:
    if not turn.when:
        return not (scope.since or scope.until)
    return (scope.since or turn.when.last) <= turn.when.last and turn.when.first <= (scope.until or turn.when.first)


def _row(turn: Turn[Stated]) -> TimelineRow:
    return TimelineRow(turn.when.text if turn.when else None, turn.best.text, turn.status, evidence_of_turn(turn))
