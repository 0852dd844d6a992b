"""Questions that describe someone by another event: "Who owns the company that bought Bolt?"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kb.language.questions import words as w
from kb.language.questions.question import Phrase, Question
from kb.language.questions.vocabulary import Vocabulary


class Hop(NamedTuple):
    inner: str  # the question that finds who is described
    before: str  # the outer question, around the description
    after: str

    def outer(self, name: str) -> str:
        return f"{self.before}{name}{self.after}"


def hops(question: Question, vocabulary: Vocabulary) -> Iterator[Hop]:
    """Each way of taking a description out of the question."""
    phrases = (question.subject, question.object, *(phrase for _, phrase in question.roles))
    for phrase in filter(None, phrases):
        # What follows the verb was cut at each preposition, but a description may run on to the question's end.
        last = question.words[-1]
        after_verb = not question.verb_word or phrase[0].start > question.verb_word.start
        for end in dict.fromkeys((last.end, phrase[-1].end) if after_verb else (phrase[-1].end,)):
            for start, inner in _descriptions(question, phrase, end, vocabulary):
                yield Hop(inner, question.text[:start], question.text[end:])


def _descriptions(question: Question, phrase: Phrase, end: int, vocabulary: Vocabulary) -> Iterator[tuple[int, str]]:
    text = question.text
    whole = question.verb == "be" and question.gap == "subject"  # then it is what the question itself asks for
    for i, word in enumerate(phrase):
        if i and (phrase[i - 1].form != "of"):
            continue
        described = text[word.start : end]
        if match := re.fullmatch(
            r"(?:the|an?) (?:[\w-]+ ){1,2}?(that|which|who|whom|(?=[A-Z]|\w+ed by ))(.+)", described
        ):
            if not (whole and not i):
                yield word.start, _asking(match[2].strip())
        elif (match := re.fullmatch(r"the (\w+)(?: company)? of [A-Z].*|[A-Z].*'s (\w+)(?: company)?", described)) and (
            not (whole and not i) and vocabulary.is_agent(match[1] or match[2])
        ):
            yield word.start, f"Who is {described}?"


def _asking(clause: str) -> str:
    """ "bought Bolt", "Acme bought" or "owned by Acme" as a question."""
    words = w.split_words(clause)
    if len(words) > 1 and words[1].lower == "by":
        return f"Who is {clause}?"
    return f"{clause} whom?" if clause[0].isupper() else f"Who {clause}?"
