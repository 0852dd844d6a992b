"""What the analysis of a sentence is made of."""

from dataclasses import dataclass, field
from typing import Literal

from kb.language.lexicon import words as w
from kb.language.stories.dictionary import Headwords
from kb.language.stories.syntax.idioms import UnitKind
from reasoning.clauses import Clause

ASIDES = ("time", "adverb")  # the kinds of chunk that may stand anywhere in a clause


@dataclass(slots=True)
class Unit:
    """A word, or several that are read as one."""

    kind: UnitKind
    value: str  # in lower case but for a name; for a number its digits, and for an idiom what it comes to
    start: int  # character offsets in the sentence
    end: int
    text: str  # as written
    word: Headwords

    @property
    def adverbial(self) -> bool:
        only_adverb = bool(self.word.adverb) and not (self.word.noun or self.word.adjective)
        return self.value in w.ADVERBS or (only_adverb and self.value.endswith("ly"))


@dataclass(slots=True, eq=False)
class NounPhrase:
    """A noun phrase."""

    text: str
    head: str = ""  # a lemma; empty for a pronoun, and where the noun is left out: "two of them"
    words: tuple[str, ...] = ()  # the stems of the head and its modifiers
    determiner: str | None = None
    number: float | None = None
    plural: bool = False
    named: bool = False
    pronoun: str | None = None  # in its subject form, or a word such as "everyone"
    owner: "NounPhrase | None" = None
    of: "NounPhrase | None" = None
    alias: "NounPhrase | None" = None  # for a name, the description beside it: "*a dealer* called Ada"
    qualifiers: list[tuple[str, "NounPhrase"]] = field(default_factory=list)  # "the parcel *for Ada*"
    generic: bool = False  # it stands for a whole class
    condition: tuple[str, ...] = ()  # the stems of what the members of that class must be or do
    tests: tuple["NounPhrase", ...] = ()  # the particular things that the condition names

    @property
    def reflexive(self) -> bool:
        return bool(self.pronoun) and self.text.endswith(("self", "selves"))

    def all_words(self) -> list[str]:
        """Its words, with those of every phrase inside it."""
        inner = (self.owner, self.of, self.alias, *(phrase for _, phrase in self.qualifiers))
        return [*self.words, *(word for phrase in inner if phrase for word in phrase.all_words())]


@dataclass(slots=True, eq=False)
class Chunk:
    """A noun phrase, or a word or idiom between them."""

    kind: Literal["phrase", "verb", "adjective", "closed", "mark", "time", "adverb", "relation", "comparison"]
    value: str  # in lower case, and as inflected; empty for a phrase
    start: int = 0  # character offsets in the sentence
    end: int = 0
    text: str = ""  # as written
    phrase: NounPhrase | None = None

    @property
    def verbal(self) -> bool:
        return self.kind == "verb" or (self.kind == "closed" and self.value in w.AUXILIARIES)

    @property
    def governs(self) -> bool:
        """Whether it is a preposition, or works as one."""
        return self.kind in ("relation", "comparison") or (self.kind == "closed" and self.value in w.PREPOSITIONS)


@dataclass(slots=True, eq=False, kw_only=True)
class Frame(Clause[NounPhrase]):
    """A clause as it is read off word order. A role may also be a direction, or "taller than"."""

    text: str = ""
    particles: list[str] = field(default_factory=list)
    attributes: list[str] = field(default_factory=list)  # adjectives, as written
    adverbs: list[str] = field(default_factory=list)  # with any modal verb
    times: list[Chunk] = field(default_factory=list)
    markers: list[str] = field(default_factory=list)  # the words that join it on: "and", "because", "where"
    tense: str = "past"  # or "present", "perfect", "pluperfect"
    relative: bool = False
    background: bool = False  # it only says which thing is meant: "the taxi *he came in*"
    tangled: bool = False  # its sentence is so long that what its pronouns mean is not to be trusted
    either: bool = False  # its phrases are alternatives
    existential: bool = False  # "there is"
    reason: str | None = None
    words: frozenset[str] = frozenset()  # the stems of its open-class words
    start: int = 0  # character offsets in the sentence
    end: int = 0

    @property
    def topics(self) -> list[NounPhrase]:
        """Its grammatical subjects."""
        return self.objects if self.passive else self.subjects

    @property
    def hedged(self) -> bool:
        """ "May be", "probably": it is not said for certain."""
        return not w.HEDGES.isdisjoint(self.adverbs)
