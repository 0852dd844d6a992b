"""Whether events are stored as facts, scored against people's ratings from -3 (did not happen) to 3 (did)."""

import json
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from kb.results import Table
from kb.sources.streams import read_lines
from reasoning.errors import InputError
from reasoning.events import Extraction

NON_FACT = 1.0  # the highest rating of one
FACT = 2.6  # the lowest; only verbs in -ed count, since people rate "will buy" as certain too
SEED = 0  # of the third of the sentences that is held out

COLUMNS = ("file", "part", "rated as", "words", "with an event", "wrong", "% of events", "% of words")
NOTE = (
    "A non-fact is wrong when stored as a fact, and a fact when stored as anything else. "
    '"% of words" also counts a fact with no event as wrong; most are adjectives, as in "the proposed merger".'
)


class Rating(NamedTuple):
    word: str
    start: int
    rating: float


class RatedSentence(NamedTuple):
    text: str
    ratings: list[Rating]


class Verdict(NamedTuple):
    text: str
    word: str
    part: str  # "train" or "test"
    fact: bool  # by its rating
    stored_as_fact: bool | None  # None where the word gave no event


def holds_ratings(path: Path) -> bool:
    return next((line.lstrip() for _, line in read_lines(path) if line.strip()), "").startswith("{")


def read_ratings(path: Path) -> Iterator[RatedSentence]:
    for number, line in read_lines(path):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            ratings = [Rating(str(each["word"]), int(each["start"]), float(each["rating"])) for each in row["events"]]
            yield RatedSentence(str(row["text"]), ratings)
        except (ValueError, KeyError, TypeError, OverflowError) as error:
            raise InputError(
                f"{path}:{number} is not a rated sentence: give `text`, and `events` with `word`, `start` and `rating`."
            ) from error


def judge(sentences: Sequence[RatedSentence], extractions: Sequence[Extraction]) -> Iterator[Verdict]:
    """One verdict for each word that is clearly rated."""
    held_out = set(random.Random(SEED).sample(range(len(sentences)), len(sentences) // 3))
    for index, (sentence, extraction) in enumerate(zip(sentences, extractions, strict=True)):
        stored = _facts_by_offset(sentence.text, extraction)
        part = "test" if index in held_out else "train"
        for word, start, rating in sentence.ratings:
            if rating <= NON_FACT or (rating >= FACT and word.endswith("ed")):
                yield Verdict(sentence.text, word, part, rating >= FACT, stored.get(start))


def _facts_by_offset(text: str, extraction: Extraction) -> dict[int, bool]:
    offsets, position = [], 0
    for sentence in extraction.sentences:
        offsets.append(max(text.find(sentence.text, position), position))
        position = offsets[-1] + len(sentence.text)
    return {
        offsets[event.sentence] + event.start: event.modality == "actual" and not event.negated
        for event in extraction.events
    }


def factuality_table(verdicts: dict[str, list[Verdict]]) -> Table:
    """For each file's name, the errors on each part."""
    rows = [
        (name, part, label, *_errors([each for each in found if each.part == part and each.fact == fact]))
        for name, found in verdicts.items()
        for part in ("train", "test")
        for label, fact in (("non-fact", False), ("fact", True))
    ]
    return Table("Whether it happened", COLUMNS, rows)


def _errors(verdicts: Sequence[Verdict]) -> tuple[int, int, int, float, float]:
    stored = [each for each in verdicts if each.stored_as_fact is not None]
    wrong = sum(each.stored_as_fact != each.fact for each in stored)
    wrong_or_missed = sum(bool(each.stored_as_fact) != each.fact for each in verdicts)
    shares = round(100 * wrong / max(len(stored), 1), 1), round(100 * wrong_or_missed / max(len(verdicts), 1), 1)
    return len(verdicts), len(stored), wrong, *shares
