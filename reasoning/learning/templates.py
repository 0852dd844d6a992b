"""Templates such as "X went to the Y": writing them, and finding the one that a sentence fits."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from reasoning.learning.classes import LONGEST_NAME
from reasoning.learning.words import Words, spans, words

_LETTERS = "XYZWVU"
_VARIABLE = re.compile(rf"[{_LETTERS}]\d*")
_INSIDE_NAMES = "'."


def variable(nth: int) -> str:
    """X, Y, Z, W, V, U, then X2 and so on. A template's own words are in lower case."""
    turn, letter = divmod(nth, len(_LETTERS))
    return _LETTERS[letter] + (str(turn + 1) if turn else "")


def template_words(template: str) -> Words:
    return tuple(template[start:end] for start, end in spans(template))


def written(parts: Iterable[str]) -> str:
    """Words and variables as a template's text."""
    return re.sub(r" ([,.;:])", r"\1", " ".join(parts)).replace(" ' ", "'")


class Match(NamedTuple):
    template: str
    slots: dict[str, str]  # each variable's name, in the form in which names are compared
    written: dict[str, str]  # each name as the sentence writes it


class _Template(NamedTuple):
    text: str
    parts: Words
    fixed: frozenset[str]


class Matcher:
    """Fits sentences to `templates`. A slot takes one of `names`, or a new name made of no template's words."""

    def __init__(self, templates: Collection[str], names: Collection[str]) -> None:
        self._templates = []
        for text in templates:
            parts = tuple(part if _VARIABLE.fullmatch(part) else part.casefold() for part in template_words(text))
            self._templates.append(_Template(text, parts, frozenset(p for p in parts if not _VARIABLE.fullmatch(p))))
        self._names, self._taken = names, own_words(templates)
        self._name_words = {word for name in names for word in name.split()}

    def match(self, sentence: str) -> Match | None:
        """The fit with the fewest words in new names, and then with the most words of its own."""
        found, places = words(sentence), spans(sentence)
        shown = [sentence[start:end] for start, end in places]
        present = {word.casefold() for word in found}
        fits = [
            (
                sum(end - start for _, start, end in cuts if " ".join(found[start:end]) not in self._names),
                template,
                cuts,
            )
            for template in self._templates
            if template.fixed <= present and len(template.parts) <= len(found) <= LONGEST_NAME * len(template.parts)
            for cuts in self._fits(template.parts, found, shown, 0)
        ]
        if not fits:
            return None
        _, template, cuts = min(fits, key=lambda fit: (fit[0], len(fit[2]) - len(fit[1].parts)))
        slots = {letter: " ".join(found[start:end]) for letter, start, end in cuts}
        names = {slots[letter]: sentence[places[start][0] : places[end - 1][1]] for letter, start, end in cuts}
        return Match(template.text, slots, names)

    def _fits(self, parts: Words, found: Words, shown: Sequence[str], at: int) -> Iterator[list[tuple[str, int, int]]]:
        """Each way for `parts` to cover the words from `at` on, as each variable's first word and end."""
        for index, part in enumerate(parts):
            if _VARIABLE.fullmatch(part):
                rest = parts[index + 1 :]
                for end in range(at + 1, min(at + LONGEST_NAME, len(found) - len(rest)) + 1):
                    if self._is_name(found[at:end], shown[at:end]):
                        yield from ([(part, at, end), *cuts] for cuts in self._fits(rest, found, shown, end))
                return
            if at >= len(found) or found[at].casefold() != part:
                return
            at += 1
        if at == len(found):
            yield []

    def _is_name(self, name: Words, shown: Sequence[str]) -> bool:
        """A name beside a strange word, as in "Ida never", must not pass for a new name."""
        if " ".join(name) in self._names:
            return True
        proper = [word for word in name if word not in _INSIDE_NAMES]
        if name[0] in _INSIDE_NAMES or any(word in self._taken or not any(map(str.isalnum, word)) for word in proper):
            return False
        capitals = {word[0].isupper() for word in shown if word[0].isalpha()}
        if len(name) == 1 or capitals == {True} or self._name_words.issuperset(proper):
            return True
        return len(capitals) < 2 and not any(word in self._names for word in proper)


def own_words(templates: Iterable[str]) -> set[str]:
    return {word.casefold() for text in templates for word in template_words(text) if not _VARIABLE.fullmatch(word)}


def variables(template: str) -> set[str]:
    return {word for word in template_words(template) if _VARIABLE.fullmatch(word)}
