"""A guess at what every sentence means, and what the world model answers under it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import takewhile
from typing import NamedTuple

from reasoning.learning.corpus import Corpus, Episode, Pattern, Utterance, kind_of
from reasoning.learning.meanings import PREVIOUS, UNSETTLED, Meaning, consult, perform
from reasoning.world.model import World

_ASSUMPTION = 0.2


class Outcome(NamedTuple):
    scope: str | Pattern  # the query's; or the question's frame, while it has no query
    values: tuple[str, ...]
    answer: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Hypothesis:
    """A statement with no meaning changes nothing."""

    meanings: Mapping[Utterance, Meaning | None] = field(default_factory=dict)
    aliases: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def in_use(self) -> list[Meaning]:
        return [meaning for meaning in dict.fromkeys(self.meanings.values()) if meaning]

    @cached_property
    def name_kinds(self) -> frozenset[int]:
        """The word classes that fill some argument, and so are names."""
        return frozenset(kind_of(slot) for meaning in self.in_use for slot in meaning.slots if slot != PREVIOUS)

    @cached_property
    def complexity(self) -> float:
        """What it assumes, in right answers' worth: each meaning and alias, and subjects that are not named first."""
        late = {
            meaning
            for sentence, meaning in self.meanings.items()
            if meaning
            and not sentence.asks
            and meaning.action != "rank"
            and any(slot in meaning.slots for slot in takewhile(meaning.subjects[0].__ne__, sentence.slots))
        }
        return _ASSUMPTION * (len(self.in_use) + len(self.aliases) + 2 * len(late))

    def kin(self, corpus: Corpus) -> dict[int, int]:
        """For each word class that holds other forms of another class's names, that class."""
        pairs = ((corpus.kinds[name], corpus.kinds.get(thing)) for name, thing in self.aliases.items())
        return {kind: other for kind, other in pairs if other is not None and other != kind}

    def run(self, episode: Episode, change: "Change | None" = None) -> list[Outcome]:
        """Tell the story to an empty world, and put its questions; as if `change` were made, when one is given."""
        meanings, changed = self.meanings, change.meanings if change else {}
        aliases = self.aliases if change is None or change.aliases is None else change.aliases
        world = World()
        outcomes = []
        for sentence, answer in episode.steps:
            meaning = changed[sentence] if sentence in changed else meanings.get(sentence)
            if not answer:
                world.begin()
                if meaning:
                    perform(world, meaning, sentence.slots, aliases)
            elif meaning:
                outcomes.append(Outcome(meaning.scope, consult(world, meaning, sentence.slots, aliases).values, answer))
            else:
                outcomes.append(Outcome(sentence.frame, (UNSETTLED,), answer))
        return outcomes

    def extended(self, corpus: Corpus) -> "Hypothesis":
        """With each sentence that it has not met meaning what another of the same template does."""
        kinds = self.name_kinds
        known = {(sentence.asks, sentence.pattern(kinds)): meaning for sentence, meaning in self.meanings.items()}
        unmet = (sentence for sentence in (*corpus.statements, *corpus.questions) if sentence not in self.meanings)
        return self.after(Change({s: known.get((s.asks, s.pattern(kinds))) for s in unmet} if known else {}))

    def after(self, change: "Change") -> "Hypothesis":
        aliases = self.aliases if change.aliases is None else change.aliases
        return Hypothesis({**self.meanings, **change.meanings}, aliases)

    def rewriting(self, sentences: Iterable[Utterance], rewrite: Callable[[Meaning], Meaning]) -> "Change":
        """The change that rewrites the meaning of each of `sentences` that has one."""
        once = cache(rewrite)
        return Change({s: once(meaning) for s in sentences if (meaning := self.meanings.get(s))})


class Change(NamedTuple):
    meanings: Mapping[Utterance, Meaning | None]
    aliases: Mapping[str, str] | None = None  # all of them, when any changes
