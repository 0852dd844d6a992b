"""Stories in Neo4j: a world is loaded whole, changed in memory, and only what changed is written back."""

import json
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from graph.connection import Graph, Queries, Row
from graph.motives import teach
from reasoning.batching import in_batches
from reasoning.world.model import Fact, World
from reasoning.world.motives import cases

BATCH_ROWS = 2_000  # of one query: the server holds its parameters several times over
LONG_PARTS = 15_000  # things and lines, which are as many as one transaction deletes


@dataclass
class StoredStory:
    name: str
    world: World = field(default_factory=World)
    half_life: float | None = None
    reader: str | None = None  # the learned reader that it was last told with
    nodes: dict[str, str] = field(default_factory=dict)  # each stored thing's element id
    lines: dict[int, str] = field(default_factory=dict)  # filled when it is first asked about


def has_story(graph: Queries, name: str) -> bool:
    return bool(graph.read("stories/exists", story=name))


def is_current(graph: Queries, story: StoredStory) -> bool:
    """Whether nothing has been told or forgotten since `story` was loaded or saved."""
    return graph.read("stories/exists", story=story.name) == [{"sentences": story.world.sentence + 1}]


def story_names(graph: Queries, limit: int) -> list[str]:
    return [row["name"] for row in graph.read("stories/names", limit=limit)]


def load_story(graph: Queries, name: str) -> StoredStory | None:
    rows = {row["node"]: row["values"] for row in graph.read("stories/load", story=name)}
    if not rows:
        return None
    sentences, step, time, focus, half_life, reader = rows.pop(None)
    story = StoredStory(name, half_life=half_life, reader=reader)
    world = story.world
    world.sentence, world.step, world.time = (sentences or 0) - 1, step or 0, time or 0.0
    world.focus = json.loads(focus or "{}")
    keys = {}
    for node in sorted(rows, key=lambda node: math.inf if rows[node][0] is None else rows[node][0]):
        _, key, caption, tags, _ = rows[node]
        keys[node] = key = str(key or caption or node)
        story.nodes[key] = node
        world.introduce(key, caption or key, frozenset(tags or ()))
    facts = (
        Fact(keys[node], relation, keys[target], *rest)
        for node, values in rows.items()
        for relation, target, *rest in values[-1]
        if target in keys
    )
    for fact in sorted(facts, key=lambda fact: fact.since):
        world.add(fact)
    return story


def story_lines(graph: Queries, name: str) -> dict[int, str]:
    rows = graph.read("stories/lines", story=name)
    return {row["position"]: row["text"] for row in rows}


class StoryWriter:
    """Notes a story's state when made; `save` writes what has changed since."""

    def __init__(self, story: StoredStory) -> None:
        self._story = story
        self._tags = {key: thing.tags for key, thing in story.world.things.items()}
        self._facts = [_changeable(fact) for fact in story.world.facts]

    def save(self, tx: Queries, sentences: Sequence[str]) -> None:
        story, world = self._story, self._story.world
        state = {
            "sentences": world.sentence + 1,
            "step": world.step,
            "time": world.time,
            "focus": json.dumps(world.focus),
            "half_life": story.half_life,
            "reader": story.reader,
        }
        first = world.sentence + 1 - len(sentences)
        lines = [{"position": position, "text": text} for position, text in enumerate(sentences, first)]
        tx.write("stories/extend", story=story.name, state=state)
        _write(tx, "stories/create_lines", lines, story=story.name)
        added = world.facts[len(self._facts) :]
        self._save_things(tx, added)
        changed = (fact for fact, old in zip(world.facts, self._facts, strict=False) if _changeable(fact) != old)
        _write(tx, "stories/update_facts", ({"id": f.id, "properties": _properties(f)} for f in changed))
        self._save_facts(tx, added)
        _teach(tx, story)

    def _save_facts(self, tx: Queries, added: Sequence[Fact]) -> None:
        nodes = self._story.nodes
        rows = (
            {"at": at, "subject": nodes[f.subject], "object": nodes[f.object], "properties": _properties(f)}
            for at, f in enumerate(added)
        )
        for batch in _write(tx, "stories/create_facts", rows):
            for at, stored in zip(batch["places"], batch["ids"], strict=True):
                added[at].id = stored

    def _save_things(self, tx: Queries, added: Sequence[Fact]) -> None:
        world, nodes = self._story.world, self._story.nodes
        retagged = [key for key, tags in self._tags.items() if world.tags(key) != tags]
        _write(tx, "stories/tag_things", ({"id": nodes[key], "tags": sorted(world.tags(key))} for key in retagged))
        keys = dict.fromkeys([*world.things, *(key for fact in added for key in (fact.subject, fact.object))])
        things = [
            {"key": key, "name": world.name(key), "tags": sorted(world.tags(key)), "position": position}
            for position, key in enumerate(keys)
            if key not in nodes
        ]
        for row in _write(tx, "stories/create_things", things, story=self._story.name):
            nodes[row["key"]] = row["id"]


def derive_cases(tx: Queries, name: str) -> None:
    """Bring what a stored story has taught the long-term graph M in line with its stored world. It may be repeated."""
    if story := load_story(tx, name):
        _teach(tx, story)


def _teach(tx: Queries, story: StoredStory) -> None:
    teach(tx, story.name, cases(story.world, faded=bool(story.half_life)))


def shorten_story(graph: Graph, name: str) -> None:
    """Delete a long story piece by piece, until `delete_story` can take the rest in one transaction."""
    graph.drain("stories/shorten", story=name, most=LONG_PARTS, limit=BATCH_ROWS)


def delete_story(tx: Queries, name: str) -> bool:
    """Whether there was such a story. What it taught M goes with it."""
    teach(tx, name, ())
    return bool(tx.write("stories/delete", story=name)[0]["deleted"])


def _write(tx: Queries, query: str, rows: Iterable[Row], **parameters: str) -> list[Row]:
    batches = in_batches(rows, lambda _: 1, BATCH_ROWS)
    return [result for batch in batches for result in tx.write(query, rows=batch, **parameters)]


def _changeable(fact: Fact) -> tuple[Any, ...]:
    return fact.until, fact.certainty, len(fact.sentences), fact.detail, fact.support


def _properties(fact: Fact) -> dict[str, Any]:
    return {
        "relation": fact.relation,
        "since": fact.since,
        "until": fact.until,
        "certainty": fact.certainty,
        "negated": fact.negated,
        "sentences": fact.sentences,
        "support": list(fact.support) or None,
        "ended_in": fact.ended_in,
        "time": fact.time,
        "quantity": fact.quantity,
        "detail": fact.detail,
    }
