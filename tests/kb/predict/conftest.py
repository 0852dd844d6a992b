import datetime
import json
import random

import pytest

ERRANDS = {
    "dinner": ["enter the restaurant", "read the menu", "order food", "eat the meal", "pay the bill", "Leave."],
    "lunch": ["enter the cafe", "read the menu", "order a sandwich", "eat the sandwich", "pay the waiter"],
    "morning": ["wake up", "Shower.", "get dressed", "drive to work"],
}


@pytest.fixture
def remember(kb, tmp_path):
    """Ingests sequences, given as lists of steps by id."""

    def ingest(sequences, source="errands", **options):
        path = tmp_path / "steps.jsonl"
        path.write_text("".join(json.dumps({"id": id_, "steps": steps}) + "\n" for id_, steps in sequences.items()))
        return kb.ingest_sequences(path, source, **options)

    return ingest


@pytest.fixture
def errands(kb, remember):
    remember(ERRANDS)
    return kb


def order_steps(chance):
    """Choices, steps in either order, loops, and a choice that depends on an earlier one."""
    online = chance.random() < 0.6
    yield "Web order" if online else "Phone order"
    yield from chance.sample(["Check stock", "Check credit"], 2)
    if chance.random() < 0.15:
        yield "Reject order"
        return
    yield "Charge card" if chance.random() < (0.9 if online else 0.2) else "Invoice"
    yield "Ship goods"
    while chance.random() < 0.3:
        yield "Send reminder"
    yield "Close order"


@pytest.fixture
def orders(kb, tmp_path):
    """A log of 200 orders, with an hour between steps."""
    chance, start, hour = random.Random(0), datetime.datetime(2024, 1, 1), datetime.timedelta(hours=1)
    rows = (
        f"order-{number},{step},{start + (number + at) * hour}\n"
        for number in range(200)
        for at, step in enumerate(order_steps(chance))
    )
    (path := tmp_path / "orders.csv").write_text("case,activity,time\n" + "".join(rows))
    kb.ingest_sequences(path, "orders")
    return kb


@pytest.fixture
def news(kb):
    """Buyers close what they bought in 2020, and sell it in 2021."""
    kb.ingest(
        [
            {
                "id": f"{buyer}-{year}",
                "date": f"{year}-03-01",
                "text": f"{buyer} Corp bought a mill. {buyer} Corp said it was pleased. {buyer} Corp {then} the mill.",
            }
            for year, then, buyers in ((2020, "closed", "Acme Borel Crane"), (2021, "sold", "Dorn Elgin"))
            for buyer in buyers.split()
        ]
        + [{"id": "echo", "text": "Fenn Corp bought a farm. Fenn Corp purchased land. Fenn Corp planted wheat."}],
        source="news",
    )
    return kb


@pytest.fixture
def stored(kb):
    """Reads back all of the graph but its cache, lexicons and marker."""
    query = """
        MATCH (n) WHERE NOT (n:Cache OR n:KnowledgeBase OR n:Verb OR n:Lexicon)
        RETURN properties(n) AS node, COLLECT { MATCH (n)-[r]->(m) RETURN [type(r), m.name] AS to ORDER BY to } AS edges
    """
    return lambda: sorted(json.dumps(row, sort_keys=True, default=str) for row in kb.cypher(query))
