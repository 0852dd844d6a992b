"""Whether a phrase is the kind of thing that a question asks for."""

import re
from collections.abc import Iterator

from graph.search import Argument
from kb.language.lexicon import words as w
from kb.language.lexicon.words import wordset
from kb.language.text.numbers import NUMBERS, has_number
from kb.language.text.times import find_times
from kb.language.text.tokens import word_texts
from kb.workflows.ask.query import Query

MOST_WORDS = 12

_CAPITALISED = re.compile(r"\b[A-Z][\w/]+")
_REASON = re.compile(
    r"\b(?:because|due to|after|as a result|reflect|citing|cited|caused|following|aimed|blamed|in order)\b"
)
_NO_NAMES = w.FUNCTION_WORDS | w.NAME_FILLERS | frozenset(NUMBERS)
ANY_NAME = wordset("company companies firm firms business businesses group groups person people one ones")


def is_time(text: str) -> bool:
    words = {word.removesuffix("s") for word in word_texts(text.lower())}
    return text.lower() in w.MONTHS or not w.PERIODS.isdisjoint(words) or any(find_times(text))


def has_name(text: str) -> bool:
    return any(word.lower() not in _NO_NAMES for word in _CAPITALISED.findall(text))


def has_new_name(query: Query, text: str) -> bool:
    return any(new_names(query, text))


def new_names(query: Query, text: str) -> Iterator[str]:
    """The words of the names that it holds and the question does not."""
    words = (word for word in _CAPITALISED.findall(text) if word.lower() not in _NO_NAMES and not query.repeats(word))
    return (x for x in words if x.lower() not in w.DATE_WORDS or not any(x in at[0] for at in find_times(text)))


def holds_kind(query: Query, text: str) -> bool:
    """Whether an answer of the right kind can be in `text`."""
    kind = query.question.kind
    if kind in ("amount", "count") or (kind == "what" and query.question.gap == "to" and not query.question.focus):
        return has_number(text)
    if kind in ("who", "where") or (kind == "what" and query.question.focus):
        return has_new_name(query, text)
    if kind == "when":
        return is_time(text)
    return kind != "why" or bool(_REASON.search(text))


def can_answer(query: Query, argument: Argument) -> bool:
    """Whether what fills the gap in an event is, beyond doubt, what was asked for."""
    question, vocabulary = query.question, query.vocabulary
    if argument.head in w.FUNCTION_WORDS and not argument.named:  # a pronoun that was not resolved
        return False
    if question.kind == "when":
        return is_time(argument.mention)
    if question.kind == "where":
        return argument.named and not is_time(argument.mention)
    if question.kind == "who":
        return not question.focus and (argument.named or vocabulary.is_agent(argument.head))
    if question.kind == "amount" and not has_number(argument.mention):
        return False
    if not question.focus:
        return True
    if any(word.text == "'s" for word in question.focus):  # "Which unit's stock?" asks for the unit
        return False
    noun = question.focus[-1]
    stated = question.kind == "count" and has_number(argument.mention)
    if noun.lower in ANY_NAME and not stated and all(term.weight < 0.2 for term in query.terms_of(question.focus[:-1])):
        return argument.named
    stem = vocabulary.stem(noun.text)
    own = vocabulary.bag(f"{argument.mention} {argument.entity}")
    own |= vocabulary.kinds(argument.entity.lower() if argument.named else argument.head)
    return stem in own and all(term.share_in(own) for term in query.terms_of(question.focus))
