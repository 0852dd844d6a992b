"""The winners of a superlative: the most extreme figures that their sentences bear out."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kb.language.questions.gaps import Form
from kb.language.questions.summaries import Summary
from kb.language.text.amounts import find_amounts
from kb.workflows.gather.checking import of_claimed_kind, undated
from kb.workflows.gather.readings import Readings
from kb.workflows.gather.searching import Lead
from reasoning.answering.proposals import FLOOR
from reasoning.gathering.amounts import Amount, extreme_first

LEAST_MARGIN = -2.0
LEAST_ENTAILED = 0.0
ROUND, MOST_CHECKS = 6, 36

_ELSEWHERE = ("untimely", "missing_place", "missing_name")
_KINDS = {
    "percent": re.compile(r"\b(?:percent\w*|rates?|inflation|growth)\b"),
    "money": re.compile(r"\b(?:price|money|value|cost|per|bid|offer|fine|fee|salary|profit|loss)\b"),
}


class Measured(NamedTuple):
    lead: Lead
    text: str
    amount: Amount


def figures_of(leads: Sequence[Lead], measure: str) -> list[Measured]:
    """Each figure in a lead's sentence that could be its `measure`."""
    likely = (each for each in leads if each.features["margin"] + FLOOR > LEAST_MARGIN and not each.party.amount)
    timely = (each for each in likely if not any(map(each.features.get, _ELSEWHERE)))
    texts = ((lead, lead.account.source.passage.text) for lead in timely)
    return [Measured(lead, *figure) for lead, text in texts for figure in figures_in(text, measure)]


def extremes(form: Form, summary: Summary, figures: Sequence[Measured], readings: Readings, top: int) -> list[Measured]:
    """In the commonest unit, checked from the most extreme inward until `top` parties have one."""
    surest = sorted(figures, key=lambda each: -each.lead.features["margin"])
    like = extreme_first(surest, lambda each: each.amount, summary.operation == "most")
    found: dict[str, Measured] = {}
    for _ in range(MOST_CHECKS // ROUND):
        like = [each for each in like if each.lead.party.key not in found]
        if len(found) >= top or not like:
            break
        chosen, like = like[:ROUND], like[ROUND:]
        verdicts = readings.check([(each.lead.text, _claim(form, summary, each)) for each in chosen])
        borne_out = [each for each, odds in zip(chosen, verdicts, strict=True) if odds and odds[0] > LEAST_ENTAILED]
        fitting = {lead.party.key for lead in of_claimed_kind(form, [each.lead for each in borne_out], readings)}
        for each in (each for each in borne_out if each.lead.party.key in fitting):
            found.setdefault(each.lead.party.key, each)
    return list(found.values())[:top]


def figures_in(text: str, measure: str) -> Iterator[tuple[str, Amount]]:
    kind = next((kind for kind, words in _KINDS.items() if words.search(measure)), None)
    counted = measure.endswith(("s", "people"))
    for start, end, amount in find_amounts(text):
        fits = amount.kind == kind if kind else counted == (amount.kind == "count")
        if fits and amount.unit and (amount.for_each or "per " not in measure):
            yield text[start:end], amount


def _claim(form: Form, summary: Summary, figure: Measured) -> str:
    """With the figure in the superlative's place: "Acme made a 40 dollar bid for Bolt."."""
    words = form.claim(figure.lead.wording).removesuffix(".").split()
    at = len(words) - summary.after * (form.gaps[0].role == "subject" or not form.question.subject)
    rest = " ".join(words[at:])
    if summary.measure.endswith(figure.text.rpartition(" ")[2]) and figure.text[-1].isalpha():  # "40 people" killed
        rest = rest.removeprefix(summary.measure)
    return undated(form, figure.lead, " ".join([*words[:at], figure.text, *rest.split()]) + ".")
