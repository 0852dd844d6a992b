"""Hill climbing: each function tries small changes on a ledger, and makes those that convince."""

from collections.abc import Iterable, Mapping, Sequence

from reasoning.learning import aliases, changes
from reasoning.learning.corpus import Pattern, Utterance
from reasoning.learning.hypothesis import Change
from reasoning.learning.ledger import Tally, Trial
from reasoning.learning.plausible import Manner

Manners = Mapping[Pattern, Sequence[Manner]]

_FIRST_HEAT = 16  # questions
_MISTAKES = 6  # episodes with a wrong answer that a change meets first
_WIDEST = 60  # groups of statements that a seed is settled on
_GLANCE = 10  # episodes that are enough to show most losses


def climb(ledger: Tally, manners: Manners) -> Tally:
    """Go round until nothing changes, or only once when the search's effort is spent."""
    score = None
    while ledger.failing and ledger.hypothesis.in_use and score != ledger.score:
        score = ledger.score
        _reinterpret(ledger, manners, near=False)
        _identify(ledger)
        _turn(ledger)
        if ledger.effort.left < 0:
            break
    return ledger


def settle(ledger: Tally, manners: Manners) -> None:
    """One cheap round after a seed, in which statements keep their arguments and questions any query they have."""
    _reinterpret(ledger, manners, near=True)
    _identify(ledger)


def simplify(ledger: Tally) -> Tally:
    """Drop each meaning that the answers do not need."""
    for meaning in ledger.hypothesis.in_use:
        for change in changes.simplifications(ledger.hypothesis, meaning):
            if _accept_if_harmless(ledger, change):
                break
    if plainer := changes.as_descriptions(ledger.hypothesis, ledger.episodes):
        _accept_if_harmless(ledger, plainer)
    return ledger


def _reinterpret(ledger: Tally, manners: Manners, near: bool) -> None:
    kinds, before = ledger.hypothesis.name_kinds, ledger.hypothesis.meanings
    for group in changes.groups(ledger.corpus.statements, kinds)[: _WIDEST if near else None]:
        _improve(ledger, group, changes.restatements(ledger.hypothesis, group, near))
    for group in changes.groups(ledger.corpus.questions, kinds):
        if not near or not any(map(before.get, group)):
            frames = dict.fromkeys(question.frame for question in group)
            options = dict.fromkeys(manner for frame in frames for manner in manners.get(frame, ()))
            _improve(ledger, group, changes.requeries(ledger.hypothesis, group, options))


def _identify(ledger: Tally) -> None:
    if ledger.failing:
        for sentences, name, others in aliases.identifications(ledger.corpus, ledger.hypothesis):
            _improve(ledger, sentences, (aliases.identify(ledger.corpus, ledger.hypothesis, name, o) for o in others))


def _turn(ledger: Tally) -> None:
    """A mirror image changes how every answer is written, so it is judged on all episodes at once."""
    if ledger.failing:
        trials = [ledger.extend(Trial(turn), ledger.episodes) for turn in changes.turns(ledger.hypothesis)]
        if trials and ledger.convinces(best := max(trials, key=lambda trial: trial.gain)):
            ledger.accept(best)


def _improve(ledger: Tally, sentences: Sequence[Utterance], options: Iterable[Change]) -> None:
    """Make the best of some changes that affect only `sentences`, if it convinces."""
    episodes = ledger.holding(sentences) if ledger.failing else []
    if mistakes := [episode for episode in episodes if episode in ledger.failing][:_MISTAKES]:
        winner = ledger.race(options, list(dict.fromkeys([*mistakes, *episodes])), _FIRST_HEAT)
        if winner and ledger.convinces(winner):
            ledger.accept(winner)


def _accept_if_harmless(ledger: Tally, change: Change) -> bool:
    episodes, trial = ledger.holding(change.meanings), Trial(change)
    harmless = all(round(ledger.extend(trial, part).gain, 6) >= 0 for part in (episodes[:_GLANCE], episodes[_GLANCE:]))
    if harmless:
        ledger.accept(trial)
    return harmless
