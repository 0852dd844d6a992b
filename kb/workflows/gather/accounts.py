"""A stored event as an account of an occurrence: its parties, its status and its time."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from graph.search import Argument, Passage, Statement
from kb.language.clauses.implications import OVER_VERB
from kb.language.clauses.nominals import EVENT_NOUNS
from kb.language.lexicon import senses
from kb.language.lexicon import words as w
from kb.language.questions.question import Question
from kb.language.text.amounts import read_amount
from kb.language.text.dates import Days
from kb.results import Evidence
from kb.workflows.ask.cancelling import calls_off
from kb.workflows.ask.findings import evidence_of, marked
from kb.workflows.ask.ranking import wording
from kb.workflows.ask.timing import event_days, report_days
from kb.workflows.gather.entities import entities_of
from kb.workspace import Workspace
from reasoning.gathering.occurrences import Account, Occurrence, Party, Stage, When
from reasoning.names import entity_key

REACH = 5  # words, from "plans" to the noun of what is planned

_STAGES: dict[str, Stage] = {"actual": "done", "planned": "planned", "disputed": "disputed", "denied": "denied"}
ANNOUNCING = {"announce", "declare", *(verb for verb, effect in OVER_VERB.items() if effect == "planned")}  # a plan
_APART = re.compile(r"\b(?:and|but|instead|after|while|because)\b")
_POINTING = re.compile(r"(?:the|this|that|these|those|such) (?:[a-z-]+ )?[a-z-]+$", re.I)


class Stated(NamedTuple):
    """Where an account comes from."""

    passage: Passage
    statement: Statement | None = None
    mentions: tuple[str, ...] = ()  # its parties, as the sentence words them


def account_of(
    verb: str, parties: Mapping[str, Party], stated: Stated, status: Stage, confidence: float = 1.0
) -> Account[Stated]:
    passage, statement = stated.passage, stated.statement
    happened = when_of(event_days(statement)) if statement and statement.dated else None
    place = passage.report.key, passage.position, statement.start if statement else 0
    return Account(verb, parties, status, happened, when_of(report_days(passage.report)), place, stated, confidence)


def party_of(argument: Argument) -> Party:
    """A name is keyed by its spelling here: `joined` makes one key of an entity's."""
    if argument.named:
        return Party(argument.entity, argument.key, argument.entity)
    pronoun = argument.head.lower() in w.FUNCTION_WORDS
    amount = read_amount(argument.mention)
    figure = amount and amount.kind != "count" and (argument.head in w.UNITS or not argument.head.isalpha())
    key = "" if pronoun or figure else argument.head.lower()
    return Party(argument.mention, key, amount=amount, vague=pronoun or bool(_POINTING.match(argument.mention)))


def named(name: str) -> Party:
    return Party(name, entity_key(name), name)


def joined(ws: Workspace, accounts: Sequence[Account[Stated]]) -> list[Account[Stated]]:
    """With each name under the key and the fullest spelling of its entity."""
    entities = entities_of(ws, {party.name for each in accounts for party in each.parties.values() if party.name})

    def join(party: Party) -> Party:
        if not (entity := entities.get(party.name)):
            return party
        whole = party.text == party.name
        return party._replace(text=entity.name if whole else party.text, key=entity.key, kind=entity.kind)

    return [each._replace(parties={role: join(party) for role, party in each.parties.items()}) for each in accounts]


def status_of(statement: Statement, beside: Sequence[Statement] = ()) -> Stage:
    """`beside` are the other events of its sentence, of which one may call it off."""
    plain = statement.modality == "actual" and not statement.negated
    if not plain and any(calls_off(other) and _are_linked(statement, other) for other in beside):
        return "called off"
    return stage_of(statement.modality, statement.negated)


def stage_of(modality: str, negated: bool) -> Stage:
    return "denied" if negated else _STAGES.get(modality, "possible")


def read_status(
    question: Question, passage: Passage, statement: Statement | None, beside: Sequence[Statement], same: bool
) -> Stage:
    """Of what was read in a sentence. Unless its event has the `same` verb, it may be only a bid or talks for it."""
    status = status_of(statement, beside) if statement else "done"
    if not same and status == "planned" and question.verb in ANNOUNCING:
        return "done"
    if same or status != "done" or question.verb in ANNOUNCING or senses.PROSPECT.search(question.text):
        return status
    if not is_in_prospect(question.verb or "", passage.text):
        return status
    return "called off" if any(map(calls_off, beside)) else "planned"


def is_in_prospect(verb: str, text: str) -> bool:
    """A bid or talks anywhere in a sentence put a deal off. Another act that it names, they must stand beside.

    >>> is_in_prospect("sue", "It plans a suit against Bolt"), is_in_prospect("sue", "It filed a suit over the bid")
    (True, False)
    """
    if not senses.PROSPECT.search(text):
        return False
    if not (act := act_named(verb, text)):
        return True
    before = _APART.split(text[: act.start()])[-1].split()[-REACH:]
    return bool(senses.PROSPECT.search(" ".join((*before, *text[act.end() :].split()[:1]))))


@lru_cache(100)
def act_nouns(verb: str) -> tuple[str, ...]:
    """Such as "lawsuit", for "sue". None for a deal, whose noun is as often a plan's."""
    nouns = [*senses.NOUNS.get(verb, "").split(), *(noun for noun, told in EVENT_NOUNS.items() if told == verb)]
    return () if verb in senses.CULMINATING else tuple(noun for noun in nouns if noun not in w.FUNCTION_WORDS)


def act_named(verb: str, text: str) -> re.Match[str] | None:
    return re.search(rf"\b(?:{'|'.join(nouns)})s?\b", text) if (nouns := act_nouns(verb)) else None


def _are_linked(a: Statement, b: Statement) -> bool:
    """Not so in "dropped its bid and will sell the mill"."""
    return a.start != b.start and not _APART.search(a.passage.text, *sorted((a.start, b.start)))


def evidence_for(occurrence: Occurrence[Stated]) -> list[Evidence]:
    """The sentence that decides its status, and then the others, oldest first. One article quotes a sentence once."""
    found: dict[tuple[str, str], Evidence] = {}
    for account in (occurrence.deciding, *sorted(occurrence.accounts, key=lambda each: each.order)):
        passage, statement, mentions = account.source
        label = None if account.status == "done" else account.status
        if (key := (account.place[0], wording(passage.text))) not in found:
            found[key] = marked(evidence_of(passage, label, statement), *mentions)
    return list(found.values())


@lru_cache(5_000)
def when_of(days: Days | None) -> When | None:
    return When(days.first, days.last, days.iso) if days else None
