"""Joins names at question time, from what the graph holds of them and what English says."""

import contextlib
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from functools import cached_property
from typing import NamedTuple

from graph.entities import LookedUp, NameIndex
from kb.language.lexicon.proper import ProperNames
from kb.language.reference.kinds import Kinds
from kb.language.reference.shapes import Shapes
from kb.workflows.loaders import load_wordnet
from kb.workspace import Workspace
from reasoning.gathering.joining import Joining
from reasoning.gathering.spellings import Shape, Spelling, Traits
from reasoning.names import entity_key, name_words

CROWDED = 3_000  # entities, past which three initials often agree by chance

_looked_up: ContextVar[LookedUp | None] = ContextVar("looked up", default=None)


@contextlib.contextmanager
def steady_names() -> Iterator[None]:
    """For one question, which returns to the same names: the graph is asked about each only once."""
    token = _looked_up.set(LookedUp())
    try:
        yield
    finally:
        _looked_up.reset(token)


class KnownAs(NamedTuple):
    keys: list[str]  # the name's own key first
    names: list[str]  # its other names that stand for nothing else, the fullest first
    others: list[str]  # names declared to be someone else's, which may share a key with it: "Acme Inc", "Acme Ltd"
    identity: str = ""  # the same for all names of one entity


class English:
    """For `ws.keep`."""

    def __init__(self, ws: Workspace) -> None:
        self.proper = ProperNames(ws.keep(load_wordnet))
        self.shapes = Shapes(self.proper)
        self.kinds = Kinds(self.shapes)


class Names(NameIndex):
    """The archive as `reasoning.gathering.joining` reads it, and the entities of some names in it."""

    def __init__(self, ws: Workspace, names: Iterable[str] = ()) -> None:
        super().__init__(ws.graph, _looked_up.get())
        self.english = ws.keep(English)
        self.crowded = self.size > CROWDED
        self._names = names

    def shape(self, key: str) -> Shape:
        return self.english.shapes.of(key)

    def traits(self, name: Spelling) -> Traits:
        return self.english.kinds.traits(name, self.usage(name))

    @cached_property
    def joining(self) -> Joining:
        return Joining(self, self._names)

    def known_as(self, name: str) -> KnownAs:
        own = entity_key(name)
        spellings, joins = self.joining.named(name)
        keys = list(dict.fromkeys([own, *(each.key for each in spellings)]))
        doubtful = {join.key for join in joins if join.rivals or join.reason == "title"}
        names = [each.name for each in spellings if each.plain_key != own and each.key not in doubtful]
        others = self._others(name, keys)
        shares_key = not spellings[0].is_tabled and own in map(entity_key, others)
        return KnownAs(keys, names, others, " ".join(name_words(name)) if shares_key else spellings[0].key)

    def _others(self, name: str, keys: list[str]) -> list[str]:
        """Two spellings of one key are told apart by the spelling that was asked for."""
        pairs = (pair for a, b, same in self.declarations if not same for pair in ((a, b), (b, a)))
        own = ((one, other) for one, other in pairs if one.key in keys)
        return sorted({b.name for a, b in own if a.key != b.key or name_words(a.name) == name_words(name)})


def identify(ws: Workspace, names: list[str]) -> list[KnownAs]:
    return list(map(Names(ws, names).known_as, names)) if names else []
