"""Answers read straight off events that fit the question in every part."""

import datetime
from collections.abc import Iterator

from graph.search import Argument, Passage, Statement
from kb.language.lexicon import senses
from kb.language.questions.question import Question
from kb.language.text.numbers import has_number
from kb.language.text.times import read_time
from kb.results import Answer
from kb.workflows.ask import kinds
from kb.workflows.ask.cancelling import is_called_off
from kb.workflows.ask.findings import Finding, answer_from, distinct, label_of, precedence, settle
from kb.workflows.ask.lookup import Lookup
from kb.workflows.ask.matching import EventFit, VerbFit
from kb.workflows.ask.query import Query
from kb.workflows.ask.ranking import wording
from kb.workflows.ask.scoring import proposal
from kb.workflows.ask.timing import days_named, event_days, report_days
from reasoning.answering.proposals import Proposal

HEADS = 6


def exact_fits(lookup: Lookup) -> list[EventFit]:
    """In the order of their sentences' ranks."""
    query = lookup.query
    ranks = {candidate.passage.node: rank for rank, candidate in enumerate(lookup.candidates)}
    found = (fit for fit in lookup.fits if fit.exact and fit.relation is not VerbFit.WIDER)
    timely = (fit for fit in found if is_in_period(query, fit.statement))
    current = (fit for fit in timely if query.question.verb != "be" or not is_other_office(lookup, fit.statement))
    return sorted(current, key=lambda fit: ranks.get(fit.statement.passage.node, len(ranks)))


def exact_findings(lookup: Lookup) -> list[Finding]:
    found = [each for fit in exact_fits(lookup) if fit.relation is VerbFit.SAME for each in _findings(lookup, fit)]
    return [each._replace(label="called off") if is_called_off(lookup, each) else each for each in found]


def event_proposals(lookup: Lookup) -> Iterator[Proposal[Answer]]:
    """The list of all that fits, once for each item that could head it; else the date of the report."""
    question = lookup.query.question
    groups = _standing(lookup)
    if question.kind == "count":  # a count that no report states is worked out from rows
        groups = [group for group in groups if has_number(group[0].text)]
    if groups and question.wants_latest:
        groups = [group for group in groups if not _comes_after(question, group, groups[0])]
    if groups:
        for group in (group for group in groups[:HEADS] if not _comes_after(question, group, groups[0])):
            answer = answer_from([group, *(other for other in groups if other is not group)])
            yield proposal(lookup, group[0], answer, {"items": len(groups), "reports": len(distinct(group))})
    elif question.kind == "when" and (first := _reported_on(lookup)):
        note = "The text gives no date, so this is the date of the first report."
        yield proposal(lookup, first, answer_from([[first._replace(label="reported")]], note), {"report_date": 1.0})


def outdated_sentences(lookup: Lookup) -> set[str]:
    """Those whose events answer the question, but for a former office, or behind a newer or a surer answer."""
    groups = _standing(lookup)
    later = (group for group in groups if _comes_after(lookup.query.question, group, groups[0]))
    best = (lookup.best_fit(fit.statement.passage) for fit in lookup.fits if fit.exact and fit.statement.verb == "be")
    offices = (fit.statement for fit in best if fit and fit.exact and fit.statement.verb == "be")
    former = {each.passage.node for each in offices if is_other_office(lookup, each)}
    return former | {each.passage.node for group in later for each in group}


def _standing(lookup: Lookup) -> list[list[Finding]]:
    question = lookup.query.question
    groups = settle(question, exact_findings(lookup))
    return sorted(groups, key=_first_seen) if question.wants_earliest else groups


def _comes_after(question: Question, group: list[Finding], first: list[Finding]) -> bool:
    if question.wants_earliest:
        return _first_seen(group) > _first_seen(first)
    return precedence(group)[:2] < precedence(first)[:2]


def _first_seen(group: list[Finding]) -> tuple[bool, datetime.date]:
    return bool(group[0].label), min((each.statement and each.statement.date) or each.date for each in group)


def _reported_on(lookup: Lookup) -> Finding | None:
    """For an event, or else a best sentence, that gives no time: the date of its first report."""
    unparsed = (each.passage for each in lookup.candidates[:1] if not lookup.fits_in(each.passage))
    best = [
        Finding("", "", each) for each in unparsed if not each.report.tabular
    ]  # a row says only what its event does
    findings = [each for each in _events(lookup) or best if not each.label and each.passage.report.date]
    if not findings or any(kinds.is_time(each.passage.text) for each in findings):
        return None
    first = min(findings, key=lambda each: each.date)
    return first._replace(text=str(report_days(first.passage.report)))


def _events(lookup: Lookup) -> list[Finding]:
    stated = (fit.statement for fit in exact_fits(lookup) if fit.relation is VerbFit.SAME)
    return [Finding("", "", each.passage, label_of(lookup.query.question, each), each) for each in stated]


def _findings(lookup: Lookup, fit: EventFit) -> Iterator[Finding]:
    query, statement = lookup.query, fit.statement
    label = label_of(query.question, statement)
    for filler in fit.fillers:
        text = answer_text(filler, statement)
        if kinds.can_answer(query, filler) and len(text.split()) <= kinds.MOST_WORDS:
            key = lookup.identities.get(filler.entity, filler.key) if filler.named else wording(text)
            named_in = naming(lookup, text, statement.passage)
            yield Finding(text, key, statement.passage, label, statement, named_in, filler.mention)


def answer_text(filler: Argument, statement: Statement) -> str:
    """A name in full, or the phrase as written. A date that depends on the report's is worked out beside it."""
    if filler.role == "time" and not read_time(filler.mention).year and (days := days_named(filler.mention, statement)):
        return f"{filler.mention} ({days})"
    if not filler.named and filler.head not in filler.mention.lower() and len(filler.mention.split()) == 1:
        return filler.mention if filler.mention[:3].lower() == filler.head[:3] else filler.entity
    partial = filler.entity not in statement.passage.text and filler.mention in filler.entity
    return filler.entity if filler.named and not partial else filler.mention


def naming(lookup: Lookup, text: str, passage: Passage) -> Passage | None:
    """The sentence of the same document that spells out `text`, when `passage` does not."""
    around = next((each.around for each in lookup.candidates if each.passage.report.node == passage.report.node), [])
    return None if text in passage.text else next((other for other in around if text in other.text), None)


def is_in_period(query: Query, statement: Statement) -> bool:
    """The period must be named by the event's own arguments: a sentence may compare two."""
    if not query.question.period:
        return True
    mentions = " ".join(argument.mention for argument in statement.arguments)
    return bool(query.in_period(mentions, event_days(statement)))


def is_other_office(lookup: Lookup, statement: Statement) -> bool:
    """A former chairman, or a vice chairman, is not the chairman."""
    held = " ".join(argument.mention for argument in statement.filling("object", "subject"))
    return bool(senses.OTHER_OFFICE.search(held)) and not senses.OTHER_OFFICE.search(lookup.query.question.text)
