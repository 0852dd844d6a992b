"""A statement's frames, with what only the whole sentence shows: reasons, rules, directions and the order of events."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from kb.language.stories import words as w
from kb.language.stories.chunks import ASIDES, Chunk, Phrase, chunk
from kb.language.stories.directions import direction_frames
from kb.language.stories.frames import Frame, frames
from kb.language.stories.skeleton import Analyser, skeleton
from kb.language.stories.vocabulary import Vocabulary

_KEPT = 50_000  # sentences
_LONGEST = 150  # chunks: a longer sentence is read in pieces


class Statements:
    """Analyses each distinct sentence once."""

    def __init__(self, analyser: Analyser, vocabulary: Vocabulary) -> None:
        self._analyser = analyser
        self._vocabulary = vocabulary
        self._known: dict[str, list[Frame]] = {}

    def frames(self, sentences: Sequence[str]) -> list[list[Frame]]:
        """Each sentence's frames, in the order in which they happened."""
        known = self._known = self._known if len(self._known) < _KEPT else {}
        new = {text: self._pieces(text) for text in dict.fromkeys(sentences) if text not in known}
        shapes = {
            text: [skeleton([each for each in piece if each.kind not in ASIDES], self._vocabulary) for piece in pieces]
            for text, pieces in new.items()
        }
        analyses = self._analyser.analyse(shape for each in shapes.values() for shape in each)
        for text, pieces in new.items():
            found: list[Frame] = []
            for piece, shape in zip(pieces, shapes[text], strict=True):
                found += self._whole(text, piece, frames(text, piece, analyses[shape], self._vocabulary))
            known[text] = found
        return [known[text] for text in sentences]

    def _pieces(self, text: str) -> list[list[Chunk]]:
        """The parts between semicolons. A question states nothing."""
        pieces: list[list[Chunk]] = [[]]
        for each in [] if text.endswith("?") else chunk(text, self._vocabulary):
            if each.value == ";" or len(pieces[-1]) == _LONGEST:
                pieces.append([])
            if each.value != ";":
                pieces[-1].append(each)
        return [piece for piece in pieces if piece]

    def _whole(self, text: str, chunks: Sequence[Chunk], found: list[Frame]) -> list[Frame]:
        _give_reasons(text, found)
        found = _mark_rules(_without_causatives(found))
        _hedge_alternatives(found)
        return [*_in_order(found), *direction_frames(chunks, found, self._vocabulary)]


def _without_causatives(found: list[Frame]) -> list[Frame]:
    """ "Ada had it framed" is taken as "Ada framed it"."""
    kept = list(found)
    for frame, later in pairwise(found):
        if frame.verb in ("have", "get") and later.relative and later.passive and not later.markers and later.objects[:1] == frame.objects[-1:] and frame.tense != "present":
            later.subjects, later.relative = later.subjects or frame.subjects, False
            kept.remove(frame)
    return kept


def _hedge_alternatives(found: Sequence[Frame]) -> None:
    """ "Either she took it or it is still here": each clause may be so."""
    for frame, later in pairwise(found):
        if "or" in later.markers and not frame.negated:
            frame.adverbs.append("maybe")
            later.adverbs.append("maybe")


def _give_reasons(text: str, found: Sequence[Frame]) -> None:
    for at, frame in enumerate(found):
        explains = {"because", "since", "as"} & set(frame.markers)
        if "so" in frame.markers and at:
            ahead = frame.modality != "actual" and frame.subjects
            reason = text[frame.start : found[-1].end] if ahead else text[found[0].start : frame.start]
            _explain(found[:at] if ahead else found[at:], reason)
        elif explains and at == 0:
            _explain(found[1:], text[frame.start : frame.end])
        elif explains:
            _explain(found[:at], text[frame.start : found[-1].end])
        elif "to" in frame.markers and at and (found[at - 1].roles or found[at - 1].objects or found[at - 1].particles):
            rest = [later for later in found[at + 1 :] if later.relative or later.modality == "planned"]
            _explain(found[at - 1 : at], text[frame.start : (rest or [frame])[-1].end])
        elif "to" in frame.markers and at == 0:
            _explain(found[1:], text[frame.start : frame.end])


def _explain(found: Sequence[Frame], reason: str) -> None:
    for frame in found:
        frame.reason = frame.reason or reason.strip(" ,.;:!-—–")


def _mark_rules(found: list[Frame]) -> list[Frame]:
    """Mark the subjects that stand for a class. The clauses that say who belongs to it become its condition."""
    tests = [frame for frame in found if "if" in frame.markers or {"when", "whenever"} & set(frame.markers) and frame.tense == "present"]
    if len(tests) == 1 and (member := _topic(tests[0])) and (member.determiner == "a" or member.pronoun in ("you", *w.SOMEONE, *w.EVERYONE)):
        rule = Phrase(member.text, member.head, member.words, "every", pronoun=None if member.head else "everyone", generic=True)
        rule.condition = _condition(tests, member)
        found = [_with_topic(frame, rule) for frame in found if frame is not tests[0]]
    for frame in found:
        topic = _topic(frame)
        if topic and not topic.generic and not frame.relative and _is_class(topic, frame, bool(topic.qualifiers) or any(other.relative and other.start < frame.start for other in found)):
            inside = [other for other in found if other.relative and other.start < frame.start]
            inside += [other for other in found if inside and inside[0].start < other.start < frame.start]
            topic.generic, topic.condition = True, _condition(inside, topic)
            topic.tests = tuple(each for other in inside for each in other.objects if each.determiner == "the" and each is not topic)
            found = [other for other in found if other not in inside]
    return found


def _topic(frame: Frame) -> Phrase | None:
    side = frame.objects if frame.passive else frame.subjects
    return side[0] if side else None


def _with_topic(frame: Frame, rule: Phrase) -> Frame:
    topic = _topic(frame)
    if topic is None or not topic.pronoun:
        return frame
    return replace(frame, modality="actual", objects=[rule]) if frame.passive else replace(frame, modality="actual", subjects=[rule])


def _is_class(phrase: Phrase, frame: Frame, qualified: bool) -> bool:
    if phrase.pronoun in w.EVERYONE | w.EVERYTHING or phrase.determiner in ("all", "every", "each", "any"):
        return bool(phrase.head or (phrase.pronoun and (frame.tense == "present" or qualified)))
    if frame.tense != "present" or frame.existential or not (phrase.plural or frame.attributes or qualified) or phrase.number or phrase.owner or phrase.named:
        return False
    return ((phrase.plural or not phrase.determiner) and phrase.determiner in (None, "no", "other", "another") and bool(phrase.head)) or (phrase.pronoun == "nobody" and qualified)


def _condition(tests: Sequence[Frame], member: Phrase) -> tuple[str, ...]:
    stems = {stem for frame in tests for stem in frame.words} - set(member.words)
    stems |= {stem for name, phrase in member.qualifiers if not (member.head and name in w.LOCATIVES and (member.determiner == "all" or phrase.owner)) and phrase.determiner != "this" for stem in phrase.all_words()}
    negated = any(frame.negated for frame in tests) or any(name == "without" for name, _ in member.qualifiers)
    return (*sorted(stems), *(["not"] if negated else []))


def _in_order(found: list[Frame]) -> list[Frame]:
    """ "A after B" and "Before A, B" put B first."""
    ordered = list(found)
    for at, frame in enumerate(found):
        if at and ("after" in frame.markers or (frame.relative and frame.tense == "pluperfect")) and not ordered[at - 1].relative:
            ordered[at - 1], ordered[at] = ordered[at], ordered[at - 1]
    if len(found) > 1 and "before" in found[0].markers:
        ordered[0], ordered[1] = ordered[1], ordered[0]
    return ordered
