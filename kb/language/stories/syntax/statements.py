"""A statement's frames, with what only the whole sentence shows: reasons, rules, directions and order."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise

from kb.language.stories.dictionary import Dictionary
from kb.language.stories.syntax.chunks import chunk
from kb.language.stories.syntax.directions import direction_frames
from kb.language.stories.syntax.frames import frames
from kb.language.stories.syntax.phrases import Chunk, Frame
from kb.language.stories.syntax.rules import mark_rules

MISREADINGS = (LookupError, ValueError, StopIteration)  # a sentence that no rule foresaw is only kept as text

_KEPT = 50_000  # sentences
_TANGLED = (28, 18)  # words in a sentence, and in one that reports speech
_LONGEST = 150  # chunks: a longer sentence is read in pieces


class Statements:
    """Analyses each distinct sentence once."""

    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self._of = lru_cache(maxsize=_KEPT)(self._read)

    def frames(self, sentences: Sequence[str]) -> list[list[Frame]]:
        """Each sentence's frames, in the order in which they happened."""
        return [self._of(text) for text in sentences]

    def _read(self, text: str) -> list[Frame]:
        """A question states nothing."""
        found: list[Frame] = []
        for piece in [] if text.endswith("?") else _pieces(chunk(text, self._dictionary)):
            with suppress(*MISREADINGS):
                found += self._whole(text, piece, frames(text, piece, self._dictionary))
        return found

    def _whole(self, text: str, chunks: Sequence[Chunk], found: list[Frame]) -> list[Frame]:
        _give_reasons(text, found)
        found = mark_rules(found)
        reported = any("say" in self._dictionary.actions(frame.verb) for frame in found)
        tangled = text[chunks[0].start : chunks[-1].end].count(" ") >= _TANGLED[reported]
        supposed = bool(found) and found[0].modality == "conditional" and found[0].tense == "present"
        for frame in found:
            frame.tangled = tangled
            frame.modality = "conditional" if supposed and frame.modality == "actual" else frame.modality
        for frame, later in pairwise(found):
            if "or" in later.markers and not frame.negated:  # "either she took it or it is still here"
                frame.adverbs.append("maybe")
                later.adverbs.append("maybe")
        return [*_in_order(found), *direction_frames(chunks, found, self._dictionary)]


def _pieces(chunks: Sequence[Chunk]) -> list[list[Chunk]]:
    """The parts between semicolons."""
    pieces: list[list[Chunk]] = [[]]
    for each in chunks:
        if each.value == ";" or len(pieces[-1]) == _LONGEST:
            pieces.append([])
        if each.value != ";":
            pieces[-1].append(each)
    return [piece for piece in pieces if piece]


def _give_reasons(text: str, found: Sequence[Frame]) -> None:
    """From "because", "so", "so that" and an infinitive of purpose."""
    for at, frame in enumerate(found):
        explains = not {"because", "since", "as"}.isdisjoint(frame.markers)
        purpose = "so" in frame.markers and frame.modality != "actual" and bool(frame.subjects)
        if at == 0:
            if explains or "to" in frame.markers:
                _explain(found[1:], text[frame.start : frame.end])
        elif explains or purpose:
            _explain(found[:at], text[frame.start : found[-1].end])
        elif "so" in frame.markers:
            _explain(found[at:], text[found[0].start : frame.start])
        elif "to" in frame.markers and ((deed := found[at - 1]).roles or deed.objects or deed.particles):
            rest = [later for later in found[at + 1 :] if later.relative or later.modality == "planned"]
            _explain([deed], text[frame.start : (rest or [frame])[-1].end])


def _explain(found: Sequence[Frame], reason: str) -> None:
    for frame in found:
        frame.reason = frame.reason or reason.strip(" ,.;:!-—–")


def _in_order(found: list[Frame]) -> list[Frame]:
    """ "A after B" and "Before A, B" put B first."""
    ordered = list(found)
    for at, frame in enumerate(found[1:], 1):
        if "after" in frame.markers or (at == 1 and "before" in found[0].markers):
            ordered[at - 1], ordered[at] = ordered[at], ordered[at - 1]
    return ordered
