"""The world model, with no language: keys are any strings."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasoning.world import classes, holdings, operations, places, relations
from reasoning.world.changes import changes
from reasoning.world.model import AT, HELD_BY, World


def told(*steps):
    """A world in which each step, such as "move a hall", is one sentence."""
    world = World()
    for step in steps:
        name, *arguments = step.split()
        world.begin()
        getattr(operations, name)(
            world, *(argument.split("|") if "|" in argument else argument for argument in arguments)
        )
    return world


def values(found):
    return found and found.values


CARRIED = ("move a hall", "acquire a box", "move a attic", "release a box", "move a yard")
BOXED = ("move ring box", "acquire a box", "move a hall")
PLAN = ("relate b north a", "relate c east b", "relate d south c")

QUERIES = [
    (CARRIED, places.where, "box", ("attic",)),
    (CARRIED, places.where, "b", None),
    (CARRIED, places.before, "box attic", ("hall",)),
    (CARRIED, places.before, "box hall", None),
    (CARRIED, places.after, "a hall", ("attic",)),
    (CARRIED, places.is_at, "box yard", ("no",)),
    (CARRIED, holdings.carried, "a", ()),
    (CARRIED, holdings.carried, "b", None),
    (CARRIED, holdings.has, "a box", ("no",)),
    (CARRIED, holdings.contents, "attic", ("box",)),
    (BOXED, places.where, "ring", ("box", "hall")),
    (BOXED, holdings.holder, "ring", ("a",)),
    (BOXED, places.is_at, "ring hall", ("yes",)),
    (("move_either a x|y",), places.is_at, "a x", ("maybe",)),
    (("move_either a x|y",), places.is_at, "a z", ("no",)),
    (("move_either a x|y",), places.where, "a", None),
    (("move_either a x|x",), places.is_at, "a x", ("maybe",)),
    (("move_either a x|y", "exclude a x"), places.is_at, "a y", ("yes",)),
    (("move a x", "vanish a"), places.is_at, "a x", ("no",)),
    (("move a x", "vanish a"), places.is_at, "a y", None),
    (("acquire_either a|b key",), holdings.has, "c key", ("no",)),
    (PLAN, relations.route, "a d", ("north", "east", "south")),
    (PLAN, relations.route, "c a", ("west", "south")),
    (PLAN, relations.route, "a z", None),
    (PLAN, relations.bearing, "c a", ("northeast",)),
    (PLAN, relations.lies, "d east a", ("yes",)),
    (PLAN, relations.lies, "d north a", ("no",)),
    (PLAN, relations.adjacent, "c west", ("b",)),
    (("relate a big b", "relate b big c"), relations.exceeds, "c big a", ("no",)),
    (("relate a big b", "relate a big c"), relations.exceeds, "b big c", None),
    (("relate a big b", "relate b big a"), relations.exceeds, "b big a", ("yes",)),
    (("classify a frog", "describe frog eats fly"), classes.deduce, "a eats", ("fly",)),
    (("classify a frog", "classify b frog", "describe b color red"), classes.deduce, "a color", None),
    (("classify a frog", "classify b frog", "describe b color red"), classes.induce, "a color", ("red",)),
]


@pytest.mark.parametrize(("steps", "query", "arguments", "expected"), QUERIES)
def test_queries(steps, query, arguments, expected):
    assert values(query(told(*steps), *arguments.split())) == expected


def test_an_answer_carries_the_sentences_on_its_path():
    found = places.where(told(*BOXED, "move b yard"), "ring")
    assert [fact.sentences for fact in found.facts] == [[0], [1], [2]]


def test_transfers_are_found_by_any_party():
    world = told("transfer a key b", "acquire c cup", "transfer b key c")
    assert [each[:3] for each in holdings.transfers(world)] == [("a", "key", "b"), ("b", "key", "c")]
    assert [each.giver for each in holdings.transfers(world, receiver="c")] == ["b"]


def test_a_fact_told_late_about_an_earlier_time_is_history():
    world = World()
    for time, place in ((2, "shop"), (1, "home"), (3, "park")):
        world.begin()
        world.time = time
        operations.move(world, "a", place)
    assert [stay.places for stay in places.trail(world, "a")] == [("home",), ("shop",), ("park",)]
    assert places.where_at(world, "a", 2.5, 2.6).values == ("shop",)


def test_a_count_that_would_fall_below_nothing_is_unknown():
    world = told()
    operations.count(world, "a", "coin", 2)
    operations.adjust(world, "a", "coin", 3)
    assert holdings.stock(world, "a", "coin").quantity == 5
    operations.adjust(world, "a", "coin", -6)
    assert holdings.stock(world, "a", "coin").quantity is None


def test_facts_fade_and_repeated_ones_fade_slower():
    world = told("move a x", "move b x", "move b x", "move c x", "move d x")
    world.fade(2, since=-1)
    certainty = {fact.subject: fact.certainty for fact in world.facts}
    assert certainty == pytest.approx({"a": 0.25, "b": 0.5**0.5, "c": 0.5**0.5, "d": 1})
    assert places.is_at(world, "a", "x").values == ("maybe",)
    assert places.where(world, "a").values == ("x",)


def test_changes_are_listed_by_sentence():
    assert changes(told("move a x", "exclude a x"), 1) == {1: ["a -[not at]-> x"]}


KEYS = st.sampled_from("abcd")
STEPS = st.one_of(
    st.tuples(st.sampled_from(["move", "exclude", "acquire", "release"]), KEYS, KEYS),
    st.tuples(st.just("transfer"), KEYS, KEYS, KEYS),
    st.tuples(st.just("vanish"), KEYS),
).map(" ".join)


@given(st.lists(STEPS, max_size=25))
def test_a_thing_is_in_one_place_and_its_trail_ends_there(steps):
    world = told(*steps)
    for key in "abcd":
        assert len([f for relation in (AT, HELD_BY) for f in world.current(key, relation) if not f.negated]) <= 1
        if now := places.where(world, key):
            assert places.trail(world, key)[-1].places == now.values


def test_of_two_routes_as_short_the_choice_does_not_depend_on_the_names():
    def way(suffix):
        a, b, c, d = (f"{name}{suffix}" for name in "abcd")
        world = World()
        for told in ((b, "north", a), (c, "east", a), (d, "east", b), (d, "north", c)):
            world.begin()
            operations.relate(world, *told)
        return relations.route(world, a, d).values

    assert {way(suffix) for suffix in range(30)} == {("north", "east")}
