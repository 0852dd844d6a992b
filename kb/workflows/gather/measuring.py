"""The figure by which each item of a superlative is compared."""

import re
from collections.abc import Iterator, Sequence

from kb.language.text.amounts import find_amounts
from kb.workflows.gather.accounts import Stated
from kb.workflows.gather.items import Listed
from kb.workflows.gather.readings import Readings
from reasoning.gathering.amounts import Amount
from reasoning.gathering.occurrences import Account, Occurrence, Party

LEAST_MARGIN = -3.0

_KINDS = {
    "percent": re.compile(r"\b(?:percent\w*|rates?|inflation|growth)\b"),
    "money": re.compile(r"\b(?:price|money|cost|per|bid|offer|fine|fee|salary|profit|loss)\b"),
}


def measured(items: Sequence[Listed], measure: str, readings: Readings) -> Iterator[tuple[Listed, Party]]:
    """Each account's own figure: the one that the reader takes for the `measure`, among those that could be it."""
    held = ((item, account) for item in items for each in item.occurrences for account in each.accounts)
    figures = [(*pair, found) for pair in held if (found := _figures(pair[1].source.passage.text, measure))]
    asked = [(_question(measure, item.party.text), account.source.passage.text) for item, account, _ in figures]
    for (item, account, found), spans in zip(figures, readings.read(asked), strict=True):
        likely = (span for span in spans if span.margin > LEAST_MARGIN)
        chosen = next((each for span in likely for each in found if each[0] < span.end and span.start < each[1]), None)
        if chosen := chosen or (None if found[1:] else found[0]):
            figure = Party(account.source.passage.text[chosen[0] : chosen[1]], "", amount=chosen[2])
            yield Listed(item.party, [_alone(account)]), figure


def _figures(text: str, measure: str) -> list[tuple[int, int, Amount]]:
    kind = next((kind for kind, words in _KINDS.items() if words.search(measure)), None)
    for_each = "per " in measure
    found = (each for each in find_amounts(text) if each[2].unit and (each[2].for_each or not for_each))
    counted = measure.endswith("s") or measure.endswith("people")
    return [each for each in found if (each[2].kind == kind if kind else counted == (each[2].kind == "count"))]


def _question(measure: str, item: str) -> str:
    return f"How many {measure}?" if measure.endswith("s") else f"How much was the {measure or 'figure'} for {item}?"


def _alone(account: Account[Stated]) -> Occurrence[Stated]:
    return Occurrence([account], dict(account.parties))
