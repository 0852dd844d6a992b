import tarfile
import tempfile

import pytest

from graph.server import LocalServer
from kb.evaluation.babi import evaluate_babi
from kb.evaluation.babi_english import same
from reasoning.errors import InputError

TRAIN = "1 Ida is cold.\n2 Ida went to the sauna.\n3 Bo is sleepy.\n4 Bo went to the loft.\n5 Where is Bo?\tloft\n"
TEST = "1 Eva is sleepy.\n2 Where will Eva go?\tloft\n3 Eva went to the shed.\n4 Where is Eva?\tshed\n"


@pytest.fixture(scope="module")
def archive(shared, tmp_path_factory):
    folder = tmp_path_factory.mktemp("babi")
    with tarfile.open(shared / "data" / "babi" / "tasks_1-20_v1-2.tar.gz") as packed:
        wanted = [m for m in packed if any(part in m.name for part in ("/en/qa19_", "/hn/qa15_"))]
        packed.extractall(folder, wanted, filter="data")
    return folder


@pytest.fixture
def scratch(tmp_path_factory, monkeypatch):
    """The folder that scratch homes are made in."""
    folder = tmp_path_factory.mktemp("scratch")
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@pytest.mark.parametrize("stored", [False, True])
def test_the_training_stories_are_told_in_a_scratch_home(kb, ws, tmp_path, scratch, stored):
    kb.tell("Al is sleepy. Al went to the inn. Cy is sleepy. Cy went to the inn.", "mine")
    (tmp_path / "qa20_motives_test.txt").write_text(TEST)
    (tmp_path / "qa20_motives_train.txt").write_text(TRAIN)
    assert evaluate_babi(ws, tmp_path, stored=stored).tables[0].rows == [["20 motives", 0, 0, 0, 0]]
    assert kb.status().names["stories"] == ["mine"]
    assert not list(scratch.glob("kb-eval-*"))


def test_no_server_starts_when_there_is_nothing_to_tell(ws, tmp_path, monkeypatch):
    monkeypatch.delattr(LocalServer, "start")
    (tmp_path / "qa20_motives_test.txt").write_text(TEST)
    (tmp_path / "qa1_places_test.txt").write_text(TRAIN)
    (tmp_path / "qa1_places_train.txt").write_text(TRAIN)
    rows = evaluate_babi(ws, tmp_path).tables[0].rows
    assert rows[:2] == [["1 places", 0, 0, 0, 0], ["20 motives", 0, 0, 50, 50]]


@pytest.mark.parametrize(
    "given, wanted, right",
    [
        (["the wolves"], ["wolf"], True),
        (["0"], ["none"], True),
        (["the key", "a map"], ["map", "key"], True),
        (["south", "east"], ["s", "e"], True),
        (["east", "south"], ["s", "e"], False),
        (["the key", "a map"], ["map"], False),
        ([], ["nothing"], False),
    ],
)
def test_english_answers_are_compared_by_sense(ws, given, wanted, right):
    assert same(ws, given, wanted) is right


@pytest.mark.parametrize("paper", [False, True])
def test_path_finding_is_learned_from_three_stories(ws, archive, paper):
    report = evaluate_babi(ws, archive, learn=True, paper=paper, stories=[3], scramble=True)
    assert report.tables[0].rows == [["19 path finding", 0, 0]]


def test_inflected_names_are_learned_from_random_strings(ws, archive):
    report = evaluate_babi(ws, archive, learn=True, language="hn", stories=[1000], scramble=True)
    assert report.tables[0].rows == [["15 basic deduction", 0, 0]]


@pytest.mark.parametrize(
    "options, message",
    [
        ({"paper": True}, "Add --learn"),
        ({"learn": True, "stored": True}, "English reader"),
        ({"learn": True, "noise": 2}, "share from 0 to 1"),
        ({"language": "fr"}, "no folder 'fr'"),
        ({"task": [4]}, "no test file of that task"),
    ],
)
def test_a_wrong_call_is_explained(ws, tmp_path, options, message):
    (tmp_path / "qa20_motives_test.txt").write_text(TEST)
    with pytest.raises(InputError, match=message):
        evaluate_babi(ws, tmp_path, **options)
