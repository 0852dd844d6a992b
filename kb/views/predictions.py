"""`kb predict --batch`, whose lines may ask what follows an event or who does what to whom, and `kb order --batch`."""

from pathlib import Path
from typing import Any

from kb.knowledge_base import KnowledgeBase
from kb.views.batch import Request, run_batch
from kb.workflows.predict.dated.results import DatedQuery
from reasoning.scope import Scope

HELD_PREDICTIONS = 500_000  # at one time, which bounds the memory that a long --top takes


def run_predictions(path: Path, kb: KnowledgeBase, top: int, scope: Scope) -> None:
    def work(lines: list[Request]) -> list[Any]:
        events = {at: line[:2] for at, line in enumerate(lines) if line[0] is not None}
        queries = {at: DatedQuery(*line[2:]) for at, line in enumerate(lines) if at not in events}
        queries = {at: query for at, query in queries.items() if (query.subject, query.object) != (None, None)}
        results: dict[int, Any] = {}
        if events:
            results |= zip(events, kb.predict_many(list(events.values()), top=top, scope=scope), strict=True)
        if queries:
            results |= zip(queries, kb.predict_dated_many(list(queries.values()), top=top, scope=scope), strict=True)
        lacking = {"error": '"event" is missing or not a string, and there is no "subject" or "object".'}
        return [results.get(at, lacking) for at in range(len(lines))]

    run_batch(path, [], ["event", "context", *DatedQuery._fields], work, max(1, min(1000, HELD_PREDICTIONS // top)))


def run_orderings(path: Path, kb: KnowledgeBase, context: str | None, scope: Scope) -> None:
    """`context` serves the lines that have none."""

    def work(lines: list[Request]) -> list[Any]:
        return kb.order_many([(a, b, own or context) for a, b, own in lines], scope=scope)

    run_batch(path, ["a", "b"], ["context"], work)
