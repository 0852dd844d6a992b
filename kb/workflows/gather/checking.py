"""The entailment model's word on accounts that are no more than a guess of the lexicon's or the reader's."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice

from graph.search import Statement
from kb.language.lexicon import senses
from kb.language.questions.gaps import Form
from kb.workflows.ask.kinds import ANY_NAME, has_name
from kb.workflows.ask.ranking import LONGEST
from kb.workflows.gather.accounts import Stated
from kb.workflows.gather.readings import Readings
from kb.workflows.gather.searching import Lead
from reasoning.answering.proposals import FLOOR
from reasoning.gathering.occurrences import Account

LEAST_ENTAILED = -2.0  # log odds; a guess at who is meant must be likelier than not
LEADS_EACH = 2  # that are checked, of one party
SECOND = 5.0  # how far a party's second lead stands behind other parties' first, in logits
HOPELESS = -3.0  # a party whose best claim is less likely is dropped, whatever else speaks for it
UNKIND = -4.5  # the same, for the claim that it is of the kind asked for


def checked(form: Form, leads: Sequence[Lead], readings: Readings, most: int) -> list[Lead]:
    """Of the `most` that promise most, those that may be right, with how far each one's sentence bears it out."""
    leads = _worth_checking(leads)[:most]
    claims = [[(lead.text, claim) for claim in _claims(form, lead)] for lead in leads]
    verdicts = iter(readings.check([pair for own in claims for pair in own]))
    best = [max(filter(None, islice(verdicts, len(own))), default=None) for own in claims]
    judged = [(lead, odds) for lead, odds in zip(leads, best, strict=True) if odds]
    hopeful = {lead.party.key for lead, odds in judged if odds[0] > HOPELESS}
    kept = [
        lead.noting(entailed=odds[0] - FLOOR, contradicted=odds[1] - FLOOR)
        for lead, odds in judged
        if lead.party.key in hopeful
    ]
    return of_claimed_kind(form, kept, readings)


def of_claimed_kind(form: Form, leads: Sequence[Lead], readings: Readings) -> list[Lead]:
    """Without the parties that, by their first lead, cannot be "a Canadian bank" or whatever was asked for."""
    claims = {lead.party.key: pair for lead in reversed(leads) if (pair := _kind_claim(form, lead))}
    verdicts = zip(claims, readings.check(list(claims.values())), strict=True)
    refuted = {key for key, odds in verdicts if odds and (odds[0] < UNKIND or odds[1] > 0)}
    return [lead for lead in leads if lead.party.key not in refuted]


def _worth_checking(leads: Sequence[Lead]) -> list[Lead]:
    """Best first. A document that never names the question's place is about somewhere else."""
    seen, found = Counter[str](), []
    for lead in sorted(leads, key=lambda each: -each.features["margin"]):
        if seen[lead.party.key] < LEADS_EACH and not lead.features.get("missing_place"):
            found.append(
                (lead.features["margin"] + 0.3 * lead.features["relevance"] - SECOND * seen[lead.party.key], lead)
            )
            seen[lead.party.key] += 1
    return [lead for _, lead in sorted(found, key=lambda each: -each[0])]


def undated(form: Form, lead: Lead, claim: str) -> str:
    """A sentence does not say its year, so where its document's date fits the question's, that is not claimed."""
    period, text = form.question.period, form.question.text
    return claim.replace(f" {text[period.start : period.end]}", "") if period and lead.features["timely"] else claim


def _claims(form: Form, lead: Lead) -> list[str]:
    claims = [undated(form, lead, claim) for claim in form.claims(lead.wording)]
    personal = " their " in form.text and lead.party.kind not in ("organisation", "place")
    return [each.replace(" its ", " their ") for each in claims] if personal else claims


def _kind_claim(form: Form, lead: Lead) -> tuple[str, str] | None:
    gap = form.gaps[0]
    settled = not form.question.focus[1:] and (lead.features["of_kind"] or gap.noun in ANY_NAME)
    asked = gap.kind == "what" and gap.noun and not settled
    return (lead.text, f"{lead.account.source.mentions[0]} is a {form.wanted}.") if asked else None


def borne_out(form: Form, stated: Sequence[Account[Stated]], readings: Readings, most: int) -> list[Account[Stated]]:
    """To hammer a point home is not to beat it. Up to `most` such doubtful events are checked."""
    same = senses.synonyms(form.question.verb or "")
    events = ((at, each.source.statement) for at, each in enumerate(stated))
    doubtful = [at for at, event in events if event and (event.verb not in same or _has_guessed_object(event))]
    refuted = _refuted(form, stated, {at: stated[at].source.passage.text for at in doubtful[:most]}, readings)
    return [each for at, each in enumerate(stated) if at not in refuted]


def _has_guessed_object(event: Statement) -> bool:
    """Whether "the airline" was taken for a name of its sentence, though another stands nearer."""
    text = event.passage.text
    described = (each for each in event.filling("object") if each.named and each.mention.islower())
    parts = (text.partition(each.entity)[2].partition(each.mention) for each in described if " " in each.mention)
    return any(follows and has_name(between) for between, follows, _ in parts)  # not so "its unit, Bolt"


def confirmed(
    form: Form, accounts: Sequence[Account[Stated]], readings: Readings, texts: Sequence[str] = ()
) -> list[Account[Stated]]:
    """By `texts`, or else by their own sentences."""
    refuted = _refuted(form, accounts, dict(enumerate(texts or [x.source.passage.text for x in accounts])), readings)
    return [each for at, each in enumerate(accounts) if at not in refuted]


def _refuted(form: Form, accounts: Sequence[Account[Stated]], texts: Mapping[int, str], readings: Readings) -> set[int]:
    """A denial is not checked, nor is anything while the model cannot be had."""
    asked = [at for at in texts if accounts[at].status not in ("denied", "called off")]
    verdicts = readings.check([(texts[at][:LONGEST], _claim(form, accounts[at])) for at in asked])
    return {at for at, odds in zip(asked, verdicts, strict=True) if odds and odds[0] < _least(accounts[at])}


def _least(account: Account[Stated]) -> float:
    return 0.0 if (event := account.source.statement) and _has_guessed_object(event) else LEAST_ENTAILED


def _claim(form: Form, account: Account[Stated]) -> str:
    parties, first = {role: party.text for role, party in account.parties.items()}, form.gaps[0].role
    if account.status == "done" and not form.gaps[1:] and first in parties:
        return form.claim(parties[first])
    helper = "did" if account.status in ("done", "disputed") else "may"
    return f"{parties.get('subject', 'Someone')} {helper} {account.verb} {parties.get('object', '')}".rstrip() + "."
