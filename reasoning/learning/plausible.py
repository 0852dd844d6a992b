"""Which queries could give a kind of question's answers at all, going by the look of those answers."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from reasoning.learning.corpus import Episode, Pattern
from reasoning.learning.repertoire import QUERIES, Result

Manner = tuple[str, bool]  # a query, and whether the answer is only associated with its result

_FEW, _SOME, _MOST = 0.05, 0.25, 0.7  # shares of a frame's answers


def plausible_queries(episodes: Iterable[Episode]) -> Mapping[Pattern, list[Manner]]:
    """For each frame of question, the queries worth trying, in the repertoire's order."""
    answers: dict[Pattern, Counter[tuple[str, ...]]] = defaultdict(Counter)
    named: Counter[Pattern] = Counter()
    for episode in episodes:
        names: set[str] = set()
        for sentence, answer in episode.steps:
            if answer:
                answers[sentence.frame][answer] += 1
                named[sentence.frame] += answer[0] in names
            else:
                names.update(sentence.slots.values())
    return {frame: _manners(found, named[frame] / found.total()) for frame, found in answers.items()}


def _manners(answers: Counter[tuple[str, ...]], named: float) -> list[Manner]:
    """`named` is the share of the answers that are names in their stories."""
    total = answers.total()
    in_parts = sum(times for answer, times in answers.items() if len(answer) > 1) > _SOME * total
    in_digits = sum(times for answer, times in answers.items() if answer[0].isdecimal()) > _SOME * total
    few = sum(times for _, times in answers.most_common(3)) > _MOST * total
    possible = {
        Result.THING: named > _FEW,
        Result.THINGS: named > _FEW or in_parts,
        Result.COUNT: named < _SOME or in_digits,
        Result.AMOUNT: in_digits,
        Result.VERDICT: few and named < _SOME and not in_parts,
        Result.DIRECTIONS: in_parts or len(answers) > 2 or total < 10,
    }
    direct = [(name, False) for name, query in QUERIES.items() if possible[query.result]]
    return direct + [(name, True) for name, query in QUERIES.items() if query.result is Result.THING and named < _MOST]
