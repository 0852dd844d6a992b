"""Whom pronouns are taken to mean, scored against the `Entity` chains that people marked in a treebank."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from kb.language.lexicon.words import PRONOUNS
from kb.results import Table
from reasoning.events import Extraction
from reasoning.names import name_words

NOTE = "A pronoun is right when its entity's last word is in another mention of its chain."

_BRACKET = re.compile(r"\((?P<opens>\d+)[^()]*(?P<alone>\))?|(?P<closes>\d+)\)")
_THIRD_PERSON = {word for word, pronoun in PRONOUNS.items() if pronoun in ("he", "she", "it", "they")}
_VERDICTS = ("right", "wrong", "unresolved")


class ChainMention(NamedTuple):
    """A mention in a sentence."""

    chain: str
    start: int
    words: tuple[str, ...]


def marked_mentions(text: str, rows: Sequence[Sequence[str]]) -> Iterator[ChainMention]:
    """From the brackets in the last column of a sentence's words."""
    unclosed: dict[str, list[tuple[int, int]]] = defaultdict(list)
    position = 0
    for index, row in enumerate(rows):
        start = max(text.find(row[1], position), position)
        position = start + len(row[1])
        for bracket in _BRACKET.finditer(row[9].partition("Entity=")[2].partition("|")[0]):
            chain = bracket["opens"] or bracket["closes"]
            if bracket["opens"]:
                unclosed[chain].append((index, start))
            if (bracket["alone"] or bracket["closes"]) and unclosed[chain]:
                first, opening = unclosed[chain].pop()
                words = (word for each in rows[first : index + 1] for form in each[1:3] for word in name_words(form))
                yield ChainMention(chain, opening, tuple(dict.fromkeys(words)))


def judge(sentences: Sequence[tuple[str, Sequence[ChainMention]]], found: Extraction) -> Iterator[str]:
    """A verdict for each third-person pronoun of one document's events. A block of `found` is a marked sentence."""
    chains: dict[str, set[str]] = defaultdict(set)
    for mention in (mention for _, mentions in sentences for mention in mentions):
        chains[mention.chain].update(mention.words)
    entities: dict[tuple[int, int], list[str]] = defaultdict(list)
    for event in found.events:
        text, block = found.sentences[event.sentence]
        for party in (event.subject, event.object, *(party for _, party in event.roles)):
            if party and party.text.lower() in _THIRD_PERSON:
                entities[block, sentences[block][0].find(text) + party.start].append(party.entity)
    for (block, start), names in entities.items():
        own = min((each for each in sentences[block][1] if each.start == start), key=_length, default=None)
        words = [name_words(name)[-1] for name in names if name.lower() not in _THIRD_PERSON]
        yield "unresolved" if not words else "right" if own and words[0] in chains[own.chain] else "wrong"


def _length(mention: ChainMention) -> int:
    return len(mention.words)


def pronoun_table(verdicts: Iterable[tuple[str, str, Counter[str]]]) -> Table:
    rows = [
        (name, genre, counts.total(), *(round(100 * counts[kind] / counts.total(), 1) for kind in _VERDICTS))
        for name, genre, counts in verdicts
        if counts
    ]
    return Table("Pronouns", ("treebank", "genre", "pronouns", *(f"% {kind}" for kind in _VERDICTS)), rows)
