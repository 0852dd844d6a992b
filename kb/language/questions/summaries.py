"""Questions that sum many occurrences up: counts, totals and superlatives, each put as the list that it rests on."""

import re
from typing import Literal, NamedTuple

from kb.language.clauses.nominals import EVENT_NOUNS
from kb.language.lexicon import words as w
from kb.language.questions.question import Question

Summing = Literal["times", "count", "total", "most", "least"]

_GREATEST = "largest biggest highest greatest dearest costliest priciest fastest steepest longest heaviest worst most"
_LEAST = "smallest lowest cheapest slowest shortest lightest fewest least"
SUPERLATIVES = w.wordset(f"{_GREATEST} {_LEAST}")
_SUPERLATIVE = re.compile(
    rf" (?:the )?(?<!at )(?P<word>{'|'.join(sorted(SUPERLATIVES))})\b(?P<cost> expensive)?"
    r"(?: (?:amount|number|sum|quantity) of)?"
)
_IN_TOTAL = re.compile(
    r",? (?:in total|in all|all told|altogether|combined|overall)(?=\W*$)| total(?= (?:did|has|have) )"
)
_ON_DEEDS = re.compile(r" (?:on|for|in) (?:all )?(?:its |their |his |her )?([a-z]+)s\W*$")


class Summary(NamedTuple):
    operation: Summing
    listing: str  # the question whose rows are summed up
    measure: str = ""  # for a superlative, what is compared: "price per share"
    after: int = 0  # how many of the listing's words come after the superlative's place


def read_summary(question: Question) -> Summary | None:
    text = question.text
    if question.kind == "count" and [word.lower for word in question.focus] == ["times"]:
        return Summary("times", f"When{text[question.focus[0].end :]}")
    if question.kind in ("count", "amount"):
        return _total(question) or _count(question)
    found = _SUPERLATIVE.search(text)
    return _extreme(question, found) if found and question.kind in ("who", "what", "where") else None


def _total(question: Question) -> Summary | None:
    text = _IN_TOTAL.sub("", question.text)
    deeds = _ON_DEEDS.search(text)
    if deeds and deeds[1] in EVENT_NOUNS and question.subject:  # "How much has Acme spent on acquisitions?"
        actor = question.text[question.subject[0].start : question.subject[-1].end]
        return Summary("total", f"What did {actor} {_verb(deeds[1])} for how much?")
    return Summary("total", text) if text != question.text else None


def _count(question: Question) -> Summary | None:
    if question.kind != "count" or not question.focus:
        return None
    return Summary("count", re.sub(r"(?i)how many", "Which", question.text, count=1))


def _extreme(question: Question, found: re.Match[str]) -> Summary | None:
    operation: Summing = "least" if found["word"] in _LEAST.split() else "most"
    before, after = question.text[: found.start()], question.text[found.end() :]
    words = re.findall(r"[\w'’-]+", after)
    end = next((at for at, word in enumerate(words) if word in w.LINKS - {"per", "of"} or word in w.RELATIVES), None)
    measure = " ".join(words[:end])
    if question.verb != "be":
        one = measure and not measure.endswith("s") and found[0].endswith("est") and found["word"] != "fewest"
        listing = f"{before}{' a' if one else ''}{after}"
        return Summary(operation, listing, "price" if found["cost"] else measure, len(after.rstrip("?. ").split()))
    if measure in EVENT_NOUNS:  # "What was the largest acquisition?"
        rest = after.removeprefix(f" {measure}").rstrip("?")
        return Summary(operation, f"What did someone {_verb(measure)}{rest} for how much?")
    return None


def _verb(noun: str) -> str:
    return EVENT_NOUNS[noun].replace("_", " ")
