"""Names that may be forms of one another: inflections, plurals and pronouns."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, product

from reasoning.learning.corpus import Corpus, Episode, Utterance, kind_of
from reasoning.learning.hypothesis import Change, Hypothesis
from reasoning.learning.meanings import PREVIOUS
from reasoning.learning.seeds import possible_pronouns
from reasoning.similarity import jaccard

_TELLING_ABSENCE = 3  # the uses that a name should have had in a slot before its absence there means anything
_LARGEST_BRIDGED = 200  # members of a class
_BRIDGES = 3


def identifications(corpus: Corpus, hypothesis: Hypothesis) -> Iterator[tuple[list[Utterance], str, list[str]]]:
    """The sentences that hold each name, the name, and those that it may be a form of.

    Two forms of one name never meet in a sentence, and one is missing from some slot that the other often fills.
    """
    holding: dict[str, list[Utterance]] = defaultdict(list)
    slots: dict[str, Counter] = defaultdict(Counter)
    for sentence in (*corpus.statements, *corpus.questions):
        for slot in sentence.slots_of(hypothesis.name_kinds):
            holding[sentence.slots[slot]].append(sentence)
            slots[sentence.slots[slot]][sentence.frame, slot] += 1
    usual = {name: {at for at, times in found.items() if times >= _TELLING_ABSENCE} for name, found in slots.items()}
    names = [name for name in usual if usual[name]]
    pronouns = {name for kind in hypothesis.name_kinds for name in possible_pronouns(corpus, kind)}
    kin = hypothesis.kin(corpus)
    for name in holding:
        kind = corpus.kinds[name]
        if kind in kin:  # its whole class is made of other forms
            others = [other for other in holding if corpus.kinds[other] == kin[kind]]
            yield (
                [sentence for other in holding if corpus.kinds[other] == kind for sentence in holding[other]],
                name,
                others,
            )
        elif usual[name]:
            met = {other for sentence in holding[name] for other in sentence.slots.values()}
            others = [o for o in names if o not in met and corpus.kinds[o] == kind and usual[name] - slots[o].keys()]
            yield holding[name], name, others + [PREVIOUS] * (name in pronouns)


def identify(corpus: Corpus, hypothesis: Hypothesis, name: str, other: str) -> Change:
    """Make `name`, and whatever stands for it, stand for `other`. Between classes, two names trade partners."""
    old, target = hypothesis.aliases.get(name), hypothesis.aliases.get(other, other)
    aliases = {form: target if thing == name else thing for form, thing in hypothesis.aliases.items()}
    if old and target != PREVIOUS and corpus.kinds[name] != corpus.kinds[target]:
        aliases = {form: old if thing == target else thing for form, thing in aliases.items()}
    return Change({}, {form: thing for form, thing in (aliases | {name: target}).items() if form != thing})


def bridges(corpus: Corpus, episodes: Sequence[Episode]) -> list[dict[str, str]]:
    """Guesses that one word class holds other forms of another's names, as with plurals; the likeliest first.

    The two classes are of about one size and never meet in a sentence. Their members are paired by the Jaccard
    similarity of their spellings and of the stories that they occur in.
    """
    members = defaultdict(list)
    for name, kind in corpus.kinds.items():
        members[kind].append(name)
    met = {pair for s in (*corpus.statements, *corpus.questions) for pair in product(map(kind_of, s.slots), repeat=2)}
    stories = defaultdict(set)
    for episode in episodes:
        for name in {name for sentence in episode.sentences for name in sentence.slots.values()}:
            stories[name].add(episode)

    def likeness(pair: tuple[str, str]) -> float:
        return _overlap(*map(_bigrams, pair)) + _overlap(stories[pair[0]], stories[pair[1]])

    found = []
    for first, second in combinations(members, 2):
        few, many = sorted((len(members[first]), len(members[second])))
        if (first, second) not in met and few > 1 and many <= min(few + 1 + few // 5, _LARGEST_BRIDGED):
            pairs: dict[str, str] = {}
            for name, other in sorted(product(members[second], members[first]), key=likeness, reverse=True):
                if name not in pairs and other not in pairs.values():
                    pairs[name] = other
            found.append((sum(map(likeness, pairs.items())) / few, pairs))
    best = sorted(found, key=lambda entry: -entry[0])[:_BRIDGES]
    return [pairs for _, pairs in best]


def _bigrams(name: str) -> set[str]:
    return {f" {name}"[at : at + 2] for at in range(len(name))}


def _overlap(first: set, second: set) -> float:
    return jaccard(len(first & second), len(first), len(second))
