"""`kb eval order`: which of two steps comes first, in stored scenarios that memory is not shown."""

import random
from collections.abc import Iterator, Sequence
from typing import Any

import networkx as nx
import numpy as np

from graph.memory_samples import StoredSequence, stored_sequences
from kb.results import Report, Table
from kb.workflows.predict.ordering import order_pairs
from kb.workflows.predict.phrases import normal
from kb.workflows.predict.recall import Recall
from kb.workspace import Workspace
from reasoning.calibration import calibration_error
from reasoning.errors import MissingDataError
from reasoning.scope import Scope

FOLDS = 3
PAIRS_PER_FOLD = 2_500


def evaluate_order(ws: Workspace, source: str | None = None, seed: int = 0) -> Report:
    """Cross-validate by scenario: sequences of one name share a fold, and each fold is fitted afresh."""
    recall = Recall(ws, Scope(source=source), saving=False)
    sequences = stored_sequences(ws.graph, recall.memory.sources)
    names = sorted({normal(sequence.name) for sequence in sequences})
    if len(names) < FOLDS:
        raise MissingDataError(f"This needs {FOLDS} or more scenarios or cases. Add them with `kb ingest sequences`.")
    chance = random.Random(seed)
    chance.shuffle(names)
    folds = {name: at % FOLDS for at, name in enumerate(names)}
    records: list[dict[str, Any]] = []
    for fold in range(FOLDS):
        tested = [sequence for sequence in sequences if folds[normal(sequence.name)] == fold]
        seen = {normal(step) for s in sequences if folds[normal(s.name)] != fold for step in s.steps.values()}
        pairs = sorted(pair for sequence in tested for pair in _pairs(sequence))
        pairs = chance.sample(pairs, min(len(pairs), PAIRS_PER_FOLD))
        results = order_pairs(recall.hiding([sequence.key for sequence in tested]), [pair[:2] for pair in pairs])
        records += (
            {"fold": fold, "a": a, "b": b, "hops": hops, "goal": goal, "a_first": result.a_first}
            | {"new": not seen & {normal(a), normal(b)}}
            for (a, b, hops, goal), result in zip(pairs, results, strict=True)
        )
    groups = {
        "all": records,
        "neither step's wording is in memory": [record for record in records if record["new"]],
        "neither step is the scenario's title": [record for record in records if not record["goal"]],
        "adjacent steps": [record for record in records if record["hops"] == 1],
    }
    rows = [_row(name, group) for name, group in groups.items() if group]
    return Report(
        [Table("Which step comes first", ["pairs", "count", "accuracy %", "calibration error"], rows)],
        [f"{len(sequences):,} sequences in {FOLDS} folds. An answer of exactly 0.5 counts as half right."],
        seed,
        {"splits": [{"scenario": name, "fold": fold} for name, fold in folds.items()], "predictions": records},
    )


def _pairs(sequence: StoredSequence) -> Iterator[tuple[str, str, int, bool]]:
    """Every two steps that the sequence orders, how far apart they are, and whether one is its title."""
    for first, distances in nx.all_pairs_shortest_path_length(nx.DiGraph(sequence.edges), cutoff=20):
        for second, hops in distances.items():
            a, b = sequence.steps[first], sequence.steps[second]
            if normal(a) != normal(b):
                yield a, b, hops, normal(sequence.name) in (normal(a), normal(b))


def _row(name: str, records: Sequence[dict[str, Any]]) -> list[Any]:
    truth = np.array([record["a_first"] for record in records])
    accuracy = (np.sign(truth - 0.5).mean() + 1) / 2
    error = calibration_error(each for chance in truth for each in ((chance, True), (1 - chance, False)))
    return [name, len(records), round(100 * float(accuracy), 1), round(error, 3)]
