"""The entities of much-mentioned names, kept between pages: working one out reads all its mentions."""

from collections.abc import Iterable

from kb.workflows.gather.entities import Entity, entities_of
from kb.workspace import Workspace

HUB = 300  # mentions


class KnownHubs:
    """For `ws.keep`. It forgets them all when anyone writes to the graph."""

    def __init__(self, ws: Workspace) -> None:
        self._ws = ws
        self._by_stamp: dict[str, dict[str, Entity]] = {}

    def known(self) -> dict[str, Entity]:
        """By the names that they were sought under."""
        stamp = self._ws.graph.revision()
        self._by_stamp = latest = {stamp: self._by_stamp.get(stamp, {})}  # replaced whole, as threads share it
        return latest[stamp]

    def entities_of(self, names: Iterable[str]) -> dict[str, Entity]:
        hubs, asked = self.known(), sorted(set(names))
        found = entities_of(self._ws, [name for name in asked if name not in hubs])
        hubs |= {name: entity for name, entity in found.items() if entity.mentions >= HUB}
        return {name: found.get(name) or hubs[name] for name in asked}
