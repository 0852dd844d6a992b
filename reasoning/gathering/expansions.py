"""What one name may be short for. A name is joined to at most one of its readings, so it never bridges two."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from reasoning.gathering.checks import CHECKS, DOMINANCE, FEWEST_TO_WIN, Side
from reasoning.gathering.spellings import Join, NameSource, Person, Probe, Reason, Spelling
from reasoning.names import initials, letters, name_words

FEWEST_IN_A_CROWD = 4  # mentions of a sole reading
FEWEST_LETTERS = 5  # of a name that may be spaced in two ways
LONGEST_ACRONYM = 6

Groups = list[list[Spelling]]  # the spellings of each reading, the weightiest first


class Expansion(NamedTuple):
    reason: Reason
    groups: Groups
    weights: list[int]

    @property
    def best(self) -> Spelling:
        return self.groups[0][0]

    @property
    def is_clear(self) -> bool:
        return dominates(self.weights[0], sum(self.weights[1:]))


def dominates(weight: int, rest: int) -> bool:
    return not rest or weight >= max(DOMINANCE * rest, FEWEST_TO_WIN)


class Expansions:
    def __init__(self, archive: NameSource) -> None:
        self._archive = archive
        self._people: dict[str, list[tuple[Spelling, Person]]] = {}

    def probes(self, key: str) -> Iterator[Probe]:
        """The searches that the other methods rest on."""
        shape = self._archive.shape(key)
        yield from (("table", key), ("aliases", key), ("letters", letters(key)))
        yield from (("key", other) for other in (key, letters(key), *shape.variants, *self._shorter(key)))
        if shape.kind == "place":
            return
        yield "start", key
        if shape.person:
            yield from (("end", shape.person.surname), ("key", shape.person.surname))
        if shape.body:
            yield from (("end", other) for other in (key, *shape.variants))
        yield from (("initials", form) for form in _acronym_forms(key))

    def kin(self, name: Spelling) -> Iterator[Spelling]:
        """Stored names among which are all that may be joined to this one."""
        archive = self._archive
        yield from (other for other, _ in self._variants(name))
        yield from (other for other in archive.find("aliases", name.key) if archive.statements(other.key, name.key))
        yield from self._stored(self._shorter(name.key))
        if person := archive.shape(name.key).person:
            yield from (other for other, theirs in self._namesakes(person) if theirs.shortens(person))

    def variant_joins(self, name: Spelling) -> list[Join]:
        """To its longer variants. What documents say an acronym stands for overrules the dictionary."""
        found = [pair for pair in self._variants(name) if not name.stored or _order(pair[0]) > _order(name)]
        stated = [each for reading in self._stated(name) for each in reading.groups[0]]
        if stated and not any(self._is_within(other, full) for other, _ in found for full in stated):
            found = [(other, reason) for other, reason in found if reason != "synonym"]
        return [Join(name.key, other.key, reason) for other, reason in found]

    def of(self, name: Spelling) -> list[Expansion]:
        """At most one of each sort. Of several variants, one has readings for them all."""
        shape = self._archive.shape(name.key)
        if name.is_exact or shape.kind == "place":
            return []
        if stated := self._stated(name):
            return [] if self._is_outweighed(name, stated[0]) else stated
        if self.variant_joins(name):
            return []
        return [*self._persons(name), *self._firms(name), *self._bodies(name), *self._spelled_out(name)]

    def choose(self, name: Spelling, readings: Sequence[Expansion]) -> Join | None:
        """The reading that leaves no doubt. The archive must have studied the name and each reading's best."""
        possible = self._possible(name, readings)
        for reading in possible:
            rest = sum(sum(other.weights) for other in possible if other is not reading)
            if reading.is_clear and dominates(reading.weights[0], rest) and self._is_borne_out(name, reading):
                return Join(name.key, reading.best.key, reading.reason, sum(len(each.groups) for each in possible) - 1)
        return None

    def _possible(self, name: Spelling, readings: Sequence[Expansion]) -> list[Expansion]:
        """Those of the name's own kind."""
        traits = self._archive.traits(name)
        kind = None if traits.given and not traits.titled else traits.kind  # "Michael" may start a person's name too
        kinds = {"surname": "person", "given names": "person", "start": "organisation", "initials": "organisation"}
        return [reading for reading in readings if kind is None or kinds.get(reading.reason, kind) == kind]

    def _is_borne_out(self, name: Spelling, reading: Expansion) -> bool:
        archive, full = self._archive, reading.best
        own, theirs = archive.traits(name), archive.traits(full)
        short, long = Side(name, archive.shape(name.key), own), Side(full, archive.shape(full.key), theirs)
        # Among many names, a rare one that fits is as likely a namesake as the one that is meant.
        needed = FEWEST_IN_A_CROWD if archive.crowded and (name.stored or reading.reason == "initials") else 0
        return CHECKS[reading.reason](short, long, reading.weights[0], needed)

    def _stored(self, keys: Iterable[str]) -> list[Spelling]:
        return [found for key in keys for found in self._archive.find("key", key)]

    def _shorter(self, key: str) -> list[str]:
        shape = self._archive.shape(key)
        unowned = [shape.unowned, *self._archive.shape(shape.unowned).variants] if shape.unowned else []
        acronym = initials(key)
        return [*shape.starts, *unowned, *([acronym, f"{acronym}c"] if acronym and shape.kind != "place" else [])]

    def _variants(self, name: Spelling) -> Iterator[tuple[Spelling, Reason]]:
        archive, run = self._archive, letters(name.key)
        if name.is_exact:
            return
        if len(run) >= FEWEST_LETTERS and not run[-2:].isdigit():
            spaced = (*archive.find("letters", run), *archive.find("key", run))
            others = (other for other in spaced if other.key != name.key and not other.is_exact)
            known = archive.shape(name.key).known  # Florida is not Flo Rida
            yield from ((other, "spacing") for other in others if archive.shape(other.key).known == known)
        for key, reason in archive.shape(name.key).variants.items():
            for other in archive.find("key", key):
                is_firm = any(each.has_legal_form and " " not in each.key for each in (name, other))  # "America Inc"
                if not (other.is_exact or is_firm) and name.key in archive.shape(key).variants:
                    yield other, reason

    def _stated(self, name: Spelling) -> list[Expansion]:
        def stating(full: Spelling) -> int:
            return self._archive.statements(name.key, full.key)

        if name.has_legal_form or self._archive.shape(name.key).kind == "place":  # MCA Inc is no other "MCA"
            return []
        fulls = sorted(filter(stating, self._archive.find("aliases", name.key)), key=_order)
        return _reading("alias", _grouped(fulls, self._is_within), stating)

    def _is_outweighed(self, name: Spelling, stated: Expansion) -> bool:
        """Whether an acronym's own mentions may be of a better known organisation with those initials."""
        own = stated.groups[0]
        rivals = (each for reading in self._spelled_out(name) for group in reading.groups for each in group)
        others = (
            each
            for each in rivals
            if not any(self._is_within(each, full) or self._is_within(full, each) for full in own)
        )
        most = max((each.mentions for each in others if self._archive.shape(each.key).kind), default=0)
        return bool(name.mentions) and most > sum(full.mentions for full in own)

    def _is_within(self, one: Spelling, other: Spelling) -> bool:
        return any(f" {key} " in f" {other.key} " for key in (one.key, *self._archive.shape(one.key).variants))

    def _namesakes(self, person: Person) -> list[tuple[Spelling, Person]]:
        """The fullest first."""
        if person.surname not in self._people:
            found = (*self._archive.find("end", person.surname), *self._archive.find("key", person.surname))
            read = [(each, theirs) for each in found if (theirs := self._archive.shape(each.key).person)]
            alike = (pair for pair in read if pair[1].surname == person.surname and not _is_compound(pair[0]))
            self._people[person.surname] = sorted(alike, key=_fullness, reverse=True)
        return self._people[person.surname]

    def _persons(self, name: Spelling) -> list[Expansion]:
        if not (person := self._archive.shape(name.key).person):
            return []
        namesakes = {each: theirs for each, theirs in self._namesakes(person) if each.key != name.key}
        untitled = _reading("title", [[each] for each in namesakes if each.key == person.key])
        if untitled and person.given:
            return untitled
        own = _fullness((name, person))
        fuller = [each for each, theirs in namesakes.items() if theirs.given and person.shortens(theirs)]
        fuller = [each for each in fuller if not name.stored or _fullness((each, namesakes[each])) > own]
        if not fuller and not name.stored and person.given:  # asked for more fully than any document gives it
            fuller = [each for each, theirs in namesakes.items() if theirs.given and theirs.shortens(person)]
            if any(
                each not in fuller and namesakes[one].shortens(namesakes[each]) for one in fuller for each in namesakes
            ):
                return []
        fuller = [each for each in fuller if person.given or f"-{person.surname}" not in each.name.lower()]
        groups = _grouped(fuller, lambda leader, each: namesakes[each].shortens(namesakes[leader]))
        return _reading("given names" if person.given else "surname", groups) or untitled

    def _firms(self, name: Spelling) -> list[Expansion]:
        if name.has_legal_form:  # "Acme Corp" is in full already
            return []
        longer = (each for each in self._archive.find("start", name.key) if not _is_compound(each))
        firms = sorted((each for each in longer if name.key in self._archive.shape(each.key).starts), key=_order)
        return _reading("start", _grouped(firms, lambda leader, each: each.key.startswith(f"{leader.key} ")))

    def _bodies(self, name: Spelling) -> list[Expansion]:
        shape = self._archive.shape
        if not shape(name.key).body:
            return []
        forms = (name.key, *shape(name.key).variants)
        found = {each for form in forms for each in self._archive.find("end", form) if each.key not in forms}

        def is_alike(one: Spelling, other: Spelling) -> bool:
            return shape(one.key).owner is not None and shape(one.key).owner == shape(other.key).owner

        owned = (each for each in found if not each.is_exact and shape(each.key).unowned in (None, *forms))
        return _reading("place", _grouped(sorted(owned, key=_order), is_alike))

    def _spelled_out(self, name: Spelling) -> list[Expansion]:
        if name.stored and not name.name.isupper():
            return []
        found = (each for form in _acronym_forms(name.key) for each in self._archive.find("initials", form))
        fulls = (each for each in found if self._archive.shape(each.key).kind != "place" and not each.is_exact)
        fitting = (each for each in fulls if initials(each.key) == name.key or name_words(each.name)[-1][0] == "c")
        groups = _grouped(
            sorted(fitting, key=_order), lambda one, other: other.key in self._archive.shape(one.key).variants
        )
        return _reading("initials", groups)


def _acronym_forms(key: str) -> list[str]:
    """A last C may be for "Corporation", which keys leave out."""
    if not (key.isalpha() and 2 <= len(key) <= LONGEST_ACRONYM):
        return []
    return [key, key[:-1]] if key.endswith("c") and len(key) > 2 else [key]


def _is_compound(name: Spelling) -> bool:
    """Whether it may hold two names: "Pfizer/BioNTech"."""
    return name.is_exact or "/" in name.name


def _order(name: Spelling) -> tuple[int, str]:
    return len(name.key), name.key


def _fullness(pair: tuple[Spelling, Person]) -> tuple[int, int, bool, str]:
    name, person = pair
    return len(person.given), len(person.key), not person.titled, name.key


def _grouped(names: Iterable[Spelling], belongs: Callable[[Spelling, Spelling], bool]) -> Groups:
    """Each name goes to the one group whose first member it `belongs` with, or else starts its own."""
    groups: Groups = []
    for name in names:
        fitting = [group for group in groups if belongs(group[0], name)]
        if len(fitting) == 1:
            fitting[0].append(name)
        else:
            groups.append([name])
    return groups


def _reading(
    reason: Reason, groups: Groups, weigh: Callable[[Spelling], int] = lambda name: max(name.mentions, 1)
) -> list[Expansion]:
    ranked = [sorted(group, key=lambda name: (-weigh(name), name.key)) for group in groups]
    ranked.sort(key=lambda group: (-sum(map(weigh, group)), group[0].key))
    return [Expansion(reason, ranked, [sum(map(weigh, group)) for group in ranked])] if ranked else []
