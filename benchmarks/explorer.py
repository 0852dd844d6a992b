"""The explorer's views beside their Python calls, under load, and as the archive grows.

    python -m benchmarks.explorer HOME [LARGER_HOME]

HOME holds Reuters, and LARGER_HOME ten times as much. A view is timed as its page asks for it, from another process:
from the request until the reply has been parsed. The servers of both homes are stopped afterwards.
"""

import contextlib
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from typing import Any
from urllib.parse import urlencode

import requests

from benchmarks.harness import KB, seconds
from kb import KnowledgeBase
from kb.views.text import table

WARMING, ROUNDS, STARTS = 4, 7, 4
SMALL_TABLE, SLOW_TABLE = "Who sued Texaco, and when?", "Who sold what to whom for how much?"
UNDER_LOAD_SECONDS = 15

Timed = Callable[[], Any]


class Page:
    """Asks an explorer as one tab does."""

    def __init__(self, url: str) -> None:
        self.url, self._session = url, requests.Session()
        self._session.trust_env = False  # no proxy

    def begin(self, call: str, /, **values: Any) -> requests.Response:
        return self._session.get(f"{self.url}api/{call}?{urlencode(values, doseq=True)}", stream=True)

    def ask(self, call: str, /, **values: Any) -> Any:
        return json.loads(self.begin(call, **values).content.splitlines()[-1])["result"]


@contextlib.contextmanager
def running(home: str) -> Iterator[KnowledgeBase]:
    with KnowledgeBase(home) as kb:
        try:
            yield kb
        finally:
            kb.stop_server()


@contextlib.contextmanager
def exploring(home: str) -> Iterator[Page]:
    command, environment = [*KB, "explore", "--no-open"], os.environ | {"KB_HOME": home}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            yield Page(process.stdout.readline().decode().strip())
        finally:
            process.terminate()


def medians(*works: Timed, warming: int = WARMING) -> list[float]:
    """They take turns, so that none has the warmer database."""
    rounds = [list(map(seconds, works)) for _ in range(warming + ROUNDS)]
    return [median(times) for times in zip(*rounds[warming:], strict=True)]


def views(kb: KnowledgeBase, page: Page, hub: str) -> Iterator[tuple[str, Timed, Timed]]:
    evidence = max((row.evidence for row in kb.name_profile("Texaco").occurrences), key=len)
    nodes, document, source = [each.nodes[0] for each in evidence], evidence[0].document, evidence[0].source
    calls: list[tuple[str, dict[str, Any], Timed]] = [
        ("contents", {}, kb.contents),
        ("suggest", {"q": "tex"}, partial(kb.suggest, "tex")),
        ("name", {"name": hub}, lambda: (kb.name_profile(hub), kb.show_name(hub))),
        ("verb", {"verb": "buy"}, partial(kb.verb_profile, "buy")),
        ("occurrences", {"name": hub}, partial(kb.occurrences, hub)),
        ("occurrence", {"node": nodes}, partial(kb.occurrence, nodes)),
        ("documents", {}, kb.documents),
        ("document", {"id": document, "in": source}, partial(kb.document, document, source)),
        ("ask", {"q": "Who sued Texaco?"}, partial(kb.ask, "Who sued Texaco?")),
        ("table", {"q": SMALL_TABLE}, partial(kb.table, SMALL_TABLE)),
        ("timeline", {"name": "Texaco"}, partial(kb.timeline, "Texaco")),
        ("connect", {"a": "Chrysler", "b": "Renault"}, partial(kb.connect, "Chrysler", "Renault")),
    ]
    return ((call, partial(page.ask, call, **values), direct) for call, values, direct in calls)


def under_load(page: Page, work: Timed) -> float:
    """While another tab waits for a table, which is then cancelled."""
    times, end = [], time.monotonic() + UNDER_LOAD_SECONDS
    with Page(page.url).begin("table", q=SLOW_TABLE):
        while time.monotonic() < end:
            times.append(seconds(work))
    return median(times)


def row(what: str, own: float, beside: str, other: float) -> list[Any]:
    return [what, round(1000 * own), beside, round(1000 * other), round(own / other, 2)]


def hub_seconds(home: str, hub: str) -> list[float]:
    """Its page's first visit, in a new explorer that has shown its first page and a small name's; and later visits."""
    visits = []
    for _ in range(STARTS):
        with exploring(home) as page:
            page.ask("contents")
            page.ask("name", name="Texaco")
            visit = partial(page.ask, "name", name=hub)
            visits.append((seconds(visit), *medians(visit, warming=0)))
    return [median(times) for times in zip(*visits[1:], strict=True)]  # the first start warms the database


def rows(home: str, larger: str | None = None) -> Iterator[list[Any]]:
    with running(home) as kb:
        hub = kb.contents().names[0].name
        with exploring(home) as page:
            for call, served, direct in views(kb, page, hub):
                own, other = medians(served, direct)
                yield row(call, own, "its Python call", other)
            [alone] = medians(visit := partial(page.ask, "name", name=hub))
            yield row(f"{hub}, during a table", under_load(page, visit), "alone", alone)
        small = hub_seconds(home, hub) if larger else []
    if larger:
        with running(larger):
            for which, grown, before in zip(("first visit", "later"), hub_seconds(larger, hub), small, strict=True):
                yield row(f"{hub} in the larger home, {which}", grown, "in the smaller", before)


if __name__ == "__main__":
    print(*table(["view", "ms", "beside", "ms", "ratio"], list(rows(*sys.argv[1:]))), sep="\n")
