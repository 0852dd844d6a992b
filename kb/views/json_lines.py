"""A graph as JSON Lines: a line for each node and each relationship."""

import json
from collections.abc import Iterable
from io import BufferedIOBase
from typing import IO

from graph.pages import NodePage, Page, Properties, RelationshipPage

to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


def write_json_lines(pages: Iterable[Page], file: IO[bytes] | BufferedIOBase) -> None:
    for page in pages:
        if isinstance(page, NodePage):
            labels = to_json(page.labels)
            lines = [
                f'{{"kind":"node","id":{to_json(id_)},"labels":{labels},"properties":{properties}}}\n'
                for id_, properties in zip(page.ids, _each_as_json(page.properties), strict=True)
            ]
            file.write("".join(lines).encode())
        elif isinstance(page, RelationshipPage):
            type_ = to_json(page.type)
            lines = [
                f'{{"kind":"relationship","start":{to_json(start)},"end":{to_json(end)},"type":{type_},'
                f'"properties":{properties}}}\n'
                for start, end, properties in zip(page.starts, page.ends, _each_as_json(page.properties), strict=True)
            ]
            file.write("".join(lines).encode())


def _each_as_json(maps: list[Properties]) -> list[str]:
    return [to_json(properties) if properties else "{}" for properties in maps]
