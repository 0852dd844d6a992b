"""What happens next, and which of two events comes first. Every question passes here, so numpy is imported late."""

import re
from collections.abc import Sequence

from kb.results import Answer
from kb.workflows.predict.results import CaseForecast, Forecast, Ordering, Prediction
from kb.workspace import Workspace
from reasoning.scope import Scope

__all__ = ["CaseForecast", "Forecast", "Ordering", "Prediction", "ask_sequence", "order", "predict"]

ANSWERS = 5

_OFTEN = r"(?:(?:usually|typically|normally|generally|often|likely|probably) )?"
_HAPPENS = (
    rf"what {_OFTEN}(?:happens|comes|(?:will|would|might|may|could|tends to|is likely to) {_OFTEN}(?:happen|come))"
)
_QUESTIONS = [
    re.compile(rf"{pattern}[?.! ]*", re.IGNORECASE)
    for pattern in (
        rf"{_HAPPENS} (?:next,? |right |just )?(?P<when>after|before|once) (?P<event>.+?)",
        rf"{_HAPPENS} next,? (?P<when>when|if) (?P<event>.+?)",
        rf"(?P<when>after|before|once) (?P<event>.+?),? {_HAPPENS}(?: next| first)?",
        rf"what {_OFTEN}(?P<when>follows|precedes) (?:after )?(?P<event>.+?)",
    )
]


def predict(ws: Workspace, events: Sequence[tuple[str, str | None]], top: int, scope: Scope) -> list[Forecast]:
    """Up to `top` things that may follow each (event, context)."""
    from kb.workflows.predict.forecasting import forecast
    from kb.workflows.predict.recall import with_recall

    return with_recall(ws, scope, lambda recall: forecast(recall, events, top))


def order(ws: Workspace, pairs: Sequence[Sequence[str | None]], scope: Scope) -> list[Ordering]:
    from kb.workflows.predict.ordering import order_pairs
    from kb.workflows.predict.recall import with_recall

    return with_recall(ws, scope, lambda recall: order_pairs(recall, pairs))


def ask_sequence(ws: Workspace, question: str, scope: Scope) -> Answer | None:
    """Answer "What happens after ...?" or "before". What *happened* is the archive's to say, and gives None."""
    asked = next(filter(None, (pattern.fullmatch(question) for pattern in _QUESTIONS)), None)
    if not asked:
        return None
    from kb.workflows.predict.forecasting import forecast
    from kb.workflows.predict.recall import with_recall

    backward = asked["when"].lower() in ("before", "precedes")
    [result] = with_recall(ws, scope, lambda recall: forecast(recall, [(asked["event"], None)], ANSWERS, backward))
    return Answer(
        answers=[prediction.text for prediction in result.predictions],
        evidence=[prediction.evidence[0] for prediction in result.predictions if prediction.evidence],
        origin="prediction",
        labels=[f"{prediction.probability:.0%}" for prediction in result.predictions],
        note=result.note,
        confidence=round(result.predictions[0].probability, 3) if result.predictions else 0.0,
    )
