"""An occurrence as a row: an English clause, its status, who takes part, and its sentences."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from graph.browsing.events import EventPlace
from graph.search import Argument, Statement, events_of
from kb.language.lexicon import words as w
from kb.results import Evidence
from kb.workflows.ask.findings import evidence_of, marked
from kb.workflows.gather.accounts import Stated, account_of, party_of, status_of
from kb.workflows.gather.clauses import clause_of, load_inflector, together
from kb.workflows.gather.stated import by_sentence
from kb.workspace import Workspace
from reasoning.gathering.occurrences import Account, Occurrence, Stage

MENTIONED = "mentioned"


@dataclass(frozen=True)
class Participant:
    name: str
    role: str  # "subject", "object", "recipient", a preposition, or "mentioned"
    named: bool  # else it is a common noun


@dataclass(frozen=True)
class OccurrenceRow:
    date: str | None  # ISO 8601, only as exact as the text
    text: str
    status: Stage
    verb: str
    parties: list[Participant]
    evidence: list[Evidence]  # first the sentence that `text` is taken from


def participants(statement: Statement, clause: str, beside: Iterable[Statement]) -> list[Participant]:
    """The names in its `clause`, and a subject or object that is a noun: no pronoun, time or amount.

    A name may have its part in an event `beside` it, as in "made an offer to buy Bolt".
    """
    own = [each for each in statement.arguments if each.named or _is_noun(each)]
    others = [each._replace(role=MENTIONED) for other in beside for each in other.arguments if each.named]
    found: dict[str, Participant] = {}
    for each in (*own, *others):
        kept = re.search(rf"(?<!\w){re.escape(each.entity)}", clause, 0 if each.named else re.IGNORECASE)
        if kept:
            found.setdefault(each.key, Participant(each.entity, each.role, each.named))
    return list(found.values())


def _is_noun(argument: Argument) -> bool:
    party = party_of(argument)
    return argument.role in ("subject", "object") and bool(party.key) and not (party.amount or party.key in w.CLOSED)


def evidence_with_parties(statement: Statement, status: Stage) -> Evidence:
    stated = evidence_of(statement.passage, None if status == "done" else status, statement)
    return marked(stated, *(each.mention for each in statement.arguments if each.role != "time"))


class SentenceEvents:
    """All the events of some sentences, since what is beside an event may call it off."""

    def __init__(self, ws: Workspace, sentences: Iterable[str]) -> None:
        self._verbs = ws.keep(load_inflector)
        nodes = list(dict.fromkeys(sentences))
        self.stored = stored = events_of(ws.graph, nodes) if nodes else []
        whole = {(each.passage.node, each.start, each.verb): each for each in together(stored)}
        self._by_node = {each.node: whole[each.passage.node, each.start, each.verb] for each in stored}
        self._by_sentence = by_sentence(whole.values())

    def of(self, sentence: str) -> list[Statement]:
        return self._by_sentence[sentence]

    def at(self, events: Iterable[str]) -> list[Statement]:
        """Each once, without those that are gone."""
        found = (self._by_node[event] for event in events if event in self._by_node)
        return list({each.node: each for each in found}.values())

    def is_clear(self, statement: Statement) -> bool:
        """Whether its clause stands alone."""
        return clause_of(statement, self._verbs).clear

    def row(self, statements: Sequence[Statement], status: Stage | None = None) -> OccurrenceRow:
        """The one occurrence that all of `statements` tell of, in the words of the first that has its status."""
        accounts = list(map(self._account, statements))
        occurrence = Occurrence[Stated]()
        occurrence.add(accounts, {})
        status = status or occurrence.status
        told = sorted(zip(statements, accounts, strict=True), key=lambda pair: pair[1].status != status)
        first = told[0][0]
        evidence = {each.passage.node: evidence_with_parties(each, account.status) for each, account in told}
        text, date = clause_of(first, self._verbs, status).text, occurrence.when and occurrence.when.text
        parties = participants(first, text, self.of(first.passage.node))
        return OccurrenceRow(date, text, status, first.verb, parties, list(evidence.values()))

    def _account(self, statement: Statement) -> Account[Stated]:
        status = status_of(statement, self.of(statement.passage.node))
        return account_of(statement.verb, {}, Stated(statement.passage, statement), status)


def rows_at(ws: Workspace, places: Sequence[EventPlace]) -> list[OccurrenceRow]:
    """A row for each of these events."""
    events = SentenceEvents(ws, (place.sentence for place in places))
    return [events.row([each]) for each in events.at(place.event for place in places)]
