"""Yes or no."""

import datetime
from collections.abc import Iterator

from kb.language.questions.question import Question
from kb.results import Answer
from kb.workflows.ask.exact import exact_fits, is_other_office
from kb.workflows.ask.findings import NEGATED, Finding, answer_from, is_answer, label_of, word_features
from kb.workflows.ask.lookup import SENTENCES, Lookup
from kb.workflows.ask.matching import EventFit, Slot, VerbFit, other_verbs
from kb.workflows.ask.ranking import Hit
from kb.workflows.ask.scoring import proposal
from reasoning.answering.proposals import Proposal

LEAST_COVER = 0.5

# These count against an answer, but not against "no".
_GROUNDS = ("not_fact", "unhappened", "untensed", "refuted", "denial_words", "hedge_words", "opposite")


def verdict_proposals(lookup: Lookup) -> Iterator[Proposal[Answer]]:
    """What the events that fit exactly add up to, or else what each close sentence says."""
    exact = exact_verdicts(lookup)
    for findings in [exact] if exact else ([each] for each in verdict_findings(lookup)):
        if answer := verdict(lookup.query.question, findings):
            own = {"exact": float(bool(exact)), "says_no": float(answer.answers == ["no"]), "reports": len(findings)}
            found = proposal(lookup, max(findings, key=lambda each: each.date), answer, own)
            features = found.features | dict.fromkeys(_GROUNDS if own["says_no"] else (), 0.0)
            yield found._replace(features=features, proposer="events" if findings[0].statement else "words")


def exact_verdicts(lookup: Lookup) -> list[Finding]:
    """What each event that fits exactly says."""
    findings = [_from_fit(lookup.query.question, fit) for fit in exact_fits(lookup)]
    return findings and [*findings, *_successors(lookup, max(finding.date for finding in findings))]


def _successors(lookup: Lookup, since: datetime.date) -> Iterator[Finding]:
    """Someone is no longer the chairman once a later report gives the office to another."""
    question = lookup.query.question
    if (
        (question.verb, question.tense) != ("be", "present")
        or not question.object
        or question.object[0].form in ("a", "an")
    ):
        return
    for fit in lookup.fits:
        statement = fit.statement
        finding = Finding("", "", statement.passage, NEGATED, statement)
        rival = fit.slots == (Slot.TAKEN, Slot.FILLED) and all(term.word in question.subject for term in fit.unmatched)
        if (
            rival
            and finding.date > since
            and not label_of(question, statement)
            and not is_other_office(lookup, statement)
        ):
            yield finding


def verdict_findings(lookup: Lookup) -> list[Finding]:
    """What each report says, from the events that fit exactly, or else from the sentences that come close."""
    if exact := exact_verdicts(lookup):
        return exact
    close = (each for each in lookup.candidates[:SENTENCES] if each.features["near_cover"] >= LEAST_COVER)
    timely = (each for each in close if not each.missing and not each.features["untimely"])
    found = (_from_sentence(lookup, each) for each in timely if each.features["near_numbers"] == 1)
    return [finding for finding in found if finding]


def verdict(question: Question, findings: list[Finding]) -> Answer | None:
    """The newest report decides. One that says no to what another reported as done leaves it in dispute."""
    deciding = [each for each in findings if each.refutes or is_answer(question, each.label)]
    deciding.sort(key=lambda each: each.date, reverse=True)
    if not deciding:
        return None
    newest = deciding[0]
    done = [each for each in deciding if not each.label]
    refuted = [each for each in deciding if each.refutes and done and each.date >= done[0].date]
    changed = question.tense != "past" and refuted and refuted[0].date > done[0].date
    label = "disputed" if refuted and not changed else None if newest.label == NEGATED else newest.label
    word = "no" if newest.refutes else "yes"
    answer = answer_from([[newest, *refuted[:1], *done[:1], *deciding[1:]]])
    return Answer([word], answer.evidence, labels=[label] if label else [])


def _from_fit(question: Question, fit: EventFit) -> Finding:
    label = label_of(question, fit.statement)
    if fit.relation is VerbFit.OPPOSITE:  # "did not reject" is not yet "accepted"
        label = "possible" if label else NEGATED
    return Finding("", "", fit.statement.passage, label, fit.statement)


def _from_sentence(lookup: Lookup, candidate: Hit) -> Finding | None:
    question, passage = lookup.query.question, candidate.passage
    found = [fit for fit in lookup.fits_in(passage) if fit.relation is not VerbFit.WIDER]
    if found and ({Slot.TAKEN, Slot.CROSSED} & set(found[0].slots) or candidate.features["near_headless"]):
        return None
    if found:
        return _from_fit(question, found[0])
    if not candidate.features["verb"] or other_verbs(lookup.query, lookup.statements_in(passage)):
        return None
    bag = lookup.query.vocabulary.bag(passage.text)
    contrary = any(lookup.query.vocabulary.stem(verb) in bag for verb in lookup.query.opposites)
    if contrary or word_features(question, passage.text)["denial_words"]:
        return Finding("", "", passage, NEGATED)
    labels = [label_of(question, each) for each in lookup.statements_in(passage) if each.verb not in ("say", "be")]
    return Finding("", "", passage, labels[0] if labels and all(labels) else None)
