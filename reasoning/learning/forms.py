"""From a hypothesis about sentences to templates: which word classes are names, and so become variables."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from itertools import pairwise
from typing import NamedTuple

from reasoning.learning.corpus import Corpus, Pattern, Utterance, kind_of
from reasoning.learning.hypothesis import Hypothesis
from reasoning.learning.meanings import PREVIOUS, Meaning
from reasoning.learning.templates import variable, written

_OPEN_CLASS = 10  # members, beyond which a class is taken for names
_MOSTLY = 0.9


class Filling(NamedTuple):
    template: str
    meaning: Meaning | None  # over the template's variables
    names: tuple[str, ...]


def forms(corpus: Corpus, hypothesis: Hypothesis) -> Mapping[Utterance, Filling]:
    """Each sentence's template. Times become whole numbers, in the same order."""
    hypothesis = hypothesis.extended(corpus)
    kinds = _name_kinds(corpus, hypothesis)
    times = sorted({meaning.time for meaning in hypothesis.in_use} | {0})
    found = {}
    for sentence in (*corpus.statements, *corpus.questions):
        letters = {slot: variable(nth) for nth, slot in enumerate(sentence.slots_of(kinds))}
        unused = iter(letters.values())
        template = written(next(unused) if isinstance(p, int) else p.casefold() for p in sentence.pattern(kinds))
        if meaning := hypothesis.meanings.get(sentence):
            meaning = meaning.renamed(letters)._replace(time=times.index(meaning.time) - times.index(0))
        found[sentence] = Filling(template, meaning, tuple(sentence.slots[slot] for slot in letters))
    return found


def _name_kinds(corpus: Corpus, hypothesis: Hypothesis) -> set[int]:
    """The classes that fill arguments, and those that look like names and make no difference to any meaning.

    A class looks like names when it is large or made of answers, or mostly starts sentences or follows what names do.
    """
    members = defaultdict(set)
    for name, kind in corpus.kinds.items():
        members[kind].add(name)
    follows: dict[int, Counter[str | int | None]] = defaultdict(Counter)
    linking: set[int] = set()  # classes of sentences whose subject is left out, such as "then" and "she"
    for sentence in corpus.statements:
        for before, part in pairwise((None, *sentence.frame)):
            if isinstance(part, int):
                follows[part][before] += 1
        if (meaning := hypothesis.meanings.get(sentence)) and PREVIOUS in meaning.subjects:
            linking.update(map(kind_of, sentence.slots))

    kinds = set(hypothesis.name_kinds)
    for kind in sorted(follows.keys() - kinds - linking, key=lambda kind: members[kind].isdisjoint(corpus.spellings)):
        places = {None}.union(*(follows[other] for other in kinds))
        in_place = sum(times for before, times in follows[kind].items() if before in places) / follows[kind].total()
        likely = len(members[kind]) > _OPEN_CLASS or in_place > _MOSTLY or members[kind] <= corpus.spellings.keys()
        if likely and _consistent(corpus, hypothesis, kinds | {kind}):
            kinds.add(kind)
    return kinds


def _consistent(corpus: Corpus, hypothesis: Hypothesis, kinds: Collection[int]) -> bool:
    """Whether sentences that differ only in these classes' words all mean the same."""
    seen: dict[tuple[bool, Pattern], Meaning | None] = {}
    for sentence in (*corpus.statements, *corpus.questions):
        meaning = hypothesis.meanings.get(sentence)
        if seen.setdefault((sentence.asks, sentence.pattern(kinds)), meaning) != meaning:
            return False
    return True
