"""A table's events as a question sees them. Their verbs are phrases, such as "Make a visit", and their names whole."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from graph.dated import verbs_if_tables
from graph.entities import NameIndex
from graph.search import Argument, Statement
from kb.language.lexicon import words as w
from kb.language.questions.question import Question
from kb.language.text.tokens import Word
from kb.workflows.loaders import load_wordnet
from kb.workspace import Workspace
from reasoning.documents import iso_date
from reasoning.names import common_key, entity_key

NAME_WORDS = 16

_ALTERNATIVES = re.compile(r"(?:[a-z]+(?:,? or |,? and |, ))*[a-z]+\b")  # "arrest, detain, or charge"
_MADE = re.compile(rf" (?:an? )?({_ALTERNATIVES.pattern})")
_PARTNER = ("with", "to", "against")  # where a question may put the object, when the verb's phrase has its own


class RowReading(NamedTuple):
    lemma: str
    rest: str  # the phrase's other words


Readings = Mapping[str, Sequence[RowReading]]  # by the verb as its table has it


class TableVerbs:
    """For `ws.keep`."""

    def __init__(self, ws: Workspace) -> None:
        self._ws = ws
        self._readings = lru_cache(20_000)(lambda verb: list(dict.fromkeys(self._read(verb))))

    def meaning(self, lemmas: Collection[str]) -> Readings | None:
        """The stored verbs that can be read as one of `lemmas`, and are spelled otherwise. None with no table."""
        if not (stored := verbs_if_tables(self._ws.graph)):
            return None
        found = ((verb, self._readings(verb)) for verb in stored if verb not in lemmas)
        return {verb: readings for verb, readings in found if any(each.lemma in lemmas for each in readings)}

    def _read(self, verb: str) -> Iterator[RowReading]:
        text = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", verb).lower()
        if not (opening := _ALTERNATIVES.match(text)):
            return
        rest = text[opening.end() :]
        for lemma in self._lemmas(opening[0]):
            yield RowReading(lemma, rest.strip())
            particle, _, further = rest.strip().partition(" ")
            if particle in w.PARTICLES:
                yield RowReading(f"{lemma} {particle}", further)
            if lemma == "make" and (made := _MADE.fullmatch(rest)):  # to make a visit is to visit
                yield from (RowReading(noun, "") for noun in self._lemmas(made[1]))

    def _lemmas(self, alternatives: str) -> Iterator[str]:
        wordnet = self._ws.keep(load_wordnet)
        for word in re.split(r",? or |,? and |, ", alternatives):
            yield from wordnet.lemmas(word, "verb") or [word]


def as_sentences(statement: Statement, readings: Readings) -> Iterator[Statement]:
    """A table's event under each lemma of its verb, with its date as a phrase of time. Any other event as it is."""
    if not statement.passage.report.tabular:
        yield statement
        return
    when = [_words("time", iso_date(statement.date, statement.precision))] if statement.date else []
    for lemma, rest in readings.get(statement.verb, [RowReading(statement.verb, "")]):
        arguments = (*statement.filling("subject"), *_complements(rest, statement.filling("object")), *when)
        yield statement._replace(verb=lemma, arguments=arguments)


def says_only(row: Statement, question: Question) -> bool:
    """Whether a row, as a sentence, has the question's own verb, and its phrase no object that the question lacks."""
    phrase = (each.mention for each in row.filling("object") if not each.named)
    asked = {word.lower for word in question.words}
    return row.verb == question.verb and asked.issuperset(" ".join(phrase).split())


def _complements(rest: str, objects: Sequence[Argument]) -> Iterator[Argument]:
    """The phrase's own object or circumstance, and the row's object in each role that is left for it."""
    words = rest.split()
    roles = [words.pop()] if words and words[-1] in w.PREPOSITIONS else list(_PARTNER)
    if words and words[0] not in w.PREPOSITIONS:
        yield _words("object", " ".join(words))
    else:
        roles.insert(0, "object")
        yield from [_words(words[0], " ".join(words[1:]))] if words[1:] else []
    yield from (each._replace(role=role) for role in roles for each in objects)


def _words(role: str, text: str) -> Argument:
    return Argument(role, text, text.split()[-1], text, common_key(text), False)


def table_names(ws: Workspace, text: str, words: Sequence[Word]) -> list[tuple[Word, ...]]:
    """The longest runs of a question's words that a table has as one name: "Ministry of Health (Peru)"."""
    spans = [
        (first, last)
        for first, word in enumerate(words)
        for last in range(first + 1, min(first + NAME_WORDS, len(words)))
        if word.text[0].isupper() and word.form not in w.FUNCTION_WORDS and words[last].text[0].isalnum()
    ]
    keys = {(first, last): entity_key(text[words[first].start : words[last].end]) for first, last in spans}
    index, found, free = NameIndex(ws.graph), [], 0
    index.fetch(("table", key) for key in keys.values())
    for first, last in sorted(spans, key=lambda span: (span[0], -span[1])):
        if first >= free and words[last].form not in w.FUNCTION_WORDS and index.find("table", keys[first, last]):
            found.append(tuple(words[first : last + 1]))
            free = last + 1
    return found
