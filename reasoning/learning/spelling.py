"""How results are written as answers, and so a hypothesis's score: right answers, less what it assumes."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping

from reasoning.learning.corpus import Pattern
from reasoning.learning.hypothesis import Outcome
from reasoning.learning.meanings import UNSETTLED, VIA
from reasoning.learning.repertoire import QUERIES, Result

_NAME_COST = 0.5  # of assuming that a name is written as some other word
_SYMBOL_COST = 0.25  # of a word for one of the reader's own symbols, which must be written somehow
_GUESS_WORTH = 0.98  # of a right answer to a question that the story left unsettled

Symbol = tuple[str | Pattern, str]  # a scope, and a value of its results


class Speller:
    """Writes each value as the answer that it most often coincides with, or else as itself."""

    def __init__(self, outcomes: Mapping[Outcome, int], answers: Collection[str]) -> None:
        self._outcomes = [outcome for outcome, times in outcomes.items() if times]
        self.votes: dict[Symbol, Counter[str]] = defaultdict(Counter)
        written: Counter[Symbol] = Counter()
        for (scope, values, answer), times in outcomes.items():
            if times and len(values) == len(answer) and (len(values) == 1 or not is_unordered(scope)):
                for value, part in zip(values, answer, strict=True):
                    self.votes[scope, value][part] += times
                    written[scope, part] += times
        self.table: dict[Symbol, str] = {}
        for (scope, value), votes in self.votes.items():
            part = max(votes, key=votes.__getitem__)
            own_word = value in answers and not str(scope).startswith(VIA)
            doubtful = _is_name(scope, value) and 2 * votes[part] <= votes.total()
            # One case is no reason to write 3 as the word for 2: it is more likely a sign of a wrong meaning.
            taken = value.isdecimal() and votes[part] == 1 and written[scope, part] > 1
            if not (own_word or doubtful or taken):
                self.table[scope, value] = part
        self.score = sum(times * self.worth(outcome) for outcome, times in outcomes.items() if times)
        self.score -= sum(_NAME_COST if _is_name(*symbol) else _SYMBOL_COST for symbol in self.table)

    def mistakes(self) -> set[Outcome]:
        """The outcomes that are wrong, or right only because their query always gives the commonest answer."""
        results = defaultdict(set)
        for scope, values, _ in self._outcomes:
            results[scope].add(values)
        return {o for o in self._outcomes if not self.worth(o) or (len(results[o.scope]) < 2 and o.values != o.answer)}

    def worth(self, outcome: Outcome) -> float:
        scope, values, answer = outcome
        if not same_answer(
            [self.table.get((scope, value), value) for value in values], answer, not is_unordered(scope)
        ):
            return 0
        return _GUESS_WORTH if values[0] == UNSETTLED else 1


def _is_name(scope: str | Pattern, value: str) -> bool:
    """Whether a value is a word of the story, and not a count or another of the reader's own symbols."""
    return not value.startswith("<") and not (scope in QUERIES and QUERIES[str(scope)].result is Result.COUNT)


def is_unordered(scope: str | Pattern) -> bool:
    return isinstance(scope, str) and scope in QUERIES and QUERIES[scope].result is Result.THINGS


def same_answer(given: Collection[str], wanted: Collection[str], ordered: bool) -> bool:
    return tuple(given) == tuple(wanted) or (not ordered and sorted(given) == sorted(wanted))
