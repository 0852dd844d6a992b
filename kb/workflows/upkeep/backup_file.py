"""A backup is gzipped JSON Lines: a header, a line for each page of the graph, and a closing line."""

import gzip
import json
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import IO, Any

from graph import schema
from graph.loading import SizedPage
from graph.pages import NodePage, Page, RelationshipPage, SchemaPage
from kb.sources.streams import check_expansion, expansion_limit
from kb.views.json_lines import to_json, write_json_lines
from kb.views.output_file import FileKind
from reasoning import limits
from reasoning.batching import in_batches
from reasoning.errors import InputError, LimitError

BACKUP = FileKind("a backup", b'{"kind":"kb backup"', private=True, packed=True)
PAGE_BYTES = 1 << 19  # a longer page is halved, so that one transaction can load it

_PAGES: dict[str, Any] = {"schema": SchemaPage, "nodes": NodePage, "relationships": RelationshipPage}
_KINDS = {page: kind for kind, page in _PAGES.items()}
# Format 1 has a line for each "node" and "relationship".
_STAGES = {"kb backup": 0, "schema": 1, "nodes": 2, "node": 2, "relationships": 3, "relationship": 3, "end": 4}

Line = tuple[dict[str, Any], int]  # a record, and its size


def write_backup(pages: Iterable[Page], file: IO[bytes], format_: int) -> None:
    with gzip.open(file, "wb", compresslevel=2) as packed:
        packed.write(_line({"kind": "kb backup", "format": format_}))
        for page in pages:
            if format_ == 1 and not isinstance(page, SchemaPage):  # so that the first release can restore it
                write_json_lines([page], packed)
            else:
                packed.writelines(_lines(page))
        packed.write(_line({"kind": "end"}))


def _line(record: dict[str, Any]) -> bytes:
    return f"{to_json(record)}\n".encode()


def _lines(page: Page) -> Iterator[bytes]:
    kind = _KINDS[type(page)]
    line = _line({"kind": kind, **page._asdict()})
    if len(line) > PAGE_BYTES and not isinstance(page, SchemaPage) and (half := len(page.properties) // 2):
        for part in (slice(half), slice(half, None)):
            yield from _lines(_PAGES[kind](page[0], *(column[part] for column in page[1:])))
    elif len(line) > limits.LINE_BYTES:
        raise LimitError(
            f"A backup holds nothing of over {limits.LINE_BYTES >> 20} MB, so shorten this: "
            f"{line[:120].decode(errors='ignore')}..."
        )
    else:
        yield line


def format_of(path: Path) -> int:
    """Of a backup that has been read whole."""
    with gzip.open(path) as file:
        return json.loads(file.readline())["format"]


def read_backup(path: Path) -> Iterator[SizedPage]:
    """Reading to the end checks gzip's checksum."""
    try:
        for kind, lines in groupby(_read_lines(path), key=lambda line: line[0].pop("kind")):
            if kind in _PAGES:
                yield from ((_PAGES[kind](**record), size) for record, size in lines)
            else:
                for some in in_batches(lines, lambda line: line[1], PAGE_BYTES):
                    yield from _gathered(kind, some)
    except (OSError, EOFError, zlib.error, ValueError, KeyError, TypeError, RecursionError) as error:
        raise damaged(path, error) from error


def _read_lines(path: Path) -> Iterator[Line]:
    """Those between the header and the closing line."""
    stage, size, limit = -1, 0, expansion_limit(path.stat().st_size)
    with gzip.open(path) as file:
        while line := file.readline(limits.LINE_BYTES):
            size += len(line)
            check_expansion(size, limit, path)
            record = json.loads(line.decode())
            last, stage = stage, _STAGES[record["kind"]]
            if stage < last or (last < 0 and stage):
                raise ValueError("its records are out of order")
            if stage == 0:
                schema.check_format(record["format"], str(path))
            elif stage < _STAGES["end"]:
                yield record, len(line)
    if stage < _STAGES["end"]:
        raise ValueError("it ends early")


def _gathered(kind: str, lines: list[Line]) -> Iterator[SizedPage]:
    """Single nodes or relationships, as pages."""
    alike = defaultdict(list)
    for record, _ in lines:
        alike[tuple(record["labels"]) if kind == "node" else record["type"]].append(record)
    page, shared, *names = (
        (NodePage, "labels", "id", "properties")
        if kind == "node"
        else (RelationshipPage, "type", "start", "end", "properties")
    )
    size = sum(size for _, size in lines)
    for records in alike.values():
        columns = ([record[name] for record in records] for name in names)
        yield page(records[0][shared], *columns), size * len(records) // len(lines)


def damaged(path: Path, error: Exception) -> InputError:
    return InputError(f"{path}: is not a whole kb backup ({error}). Nothing was changed.")
