"""A span that the reader chose, as the parties that it names."""

import re
from collections.abc import Sequence

from graph.search import Argument, Statement
from kb.language.lexicon import words as w
from kb.language.questions.gaps import Gap
from kb.language.text.amounts import find_amounts
from kb.language.text.tokens import split_words
from kb.workflows.ask.kinds import MOST_WORDS
from kb.workflows.ask.reasons import reason_start
from kb.workflows.gather.accounts import named, party_of
from kb.workflows.gather.cells import conjuncts
from reasoning.gathering.occurrences import Party
from reasoning.names import entity_key

_ONE = r"[A-Z][\w./&'’-]*(?: (?:of |de |van )?[A-Z][\w./&'’-]*){0,6}"
_ITEM = rf"(?:[a-z-]+ ){{0,3}}{_ONE}"
_LIST = re.compile(rf"\b{_ONE}(?:, (?!and ){_ITEM}){{1,40}},? and {_ITEM}")


def parties_in(gap: Gap, text: str, start: int, end: int, statements: Sequence[Statement]) -> list[Party]:
    """`statements` are the events of the sentence `text`, which know whom "it" or "the bank" stands for."""
    if gap.kind in ("amount", "count"):
        found = ((a, b, amount) for a, b, amount in find_amounts(text) if a < end and start < b)
        return [Party(text[a:b], "", amount=amount) for a, b, amount in found][:1]
    span = text[start:end]
    if gap.kind == "why":
        return [] if (first := reason_start(text, start, end)) is None else [Party(text[first:end], "")]
    if gap.kind in ("how", "when"):
        return [Party(span, "")]
    if listed := _enumerated(text, start, end):
        known = {each.mention: each for statement in statements for each in statement.arguments if each.named}
        return [party_of(known[name]) if name in known else named(name) for name in listed]
    heads = {each.key: each for statement in statements for each in statement.arguments if _heads(each, span)}
    if ordered := sorted(heads.values(), key=lambda each: span.find(each.mention)):
        others = (each for statement in statements for each in statement.arguments if each.named)
        return list(map(party_of, conjuncts(ordered[0], others, text)))
    pieces = span.split(" and ")
    pair = len(pieces) == 2 and all(map(_is_name, pieces)) and entity_key(pieces[-1]) == pieces[-1].lower()
    return [_described(piece) for piece in (pieces if pair else [span]) if _fits(piece)]


def _enumerated(text: str, start: int, end: int) -> list[str]:
    """The names of a list of three or more that the span touches. The reader and the parser take only a few."""
    found = next((each for each in _LIST.finditer(text) if each.start() < end and start < each.end()), None)
    return [name.rstrip(".") for name in re.findall(_ONE, found[0])] if found else []


def _heads(argument: Argument, span: str) -> bool:
    """Whether the span is about a named party, and does not just mention it, as "Acme's mill" does."""
    if not argument.named:
        return False
    if span in argument.mention:
        return argument.head.lower() in span.lower() or span in argument.entity
    before, found, after = span.partition(argument.mention)
    return bool(found) and not after.startswith(("'s", "’s")) and w.LINKS.isdisjoint(before.split())


def _is_name(text: str) -> bool:
    words = [word.text for word in split_words(text) if word.lower not in w.NAME_FILLERS and word.text[0].isalpha()]
    return bool(words) and words[0][0].isupper() and words[-1][0].isupper() and words[0].lower() not in w.PRONOUNS


def _fits(text: str) -> bool:
    return 0 < len(text.split()) <= MOST_WORDS and text.lower() not in w.FUNCTION_WORDS


def _described(text: str) -> Party:
    if _is_name(text):
        return named(text.removeprefix("the "))
    head = re.split(r" (?:of|in|for|that|with) |,", text)[0].split()[-1].lower()
    return party_of(Argument("", text, head.removesuffix("s"), text, "", False))
