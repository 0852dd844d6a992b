"""Fit the places of everyday steps: python -m benchmarks.fit_places

`data/scripts-train.jsonl` and `data/scripts-test.jsonl` are model-written, and share no scenario. Unlike proScript's,
which stop where their goal begins, these scripts go on to the end: paying, tidying up, leaving.
"""

import json
from pathlib import Path

from graph.memory import Place
from kb import KnowledgeBase, Scope
from kb.workflows.predict.recall import Recall
from kb.workflows.predict.scenarios import EVERYDAY, learned_places

SCRIPTS = Path(__file__).with_name("data") / "scripts-train.jsonl"
RIDGE = 0.7

if __name__ == "__main__":
    places = [
        Place(script["scenario"], step, at, len(script["steps"]) - 1 - at)
        for script in map(json.loads, SCRIPTS.read_text().splitlines())
        for at, step in enumerate(script["steps"])
    ]
    with KnowledgeBase() as kb:
        weights = learned_places(Recall(kb._ws, Scope(), saving=False), places, RIDGE)
    EVERYDAY.write_text(json.dumps([round(weight, 4) for weight in weights.tolist()], separators=(",", ":")) + "\n")
