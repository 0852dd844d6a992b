"""The entailment model's word on accounts that are no more than a guess of the lexicon's or the reader's."""

from collections.abc import Callable, Sequence

from kb.language.lexicon import senses
from kb.language.questions.gaps import Form
from kb.workflows.ask.ranking import LONGEST
from kb.workflows.gather.accounts import Stated
from kb.workflows.gather.readings import Readings
from reasoning.gathering.occurrences import Account

LEAST_ENTAILED = -2.0  # log odds


def borne_out(form: Form, stated: Sequence[Account[Stated]], readings: Readings, most: int) -> list[Account[Stated]]:
    """To hammer a point home is not to beat it. Up to `most` events of such related verbs are checked."""
    same = senses.synonyms(form.question.verb or "")
    doubtful = [each for each in stated if each.source.statement and each.source.statement.verb not in same][:most]
    refuted = set(map(id, doubtful)) - set(map(id, confirmed(form, doubtful, readings)))
    return [each for each in stated if id(each) not in refuted]


def confirmed(
    form: Form,
    accounts: Sequence[Account[Stated]],
    readings: Readings,
    text: Callable[[Account[Stated]], str] = lambda account: account.source.passage.text,
) -> list[Account[Stated]]:
    """A denial is not checked, nor is anything while the model cannot be had."""
    checked = [each for each in accounts if each.status not in ("denied", "called off")]
    verdicts = readings.check([(text(each)[:LONGEST], _claim(form, each)) for each in checked])
    refuted = {id(each) for each, odds in zip(checked, verdicts, strict=True) if odds and odds[0] < LEAST_ENTAILED}
    return [each for each in accounts if id(each) not in refuted]


def _claim(form: Form, account: Account[Stated]) -> str:
    parties, first = {role: party.text for role, party in account.parties.items()}, form.gaps[0].role
    if account.status == "done" and not form.gaps[1:] and first in parties:
        return form.claim(parties[first])
    helper = "did" if account.status in ("done", "disputed") else "may"
    return f"{parties.get('subject', 'Someone')} {helper} {account.verb} {parties.get('object', '')}".rstrip() + "."
