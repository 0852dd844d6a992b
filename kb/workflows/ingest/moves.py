"""Recognising what is stored otherwise: its file has moved, another file gave it, or the first release keyed it."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from graph import items
from graph.connection import Graph, Queries
from reasoning.identity import NO_FILE, Identity


class Home(NamedTuple):
    source: str
    place: str


class Moves:
    """A file has moved when it is gone and another holds the same. A copy is another source."""

    def __init__(self, graph: Callable[[], Graph]) -> None:
        self._graph = graph
        self._exists = cache(os.path.exists)
        self._folders: dict[Path, Path] = {}  # each moved folder's former path

    def follow(self, strangers: Sequence[Identity]) -> bool:
        """Refile whatever is stored of these. Whether anything was."""
        former = self._former_homes([item for item in strangers if item.place != NO_FILE])
        wishes = [
            (item, key, home)
            for item in strangers
            for home in (*former.get(item, ()), Home(item.source, item.place))
            for key in item.keys_in(home.source)
            if key != item.key or item.id is None
        ]
        found = wishes and items.stored(self._graph(), {key for _, key, _ in wishes})
        if wishes := [wish for wish in wishes if wish[1] in found]:
            self._graph().atomically(partial(self._refile, wishes=wishes))
        return bool(wishes)

    def former_home(self, source: str, place: str) -> Home | None:
        """Where a file was, if all of its folder has moved."""
        for new, old in self._folders.items():
            if Path(place).is_relative_to(new) and self._gone((was := old / Path(place).relative_to(new)).parent):
                return Home(str(was) if source == place else source, str(was))
        return None

    def _gone(self, place: str | Path) -> bool:
        return place != NO_FILE and not self._exists(place)

    def _former_homes(self, strangers: Sequence[Identity]) -> dict[Identity, list[Home]]:
        vacated = defaultdict(list)
        for content, source, place in (
            items.homes(self._graph(), {item.hash for item in strangers}) if strangers else ()
        ):
            if self._gone(place):
                vacated[content].append(Home(source, place))
        former = {item: sorted(_possible(item, vacated[item.hash])) for item in strangers}
        unlike = {item.place for item, homes in former.items() if item.generic and not homes}
        former |= {item: [] for item in strangers if item.place in unlike}
        self._learn_folders(former)
        for item, homes in former.items():
            if home := self.former_home(item.source, item.place):
                homes.insert(0, home)
        return former

    def _learn_folders(self, former: dict[Identity, list[Home]]) -> None:
        """A folder has moved when most of what is read from it lay under the same names in one that is gone."""
        votes = Counter(
            _differing(Path(item.place), Path(home.place))
            for item, homes in former.items()
            for home in homes
            if Path(home.place).name == Path(item.place).name and self._gone(Path(home.place).parent)
        )
        for (new, old), count in votes.most_common():
            if new not in self._folders and 2 * count > sum(Path(item.place).is_relative_to(new) for item in former):
                self._folders[new] = old

    def _refile(self, tx: Queries, wishes: list[tuple[Identity, str, Home]]) -> None:
        stored = items.stored(tx, {key for item, former, _ in wishes for key in (item.key, former)})
        refiled = {}
        for item, key, home in wishes:
            old = stored.get(key)
            if old is None or (key != item.key and item.key in stored):
                continue
            edited = item.id is not None and home == self.former_home(item.source, item.place)
            if old.hash == item.hash or edited:
                places = old.places - {home.place} | {item.place}
                del stored[key]
                stored[item.key] = refiled[old.node] = old._replace(key=item.key, source=item.source).placed(places)
        items.refile(tx, list(refiled.values()))


def _possible(item: Identity, homes: list[Home]) -> list[Home]:
    """A named source stays the same; one that is a file's path changes with it."""
    if item.source == item.place:
        return [home for home in homes if home.source == home.place]
    return [home for home in homes if home.source == item.source]


def _differing(new: Path, old: Path) -> tuple[Path, Path]:
    while new.name and new.name == old.name:
        new, old = new.parent, old.parent
    return new, old
