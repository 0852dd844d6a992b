"""What every workflow of one knowledge base shares. Each part is opened when first used."""

import threading
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from graph.settings import Settings
from reasoning.errors import InputError
from reasoning.reporting import Relay, Reporter

if TYPE_CHECKING:
    from graph.connection import Graph

T = TypeVar("T")


class Workspace:
    def __init__(
        self,
        settings: Settings,
        reporter: Reporter,
        model: str | None = None,
        workers: int | None = None,
        scheduler: str | None = None,
    ) -> None:
        if workers is not None and workers < 1:
            raise InputError("The number of workers must be at least 1.")
        self.settings = settings
        self.reporter = Relay(reporter)
        self.model = model  # a spaCy pipeline's name or path; None is the default English one
        self.workers = workers  # None is as many as cores and memory allow
        self.scheduler = scheduler
        self._kept: dict[Callable[[Workspace], Any], Any] = {}
        self._making = threading.RLock()

    @cached_property
    def graph(self) -> "Graph":
        """The database; the local server is started if need be."""
        from graph.connection import Graph

        return Graph(self.settings, self.reporter, self._upgrade)

    def _upgrade(self) -> None:
        from kb.workflows.upkeep.upgrading import upgrade

        upgrade(self)

    def keep(self, make: Callable[["Workspace"], T]) -> T:
        """`make(self)`, called once: for what is slow to load and does not go stale when the graph is edited."""
        if make not in self._kept:
            with self._making:
                if make not in self._kept:
                    self._kept[make] = make(self)
        return self._kept[make]

    def close(self) -> None:
        if "graph" in self.__dict__:
            self.__dict__.pop("graph").close()
        self._kept.clear()
