"""Which words are names. A capital makes one, except on a sentence's first word, where what follows has to decide."""

from collections.abc import Sequence
from itertools import pairwise

from kb.language.lexicon import words as w
from kb.language.stories.dictionary import Dictionary
from kb.language.stories.syntax.phrases import Unit
from kb.language.stories.times import TIME

_OPENERS = w.wordset(": ( - — – . ! ?")
_DAYS = w.wordset("yesterday today tonight tomorrow late")
_PLURAL_VERBS = w.wordset("are were have do")
_DOINGS = frozenset({"go", "get", "put", "send", "throw", "give"})
_HAPPENINGS = w.wordset("came arrived rose fell")  # said as often of results and prices as of people


def find_names(units: Sequence[Unit], dictionary: Dictionary, known: frozenset[str]) -> None:
    """Mark the names among `units`. `known` ones may be in lower case."""
    shouted = len(units) > 3 and units[0].text.isupper() and not any(unit.text.islower() for unit in units)
    for at, unit in enumerate(units):
        before = units[at - 1] if at else None
        if _is_grammar(unit, units[at + 1 : at + 2]):
            continue
        if before and unit.value in known and (before.value in w.AUXILIARIES or before.value in w.PREPOSITIONS):
            unit.kind = "name"
        elif unit.text[0].isupper() and not shouted and unit.value != "i" and unit.kind != "number":
            opens = before is None or before.value in _OPENERS or unit.start > before.end + 1  # or a quotation does
            rest = [other for other in units[at + 1 : at + 5] if not other.adverbial]
            if not opens or _opens_with_name(unit, rest, dictionary):
                unit.kind = "name"
    for at, (label, unit) in enumerate(pairwise(units)):
        if _is_numbered(label, unit, units[at + 2 : at + 3]):
            label.kind = unit.kind = "name"


def _is_grammar(unit: Unit, after: Sequence[Unit]) -> bool:
    """A "The" or a "west" is no name, whatever its case and whatever the story has named, unless one goes on."""
    closed = (unit.kind == "closed" and unit.value not in w.MODALS) or unit.value in w.COMPASS
    letter = len(unit.text) == 1 and unit.text.isupper()  # "Gate A"
    return (
        closed
        and not letter
        and not (unit.text[0].isupper() and (unit.text.isupper() or any(u.text[0].isupper() for u in after)))
    )


def _is_numbered(label: Unit, number: Unit, after: Sequence[Unit]) -> bool:
    """ "Room 204" and "bay 3", but not "gave Ada 3 pens"."""
    if not (number.text[0].isdigit() and number.text.replace("-", "").isalnum()) or TIME.fullmatch(number.value):
        return False
    likely = label.word.likeliest == "noun"
    noun = label.kind == "word" and likely and not (label.word.plural or label.word.past)
    counts = any(
        unit.kind == "word" and not unit.word.past and unit.word.likeliest != "verb" and unit.value not in w.ADVERBS
        for unit in after
    )
    return (label.kind == "name" or noun) and not counts


def _opens_with_name(unit: Unit, rest: Sequence[Unit], dictionary: Dictionary) -> bool:
    word = unit.word
    if len(unit.text) > 1 and unit.text.isupper():
        return True
    if unit.kind == "closed" or unit.value in w.ADVERBS or unit.value in _DAYS:  # but for Will and May
        return unit.value in ("will", "may") and bool(rest) and _opens_statement(rest)
    if unit.value.rstrip(".") in w.ABBREVIATED_TITLES or dictionary.is_name(unit.value):
        return True
    if not rest:
        return not word.known
    if word.plural and rest[0].value not in ("is", "was", "has", "does", "'s"):
        return _is_plural_name(unit, rest, dictionary)
    if not word.known:
        return True
    if rest[0].text[0].isupper() and rest[0].value != "i":  # a title: "Nurse Ito", but not "Ask Ito"
        titled = unit.value in w.FORMS_OF_ADDRESS or "person" in dictionary.kinds(unit.value)
        return titled or (word.likeliest in ("noun", "adj") and not unit.value.endswith("ing"))
    if rest[0].value == "the" and len(rest) > 2:  # "Pip the rabbit hopped"
        verb = rest[2].word.verb not in (None, rest[2].value) or rest[2].value in w.PLAIN_PAST
        return verb and dictionary.is_animate(rest[1].value) and not (word.past or unit.value.endswith("ing"))
    return _is_present(rest) or rest[0].value in w.MODALS or _is_subject(rest)


def _opens_statement(rest: Sequence[Unit]) -> bool:
    """Whether what follows could not follow a modal: "Will *goes*", "May *can*", "May *Smith bought*"."""
    if not rest[0].text.islower():
        return any(after.word.past or after.value in ("is", "has") for after in rest[1:2])
    return _is_present(rest) or rest[0].value in w.MODALS or _is_subject(rest)


def _is_present(rest: Sequence[Unit]) -> bool:
    """ "*Goes* home", but not the "files" of "Secret files are"."""
    verb = rest[0].word.likeliest == "verb" and rest[0].value.endswith("s")
    return verb and _PLURAL_VERBS.isdisjoint(after.value for after in rest[1:2])


def _is_subject(rest: Sequence[Unit]) -> bool:
    """Whether what follows a word makes it one person who does something."""
    after = rest[0]
    past = (after.word.past and after.value != "were") or after.value in w.PLAIN_PAST
    return past or after.value in ("is", "has", "does", "'s") or _is_paired(rest)


def _is_paired(rest: Sequence[Unit]) -> bool:
    """ "*Rosa* and Bo", "*Rosa* and her dad"."""
    joined = rest[0].value in ("and", ",") and len(rest) > 1
    return joined and (rest[1].text[0].isupper() or (rest[0].value == "and" and rest[1].value in ("his", "her")))


def _is_plural_name(unit: Unit, rest: Sequence[Unit], dictionary: Dictionary) -> bool:
    """Ines and Miles, as against "Otters love" and "Parcels arrived"."""
    after = rest[0]
    if not unit.word.known:
        return after.value not in _PLURAL_VERBS and (after.word.verb != after.value or after.value in w.PLAIN_PAST)
    if dictionary.kinds(unit.word.noun or "") & {"person", "animal", "group", "physical"}:
        return False
    acts = after.value not in _HAPPENINGS and bool(dictionary.actions(after.word.verb or "") & _DOINGS)
    return _is_paired(rest) or (acts and _is_subject(rest))
