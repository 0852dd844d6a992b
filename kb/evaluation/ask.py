"""Scoring a file of questions with known answers, on the archive or on stories."""

import re
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from kb.asking import ask
from kb.results import Report, Table
from kb.sources.archives import require_path
from kb.sources.tables import read_json
from kb.workspace import Workspace
from reasoning.documents import Skipped
from reasoning.errors import InputError

MOST_WORDS = 12

_FORMATS = 'Each line needs "question" and a list "answers", or "story" and a list "questions", each with its "answer".'


class Case(NamedTuple):
    question: str
    answers: list[str]  # for the archive, any one will do; for a story, all are needed. Empty for "unknown"
    kind: str
    story: str | None = None

    def accepts(self, given: Sequence[str]) -> bool:
        if not (self.answers and given):
            return not (self.answers or given)
        if self.story is None:
            return len(given[0].split()) <= MOST_WORDS and any(holds(given[0], text) for text in self.answers)
        if len(given) != len(self.answers):
            return False
        if "path" in self.kind:
            return all(map(holds, given, self.answers))
        return all(any(holds(item, part) for item in given) for part in self.answers)


def holds(text: str, words: str) -> bool:
    """Whether `text` has `words` as whole words, in any case.

    >>> holds("Acme Corp", "acme"), holds("Acmeco", "acme")
    (True, False)
    """
    return bool(re.search(rf"(?<!\w){re.escape(words)}(?!\w)", text, re.I))


def read_cases(path: Path) -> Iterator[Case]:
    for record in read_json(require_path(path), str(path), None):
        if isinstance(record, Skipped):
            raise InputError(f"{record.location}: {record.reason}")
        story = record.cells.get("story")
        items = record.cells.get("questions", [record.cells])
        if not isinstance(items, list) or not isinstance(story, str | None):
            raise InputError(f"{record.location}: {_FORMATS}")
        yield from (_case(item, story, record.location) for item in items)


def _case(item: Any, story: str | None, location: str) -> Case:
    match item:
        case {"question": str(question), "answers": list(answers)} | {
            "question": str(question),
            "answer": list(answers),
        }:
            expected = [] if answers == ["unknown"] else [str(answer) for answer in answers]
            return Case(question, expected, str(item.get("kind") or item.get("skill") or "all"), story)
    raise InputError(f"{location}: {_FORMATS}")


def evaluate_ask(ws: Workspace, path: str | Path) -> Report:
    cases = list(read_cases(Path(path)))
    if not cases:
        raise InputError(f"{path} holds no questions. {_FORMATS}")
    records = []
    for done, case in enumerate(cases, 1):
        start = time.perf_counter()
        answer = ask(ws, case.question, text=case.story)
        outcome = {"answers": answer.answers, "right": case.accepts(answer.answers), "evidence": answer.evidence}
        seconds = round(time.perf_counter() - start, 4)
        records.append(
            {"question": case.question, "kind": case.kind, "expected": case.answers, "seconds": seconds} | outcome
        )
        ws.reporter.progress("Asking", done, len(cases))
    kinds = sorted({case.kind for case in cases} - {"all"})
    rows = [_row(kind, [record for record in records if record["kind"] == kind]) for kind in kinds]
    columns = ("kind", "questions", "right", "wrong", "unknown", "accuracy %")
    return Report([Table("Questions", columns, [*rows, _row("all", records)])], records={"predictions": records})


def _row(kind: str, records: Sequence[dict[str, Any]]) -> tuple[Any, ...]:
    """A question that has an answer but got none counts as unknown, and not as wrong."""
    right = sum(record["right"] for record in records)
    wrong = sum(bool(record["answers"]) and not record["right"] for record in records)
    return kind, len(records), right, wrong, len(records) - right - wrong, round(100 * right / len(records), 1)
