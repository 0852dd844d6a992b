"""Which spellings are one entity's, and why.

Each join depends only on the archive's names and how they are used. So an entity is the same from whichever of its
spellings it is reached, and whatever else is asked for with it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, get_args

from reasoning.gathering.expansions import Expansion, Expansions
from reasoning.gathering.spellings import Join, NameSource, Reason, Spelling
from reasoning.names import entity_key

_RANKS = {reason: rank for rank, reason in enumerate(get_args(Reason))}


class Joined(NamedTuple):
    spellings: list[Spelling]  # the fullest usual one first
    joins: list[Join]  # the fewest that hold them together

    def reaching(self) -> dict[str, Join]:
        """For each key but the first, the join that leads from it towards the first."""
        found, queue = {}, [self.spellings[0].key]
        for key in queue:
            for join in self.joins:
                if key in join[:2] and (other := join.key if join.other == key else join.other) not in queue:
                    found[other] = join
                    queue.append(other)
        return found


class Joining:
    """The entities of some names, and of all that these lead to."""

    def __init__(self, archive: NameSource, names: Iterable[str]) -> None:
        self._archive, self._rules = archive, Expansions(archive)
        self._names: dict[str, Spelling] = {}
        self._readings: dict[str, list[Expansion]] = {}
        self._joins: dict[str, list[Join]] = {}
        self._entities: dict[str, Joined] = {}
        self._declared: dict[str, list[Spelling]] = defaultdict(list)  # what each key is declared the same as or not
        for first, second, _ in archive.declarations:
            self._declared[first.key].append(second)
            self._declared[second.key].append(first)
        # No search finds a name that is declared and not stored, and yet it may be joined to any entity.
        unstored = (name for others in self._declared.values() for name in others if not name.stored)
        self._explore([*unstored, *(Spelling(entity_key(name), name, stored=False) for name in names)])
        self._unite()

    def entity(self, key: str) -> Joined:
        """For a name that is not stored, that of the stored name which it stands for; else itself alone."""
        if key in self._entities:
            return self._entities[key]
        joins = self._joins[key]
        return self._entities[min(joins, key=_rank).other] if joins else Joined([self._names[key]], [])

    def named(self, name: str) -> Joined:
        """`entity`, headed by the name from a table of events that `name` stands for, if there is one.

        No rule joins two names of tables. One joins the names of texts only where it has the words of one of them.
        """
        key = entity_key(name)
        text, alike = self.entity(key), self._archive.find("table", key)
        declared = {end for join in text.joins if join.reason == "declared" for end in join[:2]}
        if alike and not (self._names[key].stored or declared):
            text = Joined([self._names[key]], [])
        tabled = self._tabled(name, alike or [each for own in text.spellings for each in self._alike(own.key)])
        for own in (each for each in text.spellings if each.key in declared):
            tabled += self._tabled(own.name, self._alike(own.key))
        if not tabled:
            return text
        head, *others = sorted(set(tabled))
        if not (declared or text.spellings[0].stored):
            return Joined([head], [])
        joins = [Join(each.key, head.key, "declared") for each in others]
        return Joined(
            [head, *others, *text.spellings], [*joins, Join(text.spellings[0].key, head.key, "wording"), *text.joins]
        )

    def _alike(self, key: str) -> Sequence[Spelling]:
        return self._archive.find("table", key)

    @staticmethod
    def _tabled(name: str, alike: Sequence[Spelling]) -> list[Spelling]:
        """The one that is spelled so, else in another case, else the only one."""
        fitting = [each for each in alike if each.name == name]
        fitting = fitting or [each for each in alike if each.name.casefold() == name.casefold()] or list(alike)
        return fitting if len(fitting) == 1 else []

    def rivals(self, key: str) -> list[Spelling]:
        """What a name that is joined to nothing may stand for, each with the mentions of all its forms; most first."""
        if self.entity(key).spellings != [self._names[key]]:
            return []
        refused = {other.key for other in self._declared.get(key, ())}
        groups = (group for reading in self._readings[key] if reading.reason != "initials" for group in reading.groups)
        found = {group[0].key: group[0]._replace(mentions=sum(each.mentions for each in group)) for group in groups}
        return sorted((found[key] for key in found.keys() - refused), key=lambda name: (-name.mentions, name.key))

    def _explore(self, wanted: list[Spelling]) -> None:
        """Each round takes two queries at most, however many names it has."""
        archive, rules = self._archive, self._rules
        while new := {name.key: name for name in reversed(wanted) if name.key not in self._names}:
            archive.fetch(probe for key in new for probe in rules.probes(key))
            names = [next(iter(archive.find("key", key)), name) for key, name in new.items()]
            self._names |= {name.key: name for name in names}
            self._readings |= {name.key: rules.of(name) for name in names}
            clear = [(name, each.best) for name in names for each in self._readings[name.key] if each.is_clear]
            archive.study({name for pair in clear for name in pair})
            wanted = [other for name in names for other in self._follow(name)]

    def _follow(self, name: Spelling) -> Iterator[Spelling]:
        readings = self._readings[name.key]
        self._joins[name.key] = self._rules.variant_joins(name)
        if any(reading.is_clear for reading in readings) and (join := self._rules.choose(name, readings)):
            self._joins[name.key].append(join)
            yield from (reading.best for reading in readings if reading.best.key == join.other)
        yield from self._rules.kin(name)
        yield from self._declared.get(name.key, ())

    def _unite(self) -> None:
        """Make the surest joins first, and none that would bring together two names that are declared different."""
        members = {key: {key} for key, name in self._names.items() if name.stored or key in self._declared}
        declared = [(a.key, b.key, same) for a, b, same in self._archive.declarations if a.key in members]
        apart = [(a, b) for a, b, same in declared if not same and a != b]
        joins = [Join(a, b, "declared") for a, b, same in declared if same]
        made = defaultdict(list)
        for join in sorted([*joins, *(join for key in members for join in self._joins[key])], key=_rank):
            one, other = members[join.key], members[join.other]
            if one is not other and not any((a in one and b in other) or (b in one and a in other) for a, b in apart):
                one |= other
                members |= dict.fromkeys(other, one)
                made[join.key].append(join)
        for key, keys in members.items():
            if key not in self._entities:
                self._entities |= dict.fromkeys(keys, self._joined(keys, [j for k in sorted(keys) for j in made[k]]))

    def _joined(self, keys: set[str], joins: list[Join]) -> Joined:
        short = {join.key for join in joins if not join.is_mutual and join.reason != "given names"}

        def merit(name: Spelling) -> tuple[bool, bool, int, int, str]:
            return name.stored, name.key not in short and len(name.key) > 4, name.mentions, len(name.key), name.key

        return Joined(sorted((self._names[key] for key in keys), key=merit, reverse=True), joins)


def _rank(join: Join) -> tuple[int, int, str, str]:
    return _RANKS[join.reason], -len(join.other), join.key, join.other
