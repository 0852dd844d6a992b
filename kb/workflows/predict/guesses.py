"""What each memory hands to a forecast."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from graph.memory import Nodes
from kb.results import Evidence
from kb.workflows.predict.phrases import Fragment

SHOWN = 3  # remembered cases for each prediction
KNOWN_STEP = 20.0  # the weight of a memory that holds the very step


class Premise(NamedTuple):
    text: str
    context: str
    phrase: Fragment


class Guess(NamedTuple):
    key: str  # the verb, or the step's normal form: guesses with one key are one prediction
    verb: str
    text: str
    probability: float
    support: list[Nodes]  # weightiest first
    cases: tuple[Evidence, ...] = ()  # support that needs no looking up

    def evidence(self, known: Mapping[Nodes, Evidence]) -> list[Evidence]:
        return [*self.cases, *(known[nodes] for nodes in self.support if nodes in known)][:SHOWN]


class Outlook(NamedTuple):
    """One memory's guesses, and its claim to be the memory that the question is about."""

    weight: float
    guesses: list[Guess]
    founded: bool = True  # whether it holds anything like the event


NO_OUTLOOK = Outlook(0.0, [])


def weight_at(closeness: float) -> float:
    """1 for a memory that holds the very event, and a tenth of that for each 0.2 less of cosine."""
    return float(np.power(10.0, 5 * (closeness - 1)))
