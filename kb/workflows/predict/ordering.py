"""Which of two events comes first: each memory's scores, weighted by how well they order held-out pairs."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from graph.memory import Claim, Nodes
from kb.results import Evidence
from kb.sources.layout import clean
from kb.workflows.predict.claims import claims_about, describes
from kb.workflows.predict.fit import Fit
from kb.workflows.predict.memories import EVENTS, MEMORIES, STEPS
from kb.workflows.predict.nearby import AskedPair, Nearby, Terms, find_nearby
from kb.workflows.predict.phrases import normal
from kb.workflows.predict.recall import Recall
from kb.workflows.predict.results import Ordering
from kb.workflows.predict.scenarios import scenario_odds
from reasoning import limits, mcn
from reasoning.errors import InputError
from reasoning.prediction.analogy import tally_terms
from reasoning.prediction.calibration import fit_comparison, fit_odds
from reasoning.prediction.vectors import sample

# Each score's weight while there is little to fit it on, and the least that fitting may leave of it.
WEIGHTS = {
    "steps_comparison": (0.3, 0.0),
    "steps_consensus": (3.5, 0.0),
    "steps_tally": (0.5, 0.3),
    "events_comparison": (0.1, 0.0),
    "events_consensus": (1.5, 0.0),
    "events_tally": (0.5, 0.2),
    "verbs_comparison": (0.1, 0.0),
    "verbs_consensus": (0.3, 0.0),
    "verbs_tally": (0.5, 0.1),
    "verbs_rules": (0.2, 0.02),
}
COMPARISON = mcn.Parameters(scale=4.0, bias=-2.0, gamma=5.0)
HELD_PAIRS = ((STEPS, 1_500), (EVENTS, 600))
SHARED = 0.5  # of the analogies' weight, when a scenario speaks too
LEARNED_ODDS = 4.0  # the most, in log odds, that learned memory may say
CLAIMED_ODDS = 5.0
SHOWN = {"winning": 3, "losing": 2}
ONLY_MODEL = "No basis in any remembered pair: this rests on the scenario and the language model."
TASK = "Fitting the order of events"


def order_pairs(recall: Recall, pairs: Sequence[Sequence[str | None]]) -> list[Ordering]:
    """Each is two events, and perhaps their scenario."""
    cleaned = list(map(_cleaned, pairs))
    # Each pair is scored in one fixed order, so that swapping it gives exactly the complement.
    asked = sorted({AskedPair(min(a, b), max(a, b), scenario) for a, b, scenario in cleaned if not _fault(a, b)})
    results = dict(zip(asked, _order(recall, asked), strict=True)) if asked else {}
    return [
        results.get(pair)
        or _swapped(results.get(pair._replace(a=pair.b, b=pair.a)) or Ordering(note=_fault(*pair[:2])))
        for pair in cleaned
    ]


def _cleaned(pair: Sequence[str | None]) -> AskedPair:
    if len(pair) not in (2, 3):
        raise InputError(f"Cannot order {len(pair)} things. Give two events, and perhaps their context.")
    named = zip(pair, ("An event", "An event", "The context"), strict=False)
    asked = AskedPair(
        *(clean(limits.check_length(text or "", limits.QUESTION_CHARACTERS, name)) for text, name in named)
    )
    return asked if any(map(str.isalnum, asked.scenario)) else asked._replace(scenario="")


def scores(recall: Recall, asked: Sequence[AskedPair]) -> Iterator[dict[str, Terms]]:
    """Each pair's scores in log odds, by the names in `WEIGHTS`."""
    values = recall.fit("order", _fit).values
    parameters = mcn.Parameters(*(values[name] for name in mcn.Parameters._fields))
    nearby = zip(*(find_nearby(recall, kept, asked, fitting=False) for kept in MEMORIES), strict=True)
    for pair, near, rules in zip(asked, nearby, _rules(recall, asked), strict=True):
        weights = {name: values[name] * (SHARED if pair.scenario and "tally" not in name else 1) for name in WEIGHTS}
        named = zip(WEIGHTS, _terms(near, rules, parameters), strict=True)
        yield {name: terms._replace(values=weights[name] * terms.values) for name, terms in named}


def _fault(a: str, b: str) -> str | None:
    if not all(any(map(str.isalnum, text)) for text in (a, b)):
        return "Each of the two events needs a word."
    return "The two events are the same." if normal(a) == normal(b) else None


def _order(recall: Recall, asked: Sequence[AskedPair]) -> list[Ordering]:
    claims = claims_about(recall, sorted({text for pair in asked for text in pair[:2]}))
    judged = [
        _judge(list(terms.values()), own, _claimed(recall, claims, pair.a, pair.b))
        for pair, terms, own in zip(asked, scores(recall, asked), scenario_odds(recall, asked), strict=True)
    ]
    if recall.edges["events"]:
        recall.archive.confirmed(nodes for _, shown in judged for nodes in shown if nodes in recall.archive.cited)
    known = recall.evidence(nodes for _, shown in judged for nodes in shown)
    denials = {claim.nodes for claim in claims if claim.negative}
    results = []
    for pair, (odds, shown) in zip(asked, judged, strict=True):
        evidence = [_labelled(known[nodes], shown[nodes], nodes in denials) for nodes in shown if nodes in known]
        note = None if shown else ONLY_MODEL if pair.scenario else recall.no_basis
        results.append(Ordering(float(1 / (1 + np.exp(-odds))), evidence, note))
    return results


def _claimed(recall: Recall, claims: Sequence[Claim], a: str, b: str) -> dict[Nodes, float]:
    claimed = {}
    for claim in claims:
        forward = describes(recall, claim.left, a) and describes(recall, claim.right, b)
        backward = describes(recall, claim.left, b) and describes(recall, claim.right, a)
        if forward != backward:
            claimed[claim.nodes] = CLAIMED_ODDS if forward != claim.negative else -CLAIMED_ODDS
    return claimed


def _judge(
    scored: Sequence[Terms], scenario: float, claimed: Mapping[Nodes, float]
) -> tuple[float, dict[Nodes, float]]:
    """The log odds, and the pairs that moved them most each way, the winning side's first."""
    odds = float(np.clip(scenario + sum(terms.values.sum() for terms in scored), -LEARNED_ODDS, LEARNED_ODDS))
    odds += CLAIMED_ODDS * np.sign(sum(claimed.values()))
    moved: dict[Nodes, float] = defaultdict(float)
    for terms in scored:
        # A term that opposes its own pair only corrects for others like it.
        for at in np.flatnonzero(terms.values * terms.leanings > 1e-6).tolist():
            moved[terms.nodes[at]] += terms.values[at]
    moved |= claimed
    ranked = sorted(moved, key=lambda nodes: (nodes not in claimed, -abs(moved[nodes])))
    winning = [nodes for nodes in ranked if moved[nodes] * odds >= 0][: SHOWN["winning"]]
    losing = [nodes for nodes in ranked if moved[nodes] * odds < 0][: SHOWN["losing"]]
    return odds, {nodes: moved[nodes] for nodes in winning + losing}


def _labelled(case: Evidence, odds: float, denial: bool) -> Evidence:
    return replace(case, text=f"not: {case.text}" if denial else case.text, label="for" if odds > 0 else "against")


def _swapped(result: Ordering) -> Ordering:
    evidence = [replace(item, label="against" if item.label == "for" else "for") for item in result.evidence]
    return Ordering(1 - result.a_first, evidence, result.note)


def _rules(recall: Recall, asked: Sequence[AskedPair]) -> Iterator[Terms]:
    """What rules (I) and (II) derive for each pair's two verbs."""
    verbs = {text: recall.reader.read(text).verb for pair in asked for text in pair[:2]}
    derived: dict[tuple[str | None, str | None], list[Nodes]] = defaultdict(list)
    for inference in recall.memory.inferences(sorted(set(filter(None, verbs.values())))):
        if inference.rule and inference.verb != inference.other:
            derived[inference.verb, inference.other].append(inference.nodes)
    for a, b, _ in asked:
        forward, backward = derived[verbs[a], verbs[b]], derived[verbs[b], verbs[a]]
        leanings = np.repeat([1.0, -1.0], [len(forward), len(backward)])
        yield Terms(tally_terms(leanings.clip(0), (-leanings).clip(0)), forward + backward, leanings)


def _terms(near: Sequence[Nearby], rules: Terms, parameters: mcn.Parameters) -> list[Terms]:
    return [terms for nearby in near for terms in nearby.terms(parameters)] + [rules]


def _held_pairs(recall: Recall) -> list[list[AskedPair]]:
    """Some held-out pairs of steps and of events, in their true order. A frequent pair may be drawn again."""
    drawn = []
    for kept, most in HELD_PAIRS:
        fit = kept.fit(recall)
        entries = fit.all_entries() if fit.size else []
        found = kept.pairs(recall, [entries[at] for at in sample(len(entries), 3_000)])
        held = sorted(pair for pair in found if pair.held and not _fault(pair.left, pair.right))
        ends = np.cumsum([0] + [pair.cases for pair in held])
        drawn.append(
            [AskedPair(*held[at][:2]) for at in np.searchsorted(ends, sample(ends[-1], most), side="right") - 1]
        )
    return drawn


def _fit(recall: Recall) -> Fit:
    steps, events = _held_pairs(recall)
    asked = steps + events
    nearby = []
    for done, kept in enumerate(MEMORIES):
        recall.ws.reporter.progress(TASK, done, len(MEMORIES))
        nearby.append(list(find_nearby(recall, kept, asked, fitting=True)))
    own = nearby[0][: len(steps)] + nearby[1][len(steps) :]
    parameters = fit_comparison([near.analogies for near in own], COMPARISON, EVENTS.breadth)
    cases = zip(zip(*nearby, strict=True), _rules(recall, asked), strict=True)
    totals = np.array([[terms.values.sum() for terms in _terms(near, rules, parameters)] for near, rules in cases])
    weights = fit_odds(totals.reshape(-1, len(WEIGHTS)), *zip(*WEIGHTS.values(), strict=True))
    recall.ws.reporter.progress(TASK, len(MEMORIES), len(MEMORIES))
    return Fit(parameters._asdict() | dict(zip(WEIGHTS, weights, strict=True)))
