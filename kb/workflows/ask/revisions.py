"""A later report that revises a figure: "the toll has risen to 95"."""

import re
from dataclasses import replace

from kb.language.lexicon.words import CHANGE_VERBS
from kb.language.text.amounts import find_amounts, read_amount
from kb.results import Answer
from kb.workflows.ask.deciding import Policy
from kb.workflows.ask.findings import evidence_of, marked
from kb.workflows.ask.lookup import Lookup
from kb.workflows.ask.ranking import LONGEST, Hit

NEAREST = 8  # sentences in which a revision is looked for
DAYS = 90

_BEFORE = re.compile(r"((?:\w+ ){1,5})(?:to|past|at) (?:at least |more than |about |over )?$")


def revised(lookup: Lookup, answer: Answer, policy: Policy) -> Answer:
    """A count may rise or fall as more is known. Any other amount that moves is news, unless it is called revised."""
    question = lookup.query.question
    figure = read_amount(answer.answers[0]) if answer.answers and question.kind in ("count", "amount") else None
    first = max((each.date for each in answer.evidence if each.date), default=None)
    if not figure or not first or question.period:
        return answer
    dated = ((hit.passage.report.date, hit) for hit in lookup.candidates[:NEAREST] if not hit.missing)
    later = [(day, hit) for day, hit in dated if day and 0 < (day - first).days <= DAYS]
    for _, hit in sorted(later, key=lambda each: each[0], reverse=True):
        for start, end, amount in find_amounts(text := hit.passage.text[:LONGEST]):
            if (
                amount.scale == figure.scale
                and _is_revision(lookup, text[:start], amount.kind)
                and _answers(lookup, hit, start, end, policy)
            ):
                evidence = [marked(evidence_of(hit.passage), text[start:end]), *answer.evidence]
                newer = replace(answer, answers=[text[start:end]], labels=[], evidence=evidence)
                return newer.noting(f"An earlier report gave {answer.answers[0]}.")
    return answer


def _is_revision(lookup: Lookup, before: str, kind: str) -> bool:
    verbs = {"revise", "correct", "update", *((*CHANGE_VERBS, "raise", "stand", "bring") if kind == "count" else ())}
    found, stem = _BEFORE.search(before[-80:]), lookup.query.vocabulary.stem
    return found is not None and not set(map(stem, verbs)).isdisjoint(map(stem, found[1].split()))


def _answers(lookup: Lookup, hit: Hit, start: int, end: int, policy: Policy) -> bool:
    models = policy.models()
    spans = models.reader.read(lookup.query.text, hit.passage.text[:LONGEST], top=1) if models else []
    return any(span.margin > 0 and span.start < end and start < span.end for span in spans)
