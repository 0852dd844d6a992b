"""The verbs that may come next, each described by what memory and a language model say of it.

Most features are ratios to a verb's share of all that is remembered, so that they mean the same in any memory.
"""

from typing import NamedTuple

import numpy as np

from reasoning import mcn
from reasoning.prediction.text.chains import Chains, Steps
from reasoning.prediction.vectors import Floats, Indexes, largest

CANDIDATES = 60
COMPARISON = mcn.Parameters(scale=8.0, bias=-5.0, gamma=8.0)
OTHER_OBJECT = 0.3
WHOLE = 0.8  # the least likeness of a predicate to its own verb
OTHER_PARTICLE = 0.4  # how like "take over" "take" is
DOUBT = 40.0  # cases spread as all are, which are added to those that a lift is counted on
# How the candidates are chosen, and the ranker's first feature: the weights of a softmax over all verbs.
BLEND = {
    "share": 0.45,
    "follows": 0.6,
    "model": 0.48,
    "after verb": 0.3,
    "after like verbs": 0.2,
    "after object": 0.2,
    "topic": 0.45,
    "actor": 0.45,
    "kind of actor": 0.3,
    "alike": 0.3,
    "like the text's verbs": 0.4,
    "mentions": 0.45,
    "recency": 0.15,
}


class AskedPredicate(NamedTuple):
    """What makes a remembered fact a case of the asked event: "file suit" is none of "file for bankruptcy"."""

    particle: int  # hashed
    heads: Indexes  # hashed: the noun that belongs to its verb, and like nouns. Empty where the verb is whole
    with_head: Floats  # how like it each verb is, with one of those nouns
    apart: Floats  # and without them, or with another particle


class Situation(NamedTuple):
    """An asked event. Each array of floats has a number for each remembered verb."""

    verb: int  # -1 for one that is not remembered, or did not happen
    actor: int  # hashed, as is the object
    named: bool
    object: int
    alike: Floats  # the cosine of each verb to the event's
    predicate: AskedPredicate
    documents: Floats  # how alike each document is to the text so far
    mentions: Floats  # in the text so far
    recency: Floats  # from 1 for its last word, to 0 for none
    context: int  # its words
    model: Floats  # log probabilities of coming next: as such, as done before, as intended, and with no text
    barred: Indexes


class NextVerbs(NamedTuple):
    verbs: Indexes
    features: dict[str, Floats]


class Followers:
    def __init__(self, chains: Chains, vectors: Floats, backward: bool) -> None:
        """`vectors` has a unit row for each verb."""
        self.chains, self.steps, self._vectors = chains, Steps(chains, backward), vectors
        acts = chains.acts
        self._sought = self.steps.table.sum(axis=0)
        self._uses = self._count(acts["verb"]) + self._sought + 0.1
        self._shares = self._uses / self._uses.sum()
        self._by_kind = [self._lift(self._count(acts["verb"][acts["named"] == named])) for named in (False, True)]

    def likeness(self, situation: Situation) -> Floats:
        """For each link, how like the asked predicate the one that it starts from is."""
        (particle, heads, with_head, apart), given = situation.predicate, self.steps.given
        verbs = given["verb"]
        if len(heads):
            return np.where(np.isin(given["object"], heads), with_head[verbs], apart[verbs])
        other = (verbs == situation.verb) & (given["particle"] != particle)
        return np.where(other, OTHER_PARTICLE, situation.alike[verbs])

    def likeness_worth(self, cases: float) -> Floats:
        """For each verb, the likeness at which all the links from it count as so many cases."""
        return (cases / (self.steps.table.sum(axis=1) + 1)) ** 0.25

    def candidates(self, situation: Situation, likeness: Floats) -> NextVerbs:
        """Only verbs that did follow something."""
        features = self._features(situation, likeness)
        blend = np.sum([weight * features[name] for name, weight in BLEND.items()], axis=0)
        allowed = self._sought > 0
        allowed[situation.barred] = False
        verbs = np.flatnonzero(allowed)[largest(blend[allowed], CANDIDATES)]
        chosen = {name: np.broadcast_to(values, allowed.shape)[verbs] for name, values in features.items()}
        chosen["blend"] = blend[verbs] - np.logaddexp.reduce(blend[verbs], initial=-np.inf)
        chosen["comparison"] = self._comparison(situation.alike, verbs)
        return NextVerbs(verbs, chosen)

    def after(self, situation: Situation, likeness: Floats, other_objects: float = OTHER_OBJECT) -> Floats:
        """How much of each verb followed the very predicate. If any case has its object too, the others count less."""
        links = np.flatnonzero(self.steps.given["verb"] == situation.verb)
        same = _same(self.steps.given["object"][links], situation.object)
        weights = self.steps.strengths[links] * _attention(likeness[links] / likeness[links].max(initial=WHOLE))
        weights *= np.where(same | ~same.any(), 1, other_objects)
        return self._count(self.steps.sought["verb"][links], weights)

    def cases(self, situation: Situation, likeness: Floats, verb: int, most: int) -> tuple[Indexes, Floats]:
        """The links to `verb` that are most like the situation, and how much."""
        links = self.steps.leading_to(verb)
        given = self.steps.given[links]
        weights = self.steps.strengths[links] * (0.02 + _attention(likeness[links]))
        weights *= 0.1 + situation.documents[given["document"]] / max(situation.documents.max(), 1e-9)
        weights *= 1 + 4 * _same(given["object"], situation.object)
        weights *= 1 + 2 * _same(given["actor"], situation.actor) + (given["named"] == situation.named)
        best = largest(weights, most)
        return links[best], weights[best]

    def _features(self, situation: Situation, likeness: Floats) -> dict[str, Floats]:
        steps, acts = self.steps, self.chains.acts
        with_object = np.flatnonzero(_same(steps.given["object"], situation.object))
        model, before, intended, unprompted = situation.model
        return {
            "share": np.log(self._shares),
            "follows": np.log((self._sought + 1) / (self._shares * self._sought.sum() + 1)),
            "after verb": self._lift(self.after(situation, likeness, other_objects=1)),
            "after like verbs": self._lift(
                self._count(steps.sought["verb"], _attention(likeness, 0.3) * steps.strengths)
            ),
            "after object": self._lift(self._count(steps.sought["verb"][with_object], steps.strengths[with_object])),
            "topic": self._lift(8 * self.chains.topical(situation.documents)),
            "actor": self._lift(self._count(acts["verb"][acts["actor"] == situation.actor])),
            "kind of actor": self._by_kind[situation.named],
            "alike": situation.alike,
            "like the text's verbs": self._vectors
            @ (situation.recency @ self._vectors)
            / (situation.recency.sum() + 1),
            "mentions": np.log1p(situation.mentions),
            "recency": situation.recency,
            "context": np.array(min(situation.context, 100.0)),
            "model": np.logaddexp.reduce([model, before - 2, intended - 2]),
            "model, as intended": intended - model,
            "model, as done before": before - model,
            "model's lift": model - unprompted,
        }

    def _count(self, verbs: Indexes, weights: Floats | None = None) -> Floats:
        return np.bincount(verbs, weights, len(self.chains.verbs)).astype(float)

    def _lift(self, counts: Floats) -> Floats:
        """The log of how much commoner each verb is among these than among all. A count of one says little."""
        expected = self._shares * counts.sum()
        slack = self._shares * DOUBT + 0.5
        return np.log((counts + slack) / (expected + slack))

    def _comparison(self, alike: Floats, verbs: Indexes) -> Floats:
        """MCN's Eq. (3) from the event's verb to each of `verbs`. A link is a positive, and its reverse a negative."""
        scale, bias, gamma = COMPARISON
        cosines = self._vectors[verbs] @ self._vectors.T, alike[None]
        sought, given = (mcn.Attended.of(mcn.g(each, scale, bias), gamma) for each in cosines)
        table = self.steps.table
        return (mcn.factored_support(sought, given, table.T) - mcn.factored_support(sought, given, table))[:, 0]


def _attention(alike: Floats, most: float = 1.0) -> Floats:
    return np.minimum(np.square(np.square(alike.clip(0))), most)


def _same(hashes: Indexes, word: int) -> np.ndarray:
    return (hashes == word) & (word > 0)
