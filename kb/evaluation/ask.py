"""Scoring a file of questions with known answers, on the archive or on stories."""

import random
import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from kb.language.text.tokens import find_words
from kb.results import Answer, Report, Table
from kb.sources.archives import require_path
from kb.sources.tables import read_json
from kb.workflows.ask.routing import Asking, ask_many
from kb.workspace import Workspace
from reasoning.answering.wording import overlap
from reasoning.calibration import calibration_error
from reasoning.documents import Skipped
from reasoning.errors import InputError
from reasoning.identity import digest

MOST_WORDS = 12
BATCH = 100
SHARES = ("right %", "wrong %", "unknown %", "answered where there is no answer %", "calibration error")

_FORMATS = 'Each line needs "question" and a list "answers", or "story" and a list "questions", each with its "answer".'


class Labelled(NamedTuple):
    question: str
    answers: list[str]  # empty for "unknown"
    kind: str
    story: str | None = None
    rule: Literal["overlap", "words", "parts"] = "words"  # for "parts" all the answers are needed, and else any one

    @property
    def part(self) -> str:
        """It depends on the text alone, and the questions on one story stay together."""
        return "test" if int(digest(self.story or self.question)[:8], 16) % 3 == 0 else "train"

    def accepts(self, given: Sequence[str]) -> bool:
        if not (self.answers and given):
            return not (self.answers or given)
        if self.rule == "overlap":
            return any(overlap(given[0], text) >= 0.5 for text in self.answers)
        if self.rule == "words":
            return len(given[0].split()) <= MOST_WORDS and any(find_words(given[0], text) for text in self.answers)
        if len(given) != len(self.answers):
            return False
        if "path" in self.kind:
            return all(map(find_words, given, self.answers))
        return all(any(find_words(item, part) for item in given) for part in self.answers)


def read_cases(path: Path) -> Iterator[Labelled]:
    for record in read_json(require_path(path), str(path), None):
        if isinstance(record, Skipped):
            raise InputError(f"{record.location}: {record.reason}")
        story = record.cells.get("story")
        items = record.cells.get("questions", [record.cells])
        if not isinstance(items, list) or not isinstance(story, str | None):
            raise InputError(f"{record.location}: {_FORMATS}")
        yield from (_case(item, story, record.location) for item in items)


def _case(item: Any, story: str | None, location: str) -> Labelled:
    match item:
        case {"question": str(question), "answers": list(answers)} | {
            "question": str(question),
            "answer": list(answers),
        }:
            expected = [] if answers == ["unknown"] else [str(answer) for answer in answers]
            kind = item.get("kind") or item.get("skill")
            case = Labelled(question, expected, str(kind or "all"), story, "words" if kind else "overlap")
            return case._replace(rule="parts") if story is not None and (kind or "answer" in item) else case
    raise InputError(f"{location}: {_FORMATS}")


def chosen(cases: Iterable[Labelled], part: str = "all", sample: int | None = None, seed: int = 0) -> list[Labelled]:
    """In the order of their file."""
    if part not in ("all", "train", "test"):
        raise InputError(f"There is no part called {part!r}. Choose from all, train and test.")
    found = [case for case in cases if part in ("all", case.part)]
    drawn = random.Random(seed).sample(range(len(found)), min(sample or len(found), len(found)))
    return [found[at] for at in sorted(drawn)]


def evaluate_ask(
    ws: Workspace,
    path: str | Path,
    part: str = "all",
    sample: int | None = None,
    seed: int = 0,
    min_confidence: float | None = None,
) -> Report:
    cases = chosen(read_cases(Path(path)), part, sample, seed)
    if not cases:
        raise InputError(f"{path} holds no questions. {_FORMATS}")
    answers: list[Answer] = []
    started = time.perf_counter()
    while asked := [(case.question, case.story) for case in cases[len(answers) : len(answers) + BATCH]]:
        answers += ask_many(ws, asked, Asking(min_confidence=min_confidence))
        ws.reporter.progress("Asking", len(answers), len(cases))
    note = f"{1000 * (time.perf_counter() - started) / len(cases):.0f} ms a question, with the loading of models."
    records = [
        {"question": case.question, "kind": case.kind, "expected": case.answers, "right": case.accepts(answer.answers)}
        | {"answers": answer.answers, "confidence": answer.confidence, "evidence": answer.evidence}
        for case, answer in zip(cases, answers, strict=True)
    ]
    kinds = sorted({case.kind for case in cases} - {"all"})
    rows = [_row(kind, [record for record in records if record["kind"] == kind]) for kind in kinds]
    counts = Table(
        "Questions", ("kind", "questions", "right", "wrong", "unknown", "accuracy %"), [*rows, _row("all", records)]
    )
    return Report([counts, Table("Shares", SHARES, [shares(cases, answers)])], [note], seed, {"predictions": records})


def shares(cases: Sequence[Labelled], answers: Sequence[Answer]) -> tuple[float | None, ...]:
    """The figures in `SHARES`. Right, wrong and unknown are shares of the questions that have an answer."""

    def percent(flags: list[bool]) -> float | None:
        return round(100 * sum(flags) / len(flags), 1) if flags else None

    pairs = list(zip(cases, answers, strict=True))
    outcomes = [case.accepts(answer.answers) if answer.answers else None for case, answer in pairs if case.answers]
    given = [(answer.confidence, case.accepts(answer.answers)) for case, answer in pairs if answer.answers]
    return (
        *(percent([outcome is each for outcome in outcomes]) for each in (True, False, None)),
        percent([bool(answer.answers) for case, answer in pairs if not case.answers]),
        round(calibration_error(given), 3) if given else None,
    )


def _row(kind: str, records: Sequence[dict[str, Any]]) -> tuple[Any, ...]:
    """A question that has an answer but got none counts as unknown, and not as wrong."""
    right = sum(record["right"] for record in records)
    wrong = sum(bool(record["answers"]) and not record["right"] for record in records)
    return kind, len(records), right, wrong, len(records) - right - wrong, round(100 * right / len(records), 1)
