"""Answers that the reader finds in the best sentences, checked against those sentences' events."""

import math
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from graph.search import Statement
from kb.archive import kinds
from kb.archive.exact import answer_text, naming
from kb.archive.findings import Finding, is_answer, label_of
from kb.archive.lookup import Lookup, in_period
from kb.archive.matching import Fit, Relation, Slot
from kb.archive.ranking import LONGEST, Candidate, Features, score
from kb.language.questions import words as w
from kb.language.questions.reader import Span
from reasoning.names import entity_key

MOST_READ = 3
LEAST_SHARE = 0.03  # a sentence less likely than this is not read
SURE = 0.7  # no further sentence is read after an answer this likely
LEAST_PROBABILITY = 0.3

Read = Callable[[str, str], list[Span]]


class Reading(NamedTuple):
    finding: Finding
    features: Features

    @property
    def probability(self) -> float:
        return 1 / (1 + math.exp(-score("answer", self.features)))


def read_findings(lookup: Lookup, read: Read) -> list[Finding]:
    """Each sentence's best answer, likeliest first."""
    question = lookup.inquiry.question
    best: list[Reading] = []
    for candidate in readable(lookup):
        found = max(readings(lookup, candidate, read), key=lambda each: each.probability, default=None)
        if found and found.probability >= LEAST_PROBABILITY:
            best.append(found)
            changeable = question.tense == "present" and candidate.passage.report.date  # a newer report may differ
            if found.probability >= SURE and is_answer(question, found.finding.label) and not changeable:
                break
    best.sort(key=lambda each: each.probability, reverse=True)
    return [each.finding for each in best if each.probability >= min(SURE, best[0].probability)]


def readable(lookup: Lookup) -> list[Candidate]:
    likely = (each for each in lookup.candidates[:MOST_READ] if each.share >= LEAST_SHARE)
    return [candidate for candidate in likely if not is_ruled_out(lookup, candidate)]


def is_ruled_out(lookup: Lookup, candidate: Candidate) -> bool:
    """Whether the sentence is about someone else, has the roles the other way round, or has too weak a verb."""
    if candidate.features["missing_name"]:
        return True
    found = lookup.fits_in(candidate.passage)
    same = [fit for fit in found if fit.relation is Relation.SAME]
    if same:
        stated = same[0].statement
        if stated.dated and in_period(lookup.inquiry, stated.passage.text, stated.date) is False:
            return True
        return Slot.CROSSED in same[0].slots and same[0].agreement <= 0
    return any(fit.exact for fit in found if fit.relation is Relation.WIDER)


def readings(lookup: Lookup, candidate: Candidate, read: Read) -> Iterator[Reading]:
    inquiry, passage = lookup.inquiry, candidate.passage
    lead_in = _lead_in(lookup, candidate)
    text = passage.text[:LONGEST]
    spans = [span for span in read(inquiry.question.text, lead_in + text) if span.start >= len(lead_in) - 1]
    found = lookup.fits_in(passage)
    fit = next((each for each in found if each.relation is Relation.SAME), None)
    shared = candidate.features | _event_features(found, fit) | {"share": math.log(candidate.share + 1e-3) / 3}
    for span in spans:
        answer = _trimmed(text, max(span.start - len(lead_in), 0), span.end - len(lead_in))
        stems = [inquiry.vocabulary.stem(word.text) for word in w.split_words(answer) if word.lower not in _EMPTY]
        fresh = [stem for stem in stems if stem not in inquiry.stems]
        if not fresh or (
            inquiry.question.kind in ("when", "amount", "count") and not kinds.holds_kind(inquiry, answer)
        ):
            continue
        fillers = [each for each in (fit.fillers if fit else ()) if _overlap(each.mention, answer)]
        features = shared | {
            "bias": 1.0,
            "margin": span.margin / 10,
            "sure_margin": max(-1.0, min(span.margin / 5, 1.0)),
            "behind": (spans[0].margin - span.margin) / 5,
            "echo": 1 - len(fresh) / len(stems),
            "right_kind": float(kinds.holds_kind(inquiry, answer)),
            "filler": float(bool(fillers)),
            "other_filler": float(bool(fit and fit.fillers and not fillers)),
            "long": min(len(answer.split()), kinds.MOST_WORDS) / kinds.MOST_WORDS,
        }
        statement = fit.statement if fit else _holding(lookup.statements_in(passage), answer)
        if fillers and fillers[0].named and statement and not kinds.has_new_name(inquiry, answer):
            answer = answer_text(fillers[0], statement)  # "the company"
        label = label_of(inquiry.question, statement) if statement else None
        finding = Finding(answer, entity_key(answer), passage, label, statement, naming(lookup, answer, passage))
        yield Reading(finding, features)


_EMPTY = w.FUNCTION_WORDS | w.NAME_FILLERS


def _lead_in(lookup: Lookup, candidate: Candidate) -> str:
    """The names in the question that the sentence leaves to the rest of its document."""
    bag = lookup.inquiry.vocabulary.bag(candidate.passage.text[:LONGEST])
    absent = (name for name in lookup.inquiry.names if name not in candidate.missing and bag.isdisjoint(name.stems))
    names = ", ".join(name.text for name in absent)
    return names and f"{names}: "


def _event_features(found: list[Fit], fit: Fit | None) -> Features:
    slots = fit.slots if fit else ()
    return {
        "event": float(fit is not None),
        "filled": float(Slot.FILLED in slots),
        "taken": float(Slot.TAKEN in slots or Slot.CROSSED in slots),
        "opposite": float(not fit and any(each.relation is Relation.OPPOSITE for each in found)),
    }


def _holding(statements: list[Statement], answer: str) -> Statement | None:
    """The event that has the answer as an argument, when none has the question's verb. Sayings come last."""
    holding = [each for each in statements if any(_overlap(argument.mention, answer) for argument in each.arguments)]
    return min(holding, key=lambda each: (each.verb in ("say", "be"), each.nominal), default=None)


def _overlap(a: str, b: str) -> bool:
    return a in b or b in a


def _trimmed(text: str, start: int, end: int) -> str:
    """Whole words, without the marks around them, and no more than a short phrase."""
    while start > 0 and text[start : start + 1].isalnum() and text[start - 1].isalnum():
        start -= 1
    while 0 < end < len(text) and text[end].isalnum() and text[end - 1].isalnum():
        end += 1
    words = list(re.finditer(r"\S+", text[start:end]))[: kinds.MOST_WORDS]
    return text[start : start + words[-1].end()].strip(' "“”<>(),;:') if words else ""
