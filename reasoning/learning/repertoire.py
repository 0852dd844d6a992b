"""The learner's prior knowledge: the operations and queries of the world model that it may choose from.

Roles are letters. A theory names the operations that a query needs and gives their arguments' roles, so that one
word class plays each role throughout. Among equally good choices the earlier one wins.
"""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from typing import NamedTuple

from reasoning.world import classes, holdings, operations, places, relations
from reasoning.world.model import Found, World

AXES = (("north", "south"), ("east", "west"), ("northeast", "southwest"), ("northwest", "southeast"))
DIRECTIONS = tuple(direction for axis in AXES for direction in axis)
SCALES = ("scale 1", "scale 2", "scale 3")
ATTRIBUTES = ("attribute 1", "attribute 2", "attribute 3")


class Operation(NamedTuple):
    apply: Callable[..., None]  # takes the world, the variant if there are any, and the names
    arity: int
    gloss: str
    variants: tuple[str, ...] = ()


class Result(Enum):
    THING = auto()  # the first thing found
    THINGS = auto()  # all of them, in any order
    COUNT = auto()
    AMOUNT = auto()
    VERDICT = auto()
    DIRECTIONS = auto()  # in order


class Enquiry(NamedTuple):
    run: Callable[..., Found | None]  # called as an operation is
    roles: str
    result: Result
    gloss: str
    theories: tuple[Mapping[str, str], ...]
    variants: tuple[str, ...] = ()
    present: bool = False  # whether it asks only how its first argument stands now


def _drop(world: World, thing: str) -> None:
    if holder := places.holder_of(world, thing):
        operations.release(world, holder, thing)


def _relate(world: World, relation: str, first: str, second: str) -> None:
    operations.relate(world, first, relation, second)


def _numeric(change: Callable[[World, str, str, float], None], sign: int = 1) -> Callable[..., None]:
    def apply(world: World, owner: str, kind: str, number: str) -> None:
        if number.isdecimal() and len(number) < 16:
            change(world, owner, kind, sign * int(number))

    return apply


OPERATIONS = {
    "move": Operation(operations.move, 2, "moves {0} to {1}"),
    "acquire": Operation(operations.acquire, 2, "lets {0} hold {1}"),
    "release": Operation(operations.release, 2, "makes {0} put {1} down"),
    "transfer": Operation(operations.transfer, 3, "passes {1} from {0} to {2}"),
    "exclude": Operation(operations.exclude, 2, "says that {0} is not at {1}"),
    "either": Operation(lambda w, x, y, z: operations.move_either(w, x, (y, z)), 3, "puts {0} at {1} or at {2}"),
    "drop": Operation(_drop, 1, "leaves {0} where its holder is"),
    "vanish": Operation(operations.vanish, 1, "takes {0} away"),
    "relate": Operation(_relate, 2, "puts {0} at {variant} from {1}", (*DIRECTIONS, "level")),
    "rank": Operation(_relate, 2, "ranks {0} over {1} on {variant}", SCALES),
    "classify": Operation(operations.classify, 2, "puts {0} in the class {1}"),
    "describe": Operation(
        lambda w, v, x, y: operations.describe(w, x, v, y), 2, "gives {0} the value {1} for {variant}", ATTRIBUTES
    ),
    "stock": Operation(_numeric(operations.count), 3, "sets {0}'s stock of {1} to {2}"),
    "gain": Operation(_numeric(operations.adjust), 3, "raises {0}'s stock of {1} by {2}"),
    "lose": Operation(_numeric(operations.adjust, -1), 3, "lowers {0}'s stock of {1} by {2}"),
}

# Operations that change the same facts, so that where one helps, the others may.
FAMILIES = (
    ("move", "acquire", "release", "transfer", "exclude", "either", "drop", "vanish"),
    ("relate",),
    ("rank",),
    ("classify", "describe"),
    ("stock", "gain", "lose"),
)


def families(actions: Iterable[str]) -> frozenset[tuple[str, ...]]:
    return frozenset(family for action in actions for family in FAMILIES if action in family)


def _last_transfer(wanted: str, *given: str) -> Callable[..., Found | None]:
    def run(world: World, *names: str) -> Found | None:
        found = holdings.transfers(world, **dict(zip(given, names, strict=True)))
        return Found((getattr(found[-1], wanted),), (found[-1].fact,)) if found else None

    return run


def _counted(query: Callable[[World, str], Found | None]) -> Callable[..., Found | None]:
    def run(world: World, name: str) -> Found | None:
        found = query(world, name)
        return found and Found((str(len(found.values)),), found.facts)

    return run


def _amount(world: World, owner: str, kind: str) -> Found | None:
    fact = holdings.stock(world, owner, kind)
    return Found((f"{fact.quantity:.0f}",), (fact,)) if fact and fact.quantity is not None else None


def _after_first(query: Callable[..., Found | None]) -> Callable[..., Found | None]:
    """For the world model's queries, which take their relation or attribute after the first name."""
    return lambda world, variant, first, *rest: query(world, first, variant, *rest)


_PLACED = ({"move": "tp"}, {"move": "hp", "acquire": "ht"})
_HELD = ({"acquire": "ht"}, {"transfer": "hth"})
_PASSED = ({"transfer": "gtr"},)
_LAID_OUT = ({"relate": "xx"},)
_INHERITED = ({"describe": "tv"}, {"classify": "tk", "describe": "kv"})
_THING, _THINGS, _COUNT, _AMOUNT, _VERDICT, _WAY = Result

QUERIES = {
    "where": Enquiry(places.where, "t", _THING, "asks where {0} is", _PLACED, present=True),
    "is_at": Enquiry(places.is_at, "tp", _VERDICT, "asks whether {0} is at {1}", _PLACED, present=True),
    "before": Enquiry(places.before, "tp", _THING, "asks where {0} was before {1}", _PLACED),
    "after": Enquiry(places.after, "tp", _THING, "asks where {0} went after {1}", _PLACED),
    "giver_to": Enquiry(
        _last_transfer("giver", "thing", "receiver"), "tr", _THING, "asks who passed {0} to {1}", _PASSED
    ),
    "receiver_from": Enquiry(
        _last_transfer("receiver", "giver", "thing"), "gt", _THING, "asks to whom {0} passed {1}", _PASSED
    ),
    "gift": Enquiry(_last_transfer("thing", "giver", "receiver"), "gr", _THING, "asks what {0} passed to {1}", _PASSED),
    "giver": Enquiry(_last_transfer("giver", "thing"), "t", _THING, "asks who last passed {0} on", _PASSED),
    "receiver": Enquiry(_last_transfer("receiver", "thing"), "t", _THING, "asks to whom {0} was last passed", _PASSED),
    "holder": Enquiry(holdings.holder, "t", _THING, "asks what holds {0}", _HELD, present=True),
    "has": Enquiry(holdings.has, "ht", _VERDICT, "asks whether {0} holds {1}", _HELD),
    "carried": Enquiry(holdings.carried, "h", _THINGS, "asks what {0} holds", _HELD),
    "count_carried": Enquiry(_counted(holdings.carried), "h", _COUNT, "counts what {0} holds", _HELD),
    "contents": Enquiry(holdings.contents, "p", _THINGS, "asks what is at {0}", _PLACED[:1]),
    "count_contents": Enquiry(_counted(holdings.contents), "p", _COUNT, "counts what is at {0}", _PLACED[:1]),
    "exceeds": Enquiry(
        _after_first(relations.exceeds),
        "xx",
        _VERDICT,
        "asks whether {0} ranks over {1} on {variant}",
        ({"rank": "xx"},),
        SCALES,
    ),
    "route": Enquiry(relations.route, "xx", _WAY, "asks the way from {0} to {1}", _LAID_OUT),
    "bearing": Enquiry(relations.bearing, "xx", _WAY, "asks in which direction {0} lies from {1}", _LAID_OUT),
    "adjacent": Enquiry(
        _after_first(relations.adjacent),
        "x",
        _THINGS,
        "asks what is at {variant} from {0}",
        _LAID_OUT,
        DIRECTIONS,
    ),
    "lies": Enquiry(
        _after_first(relations.lies),
        "xx",
        _VERDICT,
        "asks whether {0} lies towards {variant} from {1}",
        _LAID_OUT,
        DIRECTIONS,
    ),
    "deduce": Enquiry(
        _after_first(classes.deduce), "t", _THING, "asks for {variant} of {0} or its class", _INHERITED, ATTRIBUTES
    ),
    "induce": Enquiry(
        _after_first(classes.induce),
        "t",
        _THING,
        "asks for {variant} of {0} or others of its class",
        ({"classify": "tk", "describe": "tv"},),
        ATTRIBUTES,
    ),
    "holds": Enquiry(
        _after_first(classes.holds), "tv", _VERDICT, "asks whether {0} has {1} for {variant}", _INHERITED, ATTRIBUTES
    ),
    "amount": Enquiry(_amount, "hk", _AMOUNT, "asks for {0}'s stock of {1}", ({"gain": "hkn"}, {"stock": "hkn"})),
}
