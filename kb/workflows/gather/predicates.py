"""What follows the verb of a short clause: the sentence's own words up to a break, with names for its pronouns."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from graph.search import Argument, Statement
from kb.language.lexicon import words as w
from kb.language.text.numbers import NUMERAL
from kb.language.text.times import PREPOSITION, find_times

MOST_WORDS = 14

_OPENERS = w.CONJUNCTIONS - {"and", "so"} | w.wordset(
    "who whom whose which after before when where amid despite following according saying said says"
)
_AFTER_AND = w.CLOSED | w.ADVERBS | w.wordset("said says told made took gave won lost left became went got sent began")
_BREAK = re.compile(
    r"[;(\[—–|•]|:(?! ?\d)|,(?! ?\d)(?!(?<=\d, \d{4},) [a-z])|[.!?][\"”’')]*$"
    rf"|\s(?:--?|\.\.\.|<|(?:{'|'.join(sorted(_OPENERS))}|as well as)\b(?!-))"
    rf"| and (?:\w+(?:ed|ing|ly)|{'|'.join(sorted(_AFTER_AND))})\b"
)
_AFTER_OBJECT = re.compile(rf"{_BREAK.pattern}|\s(?:that|as (?:the|an?|s?he|it|they|[A-Z]\w+) (?:\w+ )+?\w+(?:ed|s))\b")
_GOING_ON = re.compile(r" (?:to|of|from) ")
_CUT = re.compile(r" (?:in|on|at|for|with|from|over|by|during|to the|that) ")
_LISTING = re.compile(r",? (?:and |or )?")
_BEFORE_TIME = re.compile(
    rf"(?: (?:{PREPOSITION}|as of|as soon as|of|the|end|start|earl(?:y|ier)|later?|just|back|effective|starting))* ?$"
)
_DEICTIC = re.compile(r"\b(?:last|next|this|that|ago|today|yesterday|tomorrow|tonight|\w+day|[ap]\.?m|earlier)\b", re.I)
_LOOSE = w.PREPOSITIONS - w.PARTICLES | w.ARTICLES | w.wordset("in on and even just only nearly shortly soon")
_LOOSE_END = re.compile(rf"(?: (?:{'|'.join(sorted(_LOOSE))}))+$")
_INTERVAL = re.compile(rf"(?: (?:an?|few|several|\d+|{NUMERAL}))* (?:minute|hour|day|week|month|year)s?$")
_ZONE = re.compile(r" (?:local time|[ECMP][DS]?T|GMT)\b")
_QUOTES = re.compile(r"[\"“”]|(?<!\w)['‘]|(?<![\ws])['’](?!\w)")
_LOOSE_POSSESSIVE = re.compile(r" (?=['’]s )")
_UNMARKED = w.wordset("object attribute amount time")


class Piece(NamedTuple):
    """A party, where its sentence has it, and as the clause will."""

    role: str
    start: int
    end: int
    text: str
    argument: Argument
    kept: bool

    def is_within(self, other: "Piece") -> bool:
        return other.start <= self.start and self.end <= other.end and self.role != other.role


class Predicate(NamedTuple):
    text: str
    whole: bool
    end: int  # in the sentence


def locate(statement: Statement, argument: Argument) -> int:
    """Where the mention starts: a subject is sought before its verb first, and the rest after it."""
    text, mention, verb = statement.passage.text, argument.mention, statement.start
    places, at = [], text.find(mention)
    while at >= 0:
        if not (text[at - 1 : at].isalnum() or text[at + len(mention) : at + len(mention) + 1].isalnum()):
            places.append(at)
        at = text.find(mention, at + 1)
    wrong_side = (lambda at: at > verb) if argument.role == "subject" else (lambda at: at < verb)
    return min(places, key=lambda at: (wrong_side(at), abs(at - verb)), default=0)


def predicate(statement: Statement, start: int, pieces: Sequence[Piece], *, dated: bool, tensed: bool) -> Predicate:
    """From `start`, where the verb ends. With `dated`, every time is left out, and else those such as "last week".

    A verb that is not `tensed` may stand within another's subject, so it takes nothing beyond its own parties.
    """
    outer = sorted((a for a in pieces if not any(a.is_within(b) for b in pieces if a[1:3] != b[1:3])), key=_place)
    later = [] if statement.nominal else [piece for piece in outer if piece.start >= start]
    end, whole = (start, True) if statement.nominal else _end(statement, start, later, tensed)
    taken = [piece for piece in later if piece.end <= end]
    written = _rewritten(statement.passage.text, start, end, taken, dated)
    left = [piece for piece in outer if piece not in taken and piece.role != "time" and piece.text not in written]
    objects = _phrase("object", [piece.text for piece in left if piece.role == "object"])
    whole &= (
        statement.nominal
        or bool(taken and taken[0].role == "object")
        or all(piece.start < end for piece in left if piece.role == "object")
    )
    if objects and any(piece.role == "object" for piece in taken):
        objects += " and"
    needed = (p for p in left if p.role != "object" and (p.kept or (statement.nominal and p.role != "amount")))
    added = [_phrase(role, [piece.text for piece in same]) for role, same in groupby(needed, lambda piece: piece.role)]
    particle = statement.verb.partition(" ")[2]
    if particle and written.partition(" ")[0] == particle:
        written = written.removeprefix(particle).lstrip()
    elif particle in written.split():
        particle = ""
    text = " ".join(filter(None, (particle, objects, written, *added)))
    return Predicate(" ".join(_QUOTES.sub("", _LOOSE_POSSESSIVE.sub("", text)).split()), whole, end)


def _place(piece: Piece) -> tuple[int, int]:
    return piece.start, piece.end


def _phrase(role: str, texts: Sequence[str]) -> str:
    marker = "" if role in _UNMARKED else "to " if role == "recipient" else f"{role} "
    return marker + " and ".join(dict.fromkeys(texts))


def _end(statement: Statement, start: int, pieces: Sequence[Piece], tensed: bool) -> tuple[int, bool]:
    """Where to stop, and whether the clause is whole there: at a break, or else after the last party that fits."""
    text, reports = statement.passage.text, statement.verb in w.SPEECH_VERBS
    ends, at, role, has_object = [], start, "", False
    for piece in pieces:
        if piece.start < at:
            continue
        listed = piece.role == role and _LISTING.fullmatch(text, at, piece.start)
        found = (_AFTER_OBJECT if has_object else _BREAK).search(text, at)
        if found and found.start() < piece.start and not listed:
            break
        ends.append(at := piece.end)
        role, has_object = piece.role, has_object or piece.role == "object" or not reports
    named = any(piece.role != "time" for piece in pieces if piece.end <= at)
    found = (_AFTER_OBJECT if has_object else _BREAK).search(text, at)
    stop = found.start() if found else len(text)
    if text.count(" ", start, stop) <= MOST_WORDS and (tensed or not named or text.count(" ", at, stop) < 2):
        return stop, not (text[stop:].lstrip(",: ")[:1] in '"“' and not named and text[stop:].strip('."” '))
    fitting = [end for end in ends if text.count(" ", start, end) <= MOST_WORDS] or ends[:1]
    if fitting and has_object and not _GOING_ON.match(text, fitting[-1]):
        return fitting[-1], True
    cuts = [found.start() for found in _CUT.finditer(text, max(fitting, default=start), stop)]
    cuts = [cut for cut in cuts if 4 < text.count(" ", max(fitting, default=start), cut) <= MOST_WORDS]
    if cuts or text.count(" ", start, stop) <= MOST_WORDS:
        return next(iter(cuts), stop), True
    return (fitting[-1], has_object) if fitting else (stop, False)


def _rewritten(text: str, start: int, end: int, pieces: Sequence[Piece], dated: bool) -> str:
    """That stretch, with its parties in their new words and without its times."""
    changes = {(piece.start, piece.end): piece.text for piece in pieces if piece.role != "time"}
    times = [(piece.start, piece.end) for piece in pieces if piece.role == "time"]
    if _DEICTIC.search(text, start, end):
        times += [(start + found.start(), start + found.end()) for found in find_times(text[start:end])]
    for opens, closes in times:
        free = not any(a < closes and opens < b for a, b in changes) and text[closes : closes + 1] not in ("'", "’")
        if free and (dated or _DEICTIC.search(text, opens, closes)):
            changes[opens, closes] = ""
    written, at = "", start
    for (opens, closes), new in sorted(changes.items()):
        if opens >= at:
            between = text[at:opens]
            if between.lower().endswith(" the ") and new.startswith("the "):
                new = new[4:]
            between = between if new else _BEFORE_TIME.sub("", between)
            stranded = written and closes == end and not new and re.fullmatch(r" \w+ed", between)  # "a video posted"
            written += "" if stranded else between + new
            at = closes
    written = _ZONE.sub("", written + text[at:end]).rstrip(' "”').lstrip(" ,")
    written = _INTERVAL.sub("", written) if text.startswith((" before", " after"), end) else written
    return _LOOSE_END.sub("", f" {written}").strip()
