"""Graph records as GraphML, in bounded memory."""

import json
import re
import shutil
import tempfile
from collections.abc import Iterable
from typing import IO, Any
from xml.sax.saxutils import escape, quoteattr

from graph.dump import DumpRecord

_TYPES = {bool: "boolean", int: "long", float: "double"}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

Keys = dict[tuple[str, str, str], str]  # (node or edge, property, type) to its id


def write_graphml(records: Iterable[DumpRecord], file: IO[bytes]) -> None:
    """GraphML declares its keys before the graph, so the graph waits in a scratch file until all are known."""
    keys: Keys = {}
    with tempfile.TemporaryFile() as body:
        for record in records:
            if record["kind"] == "node":
                data = _data(keys, "node", record["properties"], "labels", ":".join(sorted(record["labels"])))
                body.write(f"<node id={quoteattr(record['id'])}>{data}</node>\n".encode())
            elif record["kind"] == "relationship":
                ends = f"source={quoteattr(record['start'])} target={quoteattr(record['end'])}"
                data = _data(keys, "edge", record["properties"], "type", record["type"])
                body.write(f"<edge {ends}>{data}</edge>\n".encode())
        file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
        for (domain, name, kind), key in keys.items():
            attribute = quoteattr(_NOT_XML.sub("\ufffd", name))
            file.write(f'<key id="{key}" for="{domain}" attr.name={attribute} attr.type="{kind}"/>\n'.encode())
        file.write(b'<graph edgedefault="directed">\n')
        body.seek(0)
        shutil.copyfileobj(body, file)
    file.write(b"</graph>\n</graphml>\n")


def _data(keys: Keys, domain: str, properties: dict[str, Any], own_name: str, own_value: str) -> str:
    # networkx would take an edge's "key" for its identity, and merge edges that share one.
    taken = (own_name, "key") if domain == "edge" else (own_name,)
    values = {f"property.{name}" if name in taken else name: value for name, value in properties.items()}
    parts = []
    for name, value in (values | {own_name: own_value}).items():
        key = keys.setdefault((domain, name, _TYPES.get(type(value), "string")), f"k{len(keys)}")
        plain = next(iter(value.values())) if isinstance(value, dict) else value
        text = plain if isinstance(plain, str) else json.dumps(plain, ensure_ascii=False)
        parts.append(f'<data key="{key}">{escape(_NOT_XML.sub(chr(0xFFFD), text))}</data>')
    return "".join(parts)
