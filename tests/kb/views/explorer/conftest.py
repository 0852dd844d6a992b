import json
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks import invented

MARKUP = '<img src=x onerror="window.ran=1"></script>'
WIRE = [
    ("n1", "2024-01-09", "Acme Corp plans to buy a shipyard. Borealis Ltd denied that it sold a tanker."),
    ("n2", "2024-03-05", "Acme Corp bought Alder Motors for 12 million dollars. 😀 It then hired Oren Vask."),
    ("n3", "2024-03-06", "Acme Corp bought Alder Motors, a report said."),
    ("n4", "2024-05-02", "Delta Group sued Acme Corp."),
    ("n5", "2024-06-20", "Delta Group bought Cedar Bank for 9 million dollars. Cedar Bank hired Ruth Orlop."),
]
ORDERS = """case,activity,time
1,Take order,2024-03-01T09:00
1,Pack goods,2024-03-01T12:00
1,Ship goods,2024-03-03T12:00
2,Take order,2024-03-04T09:00
2,Pack goods,2024-03-04T14:00
2,Pack goods,2024-03-04T17:00
2,Ship goods,2024-03-08T17:00
3,Take order,2024-04-01T09:00
3,Cancel order,2024-04-01T09:30
"""


@pytest.fixture(scope="module")
def base(module_kb, tmp_path_factory):
    """Something of every kind."""
    kb, folder = module_kb, tmp_path_factory.mktemp("files")
    kb.ingest([{"id": id_, "date": date, "text": text} for id_, date, text in WIRE], "wire")
    pumps = " ".join(f"Pumpco shipped {number} pumps." for number in range(2, 162))
    kb.ingest([{"id": "long", "date": "2023-11-01", "text": pumps}], "trade")
    kb.ingest([{"id": MARKUP, "title": MARKUP, "text": f"Zenith Inc printed {MARKUP} on Monday."}], MARKUP)
    (folder / "events.csv").write_text("subject,verb,object,date\n<b>Bold</b>,Visit,Norland,2024-02-01\n")
    kb.ingest_events(folder / "events.csv", "visits")
    (folder / "orders.csv").write_text(ORDERS)
    kb.ingest_sequences(folder / "orders.csv", "orders")
    kb.tell("Ingrid took the lantern. Ingrid went to the cellar. Ingrid went to the attic.", "night")
    (folder / "examples.txt").write_text(invented.moves(30))
    kb.learn(folder / "examples.txt", "depots")
    kb.cypher("MATCH (a:Verb {name: 'buy'}), (b:Verb {name: 'hire'}) CREATE (a)-[:HAPPENS_BEFORE]->(b)", write=True)
    return kb


@pytest.fixture(scope="module")
def explorer(base):
    with base.explore() as running:
        yield running


@pytest.fixture
def markup():
    return MARKUP


@pytest.fixture
def tab(page):
    """A page that must be left with no error in its console, and no request to another machine."""
    expect.set_options(timeout=30_000)
    yield page
    assert (page.errors, page.outside) == ([], [])


@pytest.fixture
def get():
    """The response to an address, with its `body` read."""

    def fetch(url, method="GET", **headers):
        parts = urlsplit(url)
        connection = HTTPConnection(parts.netloc, timeout=60)
        connection.request(method, f"{parts.path}?{parts.query}", headers=headers)
        response = connection.getresponse()
        response.body = response.read().decode()
        connection.close()
        return response

    return fetch


@pytest.fixture
def call(get):
    """The last line of a call's reply."""
    return lambda explorer, name, /, **values: json.loads(
        get(f"{explorer.url}api/{name}?{urlencode(values, doseq=True)}").body.splitlines()[-1]
    )


@pytest.fixture
def asked():
    """The values for each call that needs no node's id."""
    return {
        "contents": {},
        "sources": {},
        "suggest": {"q": "ac"},
        "look_up": {"q": "Acme"},
        "name": {"name": "Acme", "since": "2024-02-01"},
        "verb": {"verb": "buy", "source": "wire"},
        "occurrences": {"name": "Acme"},
        "documents": {},
        "document": {"id": "n2", "in": "wire", "at": 'It\'s \\ "$quoted" \\u0041'},
        "ask": {"q": "Who sued Acme?"},
        "table": {"q": "Who bought what for how much?"},
        "timeline": {"name": ["Acme", "Delta Group"]},
        "connect": {"a": "Acme", "b": "Cedar Bank"},
        "predict": {"event": "Pack goods"},
        "dated": {"subject": "Acme Corp"},
        "case": {"activity": ["Take order", "Pack goods"]},
        "order": {"a": "Take order", "b": "Pack goods"},
        "story": {"name": "night"},
        "reader": {"name": "depots"},
        "log": {"name": "orders", "until": "2024-03-31"},
    }
