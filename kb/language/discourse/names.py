"""The proper names in a sentence, each apart from the title before it."""

from functools import lru_cache
from typing import Literal, NamedTuple

from kb.language.discourse.gazetteer import (
    FEMALE,
    LINKING_NOUNS,
    MALE,
    ORGANISATION_WORDS,
    PLACES,
    TITLES,
)
from kb.language.grammar.vocabulary import MONTHS, NAME_TAGS, WEEKDAYS, wordset
from kb.language.tokens import ParsedSentence, Token
from reasoning.names import HONORIFICS, LEGAL_FORMS, entity_key

Kind = Literal["person", "organisation", "place", "thing", "group"]
Gender = Literal["female", "male"]

LONGEST_NAME = 12  # tokens
_PARTICLES = wordset("de del della di da du la le van von der bin al el")
_MODIFIERS = wordset("compound nmod amod nummod")

key_of = lru_cache(50_000)(entity_key)


class Name(NamedTuple):
    text: str
    first: int  # token indexes, both included
    last: int
    kind: Kind | None  # None where the name alone does not tell
    gender: Gender | None
    title: Token | None  # "chairman" in "Acme chairman Ann Lee"


def find_names(sentence: ParsedSentence) -> list[Name]:
    """In text order."""
    tokens = sentence.tokens
    names: list[Name] = []
    done = -1
    for token in [token for token in tokens if token.tag in NAME_TAGS]:
        if token.i > done and _is_capitalised(token):
            first, done = _extend_left(tokens, token, done), _extend_right(tokens, token)
            if name := _name(sentence, first, done):
                names.append(name)
    return names


def gender_of(word: str) -> Gender | None:
    return "female" if word in FEMALE else "male" if word in MALE else None


def _is_capitalised(token: Token) -> bool:
    return not token.text.islower() and token.text[0].isalnum()


def _extend_left(tokens: list[Token], token: Token, done: int) -> int:
    """Take in capitalised modifiers that the tagger missed, as in "Consolidated Mines"."""
    first = token.i
    while first - 1 > done and token.i - first < 3:
        before = tokens[first - 1]
        if not (before.text[0].isupper() and before.dep in _MODIFIERS) or before.lower.endswith(("ese", "ish", "ian")):
            break
        if before.i == 0 and (before.lower in ("former", "yesterday", "both") or before.dep == "nummod"):
            break
        first -= 1
    return first


def _extend_right(tokens: list[Token], token: Token) -> int:
    last = token
    while last.i + 1 < len(tokens) and last.i - token.i < LONGEST_NAME:
        following = tokens[last.i + 1]
        if _is_name_word(following, last) and _are_joined(last, following):
            last = following
        elif last.i + 2 < len(tokens) and _links(last, following, tokens[last.i + 2]):
            last = tokens[last.i + 2]
        else:
            break
    return last.i


def _is_name_word(token: Token, before: Token) -> bool:
    if token.lower in WEEKDAYS or (token.lower in MONTHS and token.dep != "compound" and before.head is not token):
        return False
    if token.lower.rstrip(".") in LEGAL_FORMS:
        return token.text[0].isupper() or token.lower == "plc"
    return token.text[0].isupper() and token.tag[:1] in ("N", "J", "F", "X") and token.start - before.end <= 1


def _are_joined(left: Token, right: Token) -> bool:
    """Not in "sold Acme Beta's mill" or "On Monday Acme left"."""
    if left.lower.rstrip(".") in LEGAL_FORMS and right.lower.rstrip(".") not in LEGAL_FORMS:
        return right.lower in TITLES
    return left.dep in _MODIFIERS or right.head is left or right.lower.rstrip(".") in LEGAL_FORMS


def _links(left: Token, link: Token, right: Token) -> bool:
    if not right.text[0].isupper():
        return False
    if link.text in ("-", "/"):
        return left.end == link.start and link.end == right.start
    if link.text == "&" or (link.lower == "and" and link.dep == "compound"):
        return True
    if link.lower in ("of", "for"):
        return (
            left.lower in LINKING_NOUNS
            and (link.lower == "of" or left.lower not in LEGAL_FORMS)
            and (left.lower not in LEGAL_FORMS or right.lower == "america")
        )
    if link.text == ",":
        return right.lower.rstrip(".") in ("inc", "ltd", "llc", "jr")
    return link.text in _PARTICLES and right.tag in NAME_TAGS


def _name(sentence: ParsedSentence, first: int, last: int) -> Name | None:
    tokens = sentence.tokens
    if tokens[first].lower in WEEKDAYS and first < last:
        first += 1
    words = [token.lower.rstrip(".") for token in tokens[first : last + 1]]
    if len(words) == 1 and (words[0] in WEEKDAYS or words[0] in MONTHS or words[0] in TITLES):
        return None
    title, kind, gender = None, None, None
    if not ORGANISATION_WORDS.isdisjoint(words[-1:]) or ("of" in words and words[-1] not in TITLES):
        kind = "organisation"
    marks = [i for i, word in enumerate(words[:-1]) if word in TITLES or word in HONORIFICS]
    if marks and words[-1] not in TITLES and ORGANISATION_WORDS.isdisjoint(words[marks[-1] :]):
        if _is_title(words, marks[-1]) and tokens[first + marks[-1] + 1].text[0].isupper():
            kind, gender = "person", gender_of(words[marks[-1]])
            title = tokens[first + marks[-1]] if words[marks[-1]] in TITLES else None
            first, words = first + marks[-1] + 1, words[marks[-1] + 1 :]
    elif first and kind is None and tokens[first - 1].lower in TITLES and tokens[first - 1].dep in _MODIFIERS:
        kind, title = "person", tokens[first - 1]
    text = sentence.span(tokens[first], tokens[last])
    if kind != "person" and key_of(text) in PLACES:
        kind = "place"
    elif kind is None and not ORGANISATION_WORDS.isdisjoint(words):
        kind = "organisation"
    elif kind in (None, "person") and (given := gender_of(words[0])):
        kind, gender = "person", gender or given
    return Name(text, first, last, kind, gender, title)


def _is_title(words: list[str], index: int) -> bool:
    """ "General Dynamics" and "Prince Edward Island" are no officers, but "Secretary General Ann Lee" is."""
    return words[index] not in ("general", "king", "queen", "prince", "head", "justice", "chief", "executive") or (
        index > 0 or gender_of(words[index + 1]) is not None
    )
