"""Sentences and events that may answer a question. Each query's work is bounded, whatever the archive's size."""

import datetime
import re
from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from graph.connection import Queries
from graph.forgetting import source_names
from reasoning.documents import FIELD_PREFIX, TABLE, Precision
from reasoning.events import Modality
from reasoning.scope import Scope

HITS = 90
HITS_IN_SCOPE = 20_000  # a scope is applied after the search, which must therefore go deeper
OPENING_SENTENCES = 4
MENTIONS = 5_000  # of one name: past this, a list may be incomplete


class Origin(NamedTuple):
    """A document."""

    node: str
    name: str  # its id, if it has one
    source: str | None
    date: datetime.date | None
    fields: Mapping[str, str]
    precision: Precision = "day"
    key: str = ""
    tabular: bool = False  # whether it is a row of a table of events


class Passage(NamedTuple):
    node: str
    text: str
    kind: str  # "sentence", "title", "heading" or "table"
    position: int  # among its document's sentences; -1 for the other kinds
    score: float  # in the full-text search; 0 for a sentence that came along with its document
    report: Origin


class Argument(NamedTuple):
    role: str  # "subject", "object", a preposition, "recipient", "time" or "amount"
    mention: str
    head: str
    entity: str
    key: str
    named: bool


class Statement(NamedTuple):
    """An event, as one sentence states it."""

    node: str
    verb: str  # with its particle: "take over"
    negated: bool
    modality: Modality
    date: datetime.date | None
    dated: bool  # whether the date is its own, and not just its document's
    nominal: bool
    arguments: tuple[Argument, ...]
    passage: Passage
    precision: Precision = "day"
    start: int = 0  # of its verb, in the sentence
    subject_role: str = "subject"  # its subject's role in the sentence: "to", in a sale restated as a purchase

    def filling(self, *roles: str) -> list[Argument]:
        return [argument for argument in self.arguments if argument.role in roles]


def holds_documents(graph: Queries) -> bool:
    return graph.read("ask/holds_documents")[0]["any"]


def search_text(
    graph: Queries,
    words: Mapping[str, float],
    scope: Scope,
    documents: int,
    hits: int = HITS,
    opening: int = OPENING_SENTENCES,
) -> list[list[Passage]]:
    """For each of the best documents, best first: its title, opening, and the hits with the sentences around them.

    `words` maps each word or phrase to its weight.
    """
    text = " ".join(f'"{escaped(word)}"^{weight:.2f}' for word, weight in words.items())
    bounds = {"depth": HITS_IN_SCOPE if scope else hits, "hits": hits, "documents": documents, "opening": opening}
    rows = graph.read("ask/search_text", text=text, **bounds, **within(graph, scope))
    found = []
    for row in rows:
        report, scores = origin_of(row), dict(row["hits"])
        found.append(
            [Passage(node, text, kind, at, scores.get(node, 0.0), report) for node, text, kind, at in row["passages"]]
        )
    return found


def search_events(
    graph: Queries,
    sentences: Sequence[str],
    names: Sequence[Sequence[str]],
    verbs: Sequence[str],
    words: Sequence[str],
    scope: Scope,
    limit: int,
    only: Sequence[str] | None = None,
) -> list[Statement]:
    """The events of `sentences`, and the newest `limit` sentences' events that have a name, a verb and all `words`.

    Each of `names` is the keys of one entity; the search starts from the one that is mentioned least. With `only`,
    events of other verbs are left out.
    """
    wanted = {"sentences": list(sentences), "names": list(names), "verbs": list(verbs), "words": list(words)}
    rows = graph.read("ask/search_events", **wanted, mentions=MENTIONS, limit=limit, only=only, **within(graph, scope))
    statements = []
    for row in rows:
        passage = Passage(row["sentence"], row["text"], "sentence", row["position"], 0.0, origin_of(row))
        for _, node, verb, negated, modality, date, dated, nominal, arguments, *more in sorted(
            row["events"], key=itemgetter(0)
        ):
            filled = _in_text_order(arguments, passage.text)
            statements.append(
                Statement(node, verb, negated, modality, _day(date), dated, nominal, filled, passage, *more)
            )
    return statements


def events_of(graph: Queries, sentences: Sequence[str], only: Sequence[str] | None = None) -> list[Statement]:
    """`sentences` are their nodes."""
    return search_events(graph, sentences, [], [], [], Scope(), 0, only)


def within(graph: Queries, scope: Scope) -> dict[str, Any]:
    """The parameters of a query that takes a scope."""
    return scope.parameters() | {"sources": source_names(graph, scope.source) if scope.source else None}


def _in_text_order(rows: list[list[Any]], text: str) -> tuple[Argument, ...]:
    """Each row has its mention second."""
    return tuple(map(Argument._make, sorted(rows, key=lambda row: (text.find(row[1]), row))))


def _day(date: object) -> datetime.date | None:
    return None if date is None else datetime.date.fromisoformat(str(date)[:10])


def origin_of(row: dict[str, Any]) -> Origin:
    own = row["document"]
    fields = {key.removeprefix(FIELD_PREFIX): own[key] for key in sorted(own) if key.startswith(FIELD_PREFIX)}
    name, precision = own.get("id") or own["name"], own.get("precision", "day")
    date, tabular = _day(own.get("date")), own.get("model") == TABLE
    return Origin(row["node"], name, own["source"], date, fields, precision, own["key"], tabular)


def escaped(phrase: str) -> str:
    """Inside Lucene's quotes, only a quote and a backslash are special."""
    return re.sub(r'["\\]', " ", phrase)
