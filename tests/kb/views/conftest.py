import shutil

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
    """A tab that records script errors, and records and stops any request for another machine."""
    context = chromium.new_context(viewport={"width": 1400, "height": 820})
    tab = context.new_page()
    tab.outside, tab.errors = [], []

    def stop(route):
        tab.outside.append(route.request.url)
        route.abort()

    context.route(lambda url: url.startswith("http") and not url.startswith("http://127.0.0.1:"), stop)
    tab.on("pageerror", lambda error: tab.errors.append(str(error)))
    yield tab
    context.close()
