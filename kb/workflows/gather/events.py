"""Events as rows, filtered by entity, verb, date and source."""

from collections.abc import Iterator
from typing import get_args

from graph.dated import verbs_if_tables
from graph.events import EventRow, event_rows
from graph.lexicons import entailing
from kb.workflows.ask.table_rows import TableVerbs
from kb.workflows.gather.entities import find_term
from kb.workflows.gather.terms import find_sources, find_verb, not_found
from kb.workspace import Workspace
from reasoning.errors import InputError
from reasoning.events import Modality
from reasoning.scope import Scope

__all__ = ["EventRow", "list_events"]


def list_events(
    ws: Workspace, entity: str | None, verb: str | None, scope: Scope, modality: str | None, limit: int | None
) -> Iterator[EventRow]:
    if modality not in (None, *get_args(Modality)):
        raise InputError(f"The modality is one of {', '.join(get_args(Modality))}; not {modality!r}.")
    party = verbs = None
    if entity is not None and not (party := find_term(ws, entity)).keys:
        raise not_found(ws, "entity", entity)
    if verb is not None:
        verbs = _verbs(ws, verb)
    return event_rows(ws.graph, party, verbs, modality, find_sources(ws, scope.source), scope, limit)


def _verbs(ws: Workspace, verb: str) -> list[str]:
    """With those that entail it, and tables' phrases that say it. A table's verb, as it is written, stands alone."""
    stored = verbs_if_tables(ws.graph)
    if verb in stored and not (verb.isalpha() and verb.islower()):
        return [verb]
    lemma = find_verb(ws, verb)
    verbs = [lemma, *entailing(ws.graph, lemma)] if lemma else []
    verbs += [each for each in stored if each.casefold() == verb.casefold()]
    verbs += ws.keep(TableVerbs).meaning(verbs or [verb.lower()]) or ()
    if not verbs:
        raise not_found(ws, "verb", verb)
    return verbs
