"""`kb eval mcn`: the experiment of "Analogy-based Reasoning With Memory Networks for Future Prediction"."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from graph.memory_samples import Triple
from kb.evaluation.mcn_pairs import (
    QUARTERS,
    PairSet,
    RankedPair,
    Split,
    archive_pairs,
    matres_pairs,
    split_by_verb,
    thinned,
)
from kb.evaluation.scorers import Fold, Scorer, credit
from kb.extras import optional
from kb.results import Report, Table
from kb.sources.glove import find_glove, read_glove
from kb.workspace import Workspace
from reasoning import mcn
from reasoning.errors import InputError, MissingDataError
from reasoning.intervals import MeanInterval, mean_interval
from reasoning.prediction.vectors import Floats, sample

SPLITS = 3 * QUARTERS  # so each pair is tested three times
MOST_PAIRS = 2_000  # the paper had 1,765
MCN, CHANCE = "MCN", "chance"
PEERS = ("Granroth2016", "rankSVM (RBF)")
EXAMPLES = 4
TASK = "Comparing scorers"


class _Trial(NamedTuple):
    """One scorer's margins on one split."""

    validation: Floats
    test: Floats


def evaluate_mcn(
    ws: Workspace,
    glove: str | Path | None = None,
    strict: bool = False,
    seed: int = 0,
    scorers: Mapping[str, Scorer] | None = None,
    matres: str | Path | None = None,
    timeml: str | Path | None = None,
    sample: int | None = None,
) -> Report:
    """With `strict`, the two events share their subject too, as in the paper. `scorers` join the comparison.

    `matres` and `timeml` are labels and their texts, which take the archive's place. `sample` pairs are used.
    """
    optional("autograd", "eval")
    from kb.evaluation.scorers import comparison, networks, rank_svm

    path = Path(glove) if glove else find_glove()
    found = _pair_set(ws, strict, matres, timeml)
    vectors = read_glove(path, {word for pair in found.pairs for event in pair[:3] for word in event})
    every = [pair for pair in found.pairs if all(verb in vectors for _, verb, _ in pair[:3])]
    pairs = thinned(every, sample or MOST_PAIRS, np.random.default_rng(seed))
    splits = [split_by_verb(pairs, np.random.default_rng([seed, n // QUARTERS]), n % QUARTERS) for n in range(SPLITS)]
    if not all(fold for split in splits for fold in split.values()):
        hint = "" if matres or sample else " Run `kb ingest reuters`."
        raise MissingDataError(f"There are {len(pairs)} pairs by {found.origin}, too few to split.{hint}")
    everyone = {MCN: comparison.FULL, **networks.NETWORKS, **rank_svm.RANK_SVMS, **comparison.ABLATIONS}
    trials = _compare(ws, everyone | dict(scorers or {}), splits, vectors, seed)
    leads = _leads(trials, splits)
    verbs = len({pair.verb for pair in pairs})
    notes = [
        f"By {found.origin}: {found.positives:,} positives and {found.negatives:,} negatives.",
        f"They make {len(every):,} pairs whose verbs GloVe holds; {len(pairs):,} are used, with {verbs:,} left verbs.",
        *found.notes,
        _verdict("beats chance", leads, [CHANCE]),
        _verdict("is as good as Granroth2016 and RBF rankSVM", leads, PEERS),
        _verdict("is ahead of its four ablations", leads, list(comparison.ABLATIONS)),
    ]
    tables = [_accuracies(trials), _evidence(splits[0], vectors), _differences(leads)]
    return Report(tables, notes, seed, _records(trials, splits))


def _pair_set(ws: Workspace, strict: bool, matres: str | Path | None, timeml: str | Path | None) -> PairSet:
    if not (matres or timeml):
        return archive_pairs(ws, strict)
    if strict or not (matres and timeml):
        raise InputError("Give both --matres, the labels, and --timeml, their texts, and leave out --strict.")
    return matres_pairs(ws, matres, timeml)


def _fold(pairs: Sequence[RankedPair], vectors: Mapping[str, Floats]) -> Fold:
    """An argument that is missing, or that GloVe lacks, is a zero vector."""
    zero = np.zeros_like(vectors[pairs[0].verb])
    events = np.array([[[vectors.get(word, zero) for word in event] for event in pair[:3]] for pair in pairs])
    return Fold(events[:, [0, 1]], events[:, [0, 2]])


def _compare(
    ws: Workspace, scorers: Mapping[str, Scorer], splits: Sequence[Split], vectors: Mapping[str, Floats], seed: int
) -> dict[str, list[_Trial]]:
    from threadpoolctl import threadpool_limits

    trials = defaultdict(list)
    for number, split in enumerate(splits):
        ws.reporter.progress(TASK, number, len(splits))
        training, validation, test = (_fold(fold, vectors) for fold in split.values())
        with threadpool_limits(1):  # the matrices are too small to share out
            for name, scorer in scorers.items():
                score = scorer(training, validation, np.random.default_rng([seed, number]))
                trials[name].append(_Trial(validation.margins(score), test.margins(score)))
    ws.reporter.progress(TASK, len(splits), len(splits))
    return trials


def _leads(trials: Mapping[str, Sequence[_Trial]], splits: Sequence[Split]) -> dict[str, MeanInterval]:
    """MCN's accuracy less each other's, in points, on the same pairs.

    Splits overlap, so they are no sample. What is resampled is left verbs, and articles where the labels are theirs.
    """
    tested = [pair for split in splits for pair in split["test"]]
    groupings = [names for names in ([p.verb for p in tested], [p.article for p in tested]) if any(names)]
    credits = {name: credit(np.concatenate([trial.test for trial in own])) for name, own in trials.items()}
    ours, rivals = credits.pop(MCN), {CHANCE: 0.5} | credits
    return {name: mean_interval(100 * (ours - theirs), groupings) for name, theirs in rivals.items()}


def _standing(lead: MeanInterval) -> str:
    return "ahead" if lead.low > 0 else "behind" if lead.high < 0 else "unsettled"


def _verdict(claim: str, leads: Mapping[str, MeanInterval], rivals: Sequence[str]) -> str:
    """One rival that is surely better refutes a claim. Else an interval that spans zero leaves it unsettled."""
    standings = {_standing(leads[rival]) for rival in rivals}
    outcome = "does not hold" if "behind" in standings else "is unsettled" if "unsettled" in standings else "holds"
    figures = ("{0.mean:+.1f} ({0.low:+.1f} to {0.high:+.1f}) over ".format(leads[rival]) + rival for rival in rivals)
    return f"The claim that MCN {claim} {outcome} here. Its lead is {'; '.join(figures)}."


def _accuracies(trials: Mapping[str, Sequence[_Trial]]) -> Table:
    def spread(margins: Sequence[Floats]) -> str:
        """The share of all pairs, and its standard deviation between splits."""
        credits = [100 * credit(each) for each in margins]
        return f"{np.concatenate(credits).mean():.1f} ± {np.std([each.mean() for each in credits], ddof=1):.1f}"

    rows = [[name, *map(spread, zip(*own, strict=True))] for name, own in trials.items()]
    return Table(f"Accuracy % over {SPLITS} splits with unseen left verbs", ["scorer", "validation", "test"], rows)


def _differences(leads: Mapping[str, MeanInterval]) -> Table:
    rows = [[name, *(round(points, 1) for points in lead), _standing(lead)] for name, lead in leads.items()]
    return Table("MCN's lead in points, with its 95% interval", ["over", "lead", "from", "to", "standing"], rows)


def _records(trials: Mapping[str, Sequence[_Trial]], splits: Sequence[Split]) -> dict[str, list[dict[str, Any]]]:
    listed = [
        {"split": number, "fold": fold} | pair._asdict()
        for number, split in enumerate(splits)
        for fold, members in split.items()
        for pair in members
    ]
    predictions = [
        {"split": number}
        | pair._asdict()
        | {"margins": {name: float(own[number].test[at]) for name, own in trials.items()}}
        for number, split in enumerate(splits)
        for at, pair in enumerate(split["test"])
    ]
    return {"splits": listed, "predictions": predictions}


def _evidence(split: Split, vectors: Mapping[str, Floats]) -> Table:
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
