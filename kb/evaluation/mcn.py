"""`kb eval mcn`: the experiment of "Analogy-based Reasoning With Memory Networks for Future Prediction"."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from graph.lexicons import loaded_lexicons
from graph.memory_samples import PaperSamples, Triple, paper_samples
from kb.evaluation.scorers import Fold, Scorer, share_right
from kb.extras import optional
from kb.results import Report, Table
from kb.sources.glove import find_glove, read_glove
from kb.workflows.ingest.lexicons import ensure_lexicons
from kb.workspace import Workspace
from reasoning import mcn
from reasoning.errors import MissingDataError
from reasoning.prediction.vectors import Floats, sample

SPLITS = 10
SHARES = {"training": 0.5, "validation": 0.25, "test": 0.25}
MOST_PAIRS = 2_000  # the paper had 1,765
MCN = "MCN"
PEERS = ("Granroth2016", "rankSVM (RBF)")
EXAMPLES = 4
TASK = "Comparing scorers"


class RankedPair(NamedTuple):
    left: Triple
    positive: Triple
    negative: Triple


def evaluate_mcn(
    ws: Workspace,
    glove: str | Path | None = None,
    strict: bool = False,
    seed: int = 0,
    scorers: Mapping[str, Scorer] | None = None,
) -> Report:
    """With `strict`, the two events share their subject too, as in the paper. `scorers` join the comparison."""
    optional("autograd", "eval")
    optional("sklearn", "eval")
    from kb.evaluation.scorers import comparison, networks, rank_svm

    path = Path(glove) if glove else find_glove()
    samples = _samples(ws, strict)
    vectors = read_glove(
        path, {word for s in samples for event in (s.left, *s.positives, *s.negatives) for word in event}
    )
    every = [RankedPair(s.left, *rights) for s in samples for rights in product(s.positives, s.negatives)]
    every = [pair for pair in every if all(verb in vectors for _, verb, _ in pair)]
    pairs = _thinned(every, np.random.default_rng(seed))
    rule = "the strict rule (same subject and object)" if strict else "the shared-object rule"
    if len({pair.left[1] for pair in pairs}) < len(SHARES):
        raise MissingDataError(
            f"The archive gives {len(pairs)} pairs by {rule}, too few to split. Run `kb ingest reuters`."
        )
    everyone = {
        MCN: comparison.FULL,
        **networks.NETWORKS,
        **rank_svm.RANK_SVMS,
        **comparison.ABLATIONS,
        **(scorers or {}),
    }
    splits = [split_by_verb(pairs, np.random.default_rng([seed, number])) for number in range(SPLITS)]
    accuracies, predictions = _compare(ws, everyone, splits, vectors, seed)
    rows = [
        [name, *(f"{100 * np.mean(fold):.1f} ± {100 * np.std(fold, ddof=1):.1f}" for fold in np.transpose(found))]
        for name, found in accuracies.items()
    ]
    tests = {name: np.array(found)[:, 1] for name, found in accuracies.items()}
    positives, negatives = (sum(len(getattr(s, side)) for s in samples) for side in ("positives", "negatives"))
    notes = [
        f"By {rule}: {positives:,} positives and {negatives:,} negatives.",
        f"They make {len(every):,} pairs whose verbs GloVe holds, and {len(pairs):,} of those are used.",
        _verdict("is on a par with Granroth2016 and RBF rankSVM", tests, PEERS, {"level with", "ahead of"}),
        _verdict("is ahead of its four ablations", tests, list(comparison.ABLATIONS), {"ahead of"}),
    ]
    tables = [
        Table(f"Accuracy % over {SPLITS} splits with unseen left verbs", ["scorer", "validation", "test"], rows),
        _evidence(splits[0], vectors),
    ]
    listed = [
        {"split": number, "fold": fold} | pair._asdict()
        for number, split in enumerate(splits)
        for fold, members in split.items()
        for pair in members
    ]
    return Report(tables, notes, seed, {"splits": listed, "predictions": predictions})


def split_by_verb(pairs: Sequence[RankedPair], chance: np.random.Generator) -> dict[str, list[RankedPair]]:
    """Folds that share no left verb. Each verb, in random order, joins the fold that is furthest below its share."""
    by_verb = defaultdict(list)
    for pair in pairs:
        by_verb[pair.left[1]].append(pair)
    folds: dict[str, list[RankedPair]] = {name: [] for name in SHARES}
    for verb in chance.permutation(sorted(by_verb)):
        folds[min(SHARES, key=lambda name: len(folds[name]) / SHARES[name])] += by_verb[verb]
    return folds


def _samples(ws: Workspace, strict: bool) -> list[PaperSamples]:
    ensure_lexicons(ws)
    if "verbocean" not in loaded_lexicons(ws.graph):
        raise MissingDataError("The paper's data set needs VerbOcean. Load it with `kb ingest verbocean PATH`.")
    return paper_samples(ws.graph, strict)


def _thinned(pairs: Sequence[RankedPair], chance: np.random.Generator) -> list[RankedPair]:
    """At most `MOST_PAIRS`. Pairs grow with the square of an event's samples, so the commonest verbs give way first."""
    seen: dict[str, int] = defaultdict(int)
    turns = {}
    for at in chance.permutation(len(pairs)):
        seen[pairs[at].left[1]] += 1
        turns[pairs[at]] = seen[pairs[at].left[1]]
    return sorted(sorted(turns, key=lambda pair: turns[pair])[:MOST_PAIRS])


def _fold(pairs: Sequence[RankedPair], vectors: Mapping[str, Floats]) -> Fold:
    """An argument that is missing, or that GloVe lacks, is a zero vector."""
    zero = np.zeros_like(vectors[pairs[0].left[1]])
    events = np.array([[[vectors.get(word, zero) for word in event] for event in pair] for pair in pairs])
    return Fold(events[:, [0, 1]], events[:, [0, 2]])


def _compare(
    ws: Workspace,
    scorers: Mapping[str, Scorer],
    splits: Sequence[Mapping[str, list[RankedPair]]],
    vectors: Mapping[str, Floats],
    seed: int,
) -> tuple[dict[str, list[tuple[float, float]]], list[dict[str, Any]]]:
    """Each scorer's validation and test accuracy on each split, and its margin on each test pair."""
    accuracies, predictions = defaultdict(list), []
    for number, split in enumerate(splits):
        ws.reporter.progress(TASK, number, len(splits))
        training, validation, test = (_fold(split[name], vectors) for name in SHARES)
        margins = {}
        for name, scorer in scorers.items():
            score = scorer(training, validation, np.random.default_rng([seed, number]))
            margins[name] = test.margins(score)
            accuracies[name].append((validation.accuracy(score), share_right(margins[name])))
        predictions += [
            {"split": number}
            | pair._asdict()
            | {"margins": {name: float(found[at]) for name, found in margins.items()}}
            for at, pair in enumerate(split["test"])
        ]
    ws.reporter.progress(TASK, len(splits), len(splits))
    return accuracies, predictions


def _verdict(claim: str, tests: Mapping[str, Floats], rivals: Sequence[str], needed: set[str]) -> str:
    """MCN is ahead or behind when the mean difference over the splits passes two standard errors."""
    standings = {}
    for rival in rivals:
        lead = tests[MCN] - tests[rival]
        clear = abs(lead.mean()) > 2 * lead.std(ddof=1) / len(lead) ** 0.5
        standing = "level with" if not clear else "ahead of" if lead.mean() > 0 else "behind"
        standings[f"{standing} {rival} ({100 * lead.mean():+.1f})"] = standing in needed
    outcome = "holds" if all(standings.values()) else "does not hold"
    return f"The claim that MCN {claim} {outcome} here: it is {'; '.join(standings)}."


def _evidence(split: Mapping[str, list[RankedPair]], vectors: Mapping[str, Floats]) -> Table:
    """For a few test positives, the most similar remembered positive and negative, at the initial parameters."""
    memory, asked = split["training"], [split["test"][at] for at in sample(len(split["test"]), EXAMPLES)]
    verbs, (scale, bias, _) = _fold(asked, vectors).positive[:, :, 1], mcn.Parameters()
    positives, negatives = (
        mcn.supporting_evidence(
            mcn.similarity(verbs[:, 0] @ side[:, 0, 1].T, verbs[:, 1] @ side[:, 1, 1].T, scale, bias)
        )
        for side in _fold(memory, vectors)
    )
    rows = [
        [
            _written(pair.left, pair.positive),
            _written(*memory[good][:2]),
            _written(memory[bad].left, memory[bad].negative),
        ]
        for pair, good, bad in zip(asked, positives, negatives, strict=True)
    ]
    return Table("Supporting evidence", ["asked", "nearest positive", "nearest negative"], rows)


def _written(*events: Triple) -> str:
    return " → ".join(" ".join(event).strip() for event in events)
