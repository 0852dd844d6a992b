"""The names around two entities, found by following events outward from both.

Neo4j takes each step, and spellings are joined between steps, since the graph does not store which are one.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import accumulate, islice

from graph.links import Verbs, count_events, count_partners, links_from
from kb.language.lexicon.senses import MUTUAL
from kb.workflows.gather.acts import SAYING
from kb.workflows.gather.entities import Entity, entities_of
from kb.workspace import Workspace
from reasoning.gathering.chains import Chain, Link, chains, toll
from reasoning.scope import Scope

JOINED = 5  # partners of each end, and names within the best chains, whose other spellings are sought at once
FOLLOWED = 1_500  # mentions of each end's partners that are followed further
DEAREST = 12.0  # a chain that costs more says nothing
HUB_PARTNERS = 10  # a hub has at least so many, and more mentions than the root of the number of events
SURELY_HUB = 200  # mentions, past which its partners need not be counted

_VERBS = Verbs(sorted(SAYING), sorted(MUTUAL - {"be"}))
_TOLLS = {"place": 2.5, None: 0.7}  # two in one place are hardly linked, and a name of no kind may be none


class Neighbourhood:
    def __init__(self, ws: Workspace, a: Entity, b: Entity, scope: Scope) -> None:
        self._ws, self._ends, self._scope = ws, (a, b), scope
        self._most = math.isqrt(count_events(ws.graph))
        self.entities = {a.key: a, b.key: b}  # those that are joined
        self._owners = {key: end.key for end in (b, a) for key in end.keys}
        self._hubs: set[str] = set()
        self._links: list[Link] = []
        self._names: dict[str, Link] = {}  # by the key that it leads to
        self._follow([*a.keys, *b.keys])
        self._join(link.end for end in self._ends for link in self._partners(end)[:JOINED])

    def widen(self) -> None:
        """Follow the closest partners of both ends, which finds chains of three and four steps."""
        keys: set[str] = set()
        for end in self._ends:
            partners = [link for link in self._partners(end) if self._owner(link.end) not in self._hubs]
            for link, total in zip(partners, accumulate(link.mentions + 10 for link in partners), strict=True):
                joined = self.entities.get(self._owner(link.end))
                keys.update((joined.keys if joined else [link.end]) if total <= FOLLOWED or link is partners[0] else ())
        self._follow(keys)

    def chains(self) -> Iterator[Chain]:
        """The best, by their entities' keys. Joining a name may show it to be a hub, so they are sought again."""
        for _ in range(2):
            self._join(name for chain in islice(self._chains(), JOINED) for name in chain.names)
        found = islice(self._chains(), 5 * JOINED)
        return (chain for chain in found if chain.cost <= DEAREST and self.entities.keys() >= set(chain.names))

    def _chains(self) -> Iterator[Chain]:
        tolls = {key: toll(link.mentions) for key, link in self._names.items() if key not in self._owners}
        for key, entity in self.entities.items():
            tolls[key] = toll(entity.mentions) + _TOLLS.get(entity.kind, 0.0)
        passable = {key: cost for key, cost in tolls.items() if key not in self._hubs and not self._may_be_end(key)}
        links = ((self._owner(link.start), self._owner(link.end), link.cost) for link in self._links)
        return chains(links, passable, self._ends[0].key, self._ends[1].key)

    def _owner(self, key: str) -> str:
        return self._owners.get(key, key)

    def _may_be_end(self, key: str) -> bool:
        """A surname alone leads nowhere new."""
        return any(set(key.split()) <= set(end.key.split()) for end in self._ends)

    def _partners(self, end: Entity) -> list[Link]:
        own = (link for link in self._links if link.start in end.keys and not self._may_be_end(self._owner(link.end)))
        return sorted(own, key=lambda link: link.cost + toll(link.mentions))

    def _follow(self, keys: Iterable[str]) -> None:
        goals = [key for end in self._ends for key in end.keys]
        found = links_from(self._ws.graph, keys, goals, _VERBS, max(self._most, SURELY_HUB), self._scope)
        self._links += found
        self._names |= {link.end: link for link in found}

    def _join(self, keys: Iterable[str]) -> None:
        names = {key: self._names[key].name for key in keys if key not in self._owners and key not in self.entities}
        found, busy = entities_of(self._ws, sorted(names.values())), []
        for key, name in names.items():
            entity = self.entities.setdefault(found[name].key, found[name])
            self._owners = dict.fromkeys((key, *entity.keys), entity.key) | self._owners
            busy += [entity] if entity.mentions > self._most else []
        counts = count_partners(self._ws.graph, [each.keys for each in busy], HUB_PARTNERS) if busy else []
        self._hubs |= {each.key for each, count in zip(busy, counts, strict=True) if count == HUB_PARTNERS}
