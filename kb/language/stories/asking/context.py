"""A question beside the world that it is about: what its phrases name, and how an answer is worded."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from kb.language.stories import pronouns
from kb.language.stories import words as w
from kb.language.stories.asking.question import Question
from kb.language.stories.chunks import Phrase
from kb.language.stories.frames import Frame
from kb.language.stories.things import KIND, NAMED, PERSON, Things, is_animate, values
from kb.language.stories.vocabulary import Vocabulary
from kb.readers import Reply
from reasoning.world.model import MAYBE, NO, YES, Fact, Found, World

ANY_THING = w.words("thing item object stuff belonging possession one")
ANY_PERSON = w.words("person people")
_GROUPS = w.words("pair couple two three four group friend child boy girl men sibling twin")
_NARRATORS = w.words("narrator writer author speaker")


@dataclass(slots=True)
class Context:
    world: World
    question: Question
    things: Things
    vocabulary: Vocabulary

    @property
    def frame(self) -> Frame:
        return self.question.frame

    @property
    def actions(self) -> frozenset[str]:
        return self.vocabulary.actions(self.frame.verb)

    def about(self, question: Question) -> "Context":
        return Context(self.world, question, self.things, self.vocabulary)

    def keys(self, phrase: Phrase) -> list[str]:
        """The things that a phrase names: none if the story has no such thing."""
        world = self.world
        if phrase.pronoun in w.PRONOUNS:
            found = pronouns.antecedents(world, phrase.pronoun or "", subject=True)
            return [key for key in found if key in world.things]
        if phrase.head in _NARRATORS and "i" in world.things:
            return ["i"]
        if not phrase.head and phrase.owner and (model := next((p for p in self.question.topics if p.head), self.question.asked)):
            return self.keys(replace(phrase, head=model.head, words=(model.head,), plural=model.plural))
        if not phrase.head and phrase.of:
            return self.keys(phrase.of)
        if not phrase.head and (phrase.words or phrase.qualifiers):
            wanted = {f"word:{word}" for word in phrase.words} | {f"of:{word}" for _, other in phrase.qualifiers for word in other.words}
            return [key for key in world.tagged(min(wanted, default="")) if wanted <= world.tags(key)][-1:]
        owners = self.keys(phrase.owner) if phrase.owner and not phrase.owner.pronoun else []
        if phrase.owner and not phrase.owner.pronoun and not owners and not world.tagged(f"of:{phrase.owner.head}"):
            return []
        generic = phrase.determiner in (None, "a", "all", "any", "every") and not phrase.named
        if phrase.plural and not generic and not self.things.find(world, phrase) and (several := self.things.several(world, phrase)):
            return several
        key = (generic and self.things.find_kind(world, phrase)) or self.things.find(world, phrase, owners[0] if owners else None, loosely=True)
        if not key and "i" in world.things and phrase.named and all(world.tagged(f"of:{word}") for word in phrase.words):
            return ["i"]  # "Statement of Ada Byron. I ..."
        if key and PERSON in world.tags(key) and not phrase.named and "i" in world.things and not world.toward(key) and not world.about(key):
            return ["i"]  # "Guard's report. I checked ..."
        if key:
            return [key]
        if phrase.determiner in ("the", "both", "all") and (not phrase.head or (phrase.head in _GROUPS and (phrase.plural or phrase.head in ("pair", "couple", "group")))):
            return pronouns.antecedents(world, "they", subject=True)
        if phrase.determiner == "the" and len(phrase.words) == 1 and not phrase.of and not phrase.plural and phrase in (*self.frame.subjects, *self.frame.objects):
            recent = {keys[0] for keys, _, _ in world.focus.get("recent", ())}
            kinds = [key for key in recent if self.is_a(key, phrase.head) and not is_animate(world, key)]
            return kinds if len(kinds) == 1 and phrase.head not in ANY_THING else []
        return []

    def key(self, phrases: Sequence[Phrase]) -> str | None:
        """The first thing that the first of these phrases names."""
        return next(iter(self.keys(phrases[0])), None) if phrases else None

    def under(self, names: Iterable[str]) -> list[Phrase]:
        return [phrase for name, phrase in self.frame.roles if name in names]

    def is_a(self, key: str, noun: str) -> bool:
        """Whether a thing is of this kind, by its own words or by WordNet."""
        tags = self.world.tags(key)
        if noun in ANY_PERSON:
            return is_animate(self.world, key) and ("animal" not in tags or self.question.wh == "who")
        heads = values(tags, "head:") - {name.split()[-1] for name in values(tags, "name:")}
        return f"head:{noun}" in tags or f"of:{noun}" in tags or any(noun in self.vocabulary.hypernyms(head) for head in heads)

    def names(self, keys: Iterable[str], facts: Iterable[Fact]) -> Reply:
        return Reply([self.name(key) for key in dict.fromkeys(keys)], tuple(facts))

    def name(self, key: str) -> str:
        return self.world.name(key)

    def class_name(self, key: str) -> str:
        """A kind that the story states rules about is called by its dictionary form: "wolf" for "wolves"."""
        tags = self.world.tags(key)
        if KIND in tags and NAMED not in tags and any("tense:present" in self.world.tags(fact.subject) for fact in self.world.toward(key, "subject")):
            return min(values(tags, "kind:"), default=self.name(key))
        return self.name(key)


def combined(verdicts: Sequence[Found | None]) -> Found | None:
    """The verdict on "A and B", from those on each."""
    known = [found for found in verdicts if found]
    for value in (NO, MAYBE, YES):
        chosen = [found for found in known if found.values == (value,)]
        if chosen and (value == NO or len(known) == len(verdicts)):
            return Found((value,), tuple(fact for found in chosen for fact in found.facts))
    return None
