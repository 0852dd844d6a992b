import pytest

from kb.evaluation.times import evaluate_times
from reasoning.errors import InputError


def test_accuracy_on_timebank_holds(ws, shared):
    rows = evaluate_times(ws, shared / "data/timebank/timebank-aquaint.tar.gz").tables[0].rows
    _, _, right, wrong, _ = next(row for row in rows if row[0] == "AQUAINT")
    assert right >= 72
    assert wrong <= 16.5


def test_refuses_other_files(ws, tmp_path):
    (path := tmp_path / "notes.txt").write_text("plain words")
    with pytest.raises(InputError, match=r"holds no \.tml file"):
        evaluate_times(ws, path)
