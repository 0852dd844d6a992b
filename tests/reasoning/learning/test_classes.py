from itertools import permutations, product

import pytest

from reasoning.learning.classes import find_classes
from reasoning.learning.words import words

PEOPLE, ROOMS = ["Ida", "Bo", "Cy", "Di"], ["loft", "shed", "boiler room", "yard", "porch"]
SHAPES = ["red disc", "blue disc", "green disc", "red cone", "star"]
GOODS = [f"{colour} {kind}" for colour, kind in product(["red", "blue"], ["drum", "crate"])]
CASES = {
    "a name of two words": (
        [f"{p} {v} the {r}." for p, v, r in product(PEOPLE, ["entered", "ran into"], ROOMS)],
        [f"Where is {p}?" for p in PEOPLE],
        [],
        [PEOPLE, ROOMS],
    ),
    "names that share words, side by side": (
        [f"{a} {b} {side}." for (a, b), side in product(permutations(SHAPES, 2), ["over", "under"])],
        [f"is {a} {b} over?" for a, b in permutations(SHAPES, 2)],
        [],
        [SHAPES],
    ),
    "names that combine freely": (
        [f"{p} lifted the {g}." for p, g in product(PEOPLE, GOODS)],
        [f"Who has the {g}?" for g in GOODS],
        [],
        [PEOPLE, GOODS],
    ),
    "a verb is no part of its object": (
        [f"{p} {fact}." for p in PEOPLE for fact in ("lives in Rome", "lives in Oslo", "lives in Lima", "is tall")],
        [],
        [],
        [["Rome", "Oslo", "Lima"]],
    ),
    "an answer is never cut": (
        [f"pallet {a} is in bay {b}." for a, b in product("123", repeat=2)],
        [],
        ["bay 1", "bay 2", "bay 3"],
        [["1", "2", "3"], ["bay 1", "bay 2", "bay 3"]],
    ),
    "names that verbs agree with": (
        [f"{p} {r} {'gayi' if p in PEOPLE[:2] else 'gaya'}." for p, r in product(PEOPLE, ROOMS)],
        [],
        [],
        [PEOPLE, ROOMS],
    ),
}


@pytest.mark.parametrize("statements, questions, answers, wanted", CASES.values(), ids=CASES)
def test_classes_are_found(statements, questions, answers, wanted):
    lexicon = find_classes(*([words(text) for text in part] for part in (statements, questions, answers)))
    found = [{name for name in lexicon if lexicon[name] == kind} for kind in set(lexicon.values())]
    assert [members for members in wanted if set(map(words, members)) not in found] == []
