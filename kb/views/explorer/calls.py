"""What the page can ask for. Each call hands its arguments to the knowledge base, and changes nothing stored."""

from collections.abc import Callable
from dataclasses import replace
from itertools import zip_longest
from typing import Any, cast

from kb.knowledge_base import KnowledgeBase
from kb.views.explorer.arguments import Arguments
from kb.views.pictures import archive
from kb.views.pictures.processes import process_picture
from kb.views.spreadsheet import csv_lines
from reasoning.gathering.occurrences import Stage

CALLS: dict[str, Callable[..., Any]] = {}
FORECASTS = {"predict", "dated", "case", "order"}  # these take turns, since they share their fits


def _call(function: Callable[[KnowledgeBase, Arguments], Any]) -> Callable[[KnowledgeBase, Arguments], Any]:
    CALLS[function.__name__] = function
    return function


@_call
def contents(kb: KnowledgeBase, given: Arguments) -> Any:
    found = kb.contents(scope=given.scope)
    return {"contents": found, "picture": archive.ties_picture(found)}


@_call
def sources(kb: KnowledgeBase, given: Arguments) -> Any:
    return kb.sources()


@_call
def suggest(kb: KnowledgeBase, given: Arguments) -> Any:
    return kb.suggest(given["q"])


@_call
def look_up(kb: KnowledgeBase, given: Arguments) -> Any:
    return kb.look_up(given["q"])


@_call
def name(kb: KnowledgeBase, given: Arguments) -> Any:
    profile = kb.name_profile(given["name"], scope=given.scope)
    card = kb.show_name(profile.name) if profile.named else None
    return {"profile": profile, "card": card, "picture": archive.name_picture(profile)}


@_call
def verb(kb: KnowledgeBase, given: Arguments) -> Any:
    profile = kb.verb_profile(given["verb"], scope=given.scope)
    return {"profile": profile, "doings": archive.doings_picture(profile), "edges": archive.verb_edges_picture(profile)}


@_call
def occurrences(kb: KnowledgeBase, given: Arguments) -> Any:
    return kb.occurrences(given.get("name"), given.get("verb"), page=given.number("page") or 1, scope=given.scope)


@_call
def occurrence(kb: KnowledgeBase, given: Arguments) -> Any:
    return kb.occurrence(given.all("node"), status=cast(Stage | None, given.get("status")), scope=given.scope)


@_call
def documents(kb: KnowledgeBase, given: Arguments) -> Any:
    return kb.documents(page=given.number("page") or 1, scope=given.scope)


@_call
def document(kb: KnowledgeBase, given: Arguments) -> Any:
    return kb.document(given["id"], given.get("in"), holding=given.get("at") or "", page=given.number("page"))


@_call
def ask(kb: KnowledgeBase, given: Arguments) -> Any:
    return kb.ask(given["q"], given.get("story"), scope=given.scope, explain=given.get("explain") is not None)


@_call
def table(kb: KnowledgeBase, given: Arguments) -> Any:
    """With a line of CSV for each row, so that the page can save the rows that it shows, in its own order."""
    found = kb.table(given["q"], scope=given.scope)
    return {"table": found, "csv": csv_lines(*found.records())}


@_call
def timeline(kb: KnowledgeBase, given: Arguments) -> Any:
    return kb.timeline(given.all("name"), top=given.number("top") or 12, scope=given.scope)


@_call
def connect(kb: KnowledgeBase, given: Arguments) -> Any:
    found = kb.connect(given["a"], given["b"], scope=given.scope)
    return {"connection": found, "picture": archive.connection_picture(found)}


@_call
def predict(kb: KnowledgeBase, given: Arguments) -> Any:
    return kb.predict(given["event"], given.get("context"), scope=given.scope)


@_call
def dated(kb: KnowledgeBase, given: Arguments) -> Any:
    return kb.predict_dated(*map(given.get, ("subject", "verb", "object")), on=given.day("on"), scope=given.scope)


@_call
def case(kb: KnowledgeBase, given: Arguments) -> Any:
    """Steps with no times are numbered, since a log needs their order."""
    steps = given.all("activity")
    cells = zip_longest(steps, given.all("time") or range(len(steps)), given.all("resource"))
    rows = [{"case": "running", "activity": step, "time": time, "resource": who} for step, time, who in cells]
    return kb.predict_cases(rows, scope=given.scope)


@_call
def order(kb: KnowledgeBase, given: Arguments) -> Any:
    return kb.order(given["a"], given["b"], given.get("context"), scope=given.scope)


@_call
def story(kb: KnowledgeBase, given: Arguments) -> Any:
    return kb.show(story=given["name"])


@_call
def reader(kb: KnowledgeBase, given: Arguments) -> Any:
    return kb.show(reader=given["name"])


@_call
def log(kb: KnowledgeBase, given: Arguments) -> Any:
    process = kb.process_map(scope=replace(given.scope, source=given["name"]))
    return {"process": process, "picture": process_picture(given["name"], process)}
