"""Word classes that several rules share. Verbs and nouns are lemmas, in lower case."""

import re

from kb.language.parser.tokens import Token


def wordset(words: str) -> frozenset[str]:
    return frozenset(words.split())


SPEECH_VERBS = wordset(
    """say tell add report note announce state explain confirm disclose warn write argue claim allege assert insist
    maintain contend stress emphasize emphasise acknowledge admit concede comment remark reply respond declare testify
    reveal indicate estimate predict forecast suggest complain deny believe think point reiterate repeat inform
    recall observe conclude caution tweet"""
)
CHANGE_VERBS = wordset(
    """rise fall gain lose drop climb jump slip ease grow surge recover rally decline increase decrease advance soar
    plunge slump tumble dip shrink expand contract improve"""
)
TITLES = wordset(
    """president chairman chairwoman chair vice-president vice-chairman minister secretary governor senator congressman
    congresswoman representative rep sen gov mayor premier chancellor ambassador commissioner director executive
    officer ceo cfo manager treasurer administrator spokesman spokeswoman spokesperson analyst economist official
    chief leader founder co-founder owner judge justice attorney lawyer professor doctor general gen colonel col captain
    capt sergeant sgt lieutenant lt admiral king queen prince princess pope bishop sheikh editor coach partner head
    delegate negotiator trader dealer investor financier banker author"""
)
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = wordset(
    """january february march april may june july august september october november december
    jan feb mar apr jun jul aug sep sept oct nov dec jan. feb. mar. apr. jun. jul. aug. sep. sept. oct. nov. dec."""
)
PERIODS = wordset(
    """today yesterday tomorrow tonight morning afternoon evening night noon midnight minute hour day week weekend
    fortnight month quarter year decade century season spring summer autumn winter ago a.m. p.m. gmt"""
)
MEASURES = wordset("tonne ton barrel bushel ounce gallon litre liter kilo kilogram kg lb acre hectare bpd")
UNITS = MEASURES | wordset(
    """% percent cent dollar euro pound penny pence yen mark franc yuan rupee peso lira lire crown guilder point
    mile kilometre kilometer km metre meter foot inch"""
)
NAME_TAGS = wordset("NNP NNPS")
FINITE_TAGS = wordset("VBD VBZ VBP MD")

_YEAR = re.compile(r"(?:mid-)?(?:1[5-9]|20)\d\d(?:/\d\d(?:\d\d)?|s)?|\d{4}-\d\d-\d\d")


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
        return head.text[0].isupper()
    return word in WEEKDAYS or head.lemma in PERIODS or word.removeprefix("mid-") in MONTHS


def is_amount(head: Token) -> bool:
    """Whether this word heads a number, or a sum or measure."""
    return head.tag == "CD" or head.tag == "$" or (head.lemma in UNITS and head.child("nummod") is not None)


def is_finite(verb: Token) -> bool:
    return verb.tag in FINITE_TAGS or any(
        child.tag in FINITE_TAGS and child.dep in ("aux", "auxpass") for child in verb.children
    )
