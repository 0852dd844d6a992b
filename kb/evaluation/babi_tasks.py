"""The tasks of a bAbI archive, the errors published for them, and the tally of our own."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from kb.sources.babi import TaskFile, task_files
from reasoning.errors import InputError

# Test errors in percent, from "Dynamic Adaptive Network Intelligence" (2015), Tables 2 and 3. It quotes MemNN and LSTM
# from Weston et al. (2015), and MemN2N from Sukhbaatar et al. (2015).
DANI_S = dict.fromkeys(range(1, 21), 0.0) | {3: 4.2, 5: 0.4, 14: 3.6, 16: 3.6, 18: 0.7}
MEMNN = dict.fromkeys(range(1, 21), 0.0) | {5: 2.0, 7: 15.0, 8: 9.0, 10: 2.0, 14: 1.0, 17: 35.0, 18: 5.0, 19: 64.0}
WEAKLY_SUPERVISED = {19: {"DANI-WS, 3 stories": 0.0, "MemN2N, 1,000": 82.8, "LSTM, 1,000": 92.0}}


class Task(NamedTuple):
    name: str
    number: int | None  # None unless it is one of bAbI's own, with a title
    train: TaskFile | None
    test: TaskFile


class TaskOutcome(NamedTuple):
    task: str
    question: str
    wanted: Sequence[str]
    given: Sequence[str]
    right: bool


def find_tasks(path: str | Path, language: str, numbers: Collection[int]) -> list[Task]:
    files = task_files(path)
    folders = sorted({file.folder for file in files})
    if language not in folders and (language != "en" or (len(folders) > 1 and any(file.title for file in files))):
        raise InputError(f"{path}: has no folder {language!r}. Give --language one of {', '.join(folders)}.")
    parts: dict[tuple[str, int, str], dict[str, TaskFile]] = {}
    for file in files:
        if (file.folder == language or language not in folders) and (file.number in numbers or not numbers):
            parts.setdefault((file.folder, file.number, file.title), {})[file.part] = file
    tasks = [
        Task(
            f"{number} {title}" if title else f"{folder} {number}", number if title else None, found.get("train"), test
        )
        for (folder, number, title), found in sorted(parts.items())
        if (test := found.get("test") or found.get("valid"))
    ]
    if not tasks:
        raise InputError(f"{path}: holds no test file{' of that task' * bool(numbers)}. Give bAbI's whole archive.")
    return tasks


def error_rates(predictions: Sequence[TaskOutcome]) -> tuple[float, float]:
    """The percentage of all errors, and of those that are "unknown"."""
    return 100 * fmean(not p.right for p in predictions), 100 * fmean(not p.given for p in predictions)


def with_mean(rows: Sequence[Sequence[Any]]) -> list[list[Any]]:
    """Rows of a name and percentages, rounded, and under them each full column's mean."""
    columns = list(zip(*rows, strict=True))[1:]
    mean = ["mean", *(None if None in column else fmean(column) for column in columns)]
    return [[row[0], *_rounded(row[1:])] for row in (*rows, *[mean] * (len(rows) > 1))]


def _rounded(values: Iterable[float | None]) -> list[float | None]:
    return [None if value is None else round(value, 2) for value in values]
