"""A clause as it is read off the parser's tree."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from kb.language.parser.tokens import Token
from reasoning.clauses import Clause


@dataclass(slots=True, eq=False, kw_only=True)
class TreeClause(Clause[Token]):
    """Each argument is its head word."""

    token: Token
    particle: str | None = None
    speaker: Token | None = None
    nominal: bool = False  # stated with a noun: "its purchase of the mill", "Smith, the chairman"
    topics: list[Token] = field(default_factory=list)  # the grammatical subjects: in a passive, its objects
    implied: Sequence[Token] = ()  # the arguments that were inferred: "Acme fell, losing a tenth"
