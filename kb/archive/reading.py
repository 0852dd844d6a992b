"""Answers that the reader finds in the best sentences, checked against those sentences' events."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from kb.archive import kinds
from kb.archive.checks import is_misplaced, is_part, is_ruled_out, standing
from kb.archive.exact import answer_text, naming
from kb.archive.findings import Finding, is_answer
from kb.archive.lookup import SENTENCES, Lookup
from kb.archive.matching import Fit, Slot
from kb.archive.ranking import LONGEST, Candidate, Features, score
from kb.archive.spans import span_features, trimmed
from kb.language.questions.question import Question
from kb.language.questions.reader import Span
from reasoning.names import entity_key

MOST_READ = 3
LEAST_SHARE = 0.03  # a sentence less likely than this is not read
SURE = 0.8  # no further sentence is read after an answer this likely
LEAST_PROBABILITY = 0.3
LEAST_MARGIN = -12  # below this, the reader is too sure that the sentence has no answer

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
    findings = [each.finding for each in best if each.probability >= min(SURE, best[0].probability)]
    return (findings and _named_next(lookup, findings[0], read)) or findings


def _named_next(lookup: Lookup, finding: Finding, read: Read) -> list[Finding]:
    """A report often opens with "four banks" and names them in its next sentence."""
    inquiry, passage = lookup.inquiry, finding.passage
    question, last = inquiry.question, finding.text.split()[-1]
    vague = last.islower() and (inquiry.repeats(last) or kinds.has_number(last))
    if not (vague and question.focus and question.text.lower().startswith("which")):
        return []
    around = next(each.around for each in lookup.candidates if each.passage == passage)
    for following in (each for each in around if each.position == passage.position + 1):
        for span in read(question.text, following.text[:LONGEST])[:1]:
            name = following.text[slice(*trimmed(following.text, span.start, span.end))]
            if span.margin > LEAST_MARGIN / 2 and kinds.has_new_name(inquiry, name):
                return [finding._replace(text=name, key=entity_key(name), naming=following)]
    return []


def readable(lookup: Lookup) -> list[Candidate]:
    likely = (each for each in lookup.candidates[:SENTENCES] if each.share >= LEAST_SHARE)
    return [candidate for candidate in likely if not is_ruled_out(lookup, candidate)][:MOST_READ]


def readings(lookup: Lookup, candidate: Candidate, read: Read) -> Iterator[Reading]:
    inquiry, passage = lookup.inquiry, candidate.passage
    lead_in, text = _lead_in(lookup, candidate), passage.text[:LONGEST]
    fit = lookup.best_fit(passage)
    spans = [span for span in read(inquiry.question.text, lead_in + text) if span.end > len(lead_in)]
    shared = _sentence_features(inquiry.question, candidate, fit)
    for span in spans:
        start, end = trimmed(text, max(span.start - len(lead_in), 0), span.end - len(lead_in))
        answer = text[start:end]
        own = span_features(inquiry, text, start, end)
        filler = next((each for each in (fit.fillers if fit else ()) if is_part(answer, each)), None)
        if not own or span.margin <= _least_margin(shared, bool(filler)):
            continue
        if not filler and is_misplaced(lookup, candidate, answer):
            continue
        if fit and filler and filler.named and not kinds.has_new_name(inquiry, answer):  # "the company"
            answer = answer_text(filler, fit.statement)
        features = shared | own | _margin_features(span.margin, spans[0].margin, shared)
        features |= {"filler": float(bool(filler)), "other_filler": float(bool(fit and fit.fillers and not filler))}
        label, statement = standing(lookup, candidate, answer)
        finding = Finding(answer, entity_key(answer), passage, label, statement, naming(lookup, answer, passage))
        yield Reading(finding, features)


def _least_margin(sentence: Features, fills_gap: bool) -> float:
    """The less the sentence's words and events bear a span out, the surer the reader must be of it."""
    if sentence["taken"] or sentence["near_headless"] or sentence["other_unit"] or not sentence["near_verb"]:
        return 0
    if fills_gap and sentence["filled"]:
        return -math.inf if sentence["near_words"] >= 0.5 else LEAST_MARGIN / 2
    return LEAST_MARGIN if sentence["near_words"] >= 0.5 else 0


def _sentence_features(question: Question, candidate: Candidate, fit: Fit | None) -> Features:
    slots = fit.slots if fit else ()
    kept = ("near_cover", "near_words", "verb", "document_cover", "missing_place", "title", "near_headless")
    return {name: candidate.features[name] for name in kept} | {
        "bias": 1.0,
        "near_verb": max(candidate.features["near_verb"], float(fit is not None)),
        "share": math.log(candidate.share + 1e-3) / 3,
        "other_unit": float(question.kind in ("amount", "count") and not candidate.features["focus"]),
        "filled": float(Slot.FILLED in slots),
        "taken": float(Slot.TAKEN in slots or Slot.CROSSED in slots),
    }


def _margin_features(margin: float, best: float, sentence: Features) -> Features:
    """A low margin counts for more against a sentence that also lacks some of the question's words."""
    doubt = max(-margin, 0.0) / 10
    return {
        "margin": margin / 10,
        "doubt": doubt**2,
        "doubt_without_verb": doubt * (not sentence["near_verb"]),
        "doubt_without_words": doubt * (1 - sentence["near_words"]),
        "behind": (best - margin) / 10,
    }


def _lead_in(lookup: Lookup, candidate: Candidate) -> str:
    """The names in the question that the sentence leaves to the rest of its document."""
    bag = lookup.inquiry.vocabulary.bag(candidate.passage.text[:LONGEST])
    absent = (name for name in lookup.inquiry.names if name not in candidate.missing and bag.isdisjoint(name.stems))
    names = ", ".join(name.text for name in absent)
    return names and f"{names}: "
