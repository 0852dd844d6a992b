import json

import pytest

from kb.evaluation.extraction import evaluate_extraction
from reasoning.errors import InputError

TEXT = "Acme sold a farm. It may buy the proposed mill."
RATINGS = {"sold": 0.5, "buy": -1, "proposed": 3}


def test_scores_words_by_their_offsets(ws, tmp_path):
    events = [{"word": word, "start": TEXT.index(word), "rating": rating} for word, rating in RATINGS.items()]
    (path := tmp_path / "rated.jsonl").write_text(json.dumps({"text": TEXT, "events": events}))
    assert evaluate_extraction(ws, [path]).tables[0].rows[:2] == [
        ("rated.jsonl", "train", "non-fact", 2, 2, 1, 50.0, 50.0),
        ("rated.jsonl", "train", "fact", 1, 0, 0, 0.0, 100.0),
    ]


@pytest.mark.parametrize("line", ["{", '{"text": "Go."}', '{"text": "Go.", "events": [{"word": "Go"}]}'])
def test_refuses_other_lines(ws, tmp_path, line):
    (path := tmp_path / "bad.jsonl").write_text(line)
    with pytest.raises(InputError, match="jsonl:1 is not a rated sentence"):
        evaluate_extraction(ws, [path])


def test_accuracy_on_rated_news_holds(ws, shared):
    rows = evaluate_extraction(ws, [shared / "data/factuality/uw-train.jsonl.gz"]).tables[0].rows
    for kind in ("non-fact", "fact"):
        *_, events, wrong, _, _ = zip(*(row for row in rows if row[2] == kind), strict=True)
        assert sum(wrong) <= 0.05 * sum(events)
    assert all(row[6] <= 6 for row in rows if row[1] == "test")
