"""`kb eval next`: the next verb in later documents, and the next step in unseen cases, against a bigram."""

import datetime
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple

from graph.memory_samples import StoredDocument, StoredSequence, stored_documents, stored_sequences
from kb.results import Report, Table
from kb.workflows.predict.cases.logs import THE_END
from kb.workflows.predict.forecasting import forecast
from kb.workflows.predict.phrases import normal
from kb.workflows.predict.recall import Recall
from kb.workspace import Workspace
from reasoning.errors import MissingDataError
from reasoning.scope import Scope

TOP = 10
TESTED = 0.25
SMOOTHINGS = (0.001, 1, 10, 30, 100, 300, 1_000)


class NextTrial(NamedTuple):
    event: str
    context: str
    state: str  # all that a bigram knows of it: its verb, or the step
    answer: str


class TrialSet(NamedTuple):
    title: str
    hidden: list[str]
    training: list[NextTrial]
    tests: list[NextTrial]
    by_verb: bool  # then, as in `kb predict`, the same verb again is never an answer


def evaluate_next(ws: Workspace, source: str | None = None, seed: int = 0, sample: int = 1_000) -> Report:
    whole = Recall(ws, Scope(source=source), saving=False)
    sources, chance = whole.memory.sources, random.Random(seed)
    tasks = [news_trials(stored_documents(ws.graph, sources)), _cases(stored_sequences(ws.graph, sources), chance)]
    tasks = [task for task in tasks if task.training and task.tests]
    if not tasks:
        raise MissingDataError(
            "Memory is too small to test. Add to it with `kb ingest reuters` or `kb ingest sequences`."
        )
    tables = []
    records: list[dict[str, Any]] = []
    for task in tasks:
        tests = chance.sample(task.tests, min(len(task.tests), sample))
        recall = whole.hiding(task.hidden)
        bigrams = (_row("smoothed bigram", tests, _bigram(task, tests, smoothing)) for smoothing in SMOOTHINGS)
        rows = [max(bigrams, key=itemgetter(2 if task.by_verb else 1))]
        for name, with_context in (("kb predict, event alone", False), ("kb predict, with context", True)):
            results = forecast(recall, [(item.event, item.context if with_context else None) for item in tests], TOP)
            steps = [[p for p in result.predictions if p.text != THE_END] for result in results]  # each test goes on
            ranked = [[p.verb if task.by_verb else normal(p.text) for p in found] for found in steps]
            stated = sum(p.probability for found in steps for p in found) / len(tests)
            rows.append(_row(name, tests, ranked, round(100 * stated, 1)))
            records += (
                {"task": task.title, "method": name, "event": item.event, "answer": item.answer, "predicted": guesses}
                for item, guesses in zip(tests, ranked, strict=True)
            )
        columns = ["method", "first right %", f"recall at {TOP} %", f"probability given to those {TOP} %"]
        tables.append(Table(f"{task.title} ({len(tests):,} cases)", columns, rows))
    splits = [{"task": task.title, "tested": key} for task in tasks for key in task.hidden]
    notes = ["The bigram's smoothing is the one that scores best on the test itself."]
    return Report(tables, notes, seed, {"splits": splits, "predictions": records})


def news_trials(documents: list[StoredDocument]) -> TrialSet:
    """The latest documents are tested: by date, else by the numbers in their ids."""
    documents.sort(key=lambda d: (d.date or datetime.date.min, list(map(int, re.findall(r"\d{1,18}", d.id))), d.key))
    cut = round(len(documents) * (1 - TESTED))
    training, tests = ([item for d in part for item in _successions(d)] for part in (documents[:cut], documents[cut:]))
    return TrialSet(
        "The same subject's next verb", [document.key for document in documents[cut:]], training, tests, True
    )


def _successions(document: StoredDocument) -> Iterator[NextTrial]:
    """Only a next verb in a later sentence is asked for: one in the same sentence would be in the context."""
    for event, verb, sentence, next_verb, next_sentence in document.successions:
        if next_sentence > sentence and next_verb != verb:
            yield NextTrial(event, " ".join(document.sentences[: sentence + 1]), verb, next_verb)


def _cases(sequences: list[StoredSequence], chance: random.Random) -> TrialSet:
    chance.shuffle(sequences)
    cut = round(len(sequences) * (1 - TESTED))
    training, tests = ([item for s in part for item in _transitions(s)] for part in (sequences[:cut], sequences[cut:]))
    return TrialSet("The next step", [sequence.key for sequence in sequences[cut:]], training, tests, False)


def _transitions(sequence: StoredSequence) -> Iterator[NextTrial]:
    previous = {second: first for first, second in sequence.edges}
    for first, second in sequence.edges:
        trail = [first]
        while trail[-1] in previous and len(trail) < 10:
            trail.append(previous[trail[-1]])
        step, context = sequence.steps[first], "\n".join(sequence.steps[at] for at in reversed(trail))
        yield NextTrial(step, context, normal(step), normal(sequence.steps[second]))


def _bigram(task: TrialSet, tests: Sequence[NextTrial], smoothing: float) -> list[list[str]]:
    """Counts after the same state, plus `smoothing` cases spread as the answers are overall."""
    overall = Counter(item.answer for item in task.training)
    after: dict[str, Counter[str]] = defaultdict(Counter)
    for item in task.training:
        after[item.state][item.answer] += 1
    common = dict(overall.most_common(TOP + 1))

    @cache
    def ranked(state: str) -> list[str]:
        options = {*after[state], *common} - ({state} if task.by_verb else set())
        return sorted(options, key=lambda o: (-after[state][o] - smoothing * overall[o] / len(task.training), o))[:TOP]

    return [ranked(item.state) for item in tests]


def _row(name: str, tests: Sequence[NextTrial], ranked: Sequence[list[str]], stated: float | None = None) -> list[Any]:
    hits = [sum(item.answer in found[:top] for item, found in zip(tests, ranked, strict=True)) for top in (1, TOP)]
    return [name, *(round(100 * count / len(tests), 1) for count in hits), stated]
