"""Which of the reader's leads to believe. `benchmarks/fit_leads.py` fits the model."""

import json
import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from kb.language.questions.gaps import Gap
from kb.workflows.gather.accounts import Stated
from kb.workflows.gather.searching import Lead
from reasoning.answering.proposals import FLOOR
from reasoning.answering.trees import Features, Trees
from reasoning.gathering.occurrences import Account

WEIGHTS = Path(__file__).with_name("leads.json")
LIKELY = 0.3  # a lead this likely is kept,
SURE = 0.6  # if some lead is this likely, or the graph states one
ENTAILED = 2.0


@cache
def weights() -> Trees:
    return Trees(json.loads(WEIGHTS.read_bytes()))


def lead_rows(gap: Gap, leads: Sequence[Lead], stated: Sequence[Account[Stated]]) -> list[Features]:
    """Each lead's own features, with how the others bear it out."""
    alike = defaultdict(list)
    for lead in leads:
        alike[lead.account.parties[gap.role].key].append(lead)
    known = {each.parties[gap.role].key for each in stated if gap.role in each.parties and each.status == "done"}
    margins, entailed = (
        sorted((max(each.features[name] for each in own) for own in alike.values()), reverse=True) or [0.0]
        for name in ("margin", "entailed")
    )
    shared = {
        "stated_items": len(known),
        "best_entailed": sum(entailed[:3]) / len(entailed[:3]),
        "reversed": sum(each.features.get("crossed", 0) for each in leads) / max(len(leads), 1),
    }
    rows = []
    for lead in leads:
        party = lead.account.parties[gap.role]
        own = alike[party.key]
        rows.append(
            shared
            | lead.features
            | {
                "stated": float(party.key in known),
                "behind": margins[0] - lead.features["margin"],
                "support": sum(1 / (1 + math.exp(-(each.features["margin"] + FLOOR) / 2)) for each in own),
                "documents": len({each.account.place[0] for each in own}),
                "nameless": float(gap.kind in ("who", "where") and not party.named),
                "most_entailed": max(each.features["entailed"] for each in own),
                "unfulfilled": float(lead.account.status != "done" and not lead.features.get("any_status")),
            }
        )
    return rows


def believed(leads: Sequence[Lead], rows: Sequence[Features], backed: bool) -> list[Account[Stated]]:
    """`backed` says that the graph has found something too."""
    chances = [
        max(1 / (1 + math.exp(-score)), _floor(row)) for score, row in zip(weights().scores(rows), rows, strict=True)
    ]
    if not backed and max(chances, default=0) < SURE:
        return []
    weighed = zip(leads, chances, strict=True)
    return [lead.account._replace(confidence=chance) for lead, chance in weighed if chance >= LIKELY]


def _floor(row: Features) -> float:
    """The fit has seen few sentences with none of the question's words. Where both models say yes, so does this."""
    agreed = row["margin"] + FLOOR > 0 and row["entailed"] + FLOOR > ENTAILED and not row.get("cover")
    return LIKELY if agreed else 0.0
