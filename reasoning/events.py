"""What the extractor finds in one document."""

import datetime
from typing import Literal, NamedTuple

from reasoning.documents import Precision

Modality = Literal["actual", "planned", "possible", "conditional", "denied", "disputed"]
Cue = Literal["actor", "after", "before", "then", "date"]


class Mention(NamedTuple):
    """A phrase that fills a role, and the entity that it resolves to within its document."""

    head: str  # the head word's lemma
    text: str  # the phrase as written
    start: int  # character offsets in the sentence
    end: int
    entity: str  # the name it resolves to: "Acme Corp" for "it", "share" for "5,000 shares"
    key: str  # the same for every spelling of that name: `reasoning.names.entity_key(entity)`
    named: bool  # whether the entity is a proper name
    implied: bool = False  # inferred, and less sure: "Acme" as the buyer in "Acme borrowed to buy the mill"


class Event(NamedTuple):
    sentence: int  # index into `Extraction.sentences`
    start: int  # the verb's character offset in the sentence
    verb: str  # a lemma
    subject: Mention | None
    object: Mention | None
    roles: tuple[tuple[str, Mention], ...] = ()  # (a preposition, or "recipient", "time", "amount"; its filler)
    negated: bool = False
    modality: Modality = "actual"
    particle: str | None = None  # "over" in "take over"
    speaker: str | None = None  # who reports it
    date: datetime.date | None = None  # its own date, when the sentence gives one
    nominal: bool = False  # stated as a noun: "its purchase of the mill"
    precision: Precision = "day"  # of `date`, which is the first day of the period named

    @property
    def name(self) -> str:
        """A caption, such as "Acme Corp not buy share"."""
        words = (
            self.subject and self.subject.entity,
            "not" if self.negated else None,
            self.verb,
            self.particle,
            self.object and self.object.entity,
        )
        return " ".join(word for word in words if word)

    def as_stated(self) -> "Event":
        """With only the subject and object that the grammar gives the verb; implied ones are listed among the roles."""
        event = self
        if self.object and self.object.implied:
            event = event._replace(object=None, roles=(("implied object", self.object), *event.roles))
        if self.subject and self.subject.implied:
            event = event._replace(subject=None, roles=(("implied subject", self.subject), *event.roles))
        return event


class Sentence(NamedTuple):
    text: str
    block: int  # index into `Document.blocks`


class Precedence(NamedTuple):
    """Indexes of two events, the first of which happened before the second."""

    before: int
    after: int
    cue: Cue


class Alias(NamedTuple):
    """The document says that `alias` (a ticker or an acronym) names `entity`."""

    alias: str
    alias_key: str
    entity: str
    key: str


class Extraction(NamedTuple):
    sentences: list[Sentence]
    events: list[Event]  # in text order
    precedences: list[Precedence]
    aliases: list[Alias]
    note: str | None = None  # for the user, where the events say less than the text
