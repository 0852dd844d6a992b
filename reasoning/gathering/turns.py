"""The turns of one name's story: occurrences that are one thing in other words, their day, and which matter most."""

import datetime
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from reasoning.gathering.occurrences import RETOLD_DAYS, Account, Occurrence, Stage, When, merge

T = TypeVar("T")

SAME_DAYS = 2  # reports of one day's news differ by so much
RIVALS = 80  # the weightiest turns, with which another occurrence is compared
VOICES = 3  # the weightiest tellings, which speak for a turn in that
REPRINT = 0.3  # the weight of a sentence that another document has had
REPEATED = 0.5  # how much of its weight a turn loses by being all about what a weightier one is about


class Telling(NamedTuple, Generic[T]):
    """An account, with what its words add. Words are stems, and never those of the name whose story it is."""

    account: Account[T]
    text: str
    weight: float  # how likely it is to tell a main turn
    news: When | None  # the day that it gives in passing, or its document's if it is told as news
    act: str
    acts: frozenset[str]  # `act`, and other words for it
    words: frozenset[str]  # of its clause, besides the verb
    objects: frozenset[str]
    side: str  # the name's role
    wording: str  # the same when its sentence is reprinted
    end: int  # of its clause, in the sentence


@dataclass(eq=False)
class Turn(Generic[T]):
    tellings: list[Telling[T]]  # the weightiest first
    when: When | None
    dated: bool  # by a text, and not just by the day of a report
    weight: float

    @classmethod
    def of(cls, tellings: Iterable[Telling[T]]) -> "Turn[T]":
        ordered = sorted(tellings, key=lambda each: (-each.weight, each.account.order))
        status = Occurrence([each.account for each in ordered]).status
        deciding = [each for each in ordered if each.account.status == status] or ordered
        when, dated = _day(deciding)
        return cls(ordered, when, dated, _weight(ordered))

    @property
    def occurrence(self) -> Occurrence[T]:
        return Occurrence([each.account for each in self.tellings])

    @property
    def status(self) -> Stage:
        return self.occurrence.status

    @property
    def order(self) -> tuple[datetime.date, tuple[str, int, int]]:
        """With no day of its own, it stands where it was first told."""
        day, place = min(each.account.order for each in self.tellings)
        return self.when.first if self.when else day, place

    @property
    def best(self) -> Telling[T]:
        """Of the tellings that have its status, the one that is weighty and says what the others do."""
        status = self.status
        fitting = [each for each in self.tellings if each.account.status == status] or self.tellings
        said = Counter(word for each in self.tellings for word in (*each.words, each.act))

        def merit(each: Telling[T]) -> float:
            shared = sum(math.log(said[word]) for word in (*each.words, each.act))
            return each.weight**0.5 * (1 + min(len(each.words), 3) + shared) / (10 + len(each.words))

        return max(fitting, key=merit)


def turns_of(tellings: Sequence[Telling[T]]) -> list[Turn[T]]:
    """The weightiest first. They do not depend on the order of `tellings`."""
    by_place = {each.account.place: each for each in tellings}
    merged = merge(each.account for each in tellings)
    separate = [Turn.of(by_place[account.place] for account in each.accounts) for each in merged]
    turns: list[Turn[T]] = []
    for turn in sorted(separate, key=_precedence):
        at = next((at for at, known in enumerate(turns[:RIVALS]) if _are_one(known, turn)), None)
        if at is None:
            turns.append(turn)
        else:
            turns[at] = Turn.of((*turns[at].tellings, *turn.tellings))
    return sorted(turns, key=_precedence)


def main_turns(turns: Sequence[Turn[T]], top: int) -> list[Turn[T]]:
    """Taken one by one, each time the weightiest after allowing for what those taken have said already."""
    left = {turn: turn.weight for turn in turns[: top + RIVALS]}
    taken: list[Turn[T]] = []
    while left and len(taken) < top:
        taken.append(chosen := max(left, key=left.__getitem__))
        del left[chosen]
        for turn in left:
            left[turn] = min(left[turn], turn.weight * (1 - _likeness(chosen, turn)))
    return taken


def _precedence(turn: Turn[T]) -> tuple[float, tuple[datetime.date, tuple[str, int, int]]]:
    return -turn.weight, turn.order


def _weight(tellings: Sequence[Telling[T]]) -> float:
    """Each document counts once. Words that are printed again count little, and nothing if it is weeks later."""
    documents: dict[str, float] = {}
    printed: dict[str, When | None] = {}
    for each in tellings:
        day, share = each.account.reported, 1.0
        if each.wording in printed:
            first = printed[each.wording]
            share = REPRINT / len(documents) if not (first and day) or first.overlaps(day, SAME_DAYS) else 0.0
        printed.setdefault(each.wording, day)
        documents.setdefault(each.account.place[0], each.weight * share)
    return round(sum(documents.values()), 9)


def _day(tellings: Sequence[Telling[T]]) -> tuple[When | None, bool]:
    """The time that most texts give; within that, or with none given, the first day on which it was news."""
    given = [each.account.happened for each in tellings if each.account.happened and each.account.status == "done"]
    news = sorted(each.news for each in tellings if each.news)
    if not given:
        return next(iter(news), None), False

    def support(when: When) -> tuple[float, datetime.timedelta, int]:
        agreeing = sum(1 if other == when else 0.9 for other in given if other.first <= when.first <= when.last <= other.last)
        return agreeing + 0.5 * sum(map(when.overlaps, news[:1])), when.first - when.last, -when.first.toordinal()

    best = max(sorted(given), key=support)
    return next((day for day in news if best.first <= day.first <= day.last <= best.last), best), True


def _are_one(a: Turn[T], b: Turn[T]) -> bool:
    if any(_are_nested(x, y) for x in a.tellings for y in b.tellings):
        return True
    near = _are_near(a, b, SAME_DAYS)
    if not (near or _may_retell(a, b)):
        return False
    return any(_say_the_same(x, y, near) for x in a.tellings[:VOICES] for y in b.tellings[:VOICES])


def _are_near(a: Turn[T], b: Turn[T], days: int) -> bool:
    exact = all(turn.when and (turn.when.last - turn.when.first).days <= RETOLD_DAYS for turn in (a, b))
    return bool(exact and a.when and b.when and a.when.overlaps(b.when, days))


def _may_retell(a: Turn[T], b: Turn[T]) -> bool:
    """Whether their times allow them to be one, without showing it."""
    if not (a.when and b.when) or a.when.overlaps(b.when):
        return True
    earlier, later = sorted((a, b), key=lambda turn: turn.order)
    awaited = earlier.tellings[0].account.status in ("planned", "possible")
    return awaited or (not later.dated and _are_near(a, b, RETOLD_DAYS))


def _are_nested(x: Telling[T], y: Telling[T]) -> bool:
    """As "announced his resignation" holds "resignation"."""
    if x.account.place[:2] != y.account.place[:2]:
        return False
    outer, inner = sorted((x, y), key=lambda each: each.account.place)
    return inner.account.place[2] < outer.end and inner.act in outer.objects


def _say_the_same(x: Telling[T], y: Telling[T], near: bool) -> bool:
    if _conflict(x.account, y.account, near):
        return False
    shared = len(x.words & y.words)
    if x.act in y.acts or y.act in x.acts:
        other_object = x.objects and y.objects and x.objects.isdisjoint(y.words) and y.objects.isdisjoint(x.words)
        same_side = x.side == y.side or not (x.objects or y.objects)
        agreeing = near or shared or not (x.words and y.words)
        return bool(same_side and agreeing and not other_object)
    if not (x.acts.isdisjoint(y.objects) and y.acts.isdisjoint(x.objects)):  # "resigned", "tendered his resignation"
        return x.side == y.side and (near or shared > 0 or not (x.words and y.words))
    apart = x.account.place[0] != y.account.place[0]
    return near and apart and shared >= max(2, 0.6 * min(len(x.words), len(y.words)))


def _conflict(a: Account[T], b: Account[T], near: bool) -> bool:
    """Whether they give one role to two names; or to two figures, unless they are one day's news."""
    pairs = [(party, b.parties[role]) for role, party in a.parties.items() if role in b.parties]
    if a.verb == b.verb and any(x.named and y.named and not _is_one_name(x.key, y.key) for x, y in pairs):
        return True
    return not near and any(x.amount and y.amount and x.amount != y.amount for x, y in pairs)


def _is_one_name(a: str, b: str) -> bool:
    """ "Roe" and "Roe v Wade"."""
    return f" {a} " in f" {b} " or f" {b} " in f" {a} "


def _likeness(a: Turn[T], b: Turn[T]) -> float:
    x, y = a.tellings[0], b.tellings[0]
    ours, theirs = x.words | {x.act}, y.words | {y.act}
    overlap = len(ours & theirs) / min(len(ours), len(theirs))
    sentences = {each.account.place[:2] for each in a.tellings}
    beside = sum(each.account.place[:2] in sentences for each in b.tellings) / len(b.tellings)
    return 1 - (1 - REPEATED * overlap) * (1 - REPEATED * beside) * (1 - REPEATED * _are_near(a, b, 1))
