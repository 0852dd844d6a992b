"""Fit the sentence ranker and the judge on the training parts of all the question sets together.

python3 run.py python -m benchmarks.fit_judge HOMES [--ablate]

HOMES is a folder for the sets' knowledge bases. With --ablate nothing is written: the judge is fitted again without
each proposer or model in turn, and scored on the test parts.
"""

import argparse
import json
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np
from scipy.special import logit, softmax
from sklearn.linear_model import LogisticRegression

from benchmarks.question_sets import SETS, QuestionSet
from kb import Answer, KnowledgeBase
from kb.evaluation.ask import SHARES, Labelled, shares
from kb.language.text.tokens import find_words
from kb.models.cores import cores
from kb.views.text import table
from kb.workflows.ask import weights
from kb.workflows.ask.archive import Archive, ArchiveProposers
from kb.workflows.ask.deciding import Decision, Policy
from kb.workflows.ask.story import StoryProposers
from kb.workflows.ask.tools import Models, Tools
from kb.workflows.tell import consult_text
from reasoning.answering.features import FEATURES
from reasoning.answering.judge import MIN_CONFIDENCE, Judge
from reasoning.answering.proposals import Proposal, feature_rows
from reasoning.answering.trees import Features, Forest, matrix

FOLDS = 4
SETTINGS = {"seed": 0, "deterministic": True, "force_row_wise": True, "num_threads": 1, "verbosity": -1}
RANKER = {"num_iterations": 150, "learning_rate": 0.08, "num_leaves": 10, "max_depth": 5, "min_sum_hessian_in_leaf": 5}
JUDGE = {"num_iterations": 450, "learning_rate": 0.05, "num_leaves": 31, "max_depth": 8, "min_data_in_leaf": 20}
SHRINKING = {"feature_fraction": 0.4, "lambda_l2": 10}
OF_EVENTS = "exact filled taken crossed filler other_filler misplaced other_verb opposite not_fact refuted"
OF_EVENTS += " labelled unhappened only_mooted resolved"


@dataclass
class Heard:
    """All that a question's proposers had to say. A decision can be taken on it as on them."""

    case: Labelled
    origin: str
    weight: float
    context: Features
    graph: list[Proposal[Answer]]
    windows: list[list[Proposal[Answer]]]
    readable: bool = True

    def from_graph(self) -> list[Proposal[Answer]]:
        return list(self.graph)

    def by_reading(self, models: Models) -> Iterator[list[Proposal[Answer]]]:
        return iter(self.windows)

    def unknown(self) -> Answer:
        return Answer()

    def decided(self, judge: Judge, least: float = MIN_CONFIDENCE) -> Answer:
        return Decision(self, Policy(lambda: judge, least, False, lambda: Models(None, None))).finish()


def proposers(kb: KnowledgeBase, known: QuestionSet, case: Labelled) -> ArchiveProposers | StoryProposers:
    ws = kb._ws
    if case.story is None:
        return ArchiveProposers(ws, ws.keep(Archive).look_up(case.question, known.scope(case)))
    return StoryProposers(ws, case.question, consult_text(ws, case.question, case.story))


def hear(homes: Path, part: str, change: Callable[[Models], Models] = lambda models: models) -> list[Heard]:
    heard: list[Heard] = []
    for known in SETS:
        with known.opened(homes) as kb, ThreadPoolExecutor(cores()) as pool:
            models = change(kb._ws.keep(Tools).models(1))

            def listen(case: Labelled, speakers: Any, known: QuestionSet = known, models: Models = models) -> Heard:
                graph = speakers.from_graph()
                windows = list(speakers.by_reading(models)) if speakers.readable else []
                return Heard(case, known.name, known.weight, speakers.context, graph, windows)

            cases = known.cases(part)
            heard += pool.map(listen, cases, (proposers(kb, known, case) for case in cases))
    return heard


def sentences(homes: Path) -> Iterator[tuple[list[Features], np.ndarray, float]]:
    """For each question: its retrieved sentences, which of them hold an answer, and its weight."""
    for known in (each for each in SETS if each.name not in ("babi", "told notes")):
        with known.opened(homes) as kb:
            for case in known.cases("train"):
                found = sorted(proposers(kb, known, case).lookup.candidates, key=lambda each: each.passage.text)
                spellings = [answer.strip(' ."“”') for answer in case.answers]
                right = [any(find_words(each.passage.text, answer) for answer in spellings) for each in found]
                if any(right) and not {"yes", "no"} & set(spellings):
                    yield [each.features for each in found], np.array(right), known.weight


def fit_ranker(questions: Sequence[tuple[list[Features], np.ndarray, float]]) -> Forest:
    """Maximise the share, under a softmax over each question's sentences, of those that hold its answer."""
    rows = [row for features, _, _ in questions for row in features]
    starts = list(accumulate((len(right) for _, right, _ in questions), initial=0))

    def objective(scores: np.ndarray, _: object) -> tuple[np.ndarray, np.ndarray]:
        slope, curve = np.zeros(len(scores)), np.zeros(len(scores))
        for (_, right, weight), start in zip(questions, starts, strict=False):
            own = scores[(part := slice(start, start + len(right)))]
            share = softmax(own)
            slope[part] = weight * (share - softmax(np.where(right, own, -np.inf)))
            curve[part] = weight * share * (1 - share)
        return slope, curve

    names = sorted(rows[0])
    data = lightgbm.Dataset(matrix(rows, names), np.zeros(len(rows)))
    return forest(lightgbm.train(SETTINGS | SHRINKING | RANKER | {"objective": objective}, data), names)


def is_good(case: Labelled, given: list[str]) -> bool:
    """Right, and with few words to spare: where any span that holds the answer passes, a sloppy one would too."""
    spare = len(given[0].split()) - max((len(answer.split()) for answer in case.answers), default=0)
    return case.accepts(given) and (case.rule != "words" or spare <= 3 or case.question.lower().startswith("why"))


def examples(heard: Heard) -> tuple[np.ndarray, list[bool]]:
    """Each proposal, as the judge would see it before reading and after each window."""
    rows, right = [], []
    for proposals in accumulate(heard.windows, initial=heard.graph):
        rows += feature_rows(heard.context, proposals)
        right += (is_good(heard.case, each.result.answers) for each in proposals)
    return matrix(rows, list(FEATURES)), right


def fit_trees(questions: Iterable[tuple[Heard, tuple[np.ndarray, list[bool]]]]) -> Forest:
    heard, found = zip(*questions, strict=True)
    rows, right = np.concatenate([rows for rows, _ in found]), [each for _, right in found for each in right]
    # A question with many proposals says less with each.
    weight = [each.weight * 3 / len(own) ** 0.5 for each, (_, own) in zip(heard, found, strict=True) for _ in own]
    signs = {"objective": "binary", "monotone_constraints": [feature.sign for feature in FEATURES.values()]}
    booster = lightgbm.train(
        SETTINGS | SHRINKING | JUDGE | signs, lightgbm.Dataset(rows, np.array(right), weight=weight)
    )
    return forest(booster, list(FEATURES))


def fit_judge(heard: list[Heard]) -> tuple[dict[str, Any], list[Judge]]:
    """The judge, calibrated on the answers of judges that had not seen each question; and those judges."""
    found = [(each, examples(each)) for each in heard]
    folds = [random.Random(each.case.story or each.case.question).randrange(FOLDS) for each in heard]
    forests = [fit_trees(pair for pair, own in zip(found, folds, strict=True) if own != fold) for fold in range(FOLDS)]
    raw = list(map(Judge, forests))
    answers = [(each, each.decided(raw[fold], 0.01)) for each, fold in zip(heard, folds, strict=True)]
    given = [(each, answer) for each, answer in answers if answer.answers and each.origin != "babi"]
    odds = logit(np.clip([[answer.confidence] for _, answer in given], 0.001, 0.999))
    line = LogisticRegression().fit(odds, [each.case.accepts(answer.answers) for each, answer in given])
    scale = {"slope": round(line.coef_.item(), 3), "offset": round(line.intercept_.item(), 3)}
    judges = [Judge(each, **scale) for each in forests]
    return {"forest": fit_trees(found), **scale}, [judges[fold] for fold in folds]


def forest(booster: lightgbm.Booster, names: list[str]) -> Forest:
    def flat(root: dict[str, Any]) -> list[list[float]]:
        queue, nodes = [root], []
        for node in queue:
            if "leaf_value" in node:
                nodes.append([round(node["leaf_value"], 4)])
            else:
                split = node["split_feature"], round(node["threshold"], 5), len(queue), len(queue) + 1
                nodes.append([*split, round(node["internal_value"], 4)])
                queue += node["left_child"], node["right_child"]
        return nodes

    return {"features": names, "trees": [flat(tree["tree_structure"]) for tree in booster.dump_model()["tree_info"]]}


def scores(heard: list[Heard], judges: Sequence[Judge], least: float = MIN_CONFIDENCE) -> Iterator[list[Any]]:
    answers = [each.decided(judge, least) for each, judge in zip(heard, judges, strict=True)]
    for name in (*dict.fromkeys(each.origin for each in heard), "pooled"):
        own = [
            at for at, each in enumerate(heard) if each.origin == name or (name == "pooled" and each.origin != "babi")
        ]
        yield [name, len(own), *shares([heard[at].case for at in own], [answers[at] for at in own])]


class NoReranker:
    def score(self, question: str, text: str) -> float:
        return 0.0


def without_graph(heard: Heard) -> Heard:
    def plain(features: Features) -> Features:
        return {
            name: value for name, value in features.items() if name not in OF_EVENTS.split() and "world" not in name
        }

    windows = [[each._replace(features=plain(each.features)) for each in window] for window in heard.windows]
    return replace(heard, context=plain(heard.context), graph=[], windows=windows)


def ablate(homes: Path) -> None:
    whole = [hear(homes, part) for part in ("train", "test")]
    variants = {
        "everything": whole,
        "no reader or reranker": [[replace(each, windows=[]) for each in part] for part in whole],
        "no events or world model": [list(map(without_graph, part)) for part in whole],
        "no reranker": [hear(homes, part, lambda m: m._replace(reranker=NoReranker())) for part in ("train", "test")],
    }
    for name, (train, test) in variants.items():
        rows = scores(test, [Judge(**fit_judge(train)[0])] * len(test))
        print(name, *table(["set", "questions", *SHARES], rows), "", sep="\n")


def save(path: Path, model: Any) -> None:
    path.write_text(json.dumps(model, separators=(",", ":")).replace("]],", "]],\n") + "\n")


def fit(homes: Path) -> None:
    save(weights.RANKER, fit_ranker(list(sentences(homes))))
    weights.sentence_ranker.cache_clear()
    heard = hear(homes, "train")
    judge, unseeing = fit_judge(heard)
    save(weights.JUDGE, judge)
    print(
        "Cross-validated on the training parts",
        *table(["set", "questions", *SHARES], scores(heard, unseeing)),
        sep="\n",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("homes", type=Path)
    parser.add_argument("--ablate", action="store_true")
    arguments = parser.parse_args()
    (ablate if arguments.ablate else fit)(arguments.homes)


if __name__ == "__main__":
    main()
