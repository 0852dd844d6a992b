"""What an actor does next: what followed the remembered events that are most like this one, in their context."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from kb.workflows.predict.fit import Fit
from kb.workflows.predict.fitting_events import fit_events
from kb.workflows.predict.guesses import NO_OUTLOOK, Outlook, Premise, weight_at
from kb.workflows.predict.recall import Recall
from kb.workflows.predict.situations import Situation, SituationSpace
from kb.workflows.predict.voting import NEIGHBOURS, Voters
from reasoning.prediction import followers
from reasoning.prediction.topics import WINDOW, words_of

FAR = 0.6  # with no context and a verb that is new here, an event less alike than this has no basis
LEAST_CLOSENESS = 0.8  # once it has a basis, this memory knows more than the lexicon does


def event_outlooks(recall: Recall, queries: Sequence[Premise], most: int, backward: bool) -> list[Outlook]:
    name = "previous event" if backward else "next event"
    fit = recall.fit(name, partial(fit_events, backward=backward)) if recall.edges["events"] else Fit()
    if not fit.size:
        return [NO_OUTLOOK] * len(queries)
    space = SituationSpace(recall, fit)
    contexts = [words_of(query.context)[-WINDOW:] for query in queries]
    situations = [
        Situation(space.topics.numbered(context or words_of(query.text)), query.phrase.gist, query.phrase.actor)
        for query, context in zip(queries, contexts, strict=True)
    ]
    vectors = space.asked(situations)
    near = fit.nearest(vectors, NEIGHBOURS)
    rows = np.unique(np.concatenate([neighbours.rows for neighbours in near])).tolist()
    events = [event for row in rows for event in fit.entries[row].events]
    voters = Voters(recall, fit, rows, recall.memory.event_links(events, backward))
    outlooks = []
    for query, context, situation, vector, neighbours in zip(queries, contexts, situations, vectors, near, strict=True):
        verb, informed = query.phrase.verb, situation.informed
        closeness = max(space.closeness(vector, fit.vectors[neighbours.rows], informed), informed)
        if closeness < FAR and not voters.share_verb(verb, neighbours.rows).any():
            outlooks.append(NO_OUTLOOK)
            continue
        vote = voters.vote(verb, context, neighbours)
        weights = informed * np.array(fit.values["in_context"]) + (1 - informed) * np.array(fit.values["alone"])
        guesses = voters.guesses(vote, followers.chances(vote.features, weights), query.phrase.subject, most, backward)
        outlooks.append(Outlook(weight_at(np.clip(closeness, LEAST_CLOSENESS, 1)), list(guesses)))
    return outlooks
