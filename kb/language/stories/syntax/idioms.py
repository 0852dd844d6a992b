"""Runs of words that do the work of one: "to the left of", "after that", "taller than"."""

import re
from typing import Literal

from kb.language.text.numbers import NUMBER

_COMPASS = r"(?:north|south)(?:[- ]?(?:east|west))?|east|west"
_DEGREE = (
    r"(?:(?:a (?:little|bit|lot|good deal|head)(?: bit)?|much|far|even|slightly|\S+ (?:years?|inches|kilos|cm)) )?"
)

UnitKind = Literal["word", "closed", "mark", "number", "name", "time", "adverb", "relation", "comparison"]

# Each is a pattern over a sentence's words, the kind of unit that a match becomes, and its value.
_IDIOMS: list[tuple[str, UnitKind, str]] = [
    (rf"(?:(?:to|on|at) the |due )?({_COMPASS})(?: side| end| wall)? (?:of|from)(?! which)", "relation", r"\1"),
    (r"(?:to|on|at) the (?:immediate |far )?(left|right)(?:-hand| hand)?(?: side)? of", "relation", r"\1"),
    (r"(left|right) of", "relation", r"\1"),
    (r"in front of|ahead of", "relation", "front"),
    (r"(?:on|onto) top of", "closed", "atop"),
    (r"next(?: door)? to|close to|alongside", "closed", "beside"),
    (r"out of|away from", "closed", "from"),
    (r"(inside|outside|off) of", "closed", r"\1"),
    (r"in to(?= the)", "closed", "into"),
    (r"(?:along|together) with|accompanied by|followed by", "closed", "with"),
    (r"as well as|plus", "closed", "and"),
    (r"in order to|so as to", "closed", "to"),
    (r"because of|due to|owing to|thanks to|on account of", "closed", "because"),
    (r"(?:which|that) is why|as a result", "closed", "so"),
    (r"instead of|rather than|apart from|except for|other than|besides(?! ,)", "closed", "except"),
    (r"(?:, )?and (?:no other [a-z]+|no one else|nobody else|that (?:is|was) all)", "adverb", ""),
    (r"straight away|in (?:return|exchange)|nothing but|first thing|last of all", "adverb", ""),
    (r"(?:everything|everyone|everybody) else(?= \S+ed | came )|the (?:remaining|other) pair", "word", "remainder"),
    (r"each(?= [,.]| and )", "adverb", "each"),
    (rf"all (?:but|except)(?: for)?(?= {NUMBER} )", "adverb", "all but"),
    (rf"(?:with )?(at least|at most)(?= {NUMBER} )", "comparison", r"\1"),
    (r"no longer", "adverb", "never"),
    (r"no one|no-one", "closed", "nobody"),
    (
        r"any (?:more|longer)|at (?:all|last|any point|once|present|the moment)|of course|in turn|so far|in fact",
        "adverb",
        "",
    ),
    (r"by (?:accident|mistake|(?:him|her|my|it)self)|on foot|all the way|as (?:well|usual)|in the end", "adverb", ""),
    (r"(?:, )?(?:and |but )?nothing (?:else|more|besides)(?: ,)?", "adverb", ""),
    (r"in (?:total|all)(?= [,.?])|for (?:now|good(?= [,.]))", "adverb", ""),
    (r"right(?= (?:before|after|now|behind|above|below|next|at|in|on|under|back|beside|there)\b)", "adverb", ""),
    (
        r"(?:after|following) (?:that|this|which|a (?:while|bit))|from there|later on|a (?:little|bit|while) later",
        "adverb",
        "then",
    ),
    (r"ever since|since then", "adverb", "then"),
    (r"(?:before|prior to) (?:that|this|then)|previously|in between", "adverb", "earlier"),
    (
        r"at first|to (?:begin|start) with|at the (?:start|beginning|outset)(?! of)|originally|initially",
        "adverb",
        "first",
    ),
    (r"prior to", "closed", "before"),
    (
        rf"(?:the|all) {NUMBER} of them|(?:both|all|each) of them|the pair(?: of them)?(?! of)|they (?:both|all)",
        "closed",
        "they",
    ),
    (r"them (?:both|all)", "closed", "them"),
    (r"(?:we|us) (?:both|all)|(?:both|all) of us", "closed", "we"),
    (r"how (?:many|much)(?: of)?", "closed", "how many"),
    (r"next door(?! to)|on board(?= [,.])|(?<=has )since|(?<=have )since|since(?= [.?])", "adverb", ""),
    (
        r"half(?= an? (?!dozen))|(?<=and )back(?= at| in)|at half-time|on the way(?: home| back| there)?(?! to)",
        "adverb",
        "",
    ),
    (r"half a dozen", "number", "6"),
    (r"a couple(?: of)?", "number", "2"),
    (r"a single", "number", "1"),
    (r"a (?:few|lot of)|lots of|plenty of", "closed", "some"),
    (rf"{_DEGREE}((?:more|less) [a-z]+|\S+er|more|less|worse) than", "comparison", r"\1"),
    (r"(as \S+) as", "comparison", r"\1"),
]
_PATTERNS = [(re.compile(rf"(?<!\S)(?:{pattern})(?!\S)"), kind, value) for pattern, kind, value in _IDIOMS]

IDIOM = re.compile(rf"(?<!\S)(?:{'|'.join(pattern for pattern, _, _ in _IDIOMS)})(?!\S)")


def meaning(match: re.Match[str]) -> tuple[UnitKind, str]:
    """The kind and the value of the unit that a match of `IDIOM` becomes."""
    tried = ((pattern.match(match.string, match.start()), kind, value) for pattern, kind, value in _PATTERNS)
    kind, value = next((kind, found.expand(value)) for found, kind, value in tried if found)
    return kind, re.sub("[- ]", "", value) if kind == "relation" else value
