"""Stories with questions in bAbI's format: `ID statement`, or `ID question<TAB>answer`; ID 1 starts a story."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from kb.sources.archives import members, require_path
from reasoning import limits
from reasoning.errors import InputError
from reasoning.learning.examples import Line, Story

_NUMBERED = re.compile(r"\s*(\d{1,9})[.)]?\s+(\S.*)")
_QUESTION = re.compile(r"\?$|\?\s+\w")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_TASK_FILE = re.compile(r"qa(\d+)_(?:(.*)_)?(train|test|valid)\.txt")
_FORMAT = "`ID statement`, or `ID question<TAB>answer`"


class TaskFile(NamedTuple):
    folder: str  # the innermost, such as "en" or "hn"
    number: int
    title: str
    part: str  # "train", "test" or "valid"
    name: str
    content: bytes

    def stories(self) -> list[Story]:
        return parse(self.content, self.name)


def read_examples(path: str | Path) -> list[Story]:
    """The stories of a file, or of each `.txt` file in a folder or archive."""
    return [story for name, content in _files(path) for story in parse(content, name)]


def task_files(path: str | Path) -> list[TaskFile]:
    """The files at `path` that are named as bAbI names them, such as `qa1_single-supporting-fact_train.txt`."""
    found = []
    for name, content in members(path):
        file = PurePosixPath(Path(name).as_posix())
        if match := _TASK_FILE.fullmatch(file.name):
            title = (match[2] or "").replace("-", " ")
            found.append(TaskFile(file.parent.name, int(match[1]), title, match[3], name, content))
    if not found:
        raise InputError(f"{path}: holds no file named like qa1_name_test.txt. Give bAbI's archive or a folder of it.")
    return found


def parse(content: bytes, name: str) -> list[Story]:
    """The stories of one file. Supporting facts are not read."""
    stories: list[list[Line]] = []
    for where, number, line in _lines(content.decode("utf-8-sig", "replace").splitlines(), name):
        expected = len(stories[-1]) + 1 if stories else 1
        if number == 1:
            stories.append([])
        elif number != expected:
            due = f"{expected}, or 1 for a new story" if stories else "1"
            raise InputError(f"{where}: is numbered {number}, but should be {due}. Renumber the story.")
        stories[-1].append(line)
    if not any(line.answer for story in stories for line in story):
        last = max(len(content.splitlines()), 1)
        raise InputError(f"{name}:{last}: the file ends at line {last} with no question. Write lines as {_FORMAT}.")
    return [tuple(story) for story in stories]


def _files(path: str | Path) -> list[tuple[str, bytes]]:
    files = list(members(path))
    if len(files) > 1 or require_path(path).is_dir():
        files = [file for file in files if file[0].lower().endswith(".txt")]
        files = [file for file in files if Path(file[0]).stem.upper() not in ("README", "LICENSE")]
    if not files:
        raise InputError(f"{path}: holds no .txt file of examples.")
    return files


def _lines(texts: Iterable[str], name: str) -> Iterator[tuple[str, int, Line]]:
    for position, text in enumerate(texts, 1):
        where = f"{name}:{position}"
        if "\ufffd" in text or "\0" in text:
            raise InputError(f"{where}: is binary, or not UTF-8. Save the file as UTF-8 text.")
        limits.check_length(text, limits.SENTENCE_CHARACTERS, f"{where}: the line")
        row = "\t".join(map(_unquoted, text.split("\t"))).strip()
        if not row or row.startswith("#"):
            continue
        match = _NUMBERED.fullmatch(row)
        if not match:
            raise InputError(f"{where}: does not start with a number and a sentence. Write lines as {_FORMAT}.")
        sentence, *rest = match[2].split("\t")
        answer = tuple(part.strip() for part in rest[0].split(",") if part.strip()) if rest else ()
        if not answer and _QUESTION.search(sentence):
            raise InputError(f"{where}: is a question with no answer. Put a tab and the answer after it.")
        yield where, int(match[1]), Line(" ".join(sentence.split()), answer)


def _unquoted(cell: str) -> str:
    """A cell without the quotes that a spreadsheet puts around one that holds a comma."""
    match = _QUOTED.fullmatch(cell := cell.strip())
    return match[1].replace('""', '"').strip() if match else cell
