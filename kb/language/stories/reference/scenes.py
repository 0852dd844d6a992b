"""A scene is a frame with each of its phrases resolved to things of the story."""

from collections.abc import Collection
from dataclasses import dataclass, field

from kb.language.lexicon import words as w
from kb.language.stories.reference import tags as t
from kb.language.stories.syntax.phrases import Frame, NounPhrase
from reasoning.world.model import World

SUBJECT, OBJECT, OWNER = "subject", "object", "owner"  # a phrase's role, where it is not a preposition


@dataclass(slots=True, eq=False)
class Ref:
    """A phrase, and one thing that it means."""

    world: World
    key: str
    phrase: NounPhrase
    count: float | None = None  # when it means some number of a kind, and no particular ones

    def tagged(self, *tags: str) -> bool:
        """Whether it has any of these tags."""
        return not self.world.tags(self.key).isdisjoint(tags)

    @property
    def animate(self) -> bool:
        return t.is_animate(self.world, self.key)

    @property
    def is_place(self) -> bool:
        return t.is_place(self.world, self.key)

    @property
    def is_person(self) -> bool:
        """Whether it is one particular person, or an animal spoken of as one."""
        named = self.phrase.named and self.animate
        return named or self.phrase.pronoun in t.GENDERS or (self.count is None and self.tagged(t.PERSON))

    @property
    def particular(self) -> bool:
        """Not a whole class, and not "someone"."""
        return not (self.phrase.generic or self.tagged(t.RULE, t.VAGUE))

    @property
    def absent(self) -> bool:
        """As in "no wallet" and "nobody"."""
        return self.phrase.determiner in ("no", "neither") or self.phrase.pronoun in w.NOBODY


Stop = tuple[str, Ref]  # a preposition and its object


@dataclass(slots=True)
class Scene:
    world: World
    frame: Frame
    actions: frozenset[str]  # what its verb can do: see `Dictionary.actions`
    subjects: list[Ref] = field(default_factory=list)
    objects: list[Ref] = field(default_factory=list)
    roles: list[Stop] = field(default_factory=list)
    guessed: bool = False  # it is about something of an earlier sentence, by a pronoun that is not to be trusted

    @property
    def verb(self) -> str:
        return self.frame.verb

    @property
    def doer(self) -> Ref | None:
        """The first subject, if it is anyone in particular."""
        return self.subjects[0] if self.subjects and self.subjects[0].particular else None

    def does(self, *actions: str) -> bool:
        """Whether its verb can be any of these."""
        return not self.actions.isdisjoint(actions)

    def particle(self, *particles: str) -> bool:
        return any(particle in particles for particle in self.frame.particles)

    def under(self, names: Collection[str]) -> list[Ref]:
        """The objects of these prepositions."""
        return [ref for name, ref in self.roles if name in names]
