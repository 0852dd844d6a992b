"""The experiments by name, and the files that `--out` writes."""

import importlib
import json
import platform
from collections.abc import Mapping, Sequence
from importlib import metadata
from pathlib import Path
from typing import Any

from kb.results import Report, to_plain
from kb.views.output_file import FileKind, holds_something, output_file
from kb.workspace import Workspace
from reasoning.errors import InputError

# Each is `evaluate_<module>` in `kb.evaluation.<module>`.
EXPERIMENTS = {name: name for name in ("ask", "babi", "events", "logs", "mcn", "next", "order", "times")}
EXPERIMENTS["extract"] = "extraction"
REPORT = FileKind("a report", rb'{\s*"experiment": ')
_LIBRARIES = {"event-kb", "neo4j", "numpy", "scipy", "spacy", "onnxruntime", "networkx", "scikit-learn", "autograd"}


def run_experiment(
    ws: Workspace, name: str, arguments: Sequence[Any], options: Mapping[str, Any], out: str | Path | None
) -> Report:
    if name not in EXPERIMENTS:
        raise InputError(f"There is no experiment called {name!r}. Choose from {', '.join(EXPERIMENTS)}.")
    if out:
        try:  # now, and not after minutes of work
            Path(out).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{out}: cannot be made a folder ({error.strerror}).") from error
    module = EXPERIMENTS[name]
    evaluate = getattr(importlib.import_module(f"kb.evaluation.{module}"), f"evaluate_{module}")
    report = evaluate(ws, *arguments, **options)
    if out:
        _write(Path(out), report, {"experiment": name, "arguments": arguments, "options": options})
    return report


def _write(folder: Path, report: Report, call: dict[str, Any]) -> None:
    versions = {found.name: found.version for found in metadata.distributions() if found.name in _LIBRARIES}
    summary = to_plain(call) | to_plain(report) | {"versions": versions | {"python": platform.python_version()}}
    paths = [folder / "report.json", *(folder / f"{name}.jsonl" for name in report.records)]
    if not REPORT.holds(paths[0]) and (taken := next(filter(holds_something, paths), None)):
        raise InputError(f"{taken}: is not part of a report that kb wrote. Name another folder with --out.")
    with output_file(paths[0], REPORT) as file:
        file.write(json.dumps(summary, indent=2).encode())
    for path, records in zip(paths[1:], report.records.values(), strict=True):
        with output_file(path, REPORT, replace=True) as file:
            file.writelines(f"{json.dumps(to_plain(record))}\n".encode() for record in records)
