"""What a scenario adds to the order of two steps: the places that like steps have in scripts, and which order a
language model expects."""

import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from graph.memory import Place
from kb.models.cores import cores
from kb.models.language_model import LanguageModel
from kb.workflows.loaders import load_language_model
from kb.workflows.predict.embedding import STATES
from kb.workflows.predict.fit import Fit
from kb.workflows.predict.memories import STEPS
from kb.workflows.predict.nearby import AskedPair
from kb.workflows.predict.phrases import Predication, normal
from kb.workflows.predict.recall import Recall
from reasoning.prediction.places import fit_places
from reasoning.prediction.vectors import Floats

SCRIPTS = 1_500  # from which places are learned
FEWEST_STEPS = 100  # distinct ones: a log has fewer, and they are not prose
RIDGE = 2.0
SUREST = 6.0
TOKENS = 48  # of a scenario or step
EVERYDAY = Path(__file__).with_name("everyday_places.json")  # benchmarks/fit_places.py writes it
# In log odds: for the places that memory gives, those that everyday scripts give, and the two `_expectations`.
WEIGHTS = np.array([0.85, 1.35, 0.09, 0.07])


def scenario_odds(recall: Recall, asked: Sequence[AskedPair]) -> Floats:
    """The log odds of each pair's order, and 0 for one with no scenario."""
    odds = np.zeros(len(asked))
    if within := [at for at, pair in enumerate(asked) if pair.scenario]:
        pairs = (asked[at] for at in within)
        titled = [AskedPair(normal(a), normal(b), _title(recall, scenario)) for a, b, scenario in pairs]
        with ThreadPoolExecutor(cores()) as pool:
            expected = list(pool.map(partial(_expectations, recall.ws.keep(load_language_model)), titled))
        odds[within] = np.column_stack([_gaps(recall, titled), expected]) @ WEIGHTS
    return odds


def learned_places(recall: Recall, places: Sequence[Place], ridge: float = RIDGE) -> Floats:
    """Weights from the language model's states to a step's place."""
    vectors = recall.vectors[STATES].remembered([_clause(_title(recall, p.scenario), normal(p.step)) for p in places])
    earlier, later = np.array([(place.earlier, place.later) for place in places]).T
    return fit_places(_flat(vectors), earlier, later, ridge)


def _title(recall: Recall, scenario: str) -> str:
    """The same for "baking a cake" as for "bake a cake"."""
    phrase = recall.reader.read(scenario, instruction=True)
    return f"How to {phrase.verb} {phrase.rest}".strip() + "." if phrase.verb else f"{scenario.rstrip('.')}."


def _expectations(model: LanguageModel, pair: AskedPair) -> list[float]:
    """Two log ratios of the model's likelihoods, each of one order to the other."""
    a, b, title = pair
    readings = []
    for first, second in ((a, b), (b, a)):
        readings.append((" First,", f" {first}. Finally, {second}."))
        readings += [(f" {first.capitalize()}, {link}", f" {second}") for link in ("then", "but first")]
    heading = model.tokens(title)[:TOKENS]
    pairs = [(heading + model.tokens(one)[-TOKENS:], model.tokens(other)[: 2 * TOKENS]) for one, other in readings]
    whole, then, but_first = np.subtract(*np.reshape(model.likelihoods(pairs), (2, -1)))
    return np.clip([whole, then - but_first], -SUREST, SUREST).tolist()


def _gaps(recall: Recall, titled: Sequence[AskedPair]) -> Floats:
    """How much later the second step's place is: by memory, and by everyday scripts."""
    everyday = np.array(json.loads(EVERYDAY.read_bytes()))
    fit = recall.fit("places", _fit) if STEPS.fit(recall).size >= FEWEST_STEPS else Fit()
    weights = np.column_stack([fit.arrays.get("weights", 0 * everyday), everyday])
    clauses = sorted({_clause(title, step) for *steps, title in titled for step in steps})
    places = dict(zip(clauses, _flat(recall.vectors[STATES].asked(clauses)) @ weights, strict=True))
    return np.array([places[_clause(title, b)] - places[_clause(title, a)] for a, b, title in titled])


def _fit(recall: Recall) -> Fit:
    places = recall.memory.places(SCRIPTS)
    return Fit(arrays={"weights": learned_places(recall, places)} if places else {})


def _clause(title: str, step: str) -> Predication:
    return f"{title} One of the steps:", f" {step}."


def _flat(vectors: Floats) -> Floats:
    return vectors.reshape(len(vectors), -1)
