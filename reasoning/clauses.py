"""What a reader of English finds for one verb."""

from dataclasses import dataclass, field
from typing import Generic, TypeVar

from reasoning.events import Modality

Filler = TypeVar("Filler")  # the reader's own form of a phrase


@dataclass(slots=True, eq=False)
class Clause(Generic[Filler]):
    """A verb and its arguments, in the active voice. Conjuncts are listed one by one."""

    verb: str  # a lemma
    subjects: list[Filler] = field(default_factory=list)
    objects: list[Filler] = field(default_factory=list)  # for "be", the noun after it
    roles: list[tuple[str, Filler]] = field(default_factory=list)  # each under its preposition or the like
    passive: bool = False
    negated: bool = False
    modality: Modality = "actual"
