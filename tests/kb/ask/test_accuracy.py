"""A seeded sample of each set's test part, asked as a user's batch is. Each floor is a little under today's figure."""

import pytest

from benchmarks.list_sets import CORPORA, ListQuestion, list_questions
from benchmarks.question_sets import SETS
from kb.evaluation.ask import chosen, shares

# The sample's size, the least right % and the most wrong %.
FLOORS = {
    "wikipedia": (200, 79, 14),
    "quizzes": (102, 46, 32),
    "mctest": (200, 53, 29),
    "everyday": (360, 78, 10.5),
    "reuters": (211, 86, 9.5),
    "babi": (1275, 99.5, 0.5),
}
LEAST_LIST_SCORE = 32


@pytest.mark.parametrize("known", [each for each in SETS if each.name in FLOORS], ids=lambda known: known.name)
def test_accuracy_has_not_fallen(shared, tmp_path, monkeypatch, known):
    monkeypatch.delenv("NEO4J_URI", raising=False)
    size, least_right, most_wrong = FLOORS[known.name]
    cases = chosen(known.cases("test"), sample=size)
    with known.opened(tmp_path) as kb:
        right, wrong, *_ = shares(cases, kb.ask_many((case.question, case.story) for case in cases))
        lists = [each for each in list_questions("test") if CORPORA[each.corpus] is known]
        answers = kb.ask_many((each.question, None) for each in lists)
    assert 100 * sum(map(ListQuestion.score, lists, (each.answers for each in answers))) >= LEAST_LIST_SCORE * len(
        lists
    )
    assert right >= least_right and wrong <= most_wrong, (right, wrong)
