"""The candidates for a party's next partner, and what earlier days say for each.

A feature is a count of earlier events that fades with age, or a share of such counts. A digit in its name is the
place of its half-life in `HALF_LIVES`.
"""

import weakref
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from reasoning.prediction.dated.history import History, Ints, Reals, strongest
from reasoning.prediction.dated.succession import VerbSuccession

HALF_LIVES = (1, 5, 30, 300)  # in the history's unit of time
DAY, WEEK, MONTH, YEAR = range(len(HALF_LIVES))
SHORTLIST = 100
GO_BETWEENS = 20
NEVER = 10_000.0

_SHARED = ("again 1", "again 2", "again 3", "led 0", "led 1", "led 2", "ever 1", "ever 3", "alike 2", "any 0")


class Asked(NamedTuple):
    name: str
    actor: int  # -1 for a name that is not known yet
    relation: int  # -2 or -1 for a verb that is not


class Candidates(NamedTuple):
    prior: Reals  # for every known name; they sum to 1
    shortlist: Ints
    features: dict[str, Reals]  # for the shortlist


class Eve:
    """What is known on the eve of a day: the first `count` events. Ages are counted from the latest."""

    def __init__(self, history: History, count: int, succession: VerbSuccession) -> None:
        self.history, self.succession, self.rows = history, succession, 2 * count
        self.size = int(history.actor[: self.rows].max()) + 1
        self.age = (history.known[count - 1] - history.day[: self.rows]) / history.unit(count)
        self.fresh = np.exp2(-np.minimum(self.age / np.array(HALF_LIVES)[:, None], 60))
        self.activity = self.tally(history.partner[: self.rows], self.fresh)
        self.habits = np.bincount(history.relation[: self.rows : 2] // 2, self.fresh[YEAR, ::2])  # by known verb
        pair, partners, _ = history.pairs
        self._ties = {life: np.bincount(pair[: self.rows], self.fresh[life], len(partners)) for life in (WEEK, YEAR)}
        role, relations, partners = history.roles
        held = np.flatnonzero(weights := np.bincount(role[: self.rows], self.fresh[YEAR]))
        self._roles = relations[held], partners[held], weights[held] ** 0.7
        self._sort, self._circle = history.parts.sort[: self.size], history.parts.circle[: self.size]
        self._named = history.parts.named[: self.size]
        weak = weakref.proxy(self)  # in a cycle, each past day's arrays would wait for the garbage collector
        self._usual = lru_cache(64)(partial(Eve._usual_partners, weak))
        self._around = lru_cache(16)(partial(Eve._surroundings, weak))

    def tally(self, names: Ints, weights: Reals) -> Reals:
        """For each row of weights, their sum by name."""
        return np.array([np.bincount(names, each, self.size) for each in weights], float)

    def candidates(self, asked: Asked, favour: Reals | float = 0.0) -> Candidates:
        """`favour` is added to the log of each name's prior when the shortlist is drawn."""
        history, rows = self.history, self.history.by_actor.rows(asked.actor, self.rows)
        partners, relations, fresh = history.partner[rows], history.relation[rows], self.fresh[:, rows]
        leads, same = self.succession.leads_to(asked.relation), relations == asked.relation
        usual, around = self._usual(asked.relation), self._around(asked.name, asked.actor)
        own = {
            "again": self.tally(partners[same], fresh[:, same]),
            "led": self.tally(partners, fresh * leads.soon[relations]),
        }
        wide = around | usual | self._alike(asked, partners, fresh[YEAR] * leads.ever[relations])
        prior = self._prior(own, wide)
        shortlist = strongest(prior * np.exp(favour), SHORTLIST)
        features = {"prior": prior[shortlist], "place": np.arange(len(shortlist), dtype=float)}
        features |= {name: values[shortlist] for name, values in wide.items()}
        features |= {f"activity {life}": each[shortlist] / each.sum() for life, each in enumerate(self.activity)}
        features |= self._between(asked, rows, shortlist, own)
        for name in ("prior", "led 0", "led 1", "again 3", "ever 3", "through 1", "circle's 0", "usual 1"):
            features[f"{name}, of the best"] = features[name] / (features[name].max() + 1e-9)
        features["akin lift"] = features["akin"] / (features["activity 3"] + 1e-9)
        features["trend"] = self.activity[DAY, shortlist] / (self.activity[MONTH, shortlist] + 0.5)
        features["best prior"] = np.full(len(shortlist), features["prior"].max())
        return Candidates(prior, shortlist, features)

    def _prior(self, own: dict[str, Reals], wide: dict[str, Reals]) -> Reals:
        """A mixture that needs no fit: the same again, what recent events lead to, and then ever wider circles."""
        again, led = own["again"], own["led"]
        near = wide["through 1"] + wide["through 3"] + wide["circle's 2"] + wide["peers'"] + 0.3 * wide["usual 2"]
        suited = np.sqrt(wide["suited"] + 0.002)
        mixed = shares(again[WEEK] + 0.2 * again[YEAR], 1) + shares(led[DAY] + 0.3 * led[WEEK] + 0.02 * led[YEAR], 0.1)
        mixed += 0.2 * wide["partner 2"] + 0.5 * shares(near * suited) + 0.01 * shares(self.activity[MONTH] + 0.01)
        return shares(mixed * wide["kind"].clip(0.05, 1) + 0.2 * wide["usual 3"] + 0.1 * wide["akin"], 0)

    def _between(self, asked: Asked, rows: Ints, shortlist: Ints, own: dict[str, Reals]) -> dict[str, Reals]:
        """From the events between the actor and each candidate."""
        places = np.full(self.size, size := len(shortlist))
        places[shortlist] = np.arange(size)
        at, relations = places[self.history.partner[rows]], self.history.relation[rows]
        fresh, age, leads = self.fresh[:, rows], self.age[rows], self.succession.leads_to(asked.relation)
        same, back = relations == asked.relation, relations == asked.relation ^ 1
        sums = {f"{name} {life}": each[shortlist] for name, lives in own.items() for life, each in enumerate(lives)}
        weights = {f"back {life}": fresh[life] * back for life in (DAY, MONTH)}
        weights |= {f"ever {life}": fresh[life] * leads.ever[relations] for life in (WEEK, YEAR)}
        weights |= {f"alike {life}": fresh[life] * leads.alike[relations] ** 2 for life in (DAY, MONTH)}
        weights |= {"any 0": fresh[DAY], "any 3": fresh[YEAR], "compared": fresh[WEEK] * leads.comparison[relations]}
        weights["this way"] = fresh[MONTH] * (relations % 2 == asked.relation % 2)
        sums |= {name: np.bincount(at, each, size + 1)[:size].astype(float) for name, each in weights.items()}
        found = sums | {f"{name}, share": shares(sums[name], 0.01) for name in _SHARED}
        found["fits the pair"] = sums["ever 3"] / (sums["any 3"] + 0.5)
        found["again in the pair"] = sums["again 3"] / (sums["any 3"] + 1)
        found["devotion"] = sums["any 3"] / (self.activity[YEAR, shortlist] + 1)
        found["devotion now"] = sums["any 0"] / (self.activity[DAY, shortlist] + 0.1)
        found["since"], found["since again"] = _least(at, age, size), _least(at[same], age[same], size)
        found["first"] = -_least(at, -age, size)
        found["best lead"] = -_least(at, -fresh[WEEK] * leads.soon[relations], size).clip(max=0)
        overall = {"busy": fresh[YEAR].sum(), "busy now": fresh[DAY].sum(), "does it": fresh[YEAR, same].sum()}
        overall["repeats"] = leads.soon[asked.relation]
        return found | {name: np.full(size, value) for name, value in overall.items()}

    def _usual_partners(self, relation: int) -> dict[str, Reals]:
        """Whom anyone has in this relation."""
        rows = self.history.by_relation.rows(relation, self.rows)
        counts = self.tally(self.history.partner[rows], self.fresh[:, rows])
        found = {f"usual {life}": shares(each, 0.1) for life, each in enumerate(counts)}
        own, overall = counts[YEAR], self.activity[YEAR]
        base = own.sum() / overall.sum()
        sorts = np.bincount(self._sort, own) / (np.bincount(self._sort, overall) + 5)
        # One sues a name, and raises a price.
        kind = ((np.bincount(self._named, own) + 0.3) / (base * np.bincount(self._named, overall) + 0.3))[self._named]
        suited = (own + 3 * sorts[self._sort] + base * kind) / (overall + 4)
        found |= {"usual count": own, "verb count": np.full(self.size, own.sum()), "akin": self._akin(own)}
        return found | {"suited": suited, "lift": suited / (base + 1e-9), "kind": kind, "named": 1.0 * self._named}

    def _akin(self, counts: Reals) -> Reals:
        """Whom anyone has in the relations whose partners are like these."""
        relations, partners, weights = self._roles
        totals = np.bincount(relations, weights)
        shared = np.bincount(relations, weights * (shares(counts) / (self.activity[YEAR] + 1))[partners])
        likeness = shared**2 / np.sqrt(shares(totals) + 1e-4)
        return shares(np.bincount(partners, weights * (likeness / (totals + 1))[relations], self.size))

    def _surroundings(self, name: str, actor: int) -> dict[str, Reals]:
        """The actor's partners, their partners, and those of its circle, in any relation."""
        history, rows = self.history, self.history.by_actor.rows(actor, self.rows)
        counts = self.tally(history.partner[rows], self.fresh[:, rows])
        found = {f"partner {life}": shares(counts[life], 0.1) for life in (WEEK, MONTH)}
        found |= {f"through {life}": self._onward(shares(counts[life], 0.1), life) for life in (WEEK, YEAR)}
        circles = np.bincount(self._circle, shares(counts[YEAR], 0.1))
        found["partners' circle"] = circles[self._circle]
        found["partners' circle now"] = np.bincount(self._circle, shares(counts[DAY], 0.1))[self._circle]
        circle = history.parts.of(name)[1]
        found["same circle"] = (self._circle == circle).astype(float)
        if found["same circle"].sum() <= (actor >= 0) and len(rows):  # a name that stands alone takes its partners'
            circle = int(circles.argmax())
        rows = history.parts.by_circle.rows(circle, self.rows)
        counts = self.tally(history.partner[rows], self.fresh[:, rows])
        found |= {f"circle's {life}": shares(counts[life], 0.1) for life in (DAY, MONTH)}
        found["devotion to circle"] = counts[YEAR] / (self.activity[YEAR] + 1)
        found["itself"] = (np.arange(self.size) == actor).astype(float)
        return found

    def _onward(self, portions: Reals, life: int) -> Reals:
        """One step of a random walk, from the names with the largest shares."""
        _, partners, starts = self.history.pairs
        through = strongest(portions, GO_BETWEENS)
        lengths = starts[through + 1] - starts[through]
        pairs = np.arange(lengths.sum()) + (starts[through] - lengths.cumsum() + lengths).repeat(lengths)
        weights = self._ties[life][pairs] * (portions[through] / (self.activity[life, through] + 0.1)).repeat(lengths)
        return np.bincount(partners[pairs], weights, self.size)[: self.size].astype(float)

    def _alike(self, asked: Asked, partners: Ints, fitting: Reals) -> dict[str, Reals]:
        """What names like the actor do in this relation, and the sort of partner that it has itself."""
        history, rows = self.history, self.history.by_relation.rows(asked.relation, self.rows)
        actors, theirs, fresh = history.actor[rows], history.partner[rows], self.fresh[YEAR, rows]
        around, sort = self._around(asked.name, asked.actor), history.parts.of(asked.name)[0]
        likeness = around["through 3"][actors] / (self.activity[YEAR, actors] + 5) * (actors != asked.actor)
        peers = np.bincount(theirs, fresh * likeness, self.size)
        kin = self._sort[actors] == sort
        return {
            "peers'": shares(peers, 1e-6),
            "sort's": np.bincount(self._sort[theirs[kin]], shares(fresh[kin], 1), self.size)[self._sort],
            "own sort": np.bincount(self._sort[partners], shares(fitting, 0.05), self.size)[self._sort],
        }


def shares(counts: Reals | Ints, doubt: float = 1e-12) -> Reals:
    return counts / (counts.sum() + doubt)


def _least(places: Ints, values: Reals, size: int) -> Reals:
    found = np.full(size + 1, NEVER)
    np.minimum.at(found, places, values)
    return found[:size]
