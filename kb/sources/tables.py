"""Rows of named cells from CSV, TSV, Excel and JSON, as people really save them."""

import csv
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from kb.sources.inputs import InputFile
from kb.sources.layout import clean
from kb.sources.streams import check_text, raw_lines, read_text
from kb.sources.workbooks import WORKBOOK_FORMATS, Sheet, read_sheets
from reasoning import limits
from reasoning.documents import Skipped
from reasoning.errors import InputError

JSON_FORMATS = ("jsonl", "ndjson", "json")
TABLE_FORMATS = ("csv", "tsv", "tab", *WORKBOOK_FORMATS)
DELIMITERS = ",\t;|"
SAMPLE_LINES = 200
HEADER_ROWS = 30
UNNAMED = ""  # the name under which a record holds the words of columns that have none

_SENTENCE = re.compile(r"\S \S*\w{3}[.!]$")
_FIGURE = re.compile(r"[-+]?\d[\d.,:/ TZ+-]*")


class Record(NamedTuple):
    location: str
    cells: Mapping[str, Any]


class SheetRow(NamedTuple):
    location: str
    cells: list[str]


class Grid(NamedTuple):
    location: str
    rows: Callable[[], Iterator[SheetRow | Skipped]]  # those that hold something, from the top each time
    sheet: str | None = None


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
    return InputError(
        f"has {wanted} among {', '.join(map(repr, islice(filter(None, names), 20)))}. Name it with --{role}-column."
    )


def read_json(path: Path, name: str, encoding: str | None) -> Iterator[Record | Skipped]:
    """The objects of a JSON Lines file, or of a file that is one JSON array or object."""
    lines = ((number, line) for number, line in enumerate(raw_lines(path, encoding), 1) if line.strip())
    first = next(lines, None)
    opening = first[1].strip() if first else ""
    if opening.startswith("[") or (opening.startswith("{") and isinstance(_json(opening, name), Skipped)):
        try:
            whole = _json(read_text(path, encoding), name)
        except InputError as error:
            whole = Skipped(name, str(error))
        if not isinstance(whole, Skipped):
            items = whole if isinstance(whole, list) else [whole]
            yield from (as_record(item, f"{name}: item {number}") for number, item in enumerate(items, 1))
            return
        if opening in ("{", "[") or re.match(r"\[\s*\{", opening):
            yield whole  # else it is JSON Lines with a bad first line
            return
    for number, line in chain([first] if first else [], lines):
        yield as_record(_json(line, f"{name}:{number}"), f"{name}:{number}")


def _json(text: str, location: str) -> Any:
    try:
        return json.loads(check_text(text, location))
    except InputError as error:
        return Skipped(location, str(error))
    except RecursionError:
        return Skipped(location, "its JSON is nested too deeply.")
    except ValueError as error:
        where = f", on line {line}" if (line := getattr(error, "lineno", 1)) > 1 and "\n" in text.strip() else ""
        return Skipped(location, f"is not valid JSON ({getattr(error, 'msg', error)}{where}).")


def as_record(value: Any, location: str) -> Record | Skipped:
    if isinstance(value, dict):
        return Record(location, value)
    return value if isinstance(value, Skipped) else Skipped(location, "is not a JSON object.")


def read_tables(file: InputFile, encoding: str | None, known: Callable[[str], bool]) -> Iterator[Grid | Skipped]:
    """A delimited file's one table, or a workbook's sheets that hold something. `known` tells a column's name."""
    if file.format not in WORKBOOK_FORMATS:
        yield Grid(file.name, partial(_delimited_rows, file.path, file.name, encoding, known))
        return
    for sheet in read_sheets(file.path):
        location = f"{file.name}[{clean(sheet.name)}]"
        if next(_sheet_rows(sheet, location), None):
            table = Grid(location, partial(_sheet_rows, sheet, location), clean(sheet.name))
            yield Skipped(location, "the sheet is hidden, and was not read.") if sheet.hidden else table


def _sheet_rows(sheet: Sheet, name: str) -> Iterator[SheetRow | Skipped]:
    for number, found in enumerate(sheet.rows(), 1):
        if None in found:
            yield Skipped(f"{name}:{number}", "a formula has no value. Open the workbook in Excel and save it.")
        if any(cells := [(cell or "").strip() for cell in found]):
            yield SheetRow(f"{name}:{number}", cells)


def _delimited_rows(
    path: Path, name: str, encoding: str | None, known: Callable[[str], bool]
) -> Iterator[SheetRow | Skipped]:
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
                yield SheetRow(location, cells)
        except InputError as error:
            yield Skipped(location, str(error))


def _fit(sample: list[str], delimiter: str, known: Callable[[str], bool]) -> tuple[int, int]:
    """How well a delimiter splits: the most known names in a row, then the most rows of one width."""
    rows = list(csv.reader(sample, delimiter=delimiter, skipinitialspace=True))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max((_known_cells(row, known) for row in rows), default=0), max(widths.values(), default=0)


def _known_cells(cells: list[str], known: Callable[[str], bool]) -> int:
    return len({column_key(cell) for cell in cells if len(cell) < 100 and known(column_key(cell))})


def find_header(top: Iterable[SheetRow | Skipped], known: Callable[[str], bool]) -> SheetRow | None:
    """The row with the most known names, then the fullest. Data may hold such a name too, as in a type "report"."""

    def score(row: SheetRow) -> tuple[int, int]:
        return _known_cells(row.cells, known), sum(map(bool, row.cells[1:]))  # row numbers often have no name

    header = None
    for row in top:
        if isinstance(row, SheetRow) and (
            not header or (score(row) > score(header) and not _is_under(row, header, known))
        ):
            header = row
    return header


def _is_under(row: SheetRow, header: SheetRow, known: Callable[[str], bool]) -> bool:
    """Whether `row` fits below `header` as its data, so that `header` is no mere title."""
    if _values(row, known) <= _values(header, known):
        return False
    if _width(row) <= _width(header):
        return 2 * sum(map(bool, header.cells)) >= sum(map(bool, row.cells))
    # An unquoted comma makes a row of data wider than its header.
    return any(map(_is_sentence, row.cells)) and _known_cells(row.cells, known) <= _known_cells(header.cells, known)


def _values(row: SheetRow, known: Callable[[str], bool]) -> int:
    """How many cells are unlike a column's name."""
    found = (cell for cell in row.cells if _FIGURE.fullmatch(cell) or _is_sentence(cell) or cell.count(" ") > 3)
    return sum(not known(column_key(cell[:1000])) for cell in found)


def _is_sentence(cell: str) -> bool:
    return bool(_SENTENCE.search(cell[-40:]))


def _width(row: SheetRow) -> int:
    return max((index for index, cell in enumerate(row.cells, 1) if cell), default=1)


def name_cells(rows: Iterator[SheetRow | Skipped], known: Callable[[str], bool]) -> Iterator[Record | Skipped]:
    """The rows below the header, by column name. Titles and notes above the header are passed over."""
    top = list(islice(rows, HEADER_ROWS))
    if not (header := find_header(top, known)):
        yield from (row for row in chain(top, rows) if isinstance(row, Skipped))
        return
    names, width, start = [clean(cell) for cell in header.cells], _width(header), top.index(header) + 1
    if _known_cells(names, known) < 2 and any(_is_sentence(name) and not known(column_key(name)) for name in names):
        raise InputError(
            f"{header.location}: is data, and no header stands above it. Add a row that names the columns."
        )
    if twice := [name for name, count in Counter(filter(None, names)).items() if count > 1]:
        raise InputError(f"{header.location}: two columns are called {twice[0]!r}. Rename one.")
    yield from (row for row in top[:start] if isinstance(row, Skipped))
    for row in chain(top[start:], rows):
        if isinstance(row, Skipped):
            yield row
        elif any(row.cells[width:]):
            yield Skipped(
                row.location, f"has more cells than the header's {width}. Name its column, or quote its text."
            )
        elif row.cells[:width] != header.cells[:width]:
            pairs = list(zip_longest(names[:width], row.cells[:width]))
            words = " ".join(cell for name, cell in pairs if not name and cell and not _FIGURE.fullmatch(cell))
            yield Record(
                row.location, {name: cell for name, cell in pairs if name} | ({UNNAMED: words} if words else {})
            )
