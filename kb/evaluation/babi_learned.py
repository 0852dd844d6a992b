"""Readers learned from each task's training file and scored on its test file, in memory."""

import random
import re
import string
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from kb.evaluation.babi_tasks import WEAKLY_SUPERVISED, Task, TaskOutcome, error_rates, with_mean
from kb.results import Report, Table
from kb.workspace import Workspace
from reasoning.errors import InputError
from reasoning.learning.examples import Line, Story, questions
from reasoning.learning.learner import learn
from reasoning.learning.paper import PathLearner
from reasoning.learning.reader import LearnedReader
from reasoning.learning.spelling import same_answer
from reasoning.learning.words import phrase
from reasoning.similarity import Measure
from reasoning.world.model import World

Solver = Callable[[Story], Iterator[tuple[Sequence[str], bool]]]  # each answer, and whether its order matters
Method = Callable[[Sequence[Story]], Solver]

_WHOLE = 0


class Conditions(NamedTuple):
    sizes: tuple[int, ...]
    scramble: bool
    noise: float
    seed: int


def score_learner(ws: Workspace, tasks: Sequence[Task], conditions: Conditions) -> Report:
    note = "The learner is given no English, but it is given the world model's operations and queries to choose from."
    report = _score(ws, tasks, conditions, conditions.sizes or (3, 10, 50, _WHOLE), _learner)
    return replace(report, notes=[*report.notes, note])


def score_paper(ws: Workspace, tasks: Sequence[Task], conditions: Conditions, measure: Measure) -> Report:
    """The paper's method, on the tasks for which the paper reports it if they are among `tasks`."""
    tasks = [task for task in tasks if task.number in WEAKLY_SUPERVISED] or tasks
    report = _score(ws, tasks, conditions, conditions.sizes or (1, 2, 3, 10, _WHOLE), partial(_paper, measure))
    rows = [[t.name, *row] for t in tasks for row in WEAKLY_SUPERVISED.get(t.number or 0, {}).items()]
    published = Table("As published in the DANI paper's Table 3", ["task", "system and training", "error (%)"], rows)
    return replace(report, tables=[*report.tables, *[published] * bool(rows)])


def _learner(stories: Sequence[Story]) -> Solver:
    return partial(_answers, learn(stories).reader())


def _answers(reader: LearnedReader, story: Story) -> Iterator[tuple[Sequence[str], bool]]:
    world, told = World(), 0
    for example in questions([story]):
        reader.read(world, reader.split(" ".join(example.statements[told:])))
        told = len(example.statements)
        reading = reader.answer(world, example.text)
        yield reading.answers, reading.ordered


def _paper(measure: Measure, stories: Sequence[Story]) -> Solver:
    learner = PathLearner(stories, measure)
    return lambda story: ((learner.answer(q.statements, q.text), True) for q in questions([story]))


def _score(
    ws: Workspace, tasks: Sequence[Task], conditions: Conditions, sizes: Sequence[int], method: Method
) -> Report:
    rates: dict[str, list[float]] = defaultdict(list)
    unknown: dict[str, float] = {}
    records: dict[str, list[TaskOutcome]] = {}
    notes = []
    if any(task.train is None for task in tasks):
        notes.append("Files with no training file were halved; one reader learned from all their first halves.")
    for done, (train, tests) in enumerate(splits := list(_splits(tasks, conditions))):
        ws.reporter.progress("Tasks", done, len(splits))
        for size in sizes:
            answerer = method(train[: size or None])
            for name, test in tests.items():
                predictions = [
                    TaskOutcome(
                        name, q.text, q.answer, given, same_answer(_compared(given), _compared(q.answer), ordered)
                    )
                    for story in test
                    for (given, ordered), q in zip(answerer(story), questions([story]), strict=True)
                ]
                records.setdefault(f"predictions-{size or 'all'}", []).extend(predictions)
                error, unknown[name] = error_rates(predictions)
                rates[name].append(error)
    ws.reporter.progress("Tasks", len(splits), len(splits))
    columns = ["task", *(f"{size or 'all'}" for size in sizes), "of which unknown"]
    rows = with_mean([[name, *errors, unknown[name]] for name, errors in rates.items()])
    return Report(
        [Table("Test error (%), by the number of training stories", columns, rows)], notes, conditions.seed, records
    )


def _compared(answer: Sequence[str]) -> list[str]:
    return [phrase(part) for part in answer]


def _splits(tasks: Sequence[Task], conditions: Conditions) -> Iterator[tuple[list[Story], Mapping[str, list[Story]]]]:
    """Each training set, with the test sets of the reader that is learned from it."""
    chance = random.Random(conditions.seed)
    disguise = scrambler(chance) if conditions.scramble else list
    pooled: list[Story] = []
    halves = {}
    for task in tasks:
        test = disguise(task.test.stories())
        if task.train:
            yield corrupted(disguise(task.train.stories()), conditions.noise, chance), {task.name: test}
        elif len(test) < 2:
            raise InputError(f"{task.test.name}: has one story and no training file. Give at least two stories.")
        else:
            pooled += test[: len(test) // 2]
            halves[task.name] = test[len(test) // 2 :]
    if halves:
        yield corrupted(chance.sample(pooled, len(pooled)), conditions.noise, chance), halves


def scrambler(chance: random.Random) -> Callable[[Sequence[Story]], list[Story]]:
    """A function that writes each word as a random string, the same one every time."""
    strings: dict[str, str] = defaultdict(lambda: "".join(chance.choices(string.ascii_lowercase, k=8)))

    def scramble(text: str) -> str:
        return re.sub(r"\w+", lambda word: strings[phrase(word[0])], text)

    return lambda stories: [
        tuple(Line(scramble(line.text), tuple(map(scramble, line.answer))) for line in story) for story in stories
    ]


def corrupted(stories: Sequence[Story], share: float, chance: random.Random) -> list[Story]:
    """The stories, with `share` of their answers replaced by a different one of the others."""
    answers = sorted({line.answer for story in stories for line in story if line.answer})

    def corrupt(line: Line) -> Line:
        if line.answer and len(answers) > 1 and chance.random() < share:
            return line._replace(answer=chance.choice([answer for answer in answers if answer != line.answer]))
        return line

    return [tuple(map(corrupt, story)) for story in stories]
