"""A relation between two verbs, as a lexicon states it."""

from typing import Literal, NamedTuple

Relation = Literal["HAPPENS_BEFORE", "ENTAILS", "SIMILAR_TO", "OPPOSITE_OF", "STRONGER_THAN", "CAN_RESULT_IN"]


class VerbLink(NamedTuple):
    first: str
    relation: Relation
    second: str
    kind: str  # the lexicon's own name for it: "hypernym", "happens-before"
    score: float
