"""Pictures of the graph, each one HTML file that works offline."""

from typing import TYPE_CHECKING

from graph import status
from graph.pictures import around_entity, around_verb
from kb.views.pictures import archive, reasons, stories
from kb.views.pictures.picture import Picture
from kb.workflows.gather.entities import find_term
from kb.workflows.gather.terms import find_verb, not_found
from kb.workspace import Workspace
from reasoning.errors import InputError

if TYPE_CHECKING:
    from kb.results import Answer
    from kb.workflows.predict import Forecast, Ordering

__all__ = ["Picture", "show"]

_NAMES = 10_000


def show(
    ws: Workspace, subject: "str | Answer | Forecast | Ordering | None", story: str | None, reader: str | None
) -> Picture:
    if sum(given is not None for given in (subject, story, reader)) > 1:
        raise InputError("Show one thing at a time: a term, a story or a reader.")
    if story is not None:
        return stories.story_picture(ws, story)
    if reader is not None:
        return stories.reader_picture(ws, reader)
    if subject is None:
        return archive.overview(ws)
    return _term(ws, subject) if isinstance(subject, str) else reasons.result_picture(ws, subject)


def _term(ws: Workspace, term: str) -> Picture:
    """A story or reader of that name; else the entity or the verb, whichever has more events."""
    names = status.names(ws.graph, _NAMES)
    if term in names["stories"]:
        return stories.story_picture(ws, term)
    if term in names["readers"]:
        return stories.reader_picture(ws, term)
    party = find_term(ws, term)
    entity = around_entity(ws.graph, party) if party.keys else None
    lemma = None if entity and not term.islower() else find_verb(ws, term)
    verb = around_verb(ws.graph, lemma) if lemma else None
    if entity and (verb is None or entity.total >= verb.total):
        return archive.entity_picture(ws, entity)
    if verb:
        return archive.verb_picture(ws, verb)
    raise not_found(ws, "entity, verb, story or reader", term, (*names["stories"], *names["readers"]))
