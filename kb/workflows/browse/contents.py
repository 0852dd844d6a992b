"""What a knowledge base holds, and where to start."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from graph import status
from graph.browsing import terms
from graph.browsing.events import SharedEvents, shared_events
from graph.browsing.terms import SourceSummary
from kb.workflows.browse.rows import OccurrenceRow, SentenceEvents
from kb.workflows.browse.spellings import CountedTerm, UsualNames
from kb.workflows.gather.acts import SAYING, STATES
from kb.workflows.gather.terms import find_sources
from kb.workspace import Workspace
from reasoning.precedence import UNEVENTFUL
from reasoning.scope import Scope

LISTED = 200  # sources, stories and readers
TERMS = 22  # names, and verbs
QUESTION_WORDS = 6  # a shorter one is mostly vague

_IDLE = SAYING | (STATES - {"own"}) | UNEVENTFUL


@dataclass(frozen=True)
class NameTie:
    """Two names that take part in the same events."""

    names: tuple[str, str]  # the more mentioned first
    sentences: int
    occurrences: list[OccurrenceRow]  # a few


@dataclass(frozen=True)
class Contents:
    """The scope restricts `names`, `verbs`, `ties` and the questions."""

    counts: dict[str, int]
    sources: list[SourceSummary]
    stories: list[str]
    readers: list[str]
    names: list[CountedTerm]  # the most mentioned
    verbs: list[CountedTerm]
    ties: list[NameTie]  # the closest first, and at most one from each name to a more mentioned one
    question: str | None  # one that the archive can answer
    table: str | None  # and one for a table


def list_sources(ws: Workspace) -> list[SourceSummary]:
    return terms.sources(ws.graph, LISTED)


def contents(ws: Workspace, scope: Scope) -> Contents:
    find_sources(ws, scope.source)
    owners, common = status.names(ws.graph, LISTED), terms.commonest(ws.graph, _IDLE, scope, TERMS)
    usual = UsualNames(ws, (each.name for each in common.names))
    names = usual.totals((each.name, each.times) for each in common.names) if scope else usual.by_mentions()
    ties = _ties(ws, {each.key: usual.name(each.name) for each in common.names}, [each.name for each in names], scope)
    return Contents(
        status.counts(ws.graph),
        list_sources(ws),
        owners["stories"],
        owners["readers"],
        names,
        [CountedTerm(*verb) for verb in common.verbs],
        ties,
        *_questions(ties),
    )


def _ties(ws: Workspace, names: Mapping[str, str], ranked: Sequence[str], scope: Scope) -> list[NameTie]:
    """Each name's closest tie to a more mentioned one. `names` are by their keys."""
    closest: dict[str, tuple[str, SharedEvents]] = {}
    for shared in shared_events(ws.graph, list(names), _IDLE, scope):
        greater, lesser = sorted((names[key] for key in shared.keys), key=ranked.index)
        if greater != lesser:
            closest.setdefault(lesser, (greater, shared))
    pairs = {(greater, lesser): shared for lesser, (greater, shared) in closest.items()}
    events = SentenceEvents(ws, (place.sentence for pair in pairs.values() for place in pair.events))
    ties = []
    for both, pair in pairs.items():
        told = events.at(place.event for place in pair.events)
        rows = [events.row([each]) for each in list(filter(events.is_clear, told)) or told]
        ties.append(NameTie(both, pair.sentences, rows))
    return ties


def _questions(ties: Sequence[NameTie]) -> tuple[str | None, str | None]:
    """From what names most often do to each other: "Who sued Acme in May?" and "Who sued whom, and when?"."""
    deeds = list(filter(None, (_deed(row) for tie in ties for row in tie.occurrences)))
    if not deeds:
        return None, None
    [(usual, _)] = Counter(deed.split()[0] for deed in deeds).most_common(1)
    deed = min(deeds, key=lambda deed: (not deed.startswith(usual), abs(len(deed.split()) - QUESTION_WORDS)))
    return f"Who {deed}?", f"Who {usual} whom, and when?"


def _deed(row: OccurrenceRow) -> str | None:
    """Of a fact that one name did to another, the words after the first: "sued Acme in May"."""
    names = {party.role: re.escape(party.name) for party in row.parties if party.named}
    if row.status != "done" or not {"subject", "object"} <= names.keys():
        return None
    found = re.fullmatch(rf"(?:The )?{names['subject']} (\w+ed (?:the )?{names['object']}.*)", row.text)
    return found[1] if found else None
