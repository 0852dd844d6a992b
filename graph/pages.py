"""A graph as a stream of pages. A page holds many nodes or relationships, since the cost of moving one is per page."""

from typing import Any, NamedTuple

Properties = dict[str, Any]  # with values as `graph.values.encode` gives them
NodeId = int | str


class SchemaPage(NamedTuple):
    statement: str  # it makes a user's index or constraint


class NodePage(NamedTuple):
    labels: list[str]
    ids: list[NodeId]
    properties: list[Properties]


class RelationshipPage(NamedTuple):
    type: str
    starts: list[NodeId]
    ends: list[NodeId]
    properties: list[Properties]


Page = SchemaPage | NodePage | RelationshipPage  # a stream holds them in this order
