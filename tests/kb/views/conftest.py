import shutil
from itertools import combinations

import pytest
from playwright.sync_api import sync_playwright

from benchmarks import invented

NEWS = [
    {
        "id": "a",
        "date": "2024-03-05",
        "ticker": "C",
        "text": "Chrysler Corp bought Alder Motors. Chrysler then closed a plant.",
    },
    {"id": "b", "date": "2024-01-09", "text": "Chrysler plans to buy a mill. Borealis denied that it sold a ship."},
    {"id": "c", "date": "2024-06-01", "text": "Delta Group owns Chrysler. Delta Group acquired a bank."},
]


@pytest.fixture
def news(kb):
    kb.ingest(NEWS, "wire")
    return kb


@pytest.fixture
def everything(news, tmp_path):
    news.tell("The hall is north of the cellar. The attic is east of the hall. Ingrid took the lantern.", "night")
    news.tell("Ingrid went to the cellar. Ingrid went to the attic.", "night")
    (tmp_path / "examples.txt").write_text(invented.moves(30))
    news.learn(tmp_path / "examples.txt", "depots")
    (tmp_path / "steps.csv").write_text("boil water,brew tea,drink tea\n")
    news.ingest_sequences(tmp_path / "steps.csv")
    return news


@pytest.fixture(scope="module")
def chromium():
    if not shutil.which("chromium"):
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )


@pytest.fixture
def page(chromium):
    """A tab that records errors, and records and stops any request for another machine."""
    context = chromium.new_context(viewport={"width": 1400, "height": 820})
    tab = context.new_page()
    tab.outside, tab.errors = [], []

    def stop(route):
        tab.outside.append(route.request.url)
        route.abort()

    context.route(lambda url: url.startswith("http") and not url.startswith("http://127.0.0.1:"), stop)
    tab.on("pageerror", lambda error: tab.errors.append(str(error)))
    tab.on("console", lambda message: message.type == "error" and tab.errors.append(message.text))
    tab.set_default_timeout(15_000)
    yield tab
    context.close()


class Canvas:
    """The first graph of a page."""

    def __init__(self, page):
        self._page, self.element = page, page.locator(".canvas").first

    def evaluate(self, expression, argument=None):
        """With the graph as `cy`, once it is laid out."""
        self._page.locator(".canvas[data-overflows]").first.wait_for()
        return self.element.evaluate(f"({{ _cyreg: {{ cy }} }}, argument) => {expression}", argument)

    def labels(self):
        return self.evaluate("cy.nodes(':visible').map(node => node.data('label').replaceAll('\\n', ' '))")

    def click(self, name, count=1):
        """The node with the shortest name that starts so."""
        fitting = "cy.nodes().filter(node => node.data('name').startsWith(argument))"
        position = self.evaluate(f"{fitting}.min(node => node.data('name').length).ele.renderedPosition()", name)
        self.element.click(position=position, click_count=count)
        return self._page.locator(".panel").first

    def is_readable(self):
        """Whether no two nodes overlap, and their labels are at least 10 pixels high."""
        boxes = self.evaluate("cy.nodes(':visible').map(node => node.boundingBox())")
        pairs = combinations(boxes, 2)
        apart = all(
            a["x2"] <= b["x1"] or b["x2"] <= a["x1"] or a["y2"] <= b["y1"] or b["y2"] <= a["y1"] for a, b in pairs
        )
        return bool(boxes) and apart and self.evaluate("cy.zoom() * cy.nodes()[0].numericStyle('font-size')") >= 10


@pytest.fixture
def canvas(page):
    return Canvas(page)
