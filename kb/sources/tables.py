"""Rows of named cells from CSV, TSV and JSON Lines, as people really save them."""

import csv
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from kb.sources.layout import clean
from kb.sources.streams import check_text, raw_lines, read_text
from reasoning import limits
from reasoning.documents import Skipped
from reasoning.errors import InputError

JSON_FORMATS = ("jsonl", "ndjson", "json")
TABLE_FORMATS = ("csv", "tsv", "tab")
DELIMITERS = ",\t;|"
SAMPLE_LINES = 200
HEADER_ROWS = 30


class Record(NamedTuple):
    location: str
    cells: Mapping[str, Any]


class Row(NamedTuple):
    location: str
    cells: list[str]


@lru_cache(maxsize=4096)
def column_key(name: str) -> str:
    """A column's name without its case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold()) or name


def find_column(names: Iterable[str], role: str, given: str | None, usual: Sequence[str]) -> str | None:
    """The column that the user named, else the one with a usual name.

    `usual` holds groups of names, separated by spaces. An earlier group wins, and two from one group are ambiguous.
    """
    names = list(names)
    for group in [column_key(given)] if given else usual:
        found = [name for name in names if column_key(name) in group.split()]
        if given in found:
            return given
        if len(found) > 1:
            raise InputError(f"{found[0]!r} or {found[1]!r} could be the {role}. Name one with --{role}-column.")
        if found:
            return found[0]
    return None


def missing_column(names: Iterable[str], role: str, given: str | None) -> InputError:
    wanted = f"no column {given!r}" if given else f"no {role} column"
    return InputError(f"has {wanted} among {', '.join(map(repr, islice(names, 20)))}. Name it with --{role}-column.")


def read_json(path: Path, name: str, encoding: str | None) -> Iterator[Record | Skipped]:
    """The objects of a JSON Lines file, or of a file that is one JSON array or object."""
    lines = ((number, line) for number, line in enumerate(raw_lines(path, encoding), 1) if line.strip())
    first = next(lines, None)
    if first and (first[1].strip() == "{" or first[1].lstrip().startswith("[")):
        whole = _json(read_text(path, encoding), name)
        if not isinstance(whole, Skipped):
            items = whole if isinstance(whole, list) else [whole]
            yield from (_record(item, f"{name}: item {number}") for number, item in enumerate(items, 1))
            return
    for number, line in chain([first] if first else [], lines):
        yield _record(_json(line, f"{name}:{number}"), f"{name}:{number}")


def _json(text: str, location: str) -> Any:
    try:
        return json.loads(check_text(text, location))
    except InputError as error:
        return Skipped(location, str(error))
    except RecursionError:
        return Skipped(location, "its JSON is nested too deeply.")
    except ValueError as error:
        return Skipped(location, f"is not valid JSON ({getattr(error, 'msg', error)}).")


def _record(value: Any, location: str) -> Record | Skipped:
    if isinstance(value, dict):
        return Record(location, value)
    return value if isinstance(value, Skipped) else Skipped(location, "is not a JSON object.")


def read_rows(path: Path, name: str, encoding: str | None, known: Callable[[str], bool]) -> Iterator[Row | Skipped]:
    """The rows that hold something. `known` tells a column's name, which helps to find the delimiter."""
    csv.field_size_limit(limits.LINE_BYTES)
    lines = raw_lines(path, encoding)
    sample = list(islice(lines, SAMPLE_LINES))
    check_text("".join(sample[:1]), f"{name}:1")
    delimiter = max(DELIMITERS, key=lambda candidate: _fit(sample, candidate, known))
    # In many tab-separated files a quote is an ordinary character.
    plain = delimiter == "\t" and any(re.search(r'(?:^|\t)"[^"\t]*"[^"\t\n]', line) for line in sample)
    reader = csv.reader(
        chain(sample, lines),
        delimiter=delimiter,
        quoting=csv.QUOTE_NONE if plain else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=True,
    )
    while True:
        location = f"{name}:{reader.line_num + 1}"
        try:
            cells = [cell.strip() for cell in next(reader)]
        except StopIteration:
            return
        except csv.Error:
            yield Skipped(location, f"has a stray or unclosed quote, which spoils it up to line {reader.line_num}.")
            continue
        try:
            if check_text("".join(cells), location) and not re.fullmatch("sep=.?", "".join(cells)):
                yield Row(location, cells)
        except InputError as error:
            yield Skipped(location, str(error))


def _fit(sample: list[str], delimiter: str, known: Callable[[str], bool]) -> tuple[int, int]:
    """How well a delimiter splits: the most known names in a row, then the most rows of one width."""
    rows = list(csv.reader(sample, delimiter=delimiter, skipinitialspace=True))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max((_known_cells(row, known) for row in rows), default=0), max(widths.values(), default=0)


def _known_cells(cells: list[str], known: Callable[[str], bool]) -> int:
    return len({column_key(cell) for cell in cells if len(cell) < 100 and known(column_key(cell))})


def name_cells(rows: Iterator[Row | Skipped], known: Callable[[str], bool]) -> Iterator[Record | Skipped]:
    """The rows below the header, by column name. Titles and notes above the header are passed over."""
    top = list(islice(rows, HEADER_ROWS))
    whole = [row for row in top if isinstance(row, Row)]
    if not whole:
        yield from (row for row in chain(top, rows) if isinstance(row, Skipped))
        return
    header = max(whole, key=lambda row: (_known_cells(row.cells, known), sum(map(bool, row.cells))))
    names = [clean(cell) for cell in header.cells]
    width = max(index for index, name in enumerate(names, 1) if name or index == 1)
    if twice := [name for name, count in Counter(filter(None, names)).items() if count > 1]:
        raise InputError(f"{header.location}: two columns are called {twice[0]!r}. Rename one.")
    for row in chain(top[top.index(header) + 1 :], rows):
        if isinstance(row, Skipped):
            yield row
        elif any(row.cells[width:]):
            yield Skipped(row.location, f"has more cells than the header's {width}. Put quotes around its text.")
        elif row.cells != header.cells:  # a column with no name holds row numbers
            yield Record(row.location, {name: cell for name, cell in zip_longest(names, row.cells) if name})
