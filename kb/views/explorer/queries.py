"""The queries behind a view, each as one statement that can be pasted into Neo4j Browser."""

import datetime
import json
import re
from collections.abc import Mapping
from typing import Any

MOST = 25
LONGEST = 60_000  # characters

_COMMENT_OR_PARAMETER = re.compile(r"^\s*//.*|\$(\w+)", re.MULTILINE)
_HOUSEKEEPING = re.compile(r"\b(?:CREATE|MERGE|SET|DELETE|SHOW)\b|:(?:Cache|KnowledgeBase|Lexicon|Declaration)\b")


class QueryLog:
    """The first run of each query, without those that only keep kb's own caches and records."""

    def __init__(self) -> None:
        self._parameters: dict[str, Mapping[str, Any]] = {}

    def add(self, cypher: str, parameters: Mapping[str, Any]) -> None:
        self._parameters.setdefault(cypher, parameters)

    def statements(self) -> list[str]:
        wanted = [query for query in self._parameters.items() if not _HOUSEKEEPING.search(query[0])]
        return [text for query in wanted[:MOST] if len(text := with_values(*query)) <= LONGEST]


def with_values(cypher: str, parameters: Mapping[str, Any]) -> str:
    return _COMMENT_OR_PARAMETER.sub(lambda found: literal(parameters[found[1]]) if found[1] else found[0], cypher).strip()


def literal(value: Any) -> str:
    if isinstance(value, datetime.date):
        return f'date("{value.isoformat()}")'
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"`{key.replace('`', '``')}`: {literal(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(literal, value))}]"
    return json.dumps(value, ensure_ascii=False, default=str)
