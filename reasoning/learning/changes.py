"""Small changes to a hypothesis: another meaning for some sentences, two names for one thing, directions swapped."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations, pairwise, permutations, product

from reasoning.learning.corpus import Episode, Utterance
from reasoning.learning.hypothesis import Change, Hypothesis
from reasoning.learning.meanings import PREVIOUS, Meaning
from reasoning.learning.plausible import Manner
from reasoning.learning.repertoire import ATTRIBUTES, AXES, FAMILIES, OPERATIONS, QUERIES

_MOST_SLOTS = 4  # of one sentence, that may fill arguments
_MOST_WORDS = 40  # that groups are formed by


def groups(sentences: Sequence[Utterance], kinds: frozenset[int]) -> list[list[Utterance]]:
    """Sets of sentences that may share a meaning, widest first: by their slots, by a word as well, by template."""
    templates = defaultdict(list)
    for sentence in sentences:
        templates[sentence.pattern(kinds)].append(sentence)
    by_slots, by_word = defaultdict(list), defaultdict(list)
    for pattern, alike in templates.items():
        slots = tuple(sorted(alike[0].slots_of(kinds)))
        by_slots[slots].append(pattern)
        for word in dict.fromkeys(word for word in pattern if isinstance(word, str)):
            by_word[slots, word].append(pattern)
    shared = sorted(by_word.values(), key=len, reverse=True)[:_MOST_WORDS]
    found = dict.fromkeys(map(tuple, (*by_slots.values(), *shared, *([pattern] for pattern in templates))))
    return [[sentence for pattern in patterns for sentence in templates[pattern]] for patterns in found]


def restatements(hypothesis: Hypothesis, group: Sequence[Utterance], near: bool) -> Iterator[Change]:
    """Each other meaning or time for a group of statements; if `near`, only meanings over the slots that it uses."""
    present = {hypothesis.meanings.get(sentence) for sentence in group}
    times = {meaning.time for meaning in present if meaning}
    familiar = {meaning.slots for meaning in present if meaning}
    options = _operations(hypothesis, group[0].slots_of(hypothesis.name_kinds)[:_MOST_SLOTS])
    if near and familiar:
        options = (o for o in options if o.slots in familiar or (o.action == "rank" and o.slots[::-1] in familiar))
    if times:
        yield Change(dict.fromkeys(group))
    for option in sorted(options, key=lambda option: option.slots not in familiar):
        if present != {meaning := option._replace(time=min(times) if len(times) == 1 else 0)}:
            yield Change(dict.fromkeys(group, meaning))
    if times and "move" in _actions(hypothesis):
        for time in _moments(hypothesis):
            if times != {time}:
                yield hypothesis.rewriting(group, partial(Meaning._replace, time=time))


def requeries(hypothesis: Hypothesis, group: Sequence[Utterance], manners: Iterable[Manner]) -> Iterator[Change]:
    """Each query that a group of questions could mean, of those that read what the statements write."""
    slots = group[0].slots_of(hypothesis.name_kinds)[:_MOST_SLOTS]
    actions = _actions(hypothesis)
    for name, indirect in manners:
        query = QUERIES[name]
        if next(iter(query.theories[0])) in actions:
            for variant, order in product(
                _variants(hypothesis, query.variants, 0), permutations(slots, len(query.roles))
            ):
                yield Change(dict.fromkeys(group, Meaning(name, order[:1], order[1:], variant, indirect=indirect)))


def _actions(hypothesis: Hypothesis) -> list[str]:
    used = {meaning.action for meaning in hypothesis.in_use}
    return [action for family in FAMILIES if used.intersection(family) for action in family]


def _operations(hypothesis: Hypothesis, slots: Sequence[str]) -> Iterator[Meaning]:
    for action in _actions(hypothesis):
        operation = OPERATIONS[action]
        choices: list[tuple[tuple[str, ...], tuple[str, ...]]]
        if action == "relate":  # the other order is the opposite direction
            choices = [(pair[:1], pair[1:]) for pair in combinations(slots, 2)]
        else:
            choices = [(order[:1], order[1:]) for order in permutations(slots, operation.arity)]
            if len(slots) == operation.arity - 1:
                choices += [((PREVIOUS,), order) for order in permutations(slots)]
        if action == "move" and len(slots) > 2:
            choices += [(tuple(slot for slot in slots if slot != place), (place,)) for place in slots]
        for variant in _variants(hypothesis, operation.variants, 1):
            yield from (Meaning(action, subjects, others, variant) for subjects, others in choices)


def _variants(hypothesis: Hypothesis, variants: Sequence[str], spare: int) -> Sequence[str]:
    """Every direction; but scales and attributes are all alike, so only those in use and `spare` more."""
    if not variants or AXES[0][0] in variants:
        return variants or ("",)
    taken = {meaning.variant for meaning in hypothesis.in_use}
    return [v for v in variants if v in taken] + [v for v in variants if v not in taken][:spare]


def _moments(hypothesis: Hypothesis) -> list[float]:
    """The times in use, and one in each gap around them."""
    times = sorted({meaning.time for meaning in hypothesis.in_use if meaning.action in OPERATIONS})
    return [*times, times[0] - 1, times[-1] + 1, *((early + late) / 2 for early, late in pairwise(times))]


def turns(hypothesis: Hypothesis) -> Iterator[Change]:
    """Mirror images, which no small change leads to: time reversed, an axis reversed, or two axes exchanged."""
    if any(meaning.time for meaning in hypothesis.in_use):
        yield hypothesis.rewriting(hypothesis.meanings, _reversed_in_time)
    if not any(meaning.action == "relate" for meaning in hypothesis.in_use):
        return
    swaps = [dict(zip(axis, axis[::-1], strict=True)) for axis in AXES]
    for first, second in combinations(AXES, 2):
        swaps += [dict(zip(first + other, other + first, strict=True)) for other in (second, second[::-1])]
    for swap in swaps:
        yield hypothesis.rewriting(hypothesis.meanings, partial(_turned, swap))


def _reversed_in_time(meaning: Meaning) -> Meaning:
    action = {"before": "after", "after": "before"}.get(meaning.action, meaning.action)
    return meaning._replace(action=action, time=-meaning.time)


def _turned(swap: Mapping[str, str], meaning: Meaning) -> Meaning:
    return meaning._replace(variant=swap.get(meaning.variant, meaning.variant))


def simplifications(hypothesis: Hypothesis, meaning: Meaning) -> Iterator[Change]:
    """Ways to do without `meaning`. A direction stays: each template's having its own is what settles an unseen one."""
    sentences = [sentence for sentence, its in hypothesis.meanings.items() if its == meaning]
    if meaning.action in QUERIES:
        others: list[Meaning | None] = [meaning._replace(indirect=False)]
    else:
        others = [
            None,
            *(other for other in hypothesis.in_use if other.action in OPERATIONS and other.slots == meaning.slots),
        ]
    if meaning.action != "relate":
        yield from (Change(dict.fromkeys(sentences, other)) for other in others if other != meaning)


def as_descriptions(hypothesis: Hypothesis, episodes: Iterable[Episode]) -> Change | None:
    """Where nothing ever moves twice and only `where` is asked, the plainer account is that things are described."""
    if {meaning.action for meaning in hypothesis.in_use} != {"move", "where"}:
        return None
    for episode in episodes:
        told = [(step.sentence, hypothesis.meanings.get(step.sentence)) for step in episode.steps if not step.answer]
        moved = [sentence.slots.get(slot) for sentence, meaning in told if meaning for slot in meaning.subjects]
        if len(set(moved)) < len(moved):
            return None
    actions = {"move": "describe", "where": "deduce"}
    return hypothesis.rewriting(
        hypothesis.meanings, lambda m: m._replace(action=actions[m.action], variant=ATTRIBUTES[0])
    )
