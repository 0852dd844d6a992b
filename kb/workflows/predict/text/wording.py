"""A predicted verb as a whole clause. Remembered cases propose its words, and the language model chooses."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from graph.memory import Nodes
from graph.memory_chains import Sequel
from kb.language.lexicon.inflection import Inflector
from kb.language.lexicon.wordnet import WordNet
from kb.language.lexicon.words import CLOSED
from kb.workflows.predict.guesses import Premise
from kb.workflows.predict.phrases import Fragment
from kb.workflows.predict.text.predicates import own_subject, predicates, vaguely
from kb.workflows.predict.text.prompts import Prompts, definite

OPTIONS = 5  # of a verb, that the model reads
PER_WORD = 1.8  # in log probability: what a word may cost and still be worth saying
PAID_WORDS = 3
BEARING, MOST_BEARING = 0.7, 3.0  # the power of how much likelier the event makes the words, and the most that counts
ECHO = 0.7  # likewise, what is taken off for repeating a word of the event, which the model is too fond of
STRANGER = 1.5  # and for "the" with something that the event does not mention
INTENTION = 3.0  # and for "to" with a verb and its object, which tell of that case's own plan
PER_CASE = 0.7  # likewise, the power of an option's cases, and of their weight
BARE = 0.35  # the share of its cases' weight in which a verb must stand alone, to do so here


class Precedent(NamedTuple):
    nodes: Nodes
    weight: float
    same_actor: bool
    like: bool  # whether it starts from a predicate like the event's
    akin: bool
    words: Sequel


class Wording(NamedTuple):
    rest: str  # what follows the verb
    weight: float
    cases: list[Precedent]
    subject: str | None = None  # where it is not the asked event's


def wordings(cases: Sequence[Precedent], asked: Fragment, wordnet: WordNet) -> list[Wording]:
    """Weightiest first. There are none if every case has only particulars."""
    found: dict[tuple[str, str | None], list[Precedent]] = defaultdict(list)
    for case in [case for case in cases if case.same_actor] or cases:
        subject = None if case.same_actor else own_subject(case.words)
        if case.same_actor or subject:
            for rest in dict.fromkeys(predicates(case.words, asked, wordnet)):
                found[rest, subject].append(case)
    options = [Wording(rest, sum(case.weight for case in own), own, subject) for (rest, subject), own in found.items()]
    total = sum(case.weight for case in cases)
    options = [option for option in options if option.rest or option.weight >= BARE * total]
    options = [option for option in options if asked.actor not in option.rest.split()]
    return sorted(options, key=lambda option: (-option.weight, -len(option.rest), option.rest))[:OPTIONS]


def vague_wording(cases: Sequence[Precedent]) -> Wording:
    return Wording(vaguely(cases[0].words), 1.0, [cases[0]], None if cases[0].same_actor else "someone")


def checked(prompts: Prompts, premise: Premise, options: dict[str, list[Wording]]) -> dict[str, tuple[Wording, float]]:
    """For each verb, the wording that reads best after the event, and the log of how well."""
    listed = [(verb, option) for verb, own in options.items() for option in own]
    if not listed:
        return {}
    likelihoods = prompts.endings(premise, [(verb, option.rest) for verb, option in listed])
    said = set(premise.text.lower().split()) - CLOSED
    best: dict[str, tuple[float, Wording, float]] = {}
    for (verb, option), (likelihood, anywhere) in zip(listed, likelihoods, strict=True):
        words = option.rest.lower().split()
        bearing = -ECHO if said.intersection(words) else BEARING * min(likelihood - anywhere, MOST_BEARING)
        bearing -= STRANGER * ("the" in words and not said.intersection(words))
        bearing -= INTENTION * (len(words) > 2 and words[0] == "to" and words[1] not in CLOSED)
        fluency = likelihood + bearing + PER_WORD * min(len(words), PAID_WORDS)
        score = fluency + PER_CASE * math.log(len(option.cases) * option.weight)
        fluency += PER_CASE * math.log(sum(case.like for case in option.cases) or 1)
        if verb not in best or score > best[verb][0]:
            best[verb] = score, option, fluency
    return {verb: (option, fluency) for verb, (_, option, fluency) in best.items()}


def clause(asked: Fragment, verb: str, wording: Wording, inflector: Inflector, backward: bool) -> str:
    """What follows is in the future, and what came before in the past. With no subject, it is a bare predicate."""
    subject = wording.subject or definite(asked.subject)
    if asked.passive and subject and not wording.subject:
        return f"{subject} {'had been' if backward else 'will be'} {inflector.participle(verb)} {wording.rest}".strip()
    if subject:
        verb = inflector.past(verb) if backward else f"will {verb}"
    return f"{subject} {verb} {wording.rest}".strip()
