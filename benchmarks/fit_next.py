"""Fit the ranker of the next verb: python -m benchmarks.fit_next HOME[:SOURCE]...

Each corpus is cut in time as `kb eval next` cuts it. Its later events are asked of memories of several sizes, with and
without their context, so that the trees learn what holds for any memory.
"""

import json
import os
import random
import sys
from collections.abc import Iterator

from graph.memory_samples import stored_documents
from kb import KnowledgeBase, Scope
from kb.evaluation.next import news_trials
from kb.workflows.predict.forecasting import read_premise
from kb.workflows.predict.recall import Recall
from kb.workflows.predict.text.outlooks import RANKER
from kb.workflows.predict.text.situations import Situations
from reasoning.prediction.text.features import NextVerbs
from reasoning.prediction.text.ranking import fit_ranker

TRIALS = 1_200  # of a corpus
SIZES = (100, 1_500, 20_000)  # documents in memory


def lessons(corpus: str) -> Iterator[tuple[NextVerbs, int]]:
    os.environ["KB_HOME"], _, source = corpus.partition(":")
    with KnowledgeBase() as kb:
        whole = Recall(kb._ws, Scope(source=source or None))
        documents = stored_documents(kb._ws.graph, whole.memory.sources)
        task, chance = news_trials(documents), random.Random(0)
        trials = chance.sample(task.tests, min(len(task.tests), TRIALS))
        earlier = sorted({document.key for document in documents} - set(task.hidden))
        for size in sorted({min(size, len(earlier)) for size in SIZES}):
            situations = Situations(whole.hiding([*task.hidden, *earlier[size:]]), backward=False)
            asked = [(trial, trial.context) for trial in trials] + [(trial, None) for trial in trials[::3]]
            premises = [read_premise(whole, trial.event, context) for trial, context in asked]
            for (trial, _), situation in zip(asked, situations.of(whole, premises), strict=True):
                followers = situations.followers
                candidates = followers.candidates(situation, followers.likeness(situation))
                yield candidates, followers.chains.numbers.get(trial.answer, -1)


if __name__ == "__main__":
    forest = fit_ranker([lesson for corpus in sys.argv[1:] for lesson in lessons(corpus)])
    RANKER.write_text(json.dumps(forest, separators=(",", ":")).replace("]],", "]],\n") + "\n")
