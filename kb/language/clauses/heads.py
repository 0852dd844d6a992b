"""What a word of a parsed sentence heads: a time, an amount, or a finite clause."""

import re

from kb.language.lexicon.words import MONTHS, NAMELIKE_MONTHS, PERIODS, UNITS, WEEKDAYS, wordset
from kb.language.parser.tokens import FINITE_TAGS, Token

_SEASONS = wordset("spring summer autumn winter season")
_DATING = wordset("last next this that each every early late in during since until till before after through by")
_COUNTING = wordset("last next past first few coming following previous")
_YEAR = re.compile(r"(?:mid-)?(?:1[5-9]|20)\d\d(?:/\d\d(?:\d\d)?|s)?|\d{4}-\d\d-\d\d")
_SAID_OF_MONTHS = ("be", "see", "mark", "bring", "begin", "start", "end")


def is_time(head: Token) -> bool:
    """Whether this word heads a date or a stretch of time."""
    word = head.lower
    if head.tag == "CD":
        if head.child("quantmod", "compound", "nmod"):
            return any(child.lower in MONTHS for child in head.children)
        return bool(_YEAR.fullmatch(word))
    if word in ("end", "start", "beginning", "middle") and (of := head.child("prep")):  # "the end of June"
        return any(noun.lower in MONTHS or noun.lemma in PERIODS or _YEAR.fullmatch(noun.lower) for noun in of.children)
    if word in MONTHS:
        return head.text[0].isupper() and not (word in NAMELIKE_MONTHS and _is_person(head))
    if head.lemma in _SEASONS:  # "last spring" and "in the spring", but not "found a spring"
        around = (head.head, *head.children, *(year for of in head.children for year in of.children))
        dated = any(each.lower in _DATING or _YEAR.fullmatch(each.lower) for each in around)
        return head.dep == "npadvmod" or (dated and not head.has_child("det", ("a",)))
    if head.tag == "NNS" and head.dep in ("dobj", "nsubj", "nsubjpass") and _is_uncounted(head):
        return False
    return word in WEEKDAYS or head.lemma in PERIODS or word.removeprefix("mid-") in MONTHS


def _is_uncounted(head: Token) -> bool:
    """As in "wrote the minutes" and "cut their hours", but not "worked the last two weeks"."""
    definite = head.has_child("det", ("the",)) or head.child("poss") is not None
    return definite and not any(child.dep == "nummod" or child.lower in _COUNTING for child in head.children)


def _is_person(head: Token) -> bool:
    """Whether Jan, April or May stands where a person does: "Jan sold it", "sold it to May", "April Jones"."""
    if any(child.tag == "CD" or child.lower in ("last", "this", "next", "early", "late") for child in head.children):
        return False
    if head.dep == "compound":
        return head.head.tag == "NNP" and not is_time(head.head)
    if head.dep == "npadvmod":  # the parser's reading of "April bought it"
        return head.head.i == head.i + 1 and not head.head.child("nsubj", "nsubjpass")
    if head.dep == "pobj":
        return head.head.dep == "dative"
    return head.dep in ("nsubj", "nsubjpass", "dobj", "dative") and head.head.lemma not in _SAID_OF_MONTHS


def is_amount(head: Token) -> bool:
    """Whether this word heads a number, or a sum or measure."""
    return head.tag == "CD" or head.tag == "$" or (head.lemma in UNITS and head.child("nummod") is not None)


def is_finite(verb: Token) -> bool:
    return verb.tag in FINITE_TAGS or any(
        child.tag in FINITE_TAGS and child.dep in ("aux", "auxpass") for child in verb.children
    )


def is_past(verb: Token) -> bool:
    return verb.tag == "VBD" or any(child.tag == "VBD" and child.dep[:3] == "aux" for child in verb.children)


def is_main_verb(verb: Token) -> bool:
    """Whether a participle is the past tense that its sentence lacks, as in "Acme invested in a farm."."""
    noun = verb.head
    if verb.dep != "acl" or not verb.lower.endswith("ed") or verb.child("agent", "aux", "auxpass"):
        return False
    if sum(child.text == "," for child in noun.children) == 1:  # "The warrants, priced at par"
        return False
    if noun.dep == "dobj":
        return noun.head.lemma == "say"
    return noun.dep == "ROOT" and noun.children[-1].text == "." and noun.children[-2] is verb
