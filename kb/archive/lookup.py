"""All that the archive holds near one question: ranked sentences, and the events that bear on it."""

import datetime
from dataclasses import dataclass

from graph.connection import Queries
from graph.entities import identify
from graph.search import Passage, Statement, search_events, search_text
from kb.archive.inquiry import Inquiry
from kb.archive.matching import Fit, Relation, fits
from kb.archive.ranking import Candidate, rank
from kb.archive.restatements import sources
from kb.language.questions.periods import find_period
from kb.language.questions.words import SPELLINGS
from reasoning.names import entity_key
from reasoning.scope import Scope

DOCUMENTS = 6
SENTENCES = 5
LISTED_SENTENCES = 15
EVENT_SENTENCES = 100
COUNTED_SENTENCES = 1_000


@dataclass(frozen=True)
class Lookup:
    inquiry: Inquiry
    candidates: list[Candidate]
    statements: list[Statement]
    fits: list[Fit]
    identities: dict[str, str]  # a key for each name that answers, which its other names share
    cut_short: bool  # whether older events were left unread

    def statements_in(self, passage: Passage) -> list[Statement]:
        return [statement for statement in self.statements if statement.passage.node == passage.node]

    def fits_in(self, passage: Passage) -> list[Fit]:
        """Best first."""
        found = (fit for fit in self.fits if fit.statement.passage.node == passage.node)
        return sorted(found, key=lambda fit: (fit.agreement, not fit.statement.negated), reverse=True)

    def best_fit(self, passage: Passage) -> Fit | None:
        """Among the events that have the question's verb."""
        return next((fit for fit in self.fits_in(passage) if fit.relation is Relation.SAME), None)


def look_up(graph: Queries, inquiry: Inquiry, scope: Scope) -> Lookup:
    words = inquiry.search_words()
    ranked = rank(inquiry, search_text(graph, words, scope, DOCUMENTS) if words else [])
    timely = [each for each in ranked if in_period(inquiry, each.passage.text, each.passage.report.date) is not False]
    question = inquiry.question
    several = question.kind == "count" or question.plural
    sentences = [candidate.passage.node for candidate in timely[: LISTED_SENTENCES if several else SENTENCES]]
    names = [name.identity.keys for name in inquiry.names]
    verbs = sorted({verb.split()[0] for verb in sources(inquiry.verbs | inquiry.opposites)})
    limit = COUNTED_SENTENCES if several or question.period else EVENT_SENTENCES
    statements = search_events(graph, sentences, names, verbs, _spelled_out(inquiry), scope, limit)
    found = list(fits(inquiry, statements))
    cut_short = len({statement.passage.node for statement in statements}) >= limit
    return Lookup(inquiry, timely, statements, found, _identities(graph, found), cut_short)


def _identities(graph: Queries, found: list[Fit]) -> dict[str, str]:
    names = sorted({filler.entity for fit in found if fit.exact for filler in fit.fillers if filler.named})
    if len(names) < 2:
        return {}
    pairs = zip(names, identify(graph, names), strict=True)
    return {name: name if known.keys[0] in map(entity_key, known.others) else min(known.keys) for name, known in pairs}


def in_period(inquiry: Inquiry, text: str, date: datetime.date | None) -> bool | None:
    """Whether a sentence is about the period in the question, by naming it or by its date. None when it is unknown."""
    period = inquiry.question.period
    if not period:
        return True
    named = [term.stem for term in inquiry.period_terms]
    if date and period.covers(date):
        return True
    if period.is_point and inquiry.vocabulary.bag(text).issuperset(named):
        return True
    return False if date else None


def is_untimely(inquiry: Inquiry, statement: Statement) -> bool:
    """Whether the event gives a time of its own, and that is outside the period in the question."""
    period = inquiry.question.period
    if not period or in_period(inquiry, statement.passage.text, statement.date):
        return False
    times = (find_period(f"in {argument.mention}") for argument in statement.filling("time"))
    return statement.dated or any(time and period.excludes(time.first) for time in times)


def _spelled_out(inquiry: Inquiry) -> list[str]:
    """Letters that any sentence must hold for one of its events to fit exactly."""
    question = inquiry.question
    core = (*question.subject, *question.object, *(word for _, phrase in question.roles for word in phrase))
    plain = (term for term in inquiry.terms_of(core) if term.kind == "word" and term.weight > 0.2)
    forms = ((term.word.lower, term.stem[:4]) for term in plain if not inquiry.vocabulary.has_other_spelling(term.stem))
    return [start for word, start in forms if word.startswith(start) and word not in SPELLINGS.values()]
