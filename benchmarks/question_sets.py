"""The sets of questions that the judge is fitted and tested on, and the knowledge base that each is asked of."""

import contextlib
import functools
import json
import os
import random
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.stories import news_sentences, other_words, renamed, scattered
from graph.settings import Settings
from kb import KnowledgeBase, Reporter, Scope
from kb.evaluation.ask import Labelled, chosen, read_cases
from kb.evaluation.babi_english import BABI_WORDS
from kb.evaluation.babi_tasks import find_tasks
from kb.workspace import Workspace
from reasoning.learning.examples import questions

OWN = Path(__file__).with_name("data")
SHARED = Path(__file__).parents[2] / "shared"
DATA = SHARED / "data"
BABI_QUESTIONS = 60  # of each task


class QuestionSet(NamedTuple):
    name: str
    cases: Callable[[str], list[Labelled]]  # of the "train" or the "test" part
    fill: Callable[[KnowledgeBase], object] | None = None  # None for stories
    weight: float = 1.0  # of each question in the fit: more for those that people wrote, and for a small set

    def scope(self, case: Labelled) -> Scope:
        return Scope(_small_sources().get(case.question)) if self.name == "notes" else Scope()

    @contextlib.contextmanager
    def opened(self, homes: Path) -> Iterator[KnowledgeBase]:
        """Its home stays in `homes`, where the next run finds it filled."""
        os.environ.pop("NEO4J_URI", None)
        with KnowledgeBase(homes / self.name) as kb:
            if self.fill and not (done := homes / self.name / "filled").exists():
                self.fill(kb)
                done.touch()
            try:
                yield kb
            finally:
                if self.fill:
                    kb.stop_server()


def _collection(name: str, folder: str, weight: float) -> QuestionSet:
    return QuestionSet(
        name,
        lambda part: chosen(read_cases(DATA / folder / "questions.jsonl.gz"), part),
        lambda kb: kb.ingest_files(DATA / folder / "documents.jsonl.gz"),
        weight,
    )


def _files(train: list[Path], test: list[Path]) -> Callable[[str], list[Labelled]]:
    return lambda part: [case for path in (train if part == "train" else test) for case in read_cases(path)]


def _small_archives() -> list[dict]:
    return list(map(json.loads, (OWN / "archives-train.jsonl").read_text(encoding="utf-8").splitlines()))


@functools.cache
def _small_sources() -> dict[str, str]:
    return {each["question"]: str(at) for at, line in enumerate(_small_archives()) for each in line["questions"]}


def _fill_small(kb: KnowledgeBase) -> None:
    for at, line in enumerate(_small_archives()):
        kb.ingest(line["documents"], str(at))


def _told_notes(part: str) -> list[Labelled]:
    """The undated small archives again, as stories: few other questions on stories have no answer."""
    undated = (line for line in _small_archives() if not any("date" in each for each in line["documents"]))
    return [
        Labelled(
            each["question"], each["answers"], each["kind"], "\n\n".join(note["text"] for note in line["documents"])
        )
        for line in (undated if part == "train" else ())
        for each in line["questions"]
    ]


def _babi(part: str) -> list[Labelled]:
    """In other words, and for the first tasks also among news."""
    chance, found = random.Random(0), []
    news = news_sentences(Workspace(Settings.from_environment(), Reporter()), 300)
    for task in find_tasks(DATA / "babi" / "tasks_1-20_v1-2.tar.gz", "en", ()):
        stories = chance.sample(list(getattr(task, part).stories()), BABI_QUESTIONS)
        asked = [chance.choice(list(questions([renamed(story, other_words(chance))]))) for story in stories]
        found += asked + [scattered(each, news, 500, chance) for each in asked[:15] if task.number <= 5]
    return [
        Labelled(
            each.text,
            [] if each.text.startswith("Where will") else [BABI_WORDS.get(word, word) for word in each.answer],
            "path" if each.text.startswith("How do") else "all",
            " ".join(each.statements),
            "parts",
        )
        for each in found
    ]


_MCTEST = _files([DATA / "mctest" / "train.jsonl.gz"], [DATA / "mctest" / "test.jsonl.gz"])
_REUTERS = _files(
    [OWN / "questions-train.jsonl", SHARED / "questions" / "reuters-dev.jsonl"], [OWN / "questions-test.jsonl"]
)
SETS = [
    _collection("wikipedia", "squad", 2.0),
    _collection("quizzes", "realtimeqa", 4.0),
    QuestionSet("mctest", _MCTEST, weight=2.0),
    QuestionSet("everyday", _files([OWN / "stories-train.jsonl"], [OWN / "stories-test.jsonl"]), weight=1.7),
    QuestionSet("reuters", _REUTERS, KnowledgeBase.ingest_reuters),
    QuestionSet("notes", _files([OWN / "archives-train.jsonl"], []), _fill_small),
    QuestionSet("told notes", _told_notes),
    QuestionSet("babi", _babi, weight=1.5),
]
