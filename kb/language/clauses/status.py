"""How an event stands to the facts: its negation, its modality, and who says so."""

from typing import NamedTuple

from kb.language.clauses.implications import Effect
from kb.language.parser.tokens import Token
from reasoning.events import Modality

_STRENGTH = {"actual": 0, "planned": 1, "possible": 2, "conditional": 3, "disputed": 4, "denied": 5}


class Status(NamedTuple):
    negated: bool = False
    modality: Modality = "actual"
    speaker: Token | None = None

    def under(self, effect: Effect) -> "Status":
        """Of two modalities, the one further from fact wins."""
        if effect == "true":
            return self
        if effect == "false":
            return Status(not self.negated, self.modality, self.speaker)
        return Status(self.negated, effect, self.speaker) if _STRENGTH[effect] > _STRENGTH[self.modality] else self


PLAIN = Status()
