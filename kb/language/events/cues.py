"""The order of events where the text spells it out: "after", "before", "then", or their dates."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from kb.language.lexicon.words import wordset
from kb.language.parser.tokens import Token
from kb.language.text.dates import Days
from reasoning.events import Cue, Event, Precedence
from reasoning.precedence import UNEVENTFUL, actor_links

_CONNECTIVES: dict[str, Cue] = {"after": "after", "following": "after", "once": "after", "before": "before"}
_LATER = wordset("then later subsequently afterwards afterward thereafter")
_EARLIER = wordset("earlier previously")


def sentence_cues(verbs: Mapping[Token, int], events: Sequence[Event], previous: int | None) -> Iterator[Precedence]:
    """`verbs` gives the index of each verb's event in one sentence; `previous` is the last main event before it."""
    for verb, index in verbs.items():
        connective, main = _connective(verb)
        if connective and (other := verbs.get(main)) is not None:
            cue = _CONNECTIVES[connective]
            yield Precedence(index, other, cue) if cue == "after" else Precedence(other, index, cue)
        elif events[index].verb not in UNEVENTFUL and verb.dep in ("ROOT", "ccomp", "conj", "dep"):
            other = verbs.get(verb.head) if verb.dep in ("conj", "dep") else previous
            adverbs = [child.lower for child in verb.children if child.dep == "advmod" and not child.child("prep")]
            if other is None or events[index].modality == "conditional":  # "if it falls, then we sell"
                continue
            if not _LATER.isdisjoint(adverbs) or (verb.head.has_child("advmod", ("then",)) and _then_between(verb)):
                yield Precedence(other, index, "then")
            elif not _EARLIER.isdisjoint(adverbs):
                yield Precedence(index, other, "before")


def precedences(events: Sequence[Event], cued: Sequence[Precedence], periods: Mapping[int, Days]) -> list[Precedence]:
    """One link a pair of events. What the text spells out wins over dates, and dates over the order of telling."""
    dated = sorted((period, index) for index, period in periods.items() if events[index].verb not in UNEVENTFUL)
    by_date = [Precedence(a, b, "date") for (first, a), (second, b) in pairwise(dated) if first.last < second.first]
    links: dict[frozenset[int], Precedence] = {}
    for link in (*cued, *by_date, *actor_links(events)):
        first, second = events[link.before], events[link.after]
        if (first.sentence, first.start) != (second.sentence, second.start):  # not two conjuncts of one verb
            links.setdefault(frozenset(link[:2]), link)
    return sorted(links.values())


def _then_between(verb: Token) -> bool:
    """In "bought it and then left", the parser may give "then" to the first verb."""
    return verb.dep == "conj" and any(c.lower == "then" and verb.head.i < c.i < verb.i for c in verb.head.children)


def _connective(verb: Token) -> tuple[str | None, Token]:
    """The word that ties a clause to another in time, and that other's verb."""
    if verb.dep in ("pcomp", "pobj"):
        word, main = verb.head.lower, verb.head.head
    elif verb.dep == "advcl" and (mark := verb.child("mark")):
        word, main = mark.lower, verb.head
    else:
        return None, verb
    if main.dep == "dobj" or main.dep == "acomp":
        main = main.head
    return (word if word in _CONNECTIVES else None), main
