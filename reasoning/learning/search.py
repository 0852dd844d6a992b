"""The search for the hypothesis that best explains the answers: seeds, then hill climbing, shortest stories first."""

import copy
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean

from reasoning.learning import aliases
from reasoning.learning.climbing import climb, settle, simplify
from reasoning.learning.corpus import Corpus, Episode, Pattern, Utterance, shortest
from reasoning.learning.hypothesis import Hypothesis
from reasoning.learning.ledger import Allowance, Tally, Trial
from reasoning.learning.plausible import plausible_queries
from reasoning.learning.repertoire import QUERIES, families
from reasoning.learning.seeds import Contest, Seeder

_FIRST_QUESTIONS = 250  # and four times as many at each later stage
_SEED_EPISODES = 60  # on which the seeds of one contest are compared
_SEED_HEAT = 40  # questions in a race's first heat
_RIVALS = 8  # seeds for each kind of result that are refined once
_FINALISTS = 2  # of those, the ones that are refined to the end
_STARTS = 5  # kinds of question that may each get a search of their own
_UNEXPLAINED = 0.2  # the share of a frame's questions that must be wrong for it to get new seeds
_NOTABLE = 0.01  # the share of all questions that new seeds must gain, or that must be wrong for a second search
_EFFORT, _EFFORT_A_LINE = 2_400_000, 10  # examples that nothing explains would otherwise try everything


class Search:
    def __init__(self, corpus: Corpus, episodes: Sequence[Episode]) -> None:
        self._corpus, self._episodes = corpus, episodes
        self._effort = Allowance(_EFFORT + _EFFORT_A_LINE * sum(len(episode.steps) for episode in episodes))
        self._manners = plausible_queries(episodes)

    def best(self) -> Tally:
        """The best hypothesis found, with its record.

        Short stories can hide the difference between the right hypothesis and a shortcut. So when mistakes remain,
        a second search starts from stories that hold them.
        """
        ledger = self._grown(self._founded(self._ledger(Hypothesis(), shortest(self._episodes, _FIRST_QUESTIONS))))
        if ledger.questions > _FIRST_QUESTIONS and ledger.mistakes > _NOTABLE * ledger.questions:
            hard = [episode for episode in ledger.episodes if episode in ledger.failing]
            easy = [episode for episode in ledger.episodes if episode not in ledger.failing]
            mixed = [*shortest(hard, _FIRST_QUESTIONS // 2), *shortest(easy, _FIRST_QUESTIONS // 2)]
            standing = self._ledger(ledger.hypothesis, mixed)
            for question in _unexplained(standing, 0)[:1]:
                second = self._seeded(self._ledger(Hypothesis(), mixed), question)
                if _wrong_shares(second)[question.frame] < _wrong_shares(standing)[question.frame]:
                    ledger = max(ledger, self._grown(second), key=_merit)
        return simplify(ledger)

    def resumed(self, hypothesis: Hypothesis) -> Tally:
        """`hypothesis`, which was found on most of the episodes, refined on all."""
        return climb(self._ledger(hypothesis, self._episodes), self._manners)

    def _ledger(self, hypothesis: Hypothesis, episodes: Sequence[Episode]) -> Tally:
        return Tally(hypothesis, episodes, self._corpus, self._effort)

    def _grown(self, ledger: Tally) -> Tally:
        """Go on with ever more of the episodes."""
        total = sum(len(episode.questions) for episode in self._episodes)
        ledger = self._sown(ledger)
        while ledger.questions < total:
            episodes = shortest(self._episodes, 4 * ledger.questions)
            ledger = self._sown(climb(self._ledger(ledger.hypothesis, episodes), self._manners))
        return ledger

    def _founded(self, blank: Tally) -> Tally:
        """The best start that one kind of question gives; failing any, with two word classes as one set of names."""
        best = blank
        questions = _unexplained(blank)[:_STARTS]
        for question in questions:
            if _wrong_shares(best)[question.frame] > _UNEXPLAINED:
                best = max(best, self._seeded(blank, question), key=_merit)
        for bridge in aliases.bridges(self._corpus, blank.episodes):
            if questions and _wrong_shares(best)[questions[0].frame] > _UNEXPLAINED:
                bridged = self._seeded(self._ledger(Hypothesis(aliases=bridge), blank.episodes), questions[0])
                best = bridged if bridged.mistakes < best.mistakes / 2 else best
        return best

    def _sown(self, ledger: Tally) -> Tally:
        """Seed each kind of question that is still unexplained, for as long as that helps."""
        tried: set[Pattern] = set()
        while left := [question for question in _unexplained(ledger) if question.frame not in tried]:
            best = self._seeded(ledger, left[0])
            if best.score > ledger.score + _NOTABLE * ledger.questions:
                ledger = best
            else:
                tried.add(left[0].frame)
        return ledger

    def _seeded(self, ledger: Tally, question: Utterance) -> Tally:
        """The best that comes of the seeds for one question."""
        rivals = []
        for trial in self._best_seeds(ledger, question) if self._effort.left > 0 else ():
            rivals.append(rival := copy.copy(ledger))
            rival.accept(trial)
            settle(rival, self._manners)
        finalists = _finalists(rivals)
        best = ledger
        for rival in rivals:
            if rival in finalists and (best.failing or rival.mistakes < _UNEXPLAINED * ledger.questions):
                best = max(best, climb(rival, self._manners), key=_merit)
        return best

    def _best_seeds(self, ledger: Tally, question: Utterance) -> list[Trial]:
        """The best seeds for each kind of result, in the repertoire's order.

        The right seed may gain little until it is refined, while a wrong one scores by a shortcut, so many go on.
        """
        winners: dict[Trial, Contest] = {}
        contests = Seeder(ledger.corpus, ledger.hypothesis, question).contests(self._manners[question.frame])
        for contest, seeds in contests.items():
            covered = {sentence for seed in seeds for sentence in seed.meanings if sentence.asks}
            density = {e: sum(q.sentence in covered for q in e.questions) / len(e.steps) for e in ledger.episodes}
            order = sorted(density, key=density.__getitem__, reverse=True)[:_SEED_EPISODES]
            if winner := ledger.race(seeds, order, _SEED_HEAT, least=-math.inf):
                winners[winner] = contest
        places: Counter[object] = Counter()
        for trial in sorted(winners, key=lambda trial: -round(trial.gain, 6)):
            result, family = winners[trial].result, families(winners[trial].theory)
            places.update([result, family])
            if places[result] > (_RIVALS if result else _FINALISTS) and places[family] > 1:
                del winners[trial]
        return [ledger.extend(trial, [e for e in ledger.episodes if e not in trial.outcomes]) for trial in winners]


def _merit(ledger: Tally) -> float:
    return round(ledger.score - ledger.hypothesis.complexity, 6)


def _finalists(rivals: Iterable[Tally]) -> list[Tally]:
    """The best few that differ in their names or queries, and the best in each family of operations."""
    distinct: dict[tuple[frozenset[int], frozenset[str]], Tally] = {}
    by_family: dict[frozenset[tuple[str, ...]], Tally] = {}
    for rival in sorted(rivals, key=_merit, reverse=True):
        actions = {meaning.action for meaning in rival.hypothesis.in_use}
        distinct.setdefault((rival.hypothesis.name_kinds, frozenset(actions & QUERIES.keys())), rival)
        by_family.setdefault(families(actions), rival)
    return [*list(distinct.values())[:_FINALISTS], *by_family.values()]


def _wrong_shares(ledger: Tally) -> dict[Pattern, float]:
    results = defaultdict(list)
    for question, right in ledger.results():
        results[question.frame].append(not right)
    return {frame: fmean(wrong) for frame, wrong in results.items()}


def _unexplained(ledger: Tally, share: float = _UNEXPLAINED) -> list[Utterance]:
    """The question that is most often answered wrongly in each frame that is unexplained, the worst frame first."""
    wrong: dict[Pattern, Counter[Utterance]] = defaultdict(Counter)
    for question, right in ledger.results():
        if not right:
            wrong[question.frame][question] += 1
    shares = _wrong_shares(ledger)
    worst = sorted((found for frame, found in wrong.items() if shares[frame] > share), key=Counter.total)
    return [found.most_common(1)[0][0] for found in reversed(worst)]
