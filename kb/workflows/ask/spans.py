"""A span of a sentence as an answer: where it starts and ends, and what speaks for it."""

import re

from kb.language.lexicon import senses
from kb.language.lexicon import words as w
from kb.language.text.numbers import has_number
from kb.language.text.tokens import split_words
from kb.workflows.ask import kinds
from kb.workflows.ask.lookup import Lookup
from kb.workflows.ask.query import Query
from reasoning.answering.trees import Features

MENTIONS = 60  # the best sentences, in which an answer is looked for again

_EMPTY = w.FUNCTION_WORDS | w.NAME_FILLERS
_MARKS = ' "“”<>(),;:'
_TICKER = re.compile(r" <[A-Z.]+>?$")
_CLAUSE = re.compile(r"\b(?:said|says|told|is|are|was|were|has|have|had|will|would)\b")
_COMPARED = re.compile(r"\b(?:from|against|compared (?:with|to)|vs|after) (?:\w+ ){0,2}$")
_PLACING = re.compile(r"\b(?:in|at|on|to|into|under|behind|inside) (?:\w+ )?.{0,4}$")
_PERCENT = re.compile(r"\b(?:pct|percent|per cent)\b|%")
_CHANGES = frozenset((*senses.RISE, *senses.FALL, *senses.RAISE, *senses.LOWER, *senses.OWN, "devalue"))


def trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    """Whole words, without the marks around them."""
    start += len(text[start:end]) - len(text[start:end].lstrip())
    while start > 0 and text[start : start + 1].isalnum() and text[start - 1].isalnum():
        start -= 1
    while 0 < end < len(text) and text[end].isalnum() and text[end - 1].isalnum():
        end += 1
    phrase = _TICKER.sub("", text[start:end]).rstrip(_MARKS)
    phrase = phrase if "." in phrase.rpartition(" ")[2][:-1] else phrase.rstrip(f"{_MARKS}.!?")  # but "U.S."
    return start + len(phrase) - len(phrase.lstrip(_MARKS)), start + len(phrase)


def answer_features(query: Query, answer: str) -> Features:
    """What the words of an answer say, whoever proposed it."""
    question, vocabulary = query.question, query.vocabulary
    words = [word.text for word in split_words(answer) if word.lower not in _EMPTY and word.text != "'s"]
    words = words or [word for word in answer.split() if word.lower() in w.MODALS]  # "Will", "May", "the can"
    fresh = [word for word in words if not query.repeats(word, cased=not answer.isupper())]
    stems = frozenset(map(vocabulary.stem, words))
    kinds_of = vocabulary.kinds(" ".join(words).lower()) | vocabulary.kinds(words[-1].lower()) if words else frozenset()
    return {
        "words": len(answer.split()),
        "echo": 1 - len(fresh) / len(words) if words else 1.0,
        "own_name": float(any(name.found_in(stems) for name in query.names if not name.place)),
        "right_kind": float(kinds.holds_kind(query, answer if question.kind == "when" else " ".join(fresh))),
        "is_a_focus": float(any(vocabulary.stem(word.text) in kinds_of for word in question.focus[-2:])),
        "capitals": sum(word[0].isupper() for word in words) / len(words) if words else 0.0,
        "numeric": float(has_number(answer)),
        "clause": float(bool(_CLAUSE.search(answer))),
        "verbal": float(any(word.islower() and vocabulary.is_past(word) for word in words)),
        "conjoined": float(" and " in answer or ", " in answer),
        "percent": float(question.verb not in _CHANGES and bool(_PERCENT.search(answer))),
    }


def place_features(lookup: Lookup, text: str, start: int, end: int) -> Features:
    """What the words around a span say, and the other sentences that were found."""
    question, vocabulary = lookup.query.question, lookup.query.vocabulary
    answer, before = text[start:end], text[max(start - 40, 0) : start]
    focus = {vocabulary.stem(word.text) for word in question.focus}
    own = vocabulary.bag(answer) - lookup.query.stems
    holding = [each for each in lookup.candidates[:MENTIONS] if own and own <= each.bag]
    return {
        "focus_beside": float(not focus.isdisjoint(vocabulary.bag(text[max(start - 25, 0) : end + 25]))),
        "preposition": float(bool(question.gap and re.search(rf"\b{question.gap} \W?(?:\w+ )?$", before))),
        "comparison": float(question.gap != "from" and has_number(answer) and bool(_COMPARED.search(before))),
        "placed": float(bool(_PLACING.search(before + answer[:4]))),
        "hedged_before": float(
            question.tense == "past"
            and bool(senses.HEDGE.search(text, 0, end))
            and not senses.HEDGE.search(question.text)
        ),
        "mentions": sum(each.share for each in holding),
        "in_titles": sum(each.passage.kind == "title" for each in holding),
    }
