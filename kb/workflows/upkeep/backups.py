"""A backup is gzipped JSON Lines: a header, the records of an export, and a closing line."""

import datetime
import gzip
import io
import json
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import IO

from graph import dump, schema
from graph.dump import DumpRecord
from kb.sources.archives import require_path
from kb.sources.streams import check_expansion, expansion_limit
from kb.views.output_file import FileKind, output_file
from kb.workflows.upkeep.exporting import GraphSize, counted, write_graph, write_json_lines
from kb.workspace import Workspace
from reasoning import limits
from reasoning.errors import InputError

BACKUP = FileKind("a backup", b'{"kind":"kb backup"', private=True, packed=True)
_KINDS = ("kb backup", "schema", "node", "relationship", "end")


def backup(ws: Workspace, path: str | Path, replace: bool = False) -> GraphSize:
    ws.graph.claim()
    found = schema.marker(ws.graph) or {}
    format_ = found.get("upgrading") or found["format"]

    def write(records: Iterable[DumpRecord], file: IO[bytes]) -> None:
        with gzip.open(file, "wb", compresslevel=3) as packed, io.BufferedWriter(packed, 1 << 20) as buffered:
            header: DumpRecord = {"kind": "kb backup", "format": format_}
            write_json_lines(chain([header], records, [{"kind": "end"}]), buffered)

    with output_file(path, BACKUP, replace) as file:
        return write_graph(ws, write, file, everything=False)


def restore(ws: Workspace, path: str | Path, replace: bool) -> GraphSize:
    file = require_path(path)
    counts: Counter[str] = Counter()
    try:
        dump.check(counted(ws, _records(file), "Checking the backup", counts))
    except ValueError as error:
        raise _damaged(file, error) from error
    ws.graph.claim(restoring=True)
    unfinished = (schema.marker(ws.graph) or {}).get("restoring")
    if not unfinished and dump.holds_data(ws.graph):
        if not replace:
            raise InputError(
                "This knowledge base holds data or constraints. Restore into an empty one, or pass --replace."
            )
        keep_copy(ws, "before-restore")
    with gzip.open(file) as opened:
        format_ = json.loads(opened.readline())["format"]
    dump.load(ws.graph, counted(ws, _records(file), "Restoring", Counter(), counts.total()), format_)
    if format_ < schema.FORMAT:
        from kb.workflows.upkeep.upgrading import upgrade

        upgrade(ws, backed_up=True)
    return GraphSize(counts["node"], counts["relationship"])


def keep_copy(ws: Workspace, name: str) -> None:
    """Save what the knowledge base holds in its home, before something changes all of it."""
    if dump.holds_data(ws.graph):
        ws.settings.home.mkdir(parents=True, exist_ok=True)
        kept = ws.settings.home / f"{name}-{datetime.datetime.now():%Y%m%d-%H%M%S-%f}.kb.gz"
        backup(ws, kept)
        ws.reporter.note(f"What it held is saved in {kept}.")


def _records(path: Path) -> Iterator[DumpRecord]:
    """The records between the header and the closing line. Reading to the end checks gzip's checksum."""
    stage, size, limit = -1, 0, expansion_limit(path.stat().st_size)
    try:
        with gzip.open(path) as file:
            while line := file.readline(limits.LINE_BYTES):
                size += len(line)
                check_expansion(size, limit, path)
                record = json.loads(line)
                last, stage = stage, _KINDS.index(record["kind"])
                if stage < last or (last < 0 and stage):
                    raise ValueError("its records are out of order")
                if stage == 0:
                    schema.check_format(record["format"], str(path))
                elif record["kind"] != "end":
                    yield record
        if _KINDS[stage] != "end" or stage < 0:
            raise ValueError("it ends early")
    except (OSError, EOFError, zlib.error, ValueError, KeyError, TypeError, RecursionError) as error:
        raise _damaged(path, error) from error


def _damaged(path: Path, error: Exception) -> InputError:
    return InputError(f"{path}: is not a whole kb backup ({error}). Nothing was changed.")
