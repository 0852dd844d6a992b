"""What a verb's auxiliaries say of its tense, voice and modality, for all that is read without the parser."""

from collections.abc import Iterable
from typing import Literal

from kb.language.lexicon import words as w
from reasoning.events import Modality

_PAST = w.wordset("was were did")
_FUTURE = w.wordset("will wo would shall should")


class VerbGroup:
    """`before` are the words of the group before its main verb, and `past` says that this is a past or a participle.

    >>> group = VerbGroup(["has", "not", "been"], past=True)
    >>> group.tense, group.passive, group.negated, group.modality
    ('perfect', True, True, 'actual')
    """

    def __init__(self, before: Iterable[str], past: bool) -> None:
        words = list(before)
        self.auxiliaries = [word for word in words if word in w.QUESTION_AUXILIARIES]
        self.negated = not w.NEGATIONS.isdisjoint(words)
        self.passive = past and not w.BE.isdisjoint(self.auxiliaries[-1:])
        self._past = past

    @property
    def tense(self) -> Literal["past", "present", "perfect", "pluperfect"]:
        if not self.auxiliaries:
            return "past" if self._past else "present"
        if (first := self.auxiliaries[0]) in w.HAVE:
            return "pluperfect" if first == "had" else "perfect"
        return "past" if first in _PAST else "present"

    @property
    def modality(self) -> Modality:
        modal = next((word for word in self.auxiliaries if word in w.QUESTION_MODALS), None)
        return "actual" if modal is None else "planned" if modal in _FUTURE else "possible"
