"""A sentence as a row of units: words, with each name, time and relation of several words made one."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from kb.language.stories import words as w
from kb.language.stories.times import MONTHS, NUMBER, TIME, WEEKDAYS
from kb.language.stories.vocabulary import Vocabulary

Kind = Literal["word", "closed", "mark", "number", "name", "time", "adverb", "relation", "comparison"]


@dataclass(slots=True)
class Unit:
    kind: Kind
    value: str  # in lower case; for a number its digits, and for a relation or an idiom what it comes to
    start: int  # character offsets in the sentence
    end: int
    text: str = ""  # as written


_TOKEN = re.compile(
    rf"\b(?i:{'|'.join(w.ABBREVIATED_TITLES)})\.|\b[ap]\.m\.?|\b(?:[A-Z]\.){{2,}}|\d+(?:[:.,]\d+)+\w*|(?i:can(?=not\b))"
    r"|\w+?(?=n't\b)|n't\b|(?<=\w)'(?:s|re|ve|ll|d|m)\b|(?<=s)'(?!\w)|\w+(?:(?:-|'(?!(?:s|re|ve|ll|d|m)\b))\w+)*|[^\s\"'*_]"
)
_QUOTES = str.maketrans("’‘“”", "''\"\"")
_CONTRACTED = {"n't": "not", "'re": "are", "'ve": "have", "'ll": "will", "'m": "am", "'": "'s", "&": "and"}
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall"}

_COMPASS = r"(?:north|south)(?:[- ]?(?:east|west))?|east|west"
_DEGREE = r"(?:(?:a (?:little|bit|lot|good deal|head)(?: bit)?|much|far|even|slightly|\S+ (?:years?|inches|kilos|cm)) )?"

# Each is a pattern over a sentence's words, the kind of unit that a match becomes, and its value.
_IDIOMS: list[tuple[str, Kind, str]] = [
    (rf"(?:(?:to|on|at) the |due )?({_COMPASS})(?: side| end| wall)? (?:of|from)(?! which)", "relation", r"\1"),
    (r"(?:to|on|at) the (?:immediate |far )?(left|right)(?:-hand| hand)?(?: side)? of", "relation", r"\1"),
    (r"(left|right) of", "relation", r"\1"),
    (r"in front of|ahead of", "relation", "front"),
    (r"(?:on|onto) top of", "closed", "atop"),
    (r"higher up than", "relation", "above"),
    (r"lower down than", "relation", "below"),
    (r"next(?: door)? to|close to|alongside", "closed", "beside"),
    (r"out of|away from", "closed", "from"),
    (r"(?:inside|outside|off) of", "closed", "in"),
    (r"in to(?= the)", "closed", "into"),
    (r"(?:along|together) with|accompanied by|followed by", "closed", "with"),
    (r"as well as|plus", "closed", "and"),
    (r"in order to|so as to", "closed", "to"),
    (r"because of|due to|owing to|thanks to|on account of", "closed", "because"),
    (r"(?:which|that) is why|as a result", "closed", "so"),
    (r"instead of|rather than|apart from|except for", "closed", "except"),
    (r"no longer", "adverb", "never"),
    (r"no one|no-one", "closed", "nobody"),
    (r"any (?:more|longer)|at (?:all|last|any point|once|present|the moment)|of course|in turn|so far|in fact", "adverb", ""),
    (r"by (?:accident|mistake|(?:him|her|my|it)self)|on foot|all the way|as (?:well|usual)|in the end", "adverb", ""),
    (r"(?:, )?(?:and |but )?nothing (?:else|more)(?: ,)?|in (?:total|all)(?= [,.?])|for (?:now|good(?= [,.]))", "adverb", ""),
    (r"right(?= (?:before|after|now|behind|above|below|next|at|in|on|under|back|beside|there)\b)", "adverb", ""),
    (r"(?:after|following) (?:that|this|which|a (?:while|bit))|from there|later on|a (?:little|bit|while) later|ever since|since then", "adverb", "then"),
    (r"(?:before|prior to) (?:that|this|then)|previously|in between", "adverb", "earlier"),
    (r"at first|to (?:begin|start) with|at the (?:start|beginning|outset)(?! of)|originally|initially", "adverb", "first"),
    (r"prior to", "closed", "before"),
    (rf"(?:the|all) {NUMBER} of them|(?:both|all|each) of them|the pair(?: of them)?(?! of)|they (?:both|all)", "closed", "they"),
    (r"them (?:both|all)", "closed", "them"),
    (r"(?:we|us) (?:both|all)|(?:both|all) of us", "closed", "we"),
    (r"how (?:many|much)(?: of)?", "closed", "how many"),
    (r"next door(?! to)|on board(?= [,.])|(?<=has )since|(?<=have )since|since(?= [.?])|half(?= an? (?!dozen))|(?<=and )back(?= at| in)|on the way(?: home| back| there)?(?! to)", "adverb", ""),
    (r"(?:known as|by the name of|nicknamed)", "word", "called"),
    (r"so(?= \S+ that)", "adverb", ""),
    (r"half a dozen", "number", "6"),
    (r"a couple(?: of)?", "number", "2"),
    (r"a single", "number", "1"),
    (r"a (?:few|lot of)|lots of|plenty of", "closed", "some"),
    (rf"{_DEGREE}((?:more|less) [a-z]+|\S+er|more|less|worse) than", "comparison", r"\1"),
    (r"(as \S+) as", "comparison", r"\1"),
]
_PATTERNS = [(re.compile(rf"(?<!\S)(?:{pattern})(?!\S)"), kind, value) for pattern, kind, value in _IDIOMS]
_ANY_IDIOM = re.compile(rf"(?<!\S)(?:{'|'.join(pattern for pattern, _, _ in _IDIOMS)})(?!\S)")


def scan(text: str, vocabulary: Vocabulary, known: frozenset[str] = frozenset()) -> list[Unit]:
    """`known` are names of the story, which a question may spell in lower case."""
    plain = text.translate(_QUOTES)
    units = [_unit(match) for match in _TOKEN.finditer(plain)]
    _expand_contractions(units, vocabulary)
    _find_names(units, vocabulary)
    for before, unit in pairwise(units):
        if unit.value in known and (before.value in w.AUXILIARIES or before.value in w.PREPOSITIONS):
            unit.kind = "name"
    _capitalise(unit for unit in units if unit.value not in (*WEEKDAYS, *MONTHS, *w.COMPASS))
    units = list(_join(units, TIME, lambda match, after: _time(match, after, vocabulary)))
    units = list(_join(units, _ANY_IDIOM, _idiom))
    _capitalise(units)
    for first, _, third in zip(units, units[1:], units[2:], strict=False):
        if third.value == "that" and plain[first.start : first.end] == "so" and first.kind == "adverb":
            third.value = "so"  # "so tired that she slept"
    _find_adverbs(units, vocabulary)
    units = list(_join_runs(units))
    for unit in units:
        unit.text = text[unit.start : unit.end]
    return units


def _capitalise(units: Iterable[Unit]) -> None:
    """So that the names Will and Dawn match no word that the rules look for."""
    for unit in units:
        if unit.kind == "name":
            unit.value = unit.value.capitalize()


def _unit(match: re.Match[str]) -> Unit:
    value = match[0].lower()
    value = _CONTRACTED.get(value, value)
    kind: Kind = "closed" if value in w.CLOSED else "word" if value[0].isalnum() or value == "'d" else "mark"
    if re.fullmatch(NUMBER, value):
        kind = "number"
    return Unit(kind, value, match.start(), match.end(), match[0])


def _expand_contractions(units: list[Unit], vocabulary: Vocabulary) -> None:
    for i, unit in enumerate(units):
        before = units[i - 1].value if i else ""
        after = next((u.value for u in units[i + 1 : i + 4] if u.value not in w.ADVERBS and u.value != "not"), "")
        if unit.value in _BEFORE_NOT and units[i + 1 : i + 2] and units[i + 1].value == "not":
            unit.kind, unit.value = "closed", _BEFORE_NOT[unit.value]
        elif unit.value == "'d":
            unit.kind, unit.value = "closed", "had" if vocabulary.word(after).verb != after or after in w.PLAIN_PAST else "would"
        elif unit.value == "'s" and (before in w.CLOSED or after in ("got", "been", "gone", *w.DETERMINERS, *w.LOCATIVES)):
            word = vocabulary.word(after)
            follows = next((later.value for later, verb in zip(units[i + 2 : i + 5], units[i + 1 :], strict=False) if verb.value == after), "")
            active = after in ("got", "been", "had", "left") or follows in (*w.DETERMINERS, *w.PRONOUNS, *w.POSSESSIVES) or "verb.motion" in vocabulary.actions(word.verb or after)
            unit.value = "has" if word.past and active else "is"
        elif unit.value in w.MODALS and before in (*w.ARTICLES, *w.POSSESSIVES, "'s") and before != "her":
            unit.kind = "word"


def _find_names(units: list[Unit], vocabulary: Vocabulary) -> None:
    """A capital makes a name, except on a sentence's first word, where what follows has to decide."""
    shouted = len(units) > 3 and all(not unit.text.islower() for unit in units) and units[0].text.isupper()
    for i, unit in enumerate(units):
        if shouted or not unit.text[0].isupper() or unit.value == "i" or unit.kind == "number":
            continue
        first = i == 0 or units[i - 1].value in (":", "(", "-", "—", "–", ".", "!", "?")
        first = first or unit.start > units[i - 1].end + 1  # after an opening quotation mark
        if not first or _opens_with_name(unit, units[i + 1 :], vocabulary):
            unit.kind = "name"
    for i, unit in enumerate(units[1:], 1):
        label = units[i - 1]
        counts = i + 1 < len(units) and units[i + 1].kind == "word" and not vocabulary.word(units[i + 1].value).past
        if unit.text[0].isdigit() and unit.text.replace("-", "").isalnum() and not re.fullmatch(TIME, unit.value):
            word = vocabulary.word(label.value)
            numbered = label.kind == "word" and word.likeliest == "noun" and not word.plural and not word.past
            if (label.kind == "name" or numbered) and not (counts and _is_counted(units[i + 1], vocabulary)):
                label.kind = unit.kind = "name"


def _is_counted(unit: Unit, vocabulary: Vocabulary) -> bool:
    return vocabulary.word(unit.value).likeliest != "verb" and unit.value not in w.ADVERBS


def _opens_with_name(unit: Unit, rest: list[Unit], vocabulary: Vocabulary) -> bool:
    word = vocabulary.word(unit.value)
    rest = [other for other in rest[:4] if other.value not in w.ADVERBS]
    after = rest[0].value if rest else ""
    following = vocabulary.word(after)
    singular = after in ("is", "was", "has", "does", "'s")
    finite = singular or (following.past and after not in ("are", "were"))
    paired = after in ("and", ",") and len(rest) > 1 and rest[1].text[0].isupper()
    if unit.kind == "closed" or unit.value in w.ADVERBS or re.fullmatch(r"yesterday|today|tonight|tomorrow|earlier|late", unit.value):
        return unit.value in w.MODALS and not rest[0].text[0].isupper() and (finite or paired or after == "put") if rest else False
    if unit.value.rstrip(".") in w.ABBREVIATED_TITLES or vocabulary.is_name(unit.value):
        return True
    if word.plural and not singular and word.known:
        lifeless = not vocabulary.kinds(word.noun or "") & {"person", "animal", "group", "physical"}
        acts = following.past and after not in ("came", "arrived", "rose", "fell") and bool(vocabulary.actions(following.verb or "") & {"go", "get", "put", "send", "throw", "give"})
        return lifeless and (acts or paired or after == "put")
    if word.plural and not singular:
        return paired or (after not in ("are", "were", "have", "do") and (finite or following.verb != after or after in w.PLAIN_PAST))
    if not word.known:
        return True
    then = vocabulary.word(rest[2].value) if len(rest) > 2 else None
    if rest and rest[0].text[0].isupper() and rest[0].value != "i":
        titled = unit.value in w.MALE | w.FEMALE or "person" in vocabulary.kinds(unit.value)
        return titled or (word.likeliest in ("noun", "adj") and not unit.value.endswith("ing"))
    if after == "the" and then and not word.past and not unit.value.endswith("ing"):  # "Pip the rabbit hopped"
        return bool({"person", "animal"} & vocabulary.kinds(rest[1].value)) and bool(then.verb) and (then.verb != rest[2].value or then.verb in w.PLAIN_PAST)
    if following.plural and after not in w.CLOSED and len(rest) > 1 and (rest[1].value in ("are", "were", "have", "do", *w.MODALS) or (then := vocabulary.word(rest[1].value)).likeliest == "verb" and not then.plural and word.adjective):
        return False  # "Confidential files are"
    present = following.likeliest == "verb" and (after.endswith("s") or after in w.PLAIN_PAST)
    return finite or present or after in w.MODALS or (paired and (after == "and" or word.likeliest == "noun"))


def _join(
    units: list[Unit], pattern: re.Pattern[str], make: Callable[[re.Match[str], Unit | None], tuple[Kind, str] | None]
) -> Iterator[Unit]:
    """`units`, with each run that `pattern` matches and `make` accepts as one unit."""
    starts, position = {}, 0
    for i, unit in enumerate(units):
        starts[position] = i
        position += len(unit.value) + 1
    starts[position] = len(units)
    done = 0
    for match in pattern.finditer(" ".join(unit.value.replace(" ", "_") for unit in units)):
        first, end = starts[match.start()], starts[match.end() + 1]
        if made := make(match, units[end] if end < len(units) else None):
            yield from units[done:first]
            yield Unit(*made, units[first].start, units[end - 1].end)
            done = end
    yield from units[done:]


def _time(match: re.Match[str], after: Unit | None, vocabulary: Vocabulary) -> tuple[Kind, str] | None:
    """Not a time after all when it modifies a noun: "the day room", "at two shops", "last night's game"."""
    if after and after.value == "'s":
        return None
    if after and (match["bare"] or match["loose"]):
        word = vocabulary.word(after.value)
        is_noun = after.kind == "word" and not word.past and word.likeliest != "verb" and after.value not in w.ADVERBS
        if is_noun or (match["bare"] and after.value == "of"):
            return None
    return "time", match[0]


def _idiom(match: re.Match[str], after: Unit | None) -> tuple[Kind, str]:
    for pattern, kind, value in _PATTERNS:
        if (found := pattern.match(match.string, match.start())) and found.end() == match.end():
            return kind, re.sub("[- ]", "", found.expand(value)) if kind == "relation" else found.expand(value)
    raise AssertionError(match[0])


def _find_adverbs(units: list[Unit], vocabulary: Vocabulary) -> None:
    for i, unit in enumerate(units):
        before = units[i - 1].value if i else ""
        if unit.kind in ("word", "closed") and before not in (*w.ARTICLES, "my", "our", "their") and not (before in ("his", "'s") and units[i + 1 : i + 2] and units[i + 1].kind == "word"):
            word = vocabulary.word(unit.value) if unit.value.endswith("ly") else None
            if unit.value in w.ADVERBS or (word and word.adverb and not (word.noun or word.adjective)):
                unit.kind = "adverb"


def _join_runs(units: list[Unit]) -> Iterator[Unit]:
    """Neighbouring names are one name, and neighbouring numbers one number."""
    held: Unit | None = None
    for unit in units:
        if unit.kind == "number":
            unit.value = f"{_amount(unit.value):.12g}"
        if held and held.kind == unit.kind == "name":
            held.value, held.end = f"{held.value} {unit.value}", unit.end
        elif held and held.kind == unit.kind == "number":
            first, second = float(held.value), float(unit.value)
            held.value, held.end = f"{first * second if second in (12, 100, 1000) else first + second:.12g}", unit.end
        else:
            if held:
                yield held
            held = unit
    if held:
        yield held


def _amount(text: str) -> float:
    return sum(w.NUMBERS[part] if part in w.NUMBERS else float(part.replace(",", "")) for part in text.split("-"))
