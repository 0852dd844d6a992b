"""All the occurrences that answer a question: the graph proposes, and the reader finds what it has missed."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import filterfalse
from typing import NamedTuple

from kb.language.questions.gaps import Form, Gap
from kb.workflows.ask.kinds import ANY_NAME
from kb.workflows.ask.query import Query, prepare
from kb.workflows.ask.tools import NO_MODELS, Tools
from kb.workflows.gather.accounts import Stated, joined
from kb.workflows.gather.checking import borne_out, checked, confirmed
from kb.workflows.gather.choosing import Effort, search, unsearched
from kb.workflows.gather.completing import completions, usual_sort, with_full_names
from kb.workflows.gather.endings import endings
from kb.workflows.gather.kindred import kindred_accounts
from kb.workflows.gather.kinds import of_kind
from kb.workflows.gather.readings import Readings
from kb.workflows.gather.searching import Lead, read_leads
from kb.workflows.gather.sides import is_two_sided, with_given
from kb.workflows.gather.stated import MOST_ROWS, events_for, is_bare, is_capped, stated_accounts
from kb.workflows.gather.weighing import believed, parties_stated, with_support, with_verdicts
from kb.workspace import Workspace
from reasoning.gathering.occurrences import Account, Occurrence, Party, merge
from reasoning.scope import Scope

FOR_LIST = Effort(events=2_000, documents=100, ranked=96, read=36, checked=24)
FOR_TABLE = Effort(events=100_000, documents=800, ranked=1_000, read=600, checked=400, likely=0.6)
FROM_GRAPH = FOR_TABLE._replace(read=0)
CUT_SHORT = "There may be more, since not every report was read: narrow the question or its dates."
CAPPED = f"One sentence lists so many parties that only its first {MOST_ROWS:,} rows are given."


class Gathered(NamedTuple):
    occurrences: list[Occurrence[Stated]]
    note: str | None


class Gathering:
    """The work on one question. With `any_status`, its tense does not matter."""

    def __init__(self, ws: Workspace, form: Form, scope: Scope, effort: Effort, any_status: bool = False) -> None:
        tools = ws.keep(Tools)
        self._ws, self._form, self._scope, self._effort, self._any_status = ws, form, scope, effort, any_status
        self.query: Query = prepare(ws, form.text, tools.grammar, tools.vocabulary)
        if any_status:
            self.query = replace(self.query, question=replace(self.query.question, tense="open"))
        self.readings = Readings(ws, f"{form.text} {form.gaps}")
        statements = events_for(ws, self.query, scope, effort.events)
        stated = list(stated_accounts(form, self.query, statements))
        self._cut_short = len({each.passage.node for each in statements}) >= effort.events
        self._capped = is_capped(stated)
        self.proposed = self.stated = self._settled(with_full_names(ws, stated))
        if effort.read:
            sure = self.proposed if self._is_open else self._of_sure_kind()
            self.stated = borne_out(form, sure, self.readings, effort.checked)

    @property
    def _is_open(self) -> bool:
        """Whether it asks who did a thing to what, and says no more."""
        asked = {gap.role for gap in self._form.gaps}
        return is_bare(self.query) and {"subject", "object"} <= asked

    def _of_sure_kind(self) -> list[Account[Stated]]:
        """The others are left to the reader, which knows that a row that erupts is no volcano."""
        gap, focus = self._form.gaps[0], self.query.terms_of(self._form.question.focus)
        if gap.kind != "what" or not gap.noun:
            return self.proposed
        qualified = sum(term.weight > 0.2 for term in focus[:-1])
        any_name = gap.noun in ANY_NAME
        return [each for each, fits in of_kind(self._ws, gap, self.proposed) if (fits or any_name) and not qualified]

    def unchecked_leads(self, wanted: Callable[[str], bool] = bool) -> list[Lead]:
        """What the reader found that may be of the right kind, in sentences that are `wanted`."""
        gap, lookup = self._form.gaps[0], search(self._ws, self.query, self._scope, self._effort)
        hits = (*lookup.candidates, *unsearched(self._ws, lookup, self._scope))
        useful = [hit for hit in hits if wanted(hit.passage.text)]
        leads, more = read_leads(self._form, lookup, useful, self.readings, self._effort)
        self._cut_short |= more
        accounts = with_full_names(self._ws, [lead.account for lead in leads])
        kinds = of_kind(self._ws, gap, joined(self._ws, accounts))
        lenient = {"any_status": 1.0, "refuted": 0.0, "not_fact": 0.0} if self._any_status else {}
        return [
            lead._replace(account=account).noting(of_kind=float(bool(fits)), **lenient)
            for lead, (account, fits) in zip(leads, kinds, strict=True)
            if fits is not False
            and not self._is_asked(party := account.parties[gap.role])
            and not _is_shouted(party, lead)
        ]

    def leads(self) -> list[Lead]:
        """The likeliest, with what there is to say for each. A list needs no second word on what the graph states."""
        gap = self._form.gaps[0]
        leads = with_support(self.unchecked_leads(), parties_stated(gap, self.proposed))
        known = set() if self._form.gaps[1:] or self._any_status else parties_stated(gap, self.stated)
        doubted = [lead for lead in leads if lead.party.key not in known]
        return with_verdicts(checked(self._form, doubted, self.readings, self._effort.checked))

    def finish(self) -> Gathered:
        ws, form = self._ws, self._form
        accounts = self.stated
        if self._effort.read:
            accounts = _in_like_units([*accounts, *self._read()], form.gaps)
            accounts += self._settled(list(completions(ws, form, accounts, self.readings))) if form.gaps[1:] else []
        accounts = _in_like_units(joined(ws, accounts) if self._is_open else accounts, form.gaps)
        accounts = list(filterfalse(is_two_sided, with_given(self.query, accounts)))
        if self.query.question.tense != "past":  # else no plan counts, whatever became of it
            accounts += endings(ws, accounts, self._scope)
        self.readings.keep()
        return Gathered([each for each in merge(accounts) if _is_telling(each, form.gaps)], self.note)

    @property
    def note(self) -> str | None:
        notes = ((self.readings.lacked_models, NO_MODELS), (self._cut_short, CUT_SHORT), (self._capped, CAPPED))
        return next((note for holds, note in notes if holds), None)

    def _is_asked(self, party: Party) -> bool:
        """Whether the question itself names it."""
        return any(party.key == name.identity.identity or party.key in name.identity.keys for name in self.query.names)

    def _read(self) -> list[Account[Stated]]:
        if not self._is_open:
            found = believed(self.leads(), backed=bool(self.stated))
            return [each for each in found if each.confidence >= self._effort.likely]
        alike = kindred_accounts(self._ws, self._form, self.query, self.stated, self._scope, self.readings)
        return self._settled(confirmed(self._form, list(alike), self.readings))

    def _settled(self, accounts: Sequence[Account[Stated]]) -> list[Account[Stated]]:
        """Without those whose party is of another kind than was asked for. Very many are joined once, at the end."""
        accounts = accounts if self._is_open else joined(self._ws, accounts)
        for gap in self._form.gaps:
            accounts = [account for account, fits in of_kind(self._ws, gap, accounts) if fits is not False]
        return list(accounts)


def _in_like_units(accounts: Sequence[Account[Stated]], gaps: Sequence[Gap]) -> list[Account[Stated]]:
    """A column of sums holds no percentage, and no price for each."""
    usual = {gap.role: usual_sort(gap, accounts) for gap in gaps[1:] if gap.kind == "amount"}

    def belongs(role: str, party: Party) -> bool:
        return not (party.amount and usual.get(role)) or party.amount.sort == usual[role]

    return [
        each._replace(parties={role: party for role, party in each.parties.items() if belongs(role, party)})
        for each in accounts
    ]


def _is_telling(occurrence: Occurrence[Stated], gaps: Sequence[Gap]) -> bool:
    """ "They bought it" makes no row."""
    known = {role for role, party in occurrence.parties.items() if not party.vague}
    asked = {gap.role for gap in gaps}
    named = any(party.named for party in occurrence.parties.values())
    return (
        (asked & {"object"} <= known)
        and (named or len(known) >= min(2, len(asked)))
        and bool(asked & known or gaps[0].kind == "when")
    )


def _is_shouted(party: Party, lead: Lead) -> bool:
    """A headline in capitals makes any words look like a name. Once joined, a real one has the archive's spelling."""
    return lead.account.source.passage.text.isupper() and party.text.isupper() and len(party.text) > 5
