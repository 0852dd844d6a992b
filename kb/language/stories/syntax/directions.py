"""Floor plans told as a walk: "Go north from the hall and you are in the gallery"."""

from collections.abc import Sequence
from typing import NamedTuple

from kb.language.lexicon import words as w
from kb.language.stories.dictionary import Dictionary
from kb.language.stories.syntax.phrases import Chunk, Frame, NounPhrase

_HERE = NounPhrase("here", pronoun="here")  # the place that the plan last spoke of
_WAYS = w.wordset(
    "door doorway gate gateway arch archway exit opening passage passageway hatch way "
    "path track road lane trail tunnel corridor bridge stair staircase step walk side wall end"
)


class _Landmark(NamedTuple):
    link: str  # the word before it
    phrase: NounPhrase


def direction_frames(chunks: Sequence[Chunk], found: Sequence[Frame], dictionary: Dictionary) -> list[Frame]:
    """A frame "X is north of Y" for each compass point that does not already stand in one."""
    cues = [(at, point) for at, chunk in enumerate(chunks) if (point := _compass_point(chunk))]
    moves = [frame for frame in found if "go" in dictionary.actions(frame.verb) and frame.verb not in ("lead", "open")]
    travellers = [phrase for frame in moves for phrase in frame.subjects]
    bounds = [-1, *(at for at, _ in cues), len(chunks)]
    made: list[Frame] = []
    origin = _HERE
    for (at, point), start, end in zip(cues, bounds, bounds[2:], strict=False):
        if _is_plain(found, point, chunks[at : at + 2], dictionary):
            continue
        before = [mention for mention in _places(chunks, start + 1, at) if mention.phrase not in travellers]
        after = [mention for mention in _places(chunks, at + 1, end) if mention.phrase not in travellers]
        origin = _origin(chunks, at, before, after, first=not made) or origin
        behind = [mention.phrase for mention in before if mention.phrase is not origin][-1:]
        ahead = [mention.phrase for mention in after if mention.phrase is not origin and mention.link != "from"]
        subjects = [
            p for frame in found[:1] for p in frame.subjects if p.head and p is not origin and chunks[at].phrase
        ]
        targets = [*behind, *subjects, *ahead] if _trails(chunks, at) else [*ahead, *behind, *subjects]
        if targets:
            text = f"{targets[0].text} is {point} of {origin.text}"
            far = [each.phrase for each in chunks[max(at - 1, 0) : at] if each.phrase and each.phrase.number]
            made.append(Frame("be", targets[:1], far, roles=[(point, origin)], text=text, tense="present"))
            if chunks[at].kind == "adverb" or any(all(s.pronoun for s in frame.subjects) for frame in moves):
                origin = targets[0]
                made[-1].adverbs.append("onward")
    return made


def _compass_point(chunk: Chunk) -> str | None:
    """That of "north", "north of", "the north" or "the north door"."""
    if chunk.kind in ("relation", "adverb"):
        words = [chunk.value.removesuffix("wards").removesuffix("ward")]
    elif chunk.phrase and (chunk.phrase.head in _WAYS or chunk.phrase.head.replace("-", "") in w.COMPASS):
        words = [word.replace("-", "").removesuffix("ern") for word in chunk.phrase.words]
    else:
        return None
    return next((word for word in words if word in w.COMPASS), None)


def _places(chunks: Sequence[Chunk], start: int, end: int) -> list[_Landmark]:
    """The phrases that could name a place."""
    phrases = ((at, chunks[at].phrase) for at in range(start, end))
    return [_Landmark(chunks[at - 1].value if at else "", p) for at, p in phrases if p and p.head and not p.number]


def _is_plain(found: Sequence[Frame], point: str, cue: Sequence[Chunk], dictionary: Dictionary) -> bool:
    """Whether a frame says "X is north of Y" already."""
    return any(
        (point, cue[-1].phrase) in frame.roles
        and frame.topics
        and (frame.verb == "be" or frame.passive or "stay" in dictionary.actions(frame.verb))
        for frame in found
    )


def _trails(chunks: Sequence[Chunk], at: int) -> bool:
    """Whether the place comes before its direction: "the barn is to the north", and not "to the north is the barn"."""
    cue = chunks[at].phrase
    return cue is not None and cue.head not in _WAYS


def _origin(
    chunks: Sequence[Chunk], at: int, before: Sequence[_Landmark], after: Sequence[_Landmark], first: bool
) -> NounPhrase | None:
    """What the direction is taken from; None for wherever the plan has got to."""
    if chunks[at].kind == "relation" and at + 1 < len(chunks) and chunks[at + 1].phrase:
        return chunks[at + 1].phrase
    if sources := [mention.phrase for mention in (*before, *after[:1]) if mention.link == "from"]:
        return sources[-1]
    return before[0].phrase if first and len(before) + len(after) * (not _trails(chunks, at)) > 1 and before else None
