"""`kb eval order`: which of two steps comes first, in stored scenarios that memory is not shown."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import networkx as nx
import numpy as np

from graph.memory_samples import StoredSequence, stored_sequences
from kb.language.lexicon import words as w
from kb.results import Report, Table
from kb.sources.inputs import input_files
from kb.sources.options import ReadOptions
from kb.sources.sequences import read_file
from kb.workflows.predict.ordering import order_pairs
from kb.workflows.predict.phrases import normal
from kb.workflows.predict.recall import Recall
from kb.workspace import Workspace
from reasoning.calibration import calibration_error
from reasoning.errors import MissingDataError
from reasoning.scope import Scope

FOLDS = 3
BASELINE, ALONE, IN_CONTEXT = "the first word's usual place", "kb order", "kb order --context"

Record = dict[str, Any]


class OrderTrial(NamedTuple):
    """Two steps in their true order."""

    a: str
    b: str
    scenario: str  # empty for a log's case, whose name is one word
    wording: str = "as written"


def evaluate_order(
    ws: Workspace, path: str | Path | None = None, source: str | None = None, seed: int = 0, sample: int = 1_200
) -> Report:
    """On the scripts at `path`; or else by scenario: sequences of one name share a fold, and each is fitted afresh."""
    recall, chance = Recall(ws, Scope(source=source), saving=False), random.Random(seed)
    stored = stored_sequences(ws.graph, recall.memory.sources)
    folds = [list(_read(path))] if path else _folds(stored, chance)
    records: list[Record] = []
    for number, tested in enumerate(folds):
        trials = sorted(trial for sequence in tested for trial in _trials(sequence))
        trials = chance.sample(trials, min(len(trials), math.ceil(sample / len(folds))))
        cut = [] if path else [OrderTrial(terse(a), terse(b), name, "cut short") for a, b, name, _ in trials if name]
        trials += [trial for trial in cut if trial.a != trial.b]
        hidden = {sequence.key for sequence in tested}
        known = [sequence for sequence in stored if sequence.key not in hidden]
        records += ({"fold": number} | record for record in _judged(recall.hiding(hidden), known, trials))
    if not records:
        raise MissingDataError("There are no two steps in a known order to test on.")
    groups = dict.fromkeys((record["wording"], record["method"]) for record in records)
    rows = [
        [*group, *_scores([r["a_first"] for r in records if (r["wording"], r["method"]) == group])] for group in groups
    ]
    splits = [{"scenario": sequence.name, "fold": at} for at, fold in enumerate(folds) for sequence in fold]
    return Report(
        [
            Table(
                "Which step comes first", ["steps", "method", "pairs", "accuracy %", "calibration error"], sorted(rows)
            )
        ],
        ["A step that repeats its scenario is not tested. An answer of exactly 0.5 counts as half right."],
        seed,
        {"splits": splits, "predictions": records},
    )


def terse(step: str) -> str:
    """Its first two words, less any determiner and a preposition that is left dangling.

    >>> terse("Get on the train."), terse("wait for the bus"), terse("stir the hot soup")
    ('get on', 'wait', 'stir hot')
    """
    words = [word for word in normal(step).split() if word not in w.SPECIFIERS][:2] or [step]
    return words[0] if words[-1] in w.PREPOSITIONS - w.PARTICLES else " ".join(words)


def _read(path: str | Path) -> Iterator[StoredSequence]:
    for file in input_files(path, None, ReadOptions()):
        for script in read_file(file, ReadOptions()):
            name = script.name or script.id or ""
            yield StoredSequence("", script.id, name, dict(enumerate(script.steps)), list(script.edges))


def _folds(sequences: Sequence[StoredSequence], chance: random.Random) -> list[list[StoredSequence]]:
    names = sorted({normal(sequence.name) for sequence in sequences})
    if len(names) < FOLDS:
        raise MissingDataError(f"This needs {FOLDS} or more scenarios or cases. Add them with `kb ingest sequences`.")
    chance.shuffle(names)
    folds = {name: at % FOLDS for at, name in enumerate(names)}
    return [[sequence for sequence in sequences if folds[normal(sequence.name)] == fold] for fold in range(FOLDS)]


def _trials(sequence: StoredSequence) -> Iterator[OrderTrial]:
    """Every two steps that the sequence orders."""
    for first, distances in nx.all_pairs_shortest_path_length(nx.DiGraph(sequence.edges), cutoff=20):
        for second in distances:
            a, b = sequence.steps[first], sequence.steps[second]
            if normal(a) != normal(b) and normal(sequence.name) not in (normal(a), normal(b)):
                yield OrderTrial(a, b, sequence.name if " " in sequence.name else "")


def _judged(recall: Recall, known: Sequence[StoredSequence], trials: Sequence[OrderTrial]) -> Iterator[Record]:
    found = {
        BASELINE: _by_first_word(known, trials),
        ALONE: [result.a_first for result in order_pairs(recall, [trial[:2] for trial in trials])],
    }
    if any(trial.scenario for trial in trials):
        found[IN_CONTEXT] = [result.a_first for result in order_pairs(recall, [trial[:3] for trial in trials])]
    for method, chances in found.items():
        yield from (t._asdict() | {"method": method, "a_first": p} for t, p in zip(trials, chances, strict=True))


def _by_first_word(known: Sequence[StoredSequence], trials: Sequence[OrderTrial]) -> list[float]:
    """By how often a step that opens with the same word was the earlier of two."""

    def word(step: str) -> str:
        return normal(step).partition(" ")[0]

    pairs = [trial for sequence in known for trial in _trials(sequence)]
    earlier, later = Counter(word(trial.a) for trial in pairs), Counter(word(trial.b) for trial in pairs)
    odds = [[(earlier[word(step)] + 5) / (later[word(step)] + 5) for step in trial[:2]] for trial in trials]
    return [a / (a + b) for a, b in odds]


def _scores(chances: Sequence[float]) -> list[float]:
    """From the probabilities that were given to the true order."""
    accuracy = (np.sign(np.array(chances) - 0.5).mean() + 1) / 2
    error = calibration_error(each for chance in chances for each in ((chance, True), (1 - chance, False)))
    return [len(chances), round(100 * float(accuracy), 1), round(error, 3)]
