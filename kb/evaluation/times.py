"""The values of phrases of time, scored against the dates that people labelled in TimeML."""

import datetime
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from kb.language.lexicon.words import SEASONS
from kb.language.text.dates import Days, resolve
from kb.language.text.times import read_time
from kb.results import Report, Table
from kb.sources.timeml import MarkedArticle, read_archive
from kb.workspace import Workspace
from reasoning.errors import InputError

_TENSE = re.compile(r"\b(?:(will|would|to be|is|are|expects?|expected|scheduled|due)|was|were|had|said|\w+ed)\b")
_SEASON_CODES = {SEASONS["spring"]: "SP", SEASONS["summer"]: "SU", SEASONS["autumn"]: "FA", SEASONS["winter"]: "WI"}


class TimeOutcome(NamedTuple):
    part: str  # the file's folder
    document: str
    phrase: str
    labelled: str
    value: str | None

    @property
    def verdict(self) -> str:
        return "unread" if self.value is None else "right" if self.value == self.labelled else "wrong"


def evaluate_times(ws: Workspace, archive: str | Path) -> Report:
    """For each folder of TimeML files, the share of DATE expressions right, wrong and unread."""
    outcomes = [outcome for name, article in read_archive(archive) for outcome in _outcomes(name, article)]
    if not outcomes:
        raise InputError(f"{archive}: holds no .tml file with a labelled date.")
    rows = []
    for part in sorted({outcome.part for outcome in outcomes}):
        counts = Counter(outcome.verdict for outcome in outcomes if outcome.part == part)
        shares = (round(100 * counts[verdict] / counts.total(), 1) for verdict in ("right", "wrong", "unread"))
        rows.append((part, counts.total(), *shares))
    table = Table("Values of DATE expressions", ("part", "expressions", "% right", "% wrong", "% unread"), rows)
    return Report([table], records={"expressions": outcomes})


def _outcomes(name: Path, article: MarkedArticle) -> Iterator[TimeOutcome]:
    """Each labelled phrase is read alone. The last verb before it stands in for the parser's tense."""
    try:
        written = datetime.date.fromisoformat(article.content.date) if article.content.date else None
    except ValueError as error:
        raise InputError(f"{name}: its day of writing is no date.") from error
    for time in (each for each in article.times if each.kind == "DATE"):
        verbs = _TENSE.findall(time.before.rpartition(". ")[2])
        days = resolve(read_time(time.phrase), written, ahead=any(verbs[-1:]))
        yield TimeOutcome(name.parent.name, name.stem, time.phrase, time.value, _timeml(days) if days else None)


def _timeml(days: Days) -> str:
    if days.unit == "week":
        return days.first.strftime("%G-W%V")
    return f"{days.first.year}-{_SEASON_CODES[days.first.month]}" if days.unit == "season" else str(days)
