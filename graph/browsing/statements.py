"""The queries behind a view, each as one statement that can be pasted into Neo4j Browser."""

import datetime
import json
import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import cypher

MOST = 25
LONGEST = 60_000  # characters

_COMMENT_OR_PARAMETER = re.compile(r"^\s*//.*|\$(\w+)", re.MULTILINE)
_HOUSEKEEPING = re.compile(r"\b(?:CREATE|MERGE|SET|DELETE|SHOW)\b|:(?:Cache|KnowledgeBase|Lexicon)\b")


class QueryLog:
    """The first run of each query, without those that only look a name up, or keep kb's own caches and records."""

    def __init__(self) -> None:
        self._parameters: dict[str, Mapping[str, Any]] = {}

    def add(self, text: str, parameters: Mapping[str, Any]) -> None:
        self._parameters.setdefault(text, parameters)

    def statements(self, nodes: Sequence[str]) -> list[str]:
        """First one that draws these `nodes`, if there are any."""
        drawing = [(cypher.load("browse/drawing"), {"nodes": list(nodes)})] if nodes else []
        run = [(text, values) for text, values in self._parameters.items() if _is_telling(text)]
        return [text for query in [*drawing, *run][:MOST] if len(text := with_values(*query)) <= LONGEST]


@cache
def _is_telling(text: str) -> bool:
    look_ups = (*cypher.names("entities"), "browse/uses", "forget/sources", "events/verbs", "dated/verbs")
    return not (_HOUSEKEEPING.search(text) or text in map(cypher.load, look_ups))


def with_values(text: str, parameters: Mapping[str, Any]) -> str:
    def filled(found: re.Match[str]) -> str:
        return literal(parameters[found[1]]) if found[1] else found[0]

    return _COMMENT_OR_PARAMETER.sub(filled, text).strip()


def literal(value: Any) -> str:
    if isinstance(value, datetime.date):
        return f'date("{value.isoformat()}")'
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"`{key.replace('`', '``')}`: {literal(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(literal, value))}]"
    return json.dumps(value, ensure_ascii=False, default=str)
