"""Whether a short name stands for its one reading, going by how documents use the two."""

from collections.abc import Callable
from typing import NamedTuple

from reasoning.gathering.spellings import Reason, Shape, Spelling, Traits

DOMINANCE = 6  # a reading wins with this many times the mentions of all the others
FEWEST_TO_WIN = 12  # and at least this many


class Side(NamedTuple):
    name: Spelling
    shape: Shape
    traits: Traits

    @property
    def may_be_anything(self) -> bool:
        """Whether documents may mean by it what the dictionary does. Whoever types it means a name."""
        return self.name.stored and (self.shape.plain or self.shape.known)


def _is_alias(short: Side, long: Side, weight: int, needed: int) -> bool:
    """A ticker may also be a word or a surname that other documents use."""
    name = short.name
    if not name.mentions:
        return True
    if not name.name.isupper():
        return len(name.key) > 3 and not (short.shape.plain or short.traits.kind == "person")
    return len(name.key) > 2 or name.key in long.traits.called or not needed


def _is_titled(short: Side, long: Side, weight: int, needed: int) -> bool:
    """Among many names, "St Andrew" is not whoever else is called Andrew."""
    is_person = {short.traits.kind, long.traits.kind} - {None} == {"person"}
    return is_person and _agree_in_gender(short, long) and (" " in long.name.key or not needed)


def _has_fewer_names(short: Side, long: Side, weight: int, needed: int) -> bool:
    """A middle initial is a person's, but the "World Conference" is not the "World Trade Conference"."""
    kinds = {short.traits.kind, long.traits.kind}
    has_initials = any(len(word) == 1 for side in (short, long) for word in side.name.key.split()[:-1])
    sure = has_initials or kinds == {"person"} or (not needed and "person" in kinds)
    return sure and kinds <= {"person", None} and _agree_in_gender(short, long)


def _agree_in_gender(short: Side, long: Side) -> bool:
    own, theirs = short.traits.genders, long.traits.genders
    return not (own and theirs) or not own.isdisjoint(theirs)


def _is_surname(short: Side, long: Side, weight: int, needed: int) -> bool:
    own, theirs = short.traits, long.traits
    if (
        (theirs.kind or own.kind) != "person"
        or len(own.genders) > 1
        or (theirs.genders and own.genders - theirs.genders)
    ):
        return False
    if own.kind == "person":
        if own.titled:  # then it is a surname, and only a common one is likely to be shared by chance
            return weight >= needed or not (short.may_be_anything or own.given)
        return weight >= needed and not (needed and short.shape.plain)
    unsure = short.may_be_anything or (short.name.stored and short.name.name.isupper())
    return not unsure and (not needed or weight >= max(FEWEST_TO_WIN, 2 * short.name.mentions))


def _is_start(short: Side, long: Side, weight: int, needed: int) -> bool:
    """A parent is mentioned more than its unit."""
    if long.traits.kind != "organisation" or long.traits.unit:
        return False
    if needed and not (long.name.has_legal_form or long.shape.firm):  # "Chevrolet Bolt" is also an "it"
        return False
    if short.may_be_anything and (short.traits.kind != "organisation" or weight < 3 * needed):
        return False
    return weight >= max(needed, short.name.mentions - (0 if needed else DOMINANCE))


def _lacks_place(short: Side, long: Side, weight: int, needed: int) -> bool:
    """Each country has a "Finance Ministry". The bodies that WordNet knows are those of the United States."""
    if short.shape.known and long.shape.owner == "united states":
        return True
    return bool(long.shape.owner) and weight >= (needed + short.name.mentions if needed else short.name.mentions - 1)


def _is_acronym(short: Side, long: Side, weight: int, needed: int) -> bool:
    unlikely_by_chance = len(short.name.key) > 2 and not (needed or short.may_be_anything)
    return long.traits.kind in ("organisation", None) and (short.name.key in long.traits.called or unlikely_by_chance)


# Each is given the two names, the mentions of the longer, and how many make it more than chance.
CHECKS: dict[Reason, Callable[[Side, Side, int, int], bool]] = {
    "alias": _is_alias,
    "title": _is_titled,
    "given names": _has_fewer_names,
    "surname": _is_surname,
    "start": _is_start,
    "place": _lacks_place,
    "initials": _is_acronym,
}
