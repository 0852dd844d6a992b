"""Floor plans told as a walk: "Go north from the hall and you are in the gallery"."""

from collections.abc import Sequence

from kb.language.stories import words as w
from kb.language.stories.chunks import Chunk, Phrase
from kb.language.stories.frames import Frame
from kb.language.stories.vocabulary import Vocabulary

HERE = Phrase("here", pronoun="here")  # the place that the plan last spoke of
_OPENINGS = w.words("door doorway gate gateway arch archway exit opening passage passageway hatch way")
_WAYS = _OPENINGS | w.words("path track road lane trail tunnel corridor bridge stair staircase step walk side wall end")


def direction_frames(chunks: Sequence[Chunk], found: Sequence[Frame], vocabulary: Vocabulary) -> list[Frame]:
    """A frame "X is north of Y" for each compass point that does not already stand in one."""
    cues = [(at, point) for at, chunk in enumerate(chunks) if (point := _compass_point(chunk))]
    made: list[Frame] = []
    origin = HERE
    for number, (at, point) in enumerate(cues):
        start = cues[number - 1][0] + 1 if number else 0
        end = cues[number + 1][0] if number + 1 < len(cues) else len(chunks)
        before, after = _places(chunks, start, at), _places(chunks, at + 1, end)
        cue = chunks[at]
        if cue.kind == "relation" and at + 1 < len(chunks) and (named := chunks[at + 1].phrase):
            if _is_plain(found, point, named, vocabulary):
                continue
            origin, after = named, [each for each in after if each[1] is not named]
        elif cue.phrase and cue.phrase.owner and cue.phrase.owner.pronoun and len(before) > 1 and not _leads_on(chunks, at) and not any(link == "from" for link, _ in before[-1:] if chunks[at - 2].kind != "verb"):
            origin = before[-2][1]  # "the hall, with the lobby to its south"
        elif sources := [phrase for link, phrase in (*before, *after[:1]) if link == "from"]:
            origin = sources[-1]
        elif cue.phrase and (owner := cue.phrase.of or (cue.phrase.owner and not cue.phrase.owner.pronoun and cue.phrase.owner)):
            origin = owner
        elif before and not made and (len(before) > 1 or (after and not _is_traveller(before[0][1], found, vocabulary))):
            origin = before[0][1]
        trailing = cue.phrase is not None and cue.phrase.head == point and before and before[-1][1] is not origin and not _leads_on(chunks, at)
        targets = [phrase for link, phrase in (before[-1:] if trailing else after) if phrase is not origin and link != "from"]
        if not targets and before and before[-1][1] is not origin and not _is_traveller(before[-1][1], found, vocabulary):
            targets = [before[-1][1]]
        if not targets and cue.phrase:
            targets = [phrase for frame in found[:1] for phrase in frame.subjects if phrase.head and phrase is not origin]
        if targets:
            text = f"{targets[0].text} is {point} of {origin.text}"
            made.append(Frame("be", text, [targets[0]], roles=[(point, origin)], tense="present"))
            if not (cue.phrase or cue.kind == "relation") or _walks(found, vocabulary):
                origin = targets[0]
                made[-1].adverbs.append("onward")
    return made


def _compass_point(chunk: Chunk) -> str | None:
    if chunk.kind in ("relation", "adverb"):
        point = chunk.value.removesuffix("wards").removesuffix("ward")
        return point if point in w.COMPASS else None
    if chunk.phrase and (chunk.phrase.head in _WAYS or chunk.phrase.head.replace("-", "") in w.COMPASS):
        points = (word.replace("-", "").removesuffix("ern") for word in chunk.phrase.words)
        return next((point for point in points if point in w.COMPASS), None)
    return None


def _places(chunks: Sequence[Chunk], start: int, end: int) -> list[tuple[str, Phrase]]:
    """The phrases that could name a place, each with the word before it."""
    return [
        (chunks[at - 1].value if at else "", phrase)
        for at in range(start, end)
        if (phrase := chunks[at].phrase) and phrase.head and phrase.head not in _OPENINGS and not phrase.number
        and not (phrase.head in _WAYS and phrase.determiner == "a")
    ]


def _is_plain(found: Sequence[Frame], point: str, origin: Phrase, vocabulary: Vocabulary) -> bool:
    return any(
        (point, origin) in frame.roles
        and any(phrase.head not in _WAYS or phrase.determiner != "a" for phrase in frame.subjects or (frame.objects if frame.passive else ()))
        and (frame.verb == "be" or frame.passive or "stay" in vocabulary.actions(frame.verb))
        for frame in found
    )


def _is_traveller(phrase: Phrase, found: Sequence[Frame], vocabulary: Vocabulary) -> bool:
    return any(phrase in frame.subjects and frame.verb not in ("be", "lead", "lie", "open") and "go" in vocabulary.actions(frame.verb) for frame in found)


def _leads_on(chunks: Sequence[Chunk], at: int) -> bool:
    """ "To the north is the barn": the place comes after the direction."""
    return at + 1 < len(chunks) and (chunks[at + 1].kind == "verb" or chunks[at + 1].value in ("is", "are", "there"))


def _walks(found: Sequence[Frame], vocabulary: Vocabulary) -> bool:
    return any("go" in vocabulary.actions(frame.verb) and all(s.pronoun for s in frame.subjects) for frame in found)
