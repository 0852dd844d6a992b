"""What an actor does next: what followed the remembered events that are most like this one, in their context."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from graph.memory import Article, EventLink, Mentioned
from kb.prediction.fit import Entry, Fit, Neighbours
from kb.prediction.guesses import NO_OUTLOOK, SHOWN, Guess, Outlook, Query, weight_at
from kb.prediction.phrases import gist
from kb.prediction.recall import Recall
from kb.prediction.situations import Situation, SituationSpace
from reasoning.prediction import followers
from reasoning.prediction.calibration import fit_choice
from reasoning.prediction.followers import Followers
from reasoning.prediction.topics import RECENT, WINDOW, words_of
from reasoning.prediction.vectors import Floats, Indexes, largest, sample

NEIGHBOURS = 600
FAR = 0.6  # an event less alike than this, with no context, has no basis here
HELD_CASES = 700
TASK = "Fitting the next event"


class _Asked(NamedTuple):
    situation: Situation
    verb: str | None
    words: list[str]  # its context


class _Options(NamedTuple):
    verbs: Indexes
    features: Floats  # a row a verb, and a last one for "something else"
    links: Indexes
    votes: Floats  # one a link


class _Links:
    """The links from some rows of the index, as arrays."""

    def __init__(self, fit: Fit, rows: Sequence[int], found: Sequence[EventLink]) -> None:
        row_of = {event: row for row in rows for event in fit.entries[row].events}
        self.links = sorted(
            (link for link in found if link.event in row_of), key=lambda k: (row_of[k.event], k.hops, k.verb)
        )
        self.verbs = sorted({link.verb for link in self.links})
        self.numbers = {verb: number for number, verb in enumerate(self.verbs)}
        self.followers = Followers(
            np.array([row_of[link.event] for link in self.links], dtype=int),
            np.array([self.numbers[link.verb] for link in self.links], dtype=int),
            np.array([followers.strength(link.hops, link.aside) for link in self.links]),
        )
        known = dict(zip(fit.values["verbs"], fit.arrays["prior"].tolist(), strict=True))
        self.prior = np.array([known.get(verb, followers.RAREST) for verb in self.verbs])

    def marked(self, verbs: set[str | None] | frozenset[str]) -> np.ndarray:
        marks = np.zeros(len(self.verbs), dtype=bool)
        marks[[self.numbers[verb] for verb in verbs if verb in self.numbers]] = True
        return marks


def event_outlooks(recall: Recall, queries: Sequence[Query], most: int, backward: bool) -> list[Outlook]:
    name = "previous event" if backward else "next event"
    fit = recall.fit(name, partial(_fit, backward=backward)) if recall.edges["events"] else Fit()
    if not fit.size:
        return [NO_OUTLOOK] * len(queries)
    space = SituationSpace(recall, fit)
    asked = [_asked(space, query) for query in queries]
    vectors = space.asked([case.situation for case in asked])
    near = fit.nearest(vectors, NEIGHBOURS)
    rows = np.unique(np.concatenate([neighbours.rows for neighbours in near])).tolist()
    links = _Links(fit, rows, recall.memory.event_links((e for row in rows for e in fit.entries[row].events), backward))
    outlooks = []
    for query, case, vector, neighbours in zip(queries, asked, vectors, near, strict=True):
        informed = case.situation.informed
        closeness = max(space.closeness(vector, fit.vectors[neighbours.rows], informed), informed)
        if closeness < FAR and not any(_verb(fit, row) == case.verb for row in neighbours.rows):
            outlooks.append(NO_OUTLOOK)
            continue
        options = _options(recall, fit, links, case, neighbours)
        weights = informed * np.array(fit.values["in_context"]) + (1 - informed) * np.array(fit.values["alone"])
        guesses = _guesses(query, links, options, followers.chances(options.features, weights), most, backward)
        outlooks.append(Outlook(weight_at(max(min(closeness, 1), FAR + 0.15)), list(guesses)))
    return outlooks


def _asked(space: SituationSpace, query: Query) -> _Asked:
    words = words_of(query.context)
    situation = Situation(space.topics.numbered(words or words_of(query.text)), query.phrase.gist, query.phrase.actor)
    return _Asked(situation, query.phrase.verb, words[-WINDOW:])


def _verb(fit: Fit, row: int) -> str:
    return fit.entries[row].key


def _options(recall: Recall, fit: Fit, links: _Links, case: _Asked, neighbours: Neighbours) -> _Options:
    same_verb = np.array([_verb(fit, row) == case.verb for row in neighbours.rows.tolist()], dtype=bool)
    used, votes = links.followers.votes(neighbours.rows, followers.attention(neighbours.similarities, same_verb))
    totals = np.bincount(links.followers.verbs[used], votes, len(links.verbs))
    verbs = np.flatnonzero((totals > 0) & ~links.marked(recall.no_news(case.verb)))
    stated = list(map(recall.reader.verb_of, case.words))
    mentioned, recent = links.marked(set(stated)), links.marked(set(stated[-RECENT:]))
    return _Options(
        verbs, followers.features(totals[verbs], links.prior[verbs], mentioned[verbs], recent[verbs]), used, votes
    )


def _guesses(
    query: Query, links: _Links, options: _Options, chances: Floats, most: int, backward: bool
) -> Iterator[Guess]:
    voted = links.followers.verbs[options.links]
    for at in largest(chances, most):
        voters = np.flatnonzero(voted == options.verbs[at])
        best = [links.links[link] for link in options.links[voters[largest(options.votes[voters], SHOWN)]]]
        text = f"{query.phrase.subject} {gist(best[0].verb, best[0].object)}".strip()
        support = [(link.other, link.event) if backward else (link.event, link.other) for link in best]
        yield Guess(best[0].verb, best[0].verb, text, float(chances[at]), list(dict.fromkeys(support)))


class _Remembered(NamedTuple):
    event: Mentioned
    article: Article
    words: list[str]  # the whole article's
    end: int  # of the event's sentence among them
    situation: Situation


def _fit(recall: Recall, backward: bool) -> Fit:
    progress = partial(recall.ws.reporter.progress, TASK, total=4)
    progress(0)
    fit, articles = Fit(), recall.memory.articles()
    if articles:
        found = recall.memory.event_links((event.id for article in articles for event in article.events), backward)
        progress(1)
        sentences = [list(map(words_of, article.sentences)) for article in articles]
        documents = [[word for words in article for word in words] for article in sentences]
        space = SituationSpace.of_texts(recall, fit, documents)
        remembered = []
        for article, parts, words in zip(articles, sentences, documents, strict=True):
            numbered, ends = space.topics.numbered(words), np.cumsum(list(map(len, parts))).tolist()
            for event in article.events:
                end = ends[event.sentence]
                situation = Situation(
                    numbered[:end], gist(event.verb, event.object), event.subject and event.subject.lower()
                )
                remembered.append(_Remembered(event, article, words, end, situation))
        progress(2)
        entries = [Entry(case.event.verb, {case.event.id: case.article.held}) for case in remembered]
        fit.index(entries, space.remembered([case.situation for case in remembered]))
        progress(3)
        _calibrate(recall, fit, space, remembered, found)
    progress(4)
    return fit


def _set_prior(fit: Fit, found: Sequence[EventLink]) -> None:
    totals: dict[str, float] = defaultdict(float)
    for link in found:
        totals[link.verb] += followers.strength(link.hops, link.aside)
    fit.values["verbs"] = sorted(totals)
    fit.arrays["prior"] = followers.prior(np.array([totals[verb] for verb in sorted(totals)]))


def _calibrate(
    recall: Recall, fit: Fit, space: SituationSpace, remembered: Sequence[_Remembered], found: Sequence[EventLink]
) -> None:
    """Fit the features' weights to what followed held-out events, with their contexts and without."""
    held = {case.event.id: case for case in remembered if case.article.held}
    following = {link.event: link.verb for link in found if link.hops == 1 and not link.aside and link.event in held}
    cases = [case for event, case in held.items() if event in following]
    cases = [cases[at] for at in sample(len(cases), HELD_CASES)]
    recall.look_up(case.event.verb for case in cases)
    cases = [case for case in cases if following[case.event.id] not in recall.no_news(case.event.verb)]
    rest = [link for link in found if link.event not in held]
    _set_prior(fit, rest)
    entries = fit.all_entries()
    usable = np.array([not any(entry.events.values()) for entry in entries])
    links = _Links(fit, range(len(entries)), rest)
    settings = {
        "in_context": [_Asked(c.situation, c.event.verb, c.words[max(c.end - WINDOW, 0) : c.end]) for c in cases],
        "alone": [
            _Asked(c.situation._replace(words=space.topics.numbered(words_of(c.event.name))), c.event.verb, [])
            for c in cases
        ],
    }
    for name, asked in settings.items():
        near = fit.nearest(space.asked([case.situation for case in asked]), NEIGHBOURS * 4 // 3) if asked else []
        features, chosen = [], []
        for case, query, (rows, similarities) in zip(cases, asked, near, strict=True):
            options = _options(recall, fit, links, query, Neighbours(rows[usable[rows]], similarities[usable[rows]]))
            true = np.flatnonzero(options.verbs == links.numbers.get(following[case.event.id], -1))
            features.append(options.features)
            chosen.append(true[0] if len(true) else len(options.verbs))
        fit.values[name] = fit_choice(features, chosen, followers.DEFAULT_WEIGHTS)
    _set_prior(fit, found)
