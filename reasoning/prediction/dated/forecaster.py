"""A forecast for one day, with the remembered events behind it. Nothing from that day or later has a part in it."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from reasoning.prediction.dated.features import MONTH, WEEK, YEAR, Asked, Eve
from reasoning.prediction.dated.history import History, Ints, Reals, strongest
from reasoning.prediction.dated.ranking import Ranker, Weights
from reasoning.prediction.dated.succession import Edits, VerbSuccession

REFITTED = 1.5  # the growth of the history after which the trees are fitted again
RECOUNTED, ALWAYS_RECOUNTED = 1.02, 5_000  # the same for happens-before weights, and the events up to which it is daily
VERBS_TRIED = 10
ADDED, DENIED = 3.0, -5.0  # what a user's edge adds to the log odds, just after its earlier verb

Case = tuple[int, ...]  # one event, or an earlier and a later one


class DatedGuess(NamedTuple):
    relation: int
    partner: int
    probability: float


class Forecaster:
    def __init__(self, history: History, edits: Edits, weights_at: Callable[[int], Weights]) -> None:
        """`weights_at(count)` gives `fit_weights` of the first `count` events, perhaps from a store."""
        self.history, self.edits = history, edits
        self._ranker = lru_cache(16)(lambda count: Ranker(weights_at(count)))
        self._succession = lru_cache(6)(lambda count: VerbSuccession(history, count, edits))
        self.eve = lru_cache(2)(self._eve)
        numbers = history.verb_numbers
        claims = dict.fromkeys(edits.added, ADDED) | dict.fromkeys(edits.denied, DENIED)
        self._claims = sorted((numbers[a], numbers[b], by) for (a, b), by in claims.items() if {a, b} <= numbers.keys())

    def _eve(self, count: int) -> Eve:
        counted = count if count <= ALWAYS_RECOUNTED else self.history.checkpoint(count, RECOUNTED)
        return Eve(self.history, count, self._succession(counted))

    def partners(self, eve: Eve, asked: Asked, top: int) -> list[DatedGuess]:
        rows, favour = self._rows(eve, asked), np.zeros(eve.size)
        for earlier, later, by in self._claims:
            if later == asked.relation // 2:
                latest = np.zeros(eve.size)
                np.maximum.at(latest, self.history.partner[rows], self._recency(eve, asked, rows, earlier))
                favour += by * latest
        chances = self._ranker_of(eve).partners(eve, asked, favour)
        best = strongest(chances, top + 1)
        if asked.actor not in self.history.partner[rows]:  # it has never done anything to itself
            best = best[best != asked.actor]
        return [DatedGuess(asked.relation, *each) for each in zip(best.tolist(), chances[best].tolist(), strict=True)][
            :top
        ]

    def events(self, eve: Eve, asked: Asked, top: int) -> list[DatedGuess]:
        """With the verb open too. Of `asked.relation`, only the role counts."""
        rows, favour = self._rows(eve, asked), np.zeros(len(eve.habits))
        for earlier, later, by in self._claims:
            if later < len(favour):
                favour[later] += by * self._recency(eve, asked, rows, earlier).max(initial=0)
        chances = self._ranker_of(eve).verbs(eve, asked, favour)
        guesses = [
            guess._replace(probability=guess.probability * float(chances[verb]))
            for verb in strongest(chances, VERBS_TRIED).tolist()
            for guess in self.partners(eve, asked._replace(relation=2 * verb + asked.relation % 2), top)
        ]
        return sorted(guesses, key=lambda guess: -guess.probability)[:top]

    def cases(self, eve: Eve, asked: Asked, guess: DatedGuess) -> list[Case]:
        """The last time that it happened, the pair's event that most leads to it, and a case in which that did."""
        history, rows = self.history, self._rows(eve, asked)
        rows = rows[history.partner[rows] == guess.partner]
        same = history.relation[rows] == guess.relation
        found: list[Case] = [(row // 2,) for row in rows[same][-1:].tolist()]
        if len(others := rows[~same]):
            leads = eve.succession.soon(guess.relation)[history.relation[others]] + 1e-4
            for earlier, later, by in self._claims:
                leads += by * (later == guess.relation // 2) * (history.relation[others] // 2 == earlier)
            row = int(others[(leads * (eve.fresh[WEEK, others] + 0.1 * eve.fresh[MONTH, others])).argmax()])
            found += filter(None, [(row // 2,), eve.succession.case(int(history.relation[row]), guess.relation)])
        return found or [(self._elsewhere(eve, guess) // 2,)]

    def _elsewhere(self, eve: Eve, guess: DatedGuess) -> int:
        """The partner's latest row in that role with anyone, else its latest of all."""
        rows = self.history.by_actor.rows(guess.partner, eve.rows)
        alike = rows[self.history.relation[rows] == guess.relation ^ 1]
        return int((alike if len(alike) else rows)[-1])

    def _rows(self, eve: Eve, asked: Asked) -> Ints:
        return self.history.by_actor.rows(asked.actor, eve.rows)

    def _ranker_of(self, eve: Eve) -> Ranker:
        return self._ranker(self.history.checkpoint(eve.rows // 2, REFITTED))

    def _recency(self, eve: Eve, asked: Asked, rows: Ints, verb: int) -> Reals:
        """Of those rows that have this verb; half as much where the roles are the other way round."""
        relations = self.history.relation[rows]
        roles = np.where(relations % 2 == asked.relation % 2, 1.0, 0.5)
        return (relations // 2 == verb) * roles * (eve.fresh[WEEK, rows] + eve.fresh[YEAR, rows]) / 2
