"""Answers read straight off events that fit the question in every part."""

import datetime
from collections.abc import Iterator
from dataclasses import replace

from graph.search import Argument, Passage, Statement
from kb.archive import kinds
from kb.archive.findings import Finding, answer_from, distinct, is_answer, label_of, settle
from kb.archive.lookup import Lookup, in_period
from kb.archive.matching import Fit, Relation
from kb.archive.ranking import wording
from kb.language.questions import senses
from kb.results import Answer


def exact_fits(lookup: Lookup) -> list[Fit]:
    """In the order of their sentences' ranks."""
    inquiry = lookup.inquiry
    ranks = {candidate.passage.node: rank for rank, candidate in enumerate(lookup.candidates)}
    found = (fit for fit in lookup.fits if fit.exact and fit.relation is not Relation.WIDER)
    timely = (fit for fit in found if _in_period(lookup, fit.statement))
    current = (fit for fit in timely if inquiry.question.verb != "be" or not is_other_office(lookup, fit.statement))
    return sorted(current, key=lambda fit: ranks.get(fit.statement.passage.node, len(ranks)))


def exact_findings(lookup: Lookup) -> list[Finding]:
    return [
        finding for fit in exact_fits(lookup) if fit.relation is Relation.SAME for finding in _findings(lookup, fit)
    ]


def exact_answer(lookup: Lookup) -> Answer | None:
    answer = _answer(lookup)
    if answer and lookup.cut_short:
        more = "Only the newest reports were read, so there may be more: narrow the question or its dates."
        return replace(answer, note=f"{answer.note or ''} {more}".strip())
    return answer


def is_doubtful(lookup: Lookup) -> bool:
    """Whether reading may do better: no one is named for "who", or a past event is all there is for "will"."""
    question, findings = lookup.inquiry.question, exact_findings(lookup)
    if question.kind == "who" and any(group[0].text.islower() for group in settle(question, findings)[:1]):
        return True
    ahead = question.tense == "open" and any(word in question.helpers or word.form == "will" for word in question.words)
    return ahead and question.kind not in ("yesno", "count") and not any(finding.label for finding in findings)


def _answer(lookup: Lookup) -> Answer | None:
    question = lookup.inquiry.question
    if question.kind == "count" and [word.lower for word in question.focus] == ["times"]:
        return _occasions(lookup)
    groups = settle(question, exact_findings(lookup))
    if not groups:
        return _reported_on(lookup) if question.kind == "when" else None
    if question.kind != "count" or any(kinds.has_number(group[0].text) for group in groups):
        return answer_from(sorted(groups, key=_first_seen) if question.wants_earliest else groups)
    return _counted([group for group in groups if group[0].label == groups[0][0].label])


def _first_seen(group: list[Finding]) -> tuple[bool, datetime.date]:
    return bool(group[0].label), min((each.statement and each.statement.date) or each.date for each in group)


def _reported_on(lookup: Lookup) -> Answer | None:
    """For an event whose sentence gives no time, the date of its first report."""
    findings = [each for each in _events(lookup) if not each.label and each.passage.report.date]
    if not findings or any(kinds.is_time(each.passage.text) for each in findings):
        return None
    first = min(findings, key=lambda each: each.date)
    note = "The text gives no date, so this is the date of the first report."
    return answer_from([[first._replace(text=str(first.date), label="reported")]], note)


def _events(lookup: Lookup) -> list[Finding]:
    stated = (fit.statement for fit in exact_fits(lookup) if fit.relation is Relation.SAME)
    return [Finding("", "", each.passage, label_of(lookup.inquiry.question, each), each) for each in stated]


def _occasions(lookup: Lookup) -> Answer | None:
    """How many differently worded reports there are of the event."""
    question = lookup.inquiry.question
    groups = [[finding] for finding in distinct(_events(lookup)) if is_answer(question, finding.label)]
    return _counted(groups) if groups else None


def _counted(groups: list[list[Finding]]) -> Answer:
    names = ", ".join(group[0].text for group in groups[:20] if group[0].text)
    note = f"Counted from the reports{names and ': '}{names}{', ...' if names and len(groups) > 20 else ''}."
    label = groups[0][0].label
    return Answer([str(len(groups))], answer_from(groups).evidence, labels=[label] if label else [], note=note)


def _findings(lookup: Lookup, fit: Fit) -> Iterator[Finding]:
    inquiry, statement = lookup.inquiry, fit.statement
    label = label_of(inquiry.question, statement)
    for filler in fit.fillers:
        text = answer_text(filler, statement)
        if kinds.can_answer(inquiry, filler) and len(text.split()) <= kinds.MOST_WORDS:
            key = lookup.identities.get(filler.entity, filler.key) if filler.named else wording(text)
            yield Finding(text, key, statement.passage, label, statement, naming(lookup, text, statement.passage))


def answer_text(filler: Argument, statement: Statement) -> str:
    """A name in full, or the phrase as written. A date that depends on the report's is worked out beside it."""
    if filler.role == "time" and statement.dated and statement.date and kinds.is_relative_time(filler.mention):
        return f"{filler.mention} ({statement.date})"
    if not filler.named and filler.head not in filler.mention.lower() and len(filler.mention.split()) == 1:
        return filler.mention if filler.mention[:3].lower() == filler.head[:3] else filler.entity
    partial = filler.entity not in statement.passage.text and filler.mention in filler.entity
    return filler.entity if filler.named and not partial else filler.mention


def naming(lookup: Lookup, text: str, passage: Passage) -> Passage | None:
    """The sentence of the same document that spells out `text`, when `passage` does not."""
    around = next((each.around for each in lookup.candidates if each.passage.report.node == passage.report.node), [])
    return None if text in passage.text else next((other for other in around if text in other.text), None)


def _in_period(lookup: Lookup, statement: Statement) -> bool:
    """The period must be named by the event's own arguments: a sentence may compare two."""
    mentions = " ".join(argument.mention for argument in statement.arguments)
    return bool(in_period(lookup.inquiry, mentions, statement.date))


def is_other_office(lookup: Lookup, statement: Statement) -> bool:
    """A former chairman, or a vice chairman, is not the chairman."""
    held = " ".join(argument.mention for argument in statement.filling("object", "subject"))
    return bool(senses.OTHER_OFFICE.search(held)) and not senses.OTHER_OFFICE.search(lookup.inquiry.question.text)
