import tarfile

import pytest

from kb.sources.babi import parse, read_examples, task_files
from reasoning.errors import InputError
from reasoning.learning.examples import Line

TEXT = "1 Ida has a map, a key.\n2 What has Ida? \tmap,key\t1\n1 Bo sings ?.\n2 Who sings?\tBo Ek\n"
STORIES = [
    (Line("Ida has a map, a key."), Line("What has Ida?", ("map", "key"))),
    (Line("Bo sings ?."), Line("Who sings?", ("Bo Ek",))),
]


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        "# stock\n\n" + TEXT.replace("\n", "\t\t\n\n").rstrip(),
        TEXT.replace("map,key", '"map, key"').replace("1 Ida has a map, a key.", '"1 Ida has a map, a key."'),
        TEXT.replace("1 ", " 1\t").replace("2 ", "2.  ").replace("has a", "has\u00a0 a"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(text):
    assert parse(text.encode(), "f") == STORIES


@pytest.mark.parametrize(
    "content, message",
    [
        (b"", "f:1: .* no question"),
        (b"1 Ida ran.\n2 Bo ran.\n", "f:2: .* no question"),
        (b"2 Ida ran.\n", "f:1: is numbered 2, but should be 1"),
        (b"1 Ida ran.\n\n3 Who ran?\tIda\n", "f:3: is numbered 3, but should be 2, or 1"),
        (b"1 Ida ran.\nWho ran?\tIda\n", "f:2: does not start with a number"),
        (b"1 Ida ran.\n2 Who ran? Ida 1\n", "f:2: is a question with no answer"),
        (b"1 Ida ran.\n2 Who ran?\t\t1\n", "f:2: is a question with no answer"),
        (b"1 Ida ran.\n2 Who ran?\tId\xe9\n", "f:2: is binary, or not UTF-8"),
    ],
)
def test_a_broken_file_gets_a_message_that_names_the_line(content, message):
    with pytest.raises(InputError, match=message):
        parse(content, "f")


def test_folders_and_archives_are_read_like_their_files(tmp_path):
    folder = tmp_path / "en"
    folder.mkdir()
    (folder / "qa2_two-facts_train.txt").write_text(TEXT)
    (folder / "README.txt").write_text("Not examples.")
    with tarfile.open(tmp_path / "all.tar.gz", "w:gz") as archive:
        archive.add(folder, "tasks/en")
    for path in (folder, tmp_path / "all.tar.gz", folder / "qa2_two-facts_train.txt"):
        assert read_examples(path) == STORIES
        assert [file[:4] for file in task_files(path)] == [("en", 2, "two facts", "train")]
