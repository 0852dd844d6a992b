"""The amounts in a text, each with its kind, value and unit."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from kb.language.lexicon.words import FUNCTION_WORDS, MEASURES, SPELLINGS, UNITS
from kb.language.text.numbers import NUMBER, number_value
from kb.language.text.times import find_times
from reasoning.gathering.amounts import Amount

_SIGNS = {"$": "USD", "us$": "USD", "c$": "CAD", "a$": "AUD", "hk$": "HKD", "nz$": "NZD", "s$": "SGD"}
_SIGNS |= {"£": "GBP", "€": "EUR", "¥": "JPY", "₹": "INR", "rs": "INR"}
_CODES = "usd eur gbp jpy chf cad aud cny inr"
_CURRENCIES = {"dollar": "USD", "pound": "GBP", "sterling": "GBP", "euro": "EUR", "yen": "JPY", "yuan": "CNY"}
_CURRENCIES |= {"mark": "DEM", "guilder": "NLG", "lire": "lira"} | {code: code.upper() for code in _CODES.split()}
_SHARED = "franc rupee peso lira crown krona kronor rouble ruble dinar riyal rand won ringgit peseta schilling"
_CURRENCIES |= {name: name for name in _SHARED.split()}
_HUNDREDTHS = {"cent": "USD", "pence": "GBP", "penny": "GBP", "p": "GBP"}
_NATIONAL = {"canadian USD": "CAD", "australian USD": "AUD", "kong USD": "HKD", "zealand USD": "NZD"}
_NATIONAL |= {"singapore USD": "SGD", "taiwan USD": "TWD", "swiss franc": "CHF", "indian rupee": "INR"}
_USUAL = ("u.s.", "us", "american", "british", "german", "japanese", "chinese", "dutch")
_SUFFIXES = {"k": 1e3, "m": 1e6, "mn": 1e6, "mln": 1e6, "b": 1e9, "bn": 1e9, "tn": 1e12, "trn": 1e12}
_SUFFIXES |= {"million": 1e6, "billion": 1e9}
_SIGN = "|".join(map(re.escape, sorted([*_SIGNS, *_CODES.split()], key=len, reverse=True)))
_AMOUNT = re.compile(
    rf"(?<![\w.,/])(?<![A-Z]-)(?:(?P<sign>{_SIGN})\.? ?)?"
    rf"(?P<number>half an?(?: (?:m|b|tr)illion)?|an? (?=hundred|thousand|dozen|[mb]illion){NUMBER}|\d+/\d+|{NUMBER})"
    rf"(?:[- ](?P<fraction>\d+/\d+))?(?:-?(?P<suffix>{'|'.join(_SUFFIXES)}|p))?(?![\w/]|[.,]\d)",
    re.I,
)
_FOLLOWING = re.compile(r"[ -]?(%|per cent|[^\W\d_]+(?:\.[^\W\d_]\.)?)")
_FOR_EACH = re.compile(
    r"(?: in)?(?: cash)?(?: each\b|(?:[ -](?:an?|per|for each)[ -]|/)(?:common )?(?!(?:of|or|and|in)\b)([a-z]+))"
)
_NOT_THINGS = FUNCTION_WORDS | {"more", "less"}


def find_amounts(text: str) -> Iterator[tuple[int, int, Amount]]:
    """Where each starts and ends, and what it is. Dates are none.

    >>> [str(found) for _, _, found in find_amounts("In 1987 it paid 2.5 mln Canadian dlrs, or $4 a share, for 7 pct")]
    ['2.5 million CAD', '4 USD/share', '7 %']
    """
    return iter(_amounts(text))


@lru_cache(20_000)
def _amounts(text: str) -> list[tuple[int, int, Amount]]:
    found = ((match.start(), *_with_unit(text, match)) for match in _AMOUNT.finditer(text))
    return [each for each in found if each[2].kind != "count" or not _is_time(text, each[0])]


def _is_time(text: str, at: int) -> bool:
    start = max(at - 16, 0)
    return any(found.start() <= at - start < found.end() for found in find_times(text[start : at + 24]))


def read_amount(text: str) -> Amount | None:
    return next((amount for _, _, amount in find_amounts(text)), None)


def _value(match: re.Match[str]) -> float:
    number = match["number"].lower()
    if number.startswith("half"):
        return number_value(number.removeprefix("half ")) / 2
    parts = (
        float(Fraction(part)) if "/" in part else number_value(part)
        for part in (number, match["fraction"] or "0")
        if not re.search(r"/0+$", part)
    )
    return sum(parts) * _SUFFIXES.get((match["suffix"] or "").lower(), 1)


def _with_unit(text: str, match: re.Match[str]) -> tuple[int, Amount]:
    value, end = _value(match), match.end()
    words = _words_after(text, end)
    if sign := (match["sign"] or "").lower():
        return _for_each(text, end, Amount("money", value, _SIGNS.get(sign, sign.upper())))
    for at, (word, stop) in enumerate([("p", end)] if match["suffix"] == "p" else words):
        if word in _CURRENCIES or word in _HUNDREDTHS:
            unit = _CURRENCIES.get(word) or _HUNDREDTHS[word]
            if at and (nation := words[at - 1][0]) not in _USUAL and not text[end:stop].islower():
                unit = _NATIONAL.get(f"{nation} {unit}", f"{nation.title()} {word}")
            return _for_each(text, stop, Amount("money", value / (100 if word in _HUNDREDTHS else 1), unit))
        if word in ("percent", "per cent") and not at:
            return stop, Amount("percent", value, "%")
        if word in MEASURES | UNITS:
            return _for_each(text, stop, Amount("measure", value, word))
        if text[stop - 1] == "s" and word not in ("swiss", "us"):
            return stop, Amount("count", value, word)
    return words[0][1] if words else end, Amount("count", value, words[0][0] if words else "")


def _words_after(text: str, at: int) -> list[tuple[str, int]]:
    """Up to three that may be the unit, in the singular, each with where it ends."""
    words: list[tuple[str, int]] = []
    while len(words) < 3 and (match := _FOLLOWING.match(text, at)) and match[1] not in _NOT_THINGS:
        word, at = match[1].lower(), match.end()
        word = word if word.startswith("tonne") else SPELLINGS.get(word, word)  # a ton is less
        words.append((word if word.endswith(("ss", "us")) else word.removesuffix("s"), at))
    return words


def _for_each(text: str, end: int, amount: Amount) -> tuple[int, Amount]:
    if match := _FOR_EACH.match(text, end):
        return match.end(), amount._replace(unit=f"{amount.unit}/{SPELLINGS.get(match[1], match[1]) or 'each'}")
    return end, amount
