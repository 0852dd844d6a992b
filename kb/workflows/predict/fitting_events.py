"""Indexing the archive's linked events, and fitting the vote to what followed the held-out ones."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from graph.memory import Article, EventLink, Mentioned
from kb.workflows.predict.fit import Entry, Fit, Neighbours
from kb.workflows.predict.phrases import common_noun, gist
from kb.workflows.predict.recall import Recall
from kb.workflows.predict.situations import Situation, SituationSpace
from kb.workflows.predict.voting import NEIGHBOURS, Voters
from reasoning.prediction import followers
from reasoning.prediction.calibration import fit_choice
from reasoning.prediction.topics import WINDOW, words_of
from reasoning.prediction.vectors import sample

HELD_CASES = 600
TASK = "Fitting the next event"


class _Case(NamedTuple):
    event: Mentioned
    held: bool
    context: Sequence[str]  # the words up to the end of its sentence
    situation: Situation


def fit_events(recall: Recall, backward: bool) -> Fit:
    progress = partial(recall.ws.reporter.progress, TASK, total=3)
    progress(0)
    fit, articles = Fit(), recall.memory.articles()
    if articles:
        with ThreadPoolExecutor(1) as pool:  # the server finds the links while this process builds the index
            links = pool.submit(recall.memory.event_links, [e.id for a in articles for e in a.events], backward)
            sentences = [list(map(words_of, article.sentences)) for article in articles]
            space = SituationSpace.of_texts(recall, fit, [list(chain(*parts)) for parts in sentences])
            cases = [case for both in zip(articles, sentences, strict=True) for case in _cases(space, *both)]
            progress(1)
            entries = [Entry(case.event.verb, {case.event.id: case.held}) for case in cases]
            fit.index(entries, space.remembered([case.situation for case in cases]))
        progress(2)
        _calibrate(recall, fit, space, [case for case in cases if case.held], links.result())
        _set_prior(fit, links.result())
    progress(3)
    return fit


def _cases(space: SituationSpace, article: Article, sentences: Sequence[list[str]]) -> Iterator[_Case]:
    words = list(chain(*sentences))
    numbered = space.topics.numbered(words)
    windows = [slice(max(end - WINDOW, 0), end) for end in accumulate(map(len, sentences))]
    contexts = [(words[window] if article.held else (), numbered[window]) for window in windows]
    for event in article.events:
        context, numbers = contexts[event.sentence]
        situation = Situation(numbers, gist(event.verb, event.object), common_noun(event.subject))
        yield _Case(event, article.held, context, situation)


def _set_prior(fit: Fit, links: Sequence[EventLink]) -> None:
    totals: dict[str, float] = defaultdict(float)
    for link in links:
        totals[link.verb] += followers.strength(link.hops, link.aside)
    fit.values["verbs"] = sorted(totals)
    fit.arrays["prior"] = followers.prior(np.array([totals[verb] for verb in sorted(totals)]))


def _calibrate(
    recall: Recall, fit: Fit, space: SituationSpace, held: Sequence[_Case], links: Sequence[EventLink]
) -> None:
    """Fit the features' weights twice: for events with their contexts, and for events alone."""
    ids = {case.event.id for case in held}
    following = {link.event: link.verb for link in links if link.hops == 1 and not link.aside and link.event in ids}
    held = [case for case in held if case.event.id in following]
    held = [held[at] for at in sample(len(held), HELD_CASES)]
    recall.look_up(case.event.verb for case in held)
    held = [case for case in held if following[case.event.id] not in recall.no_news(case.event.verb)]
    rest = [link for link in links if link.event not in ids]
    _set_prior(fit, rest)
    usable = np.array([not any(entry.events.values()) for entry in fit.all_entries()])
    voters = Voters(recall, fit, range(fit.size), rest)
    captions = [space.topics.numbered(words_of(case.event.name)) for case in held]
    alone = [
        case._replace(context=(), situation=case.situation._replace(words=caption))
        for case, caption in zip(held, captions, strict=True)
    ]
    for name, cases in (("in_context", held), ("alone", alone)):
        # A quarter of the neighbours are held out themselves.
        near = fit.nearest(space.asked([case.situation for case in cases]), NEIGHBOURS * 4 // 3) if cases else []
        features, chosen = [], []
        for case, (rows, similarities) in zip(cases, near, strict=True):
            kept = usable[rows]
            vote = voters.vote(case.event.verb, case.context, Neighbours(rows[kept], similarities[kept]))
            true = np.flatnonzero(vote.verbs == voters.numbers.get(following[case.event.id], -1))
            features.append(vote.features)
            chosen.append(true[0] if len(true) else len(vote.verbs))
        fit.values[name] = fit_choice(features, chosen, followers.DEFAULT_WEIGHTS)
