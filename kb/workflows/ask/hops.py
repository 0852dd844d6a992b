"""Questions that describe someone by another event: "Who owns the company that bought Bolt?"."""

import re
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

from kb.language.questions.question import Phrase, Question
from kb.language.questions.vocabulary import Vocabulary
from kb.workflows.ask.query import Query

LONGEST = 100  # characters of a description

_NOUN = r"(?:the|an?) (?:(?!of |in |for |at )[a-z-]+ ){1,2}?"
# Each way of describing someone, and the question that finds who it is.
_DESCRIPTIONS = (
    (re.compile(rf"{_NOUN}(?:that|which|who) ([a-z].+)"), "Who {}?"),
    (re.compile(rf"{_NOUN}([a-z]+ by .+)"), "Who is {}?"),
    (re.compile(rf"{_NOUN}(?:(?:that|which|whom?) )?([A-Z].* [a-z]+)"), "{} whom?"),
)
_OFFICE = re.compile(r"the ([a-z ]+?)(?: company)? of [A-Z].*|[A-Z].*['’]s ([a-zA-Z ]+?)(?: company)?")


class Hop(NamedTuple):
    inner: str  # the question that finds who is described
    before: str  # the outer question, around the description
    after: str

    def outer(self, name: str) -> str:
        return f"{self.before}{name}{self.after}"


def hops(query: Query) -> Iterator[Hop]:
    """Each way of taking a description out of the question."""
    question = query.question
    for start, end in dict.fromkeys(_stretches(question)):
        if end - start <= LONGEST and (inner := _inner_question(question.text[start:end], query.vocabulary)):
            yield Hop(inner, question.text[:start], question.text[end:])


def _stretches(question: Question) -> Iterator[tuple[int, int]]:
    phrases: tuple[Phrase, ...] = (question.subject, question.object, *(phrase for _, phrase in question.roles))
    for phrase in filter(None, phrases):
        starts = [word.start for before, word in pairwise(phrase) if before.form == "of"]
        if not (question.verb == "be" and question.gap == "subject"):  # else the whole phrase is what is asked for
            starts.insert(0, phrase[0].start)
        # What follows the verb was cut at each preposition, but a description may run on to the question's end.
        last = not question.verb_word or phrase[0].start > question.verb_word.start
        ends = (question.words[-1].end, phrase[-1].end) if last else (phrase[-1].end,)
        yield from product(starts, ends)


def _inner_question(described: str, vocabulary: Vocabulary) -> str | None:
    for pattern, form in _DESCRIPTIONS:
        if match := pattern.fullmatch(described):
            return form.format(match[1])
    match = _OFFICE.fullmatch(described)
    return f"Who is {described}?" if match and vocabulary.is_agent((match[1] or match[2]).split()[-1]) else None
