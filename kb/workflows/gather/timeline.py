"""The main turns in the story of one or more names, in order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from graph.search import events_of
from graph.timelines import sentences_holding, telling_sentences
from kb.language.lexicon.senses import CANCELLING_HEADS
from kb.results import Evidence
from kb.workflows.garbage import seldom_collected
from kb.workflows.gather.accounts import Stated
from kb.workflows.gather.acts import SAYING, STATES, is_eventful
from kb.workflows.gather.entities import find_entity
from kb.workflows.gather.identities import steady_names
from kb.workflows.gather.tellings import Teller, evidence_of_turn, text_of_turn
from kb.workflows.gather.terms import find_sources
from kb.workspace import Workspace
from reasoning.errors import InputError
from reasoning.gathering.occurrences import Stage
from reasoning.gathering.turns import Turn, main_turns, turns_of
from reasoning.scope import Scope

SENTENCES = 300  # that are read, or five for each row if that is more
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


@seldom_collected()
@steady_names()
def timeline(ws: Workspace, names: Sequence[str], top: int, scope: Scope) -> Timeline:
    if not 1 <= len(names) <= MOST_NAMES:
        raise InputError(f"A timeline takes from 1 to {MOST_NAMES} names, such as 'Acme'; not {len(names)}.")
    if top < 1:
        raise InputError(f"A timeline has at least 1 row; not {top}.")
    find_sources(ws, scope.source)
    entities = {(entity := find_entity(ws, name)).key: entity for name in names}
    teller, limit = Teller(ws, [entities[key] for key in sorted(entities)]), max(SENTENCES, 5 * top)
    titles, verbs = telling_sentences(ws.graph, teller.keys, teller.spellings, SAYING | STATES, scope, limit)
    sampled = len(titles) == limit
    if len(entities) == 1 and not sampled:
        titles |= sentences_holding(ws.graph, teller.spellings[0], scope, limit - len(titles))
    only = sorted(verbs | CANCELLING_HEADS) if sampled else None
    tellings = teller.tellings(events_of(ws.graph, list(titles), only), titles, is_eventful)
    turns = turns_of(each for each in tellings if not each.habitual)
    turns = [turn for turn in turns if turn.best.clear and is_within(turn, scope)]
    chosen = sorted(main_turns(turns, top), key=lambda turn: turn.order)
    notes = _notes(chosen, len(turns), " and ".join(each.name for each in entities.values()), scope)
    cut = f"Only the {limit:,} most prominent sentences were read. A period or a source reaches others."
    return Timeline([_row(ws, turn) for turn in chosen], " ".join((*notes, *[cut] * sampled)) or None)


def _notes(chosen: Sequence[Turn[Stated]], total: int, names: str, scope: Scope) -> Iterator[str]:
    if not chosen:
        yield f"Nothing is reported to have happened that involves {names}{' in this scope' if scope else ''}."
    if any(not (turn.when or turn.best.account.reported) for turn in chosen):
        yield "Rows from documents with no date are in the documents' order."
    if total > len(chosen):
        yield f"These are the main {len(chosen):,} of {total:,} turns."


def is_within(turn: Turn[Stated], scope: Scope) -> bool:
    """One that is dated only by its year or month may lie in any period that overlaps that."""
    if not turn.when:
        return not (scope.since or scope.until)
    return (scope.since or turn.when.last) <= turn.when.last and turn.when.first <= (scope.until or turn.when.first)


def _row(ws: Workspace, turn: Turn[Stated]) -> TimelineRow:
    return TimelineRow(
        turn.when.text if turn.when else None, text_of_turn(ws, turn), turn.status, evidence_of_turn(turn)
    )
