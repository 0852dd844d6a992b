"""One occurrence with all its sentences, and every event of a name or verb, a page at a time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from graph.browsing.events import page_of_events, sentences_at
from graph.entities import Sought
from graph.search import Statement
from kb.results import Evidence
from kb.workflows.ask.findings import evidence_of
from kb.workflows.browse.paging import Paged, span_of
from kb.workflows.browse.rows import OccurrenceRow, SentenceEvents, rows_at
from kb.workflows.browse.spellings import UsualNames
from kb.workflows.browse.terms import find_party, stored_verb
from kb.workflows.gather.predicates import locate
from kb.workflows.gather.terms import find_sources
from kb.workspace import Workspace
from reasoning.errors import InputError, NotFoundError
from reasoning.gathering.occurrences import Stage, check_status
from reasoning.scope import Scope

PAGE = 25


@dataclass(frozen=True)
class PartyMark:
    start: int
    end: int
    role: str
    name: str | None  # the proper name that these words stand for


@dataclass(frozen=True)
class MarkedSentence:
    evidence: Evidence
    title: str | None  # of its document
    parties: list[PartyMark]


@dataclass(frozen=True)
class OccurrenceCard:
    row: OccurrenceRow | None  # None where a model read the sentences, and no stored event tells of it
    sentences: list[MarkedSentence]


def occurrence(ws: Workspace, nodes: Sequence[str], status: Stage | None, scope: Scope) -> OccurrenceCard:
    check_status(status)
    find_sources(ws, scope.source)
    if not (passages := sentences_at(ws.graph, nodes, scope)):
        cause = "in this scope" if scope else "any more. It may have been forgotten, or read again"
        raise NotFoundError(f"No sentence tells of that occurrence {cause}.")
    events = SentenceEvents(ws, (passage.node for passage, _ in passages))
    told = events.at(nodes)
    row = events.row(told, None if scope else status) if told else None
    labelled = {each.nodes[-1]: each for each in row.evidence} if row else {}
    sentences = []
    for passage, title in passages:
        own = [each for each in told if each.passage.node == passage.node]
        marks = party_marks(own) if own else name_marks(events.of(passage.node))
        sentences.append(MarkedSentence(labelled.get(passage.node) or evidence_of(passage), title, marks))
    return OccurrenceCard(row and UsualNames(ws, rows=[row]).row(row), sentences)


def party_marks(statements: Iterable[Statement]) -> list[PartyMark]:
    return _apart(_marks(statements))


def name_marks(statements: Iterable[Statement]) -> list[PartyMark]:
    """Only the words that stand for proper names."""
    return _apart(mark for mark in _marks(statements) if mark.name)


def _marks(statements: Iterable[Statement]) -> Iterator[PartyMark]:
    for statement in statements:
        for each in statement.arguments:
            start, text = locate(statement, each), statement.passage.text
            if each.mention and text.startswith(each.mention, start):
                yield PartyMark(start, start + len(each.mention), each.role, each.entity if each.named else None)


def _apart(marks: Iterable[PartyMark]) -> list[PartyMark]:
    """In the order of their sentence. Of two that overlap, the first and shorter is kept."""
    kept: list[PartyMark] = []
    for mark in sorted(marks, key=lambda each: (each.start, each.end)):
        if not kept or kept[-1].end <= mark.start:
            kept.append(mark)
    return kept


def list_occurrences(
    ws: Workspace, name: str | None, verb: str | None, page: int, scope: Scope
) -> Paged[OccurrenceRow]:
    if (name is None) == (verb is None):
        raise InputError("Give either a name or a verb.")
    find_sources(ws, scope.source)
    entity = None if name is None else find_party(ws, name)[0]
    party = entity and Sought(entity.name, list(entity.keys), entity.others)
    places, total = page_of_events(ws.graph, party, verb and stored_verb(ws, verb), scope, span_of(page, PAGE))
    return Paged(rows_at(ws, places), page, PAGE, total)
