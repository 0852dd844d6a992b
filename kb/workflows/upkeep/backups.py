"""Saving a knowledge base to a file, and loading one in place of all that it holds."""

import datetime
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from graph import dump, loading, schema
from kb.sources.archives import require_path
from kb.views.output_file import output_file
from kb.workflows.upkeep.backup_file import BACKUP, damaged, format_of, read_backup, write_backup
from kb.workflows.upkeep.exporting import GraphSize, PageCounter, write_graph
from kb.workspace import Workspace
from reasoning.errors import InputError


def backup(ws: Workspace, path: str | Path, replace: bool = False) -> GraphSize:
    ws.graph.claim()
    found = schema.marker(ws.graph) or {}
    write = partial(write_backup, format_=found.get("upgrading") or found["format"])
    with output_file(path, BACKUP, replace) as file:
        return write_graph(ws, write, file, export=False)


def restore(ws: Workspace, path: str | Path, replace: bool) -> GraphSize:
    file, checked = require_path(path), PageCounter(ws, "Checking the backup")
    try:
        loading.check(_counted(file, checked))
    except ValueError as error:
        raise damaged(file, error) from error
    size = checked.finish()
    ws.graph.claim(restoring=True)
    unfinished = (schema.marker(ws.graph) or {}).get("restoring")
    if not unfinished and dump.holds_data(ws.graph):
        if not replace:
            raise InputError(
                "This knowledge base holds data or constraints. Restore into an empty one, or pass --replace."
            )
        keep_copy(ws, "before-restore")
    format_, loaded = format_of(file), PageCounter(ws, "Restoring", size.nodes + size.relationships)
    loading.load(ws.graph, _counted(file, loaded), format_)
    loaded.finish()
    if format_ < schema.FORMAT:
        from kb.workflows.upkeep.upgrading import upgrade

        upgrade(ws, backed_up=True)
    return size


def keep_copy(ws: Workspace, name: str) -> None:
    """Save what the knowledge base holds in its home, before something changes all of it."""
    if dump.holds_data(ws.graph):
        ws.settings.home.mkdir(parents=True, exist_ok=True)
        kept = ws.settings.home / f"{name}-{datetime.datetime.now():%Y%m%d-%H%M%S-%f}.kb.gz"
        backup(ws, kept)
        ws.reporter.note(f"What it held is saved in {kept}.")


def _counted(file: Path, tally: PageCounter) -> Iterator[loading.SizedPage]:
    return ((tally.count(page), size) for page, size in read_backup(file))
