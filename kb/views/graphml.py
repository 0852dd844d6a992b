"""A graph as GraphML, in bounded memory."""

import json
import re
import shutil
import tempfile
from collections.abc import Iterable
from functools import lru_cache
from typing import IO, Any

from graph.pages import NodePage, Page, Properties, RelationshipPage

_TYPES = {bool: "boolean", int: "long", float: "double"}
_SPECIAL = re.compile('[&<>"\x00-\x1f\ufffe\uffff]')
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}

Keys = dict[tuple[str, str, str], str]  # (node or edge, property, type) to its id


def write_graphml(pages: Iterable[Page], file: IO[bytes]) -> None:
    """GraphML declares its keys before the graph, so the graph waits in a scratch file until all are known."""
    keys: Keys = {}
    # networkx would take an edge's "key" for its identity, and merge edges that share one.
    nodes, edges = _DataWriter(keys, "node", "labels"), _DataWriter(keys, "edge", "type", "key")
    with tempfile.TemporaryFile() as body:
        for page in pages:
            if isinstance(page, NodePage):
                rows = zip(page.ids, nodes.each(page.properties, ":".join(sorted(page.labels))), strict=True)
                body.write("".join([f'<node id="{id_}">{data}</node>\n' for id_, data in rows]).encode())
            elif isinstance(page, RelationshipPage):
                links = zip(page.starts, page.ends, edges.each(page.properties, page.type), strict=True)
                body.write(
                    "".join([f'<edge source="{a}" target="{b}">{data}</edge>\n' for a, b, data in links]).encode()
                )
        file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
        for (domain, name, kind), key in keys.items():
            file.write(f'<key id="{key}" for="{domain}" attr.name="{_escape(name)}" attr.type="{kind}"/>\n'.encode())
        file.write(b'<graph edgedefault="directed">\n')
        body.seek(0)
        shutil.copyfileobj(body, file)
    file.write(b"</graph>\n</graphml>\n")


class _DataWriter:
    """The `data` elements of nodes or of edges. `own` names their labels or type, and no property may be `taken`."""

    def __init__(self, keys: Keys, domain: str, own: str, *taken: str) -> None:
        self._keys, self._domain, self._own = keys, domain, own
        self._renamed = {name: f"property.{name}" for name in (own, *taken)}
        self._recalled = lru_cache(maxsize=4096, typed=True)(self._property)  # most values are common ones

    def each(self, maps: list[Properties], own_value: str) -> list[str]:
        own, common, other = self._element(self._own, own_value), self._recalled, self._property
        return [
            "".join([(common if isinstance(v, (str, int)) else other)(name, v) for name, v in held.items()]) + own
            for held in maps
        ]

    def _property(self, name: str, value: Any) -> str:
        return self._element(self._renamed.get(name, name), value)

    def _element(self, name: str, value: Any) -> str:
        kind = self._domain, name, _TYPES.get(type(value), "string")
        key = self._keys.get(kind) or self._keys.setdefault(kind, f"k{len(self._keys)}")
        plain = next(iter(value.values())) if isinstance(value, dict) else value
        text = plain if isinstance(plain, str) else json.dumps(plain, ensure_ascii=False)
        return f'<data key="{key}">{_escape(text)}</data>'


def _escape(text: str) -> str:
    """XML cannot hold most control characters."""
    return _SPECIAL.sub(_escaped, text)


def _escaped(special: re.Match[str]) -> str:
    return _ESCAPES.get(special[0], "\ufffd")
