"""Which of the reader's leads to believe. `benchmarks/fit_leads.py` fits the model."""

import json
import math
from collections.abc import Sequence, Set
from functools import cache
from pathlib import Path
from statistics import fmean

from kb.language.questions.gaps import Gap
from kb.workflows.gather.accounts import Stated
from kb.workflows.gather.searching import Lead
from reasoning.answering.proposals import FLOOR
from reasoning.answering.trees import Features, Trees
from reasoning.batching import grouped
from reasoning.gathering.occurrences import Account

WEIGHTS = Path(__file__).with_name("leads.json")
LIKELY = 0.3  # a lead this likely is kept,
SURE = 0.6  # if some lead is this likely, or the graph states one
ENTAILED = 2.5


@cache
def weights() -> Trees:
    return Trees(json.loads(WEIGHTS.read_bytes()))


def parties_stated(gap: Gap, stated: Sequence[Account[Stated]]) -> set[str]:
    """The keys of those that the graph's facts put in the gap."""
    return {each.parties[gap.role].key for each in stated if gap.role in each.parties and each.status == "done"}


def with_support(leads: Sequence[Lead], stated: Set[str]) -> list[Lead]:
    """With how the reader's other leads, and the graph, bear each one out."""
    alike = _by_party(leads)
    best = max((each.features["margin"] for each in leads), default=0.0)
    crossed = sum(each.features.get("crossed", 0) for each in leads) / max(len(leads), 1)
    return [
        lead.noting(
            reversed=crossed,
            backed=min(len(stated), 3),
            stated=float(key in stated),
            behind=best - lead.features["margin"],
            support=sum(_chance((each.features["margin"] + FLOOR) / 2) for each in own),
            documents=len({each.account.place[0] for each in own}),
            unfulfilled=float(lead.account.status != "done" and not lead.features.get("any_status")),
        )
        for key, own in alike.items()
        for lead in own
    ]


def with_verdicts(leads: Sequence[Lead]) -> list[Lead]:
    """With the entailment model's best word for each one's party, and for the best three parties."""
    most = {key: max(each.features["entailed"] for each in own) for key, own in _by_party(leads).items()}
    best = sorted(most.values())[-3:]
    return [lead.noting(most_entailed=most[lead.party.key], best_entailed=fmean(best)) for lead in leads]


def believed(leads: Sequence[Lead], backed: bool) -> list[Account[Stated]]:
    """`backed` says that the graph has found something too."""
    scores = weights().scores([lead.features for lead in leads])
    chances = [max(_chance(score), _floor(lead.features)) for score, lead in zip(scores, leads, strict=True)]
    if not backed and max(chances, default=0) < SURE:
        return []
    weighed = zip(leads, chances, strict=True)
    return [lead.account._replace(confidence=chance) for lead, chance in weighed if chance >= LIKELY]


def _floor(row: Features) -> float:
    """The fit has seen large archives, where one sentence is little. In a small one, both models' clear yes is all."""
    return SURE if row["margin"] + FLOOR > 0 and row["entailed"] + FLOOR > ENTAILED else 0.0


def _by_party(leads: Sequence[Lead]) -> dict[str, list[Lead]]:
    return grouped(leads, lambda each: each.party.key)


def _chance(logit: float) -> float:
    return 1 / (1 + math.exp(-logit))
