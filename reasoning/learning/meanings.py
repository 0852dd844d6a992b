"""What a sentence means: an operation or query of the repertoire, and the slots that fill its arguments."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from reasoning.learning.repertoire import OPERATIONS, QUERIES, Result
from reasoning.world.model import Found, World
from reasoning.world.relations import DIRECTIONS

PREVIOUS = "(previous)"  # as a slot, or as a name in one: the subjects of the last statement that had any
SUBJECTS = "subjects"  # their key in the world's focus
VIA = "via "
UNSETTLED = "<unsettled>"
NOTHING = "<nothing>"

Slots = Mapping[str, str]

_NOTATION = re.compile(rf"({VIA})?(\w+)(?:\[(.+)\])?\((.*)\)(?: at time (-?\d+))?")


class Meaning(NamedTuple):
    action: str  # a key of OPERATIONS or QUERIES
    subjects: tuple[str, ...]  # the slots that fill the first argument, each in turn
    others: tuple[str, ...] = ()
    variant: str = ""
    time: float = 0  # for a statement: where it comes among others, whatever the order of telling
    indirect: bool = False  # for a question: the answer is what M associates with the result, not the result

    @property
    def slots(self) -> tuple[str, ...]:
        return self.subjects + self.others

    @property
    def scope(self) -> str:
        """Questions of one scope write their answers alike."""
        return VIA + self.action if self.indirect else self.action

    def renamed(self, slots: Slots) -> "Meaning":
        subjects, others = (tuple(slots.get(slot, slot) for slot in part) for part in (self.subjects, self.others))
        return self._replace(subjects=subjects, others=others)

    def notation(self) -> str:
        """The meaning as M names it.

        >>> Meaning("relate", ("X", "Y"), ("Z",), "north", time=2).notation()
        'relate[north](X+Y, Z) at time 2'
        """
        variant = f"[{self.variant}]" if self.variant else ""
        time = f" at time {self.time:.0f}" if self.time else ""
        return f"{self.scope}{variant}({', '.join(('+'.join(self.subjects), *self.others))}){time}"

    def gloss(self) -> str:
        """The meaning in words, for a person."""
        subjects = " and ".join("the last subject" if slot == PREVIOUS else slot for slot in self.subjects)
        entry = OPERATIONS.get(self.action) or QUERIES[self.action]
        text = entry.gloss.format(subjects, *self.others, variant=shown(self.variant))
        return text + (f", at time {self.time:.0f}" if self.time else ", and what goes with that" * self.indirect)


def shown(value: str) -> str:
    """A direction as a step on a grid, since the reader's own compass may be turned or mirrored; else `value`."""
    return "({}, {})".format(*DIRECTIONS[value]) if value in DIRECTIONS else value


def parse_meaning(notation: str) -> Meaning | None:
    """The inverse of `Meaning.notation`; None when it names nothing in the repertoire, or the wrong arguments."""
    match = _NOTATION.fullmatch(notation.strip())
    entry = match and (OPERATIONS.get(match[2]) or QUERIES.get(match[2]))
    if not match or not entry:
        return None
    first, *others = match[4].replace(" ", "").split(",")
    arity = OPERATIONS[match[2]].arity if match[2] in OPERATIONS else len(QUERIES[match[2]].roles)
    if len(others) + 1 != arity or (match[3] or "") not in (entry.variants or ("",)):
        return None
    return Meaning(match[2], tuple(first.split("+")), tuple(others), match[3] or "", int(match[5] or 0), bool(match[1]))


def perform(world: World, meaning: Meaning, slots: Slots, aliases: Slots) -> None:
    """Apply a statement's meaning. `aliases` maps a name to the one under which its thing is known."""
    subjects, arguments = _arguments(world, meaning, slots, aliases)
    apply = OPERATIONS[meaning.action].apply
    world.time = meaning.time
    world.focus[SUBJECTS] = subjects
    for subject in subjects:
        if meaning.variant:
            apply(world, meaning.variant, subject, *arguments)
        else:
            apply(world, subject, *arguments)


def consult(world: World, meaning: Meaning, slots: Slots, aliases: Slots) -> Found:
    """Run a question's meaning. The values are things' keys, digits, or the reader's own symbols in brackets."""
    subjects, arguments = _arguments(world, meaning, slots, aliases)
    query = QUERIES[meaning.action]
    variant = (meaning.variant,) if meaning.variant else ()
    found = query.run(world, *variant, subjects[0], *arguments) if subjects else None
    if found is None:
        return Found((UNSETTLED,), ())
    if query.result in (Result.VERDICT, Result.DIRECTIONS):
        return Found(tuple(f"<{value}>" for value in found.values), found.facts)
    return Found((found.values[:1] if query.result is Result.THING else found.values) or (NOTHING,), found.facts)


def _arguments(world: World, meaning: Meaning, slots: Slots, aliases: Slots) -> tuple[list[str], list[str]]:
    subjects = []
    for slot in meaning.subjects:
        name = slots.get(slot, PREVIOUS)
        if (name := aliases.get(name, name)) == PREVIOUS:
            subjects += world.focus.get(SUBJECTS, ())
        else:
            subjects.append(name)
    return subjects, [aliases.get(slots[slot], slots[slot]) for slot in meaning.others]
