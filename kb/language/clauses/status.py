"""How an event stands to the facts: its negation, its modality, and who says so."""

from typing import NamedTuple

from kb.language.clauses.implications import Effect
from kb.language.parser.tokens import Token
from reasoning.events import Modality

_STRENGTH = {"actual": 0, "planned": 1, "possible": 2, "conditional": 3, "disputed": 4, "denied": 5}


class Stance(NamedTuple):
    negated: bool = False
    modality: Modality = "actual"
    speaker: Token | None = None

    def under(self, effect: Effect) -> "Stance":
        """Of two modalities, the one further from fact wins."""
        if effect == "true":
            return self
        if effect == "false":
            return Stance(not self.negated, self.modality, self.speaker)
        return Stance(self.negated, effect, self.speaker) if _STRENGTH[effect] > _STRENGTH[self.modality] else self


PLAIN = Stance()
