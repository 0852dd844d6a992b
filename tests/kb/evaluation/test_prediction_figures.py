"""Small seeded samples of the figures in docs/prediction.md."""

import gzip
import json
from itertools import islice
from pathlib import Path

SCRIPTS = Path(__file__).parents[3] / "benchmarks" / "data" / "scripts-test.jsonl"


def lines(path, most):
    with gzip.open(path, "rt") as file:
        return list(map(json.loads, islice(file, most)))


def test_the_next_verb_beats_a_bigram_on_news_that_it_was_not_fitted_on(kb, shared):
    articles = lines(shared / "data" / "realtimeqa" / "documents.jsonl.gz", 120)
    kb.ingest([{"id": str(at), "text": article["text"][:4_000]} for at, article in enumerate(articles)])
    bigram, _, with_context = (row[2] for row in kb.evaluate("next", sample=60).tables[0].rows)
    assert with_context >= max(1.2 * bigram, 15)


def test_the_scenario_orders_terse_steps_of_another_collection(kb, shared, tmp_path):
    scripts = lines(shared / "data" / "proscript" / "dev.jsonl.gz", 60)
    (path := tmp_path / "scripts.jsonl").write_text("".join(json.dumps(script) + "\n" for script in scripts))
    kb.ingest_sequences(path)
    found = {row[1]: row[3:] for row in kb.evaluate("order", SCRIPTS, sample=300).tables[0].rows}
    accuracy, error = found.pop("kb order --context")
    assert accuracy >= max(72, *(other + 5 for other, _ in found.values()))
    assert error <= 0.12
