"""The turns of one name's story: accounts that tell one thing in other words, their day, and which matter most.

`occurrences.merge` joins accounts of one verb by their parties. Here all accounts share a party and have any verb, so
they are joined by their words and days, and each is compared only with the weightiest of a turn.
"""

import datetime
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from reasoning.gathering.occurrences import RETOLD_DAYS, Account, Occurrence, Stage, When

T = TypeVar("T")

SAME_DAYS = 2  # reports of one day's news differ by so much
RECALLED_DAYS = 90  # for so long, the same words with no date are taken to recall what seldom recurs
AWAITED_DAYS = 400  # for so long, a plan may yet come about
VOICES = 2  # the weightiest tellings, which speak for a turn
RIVALS = 60  # turns, besides those asked for, among which the main ones are chosen
CREDIBLE = 0.25  # a telling with less than this share of the greatest weight decides neither status nor day
REPRINT = 0.3  # the weight of a sentence that another document has had
RESTATED = 0.85  # the share of its weight that a turn loses by having all the words of a weightier one
REPEATED = 0.5  # and by having its sentences, or its day

_FIGURE = re.compile(r"(?!(?:19|20)\d\d$)\d[\d.]{2,}")  # too exact to agree by chance, and no year
_WEEK = datetime.timedelta(7)
_STATUSES = {"done": 1.0, "called off": 1.0, "planned": 0.6, "denied": 0.3, "disputed": 0.3, "possible": 0.1}


class Act(NamedTuple):
    """What is done, as stems."""

    stem: str
    synonyms: frozenset[str]  # with `stem`, and the nouns that report it
    akin: frozenset[str]  # what may or may not be the same: "kill" and "die"
    recurs: bool  # as a rise in prices does, and a resignation does not
    mutual: bool  # who does it and whom it is done with can change places


class Telling(NamedTuple, Generic[T]):
    """An account, with what its words add. Words are stems, and never those of the name whose story it is."""

    account: Account[T]
    text: str
    clear: bool  # whether `text` stands alone
    habitual: bool  # told in the simple present, as what someone does and not what happened
    aside: bool  # told in passing, where the parser errs most
    weight: float  # how prominent and readable it is
    news: When | None  # with no date of its own: a day that it gives in passing, or its document's if it is news there
    act: Act
    words: frozenset[str]  # of its clause, besides the act
    objects: frozenset[str]
    side: str  # the name's role: "subject", "object", or empty for any other
    wording: str  # the same when its sentence is reprinted
    exact: bool = False  # a table's row, which no other wording or day retells

    @property
    def given(self) -> When | None:
        """The date of a plan is not the day on which it was made."""
        return self.account.happened if self.account.status not in ("planned", "possible") else None

    @property
    def when(self) -> When | None:
        return self.given or self.news

    @property
    def morrow(self) -> When | None:
        """A report of Thursday that says "on Friday" may mean tomorrow, if it was updated or is from the east."""
        given, reported = self.given, self.account.reported
        if not (given and reported and given.first == given.last and (reported.first - given.first).days == 6):
            return None
        return When(day := given.first + _WEEK, day, day.isoformat())

    @property
    def force(self) -> float:
        return self.weight * _STATUSES[self.account.status]


class Turn(Generic[T]):
    def __init__(self, tellings: Iterable[Telling[T]], spread: Mapping[str, int]) -> None:
        """`spread` says how many of the story's documents have each word."""
        self._spread = spread
        self.tellings = sorted(tellings, key=_precedence)
        least = CREDIBLE * max(each.weight for each in self.tellings)
        credible = [each for each in self.tellings if each.weight >= least]
        self.status: Stage = Occurrence([each.account for each in credible]).status
        # A fact that is later denied is disputed, though no account calls it so.
        self._deciding = [each for each in credible if each.account.status == self.status] or credible

    @cached_property
    def when(self) -> When | None:
        alike = [each for each in self.tellings if each.account.status == self._deciding[0].account.status]
        given = [each for each in alike if each.given]
        told = self._deciding[0].account.reported
        lately = [each for each in self.tellings if _are_near(each.when, told, RETOLD_DAYS)]
        return _day([*given, *(each for each in self._deciding if not each.given)]) or _day(alike) or _day(lately)

    @cached_property
    def weight(self) -> float:
        """How widely it and its subject matter are reported. What cannot be dated is mostly background."""
        undatable = not self.when and self.tellings[0].account.reported
        passing = all(each.aside for each in self.tellings)
        commonest = sorted(self._spread[word] for word in (*self.best.words, self.best.act.stem))[-3:]
        topical = 1 + sum(map(math.log, commonest)) / len(commonest) / 2
        return _breadth(self.tellings) * topical * (0.5 if undatable else 1.0) * (0.6 if passing else 1.0)

    @cached_property
    def order(self) -> tuple[str, tuple[str, int, int]]:
        """With no day of its own, it stands where it was first told, and in a document with no date, last."""
        first = min((each.account for each in self._deciding), key=lambda account: account.order)
        when = self.when or first.reported
        return when.text if when else "~", first.place

    @cached_property
    def best(self) -> Telling[T]:
        """Of the tellings that decide its status, the one that is weighty, short, and says what the others do."""
        said = Counter(word for each in self.tellings for word in (*each.words, each.act.stem))
        sides = Counter((each.side, each.act.stem) for each in self.tellings)

        def merit(each: Telling[T]) -> float:
            shared = sum(math.log(said[word]) for word in sorted(each.words))
            usual = sides[each.side, each.act.stem] ** 0.2
            return each.weight**0.5 * usual * (2 + min(len(each.words), 3) + shared) / (8 + len(each.words))

        def suits(each: Telling[T]) -> tuple[bool, bool, float]:
            timely = each.when.overlaps(self.when, SAME_DAYS) if each.when and self.when else not each.act.recurs
            return each.clear, timely, merit(each)

        return max(self._deciding, key=suits)


def turns_of(tellings: Iterable[Telling[T]]) -> list[Turn[T]]:
    """The weightiest first. They do not depend on the order of `tellings`.

    Those with a time are grouped first, so that a later mention with none joins the best known of its likes.
    """
    groups: list[list[Telling[T]]] = []
    holders: dict[str, set[int]] = defaultdict(set)
    for telling in sorted(tellings, key=lambda each: (not each.when, _precedence(each))):
        stems = telling.words | telling.act.synonyms | telling.act.akin | _planning(telling)
        near = sorted({at for stem in stems for at in holders.get(stem, ())})
        fits = {at: max(_fit(voice, telling) for voice in groups[at][:VOICES]) for at in near}
        at = max((at for at in near if fits[at]), key=lambda at: (fits[at], len(groups[at])), default=len(groups))
        if at == len(groups):
            groups.append([])
        groups[at].append(telling)
        for stem in stems if len(groups[at]) <= VOICES else ():
            holders[stem].add(at)
    worded = {
        (word, each.account.place[0]) for group in groups for each in group for word in (*each.words, each.act.stem)
    }
    spread = Counter(word for word, _ in worded)
    return sorted((Turn(group, spread) for group in groups), key=lambda turn: (-turn.weight, turn.order))


def main_turns(turns: Sequence[Turn[T]], top: int) -> list[Turn[T]]:
    """Taken one by one, each time the weightiest after allowing for what those taken have said already."""
    if len(turns) <= top:
        return list(turns)
    left = {turn: turn.weight for turn in turns[: top + RIVALS]}
    taken: list[Turn[T]] = []
    while len(taken) < top:
        taken.append(chosen := max(left, key=left.__getitem__))
        del left[chosen]
        for turn in left:
            left[turn] = min(left[turn], turn.weight * _novelty(turn, chosen))
    return taken


def _planning(telling: Telling[T]) -> set[str]:
    """A stem that all plans share, since the words that call one off may have no other."""
    return {""} if telling.account.status in ("planned", "called off") else set()


def _precedence(telling: Telling[T]) -> tuple[float, tuple[datetime.date, tuple[str, int, int]]]:
    return -telling.force, telling.account.order


def _breadth(tellings: Sequence[Telling[T]]) -> float:
    """Each document counts once. A reprint counts little, and words that recur on other days are a site's furniture."""
    printings: dict[str, list[Telling[T]]] = defaultdict(list)
    for each in {each.account.place[0]: each for each in reversed(tellings)}.values():
        printings[each.wording].append(each)
    total = 0.0
    for same in printings.values():
        days = sorted({each.account.reported.first for each in same if each.account.reported})
        standing = len(days) > 2 and (days[-1] - days[0]).days > SAME_DAYS
        total += max(each.force for each in same) ** 0.8 * (REPRINT if standing else 1 + REPRINT * math.log(len(same)))
    return total


def _day(tellings: Sequence[Telling[T]]) -> When | None:
    """The time that most texts give; within that, or with none given, the first day on which it was news."""
    days = {each.when for each in tellings if each.when}
    votes = [
        (each.morrow if each.morrow and any(each.morrow.overlaps(day, 1) for day in days) else each.given, each.weight)
        for each in tellings
    ]
    given = [(when, weight) for when, weight in votes if when]
    news = sorted(each.news for each in tellings if each.news)

    def support(when: When) -> tuple[float, datetime.timedelta]:
        agreeing = sum(weight for other, weight in given if _holds(other, when))
        return agreeing + sum(0.2 for day in news if when.overlaps(day, 1)), when.first - when.last

    best = max(sorted(when for when, _ in given), key=support, default=None)
    return next((day for day in news if best is None or _holds(best, day)), best)


def _holds(period: When, part: When) -> bool:
    return period.first <= part.first and part.last <= period.last


def _are_near(a: When | None, b: When | None, days: int = SAME_DAYS) -> bool:
    return bool(a and b and max(a.last - a.first, b.last - b.first) < _WEEK and a.overlaps(b, days))


def _fit(x: Telling[T], y: Telling[T]) -> float:
    """How surely they tell of one thing; 0 if they do not. One day's news needs fewer words in common."""
    if x.exact and y.exact:
        return 3.0 * (x.text == y.text and x.when == y.when)
    ours, theirs = x.act.stem, y.act.stem
    same_act = ours in y.act.synonyms or ours in y.objects or theirs in x.act.synonyms or theirs in x.objects
    overlap = len(x.words & y.words) / min(len(x.words), len(y.words)) if x.words and y.words else 0.75
    if {x.account.status, y.account.status} - {"planned"} == {"called off"} and not same_act:
        related = overlap >= 0.5 or len(_names(x) & _names(y)) > 1
        return 0.5 if related and x.account.place[:2] != y.account.place[:2] and _may_recall(x, y) else 0.0
    if not (same_act or ours in y.act.akin or theirs in x.act.akin):
        return max(overlap, 0.5) if _are_paraphrases(x, y, overlap) else 0.0
    near = _are_one_days_news(x, y)
    if _conflict(x, y, near):
        return 0.0
    if same_act and x.side == y.side != "" and not (x.objects or y.objects or x.act.recurs):
        overlap = max(overlap, 0.5)  # "died in hospital", "died at 67"
    if near:
        return 2 + overlap if same_act or overlap else 0.0
    return 1 + overlap if overlap >= (0.5 if same_act else 0.8) and _may_recall(x, y) else 0.0


def _are_one_days_news(x: Telling[T], y: Telling[T]) -> bool:
    if not ((ours := x.when) and (theirs := y.when)):
        return False
    return _are_near(ours, theirs) or _are_near(x.morrow, theirs, 1) or _are_near(ours, y.morrow, 1)


def _are_paraphrases(x: Telling[T], y: Telling[T], overlap: float) -> bool:
    """Under unrelated verbs, two documents must have one time, and one figure or most words besides names."""
    a, b, shared = x.account, y.account, x.words & y.words
    if a.status != b.status or a.place[0] == b.place[0]:
        return False
    marked = x.act.stem in y.words or y.act.stem in x.words or any(map(_FIGURE.fullmatch, shared))
    if not (marked or len(shared) > 1) or (x.given and y.given and not x.given.overlaps(y.given)):
        return False
    if not _are_one_days_news(x, y):
        return bool(x.when) and x.when == y.when and len(shared) > 2 and overlap >= 0.75
    if marked:
        return x.side == y.side
    names = " ".join(sorted(_names(x)))
    return len(shared) > 1 and overlap > 0.6 and any(word[:-1] not in names for word in shared)


def _names(telling: Telling[T]) -> set[str]:
    return {party.key for party in telling.account.parties.values() if party.named}


def _may_recall(x: Telling[T], y: Telling[T]) -> bool:
    """Whether their times allow them to be one, without showing it."""
    if not (x.when and y.when):
        timed, other = (x, y) if x.when else (y, x)
        told = other.account.reported
        early = timed.when and told and (timed.when.first - told.last).days > SAME_DAYS
        stale = timed.when and told and timed.act.recurs and not timed.when.overlaps(told, RECALLED_DAYS)
        return not (stale or (early and other.account.status == "done"))
    (_, earlier), (_, later) = sorted(((x.when, x), (y.when, y)), key=lambda each: each[0])
    if earlier.account.status != "done":
        return x.when.overlaps(y.when, AWAITED_DAYS)
    if later.given:
        return x.when.overlaps(y.when)
    if x.act.recurs or y.act.recurs:
        return x.when.overlaps(y.when, RETOLD_DAYS)
    return x.when.overlaps(y.when, RECALLED_DAYS) or _have_same_names(x.account, y.account)


def _have_same_names(a: Account[T], b: Account[T]) -> bool:
    """Whether one name does it to one other in both."""
    ends = [(a.parties.get(role), b.parties.get(role)) for role in ("subject", "object")]
    return a.verb == b.verb and all(p and q and p.named and p.key == q.key for p, q in ends)


def _conflict(x: Telling[T], y: Telling[T], near: bool) -> bool:
    """Whether they have other objects, or give one role to two names or, on different days, to two figures."""
    ours, theirs = {*x.words, x.act.stem}, {*y.words, y.act.stem}
    other_objects = x.objects and y.objects and x.objects.isdisjoint(theirs) and y.objects.isdisjoint(ours)
    if other_objects and not (near and len(x.words & y.words) > 1):
        return True
    a, b = x.account, y.account
    if a.verb != b.verb:
        return bool(x.side != y.side and (x.objects or y.objects) and not near)
    if near and _have_same_names(a, b):
        return False
    doer, sufferer = a.parties.get("subject"), b.parties.get("object")
    if doer and sufferer and doer.named and doer.key == sufferer.key and not x.act.mutual:
        return True
    pairs = [(party, b.parties[role]) for role, party in a.parties.items() if role in b.parties]
    if any(p.named and q.named and p.key != q.key and p.name not in y.text and q.name not in x.text for p, q in pairs):
        return True
    return not near and x.act.recurs and any(p.amount and q.amount and p.amount != q.amount for p, q in pairs)


def _novelty(turn: Turn[T], known: Turn[T]) -> float:
    """From 1, down by shared words, shared sentences and a shared day."""
    ours, theirs = ({*each.best.words, each.best.act.stem} for each in (turn, known))
    overlap = len(ours & theirs) / min(len(ours), len(theirs))
    sentences = {each.account.place[:2] for each in known.tellings}
    beside = sum(each.account.place[:2] in sentences for each in turn.tellings) / len(turn.tellings)
    same_day = _are_near(turn.when, known.when, 1)
    coincides = turn.when.overlaps(known.when) if turn.when and known.when else overlap > 0.5
    if coincides and (turn.best.act.stem in known.best.act.synonyms or not turn.when):
        overlap = 1.0
    return (1 - RESTATED * overlap**2) * (1 - REPEATED * beside) * (1 - REPEATED * same_day)
