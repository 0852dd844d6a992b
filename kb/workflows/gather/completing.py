"""A role that an event's sentence lacks is sought in the rest of its article."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from graph.gathering import articles
from graph.search import Passage, events_of
from kb.language.lexicon import senses
from kb.language.lexicon.words import DATE_WORDS, FUNCTION_WORDS
from kb.language.questions.gaps import Form, Gap
from kb.language.text.amounts import find_amounts
from kb.language.text.tokens import find_words
from kb.workflows.gather.accounts import Stated, account_of
from kb.workflows.gather.cells import NAME
from kb.workflows.gather.checking import confirmed
from kb.workflows.gather.readings import Read, Readings
from kb.workflows.gather.spans import parties_in
from kb.workflows.gather.stated import by_sentence
from kb.workspace import Workspace
from reasoning.batching import grouped
from reasoning.gathering.occurrences import Account, Occurrence, Party, by_document
from reasoning.names import entity_key

DEPTH = 8  # an article is about what its first sentences tell, and only they are searched
ROOM = 600  # characters that are read for one role
LEAST_MARGIN = 0.5
NEARBY = 2  # sentences after the event's, in which its place, time or cause may be given

_TICKER = re.compile(r"<[A-Z.]+>")
_UNDISCLOSED = re.compile(r"\b(?:un|not (?:been )?)disclosed\b")
_FIGURE_OF = re.compile(r"\b([a-z]+) of (?:[a-z]+ ){0,2}$")  # "sales of more than"
_FIGURE_IN = re.compile(r" (?:in|of) (?:[a-z]+ )?(?:debt|loan|credit|financing|sale|revenue)s?\b")


class _Missing(NamedTuple):
    told: Occurrence[Stated]
    gap: Gap
    passages: list[Passage]

    @property
    def text(self) -> str:
        return " ".join(passage.text[:ROOM] for passage in self.passages)


def completions(
    ws: Workspace, form: Form, accounts: Sequence[Account[Stated]], readings: Readings
) -> Iterator[Account[Stated]]:
    """Each repeats an occurrence's parties with one more, and cites the sentence that gives it."""
    sorts = {gap.role: usual_sort(gap, accounts) for gap in form.gaps}
    sought = list(_missing(ws, form, accounts, sorts))
    asked = [
        (form.asking_for(each.gap, _known(each.told, each.gap), each.told.status != "done"), each.text)
        for each in sought
    ]
    read = zip(sought, readings.read(asked), strict=True)
    found = [
        (each, *_place(each.passages, spans[0])) for each, spans in read if spans and spans[0].margin > LEAST_MARGIN
    ]
    naming = {passage.node for each, passage, _ in found if each.gap.kind in ("who", "what", "where")}
    events = by_sentence(events_of(ws.graph, sorted(naming)))
    doers = []  # asked who did it, the reader names someone even where the text does not
    for each, passage, span in found:
        for party in parties_in(each.gap, passage.text, span.start, span.end, events[passage.node]):
            if _is_new(party, each, passage.text) and sorts[each.gap.role] in (
                None,
                party.amount and party.amount.sort,
            ):
                if each.gap.role == "subject":
                    doers.append((_completed(each, party, passage), each.text))
                else:
                    yield _completed(each, party, passage)
    yield from confirmed(form, [account for account, _ in doers], readings, [text for _, text in doers])


def _missing(
    ws: Workspace, form: Form, accounts: Sequence[Account[Stated]], sorts: Mapping[str, str | None]
) -> Iterator[_Missing]:
    """Only an article's first occurrence is sought beyond its own sentence."""
    documents = list(by_document(accounts))
    lacking = (_passage(first) for first, *_ in documents if _lacking(first, form))
    texts = articles(ws.graph, (each.report for each in lacking if each.position < DEPTH), DEPTH)
    for document in documents:
        for told in document:
            article = texts.get(_passage(told).report.node, []) if told is document[0] else []
            for gap in _lacking(told, form):
                if passages := _worth_reading(gap, sorts[gap.role], told, article):
                    yield _Missing(told, gap, passages)


def _is_new(party: Party, missing: _Missing, text: str) -> bool:
    if party.amount and missing.gap.role == "for" and _FIGURE_IN.match(text.partition(party.text)[2]):
        return False
    others = missing.told.parties.values()
    if party.vague or any(other.named and other.key == party.key for other in others):
        return False
    return missing.gap.role != "subject" or not (party.amount or any(party.text in other.text for other in others))


def _completed(missing: _Missing, party: Party, passage: Passage) -> Account[Stated]:
    first, parties = missing.told.deciding, missing.told.parties | {missing.gap.role: party}
    return account_of(first.verb, parties, Stated(passage, None, (party.text,)), first.status, first.confidence)


def with_full_names(ws: Workspace, accounts: Sequence[Account[Stated]]) -> list[Account[Stated]]:
    """ "500 Myers shares" are of the one Myers that the article opened with, or else that its other accounts name."""
    partial = [each for each in accounts if each.source.passage.position and any(p.part for p in each.parties.values())]
    openings = articles(ws.graph, (each.source.passage.report for each in partial), 1)
    documents = grouped(accounts, lambda each: each.source.passage.report.node)

    def in_full(party: Party, document: str) -> Party:
        if not party.part:
            return party
        opened = {name for each in openings.get(document, ()) for name in re.findall(NAME, each.text)}
        told = {other.name for each in documents[document] for other in each.parties.values() if other.named}
        names = opened if any(find_words(name, party.name) for name in opened) else told
        longer = [name for name in names if find_words(name, party.name) and entity_key(name) != party.key]
        if len(longer) != 1:
            return party
        return party._replace(text=party.text.replace(party.name, longer[0]), key=entity_key(longer[0]), name=longer[0])

    return [
        each._replace(parties={role: in_full(p, each.source.passage.report.node) for role, p in each.parties.items()})
        for each in accounts
    ]


def _passage(told: Occurrence[Stated]) -> Passage:
    return told.accounts[0].source.passage


def _lacking(told: Occurrence[Stated], form: Form) -> list[Gap]:
    """Where even the doer is not named, the rest is seldom told."""
    unsaid = (gap for gap in form.gaps if not (party := told.parties.get(gap.role)) or party.vague)
    gaps = [gap for gap in unsaid if gap.kind != "when"]
    return [gap for gap in gaps if gap.role == "subject"] or gaps


def _known(told: Occurrence[Stated], gap: Gap) -> dict[str, str]:
    return {
        role: party.text for role, party in told.parties.items() if role in ("subject", "object") and role != gap.role
    }


def usual_sort(gap: Gap, accounts: Sequence[Account[Stated]]) -> str | None:
    """Of a column's amounts."""
    parties = (each.parties.get(gap.role) for each in accounts if gap.kind in ("amount", "count"))
    sorts = Counter(party.amount.sort for party in parties if party and party.amount)
    return max(sorted(sorts), key=sorts.__getitem__, default=None)


def _worth_reading(gap: Gap, sort: str | None, told: Occurrence[Stated], article: Sequence[Passage]) -> list[Passage]:
    """The event's own sentence, with those of its `article` that could hold the answer; none if none could.

    Of what is mentioned in passing, or deep in an article, no more is told.
    """
    own = _passage(told)
    if gap.kind == "where" and re.search(r"\b(?:in|at|near) (?:[a-z]+ ){0,2}[A-Z]", own.text):
        return [own]
    thing = told.parties.get("object")
    particular = any(party.named for party in told.parties.values()) and (
        (article and gap.role != "subject") or not thing or thing.named or thing.vague
    )
    if own.position and not (particular and own.position < DEPTH):
        return []
    others = [each for each in article if each.node != own.node]
    statement = told.accounts[0].source.statement
    role = statement.subject_role if statement and (gap.role, gap.kind) == ("subject", "who") else gap.role
    if gap.kind in ("amount", "count"):
        unpriced = role == "for" and _has_no_price(told, (own, *others))
        others = [each for each in others if _has_amount(each.text, gap, sort, told)]
        if unpriced or not (others or _has_amount(own.text, gap, sort, told)):
            return []
    elif role in ("subject", "object"):
        others = [each for each in others if each.position in (0, own.position - 1)]
        if gap.kind == "who" and not any(_has_other_name(each.text, told) for each in (own, *others)):
            return []
    elif gap.kind == "who":
        # A doer may be only described: "sold to a group of investors".
        someone = "(?:an? |(?:the )?<?[A-Z])" if gap.role == "subject" else "(?:the )?[A-Z]"
        return [own] if re.search(rf"\b{role} {someone}", own.text) else []
    else:
        others = [each for each in others if 0 < each.position - own.position <= NEARBY]
    sizes = accumulate((len(each.text) for each in others), initial=len(own.text))
    kept = [each for each, size in zip(others, sizes, strict=False) if size < ROOM]
    return sorted([own, *kept], key=lambda each: each.position)


def _has_other_name(text: str, told: Occurrence[Stated]) -> bool:
    known = " ".join(party.text for party in told.parties.values())
    firsts = (name.split()[0].rstrip(".") for name in re.findall(NAME, _TICKER.sub("", text)) if not _is_plain(name))
    return any(not find_words(known, first) for first in firsts)


def _is_plain(word: str) -> bool:
    return word.lower() in FUNCTION_WORDS or word.lower() in DATE_WORDS


def _has_no_price(told: Occurrence[Stated], passages: Sequence[Passage]) -> bool:
    """A report may say that it is secret. And "50 million dollars of bonds" are measured by theirs already."""
    thing = told.parties.get("object")
    measured = thing and thing.amount and thing.amount.sort == "money"
    return bool(measured) or any(_UNDISCLOSED.search(each.text) for each in passages)


def _has_amount(text: str, gap: Gap, sort: str | None, told: Occurrence[Stated]) -> bool:
    """One that is not spoken for: it is in no other cell, and "sales of 5 million" are no price."""

    def is_free(start: int, end: int) -> bool:
        owner = gap.role == "for" and _FIGURE_OF.search(text, max(start - 50, 0), start)
        in_cell = any(find_words(party.text, text[start:end]) for party in told.parties.values())
        other_sum = gap.role == "for" and _FIGURE_IN.match(text, end)
        return not (in_cell or other_sum or (owner and owner[1] not in senses.PRICES))

    return any(sort in (None, amount.sort) and is_free(start, end) for start, end, amount in find_amounts(text))


def _place(passages: Sequence[Passage], span: Read) -> tuple[Passage, Read]:
    """The sentence that holds a span of the text that was read, and the span within it."""
    starts = accumulate((len(passage.text[:ROOM]) + 1 for passage in passages), initial=0)
    passage, start = [each for each in zip(passages, starts, strict=False) if each[1] <= span.start][-1]
    return passage, span._replace(start=span.start - start, end=span.end - start)
