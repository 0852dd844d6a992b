"""A reader that takes every choice from M: each attribute means what it is most strongly associated with."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from reasoning.attributes import NULL, Association, Attribute
from reasoning.learning.meanings import PREVIOUS, SUBJECTS, Meaning, consult, parse_meaning, perform
from reasoning.learning.repertoire import OPERATIONS, QUERIES
from reasoning.learning.spelling import is_unordered
from reasoning.learning.templates import Match, Matcher, own_words, variables
from reasoning.learning.words import STOPS, phrase, words
from reasoning.world.model import HELD_BY, Fact, Found, World

# The kinds of attribute. Each on the left is read through its strongest association with one on the right.
STATEMENT, OPERATION = "statement", "operation"
QUESTION, QUERY = "question", "query"
NAME, THING = "name", "thing"
RESULT, ANSWER = "result", "answer"
_READ_AS = {STATEMENT: OPERATION, QUESTION: QUERY, NAME: THING, RESULT: ANSWER}

NO_CHANGE = "no change"  # the operation of a statement that no question depends on
UNREAD = "unread"  # in a world's focus: the text of each statement that could not be read, by its position

_BREAK = re.compile(rf"(?<=[{STOPS}])\s+(?![{STOPS}])")
_BEFORE_STOP = re.compile(rf"([^\s{STOPS}]+) ?[{STOPS}]")
_KEPT = 50_000  # sentences whose match is remembered
_MOST_JOINED = 4  # pieces


class Reading(NamedTuple):
    """`answers` is empty for "unknown"."""

    answers: Sequence[str] = ()
    facts: Sequence[Fact] = ()
    note: str | None = None
    ordered: bool = True  # False for a list whose order means nothing


def result_name(scope: str, value: str) -> str:
    return f"{scope}: {value}"


def choices(associations: Iterable[Association]) -> dict[Attribute, Attribute]:
    """What each attribute is read as. A weight of 0 counts for nothing, and a tie gives the null class."""
    options: dict[Attribute, dict[Attribute, float]] = defaultdict(dict)
    for first, second, _, weight in associations:
        for one, other in ((first, second), (second, first)):
            if weight > 0 and one.kind in _READ_AS and other.kind in (_READ_AS[one.kind], NULL.kind):
                options[one][other] = max(weight, options[one].get(other, 0))
    best = {one: [o for o, weight in found.items() if weight == max(found.values())] for one, found in options.items()}
    return {one: found[0] if len(found) == 1 else NULL for one, found in best.items()}


class LearnedReader:
    def __init__(self, attributes: Iterable[Attribute], associations: Iterable[Association]) -> None:
        chosen = choices(associations)
        held: dict[str, dict[str, Attribute]] = defaultdict(dict)
        for attribute in sorted(attributes):
            held[attribute.kind][attribute.name] = chosen.get(attribute, NULL)
        self._operations = _meanings(held[STATEMENT], OPERATIONS.keys())
        self._idle = {template for template, its in held[STATEMENT].items() if its == (OPERATION, NO_CHANGE)}
        self._queries = _meanings(held[QUESTION], QUERIES.keys())
        self._aliases = {name: thing.name for name, thing in held[NAME].items() if thing != NULL}
        self._spellings = {result: answer.name for result, answer in held[RESULT].items() if answer != NULL}
        self._statement, self._question = (
            lru_cache(_KEPT)(Matcher(held[kind], held[NAME].keys()).match) for kind in (STATEMENT, QUESTION)
        )
        self._joining = {w.casefold() for text in (*held[STATEMENT], *held[NAME]) for w in _BEFORE_STOP.findall(text)}
        elliptic = {template for template, meaning in self._operations.items() if PREVIOUS in meaning.subjects}
        self._pointers = own_words(elliptic) - own_words(held[STATEMENT].keys() - elliptic)
        self._pointers |= {name for name, thing in self._aliases.items() if thing == PREVIOUS}

    def split(self, text: str) -> list[str]:
        """The statements of `text`. A stop does not end one where a template or a name goes on past it."""
        pieces = [piece for line in text.splitlines() for piece in _BREAK.split(line.strip()) if piece]
        return list(self._joined(pieces)) if self._joining else pieces

    def _joined(self, pieces: Sequence[str]) -> Iterator[str]:
        start = 0
        while start < len(pieces):
            last = start
            while last < min(start + _MOST_JOINED, len(pieces)) - 1 and self._joining.intersection(
                word.casefold() for word in words(pieces[last])[-1:]
            ):
                last += 1
            ends = range(last + 1, start + 1, -1)
            end = next((end for end in ends if self._statement(" ".join(pieces[start:end]))), start + 1)
            yield " ".join(pieces[start:end])
            start = end

    def read(self, world: World, sentences: Sequence[str]) -> None:
        for sentence in sentences:
            world.begin()
            match = self._statement(sentence)
            if match and (meaning := self._operations.get(match.template)):
                self._introduce(world, match, meaning)
                perform(world, meaning, match.slots, self._aliases)
            elif not match or match.template not in self._idle:
                pointed = world.focus.get(SUBJECTS, ()) if self._pointers.intersection(words(sentence)) else ()
                about = f" ({', '.join(pointed)})" if pointed else ""
                world.focus.setdefault(UNREAD, {})[str(world.sentence)] = sentence + about

    def _introduce(self, world: World, match: Match, meaning: Meaning) -> None:
        for slot in meaning.slots:
            name = match.slots.get(slot, PREVIOUS)
            if (key := self._aliases.get(name, name)) != PREVIOUS and key not in world.things:
                world.introduce(key, match.written[name])

    def answer(self, world: World, question: str) -> Reading:
        match = self._question(question)
        if not match:
            return Reading(note="The question fits no template that this reader has learned.")
        meaning = self._queries.get(match.template)
        if not meaning:
            return Reading(note=f'This reader has no query that explains "{match.template}" better than chance.')
        found = consult(world, meaning, match.slots, self._aliases)
        unread: dict[str, str] = world.focus.get(UNREAD, {})
        if unread and (doubt := self._doubt(world, meaning, match, found)):
            return Reading(
                note=f'"{doubt}" fits no template that this reader has learned, and could change the answer.'
            )
        note = f'Not read, as it fits no learned template: "{next(iter(unread.values()))}"' if unread else None
        note = f"{note} and {len(unread) - 1:,} more." if len(unread) > 1 else note
        parts = [self._written(world, meaning, value) for value in found.values]
        return Reading(parts, found.facts, note, not is_unordered(meaning.scope)) if all(parts) else Reading(note=note)

    def _written(self, world: World, meaning: Meaning, value: str) -> str:
        """A value in the words of the training answers; empty when they have none for it."""
        own = "" if meaning.indirect or value.startswith("<") else world.name(value)
        return self._spellings.get(result_name(meaning.scope, value), own)

    def _doubt(self, world: World, meaning: Meaning, match: Match, found: Found) -> str | None:
        """An unread statement that names something that the answer rests on, and is not known to be out of date."""
        present = QUERIES[meaning.action].present
        asked = [match.slots.get(slot, PREVIOUS) for slot in (meaning.subjects if present else meaning.slots)]
        things = {self._aliases.get(name, name) for name in asked} | {fact.subject for fact in found.facts}
        things |= {fact.object for thing in things for fact in world.about(thing, HELD_BY)}
        things |= set() if present else {fact.object for fact in found.facts}
        names = things | {name for name, thing in self._aliases.items() if thing in things}
        since = min((at for fact in found.facts for at in (*fact.sentences[-1:], *fact.support)), default=-1)
        for position, text in reversed(world.focus[UNREAD].items()):
            padded = f" {phrase(text)} "
            if (not present or int(position) > since) and any(f" {name} " in padded for name in names):
                return text
        return None


def _meanings(chosen: dict[str, Attribute], actions: Collection[str]) -> dict[str, Meaning]:
    """Each template's meaning, where M names one of `actions` over variables that the template has."""
    parsed = {template: parse_meaning(its.name) for template, its in chosen.items()}
    return {
        template: meaning
        for template, meaning in parsed.items()
        if meaning
        and meaning.action in actions
        and variables(template).issuperset(({*meaning.subjects} - {PREVIOUS}).union(meaning.others))
    }
