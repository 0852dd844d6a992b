"""Small made-up domains: a reader learned from some stories must answer others."""

import random
from itertools import pairwise

import pytest

from kb.evaluation.babi_learned import corrupted, scrambler
from reasoning.learning.conclusions import conclusions
from reasoning.learning.examples import Line, questions
from reasoning.learning.learner import learn
from reasoning.world.model import World

PEOPLE = ["Ada", "Bruno", "Chen", "Dara", "Emeka"]
ROOMS = ["ward", "lobby", "day room", "canteen", "lab"]


def pronouns(chance):
    at, last = {}, None
    for _ in range(5):
        named = not last or chance.random() < 0.6
        last = chance.choice(PEOPLE) if named else last
        at[last] = chance.choice(ROOMS)
        yield Line(f"{last if named else 'She'} {chance.choice(['entered', 'reached'])} the {at[last]}.")
    for person in at:
        yield Line(f"Where is {person}?", (at[person],))


def loans(chance):
    holder = {}
    for _ in range(6):
        book, person = chance.choice(["atlas", "novel", "memoir"]), chance.choice(PEOPLE[:3])
        if book in holder:
            yield Line(f"{(person := holder.pop(book))} returned the {book}.")
        else:
            holder[book] = person
            yield Line(chance.choice([f"{person} borrowed the {book}.", f"The {book} went to {person}."]))
        number = ["nil", "un", "deux", "trois"][list(holder.values()).count(person)]
        yield Line(f"How many has {person}?", (number,))


def plurals(chance):
    food = {kind: chance.choice(["seeds", "fish", "grass", "worms"]) for kind in ("cat", "hen", "owl")}
    kinds = {name: chance.choice(list(food)) for name in chance.sample(PEOPLE, 2)}
    yield from (Line(f"{kind}s eat {food[kind]}.") for kind in chance.sample(list(food), 3))
    yield from (Line(f"{name} is a {kind}.") for name, kind in kinds.items())
    yield from (Line(f"What does {name} eat?", (food[kind],)) for name, kind in kinds.items())


def ages(chance):
    people = chance.sample(PEOPLE, 4)
    yield from (Line(chance.choice([f"{a} is older than {b}.", f"{b} came after {a}."])) for a, b in pairwise(people))
    for _ in range(3):
        first, second = chance.sample(range(4), 2)
        yield Line(f"Is {people[first]} older than {people[second]}?", ("aye" if first < second else "nay",))


def days(chance):
    person, rooms = chance.choice(PEOPLE), chance.sample(ROOMS, 3)
    visits = [
        Line(f"On {day} {person} saw the {room}.") for day, room in zip(["mon", "tue", "wed"], rooms, strict=True)
    ]
    yield from chance.sample(visits, 3)
    yield from (Line(f"Where was {person} before the {late}?", (early,)) for early, late in pairwise(rooms))


def stock(chance):
    held = {}
    for _ in range(5):
        key, number = (chance.choice(["Leeds", "York"]), chance.choice(["bolts", "nuts"])), chance.randint(1, 6)
        selling = held.get(key, 0) >= number
        held[key] = held.get(key, 0) + (-number if selling else number)
        yield Line(f"{key[0]} {'sold' if selling else 'received'} {number} {key[1]}.")
    yield from (Line(f"How many {kind} has {depot}?", (str(number),)) for (depot, kind), number in held.items())


def stories(domain, count, seed=0):
    chance = random.Random(seed)
    return [tuple(domain(chance)) for _ in range(count)]


def answers(reader, examples):
    for example in questions(examples):
        world = World()
        reader.read(world, reader.split(" ".join(example.statements)))
        yield tuple(reader.answer(world, example.text).answers)


def wanted(examples):
    return [example.answer for example in questions(examples)]


@pytest.mark.parametrize("domain", [pronouns, loans, plurals, ages, days, stock])
def test_a_domain_is_learned(domain):
    test = stories(domain, 20, seed=1)
    assert list(answers(learn(stories(domain, 40)).reader(), test)) == wanted(test)


@pytest.mark.parametrize("domain", [pronouns, loans])
def test_random_strings_and_some_wrong_answers_make_no_difference(domain):
    chance = random.Random(0)
    scramble = scrambler(chance)
    train, test = corrupted(scramble(stories(domain, 60)), 0.1, chance), scramble(stories(domain, 20, seed=1))
    assert list(answers(learn(train).reader(), test)) == wanted(test)


def test_order_and_repeats_of_the_examples_make_no_difference():
    examples = stories(loans, 12)
    first, second = learn(examples), learn([*examples[::-1], *examples, examples[0][:2]])
    assert set(first.memory.associations()) == set(second.memory.associations())


def test_only_the_question_with_random_answers_gets_unknown():
    chance = random.Random(0)
    examples = [
        (*story, Line(f"Is {chance.choice(PEOPLE)} lucky?", (chance.choice(["yes", "no"]),)))
        for story in stories(pronouns, 80)
    ]
    lesson = learn(examples)
    assert list(answers(lesson.reader(), examples[:1])) == [*wanted(examples[:1])[:-1], ()]
    assert lesson.accuracy < 0.95
    said = list(conclusions(lesson.memory.attributes(), lesson.memory.associations()))
    assert '"is X lucky?" is explained no better than chance, and gets "unknown"' in said


def test_a_stop_inside_a_name_does_not_end_the_statement():
    examples = [
        tuple(line._replace(text=line.text.replace("Ada", "Dr. Ada")) for line in story)
        for story in stories(pronouns, 30)
    ]
    assert list(answers(learn(examples).reader(), examples)) == wanted(examples)


def test_a_question_that_always_has_one_answer_still_gets_the_query_that_explains_it():
    def motives(chance):
        for person in chance.sample(PEOPLE, 2):
            state, remedy = chance.choice([("cold", "coat"), ("sad", "cake"), ("lost", "map")])
            yield from (Line(f"{person} feels {state}."), Line(f"{person} took the {remedy}."))
            yield Line(f"Why did {person} take the {remedy}?", (state,))

    reader = learn([*stories(pronouns, 30), *stories(motives, 20)]).reader()
    story = (Line("Zed feels brave."), Line("Zed took the map."), Line("Why did Zed take the map?", ("brave",)))
    assert list(answers(reader, [story])) == [("brave",)]
