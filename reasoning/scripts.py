"""Steps in a known order: a scenario that someone wrote down, or one case of an event log."""

import datetime
from typing import NamedTuple

from reasoning.identity import Identity, digest


class Phase(NamedTuple):
    """A log's row for an activity's start, or another phase short of its completion. It is no step."""

    position: int  # of the step that it comes before
    activity: str
    day: str | None  # ISO 8601
    time: int | None
    resource: str | None


class Script(NamedTuple):
    id: str | None  # None when the file gives none; a row's number is never an id
    name: str | None  # a scenario's title; None for a log's case
    steps: tuple[str, ...]
    edges: tuple[tuple[int, int], ...]  # (i, j): step i comes directly before step j
    dates: tuple[datetime.date | None, ...]  # one a step
    times: tuple[int | None, ...] = ()  # of a log's steps, in milliseconds since 1970
    resources: tuple[str | None, ...] = ()
    phases: tuple[Phase, ...] = ()

    @property
    def content_hash(self) -> str:
        details = self.times, self.resources, self.phases
        return digest(self.first_hash, details) if any(map(any, details)) else self.first_hash

    @property
    def first_hash(self) -> str:
        """Of what the first release stored."""
        return digest(self.name, self.steps, sorted(self.edges), [str(day) for day in self.dates])


class Case(NamedTuple):
    """A script as one source holds it."""

    identity: Identity
    script: Script
