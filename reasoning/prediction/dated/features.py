"""The candidates for a party's next partner, and what earlier days say for each.

A feature is a count of earlier events that fades with age, or a share of such counts. A digit in its name is the
place of its half-life in `HALF_LIVES`.
"""

import weakref
from collections.abc import Callable
from functools import cached_property, lru_cache, partial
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


class Candidates:
    """Most lessons need only the shortlist, so its features wait until they are asked for."""

    def __init__(self, prior: Reals, shortlist: Ints, describe: Callable[[], dict[str, Reals]]) -> None:
        self.prior, self.shortlist, self._describe = prior, shortlist, describe  # the prior is of every known name

    @cached_property
    def features(self) -> dict[str, Reals]:
        return self._describe()


class Eve:
    """What is known on the eve of a day: the first `count` events. Ages are counted from the latest."""

    def __init__(self, history: History, count: int, succession: VerbSuccession) -> None:
        self.history, self.succession, self.rows = history, succession, 2 * count
        self.size = int(history.actor[: self.rows].max()) + 1
        self.age = (history.known[count - 1] - history.day[: self.rows]) / history.unit(count)
        self.fresh = np.exp2(-np.minimum(self.age / np.array(HALF_LIVES)[:, None], 60))
        self.activity = np.array([_sums(history.partner[: self.rows], each, self.size) for each in self.fresh])
        self._totals, self._anyone = self.activity.sum(axis=1), 0.01 * shares(self.activity[MONTH] + 0.01)
        self.habits = np.bincount(history.relation[: self.rows : 2] // 2, self.fresh[YEAR, ::2])  # by known verb
        pair, partners, _ = history.pairs
        self._ties = {life: np.bincount(pair[: self.rows], self.fresh[life], len(partners)) for life in (WEEK, YEAR)}
        self._roles = _Roles(history, self.fresh[YEAR], self.activity[YEAR])
        self._sort, self._circle = history.parts.sort[: self.size], history.parts.circle[: self.size]
        self._named = history.parts.named[: self.size]
        self._by_sort, self._by_kind = (np.bincount(each, self.activity[YEAR]) for each in (self._sort, self._named))
        weak = weakref.proxy(self)  # in a cycle, each past day's arrays would wait for the garbage collector
        self._usual = lru_cache(64)(partial(Eve._usual_partners, weak))
        self._around = lru_cache(16)(partial(Eve._surroundings, weak))

    def tally(self, rows: Ints, life: int) -> Reals:
        """The faded count of these rows, by partner."""
        return _sums(self.history.partner[rows], self.fresh[life, rows], self.size)

    def candidates(self, asked: Asked, favour: Reals | None = None) -> Candidates:
        """`favour` is added to the log of each name's prior when the shortlist is drawn."""
        rows = self.history.by_actor.rows(asked.actor, self.rows)
        wide = self._around(asked.name, asked.actor) | self._usual(asked.relation)
        wide["peers'"] = self._peers(asked, wide["through 3"])
        prior = self._prior(asked, rows, wide)
        shortlist = strongest(prior if favour is None else prior * np.exp(favour), SHORTLIST)
        return Candidates(prior, shortlist, partial(self._features, asked, rows, wide, prior, shortlist))

    def _prior(self, asked: Asked, rows: Ints, wide: dict[str, Reals]) -> Reals:
        """A mixture that needs no fit: the same again, what recent events lead to, and then ever wider circles."""
        relations, fresh = self.history.relation[rows], self.fresh[:, rows]
        again = (fresh[WEEK] + 0.2 * fresh[YEAR]) * (relations == asked.relation)
        led = (fresh[DAY] + 0.3 * fresh[WEEK] + 0.02 * fresh[YEAR]) * self.succession.soon(asked.relation)[relations]
        near = wide["through 1"] + wide["through 3"] + wide["circle's 2"] + wide["peers'"] + 0.3 * wide["usual 2"]
        mixed = _sums(self.history.partner[rows], shares(again, 1) + shares(led, 0.1), self.size)
        mixed += 0.2 * wide["partner 2"] + 0.5 * shares(near * np.sqrt(wide["suited"] + 0.002)) + self._anyone
        return shares(mixed * wide["kind"].clip(0.05, 1) + 0.2 * wide["usual 3"] + 0.1 * wide["akin"], 0)

    def _features(
        self, asked: Asked, rows: Ints, wide: dict[str, Reals], prior: Reals, shortlist: Ints
    ) -> dict[str, Reals]:
        features = {"prior": prior[shortlist], "place": np.arange(len(shortlist), dtype=float)}
        features |= {name: values[shortlist] for name, values in wide.items()}
        features |= self._in_general(asked.relation, shortlist) | self._in_circles(asked, rows, shortlist)
        features |= self._of_sorts(asked, rows, shortlist) | self._between(asked, rows, shortlist)
        for name in ("prior", "led 0", "led 1", "again 3", "ever 3", "through 1", "circle's 0", "usual 1"):
            features[f"{name}, of the best"] = features[name] / (features[name].max() + 1e-9)
        features["lift"] = features["suited"] / (features["verb count"] / self._totals[YEAR] + 1e-9)
        features["akin lift"] = features["akin"] / (features["activity 3"] + 1e-9)
        features["best prior"] = np.full(len(shortlist), features["prior"].max())
        return features

    def _between(self, asked: Asked, rows: Ints, shortlist: Ints) -> dict[str, Reals]:
        """From the events between the actor and each candidate."""
        places = np.full(self.size, size := len(shortlist))
        places[shortlist] = np.arange(size)
        at, relations = places[self.history.partner[rows]], self.history.relation[rows]
        fresh, age, leads = self.fresh[:, rows], self.age[rows], self.succession.leads_to(asked.relation)
        same, back = relations == asked.relation, relations == asked.relation ^ 1
        weights = {f"again {life}": each for life, each in enumerate(fresh * same)}
        weights |= {f"led {life}": each for life, each in enumerate(fresh * leads.soon[relations])}
        weights |= {f"back {life}": fresh[life] * back for life in (DAY, MONTH)}
        weights |= {f"ever {life}": fresh[life] * leads.ever[relations] for life in (WEEK, YEAR)}
        weights |= {f"alike {life}": fresh[life] * leads.alike[relations] ** 2 for life in (DAY, MONTH)}
        weights |= {"any 0": fresh[DAY], "any 3": fresh[YEAR], "compared": fresh[WEEK] * leads.comparison[relations]}
        weights["this way"] = fresh[MONTH] * (relations % 2 == asked.relation % 2)
        sums = {name: _sums(at, each, size) for name, each in weights.items()}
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
        partners, fresh, own = self.history.partner[rows], self.fresh[YEAR, rows], self.tally(rows, YEAR)
        base = fresh.sum() / self._totals[YEAR]
        sorts = _sums(self._sort[partners], fresh, len(self._by_sort)) / (self._by_sort + 5)
        # One sues a name, and raises a price.
        kinds = (_sums(self._named[partners], fresh, len(self._by_kind)) + 0.3) / (base * self._by_kind + 0.3)
        found = {f"usual {life}": self._spread(rows, life) for life in (MONTH, YEAR)}
        found |= {"usual count": own, "akin": self._roles.akin(own), "kind": kinds[self._named]}
        return found | {"suited": (own + 3 * sorts[self._sort] + base * found["kind"]) / (self.activity[YEAR] + 4)}

    def _in_general(self, relation: int, shortlist: Ints) -> dict[str, Reals]:
        """What holds of each candidate, whoever the actor is."""
        rows, activity = self.history.by_relation.rows(relation, self.rows), self.activity[:, shortlist]
        found = {f"usual {life}": self._spread(rows, life)[shortlist] for life in (DAY, WEEK)}
        found |= {f"activity {life}": each for life, each in enumerate(activity / self._totals[:, None])}
        found["verb count"] = np.full(len(shortlist), self.fresh[YEAR, rows].sum())
        return found | {"named": 1.0 * self._named[shortlist], "trend": activity[DAY] / (activity[MONTH] + 0.5)}

    def _surroundings(self, name: str, actor: int) -> dict[str, Reals]:
        """The actor's partners, their partners, and those of its circle, in any relation."""
        rows = self.history.by_actor.rows(actor, self.rows)
        found = {f"through {life}": self._onward(rows, life) for life in (WEEK, YEAR)}
        found["partner 2"] = self._spread(rows, MONTH)
        return found | {"circle's 2": self._spread(self._rows_of_circle(name, actor, rows), MONTH)}

    def _in_circles(self, asked: Asked, rows: Ints, shortlist: Ints) -> dict[str, Reals]:
        circles, theirs = self._circle[shortlist], self._rows_of_circle(asked.name, asked.actor, rows)
        return {
            "partner 1": self._spread(rows, WEEK)[shortlist],
            "partners' circle": self._circles(rows, YEAR)[circles],
            "partners' circle now": self._circles(rows, DAY)[circles],
            "same circle": 1.0 * (circles == self.history.parts.of(asked.name)[1]),
            "circle's 0": self._spread(theirs, DAY)[shortlist],
            "devotion to circle": self.tally(theirs, YEAR)[shortlist] / (self.activity[YEAR, shortlist] + 1),
            "itself": 1.0 * (shortlist == asked.actor),
        }

    def _rows_of_circle(self, name: str, actor: int, rows: Ints) -> Ints:
        """A name that stands alone takes its partners' circle."""
        circle = self.history.parts.of(name)[1]
        if len(rows) and np.count_nonzero(self._circle == circle) <= (actor >= 0):
            circle = int(self._circles(rows, YEAR).argmax())
        return self.history.parts.by_circle.rows(circle, self.rows)

    def _circles(self, rows: Ints, life: int) -> Reals:
        return _sums(self._circle[self.history.partner[rows]], shares(self.fresh[life, rows], 0.1), self.size)

    def _spread(self, rows: Ints, life: int) -> Reals:
        """Each partner's share of these rows."""
        return _sums(self.history.partner[rows], shares(self.fresh[life, rows], 0.1), self.size)

    def _onward(self, rows: Ints, life: int) -> Reals:
        """One step of a random walk, from the partners with the largest shares of these rows."""
        _, partners, starts = self.history.pairs
        portions, own = self._spread(rows, life), np.unique(self.history.partner[rows])
        through = own[strongest(portions[own], GO_BETWEENS)]
        pairs, lengths = _spans(starts, through)
        weights = self._ties[life][pairs] * (portions[through] / (self.activity[life, through] + 0.1)).repeat(lengths)
        return _sums(partners[pairs], weights, self.size)

    def _peers(self, asked: Asked, through: Reals) -> Reals:
        """What the names that share the actor's partners do in this relation."""
        rows = self.history.by_relation.rows(asked.relation, self.rows)
        actors = self.history.actor[rows]
        likeness = through[actors] / (self.activity[YEAR, actors] + 5) * (actors != asked.actor)
        return _sums(self.history.partner[rows], shares(self.fresh[YEAR, rows] * likeness, 1e-6), self.size)

    def _of_sorts(self, asked: Asked, rows: Ints, shortlist: Ints) -> dict[str, Reals]:
        """The sort of partner that the actor's own sort has in this relation, and that it has itself."""
        history, theirs = self.history, self.history.by_relation.rows(asked.relation, self.rows)
        kin = theirs[self._sort[history.actor[theirs]] == history.parts.of(asked.name)[0]]
        fitting = self.fresh[YEAR, rows] * self.succession.leads_to(asked.relation).ever[history.relation[rows]]
        weighed = {"sort's": (kin, shares(self.fresh[YEAR, kin], 1)), "own sort": (rows, shares(fitting, 0.05))}
        return {
            name: _sums(self._sort[history.partner[own]], weights, self.size)[self._sort[shortlist]]
            for name, (own, weights) in weighed.items()
        }


class _Roles:
    """How much each relation has had each partner."""

    def __init__(self, history: History, fresh: Reals, activity: Reals) -> None:
        role, relations, partners = history.roles
        held = np.flatnonzero(weights := np.bincount(role[: len(fresh)], fresh))
        self._relations, self._partners, self._weights = relations[held], partners[held], weights[held] ** 0.7
        self._starts = self._partners.searchsorted(np.arange(len(activity) + 1))
        totals = np.bincount(self._relations, self._weights)
        self._activity, self._scales = activity, 1 / np.sqrt(shares(totals) + 1e-4) / (totals + 1)

    def akin(self, counts: Reals) -> Reals:
        """Whom anyone has in the relations whose partners are like these."""
        own = np.flatnonzero(counts > 0)
        roles, lengths = _spans(self._starts, own)
        weights = self._weights[roles] * (shares(counts[own]) / (self._activity[own] + 1)).repeat(lengths)
        likeness = _sums(self._relations[roles], weights, len(self._scales)) ** 2 * self._scales
        return shares(_sums(self._partners, self._weights * likeness[self._relations], len(counts)))


def shares(counts: Reals | Ints, doubt: float = 1e-12) -> Reals:
    return counts / (counts.sum() + doubt)


def _sums(places: Ints, weights: Reals, size: int) -> Reals:
    return np.bincount(places, weights, size)[:size].astype(float, copy=False)


def _spans(starts: Ints, chosen: Ints) -> tuple[Ints, Ints]:
    """All the positions from each chosen start to the next, and how many each has."""
    lengths = starts[chosen + 1] - starts[chosen]
    return np.arange(lengths.sum()) + (starts[chosen] - lengths.cumsum() + lengths).repeat(lengths), lengths


def _least(places: Ints, values: Reals, size: int) -> Reals:
    found = np.full(size + 1, NEVER)
    np.minimum.at(found, places, values)
    return found[:size]
