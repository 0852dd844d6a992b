"""What an ingest did."""

from dataclasses import dataclass, field

from reasoning.documents import Skipped
from reasoning.reporting import Reporter

EXAMPLES = 100  # how many changed and skipped records a report names; the counts are always whole


@dataclass
class IngestReport:
    added: int = 0
    unchanged: int = 0
    changed: int = 0  # a known key with other content, left as it was stored
    replaced: int = 0  # the same, overwritten because the caller asked for that
    updated: int = 0  # read again by a newer extractor
    skipped: int = 0
    events: int = 0  # written by this ingest; for sequences, steps
    problems: list[Skipped] = field(default_factory=list)  # the first few that were skipped
    conflicts: list[str] = field(default_factory=list)  # where the first few changed ones are
    dropped: int = 0  # had no id, and its file no longer holds it

    @property
    def seen(self) -> int:
        return self.added + self.unchanged + self.changed + self.replaced + self.updated + self.skipped

    def count(self, outcome: str, number: int = 1) -> None:
        setattr(self, outcome, getattr(self, outcome) + number)

    def skip(self, problem: Skipped, reporter: Reporter) -> None:
        self.skipped += 1
        reporter.note(f"Skipped {problem}")
        if len(self.problems) < EXAMPLES:
            self.problems.append(problem)

    def conflict(self, location: str) -> None:
        self.changed += 1
        if len(self.conflicts) < EXAMPLES:
            self.conflicts.append(location)
