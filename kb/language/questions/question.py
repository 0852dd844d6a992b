"""A question as a clause with one part missing."""

from dataclasses import dataclass
from typing import Literal

from kb.language.questions.periods import Period
from kb.language.text.tokens import Word

Kind = Literal["who", "what", "where", "when", "why", "how", "amount", "count", "yesno"]
Tense = Literal["past", "present", "open"]  # "open" asks about what is planned, possible or under way
Phrase = tuple[Word, ...]


@dataclass(frozen=True)
class Question:
    """The clause is in the active voice: "Who was Bolt bought by?" has the object "Bolt" and lacks its subject."""

    text: str
    kind: Kind | None  # None when the text does not have the shape of a question
    words: Phrase
    verb: str | None = None  # a lemma, with its particle: "take over"
    verb_word: Word | None = None
    helpers: Phrase = ()  # words that only set the mood or the kind: "plan" in "plan to buy", "big" in "how big"
    gap: str | None = None  # what is asked for: "subject", "object" or a preposition
    focus: Phrase = ()  # what kind of thing that is: "nickel mine" in "Which nickel mine ...?"
    ends_in_noun: bool = False  # whether `focus` does, so that "gas" in "which gas field" is no plural
    subject: Phrase = ()
    object: Phrase = ()
    roles: tuple[tuple[str, Phrase], ...] = ()
    tense: Tense = "open"
    negated: bool = False
    period: Period | None = None

    @property
    def wants_earliest(self) -> bool:
        """ "Who did Acme buy first?", but not "in the first quarter"."""
        words = [word.form for word in self.words]
        return "first" in words and not {"quarter", "half", "months"} & set(words)

    @property
    def wants_latest(self) -> bool:
        return self.tense == "present" and any(word.form in ("now", "currently", "current") for word in self.words)

    @property
    def wanted(self) -> Word | None:
        """The noun for what is asked: "banks" in "which banks of Europe", and "country" in "which country's army"."""
        ends = (at for at, word in enumerate(self.focus) if at and word.form in ("'s", "'", "of", "and", "or", "in"))
        nouns = self.focus[: next(ends, None)]
        if self.ends_in_noun:
            return nouns[-1]
        return next(
            (word for word in reversed(nouns) if word.text.endswith("s") and not word.capitalised),
            nouns[-1] if nouns else None,
        )

    @property
    def plural(self) -> bool:
        """Whether it asks for a list."""
        noun = self.wanted.text if self.wanted else ""
        return noun == "people" or (noun.endswith("s") and not noun.endswith("ss"))
