"""All that the archive holds near one question: ranked sentences, and the events that bear on it."""

import datetime
from dataclasses import dataclass

from graph.connection import Queries
from graph.search import Passage, Statement, search_events, search_text
from kb.archive.inquiry import Inquiry
from kb.archive.matching import Fit, fits
from kb.archive.ranking import Candidate, rank
from kb.archive.restatements import sources
from kb.language.questions.words import SPELLINGS
from reasoning.scope import Scope

DOCUMENTS = 6
SENTENCES = 5
EVENT_SENTENCES = 25
COUNTED_SENTENCES = 1_000


@dataclass(frozen=True)
class Lookup:
    inquiry: Inquiry
    candidates: list[Candidate]
    statements: list[Statement]
    fits: list[Fit]

    def statements_in(self, passage: Passage) -> list[Statement]:
        return [statement for statement in self.statements if statement.passage.node == passage.node]

    def fits_in(self, passage: Passage) -> list[Fit]:
        """Best first."""
        found = (fit for fit in self.fits if fit.statement.passage.node == passage.node)
        return sorted(found, key=lambda fit: fit.agreement, reverse=True)


def look_up(graph: Queries, inquiry: Inquiry, scope: Scope) -> Lookup:
    words = inquiry.search_words()
    ranked = rank(inquiry, search_text(graph, words, scope, DOCUMENTS) if words else [])
    timely = [each for each in ranked if in_period(inquiry, each.passage.text, each.passage.report.date) is not False]
    sentences = [candidate.passage.node for candidate in (*timely[:SENTENCES], *ranked[:1])]
    question = inquiry.question
    names = [name.identity.keys for name in inquiry.names]
    verbs = sorted({verb.split()[0] for verb in sources(inquiry.verbs | inquiry.opposites)})
    limit = COUNTED_SENTENCES if question.kind == "count" or question.period or question.plural else EVENT_SENTENCES
    statements = search_events(graph, sentences, names, verbs, _spelled_out(inquiry), scope, limit)
    return Lookup(inquiry, timely, statements, list(fits(inquiry, statements)))


def in_period(inquiry: Inquiry, text: str, date: datetime.date | None) -> bool | None:
    """Whether a sentence is about the period in the question, by naming it or by its date. None when it is unknown."""
    period = inquiry.question.period
    if not period:
        return True
    named = [term.stem for term in inquiry.terms if period.start <= term.word.start < period.end]
    if date and period.covers(date):
        return True
    if period.is_point and inquiry.vocabulary.bag(text).issuperset(named):
        return True
    return False if date else None


def _spelled_out(inquiry: Inquiry) -> list[str]:
    """Letters that any sentence must hold for one of its events to fit exactly."""
    question = inquiry.question
    core = (*question.subject, *question.object, *(word for _, phrase in question.roles for word in phrase))
    plain = (term for term in inquiry.terms_of(core) if term.kind == "word" and term.weight > 0.2)
    forms = ((term.word.lower, term.stem[:4]) for term in plain if not inquiry.vocabulary.has_other_spelling(term.stem))
    return [start for word, start in forms if word.startswith(start) and word not in SPELLINGS.values()]
