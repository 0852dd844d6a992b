"""What `predict` and `order` return. Each piece of evidence is a remembered pair, written "earlier → later"."""

from dataclasses import dataclass, field

from kb.results import Evidence


@dataclass(frozen=True)
class Prediction:
    verb: str  # a lemma; for a step with no verb, the step
    text: str
    probability: float
    evidence: list[Evidence] = field(default_factory=list)


@dataclass(frozen=True)
class Forecast:
    """Best first. The probabilities sum to less than 1: the rest is for all that is not listed."""

    predictions: list[Prediction] = field(default_factory=list)
    note: str | None = None


@dataclass(frozen=True)
class CaseForecast:
    """For one running case of a log. The step "(end)" is its end."""

    case: str
    predictions: list[Prediction]
    remaining_seconds: float | None  # from its last step; None when memory has no ended case with times
    note: str | None = None


@dataclass(frozen=True)
class Ordering:
    a_first: float = 0.5
    evidence: list[Evidence] = field(default_factory=list)  # labelled "for" or "against" a coming first
    note: str | None = None
