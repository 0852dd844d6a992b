"""Many sentences give accounts of one occurrence. Which belong together, and what they add up to."""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby
from typing import Generic, Literal, NamedTuple, TypeVar, get_args

from reasoning.errors import InputError
from reasoning.gathering.amounts import Amount

T = TypeVar("T")
Stage = Literal["done", "planned", "possible", "disputed", "denied", "called off"]

RETOLD_DAYS = 7  # for so long, a report of something repeatable is taken for the same news
RECENT = 40  # occurrences of one party that a new account is compared with

_PENDING = ("planned", "possible")
_CONTROL = re.compile(r"(?:the |an? )?(?:all|rest|remaining|remainder|balance|majority|controlling)\b")
_PROGRESS: dict[Stage, int] = {"possible": 0, "denied": 1, "planned": 2, "disputed": 3, "called off": 4, "done": 5}


def check_status(status: str | None) -> None:
    if status not in (None, *get_args(Stage)):
        raise InputError(f"The status is one of {', '.join(get_args(Stage))}; not {status!r}.")


class Party(NamedTuple):
    """What fills a role."""

    text: str
    key: str  # the same for all spellings of a name; else the head noun; empty for a pronoun or an amount
    name: str = ""  # the proper name that it is, or is part of
    kind: str | None = None
    amount: Amount | None = None
    part: bool = False  # only something of or in what `key` names: "a stake in Acme"
    vague: bool = False  # it points back to something: "the unit", "them"

    @property
    def named(self) -> bool:
        return bool(self.name)

    @property
    def minor(self) -> bool:
        """A part that does not amount to the whole, as "51 pct of Acme" and "the rest of Acme" do."""
        if not self.part:
            return False
        most = self.amount and self.amount.kind == "percent" and self.amount.value > 50
        return not (most or _CONTROL.match(self.text))

    @property
    def detail(self) -> tuple[bool, bool]:
        return self.named, not self.vague


class When(NamedTuple):
    first: datetime.date
    last: datetime.date
    text: str  # ISO 8601, as exact as is known

    def overlaps(self, other: "When", slack: int = 0) -> bool:
        return (self.first - other.last).days <= slack and (other.first - self.last).days <= slack


class Account(NamedTuple, Generic[T]):
    """What one sentence says of an occurrence."""

    verb: str  # the same for all its wordings
    parties: Mapping[str, Party]  # by role
    status: Stage
    happened: When | None  # where the sentence says
    reported: When | None
    place: tuple[str, int, int]  # its document's key, its sentence, and its offset in that
    source: T
    confidence: float = 1.0

    @property
    def order(self) -> tuple[datetime.date, tuple[str, int, int]]:
        """What has no date counts as the oldest."""
        return self.reported.first if self.reported else datetime.date.min, self.place


@dataclass(eq=False)
class Occurrence(Generic[T]):
    accounts: list[Account[T]] = field(default_factory=list)
    parties: dict[str, Party] = field(default_factory=dict)  # the fullest of each role, and the latest figure
    happened: When | None = None  # the most exact time that is given for it as a fact

    def add(self, accounts: Sequence[Account[T]], parties: Mapping[str, Party]) -> None:
        for role, party in parties.items():
            known = self.parties.setdefault(role, party)
            revises = party.amount and known.amount and self.accounts and accounts[0].order[0] > self.last.order[0]
            if party.detail > known.detail or (revises and _is_comparable(party, known)):
                self.parties[role] = party
        self.accounts += accounts
        times = [self.happened, *(each.happened for each in accounts if each.status == "done")]
        self.happened = min(filter(None, times), key=lambda when: when.last - when.first, default=None)

    @property
    def last(self) -> Account[T]:
        return self.accounts[-1]

    @property
    def status(self) -> Stage:
        """The latest word. What was done stays so, unless it is denied. Of one day's reports, the furthest counts."""
        if len(statuses := {each.status for each in self.accounts}) == 1:
            return statuses.pop()
        status: Stage | None = None
        for _, reports in groupby(sorted(self.accounts, key=lambda each: each.order), lambda each: each.order[0]):
            word = max((each.status for each in reports), key=_PROGRESS.__getitem__)
            if status == "done":
                status = "disputed" if word == "denied" else status
            elif status is None or word != "possible":
                status = word
        return status or "possible"

    @property
    def deciding(self) -> Account[T]:
        """The first account that gives it its status."""
        status, ordered = self.status, sorted(self.accounts, key=lambda each: each.order)
        return next((each for each in ordered if each.status == status), ordered[0])

    @property
    def when(self) -> When | None:
        """When it happened, by any account; else the day that its status was first reported."""
        return self.happened or self.deciding.reported

    @property
    def documents(self) -> int:
        return len({each.place[0] for each in self.accounts})


def merge(accounts: Iterable[Account[T]]) -> list[Occurrence[T]]:
    """In the order of their first reports. It does not depend on the order of `accounts`."""
    merged: list[Occurrence[T]] = []
    index: dict[tuple[str, ...], list[Occurrence[T]]] = defaultdict(list)
    for told in (each for document in by_document(accounts) for each in document):
        near = (each for key in _keys(told) for each in reversed(index[key][-RECENT:]))
        if found := next((each for each in near if _is_retold(each, told)), None):
            found.add(told.accounts, told.parties)
            _prefer_whole(found)
        else:
            merged.append(found := told)
        for key in _keys(found):
            index[key] += [] if found in index[key][-RECENT:] else [found]
    return merged


def _prefer_whole(occurrence: Occurrence[T]) -> None:
    """A bid for some of Acme's shares is shown as one for Acme, once most accounts say so."""
    if (shown := occurrence.parties.get("object")) and shown.part:
        told = [each.parties["object"] for each in occurrence.accounts[-RECENT:] if "object" in each.parties]
        wholes = [party for party in told if party.key == shown.key and not party.part]
        if 2 * len(wholes) > len(told):
            occurrence.parties["object"] = wholes[0]


def by_document(accounts: Iterable[Account[T]]) -> Iterator[list[Occurrence[T]]]:
    """What each document tells of, by itself."""
    ordered = sorted(accounts, key=lambda each: (each.order, each.verb, sorted(map(_spelled, each.parties.items()))))
    return (_within_document(own) for _, own in groupby(ordered, lambda each: each.place[0]))


def _spelled(filled: tuple[str, Party]) -> tuple[str, str]:
    return filled[0], filled[1].text


def _keys(occurrence: Occurrence[T]) -> list[tuple[str, ...]]:
    """All its names together, and then each party alone."""
    verb, parties = occurrence.last.verb, sorted(occurrence.parties.items())
    together = (verb, *(party.key for _, party in parties if party.named))
    return [together, *((verb, role, party.key) for role, party in parties if party.key)]


def _within_document(accounts: Iterable[Account[T]]) -> list[Occurrence[T]]:
    """An article goes on about one thing in other words, so accounts are one unless something tells them apart."""
    found: list[Occurrence[T]] = []
    for account in accounts:
        recent = found[-RECENT:][::-1]
        own = (each for each in recent if each.last.place == account.place)  # "500 shares, or 2 pct" is one event
        same = next((each for each in chain(own, recent) if _goes_on(each, account)), None)
        if same is None:
            found.append(same := Occurrence())
        same.add([account], account.parties)
    return found


def _goes_on(known: Occurrence[T], account: Account[T]) -> bool:
    dated = account.happened if account.status == "done" else None
    if known.last.verb != account.verb or (known.happened and dated and not known.happened.overlaps(dated)):
        return False
    pairs = [(known.parties[role], party) for role, party in account.parties.items() if role in known.parties]
    others = {party.key: role for role, party in known.parties.items() if party.named}
    if any(party.named and others.get(party.key, role) != role for role, party in account.parties.items()):
        return False
    parts = (((a, known.status), (b, account.status)) for a, b in pairs if a.part or b.part)
    if any(_is_stake_in(*ours, *theirs) or _is_stake_in(*theirs, *ours) for ours, theirs in parts):
        return False
    if any(each.place[:2] == account.place[:2] for each in known.accounts):  # "bought the mill and the farm"
        return all((a.key, a.amount) == (b.key, b.amount) or a.vague or b.vague for a, b in pairs)
    return all(a.key == b.key or a.vague or b.vague or not (a.key and b.key) for a, b in pairs)


def _is_stake_in(part: Party, status: Stage, whole: Party, other: Stage) -> bool:
    """To have bought 500 shares of Acme is not to have carried out a plan to buy Acme."""
    bought = part.minor and part.amount is not None and status == "done"
    return bought and whole.named and not whole.minor and other != "done"


def _is_retold(known: Occurrence[T], told: Occurrence[T]) -> bool:
    """Between two names, a thing is taken to happen once. Else it may recur, and its time and figures must agree."""
    pairs, things = [], []
    for role in told.parties.keys() & known.parties.keys():
        a, b = known.parties[role], told.parties[role]
        pairs.append((a, b))
        if a.key and b.key and not (a.vague or b.vague):
            if a.key != b.key or (a.minor != b.minor and not (role == "object" and _are_bids(known, told))):
                return False
            things.append((a, b))
    if known.happened and told.happened:
        return known.happened.overlaps(told.happened) and _share_all(known, told, things)
    if (one := _sufferer(known)) and (other := _sufferer(told)) and not (one.minor and other.minor):
        return True
    ours, theirs = known.happened or known.last.reported, told.happened or told.last.reported
    if not (ours and theirs):
        figures = ((a.amount, b.amount) for a, b in pairs if _is_comparable(a, b))
        return all(a and b and a.agrees_with(b) for a, b in figures) and _share_all(known, told, things)
    if ours.overlaps(theirs, RETOLD_DAYS):
        return _share_all(known, told, things)
    return len(things) > 1 and known.status in _PENDING and told.status not in _PENDING


def _are_bids(known: Occurrence[T], told: Occurrence[T]) -> bool:
    """A plan for a part is a step in a plan for the whole."""
    return told.status in _PENDING and known.status in _PENDING


def _sufferer(occurrence: Occurrence[T]) -> Party | None:
    """Its object, if it is between two names."""
    doer, sufferer = occurrence.parties.get("subject"), occurrence.parties.get("object")
    return sufferer if doer and sufferer and doer.named and sufferer.named and not doer.part else None


def _share_all(known: Occurrence[T], told: Occurrence[T], things: Sequence[tuple[Party, Party]]) -> bool:
    """Whether they share two parties, or all that either has: "Acme bought it" may be any purchase."""
    counts = (sum(bool(party.key) for party in each.parties.values()) for each in (known, told))
    return len(things) >= 2 or len(things) >= max(counts)


def _is_comparable(a: Party, b: Party) -> bool:
    return bool(a.amount and b.amount and a.amount.scale == b.amount.scale)
