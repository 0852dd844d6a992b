"""What the rules find for one verb."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from kb.language.parser.tokens import Token
from reasoning.events import Modality


@dataclass(slots=True)
class Clause:
    """A verb and the head words of its arguments, in the active voice. Conjuncts are listed one by one."""

    token: Token
    verb: str  # a lemma
    subjects: list[Token] = field(default_factory=list)
    objects: list[Token] = field(default_factory=list)  # for "be", the noun after it
    roles: list[tuple[str, Token]] = field(default_factory=list)
    particle: str | None = None
    passive: bool = False
    negated: bool = False
    modality: Modality = "actual"
    speaker: Token | None = None
    nominal: bool = False  # stated with a noun: "its purchase of the mill", "Smith, the chairman"
    topics: list[Token] = field(default_factory=list)  # the grammatical subjects: in a passive, its objects
    implied: Sequence[Token] = ()  # the arguments that were inferred: "Acme fell, losing a tenth"
