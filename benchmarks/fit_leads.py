"""Fit the model that says which of the reader's leads belong in a list, on the training part of the list questions.

python3 run.py python -m benchmarks.fit_leads HOMES
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import lightgbm
import numpy as np

from benchmarks.fit_judge import SETTINGS, forest, save
from benchmarks.list_sets import CORPORA, list_questions, names
from kb import Scope
from kb.language.questions.gaps import read_form
from kb.workflows.ask.tools import Tools
from kb.workflows.gather import weighing
from kb.workflows.gather.gathering import FOR_LIST, Gathering
from reasoning.answering.features import FEATURES
from reasoning.answering.trees import Features, Forest, matrix

TREES = {"num_iterations": 250, "learning_rate": 0.04, "num_leaves": 8, "min_data_in_leaf": 30}
SHRINKING = {"feature_fraction": 0.3, "lambda_l2": 20}
OF_THE_JUDGE = """margin share relevance relevance_behind cover near_cover near_names near_words near_numbers verb
missing_name missing_place lacking exact filler crossed taken misplaced opposite other_filler other_verb not_fact
refuted denial_words hedge_words prospect_words echo own_name numeric clause"""
SIGNS = {name: FEATURES[name].sign for name in OF_THE_JUDGE.split()}
FOR = "stated backed support documents of_kind capitals entailed most_entailed best_entailed"
AGAINST = "behind unfulfilled place contradicted reversed"
SIGNS |= dict.fromkeys(FOR.split(), 1) | dict.fromkeys(AGAINST.split(), -1)

Example = tuple[Features, bool, float]


def examples(homes: Path) -> Iterator[Example]:
    """Each lead that is not merely tolerated. A question with many leads says less with each."""
    for corpus, known in CORPORA.items():
        with known.opened(homes) as kb:
            for case in list_questions("train"):
                form = read_form(case.question, kb._ws.keep(Tools).grammar)
                if form and case.corpus == corpus and case.kind != "most":
                    for lead in (leads := Gathering(kb._ws, form, Scope(), FOR_LIST).leads()):
                        if (right := names(lead.party.text, case.items)) or not names(lead.party.text, case.tolerated):
                            yield lead.features, right, 5 / len(leads) ** 0.5


def fit(found: list[Example]) -> Forest:
    rows, right, weights = zip(*found, strict=True)
    data = lightgbm.Dataset(matrix(rows, list(SIGNS)), np.array(right), weight=list(weights))
    signs = {"objective": "binary", "monotone_constraints": list(SIGNS.values())}
    return forest(lightgbm.train(SETTINGS | SHRINKING | TREES | signs, data), list(SIGNS))


if __name__ == "__main__":
    save(weighing.WEIGHTS, fit(list(examples(Path(sys.argv[1])))))
