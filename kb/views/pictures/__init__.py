"""Pictures of the graph. The explorer draws them, and each can be one HTML file that works offline."""

from dataclasses import replace
from typing import TYPE_CHECKING

from kb.views.pictures import archive, processes, reasons, stories
from kb.views.pictures.picture import Picture
from kb.workflows.browse.contents import contents
from kb.workflows.browse.names import name_profile
from kb.workflows.browse.processes import process_map
from kb.workflows.browse.terms import stored_term
from kb.workflows.browse.verbs import verb_profile
from kb.workspace import Workspace
from reasoning.errors import InputError
from reasoning.scope import Scope

if TYPE_CHECKING:
    from kb.results import Answer
    from kb.workflows.predict import Forecast, Ordering

__all__ = ["Picture", "show"]


def show(
    ws: Workspace,
    subject: "str | Answer | Forecast | Ordering | None",
    story: str | None,
    reader: str | None,
    scope: Scope,
) -> Picture:
    if sum(given is not None for given in (subject, story, reader)) > 1:
        raise InputError("Show one thing at a time: a term, a story or a reader.")
    if story is not None:
        picture = _term(ws, "story", story, scope)
    elif reader is not None:
        picture = _term(ws, "reader", reader, scope)
    elif subject is None:
        picture = archive.overview(contents(ws, scope))
    elif isinstance(subject, str):
        term = stored_term(ws, subject)
        picture = _term(ws, term.kind, term.text, scope)
    else:
        picture = reasons.result_picture(ws, subject)
    return replace(picture, reporter=ws.reporter)


def _term(ws: Workspace, kind: str, name: str, scope: Scope) -> Picture:
    if kind == "name":
        return archive.name_picture(name_profile(ws, name, scope))
    if kind == "verb":
        return archive.verb_picture(verb_profile(ws, name, scope))
    if kind == "log":
        return processes.process_picture(name, process_map(ws, replace(scope, source=name)))
    if scope:
        raise InputError(f"A source, dates and columns restrict the archive; they do not apply to a {kind}.")
    return stories.story_picture(ws, name) if kind == "story" else stories.reader_picture(ws, name)
