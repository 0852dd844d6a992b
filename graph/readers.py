"""Learned readers: each one's graph M, and the examples that it was learned from."""

from collections.abc import Sequence
from typing import NamedTuple

from graph.connection import Queries
from reasoning.attributes import Association, Attribute, AttributeGraph
from reasoning.learning.examples import Line, Story
from reasoning.learning.reader import NAME, QUESTION, RESULT, STATEMENT

READ = [STATEMENT, QUESTION, NAME, RESULT]  # the kinds of attribute that are read through their associations


class StoredMemory(NamedTuple):
    """M as it stands in the graph, a user's edits included. Equal graphs give equal values."""

    attributes: frozenset[Attribute]
    associations: frozenset[Association]
    accuracy: float  # on held-out questions, drawn towards a half where those were few


class Training(NamedTuple):
    examples: Sequence[Story] = ()
    accuracy: float | None = None
    held_out: int = 0


def load_memory(graph: Queries, name: str) -> StoredMemory | None:
    for row in graph.read("readers/memory", name=name):
        attributes = frozenset(_attribute(*values) for values in row["attributes"])
        associations = frozenset(
            Association(_attribute(*ends[:2]), _attribute(*ends[2:]), together or 0, weight or 0.0)
            for *ends, together, weight in row["associations"]
        )
        asked = row["held_out"] or 0
        return StoredMemory(attributes, associations, ((row["accuracy"] or 0) * asked + 1) / (asked + 2))
    return None


def load_training(graph: Queries, name: str) -> Training:
    """Empty when there is no such reader."""
    for row in graph.read("readers/training", name=name):
        stories = (
            tuple(Line(text, tuple(answer.split(",")) if answer else ()) for text, answer in zip(*lists, strict=False))
            for lists in row["examples"]
            if all(lists)
        )
        return Training(sorted(stories), row["accuracy"], row["held_out"] or 0)
    return Training()


def store_reader(tx: Queries, name: str, memory: AttributeGraph, training: Training) -> None:
    """Store a reader, or bring it up to date. An attribute whose associations were edited keeps them."""
    stored = set(load_training(tx, name).examples)
    cleared = tx.write("readers/clear", name=name, read=READ)
    edited = {_attribute(*values) for row in cleared for values in row["edited"]}
    associations = [each for each in memory.associations() if edited.isdisjoint((each.first, each.second))]
    position = {attribute: index for index, attribute in enumerate(memory.attributes())}
    tx.write(
        "readers/store",
        name=name,
        read=READ,
        accuracy=training.accuracy,
        held_out=training.held_out,
        examples=[
            {
                "name": story[0].text,
                "lines": [line.text for line in story],
                "answers": [",".join(line.answer) for line in story],
            }
            for story in training.examples
            if story not in stored
        ],
        attributes=[attribute._asdict() | {"count": memory.count(attribute)} for attribute in position],
        associations=[
            {"first": position[first], "second": position[second], "together": together, "jaccard": weight}
            for first, second, together, weight in associations
        ],
    )


def delete_reader(tx: Queries, name: str) -> bool:
    """Whether there was one."""
    return bool(tx.write("readers/delete", name=name))


def reader_names(graph: Queries, limit: int) -> list[str]:
    return [row["name"] for row in graph.read("readers/names", limit=limit)]


def _attribute(kind: object, name: object) -> Attribute:
    return Attribute(str(kind), str(name))
