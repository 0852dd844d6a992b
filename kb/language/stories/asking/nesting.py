"""Whether one place may lie inside another, though the story does not say so. A place is given by its tags."""

from kb.language.lexicon import words as w
from kb.language.lexicon.gazetteer import PLACES
from kb.language.stories.dictionary import Dictionary
from kb.language.stories.reference import tags as t

_HOMES = w.wordset("home dwelling apartment flat")
_SETTLEMENTS = w.wordset("municipality village")

Tags = frozenset[str]


def may_contain(dictionary: Dictionary, outer: Tags, inner: Tags) -> bool:
    """A home may hold a room, a town may hold either, and England holds London."""
    if t.NAMED in outer & inner:
        parts, wholes = t.values(inner, "name:"), t.values(outer, "name:")
        return any(dictionary.is_part(part, whole) for part in parts for whole in wholes)
    if _is_region(dictionary, outer):
        return not (_is_region(dictionary, inner) or t.NAMED in inner)
    above = _classes(dictionary, outer)
    return "room" in _classes(dictionary, inner) - above and not _HOMES.isdisjoint(above)


def may_stand_in(outer: Tags, inner: Tags) -> bool:
    """A drawer or a car may be in any place."""
    return t.PLACE in outer and not _is_fitting(outer) and _is_fitting(inner)


def _is_fitting(place: Tags) -> bool:
    """A lounge is a sofa and a diner a carriage only in rare senses."""
    fittings = place & t.FITTINGS
    return fittings == {t.CONTAINER} or (bool(fittings) and t.PLACE not in place)


def _is_region(dictionary: Dictionary, place: Tags) -> bool:
    return not (PLACES.isdisjoint(t.values(place, "name:")) and _SETTLEMENTS.isdisjoint(_classes(dictionary, place)))


def _classes(dictionary: Dictionary, place: Tags) -> set[str]:
    heads = t.values(place, "head:")
    return heads.union(*(dictionary.hypernyms(head, 1) for head in heads))
