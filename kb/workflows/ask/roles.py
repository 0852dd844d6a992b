"""What a sentence's events say of an answer that was read from it."""

from graph.search import Argument, Passage, Statement
from kb.language.text.tokens import find_words
from kb.workflows.ask.cancelling import is_called_off, is_given_up
from kb.workflows.ask.findings import Finding, is_answer, label_of, word_features
from kb.workflows.ask.lookup import Lookup, is_untimely
from kb.workflows.ask.matching import EventFit, Slot, VerbFit, is_declared_other, other_verbs
from reasoning.answering.trees import Features


def role_features(lookup: Lookup, finding: Finding) -> Features:
    question, passage = lookup.query.question, finding.passage
    found = {
        "not_fact": float(not is_answer(question, finding.label)),
        "refuted": float(finding.refutes),
        "labelled": float(bool(finding.label)),
    }
    if fit := lookup.best_fit(passage):
        filler = any(is_part(finding.mention, each) for each in fit.fillers)
        return (
            found
            | {
                "exact": float(fit.exact),
                "unhappened": found["not_fact"] * (1 + (filler or Slot.FILLED in fit.slots)),
                "filled": fit.slots.count(Slot.FILLED) / max(len(fit.slots), 1),
                "taken": float(Slot.TAKEN in fit.slots),
                "crossed": float(Slot.CROSSED in fit.slots),
                "filler": float(filler),
                "other_filler": float(bool(fit.fillers) and not filler),
                "misplaced": float(not filler and _has_other_role(lookup, fit, finding.mention)),
            }
            | ({"untimely": float(is_untimely(lookup.query, fit.statement))} if fit.statement.filling("time") else {})
        )
    candidate = lookup.candidate(passage)
    others = other_verbs(lookup.query, lookup.statements_in(passage))
    doubts = found["not_fact"] + sum(word_features(question, passage.text).values())
    return found | {
        "only_mooted": doubts * (question.tense == "past" and not (candidate and candidate.features["verb"])),
        "other_verb": float(any(not o.fillers or any(is_part(finding.mention, f) for f in o.fillers) for o in others)),
        "opposite": float(any(each.relation is VerbFit.OPPOSITE for each in lookup.fits_in(passage))),
    }


def is_contradicted(lookup: Lookup, finding: Finding) -> bool:
    """Whether its sentence has the event asked about reversed, as no fact, at another time, or of a namesake."""
    if any(is_declared_other(name, finding.passage.text) for name in lookup.query.names):
        return True
    if is_called_off(lookup, finding):
        return True
    if not (fit := lookup.best_fit(finding.passage)):
        return any(
            is_given_up(lookup.query.question, each, finding.text) for each in lookup.statements_in(finding.passage)
        )
    if Slot.FILLED not in fit.slots:
        return Slot.CROSSED in fit.slots
    if fit.exact and fit.statement.dated and is_untimely(lookup.query, fit.statement):
        return True
    same = fit.exact or any(is_part(finding.mention, each) for each in fit.fillers)
    return same and not is_answer(lookup.query.question, finding.label)


def label_and_event(lookup: Lookup, passage: Passage, answer: str) -> tuple[str | None, Statement | None]:
    """The label of an answer, and the event that it belongs to."""
    question = lookup.query.question
    if fit := lookup.best_fit(passage):
        return label_of(question, fit.statement), fit.statement
    holding = [each for each in lookup.statements_in(passage) if any(is_part(answer, a) for a in each.arguments)]
    statement = min(holding, key=lambda each: (each.verb in ("say", "be"), each.nominal), default=None)
    return statement and label_of(question, statement), statement


def is_part(answer: str, argument: Argument) -> bool:
    return _overlap(argument.mention, answer) or (argument.named and _overlap(argument.entity, answer))


def _has_other_role(lookup: Lookup, fit: EventFit, answer: str) -> bool:
    """The seller, when the buyer is asked for."""
    question = lookup.query.question
    roles = ("subject", "from", "to", *(("object",) if question.object else ()))
    named = (each.entity for each in fit.statement.filling(*roles) if each.named)
    objects = fit.statement.filling("object") if question.gap == "subject" else ()
    return any(_overlap(text, answer) for text in (*named, *(each.mention for each in objects)))


def _overlap(a: str, b: str) -> bool:
    short, long = sorted((a, b), key=len)
    return bool(short) and short in long and bool(find_words(long, short))
