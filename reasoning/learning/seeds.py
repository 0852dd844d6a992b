"""First guesses. A query explains nothing until the statements it needs have meanings, so a seed gives them all."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, combinations, islice, permutations
from typing import NamedTuple

from reasoning.learning.corpus import Corpus, Pattern, Utterance, kind_of
from reasoning.learning.hypothesis import Change, Hypothesis
from reasoning.learning.meanings import PREVIOUS, Meaning
from reasoning.learning.plausible import Manner
from reasoning.learning.repertoire import AXES, DIRECTIONS, OPERATIONS, QUERIES, Enquiry, Result

Meanings = dict[Utterance, Meaning | None]
Slots = tuple[str, ...]  # a statement's slots
Casting = dict[str, int]  # the word class that plays each role

_MOST_CLASSES, _RARE = 8, 0.02  # only the commonest word classes are tried
_MOST_SETS = 6  # and for each operation only the commonest sets of slots
_UNREAD_WEIGHT = 4  # how much more a statement counts there while it has no meaning
_COMPASS = (*AXES[0], *AXES[1])


class Contest(NamedTuple):
    query: str
    theory: tuple[str, ...]
    kinds: frozenset[int]
    result: Result | None  # None when the answer is only associated with the result


class Seeder:
    """Makes each seed for one question, on top of what `hypothesis` already holds."""

    def __init__(self, corpus: Corpus, hypothesis: Hypothesis, question: Utterance) -> None:
        self._corpus, self._hypothesis, self._question = corpus, hypothesis, question
        kinds = _common_kinds(corpus.statements) | hypothesis.name_kinds
        self._shapes: dict[Slots, list[Utterance]] = defaultdict(list)
        for sentence in corpus.statements:
            self._shapes[sentence.slots_of(kinds)].append(sentence)
        self._slot_sets = _slot_sets(self._shapes, hypothesis)
        self._kin = hypothesis.kin(corpus)
        self._alike = [sentence for sentence in corpus.questions if sentence.frame == question.frame]

    def contests(self, manners: Iterable[Manner]) -> dict[Contest, list[Change]]:
        """The seeds that differ only in detail. Arguments in the order of mention come first, and so win ties."""
        seeds: dict[Contest, list[Change]] = defaultdict(list)
        for name, indirect in manners:
            query = QUERIES[name]
            for theory in query.theories:
                for slots in permutations(self._question.slots, len(query.roles)):
                    asked = Meaning(name, slots[:1], slots[1:], indirect=indirect)
                    for arguments, kinds in self._castings(list(theory.items()), self._cast({}, query.roles, slots)):
                        contest = Contest(name, tuple(theory), frozenset(kinds), None if indirect else query.result)
                        seeds[contest] += self._variations(asked, arguments, kinds | self._hypothesis.name_kinds)
        return seeds

    def _castings(
        self, theory: Sequence[tuple[str, str]], cast: Casting | None
    ) -> Iterator[tuple[dict[str, tuple[str, ...]], set[int]]]:
        """Each way to fill the theory's operations from statements' slots, with the classes that it uses."""
        if cast is None:
            return
        if not theory:
            yield {}, {*cast.values(), *(kind for kind, its in self._kin.items() if its in cast.values())}
            return
        (action, roles), *rest = theory
        fitting = (
            [order for order in permutations(slots) if self._cast(cast, roles, order) is not None]
            for slots in self._slot_sets
            if len(slots) == len(roles)
        )
        for slots in chain.from_iterable(islice(filter(None, fitting), _MOST_SETS)):
            for arguments, kinds in self._castings(rest, self._cast(cast, roles, slots)):
                if set(slots) not in map(set, arguments.values()):
                    yield {action: slots, **arguments}, kinds

    def _cast(self, cast: Casting, roles: str, slots: Sequence[str]) -> Casting | None:
        """`cast` with these slots' classes in these roles; None when a role would get two that are not akin."""
        wider = dict(cast)
        kinds = (self._kin.get(kind, kind) for kind in map(kind_of, slots))
        return wider if all(wider.setdefault(r, kind) == kind for r, kind in zip(roles, kinds, strict=True)) else None

    def _variations(
        self, asked: Meaning, arguments: Mapping[str, tuple[str, ...]], kinds: set[int]
    ) -> Iterator[Change]:
        pattern = self._question.pattern(kinds)
        questions = [sentence for sentence in self._alike if sentence.pattern(kinds) == pattern]
        query = QUERIES[asked.action]
        variant = self._free_variant(query)
        for told, aliases in self._statements(arguments, variant, kinds):
            for its in _COMPASS if query.variants == DIRECTIONS else [variant]:
                yield Change(told | dict.fromkeys(questions, asked._replace(variant=its)), aliases)

    def _free_variant(self, query: Enquiry) -> str:
        taken = {meaning.variant for meaning in self._hypothesis.in_use}
        return next((variant for variant in query.variants if variant not in taken), (*query.variants, "")[0])

    def _statements(
        self, arguments: Mapping[str, tuple[str, ...]], variant: str, kinds: set[int]
    ) -> Iterator[tuple[Meanings, dict[str, str] | None]]:
        told: Meanings = {}
        for action, slots in arguments.items():
            told |= self._assign(action, slots, variant if OPERATIONS[action].variants else "")
        if "relate" in arguments:
            if arguments["relate"] == tuple(sorted(arguments["relate"])):  # the other order is the opposite direction
                yield from ((layout, None) for layout in _layouts(told, kinds))
            return
        yield told, None
        action, slots = next(iter(arguments.items()))
        meaning = Meaning(action, (PREVIOUS,), slots[1:], variant if OPERATIONS[action].variants else "")
        elliptic = [
            sentence
            for shape, sentences in self._shapes.items()
            if slots[0] not in shape and set(slots[1:]) <= set(shape)
            for sentence in sentences
            if sentence not in told and not self._hypothesis.meanings.get(sentence)
        ]
        if elliptic and action == "move":
            yield told | dict.fromkeys(elliptic, meaning), None
        if pronouns := possible_pronouns(self._corpus, kind_of(slots[0])):
            yield told, {**self._hypothesis.aliases, **dict.fromkeys(pronouns, PREVIOUS)}

    def _assign(self, action: str, slots: tuple[str, ...], variant: str) -> Meanings:
        """The meaning for each statement with these slots, unless it already has one that uses them."""
        told: Meanings = {}
        for shape, sentences in self._shapes.items():
            if set(slots) <= set(shape):
                together = tuple(s for s in shape if kind_of(s) == kind_of(slots[0]) and s not in slots[1:])
                meaning = Meaning(action, together if action == "move" else slots[:1], slots[1:], variant)
                for sentence in sentences:
                    old = self._hypothesis.meanings.get(sentence)
                    if not old or not set(slots) <= set(old.slots):
                        told[sentence] = meaning
        return told


def possible_pronouns(corpus: Corpus, kind: int) -> list[str]:
    """The members of a class that are only ever named first in statements, while others are asked about."""
    members = [name for name, number in corpus.kinds.items() if number == kind]
    later = {name for s in corpus.statements for slot, name in s.slots.items() if not slot.endswith(".0")}
    found = [name for name in members if name not in corpus.mentioned and name not in later]
    return found if not corpus.mentioned.isdisjoint(members) else []


def _common_kinds(statements: Iterable[Utterance]) -> set[int]:
    uses = Counter(kind_of(slot) for sentence in statements for slot in sentence.slots).most_common(_MOST_CLASSES)
    return {kind for kind, times in uses if times >= _RARE * uses[0][1]}


def _slot_sets(shapes: Mapping[Slots, Sequence[Utterance]], hypothesis: Hypothesis) -> list[Slots]:
    """The sets of two or three slots that statements hold, commonest first, each in the order first met."""
    uses: Counter[Slots] = Counter()
    ordered: dict[frozenset[str], Slots] = {}
    for shape, sentences in shapes.items():
        weight = sum(1 if hypothesis.meanings.get(sentence) else _UNREAD_WEIGHT for sentence in sentences)
        early = [slot for slot in shape if slot.endswith((".0", ".1"))]
        for slots in chain(combinations(early, 2), combinations(early, 3)):
            uses[ordered.setdefault(frozenset(slots), slots)] += weight
    return [slots for slots, _ in uses.most_common()]


def _layouts(told: Meanings, kinds: set[int]) -> Iterator[Meanings]:
    """Different templates mean different directions, where there are few enough: each way to pair them as opposites."""
    patterns: dict[Pattern, list[Utterance]] = defaultdict(list)
    for sentence in told:
        patterns[sentence.pattern(kinds)].append(sentence)
    orders = [[_COMPASS[i] for i in order] for order in ((0, 1, 2, 3), (0, 2, 1, 3), (0, 2, 3, 1))]
    for order in orders if 1 < len(patterns) <= len(_COMPASS) else [list(_COMPASS[:1]) * len(patterns)]:
        layout: Meanings = {}
        for sentences, direction in zip(patterns.values(), order, strict=False):
            meaning = told[sentences[0]]
            layout |= dict.fromkeys(sentences, meaning and meaning._replace(variant=direction))
        yield layout
