"""Remembers a failed download of something optional, so that every command does not wait for it again."""

import time

from kb.workspace import Workspace


class Failure:
    def __init__(self, ws: Workspace, name: str, seconds: float) -> None:
        self._mark = ws.settings.home / f"{name}-unreachable"
        self._seconds = seconds

    def is_recent(self) -> bool:
        return self._mark.exists() and time.time() - self._mark.stat().st_mtime < self._seconds

    def record(self) -> None:
        self._mark.parent.mkdir(parents=True, exist_ok=True)
        self._mark.touch()
