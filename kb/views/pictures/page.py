"""What a browser needs to draw a picture, and all of it in one file."""

import base64
import dataclasses
import datetime
import html
import json
import re
import zipfile
from functools import cache
from pathlib import Path
from string import Template
from typing import Any

from graph.maven import fetch_jars
from reasoning.identity import digest
from reasoning.reporting import Reporter

STATIC = Path(__file__).with_name("static")
LIBRARIES = ("cytoscape.min.js", "dagre.min.js")

_RELATIVE_IMPORT = re.compile(r'(?<= from ")\./(?=[\w-]+\.js";$)', re.MULTILINE)


def libraries(reporter: Reporter) -> dict[str, str]:
    """The text of each, by its file's name."""
    found: dict[str, str] = {}
    for path in fetch_jars("drawing", "cytoscape.js and dagre", reporter).glob("*.jar"):
        with zipfile.ZipFile(path) as jar:
            files = {name.rpartition("/dist/")[2]: name for name in jar.namelist()}
            found |= {name: jar.read(files[name]).decode() for name in LIBRARIES if name in files}
    return {name: found[name] for name in LIBRARIES}


def page_json(value: Any) -> str:
    """As `--json` has it, and with the `nodes` of evidence, by which a page asks for an occurrence."""
    return json.dumps(value, default=_plain, separators=(",", ":"))


def _plain(value: Any) -> Any:
    if isinstance(value, datetime.date):
        return value.isoformat()
    kind: type = type(value)
    return {name: getattr(value, name) for name in _shown(kind)}


@cache
def _shown(kind: type) -> list[str]:
    return [each.name for each in dataclasses.fields(kind) if each.metadata.get("json", True) or each.name == "nodes"]


def offline_page(title: str, picture: Any, reporter: Reporter) -> str:
    """The picture travels as JSON, which scripts only ever set as text. An import map holds the modules."""
    data = page_json(picture).replace("<", "\\u003c")
    return Template(_text("page.html")).substitute(
        title=html.escape(title),
        nonce=digest(title, data),  # which no text in the page can hold, since it depends on them all
        style=_text("base.css"),
        data=data,
        libraries="\n;".join(libraries(reporter).values()),
        modules=json.dumps({"imports": {path.name: _module_url(path.name) for path in sorted(STATIC.glob("*.js"))}}),
    )


def _module_url(name: str) -> str:
    """A module in a `data:` address has no folder, so it imports the others by their names in the map."""
    return "data:text/javascript;base64," + base64.b64encode(_RELATIVE_IMPORT.sub("", _text(name)).encode()).decode()


def _text(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")
