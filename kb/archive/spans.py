"""A span of a sentence as an answer: where it starts and ends, and what speaks for it."""

import re

from kb.archive import kinds
from kb.archive.inquiry import Inquiry
from kb.archive.ranking import Features
from kb.language.questions import senses
from kb.language.questions import words as w

_EMPTY = w.FUNCTION_WORDS | w.NAME_FILLERS
_MARKS = ' "“”<>(),;:'
_TICKER = re.compile(r" <[A-Z.]+>?$")
_NAME_BEFORE = re.compile(r"\b[A-Z][\w-]+ $")
_NAME_AFTER = re.compile(r"(?: [A-Z][\w-]+){1,2}")
_CLAUSE = re.compile(r"\b(?:said|says|told|is|are|was|were|has|have|had|will|would)\b")
_COMPARED = re.compile(r"\b(?:from|against|compared (?:with|to)|vs|after) (?:\w+ ){0,2}$")
_PERCENT = re.compile(r"\b(?:pct|percent|per cent)\b|%")
_CHANGES = frozenset((*senses.RISE, *senses.FALL, *senses.RAISE, *senses.LOWER, *senses.OWN, "devalue"))


def trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    """Whole words, without the marks around them, and no more than a short phrase."""
    start += len(text[start:end]) - len(text[start:end].lstrip())
    while start > 0 and text[start : start + 1].isalnum() and text[start - 1].isalnum():
        start -= 1
    while 0 < end < len(text) and text[end].isalnum() and text[end - 1].isalnum():
        end += 1
    if not text.isupper():  # the reader sometimes cuts a name in two
        if text[start:end][:1].isupper() and (before := _NAME_BEFORE.search(text, max(start - 60, 0), start)):
            start = before.start() if before[0].split()[0].lower() not in w.FUNCTION_WORDS else start
        if text[start:end].rpartition(" ")[2][:1].isupper() and (after := _NAME_AFTER.match(text, end)):
            end = after.end()
    words = list(re.finditer(r"\S+", text[start:end]))[: kinds.MOST_WORDS]
    phrase = _TICKER.sub("", text[start : start + words[-1].end()] if words else "").rstrip(_MARKS)
    return start + len(phrase) - len(phrase.lstrip(_MARKS)), start + len(phrase)


def span_features(inquiry: Inquiry, text: str, start: int, end: int) -> Features | None:
    """None when the span cannot be the answer: it only repeats the question, or is not the date or number asked for."""
    question, answer, before = inquiry.question, text[start:end], text[max(start - 40, 0) : start]
    words = [word for word in w.split_words(answer) if word.lower not in _EMPTY and word.text != "'s"]
    fresh = [word for word in words if not inquiry.repeats(word.text, cased=not text.isupper())]
    right_kind = kinds.holds_kind(
        inquiry, " ".join(word.text for word in fresh) if fresh and question.kind != "when" else answer
    )
    if not fresh or (question.kind in ("when", "amount", "count") and not right_kind):
        return None
    stems = frozenset(inquiry.vocabulary.stem(word.text) for word in words)
    itself = any(answer.endswith(name.text) or stems in name.aliases for name in inquiry.names if not name.place)
    if (question.kind == "who" and itself) or (question.kind == "why" and 2 * len(fresh) <= len(words)):
        return None
    wants_name = question.kind in ("who", "where") or (question.kind == "what" and bool(question.focus))
    focus = {inquiry.vocabulary.stem(word.text) for word in question.focus}
    beside = inquiry.vocabulary.bag(text[max(start - 25, 0) : end + 25])
    return {
        "own_name": float(any(name.found_in(stems) for name in inquiry.names if not name.place)),
        "echo": 1 - len(fresh) / len(words),
        "right_kind": float(right_kind or question.kind == "why"),
        "description": float(wants_name and answer.split()[-1].islower()),
        "clause": float(question.kind not in ("why", "how") and bool(_CLAUSE.search(answer))),
        "focus_beside": float(not focus.isdisjoint(beside)),
        "preposition": float(bool(question.gap and re.search(rf"\b{question.gap} \W?(?:\w+ )?$", before))),
        "comparison": float(question.gap != "from" and kinds.has_number(answer) and bool(_COMPARED.search(before))),
        "percent": float(question.kind == "amount" and question.verb not in _CHANGES and bool(_PERCENT.search(answer))),
    }
