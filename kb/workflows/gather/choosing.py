"""Which sentences are worth reading for the items of a list."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from graph.gathering import articles, few_documents
from graph.search import events_of, search_text
from kb.workflows.ask.kinds import new_names
from kb.workflows.ask.lookup import Lookup
from kb.workflows.ask.query import Query
from kb.workflows.ask.ranking import LONGEST, Hit, rank
from kb.workspace import Workspace
from reasoning.scope import Scope

OPENING = 3  # sentences
FEW = 50  # documents
CROWDING, FRESHNESS = 0.3, 1.5  # the weights of a document's earlier hits, and of names that no earlier hit has
MOST_FRESH = 6


class Effort(NamedTuple):
    events: int  # sentences whose events are matched
    documents: int
    ranked: int  # sentences
    read: int
    checked: int  # claims
    likely: float = 0.0  # a row shows no confidence, so a table takes only the likelier of what is read


def search(ws: Workspace, query: Query, scope: Scope, effort: Effort) -> Lookup:
    words = query.search_words()
    documents = search_text(ws.graph, words, scope, effort.documents, 3 * effort.documents, 1) if words else []
    documents = [each for each in documents if not each[0].report.tabular]  # a row says no more than its event
    return Lookup(query, rank(query, documents), lambda found: events_of(ws.graph, [each.node for each in found]))


def unsearched(ws: Workspace, lookup: Lookup, scope: Scope) -> list[Hit]:
    """Of a few documents, openings that share no word with the question are read too: "cut jobs" for "laid off"."""
    found = {hit.passage.node for hit in lookup.candidates}
    if len({hit.passage.report.node for hit in lookup.candidates}) > FEW:
        return []
    openings = articles(ws.graph, few_documents(ws.graph, scope, FEW), OPENING).values()
    prose = (own for own in openings if own and not own[0].report.tabular)
    return [
        Hit(each, {}, 0.0, own, lookup.query.names, set()) for own in prose for each in own if each.node not in found
    ]


def promising(query: Query, hits: Sequence[Hit], of_names: bool) -> list[tuple[float, Hit]]:
    """Best first, each with its promise. The tenth sentence about one name adds nothing to a list of names."""
    documents, seen, found = Counter[str](), Counter[str](), []
    for hit in (each for each in hits if each.passage.kind != "table"):
        names = {name.lower() for name in new_names(query, hit.passage.text[:LONGEST])} if of_names else set()
        fresh = math.log(0.1 + min(math.fsum(0.5 ** seen[name] for name in names), MOST_FRESH))
        crowded = math.log1p(documents[hit.passage.report.node])
        found.append((math.log(hit.share + 1e-9) + FRESHNESS * fresh - CROWDING * crowded, hit))
        seen.update(names)
        documents[hit.passage.report.node] += 1
    return sorted(found, key=lambda each: -each[0])
