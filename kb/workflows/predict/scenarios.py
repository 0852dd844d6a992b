"""What a scenario adds to the order of two steps: the places that like steps have in remembered scripts, and which
order a language model expects."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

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
TOKENS = 48  # of a scenario or step
# In log odds, for the place and for each of `_expectations`.
WEIGHTS = np.array([1.0, 0.1, 0.1, 0.1, 0.1])


def scenario_odds(recall: Recall, asked: Sequence[AskedPair]) -> Floats:
    """The log odds of each pair's order, and 0 for one with no scenario."""
    odds = np.zeros(len(asked))
    if within := [at for at, pair in enumerate(asked) if pair.scenario]:
        odds[within] = scenario_scores(recall, [asked[at] for at in within]) @ WEIGHTS
    return odds


def scenario_scores(recall: Recall, asked: Sequence[AskedPair]) -> Floats:
    """A row for each pair."""
    titled = [AskedPair(normal(a), normal(b), _title(recall, scenario)) for a, b, scenario in asked]
    with ThreadPoolExecutor(cores()) as pool:
        expected = list(pool.map(partial(_expectations, recall.ws.keep(load_language_model)), titled))
    return np.column_stack([_gaps(recall, titled), expected])


def _title(recall: Recall, scenario: str) -> str:
    """ "Baking a cake" and "bake a cake" are one."""
    phrase = recall.reader.read(scenario, instruction=True)
    return f"How to {phrase.verb} {phrase.rest}".strip() + "." if phrase.verb else f"{scenario.rstrip('.')}."


def _expectations(model: LanguageModel, pair: AskedPair) -> list[float]:
    """Four log ratios of the model's likelihoods. Each is a contrast, in which how common the words are cancels."""
    a, b, title = pair
    readings = []
    for first, second in ((a, b), (b, a)):
        sentence = f" {first.capitalize()}"
        readings += [
            (" First,", f" {first}. Finally, {second}."),
            *((opening, sentence) for opening in ("\nStep 1:", "\nStep 9:")),
            *((opening, f" {first}") for opening in (" Before you start,", " When you are done,")),
            *((sentence + link, f" {second}") for link in (", then", ", but first")),
        ]
    heading = model.tokens(title)[:TOKENS]
    pairs = [(heading + model.tokens(one)[-TOKENS:], model.tokens(other)[: 2 * TOKENS]) for one, other in readings]
    forward, backward = np.reshape(model.likelihoods(pairs), (2, -1))
    whole, *contrasted = (forward - backward).tolist()
    return np.clip([whole, *np.subtract(contrasted[::2], contrasted[1::2])], -6, 6).tolist()


def _gaps(recall: Recall, titled: Sequence[AskedPair]) -> Floats:
    """How much later the second step's place is."""
    fit = recall.fit("places", _fit) if STEPS.fit(recall).size >= FEWEST_STEPS else Fit()
    if "weights" not in fit.arrays:
        return np.zeros(len(titled))
    clauses = sorted({_clause(title, step) for *steps, title in titled for step in steps})
    places = dict(zip(clauses, _flat(recall.vectors[STATES].asked(clauses)) @ fit.arrays["weights"], strict=True))
    return np.array([places[_clause(title, b)] - places[_clause(title, a)] for a, b, title in titled])


def _fit(recall: Recall) -> Fit:
    if not (places := recall.memory.places(SCRIPTS)):
        return Fit()
    vectors = recall.vectors[STATES].remembered([_clause(_title(recall, p.scenario), normal(p.step)) for p in places])
    earlier, later = np.array([(place.earlier, place.later) for place in places]).T
    return Fit(arrays={"weights": fit_places(_flat(vectors), earlier, later)})


def _clause(title: str, step: str) -> Predication:
    return f"{title} One of the steps:", f" {step}."


def _flat(vectors: Floats) -> Floats:
    return vectors.reshape(len(vectors), -1)
