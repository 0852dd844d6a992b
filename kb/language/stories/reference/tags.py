"""The notes that the reader keeps on a thing.

Besides the plain tags here, a thing has one for each word that named it: "head:box", "word:blue", "of:toner",
"owner:ada", and for the whole phrase "name:ada byron", "the:blue box" or "kind:box".
"""

from collections.abc import Iterable

from reasoning.world.model import AT, HELD_BY, World

# How it was named.
NAMED = "named"
LABEL = "label"  # a name that is no person's: "Room 4", "the Red Lion"
PLURAL = "plural"
SEVERAL = "several"  # one thing that has been spoken of in the plural: "the gems" of "a bag of gems"
DEFINITE = "definite"
BARE = "bare"  # with no determiner
PASSING = "passing"  # first named in a long sentence, where much is named that the story does not return to
SINGLY = "counted singly"  # a kind of which the story has spoken of one

# What it is. Those from PERSON to MAYBE_PLACE come from `Dictionary.kinds`.
PERSON = "person"
ANIMAL = "animal"
GROUP = "group"
PLACE = "place"
VEHICLE = "vehicle"
CONTAINER = "container"
FURNITURE = "furniture"
PHYSICAL = "physical"
ABSTRACT = "abstract"
MAYBE_PERSON = "maybe person"
MAYBE_PLACE = "maybe place"
HE, SHE = "he", "she"
GUESSED_GENDER = "gender guessed"  # from a pronoun that was taken to mean it
SPEAKER = "speaker"  # "I", "we" or "you"
VAGUE = "vague"  # "someone", "nothing"
KIND = "kind"  # all that a noun describes: "frogs"
RULE = "rule"  # a class with a condition: "anyone who has a badge"
VALUE = "value"  # only words: a time, a reason or an adjective

GENDERS = frozenset({HE, SHE})
FITTINGS = frozenset({CONTAINER, FURNITURE, VEHICLE})


def add(world: World, key: str, *tags: str) -> None:
    world.introduce(key, key, frozenset(tags))


def is_animate(world: World, key: str) -> bool:
    """A name is taken for someone's until it is known to be a place's."""
    tags = world.tags(key)
    return PERSON in tags or ANIMAL in tags or (NAMED in tags and PLACE not in tags and LABEL not in tags)


def is_place(world: World, key: str) -> bool:
    tags = world.tags(key)
    return PLACE in tags and PERSON not in tags


def is_site(world: World, key: str) -> bool:
    """A place, unless it has only been moved about: an umbrella is a shelter, and a ladder a way."""
    return is_place(world, key) and bool(
        world.toward(key, AT) or not (world.about(key, AT) or world.about(key, HELD_BY))
    )


def values(tags: Iterable[str], prefix: str) -> set[str]:
    """What follows `prefix` in each tag that has it."""
    return {tag[len(prefix) :] for tag in tags if tag.startswith(prefix)}
