"""What follows a step: what followed this very step after the same history, and else what followed similar ones."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from heapq import nlargest

import numpy as np

from graph.memory import Nodes, Transition
from kb.workflows.predict.fit import Fit
from kb.workflows.predict.guesses import NO_OUTLOOK, SHOWN, Guess, Outlook, Premise, weight_at
from kb.workflows.predict.memories import STEPS
from kb.workflows.predict.phrases import normal
from kb.workflows.predict.recall import Recall
from reasoning.prediction.backoff import LEVELS, Smoothing, backoff, fit_smoothing
from reasoning.prediction.vectors import largest, sample

SIMILAR = 30
FAR = 0.5  # steps less alike than this say nothing about each other
SHARPNESS = 4
PLENTY = 20  # cases of the very step, past which similar steps are not read
KNOWN_STEP = 20.0  # the weight of this memory when it holds the very step
HELD_STEPS = 1_500
HELD_CASES = 2_000
TASK = "Fitting the next step"


@dataclass
class _Option:
    text: str
    counts: list[float] = field(default_factory=lambda: [0.0] * LEVELS)
    similar: float = 0.0
    support: dict[Nodes, float] = field(default_factory=lambda: defaultdict(float))


@dataclass
class _Precedents:
    """The transitions from a step, and from those like it with their weights."""

    own: list[Transition]
    similar: list[tuple[float, Transition]]
    closeness: float


def step_outlooks(recall: Recall, queries: Sequence[Premise], most: int, backward: bool) -> list[Outlook]:
    if not STEPS.fit(recall).size:
        return [NO_OUTLOOK] * len(queries)
    values = recall.fit("previous step" if backward else "next step", partial(_fit, backward=backward)).values
    smoothing = Smoothing(values["trust"], tuple(values["doubts"]))
    precedents = _precedents(recall, sorted({query.text for query in queries}), backward, fitting=False)
    outlooks = []
    for query in queries:
        found = precedents[query.text]
        options = _options(recall, query.text, _history(query), found)
        weight = KNOWN_STEP if found.own else weight_at(found.closeness)
        outlooks.append(Outlook(weight, list(_guesses(recall, options, smoothing, most))) if options else NO_OUTLOOK)
    return outlooks


def _words(text: str) -> str:
    """Each word after a space, so that a suffix starts at a word whatever stood between the steps."""
    return "".join(f" {word}" for word in re.findall(r"\w+", text.casefold()))


def _history(query: Premise) -> str:
    return _words(query.context).removesuffix(_words(query.text))


def _precedents(recall: Recall, texts: Sequence[str], backward: bool, fitting: bool) -> dict[str, _Precedents]:
    fit = STEPS.fit(recall)
    near = {
        text: {fit.entries[row].key: cosine for row, cosine in zip(rows, cosines.tolist(), strict=True) if cosine > FAR}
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


def _options(recall: Recall, text: str, history: str, precedents: _Precedents) -> dict[str, _Option]:
    """What did follow this very step is always an option, even the step again; an analogy must be news."""
    options: dict[str, _Option] = {}
    for transition in precedents.own:
        option = options.setdefault(normal(transition.following), _Option(transition.following))
        level, tail = 0, ""
        option.counts[0] += transition.cases
        for step in transition.history:
            if not history.endswith(tail := _words(step) + tail):
                break
            level += 1
            option.counts[level] += transition.cases
        option.support[transition.nodes] += transition.cases * PLENTY**level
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


def _tables(options: dict[str, _Option]) -> tuple[np.ndarray, np.ndarray]:
    """Each option's share of what follows similar steps, and its counts, one row a level."""
    similar = np.array([option.similar for option in options.values()])
    return similar / (similar.sum() + 1), np.array([option.counts for option in options.values()]).reshape(-1, LEVELS).T


def _guesses(recall: Recall, options: dict[str, _Option], smoothing: Smoothing, most: int) -> Iterator[Guess]:
    shares, counts = _tables(options)
    chances = backoff(smoothing.trust * shares, counts, counts.sum(axis=1), smoothing.doubts)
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
    names = [entries[at].key for at in sample(len(entries), HELD_STEPS)]
    held = [transition for transition in recall.memory.transitions(names, backward) if transition.held]
    held = [held[at] for at in sample(len(held), HELD_CASES)]
    smoothing = Smoothing()
    if held:
        precedents = _precedents(recall, sorted({transition.step for transition in held}), backward, fitting=True)
        columns = []
        for case in held:
            history = "" if backward else _words(" ".join(reversed(case.history)))
            options = _options(recall, case.step, history, precedents[case.step])
            shares, counts = _tables(options)
            true = np.array([key == normal(case.following) for key in options], dtype=float)
            share = shares @ true if true.any() else shares.sum()
            columns.append((share, true.any(), counts @ true, counts.sum(axis=1), case.cases))
        smoothing = fit_smoothing(*(np.array(part).T for part in zip(*columns, strict=True)))
    recall.ws.reporter.progress(TASK, 1, 1)
    return Fit(smoothing._asdict())
