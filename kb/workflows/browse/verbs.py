"""The page of a verb: who does it to what, and its edges to other verbs."""

from collections import Counter
from dataclasses import dataclass

from graph.browsing.events import VERB_SAMPLE, EventPlace, around_verb, verb_edges
from kb.workflows.browse.rows import OccurrenceRow, SentenceEvents
from kb.workflows.browse.spellings import UsualNames
from kb.workflows.browse.terms import stored_verb
from kb.workflows.gather.accounts import stage_of
from kb.workflows.gather.clauses import load_inflector
from kb.workflows.gather.terms import find_sources
from kb.workspace import Workspace
from reasoning.gathering.occurrences import Stage
from reasoning.scope import Scope

ROWS = 12
GROUPS = 3 * ROWS  # that are read, since some have no clause that stands alone
EDGES = 6  # of each relation

_RELATIONS = {
    ("ENTAILS", True): "entails",
    ("ENTAILS", False): "is entailed by",
    ("HAPPENS_BEFORE", True): "happens before",
    ("HAPPENS_BEFORE", False): "happens after",
    ("OPPOSITE_OF", True): "is the opposite of",
}


@dataclass(frozen=True)
class VerbRelation:
    relation: str  # "entails", "is entailed by", "happens before", "happens after" or "is the opposite of"
    verb: str
    source: str


@dataclass(frozen=True)
class VerbProfile:
    verb: str
    statuses: dict[Stage, int]  # how many of its events have each
    occurrences: list[OccurrenceRow]  # the main ones first
    relations: list[VerbRelation]
    question: str | None  # for its table; None for a phrase from a table of events
    note: str | None = None


def verb_profile(ws: Workspace, word: str, scope: Scope) -> VerbProfile:
    find_sources(ws, scope.source)
    verb = stored_verb(ws, word)
    around = around_verb(ws.graph, verb, scope, GROUPS)
    statuses = Counter[Stage]()
    for modality, negated, events in around.modalities:
        statuses[stage_of(modality, negated)] += events
    edges = verb_edges(ws.graph, verb, EDGES)
    relations = [VerbRelation(_RELATIONS[edge.type, edge.outward], edge.verb, edge.source) for edge in edges]
    rows, note = _rows(ws, around.groups), _note(statuses.total(), scope)
    return VerbProfile(verb, dict(statuses.most_common()), rows, relations, _question(ws, verb, rows), note)


def _question(ws: Workspace, verb: str, rows: list[OccurrenceRow]) -> str | None:
    """ "Who bought what?", or "Who resigned, and when?" where most have no object."""
    if not (rows and verb.islower()):
        return None
    head, *rest = verb.split()
    past = " ".join((ws.keep(load_inflector).past(head), *rest))
    objects = sum(any(party.role == "object" for party in row.parties) for row in rows)
    return f"Who {past} what?" if 2 * objects >= len(rows) else f"Who {past}, and when?"


def _rows(ws: Workspace, groups: list[list[EventPlace]]) -> list[OccurrenceRow]:
    """One for each set of parties, however they are spelled."""
    events = SentenceEvents(ws, (place.sentence for group in groups for place in group))
    told = [events.at(place.event for place in group) for group in groups]
    clear = [some for group in told if (some := list(filter(events.is_clear, group)))]
    rows = [events.row(group) for group in (clear or told)[: 2 * ROWS] if group]
    usual, distinct = UsualNames(ws, rows=rows), dict[frozenset[str], OccurrenceRow]()
    for row in map(usual.row, rows):
        distinct.setdefault(frozenset(party.name for party in row.parties), row)
    return list(distinct.values())[:ROWS]


def _note(events: int, scope: Scope) -> str | None:
    if not events:
        return f"No event has this verb{' in this scope' if scope else ''}."
    if events >= VERB_SAMPLE:
        return f"Only {events:,} of its events were read. A period or a source reaches others."
    return None
