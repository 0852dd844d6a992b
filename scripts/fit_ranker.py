"""Fit kb/archive/weights.json: one model that orders sentences, and one that says how likely a span is right.

With Reuters ingested:  python scripts/fit_ranker.py benchmarks/data/questions-train.jsonl [MORE.jsonl ...]
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp
from sklearn.linear_model import LogisticRegression

from graph.settings import Settings
from kb.archive import ranking, reading
from kb.archive.answering import Archive
from kb.archive.lookup import Lookup
from kb.archive.ranking import Features
from kb.evaluation.ask import Case, holds, read_cases
from kb.workspace import Workspace
from reasoning.reporting import Reporter
from reasoning.scope import Scope

PENALTY = 0.15

Example = tuple[Features, bool]


def matrix(examples: list[Example], names: list[str]) -> np.ndarray:
    return np.array([[features[name] for name in names] for features, _ in examples])


def fit_sentences(questions: list[list[Example]]) -> dict[str, float]:
    """Maximise the probability, under a softmax over each question's sentences, of those that hold its answer."""
    usable = [examples for examples in questions if any(right for _, right in examples)]
    names = list(usable[0][0][0])
    groups = [(matrix(examples, names), np.array([right for _, right in examples])) for examples in usable]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        total, slope = PENALTY * weights @ weights, 2 * PENALTY * weights
        for rows, right in groups:
            for sign, part in ((1, rows), (-1, rows[right])):
                normaliser = logsumexp(part @ weights)
                total, slope = total + sign * normaliser, slope + sign * np.exp(part @ weights - normaliser) @ part
        return total, slope

    return dict(zip(names, minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x, strict=True))


def fit_answers(examples: list[Example]) -> dict[str, float]:
    names = list(examples[0][0])
    model = LogisticRegression(fit_intercept=False, C=0.5, max_iter=1_000)
    model.fit(matrix(examples, names), [right for _, right in examples])
    return dict(zip(names, model.coef_[0], strict=True))


def sentence_examples(case: Case, lookup: Lookup) -> list[Example]:
    return [(each.features, any(holds(each.passage.text, text) for text in case.answers)) for each in lookup.candidates]


def answer_examples(case: Case, lookup: Lookup, archive: Archive) -> Iterator[Example]:
    for candidate in reading.readable(lookup):
        for each in reading.readings(lookup, candidate, archive.read):
            yield each.features, case.accepts([each.finding.text])


def save(model: str, weights: dict[str, float]) -> None:
    rounded = {name: round(float(value), 2) for name, value in weights.items()}
    ranking.WEIGHTS.write_text(json.dumps(json.loads(ranking.WEIGHTS.read_text()) | {model: rounded}, indent=2) + "\n")
    ranking.weights.cache_clear()


def main(paths: list[str]) -> None:
    archive = Archive(Workspace(Settings.from_environment(), Reporter()))
    cases = [case for path in paths for case in read_cases(Path(path)) if case.kind != "yesno"]
    save("sentence", fit_sentences([sentence_examples(c, archive.look_up(c.question, Scope())) for c in cases]))
    examples = [each for c in cases for each in answer_examples(c, archive.look_up(c.question, Scope()), archive)]
    save("answer", fit_answers(examples))


if __name__ == "__main__":
    main(sys.argv[1:])
