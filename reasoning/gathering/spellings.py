"""What is known of one name: how the archive stores it, what its words say, and how documents use it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

from reasoning.names import LEGAL_FORMS, TABLE_MARK, name_words

EntityKind = Literal["person", "organisation", "place"]
# From the surest to the least sure.
Reason = Literal[
    "declared", "spacing", "synonym", "wording",
    "alias", "title", "given names", "surname", "place", "start", "initials",
]  # fmt: skip
Index = Literal["key", "letters", "start", "end", "initials", "aliases", "table"]
Probe = tuple[Index, str]


class Spelling(NamedTuple):
    key: str
    name: str
    mentions: int = 0
    stored: bool = True  # false for a name that was only asked for, or declared

    @property
    def has_legal_form(self) -> bool:
        return " " in self.name and name_words(self.name)[-1] in LEGAL_FORMS

    @property
    def is_tabled(self) -> bool:
        """Whether a table of events gives it."""
        return TABLE_MARK in self.key

    @property
    def plain_key(self) -> str:
        """The key that a text would give it."""
        return self.key.partition(TABLE_MARK)[0]

    @property
    def is_exact(self) -> bool:
        """Whether it has been told from its namesakes already, as "Citizen (India)" has."""
        return self.is_tabled or "(" in self.name


class Join(NamedTuple):
    """The name whose key is `key` stands for the same as `other`."""

    key: str
    other: str
    reason: Reason
    rivals: int = 0  # other readings, which have few mentions beside this one's

    @property
    def is_mutual(self) -> bool:
        """Whether neither name is short for the other."""
        return self.reason in ("declared", "spacing", "synonym", "wording")


class Declaration(NamedTuple):
    first: Spelling
    second: Spelling
    same: bool


class Person(NamedTuple):
    """A name read as a person's, which it may not be."""

    given: tuple[str, ...]
    surname: str  # with "de" or "Jr"
    titled: bool

    @property
    def key(self) -> str:
        return " ".join((*self.given, self.surname))

    def shortens(self, other: "Person") -> bool:
        """Whether `other` is this name, or this name with more of its given names.

        >>> Person(("m", "j"), "fenwick", False).shortens(Person(("marcus", "james"), "fenwick", False))
        True
        """
        if self.surname != other.surname or len(self.given) > len(other.given):
            return False
        if not self.given:
            return True
        theirs = list(other.given)
        if len(theirs[0]) == 1 and theirs[0] != self.given[0]:  # "A. William Reynolds" goes by William
            del theirs[0]
        rest = iter(theirs[1:])
        opens = bool(theirs) and _abbreviates(self.given[0], theirs[0])
        return opens and all(any(_abbreviates(word, full) for full in rest) for word in self.given[1:])


def _abbreviates(word: str, full: str) -> bool:
    return word in (full, full[0])


class Shape(NamedTuple):
    """What the words of a name say. All names in it are keys."""

    kind: EntityKind | None
    variants: Mapping[str, Reason]  # other names of the same; they count where each has the other
    person: Person | None
    firm: bool  # whether it ends as the names of firms do
    starts: tuple[str, ...]  # what a firm of this name may be called for short
    body: bool  # whether a place may come before it: "finance ministry"
    owner: str | None  # the place that does
    unowned: str | None  # the name without that place
    known: bool  # whether the dictionary has it as a proper name
    plain: bool  # whether it is an ordinary word, or a people's name


class Usage(NamedTuple):
    """How documents speak of a name: words in lower case, with their counts."""

    heads: Mapping[str, int] = {}  # of its mentions: "he", "company", "fenwick"
    addresses: Mapping[str, int] = {}  # "mrs", "dr"
    descriptions: Mapping[str, int] = {}  # what it is said to be: "chairman", "bank"
    located: int = 0  # how often something happens in it
    beside: Sequence[str] = ()  # the keys that start its own, and have another part in one of its events


class Traits(NamedTuple):
    """What a name and its mentions show."""

    kind: EntityKind | None
    genders: frozenset[str] = frozenset()
    unit: bool = False  # whether it is described as part of a firm, or deals with one whose name starts its own
    given: bool = False  # whether it is a given name
    titled: bool = False  # whether documents give it a title
    called: frozenset[str] = frozenset()  # the keys of the words that documents refer to it by


class NameSource(Protocol):
    """What joining reads. `find` and `traits` answer only for what `fetch` and `study` have been given."""

    crowded: bool  # whether it holds so many names that they often agree by chance
    declarations: Sequence[Declaration]

    def shape(self, key: str) -> Shape: ...

    def fetch(self, probes: Iterable[Probe]) -> None: ...

    def find(self, search: Index, value: str) -> Sequence[Spelling]:
        """Stored names by their key, their letters, their first or last words or their initials.

        "aliases" finds those that `value` is an alias of, or that are its aliases. "table" finds the names from tables
        of events whose spelling has that key.
        """

    def statements(self, alias: str, full: str) -> int:
        """How many documents give the one as a ticker or acronym of the other."""

    def study(self, names: Collection[Spelling]) -> None: ...

    def traits(self, name: Spelling) -> Traits: ...
