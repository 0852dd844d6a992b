"""Answers that the reader finds in the best sentences, checked against those sentences' events."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from graph.search import Statement
from kb.archive.exact import answer_text, naming
from kb.archive.findings import Finding, is_answer, label_in_words, label_of
from kb.archive.lookup import Lookup, is_untimely
from kb.archive.matching import Fit, Relation, Slot, has_other_verb
from kb.archive.ranking import LONGEST, Candidate, Features, score
from kb.archive.spans import span_features, trimmed
from kb.language.questions import senses
from kb.language.questions.reader import Span
from reasoning.names import entity_key

MOST_READ = 3
LEAST_SHARE = 0.03  # a sentence less likely than this is not read
SURE = 0.7  # no further sentence is read after an answer this likely
LEAST_PROBABILITY = 0.3
LEAST_TOPIC = 0.4  # of the weight of the question's nouns, which must be in the sentence or lead up to it
LEAST_MARGIN = -12  # below this, the reader is too sure that the sentence has no answer

_DEALS = (*senses.BUY, *senses.SELL, *senses.MERGE, *senses.OWN, "acquire")  # much reported before they happen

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
    focus = lookup.inquiry.question.focus
    if candidate.features["topic"] < LEAST_TOPIC:
        return True
    if any(not (name.place and name.words[0] in focus) for name in candidate.missing):
        return True
    found = lookup.fits_in(candidate.passage)
    same = [fit for fit in found if fit.relation is Relation.SAME]
    if same:
        stated, slots = same[0].statement, same[0].slots
        elsewhere = Slot.TAKEN in slots and candidate.features["names"] < 1  # the name is in another sentence
        return is_untimely(lookup.inquiry, stated) or ((elsewhere or Slot.CROSSED in slots) and same[0].agreement <= 0)
    if any(fit.exact for fit in found if fit.relation is Relation.WIDER):
        return True
    return not candidate.features["verb"] and has_other_verb(lookup.inquiry, lookup.statements_in(candidate.passage))


def readings(lookup: Lookup, candidate: Candidate, read: Read) -> Iterator[Reading]:
    inquiry, passage = lookup.inquiry, candidate.passage
    lead_in = _lead_in(lookup, candidate)
    text = passage.text[:LONGEST]
    found = lookup.fits_in(passage)
    fit = next((each for each in found if each.relation is Relation.SAME), None)
    spans = [span for span in read(inquiry.question.text, lead_in + text) if span.end > len(lead_in)]
    shared = _sentence_features(candidate, found, fit)
    for span in spans:
        start, end = trimmed(text, max(span.start - len(lead_in), 0), span.end - len(lead_in))
        answer = text[start:end]
        if not (own := span_features(inquiry, text, start, end)):
            continue
        filler = next((each for each in (fit.fillers if fit else ()) if _overlap(each.mention, answer)), None)
        features = shared | own | _margin_features(span.margin, spans[0].margin, shared)
        features |= {"filler": float(bool(filler)), "other_filler": float(bool(fit and fit.fillers and not filler))}
        if fit and Slot.FILLED in fit.slots and not filler and _in_other_role(lookup, fit, answer):
            continue
        if fit and filler and filler.named and filler.entity not in filler.mention and answer in filler.mention:
            answer = answer_text(filler, fit.statement)
        statement = fit.statement if fit else _holding(lookup.statements_in(passage), answer)
        label = label_of(inquiry.question, statement) if statement else None
        if not (label or shared["filled"]) and inquiry.question.verb in _DEALS:
            label = label_in_words(inquiry.question, text)
        finding = Finding(answer, entity_key(answer), passage, label, statement, naming(lookup, answer, passage))
        if span.margin > _least_margin(shared, bool(filler)):
            yield Reading(finding, features)


def _least_margin(sentence: Features, fills_gap: bool) -> float:
    """The less the sentence's words and events bear a span out, the surer the reader must be of it."""
    if sentence["taken"] or sentence["headless"] or sentence["near_words"] < 0.5 or not sentence["near_verb"]:
        return 0
    return -math.inf if fills_gap and sentence["filled"] else LEAST_MARGIN


def _sentence_features(candidate: Candidate, found: list[Fit], fit: Fit | None) -> Features:
    slots = fit.slots if fit else ()
    kept = ("near_cover", "near_words", "near_verb", "verb", "document_cover", "missing_place", "title", "headless")
    return {name: candidate.features[name] for name in kept} | {
        "bias": 1.0,
        "share": math.log(candidate.share + 1e-3) / 3,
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


def _in_other_role(lookup: Lookup, fit: Fit, answer: str) -> bool:
    """Whether the event has that name in a role that was not asked for: the seller, when the buyer was."""
    roles = ("subject", "from", "to", *(("object",) if lookup.inquiry.question.object else ()))
    return any(each.named and _overlap(each.entity, answer) for each in fit.statement.filling(*roles))


def _holding(statements: list[Statement], answer: str) -> Statement | None:
    """The event that has the answer as an argument, when none has the question's verb. Sayings come last."""
    holding = [each for each in statements if any(_overlap(argument.mention, answer) for argument in each.arguments)]
    return min(holding, key=lambda each: (each.verb in ("say", "be"), each.nominal), default=None)


def _overlap(a: str, b: str) -> bool:
    return a in b or b in a
