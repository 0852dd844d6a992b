"""The shared parser and clause analysis, run on a sentence's skeleton.

The small parser mis-tags unfamiliar names and words that are both nouns and verbs, so each noun phrase is replaced by
a plain one and each aside is left out: "Ingrid then carried the old lantern down to the cellar" is parsed as "John
carried the package down to the room". Many sentences share a skeleton, which is parsed once.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from kb.language.clauses.clause import Clause
from kb.language.clauses.finding import clauses
from kb.language.lexicon import words as w
from kb.language.stories.syntax.phrases import ASIDES, Chunk
from kb.language.stories.vocabulary import Vocabulary
from reasoning.events import Modality

if TYPE_CHECKING:
    from kb.language.parser.parser import Parser
    from kb.language.parser.tokens import ParsedSentence

_KEPT = 50_000  # skeletons


class Analysis(NamedTuple):
    """What the clause analysis says of one verb. Its arguments are places in the skeleton."""

    subjects: tuple[int, ...]
    objects: tuple[int, ...]
    modality: Modality


Skeleton = tuple[str, ...]


def skeleton(chunks: Sequence[Chunk], vocabulary: Vocabulary) -> Skeleton:
    """A plain stand-in for each chunk that is not an aside."""
    core = [chunk for chunk in chunks if chunk.kind not in ASIDES]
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

    def analyse(self, skeletons: Sequence[Skeleton]) -> list[dict[int, Analysis]]:
        """For each skeleton, the analysis of each place that the parser takes for a verb."""
        known = self._known = self._known if len(self._known) < _KEPT else {}
        new = [each for each in dict.fromkeys(skeletons) if each not in known]
        texts = [" ".join(each) for each in new]
        for each, found in zip(new, self._clauses([text[:1].upper() + text[1:] for text in texts]), strict=True):
            places = [at for at, part in enumerate(each) for _ in range(len(part) + 1)]  # of each character
            known[each] = {
                places[offset + clause.token.start]: Analysis(
                    tuple(places[offset + token.start] for token in clause.subjects),
                    tuple(places[offset + token.start] for token in clause.objects),
                    clause.modality,
                )
                for offset, clause in found
            }
        return [known[each] for each in skeletons]

    def verbs(self, sentences: Sequence[str]) -> list[frozenset[int]]:
        """For each sentence as written, the character offsets of the verbs that have a subject."""
        return [frozenset(at + c.token.start for at, c in found if c.subjects) for found in self._clauses(sentences)]

    def _clauses(self, texts: Sequence[str]) -> list[list[tuple[int, Clause]]]:
        """Each text's clauses, with the offset of the sentence that each is in."""
        parses = self._parser().parse(texts) if texts else []
        return [list(_verbal_clauses(text, sentences)) for text, sentences in zip(texts, parses, strict=True)]


def _verbal_clauses(text: str, sentences: Sequence["ParsedSentence"]) -> Iterator[tuple[int, Clause]]:
    offset = 0
    for sentence in sentences:
        offset = text.find(sentence.text, offset)
        if offset < 0:
            return
        yield from ((offset, c) for c in clauses(sentence) if not c.nominal and c.token.tag.startswith("VB"))
        offset += len(sentence.text)
