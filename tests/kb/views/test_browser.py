import os
import re

import pytest

import cypher
from graph.schema import LABELS

ROWS = {
    "acquisitions": {"buyer": "Chrysler Corp", "verb": "buy", "target": "Alder Motors"},
    "associations": {"reader": "depots"},
    "denials": {"claim": "Borealis sell ship"},
    "first_look": {},
    "memory": {"before": "boil water", "after": "brew tea"},
    "plans": {"plan": "Chrysler buy mill"},
    "rule_one": {"entailed": "acquire", "later": "polish"},
    "search": {"sentence": "Chrysler then closed a plant.", "events": ["Chrysler Corp close plant"]},
    "spellings": {"spelling": "Chrysler Corp", "event": "Chrysler buy mill"},
    "story_now": {"story": "night", "thing": "Ingrid", "place": "the attic"},
    "story_route": {"route": ["the attic", "the hall", "the cellar"]},
    "timeline": {"event": "Chrysler buy mill", "modality": "planned"},
    "two_hops": {"owner": "Delta Group", "company": "Chrysler Corp", "bought": "Alder Motors"},
    "what_follows": {"verb": "close", "times": 1},
}


def test_every_example_gives_its_rows(everything):
    everything.cypher(
        "MATCH (a:Verb {name: 'acquire'}), (b:Verb {name: 'polish'}) CREATE (a)-[:HAPPENS_BEFORE {score: 99}]->(b)",
        write=True,
    )
    assert cypher.names("examples") == [f"examples/{name}" for name in ROWS]
    for name, expected in ROWS.items():
        rows = everything.cypher(cypher.load(f"examples/{name}"))
        assert any(expected.items() <= row.items() for row in rows), (name, rows)


def test_every_node_has_a_name_and_a_label_that_kb_reserves(everything):
    everything.predict("boil water")
    assert everything.cypher("MATCH (n) WHERE coalesce(n.name, '') = '' RETURN DISTINCT labels(n)") == []
    assert {
        row["label"] for row in everything.cypher("MATCH (n) UNWIND labels(n) AS label RETURN DISTINCT label")
    } <= LABELS
    assert set(re.findall(r"node\.(\w+)", everything.browser().style_sheet.read_text())) <= LABELS


def test_neo4j_browser_signs_in_and_draws_the_first_query(news, page):
    if "NEO4J_URI" in os.environ:
        pytest.skip("an outside server's Browser is not ours")
    link = news.browser()
    password = link.password_file.read_text()
    assert password not in link.url
    page.goto(link.url)
    page.fill("[data-testid=password]", password)
    page.click("[data-testid=connect]")
    page.wait_for_selector("text=You are connected")
    page.click("[data-testid=editor-Run]")
    page.wait_for_selector("svg g.node")
    captions = " ".join(page.locator("svg g.node").all_text_contents())
    assert "Chrysler" in captions and "false" not in captions
    assert page.outside == []
