"""What follows a step. A log answers for its own; else it is what followed this very step, and similar ones."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from heapq import nlargest

import numpy as np

from graph.memory import Nodes, Transition
from kb.workflows.predict.cases.outlooks import log_outlooks
from kb.workflows.predict.fit import Fit
from kb.workflows.predict.guesses import KNOWN_STEP, NO_OUTLOOK, SHOWN, Guess, Outlook, Premise, weight_at
from kb.workflows.predict.memories import STEPS
from kb.workflows.predict.phrases import normal
from kb.workflows.predict.recall import Recall
from reasoning.prediction.calibration import fit_parameters
from reasoning.prediction.vectors import Floats, largest, sample

SIMILAR = 30
FAR = 0.5  # steps less alike than this say nothing about each other
SHARPNESS = 4
PLENTY = 20  # cases of the very step, past which similar steps are not read
TRUST = 0.3  # how often what follows a similar step follows this one too, until it is fitted
DOUBT = 1.0  # likewise, the cases of the very step that it takes to halve that
HELD_STEPS = 1_500
HELD_CASES = 2_000
TASK = "Fitting the next step"


@dataclass
class _Option:
    text: str
    cases: int = 0
    similar: float = 0.0
    support: dict[Nodes, float] = field(default_factory=lambda: defaultdict(float))


@dataclass
class _Precedents:
    """The transitions from a step, and from those like it with their weights."""

    own: list[Transition]
    similar: list[tuple[float, Transition]]
    closeness: float


def step_outlooks(recall: Recall, queries: Sequence[Premise], most: int, backward: bool) -> list[Outlook]:
    outlooks = {} if backward else log_outlooks(recall, queries, most)
    if (others := [query for query in queries if query not in outlooks]) and STEPS.fit(recall).size:
        values = recall.fit("previous step" if backward else "next step", partial(_fit, backward=backward)).values
        precedents = _precedents(recall, sorted({query.text for query in others}), backward, fitting=False)
        for query in others:
            found = precedents[query.text]
            if (found.own or not query.phrase.negated) and (options := _options(recall, query.text, found)):
                guesses = _guesses(recall, options, values["trust"], values["doubt"], most)
                outlooks[query] = Outlook(KNOWN_STEP if found.own else weight_at(found.closeness), list(guesses))
    return [outlooks.get(query, NO_OUTLOOK) for query in queries]


def _precedents(recall: Recall, texts: Sequence[str], backward: bool, fitting: bool) -> dict[str, _Precedents]:
    fit = STEPS.fit(recall)
    near = {
        text: {fit.entries[row]: cosine for row, cosine in zip(rows, cosines.tolist(), strict=True) if cosine > FAR}
        for text, (rows, cosines) in zip(texts, fit.nearest(STEPS.vectors(recall, texts), SIMILAR), strict=True)
    }
    recall.look_up(recall.reader.read(text, instruction=True).verb for text in texts)
    transitions: dict[str, list[Transition]] = defaultdict(list)

    def read(names: set[str]) -> None:
        for transition in recall.memory.transitions(sorted(names - transitions.keys()), backward):
            if not (fitting and transition.held):
                transitions[transition.step].append(transition)

    same = {text: {name for name in (text, *near[text]) if normal(name) == normal(text)} for text in texts}
    read(set().union(*same.values()))
    own = {text: [t for name in sorted(same[text]) for t in transitions.get(name, ())] for text in texts}
    wanting = {text for text in texts if sum(transition.cases for transition in own[text]) < PLENTY}
    read({name for text in wanting for name in near[text]})
    found = {}
    for text in texts:
        others = [name for name in near[text] if text in wanting and name not in same[text] and transitions[name]]
        # However often a similar step was seen, it has one vote, which grows with the root of its cases.
        similar = [
            (near[text][name] ** SHARPNESS * transition.cases / cases**0.5, transition)
            for name in others
            for cases in [sum(transition.cases for transition in transitions[name])]
            for transition in transitions[name]
        ]
        found[text] = _Precedents(own[text], similar, near[text][others[0]] if others else 0.0)
    return found


def _options(recall: Recall, text: str, precedents: _Precedents) -> dict[str, _Option]:
    """What did follow this very step is always an option, even the step again; an analogy must be news."""
    options: dict[str, _Option] = {}
    for transition in precedents.own:
        option = options.setdefault(normal(transition.following), _Option(transition.following))
        option.cases += transition.cases
        option.support[transition.nodes] += transition.cases
    asked = recall.reader.read(text, instruction=True)
    for weight, transition in precedents.similar:
        key, phrase = normal(transition.following), recall.reader.read(transition.following, instruction=True)
        shares_object = phrase.object == asked.object and (phrase.object or phrase.rest == asked.rest)
        restates = key == normal(text) or (phrase.verb in recall.no_news(asked.verb) and shares_object)
        if key in options or not (restates or phrase.verb in recall.no_news(None)):
            option = options.setdefault(key, _Option(transition.following))
            option.similar += weight
            option.support[transition.nodes] += weight
    return options


def _tables(options: dict[str, _Option]) -> tuple[Floats, Floats]:
    """Each option's share of what follows similar steps, and how often it followed this one."""
    similar, counts = np.array([(option.similar, option.cases) for option in options.values()]).reshape(-1, 2).T
    return similar / (similar.sum() + 1), counts


def _guesses(recall: Recall, options: dict[str, _Option], trust: float, doubt: float, most: int) -> Iterator[Guess]:
    shares, counts = _tables(options)
    chances = (counts + doubt * trust * shares) / (counts.sum() + doubt)
    listed = list(options.items())
    for at in largest(chances, most):
        key, option = listed[at]
        verb = recall.reader.read(option.text, instruction=True).verb or option.text
        yield Guess(
            key, verb, option.text, float(chances[at]), nlargest(SHOWN, option.support, option.support.__getitem__)
        )


def _fit(recall: Recall, backward: bool) -> Fit:
    recall.ws.reporter.progress(TASK, 0, 1)
    entries = STEPS.fit(recall).all_entries()
    names = [entries[at] for at in sample(len(entries), HELD_STEPS)]
    held = [transition for transition in recall.memory.transitions(names, backward) if transition.held]
    held = [held[at] for at in sample(len(held), HELD_CASES)]
    trust, doubt = TRUST, DOUBT
    if held:
        precedents = _precedents(recall, sorted({transition.step for transition in held}), backward, fitting=True)
        columns = []
        for case in held:
            options = _options(recall, case.step, precedents[case.step])
            shares, counts = _tables(options)
            true = np.array([key == normal(case.following) for key in options], dtype=float)
            share = shares @ true if true.any() else shares.sum()
            columns.append((share, true.any(), counts @ true, counts.sum(), case.cases))
        trust, doubt = _fit_smoothing(*np.array(columns).T)
    recall.ws.reporter.progress(TASK, 1, 1)
    return Fit({"trust": trust, "doubt": doubt})


def _fit_smoothing(shares: Floats, listed: Floats, counts: Floats, totals: Floats, cases: Floats) -> list[float]:
    """By the likelihood of held-out transitions. For one that is not `listed`, `shares` is that of all the options."""

    def loss(logs: Floats) -> float:
        trust, doubt = np.exp(logs)
        fallback = np.where(listed, trust * shares, 1 - trust * shares)
        return float(-cases @ np.log((counts + doubt * fallback) / (totals + doubt)))

    return np.exp(fit_parameters(loss, np.log([TRUST, DOUBT]).tolist(), 0.2, [(-5.0, 0.0), (-3.0, 3.0)])).tolist()
