"""Remembered events voting for the verb that comes next."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from graph.memory import EventLink
from kb.workflows.predict.fit import Fit, Neighbours
from kb.workflows.predict.guesses import SHOWN, Guess
from kb.workflows.predict.phrases import gist
from kb.workflows.predict.recall import Recall
from reasoning.prediction import followers
from reasoning.prediction.followers import Followers
from reasoning.prediction.topics import RECENT
from reasoning.prediction.vectors import Floats, Indexes, largest

NEIGHBOURS = 600
TYPICAL = 0.25  # the share of a verb's votes that one object needs, to be named in the prediction


class Vote(NamedTuple):
    verbs: Indexes  # the candidates
    features: Floats  # a row a candidate, and a last one for "something else"
    links: Indexes  # those that voted
    weights: Floats  # one a link


class Voters:
    """The links from some rows of an index whose entries are events, each under its verb."""

    def __init__(self, recall: Recall, fit: Fit, rows: Collection[int], links: Sequence[EventLink]) -> None:
        self._recall = recall
        self._entries = fit.entries
        row_of = {event: row for row in rows for event in fit.entries[row].events}
        self._links = sorted(links, key=lambda link: (row_of[link.event], link.hops, link.verb))
        self.numbers = {verb: number for number, verb in enumerate(sorted({link.verb for link in links}))}
        self._followers = Followers(
            np.array([row_of[link.event] for link in self._links], dtype=int),
            np.array([self.numbers[link.verb] for link in self._links], dtype=int),
            np.array([followers.strength(link.hops, link.aside) for link in self._links]),
        )
        known = dict(zip(fit.values["verbs"], fit.arrays["prior"].tolist(), strict=True))
        self._prior = np.array([known.get(verb, followers.RAREST) for verb in self.numbers])

    def share_verb(self, verb: str | None, rows: Indexes) -> np.ndarray:
        return np.array([self._entries[row].key == verb for row in rows.tolist()], dtype=bool)

    def vote(self, verb: str | None, context: Sequence[str], neighbours: Neighbours) -> Vote:
        """What `neighbours` expect after an event with this verb, and these words before it."""
        attention = followers.attention(neighbours.similarities, self.share_verb(verb, neighbours.rows))
        links, weights = self._followers.votes(neighbours.rows, attention)
        totals = np.bincount(self._followers.verbs[links], weights, len(self.numbers)).astype(float)
        verbs = np.flatnonzero((totals > 0) & ~self._marked(self._recall.no_news(verb)))
        stated = list(map(self._recall.reader.verb_of, context))
        mentioned, recent = self._marked(stated)[verbs], self._marked(stated[-RECENT:])[verbs]
        return Vote(verbs, followers.features(totals[verbs], self._prior[verbs], mentioned, recent), links, weights)

    def guesses(self, vote: Vote, chances: Floats, subject: str, most: int, backward: bool) -> Iterator[Guess]:
        voted = self._followers.verbs[vote.links]
        for at in largest(chances, most):
            voters = np.flatnonzero(voted == vote.verbs[at])
            voters = voters[np.argsort(-vote.weights[voters], kind="stable")]
            links = [self._links[link] for link in vote.links[voters].tolist()]
            gists: Counter[str] = Counter()
            for link, weight in zip(links, vote.weights[voters].tolist(), strict=True):
                gists[gist(link.verb, link.object)] += weight
            [(usual, weight)], verb = gists.most_common(1), links[0].verb
            text = f"{subject} {usual if weight >= TYPICAL * gists.total() else verb}".strip()
            support = [(link.other, link.event) if backward else (link.event, link.other) for link in links[:SHOWN]]
            yield Guess(verb, verb, text, float(chances[at]), list(dict.fromkeys(support)))

    def _marked(self, verbs: Collection[str | None]) -> np.ndarray:
        marks = np.zeros(len(self.numbers), dtype=bool)
        marks[[self.numbers[verb] for verb in verbs if verb in self.numbers]] = True
        return marks
