"""Hears a question's proposers in turn, the cheapest first, until the judge is sure or all have spoken."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

from kb.results import Answer, Candidate, Evidence
from kb.workflows.ask.findings import MOST_EVIDENCE
from kb.workflows.ask.ranking import wording
from kb.workflows.ask.tools import NO_MODELS, Models
from reasoning.answering.judge import MIN_CONFIDENCE, Judge, Weighed, is_settled, merged
from reasoning.answering.proposals import Proposal
from reasoning.answering.trees import Features
from reasoning.names import entity_key

CANDIDATES = 5


class Proposers(Protocol):
    """Those of one question."""

    context: Features
    readable: bool  # whether there is text that a reader could answer it from

    def from_graph(self) -> list[Proposal[Answer]]: ...

    def by_reading(self, models: Models) -> Iterator[list[Proposal[Answer]]]:
        """The proposals of each passage, the most relevant first."""

    def unknown(self) -> Answer:
        """No answer, with the nearest facts and the reason."""


class Policy(NamedTuple):
    judge: Callable[[], Judge]
    min_confidence: float
    explain: bool
    models: Callable[[], Models | None]


class Pending(NamedTuple):
    finish: Callable[[], Answer]
    slow: bool = False  # whether it has to read


class Decision:
    """Making one asks the graph. `finish` reads, if that is needed, and may be called on another thread."""

    def __init__(self, proposers: Proposers, policy: Policy) -> None:
        self._proposers, self._policy = proposers, policy
        self._proposals = proposers.from_graph()
        self._ranked = self._weigh()
        self.graph_answers = bool(self._ranked) and self._ranked[0].confidence >= MIN_CONFIDENCE
        self.needs_reading = proposers.readable and not is_settled(self._ranked)

    def finish(self) -> Answer:
        models = self._policy.models() if self.needs_reading else None
        for found in self._proposers.by_reading(models) if models else ():
            self._proposals += found
            self._ranked = self._weigh()
            if is_settled(self._ranked):
                break
        groups = merged(self._ranked)
        if groups and groups[0][0].confidence >= self._policy.min_confidence:
            answer = _answer(groups[0])
        else:
            answer = self._proposers.unknown()
            if groups and (chance := groups[0][0].confidence) >= 0.1:
                answer = answer.noting(f"{_held_back(chance)} --explain shows it.")
        if self.needs_reading and not models:
            answer = answer.noting(NO_MODELS)
        if self._policy.explain:
            answer = replace(
                answer, candidates=[_candidate(self._policy.judge(), group) for group in groups[:CANDIDATES]]
            )
        return answer

    def _weigh(self) -> list[Weighed[Answer]]:
        return self._policy.judge().weigh(self._proposers.context, self._proposals) if self._proposals else []


def held_to(answer: Answer, least: float) -> Answer:
    """For an answer that no judge has weighed."""
    if not answer.answers or answer.confidence >= least:
        return answer
    note = _held_back(answer.confidence)
    return replace(answer, answers=[], labels=[], evidence=[], nearest=answer.evidence, confidence=0.0, note=note)


def _held_back(chance: float) -> str:
    return f"The best candidate is only {chance:.0%} likely."


def _answer(group: Sequence[Weighed[Answer]]) -> Answer:
    """The likeliest spelling, with the rest of the graph's list if that agrees, and the others' sentences."""
    best = group[0].proposal.result
    graph = next((each.proposal.result for each in group if each.proposal.proposer != "reader"), best)
    # The graph spells a name in full.
    first = (graph if entity_key(graph.answers[0]) == entity_key(best.answers[0]) else best).answers[0]
    answer = replace(graph, answers=[first, *graph.answers[1:]], confidence=round(group[0].confidence, 3))
    agreeing = (each.proposal.result.evidence for each in group if each.confidence > group[0].confidence / 2)
    evidence: dict[str, Evidence] = {}
    for item in (*graph.evidence, *best.evidence):
        evidence.setdefault(wording(item.text), item)
    for item in (item for items in agreeing for item in items[:1] if len(evidence) < MOST_EVIDENCE):
        evidence.setdefault(wording(item.text), item)
    return replace(answer, evidence=list(evidence.values()))


def _candidate(judge: Judge, group: Sequence[Weighed[Answer]]) -> Candidate:
    best = group[0]
    proposers: list[str] = list(dict.fromkeys(each.proposal.proposer for each in group))
    evidence = best.proposal.result.evidence[:1]
    return Candidate(best.proposal.text, round(best.confidence, 3), proposers, *judge.reasons(best), evidence)
