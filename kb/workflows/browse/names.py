"""The page of a name: its main occurrences, its timeline and its neighbours, from one bounded read."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from graph.browsing.events import SAMPLE, AroundName, around_name
from graph.browsing.terms import uses
from graph.entities import Sought
from graph.search import Statement
from kb.workflows.browse.rows import OccurrenceRow, Participant, SentenceEvents, evidence_with_parties, participants
from kb.workflows.browse.spellings import CountedTerm, UsualNames
from kb.workflows.browse.terms import find_party
from kb.workflows.gather.accounts import Stated
from kb.workflows.gather.acts import SAYING, STATES, is_eventful
from kb.workflows.gather.entities import Entity
from kb.workflows.gather.tellings import Teller, evidence_of_turn, text_of_turn
from kb.workflows.gather.terms import find_sources
from kb.workflows.gather.timeline import is_within
from kb.workspace import Workspace
from reasoning.gathering.turns import Turn, main_turns, turns_of
from reasoning.scope import Scope

SENTENCES = 200  # that are read
ROWS = 12  # of the main occurrences, and of the timeline
WEIGHTIEST = 5  # of the main occurrences; the others are those that lead to another name
NEIGHBOURS = 12

_LINKING_STATES = frozenset({"own"})


@dataclass(frozen=True)
class NameProfile:
    name: str
    named: bool  # else it is a common noun
    mentions: int  # in the whole archive
    occurrences: list[OccurrenceRow]  # the main ones first
    timeline: list[OccurrenceRow]  # oldest first
    neighbours: list[CountedTerm]  # each with the number of sentences in which both take part
    note: str | None = None


class _Reading(NamedTuple):
    around: AroundName
    events: SentenceEvents
    turns: list[Turn[Stated]]


def name_profile(ws: Workspace, name: str, scope: Scope) -> NameProfile:
    find_sources(ws, scope.source)
    entity, named = find_party(ws, name)
    around, events, turns = _read(ws, entity, scope, (SAYING | STATES) - _LINKING_STATES, _is_telling)
    turns = [turn for turn in turns if turn.best.clear]
    if not turns:  # remarks and states are all there is
        around, events, turns = _read(ws, entity, scope, (), lambda _: True)
    parties = {turn: _parties(turn, entity, events) for turn in turns}
    main = [_row(ws, turn, parties[turn]) for turn in _main(parties, entity)]
    timeline = [_row(ws, turn, parties[turn]) for turn in _timeline(turns, scope)]
    partners = around.partners.most_common(2 * NEIGHBOURS)  # several may be spellings of one
    usual = UsualNames(ws, (name for name, _ in partners), main)
    neighbours = [each for each in usual.totals(partners) if each.name != entity.name][:NEIGHBOURS]
    mentions, _ = uses(ws.graph, entity.keys)
    note = _note(entity, around, mentions, scope)
    return NameProfile(entity.name, named, mentions, list(map(usual.row, main)), timeline, neighbours, note)


def _read(
    ws: Workspace, entity: Entity, scope: Scope, idle: Collection[str], wanted: Callable[[Statement], bool]
) -> _Reading:
    party = Sought(entity.name, list(entity.keys), entity.others)
    around = around_name(ws.graph, party, idle, scope, SENTENCES)
    events = SentenceEvents(ws, around.titles)
    return _Reading(around, events, turns_of(Teller(ws, [entity]).tellings(events.stored, around.titles, wanted)))


def _is_telling(statement: Statement) -> bool:
    return is_eventful(statement) or statement.verb in _LINKING_STATES


def _statement(turn: Turn[Stated]) -> Statement:
    statement = turn.best.account.source.statement
    assert statement, "a telling is made from a statement"
    return statement


def _main(parties: Mapping[Turn[Stated], Sequence[Participant]], entity: Entity) -> list[Turn[Stated]]:
    """The weightiest few, and then those that lead to another name. One verb leads to the same names only once."""
    others = {turn: frozenset(p.name for p in some if p.named) - {entity.name} for turn, some in parties.items()}
    distinct: dict[object, Turn[Stated]] = {}
    for turn, names in others.items():
        distinct.setdefault((_statement(turn).verb, turn.status, names) if names else turn, turn)
    weightiest = main_turns(list(distinct.values()), ROWS)
    linking = main_turns([turn for turn in distinct.values() if others[turn]], ROWS)
    return list(dict.fromkeys((*weightiest[:WEIGHTIEST], *linking, *weightiest)))[:ROWS]


def _timeline(turns: Sequence[Turn[Stated]], scope: Scope) -> list[Turn[Stated]]:
    """Without what is habitual, or is recalled from outside the period."""
    news = [turn for turn in turns if not turn.best.habitual and is_within(turn, scope)]
    return sorted(main_turns(news, ROWS), key=lambda turn: turn.order)


def _parties(turn: Turn[Stated], entity: Entity, events: SentenceEvents) -> list[Participant]:
    """With the entity itself under its own name, however the sentence spells it."""
    statement = _statement(turn)
    beside = events.of(statement.passage.node)
    own = {each.entity: entity.name for other in beside for each in other.arguments if each.key in entity.keys}
    shown = participants(statement, " ".join((turn.best.text, *own)), beside)
    return [replace(each, name=own.get(each.name, each.name)) for each in shown]


def _row(ws: Workspace, turn: Turn[Stated], parties: list[Participant]) -> OccurrenceRow:
    statement, date = _statement(turn), turn.when.text if turn.when else None
    evidence = [evidence_with_parties(statement, turn.best.account.status), *evidence_of_turn(turn)[1:]]
    return OccurrenceRow(date, text_of_turn(ws, turn), turn.status, statement.verb, parties, evidence)


def _note(entity: Entity, around: AroundName, mentions: int, scope: Scope) -> str | None:
    if not around.titles:
        return f"Nothing is reported that involves {entity.name}{' in this scope' if scope else ''}."
    if around.sentences > SENTENCES or (mentions > SAMPLE and not scope):
        return f"Only {len(around.titles):,} prominent sentences were read. A period or a source reaches others."
    return None
