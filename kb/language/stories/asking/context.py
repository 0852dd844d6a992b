"""A question beside the world that it is about: what its phrases name, and how an answer is worded."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from kb.language.lexicon import words as w
from kb.language.stories.asking.question import StoryQuestion
from kb.language.stories.dictionary import Dictionary
from kb.language.stories.reference import pronouns
from kb.language.stories.reference import tags as t
from kb.language.stories.reference.things import Things
from kb.language.stories.syntax.phrases import Frame, NounPhrase
from reasoning.world.model import EVENT, LEFT_OPEN, MAYBE, NO, YES, Fact, Found, World
from reasoning.world.replies import Reply

ANY_THING = w.wordset("thing item object stuff belonging possession one")
ANY_PERSON = w.wordset("person people")
PLACES = w.LOCATIVES | w.GOALS | {"", "through", "above", "below"}  # the roles that say where
SHORT = 60  # events: in a longer story, neighbouring clauses may have nothing to do with each other

_GROUPS = w.wordset("pair couple group")
_MEMBERS = w.wordset("friend child boy girl man woman sibling twin")
_NARRATORS = w.wordset("narrator writer author speaker sender caller")


@dataclass(slots=True)
class Context:
    world: World
    question: StoryQuestion
    things: Things
    dictionary: Dictionary

    @property
    def frame(self) -> Frame:
        return self.question.frame

    @property
    def topic(self) -> str | None:
        """What the question's grammatical subject names."""
        return self.key(self.frame.topics)

    def does(self, *actions: str) -> bool:
        """Whether the question's verb can be any of these."""
        return not self.dictionary.actions(self.frame.verb).isdisjoint(actions)

    def about(self, frame: Frame) -> "Context":
        """The same story, and whether `frame` is so."""
        return replace(self, question=StoryQuestion(frame))

    def under(self, names: Collection[str]) -> list[NounPhrase]:
        return [phrase for name, phrase in self.frame.roles if name in names]

    def tagged(self, key: str, *tags: str) -> bool:
        return not self.world.tags(key).isdisjoint(tags)

    def animate(self, key: str) -> bool:
        return t.is_animate(self.world, key)

    def key(self, phrases: Sequence[NounPhrase]) -> str | None:
        """The first thing that the first of these phrases names."""
        return next(iter(self.keys(phrases[0])), None) if phrases else None

    def keys(self, phrase: NounPhrase) -> list[str]:
        """The things that a phrase names: none if the story has no such thing."""
        world = self.world
        if phrase.pronoun in w.PRONOUNS:
            if phrase.pronoun in ("i", "we") or (phrase.pronoun == "they" and "we" in world.things):
                return [key for key in ("i", "we") if key in world.things]
            return [
                key for key in pronouns.antecedents(world, phrase.pronoun or "", subject=True) if key in world.things
            ]
        if not phrase.head:
            return self._elliptic(phrase)
        owner = phrase.owner if phrase.owner and not phrase.owner.pronoun else None
        owner_key = self.key([owner]) if owner else None
        if owner and not owner_key and not world.tagged(f"of:{owner.head}"):
            return []
        generic = phrase.determiner in (None, "a", "all", "any", "every") and not phrase.named
        kind = self.things.find_kind(world, phrase) if generic else None
        key = kind or self.things.find(world, phrase, owner_key, loosely=True)
        if (tellers := [each for each in ("i", "we") if each in world.things]) and self._is_narrator(phrase, key):
            return list(tellers)
        return [key] if key else self._by_caption(phrase) or self._group(phrase)

    def _elliptic(self, phrase: NounPhrase) -> list[str]:
        world = self.world
        model = next((topic for topic in self.frame.topics if topic.head), self.question.asked)
        if phrase.of:
            return self.keys(phrase.of)
        if phrase.owner and model and model.head:  # "is Ada's case bigger than *Bo's*?"
            return self.keys(replace(phrase, head=model.head, words=(model.head,), plural=model.plural))
        wanted = {f"word:{word}" for word in phrase.words}
        wanted |= {f"of:{word}" for _, other in phrase.qualifiers for word in other.words}
        if wanted:  # "the new one"
            return [key for key in world.tagged(min(wanted)) if wanted <= world.tags(key)][-1:]
        return pronouns.antecedents(world, "they", subject=True) if phrase.determiner in ("the", "both", "all") else []

    def _is_narrator(self, phrase: NounPhrase, key: str | None) -> bool:
        """Also one who is only named in a heading: "Statement of Ada Byron", "Guard's report"."""
        world = self.world
        if key is None:
            return phrase.head in _NARRATORS or (
                phrase.named and all(world.tagged(f"of:{word}") for word in phrase.words)
            )
        return not phrase.named and self.tagged(key, t.PERSON) and not world.last_seen(key) and not world.about(key)

    def _by_caption(self, phrase: NounPhrase) -> list[str]:
        """A thing that a user has added or renamed in the graph has only its name to go by."""
        wanted = phrase.text.lower().removeprefix("the ")
        things = (thing for thing in self.world.things.values() if thing.tags.isdisjoint((EVENT, t.VALUE)))
        return [thing.key for thing in things if thing.name.lower().removeprefix("the ") == wanted][-1:]

    def _group(self, phrase: NounPhrase) -> list[str]:
        """ "The pair" or "the friends", for people who were named together."""
        together = phrase.head in _GROUPS or (phrase.plural and phrase.head in _MEMBERS)
        return self.keys(NounPhrase("they", pronoun="they")) if together and not phrase.named else []

    def is_a(self, key: str, noun: str) -> bool:
        """Whether a thing is of this kind, by its own words or by WordNet."""
        tags = self.world.tags(key)
        if noun in ANY_PERSON:
            return self.animate(key) and (t.ANIMAL not in tags or self.question.wh == "who")
        if f"head:{noun}" in tags or f"of:{noun}" in tags:
            return True
        heads = t.values(tags, "head:") - {name.split()[-1] for name in t.values(tags, "name:")}
        return any(noun in self.dictionary.hypernyms(head) for head in heads)

    def names(self, keys: Iterable[str], facts: Iterable[Fact]) -> Reply:
        return Reply([self.world.name(key) for key in dict.fromkeys(keys)], tuple(facts))

    def named(self, found: Found | None) -> Reply | None:
        return self.names(found.values, found.facts) if found else None

    def singular(self, key: str) -> str:
        """A kind's dictionary form: "wolf" for "wolves"."""
        return min(t.values(self.world.tags(key), "kind:"), default=self.world.name(key))


def combined(verdicts: Sequence[Found | None]) -> Found | None:
    """The verdict on "A and B", from those on each."""
    known = [found for found in verdicts if found]
    for value in (NO, MAYBE, YES):
        chosen = [found for found in known if found.values == (value,)]
        if chosen and (value == NO or len(known) == len(verdicts)):
            return Found((value,), tuple(fact for found in chosen for fact in found.facts))
    return LEFT_OPEN if LEFT_OPEN in known else None


def number(value: float) -> str:
    return f"{value:.15g}"
