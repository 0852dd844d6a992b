"""What a sentence's events say against it, or against a span that was read from it."""

import re

from graph.search import Argument, Statement
from kb.archive.findings import NEGATED, label_in_words, label_of
from kb.archive.lookup import Lookup, is_untimely
from kb.archive.matching import Fit, Relation, Slot, bag_of, other_verbs
from kb.archive.ranking import Candidate
from kb.language.questions import senses

LEAST_TOPIC = 0.4  # of the weight of the question's nouns, which must be in the sentence or lead up to it

_UNRESOLVED = re.compile(r"it|them|the [a-z]+", re.I)
_DEALS = (*senses.BUY, *senses.SELL, *senses.MERGE, *senses.OWN, "acquire")  # much reported before they happen


def is_ruled_out(lookup: Lookup, candidate: Candidate) -> bool:
    """Whether it is about someone or something else, has the roles the other way round, or has too weak a verb."""
    focus = lookup.inquiry.question.focus
    lacks_name = any(not (name.place and name.words[0] in focus) for name in candidate.missing)
    if lacks_name or candidate.features["near_topic"] < LEAST_TOPIC:
        return True
    if not (fit := lookup.best_fit(candidate.passage)):
        no_deal = lookup.inquiry.question.verb in _DEALS and not candidate.features["near_verb"]
        return no_deal or any(
            each.exact for each in lookup.fits_in(candidate.passage) if each.relation is Relation.WIDER
        )
    crossed = Slot.CROSSED in fit.slots and fit.agreement <= 0
    return crossed or _is_about_others(lookup, candidate, fit) or is_untimely(lookup.inquiry, fit.statement)


def _is_about_others(lookup: Lookup, candidate: Candidate, fit: Fit) -> bool:
    """Whether the event's subject or object is plainly not the name that the question puts there."""
    inquiry, features = lookup.inquiry, candidate.features
    if Slot.TAKEN in fit.slots and fit.agreement <= 0 and (features["names"] < 1 or not features["near_focus"]):
        return True
    phrase = inquiry.question.object
    name = next(
        (each for each in inquiry.names if phrase and phrase[0] in each.words and phrase[-1] in each.words), None
    )
    objects = [each for each in fit.statement.filling("object") if not _UNRESOLVED.fullmatch(each.mention)]
    if not name or not objects or inquiry.question.verb in senses.MUTUAL:
        return False
    own = bag_of(inquiry, fit.statement.arguments)
    return own.isdisjoint(name.stems) and not name.aliased_in(own)


def is_misplaced(lookup: Lookup, candidate: Candidate, answer: str) -> bool:
    """Whether the answer has another role (the seller, for the buyer) or another verb ("leased", for "bought")."""
    if fit := lookup.best_fit(candidate.passage):
        roles = ("subject", "from", "to", *(("object",) if lookup.inquiry.question.object else ()))
        named = (each.entity for each in fit.statement.filling(*roles) if each.named)
        objects = fit.statement.filling("object") if lookup.inquiry.question.gap == "subject" else ()
        return any(_overlap(text, answer) for text in (*named, *(each.mention for each in objects)))
    verbs = () if candidate.features["verb"] else other_verbs(lookup.inquiry, lookup.statements_in(candidate.passage))
    return any(is_part(answer, filler) for other in verbs for filler in other.fillers)


def standing(lookup: Lookup, candidate: Candidate, answer: str) -> tuple[str | None, Statement | None]:
    """The label of an answer, and the event that it belongs to."""
    question, passage = lookup.inquiry.question, candidate.passage
    fit = lookup.best_fit(passage)
    in_words = label_in_words(question, passage.text) if question.verb in _DEALS else None
    if fit:
        unheeded = in_words == NEGATED and Slot.FILLED not in fit.slots
        return label_of(question, fit.statement) or (NEGATED if unheeded else None), fit.statement
    holding = [each for each in lookup.statements_in(passage) if any(is_part(answer, a) for a in each.arguments)]
    statement = min(holding, key=lambda each: (each.verb in ("say", "be"), each.nominal), default=None)
    return (statement and label_of(question, statement)) or in_words, statement


def is_part(answer: str, argument: Argument) -> bool:
    return _overlap(argument.mention, answer) or (argument.named and _overlap(argument.entity, answer))


def _overlap(a: str, b: str) -> bool:
    short, long = sorted((a, b), key=len)
    return bool(re.search(rf"(?<!\w){re.escape(short)}(?!\w)", long))
