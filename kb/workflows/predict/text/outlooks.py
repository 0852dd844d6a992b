"""What an actor does next: the verbs that followed in memory, ranked, and worded after their remembered cases."""

import json
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from graph.memory import Nodes
from graph.memory_chains import Sequel
from kb.language.lexicon.senses import SYNONYMS
from kb.language.lexicon.words import SPEECH_VERBS
from kb.models.cores import cores
from kb.workflows.gather.clauses import load_inflector
from kb.workflows.loaders import load_wordnet
from kb.workflows.predict.guesses import SHOWN, Guess, Outlook, Premise, weight_at
from kb.workflows.predict.recall import Recall
from kb.workflows.predict.text.predicates import is_akin
from kb.workflows.predict.text.situations import Situations
from kb.workflows.predict.text.wording import Precedent, Wording, checked, clause, vague_wording, wordings
from reasoning.answering.trees import Trees
from reasoning.prediction.text.features import Situation
from reasoning.prediction.text.ranking import SHORTLIST, below, chances, lifts, regularity, shared_out
from reasoning.prediction.vectors import Floats, Indexes, largest

RANKER = Path(__file__).with_name("ranker.json")  # benchmarks/fit_next.py writes it
CASES = 32  # of a verb on the shortlist, from which its words are taken
CHECKED = 3  # verbs whose wordings the language model reads when there is a context, which is itself slow to read
TELLING = 4  # places on the shortlist that go by lift, when there is none
TOGETHER = 50  # queries
LIKE = 0.7  # the likeness from which another predicate's cases are a basis
FOUNDED, UNFOUNDED = 0.9, 0.7  # how near this memory is then taken to be, and otherwise
AKIN = 2.0  # the weight of a case about a like party
UNBACKED = 0.08  # the preference for a verb that followed no like event
VAGUE = 0.1  # and for one whose cases give it no words, or that only restates or reports
FLUENCY = 0.45  # the power of a wording's likelihood in its verb's preference
# Their idioms read well after anything: "go public". So they are vague, unless they did follow a like event.
_LIGHT = frozenset({"go", "come", "get", "give", "make", "take"})

_Case = tuple[Nodes, float, bool, bool]  # as `Precedent` begins


class _Option(NamedTuple):
    verb: str
    probability: float
    lift: float
    cases: list[_Case]


class _Ranking(NamedTuple):
    options: list[_Option]
    leeway: float  # the power of every preference: near 0 where memory is regular


@cache
def _ranker() -> Trees:
    return Trees(json.loads(RANKER.read_bytes()))


def text_outlooks(recall: Recall, premises: Sequence[Premise], most: int, backward: bool) -> list[Outlook]:
    teller = _Teller(recall, most, backward)
    parts = (premises[start : start + TOGETHER] for start in range(0, len(premises), TOGETHER))
    return [outlook for part in parts for outlook in teller.outlooks(part)]


class _Teller:
    def __init__(self, recall: Recall, most: int, backward: bool) -> None:
        self._recall, self._archive, self._situations = recall, recall.archive, recall.keep(Situations, backward)
        self._inflector, self._wordnet = recall.ws.keep(load_inflector), recall.ws.keep(load_wordnet)
        self._most, self._backward = max(most, SHORTLIST), backward

    def outlooks(self, premises: Sequence[Premise]) -> list[Outlook]:
        rankings = list(map(self._ranking, self._situations.of(self._recall, premises)))
        cited = (case[0] for ranking in rankings for option in ranking.options for case in option.cases)
        words = self._archive.confirmed(cited, self._backward)
        with ThreadPoolExecutor(cores()) as pool:
            return list(pool.map(partial(self._outlook, words), premises, rankings))

    def _ranking(self, situation: Situation) -> _Ranking:
        followers = self._situations.followers
        likeness = followers.likeness(situation)
        candidates = followers.candidates(situation, likeness)
        after = followers.after(situation, likeness)[candidates.verbs]
        probabilities, leeway = chances(_ranker(), candidates, after), 1 - regularity(after)
        preferences = lifts(candidates) ** 0.5
        best = largest(probabilities, self._most).tolist()
        if not situation.context:  # with no text to continue, what is asked is what the event brings about
            preferences **= 2
            best = list(dict.fromkeys(largest(probabilities * preferences**leeway, TELLING).tolist() + best))
        options = []
        for place, at in enumerate(best[: self._most]):
            verb, most = int(candidates.verbs[at]), CASES if place < SHORTLIST else SHOWN
            cases = self._cases(*followers.cases(situation, likeness, verb, most), likeness)
            options.append(_Option(followers.chains.verbs[verb], probabilities[at], preferences[at], cases))
        return _Ranking(options, leeway)

    def _cases(self, links: Indexes, weights: Floats, likeness: Floats) -> list[_Case]:
        steps = self._situations.followers.steps
        columns = weights, steps.given["actor"][links] == steps.sought["actor"][links], likeness[links] >= LIKE
        return list(zip(map(self._archive.nodes, links), *columns, strict=True))

    def _outlook(self, words: Mapping[Nodes, Sequel], premise: Premise, ranking: _Ranking) -> Outlook:
        """It has a basis if the first guess did follow a like event more than once, and once for a like party.

        This memory knows more than the lexicon does, and less than one that holds the very step.
        """
        cases = {option.verb: self._precedents(option, premise, words) for option in ranking.options}
        like = {verb: [case for case in own if case.like] for verb, own in cases.items()}
        options = [
            option._replace(
                lift=option.lift * (1 if like[option.verb] else UNBACKED * VAGUE ** (option.verb in _LIGHT))
            )
            for option in ranking.options
            if cases[option.verb]
        ]
        guesses = self._guesses(premise, _Ranking(options, ranking.leeway), cases)
        backing = like[guesses[0].verb] if guesses else []
        founded = len(backing) > 1 and any(case.akin for case in backing)
        return Outlook(weight_at(FOUNDED if founded else UNFOUNDED), guesses, founded)

    def _precedents(self, option: _Option, premise: Premise, words: Mapping[Nodes, Sequel]) -> list[Precedent]:
        found = []
        for nodes, weight, same_actor, like in filter(lambda case: case[0] in words, option.cases):
            akin = is_akin(words[nodes], premise.phrase, self._wordnet)
            found.append(Precedent(nodes, weight * (AKIN if akin else 1), same_actor, like, akin, words[nodes]))
        return found

    def _guesses(self, premise: Premise, ranking: _Ranking, cases: Mapping[str, list[Precedent]]) -> list[Guess]:
        """The shortlist keeps its total, which is shared out again by lift and by how well each clause reads."""
        options, worded = ranking.options, self._worded(premise, ranking.options, cases)
        restating = SPEECH_VERBS.union(*(group for group in SYNONYMS if premise.phrase.verb in group))
        preferences = np.array([o.lift * worded[o.verb][1] * VAGUE ** (o.verb in restating) for o in options])
        first, rest = np.split(np.array([option.probability for option in options]), [SHORTLIST])
        first = shared_out(first, preferences[:SHORTLIST] ** ranking.leeway)
        guesses = []
        for (verb, *_), probability in zip(options, [*first, *below(rest, first.min(initial=1))], strict=True):
            wording = worded[verb][0]
            nearest = sorted(cases[verb], key=lambda case: not case.like)
            model = min(wording.cases, key=lambda case: not case.like)
            support = list(dict.fromkeys(case.nodes for case in (model, *nearest)))
            text = clause(premise.phrase, verb, wording, self._inflector, self._backward)
            guesses.append(Guess(verb, verb, text, float(probability), support[:SHOWN]))
        return sorted(guesses, key=lambda guess: -guess.probability)

    def _worded(
        self, premise: Premise, options: Sequence[_Option], cases: Mapping[str, list[Precedent]]
    ) -> dict[str, tuple[Wording, float]]:
        """Each verb's wording, and the preference that it earns the verb."""
        if premise.phrase.passive:
            return {v: (Wording(own[0].words.particle, 1, own[:1]), 1.0) for v, own in cases.items() if own}
        proposed = {option.verb: self._wordings(cases[option.verb], premise) for option in options}
        shortlist = sorted(options[:SHORTLIST], key=lambda option: -option.probability * option.lift)
        read = [option.verb for option in shortlist if proposed[option.verb]][: CHECKED if premise.context else None]
        chosen = checked(self._situations.prompts, premise, {verb: proposed[verb] for verb in read})
        liked = {verb: (wording, float(np.exp(FLUENCY * fluency))) for verb, (wording, fluency) in chosen.items()}
        least = min((preference for _, preference in liked.values()), default=1.0)
        return {
            verb: liked.get(verb) or ((own[0], least) if own else (vague_wording(cases[verb]), VAGUE * least))
            for verb, own in proposed.items()
        }

    def _wordings(self, cases: Sequence[Precedent], premise: Premise) -> list[Wording]:
        """What followed a like event has the say, if it has any words to lend."""
        like = [case for case in cases if case.like]
        return wordings(like, premise.phrase, self._wordnet) or wordings(cases, premise.phrase, self._wordnet)
