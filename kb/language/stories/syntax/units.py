"""A sentence as a row of units: words, with each name, number, time and idiom of several words made one."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from kb.language.lexicon import words as w
from kb.language.stories.dictionary import Dictionary
from kb.language.stories.syntax import idioms
from kb.language.stories.syntax.cursor import is_finite
from kb.language.stories.syntax.idioms import UnitKind
from kb.language.stories.syntax.names import find_names
from kb.language.stories.syntax.phrases import Unit
from kb.language.stories.times import TIME
from kb.language.text.numbers import NUMBER, NUMERAL, number_value
from kb.language.text.tokens import Word, tokens

_NUMERAL = re.compile(NUMERAL)
_NUMBER = re.compile(rf"(?<!\S){NUMBER}(?!\S)")
_CONTRACTED = {"n't": "not", "'re": "are", "'ve": "have", "'ll": "will", "'m": "am", "'": "'s", "&": "and"}
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall"}
_BEFORE_NOUN = w.ARTICLES | w.wordset("my your its our their")
_SPELLED_BY_RULES = frozenset({*w.WEEKDAYS, *(f"{day}s" for day in w.WEEKDAYS), *w.MONTHS, *w.COMPASS})


def scan(text: str, dictionary: Dictionary, known: frozenset[str]) -> list[Unit]:
    """`known` are names of the story, which a question may spell in lower case."""
    units = [_unit(token, dictionary) for token in tokens(text)]
    _expand_contractions(units, dictionary)
    find_names(units, dictionary, known)
    _capitalise(unit for at, unit in enumerate(units) if unit.value not in _SPELLED_BY_RULES or _acts(units, at))
    units = list(_join(units, TIME, _time))
    units = list(_join(units, idioms.IDIOM, lambda match, _: idioms.meaning(match)))
    _capitalise(units)
    _find_adverbs(units)
    units = list(_join_names(units))  # first, since the "2" of "Bay 2" is no number
    units = list(_join(units, _NUMBER, lambda match, _: ("number", f"{number_value(match[0]):.15g}")))
    for unit in units:
        unit.text, unit.word = text[unit.start : unit.end], dictionary.word(unit.value.lower())
    return units


def _unit(token: Word, dictionary: Dictionary) -> Unit:
    value = _CONTRACTED.get(token.lower, token.lower)
    kind: UnitKind = "closed" if value in w.CLOSED else "word" if value[0].isalnum() else "mark"
    kind = "number" if _NUMERAL.fullmatch(value) else kind
    return Unit(kind, value, token.start, token.end, token.text, dictionary.word(value))


def _expand_contractions(units: Sequence[Unit], dictionary: Dictionary) -> None:
    for at, unit in enumerate(units):
        before = units[at - 1].value if at else ""
        if unit.value in _BEFORE_NOT and [after.value for after in units[at + 1 : at + 2]] == ["not"]:
            unit.kind, unit.value = "closed", _BEFORE_NOT[unit.value]
        elif unit.value in ("'s", "'d"):
            rest = [after for after in units[at + 1 : at + 5] if after.value not in w.ADVERBS and after.value != "not"]
            unit.kind, unit.value = "closed", _clitic(unit.value, units[max(at - 20, 0) : at], rest, dictionary)
        elif unit.value in w.MODALS and (before in _BEFORE_NOUN or before in ("his", "'s")):
            unit.kind = "word"  # "the will"


def _clitic(clitic: str, before: Sequence[Unit], rest: Sequence[Unit], dictionary: Dictionary) -> str:
    """What "'s" or "'d" stands for."""
    if not rest or not before:
        return clitic
    first = rest[0]
    if clitic == "'d":
        return "would" if first.word.verb == first.value and first.value not in w.PLAIN_PAST else "had"
    opens = not any(unit.value in w.AUXILIARIES or unit.word.past for unit in before)
    predicate = first.value in ("got", "been", "gone") or (
        opens and first.value in w.DETERMINERS | w.LOCATIVES | {"to", "not"}
    )
    if before[-1].value not in w.CLOSED and not predicate:
        return clitic
    takes_object = any(unit.value in w.DETERMINERS | {*w.PRONOUNS, *w.POSSESSIVES} for unit in rest[1:2])
    moves = "verb.motion" in dictionary.actions(first.word.verb or first.value)
    return "has" if first.word.past and (takes_object or moves or first.value in ("got", "been", "had")) else "is"


def _acts(units: Sequence[Unit], at: int) -> bool:
    """Whether a month is someone, as in "at 5 May left" and "until June came", but not in "a sale on 5 May failed"."""
    if units[at].value not in w.NAMELIKE_MONTHS or not any(map(is_finite, units[at + 1 : at + 2])):
        return False
    before = [unit.value for unit in units[max(at - 2, 0) : at]]
    return before[:1] == ["at"] or before[-1:] in (["until"], ["since"])


def _capitalise(units: Iterable[Unit]) -> None:
    """So that the names Will and Dawn match no word that the rules look for."""
    for unit in units:
        if unit.kind == "name":
            unit.value = unit.value.capitalize()


def _join(
    units: list[Unit],
    pattern: re.Pattern[str],
    make: Callable[[re.Match[str], Unit | None], tuple[UnitKind, str] | None],
) -> Iterator[Unit]:
    """`units`, with each run that `pattern` matches, and `make` accepts given the next unit, as one."""
    starts, position = {}, 0
    for at, unit in enumerate(units):
        starts[position] = at
        position += len(unit.value) + 1
    starts[position] = len(units)
    done = 0
    for match in pattern.finditer(" ".join(unit.value.replace(" ", "_") for unit in units)):
        first, end = starts[match.start()], starts[match.end() + 1]
        if made := make(match, units[end] if end < len(units) else None):
            yield from units[done:first]
            yield Unit(*made, units[first].start, units[end - 1].end, "", units[first].word)
            done = end
    yield from units[done:]


def _time(match: re.Match[str], after: Unit | None) -> tuple[UnitKind, str] | None:
    """Not a time after all when it modifies a noun: "the day room", "at two shops", "last night's game"."""
    if re.match(r"the \w+s ", match[0]):  # "sent the minutes back"
        return None
    if after is None:
        return "time", match[0]
    noun = (
        after.kind == "word" and not after.word.past and after.word.likeliest != "verb" and after.value not in w.ADVERBS
    )
    if after.value == "'s" or (noun and (match["bare"] or match["loose"])) or (match["bare"] and after.value == "of"):
        return None
    if match["bare"] and match[0].startswith("until") and is_finite(after):  # "until one was sold"
        return None
    return "time", match[0]


def _find_adverbs(units: Sequence[Unit]) -> None:
    for at, unit in enumerate(units):
        before = units[at - 1].value if at else ""
        modifies = before in _BEFORE_NOUN or (
            before in ("his", "'s") and any(u.kind == "word" for u in units[at + 1 : at + 2])
        )
        if unit.kind in ("word", "closed") and not modifies and unit.adverbial:
            unit.kind = "adverb"


def _join_names(units: Sequence[Unit]) -> Iterator[Unit]:
    for unit, after in pairwise(units):
        if unit.kind == after.kind == "name":
            after.value, after.start = f"{unit.value} {after.value}", unit.start
        else:
            yield unit
    yield from units[-1:]
