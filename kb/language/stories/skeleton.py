"""The shared parser and clause analysis, run on a sentence's skeleton.

Each noun phrase is replaced by a plain one and each aside is left out: "Ingrid then carried the old lantern down to the
cellar" is parsed as "John carried the package down to the room". Many sentences share a skeleton, which is parsed once.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from kb.language.clauses import clauses
from kb.language.stories import words as w
from kb.language.stories.chunks import Chunk
from kb.language.stories.vocabulary import Vocabulary
from reasoning.events import Modality

if TYPE_CHECKING:
    from kb.language.parser import Parser
    from kb.language.tokens import ParsedSentence

_KEPT = 50_000  # skeletons


class Analysis(NamedTuple):
    """What the clause analysis says of one verb. Its arguments are places in the skeleton."""

    subjects: tuple[int, ...]
    objects: tuple[int, ...]
    negated: bool
    modality: Modality


Skeleton = tuple[str, ...]


def skeleton(core: Sequence[Chunk], vocabulary: Vocabulary) -> Skeleton:
    """A plain stand-in for each chunk."""
    return tuple(_stand_in(core, at, vocabulary) for at in range(len(core)))


def _stand_in(core: Sequence[Chunk], at: int, vocabulary: Vocabulary) -> str:
    found, before = core[at], core[at - 1].value if at else ""
    if phrase := found.phrase:
        if phrase.pronoun:
            return phrase.text.lower() if phrase.text.lower() in w.PRONOUNS else phrase.pronoun
        if phrase.named and not phrase.determiner:
            return "London" if before in ("in", "at") else "John"
        noun = "room" if before in w.PREPOSITIONS else "package"
        return f"the {noun}s" if phrase.plural or (phrase.number or 1) > 1 else f"the {noun}"
    if found.kind == "verb":
        word = vocabulary.word(found.value)
        after = core[at + 1] if at + 1 < len(core) else found
        governs = after.value == "that" or any(other.kind == "verb" for other in core[at + 1 : at + 3])
        if (word.past or found.value.endswith("ing") or found.value in w.PLAIN_PAST or governs) and word.verb:
            return found.value
        verb = "take" if after.phrase else "arrive"
        return verb if word.verb == found.value else f"{verb}s" if found.value.endswith("s") else "moved"
    return {"adjective": "happy", "relation": "near", "comparison": "bigger than"}.get(found.kind, found.value)


class Analyser:
    def __init__(self, parser: Callable[[], "Parser"]) -> None:
        self._parser = parser
        self._known: dict[Skeleton, dict[int, Analysis]] = {}

    def analyse(self, skeletons: Iterable[Skeleton]) -> dict[Skeleton, dict[int, Analysis]]:
        """For each skeleton, the analysis of each place that the parser takes for a verb."""
        found = {each: self._known.get(each) for each in skeletons}
        new = [each for each, analysis in found.items() if analysis is None]
        parses = self._parser().parse(" ".join(each)[:1].upper() + " ".join(each)[1:] for each in new) if new else []
        fresh = {each: _analyses(each, sentences) for each, sentences in zip(new, parses, strict=True)}
        self._known = fresh if len(self._known) > _KEPT else self._known
        self._known.update(fresh)
        return {each: fresh[each] if analysis is None else analysis for each, analysis in found.items()}


def _analyses(parts: Skeleton, sentences: Sequence["ParsedSentence"]) -> dict[int, Analysis]:
    text = " ".join(parts).lower()
    places = [at for at, part in enumerate(parts) for _ in range(len(part) + 1)]  # of each character
    found, offset = {}, 0
    for sentence in sentences:
        offset = max(text.find(sentence.text.lower(), offset), offset)
        place = {token: places[min(offset + token.start, len(places) - 1)] for token in sentence.tokens}
        for clause in clauses(sentence):
            if not clause.nominal and clause.token.tag.startswith("VB"):
                subjects, objects = (tuple(place[token] for token in side) for side in (clause.subjects, clause.objects))
                found[place[clause.token]] = Analysis(subjects, objects, clause.negated, clause.modality)
        offset += len(sentence.text)
    return found
