"""Some documents' facts and links as tables, and those as bytes. A plan, denial or negation is no fact."""

import io
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import get_args

import numpy as np

from graph.memory_chains import NarratedEvent, Narrative
from kb.language.lexicon import words as w
from kb.language.text.stems import Stemmer
from reasoning.events import Cue
from reasoning.names import LEGAL_FORMS
from reasoning.prediction.text.chains import FACT, LINK, WORD, ChainTables, hashed

TOPIC_WORDS = 64
HOPS = 3

_WORD = re.compile(r"[^\W\d_]{2,}")
_CUES = frozenset(get_args(Cue))
_COMMON = w.CLOSED | w.FUNCTION_WORDS


class Part:
    """What was read from some documents."""

    def __init__(self, data: bytes) -> None:
        arrays = np.load(io.BytesIO(data))
        self.tables = ChainTables(_lines(arrays["verbs"]), arrays["facts"], arrays["links"], arrays["words"])
        self.edges = int(arrays["edges"])  # that leave its documents' events, of whatever kind
        self._nodes = arrays["nodes"]

    @cached_property
    def _names(self) -> np.ndarray:
        return np.array(zlib.decompress(self._nodes.tobytes()).split(b"\n"))

    def node(self, fact: int) -> str:
        return self._names[fact].decode()


def read_part(narratives: Iterable[Narrative], places: dict[str, int], stemmer: Stemmer) -> bytes:
    """For `Part`. `places` numbers the documents by their keys."""
    verbs: dict[str, int] = {}
    facts, links, words, edges = [], [], [], 0
    rows: dict[str, int] = {}
    for key, opening, events in narratives:
        for event in filter(lambda event: event.fact, events):
            actor, named = event.subject or ("", False)
            verb, rows[event.node] = verbs.setdefault(event.verb, len(verbs)), len(rows)
            parties = actor_of(actor, stemmer), word_of(event.object, stemmer)
            facts.append((places[key], verb, *parties, named, hashed(event.particle)))
        links += [(rows[first.node], rows[second.node], *rest) for first, second, *rest in _links(events)]
        topic = Counter(stems_of(" ".join(opening), stemmer)).most_common(TOPIC_WORDS)
        words += [(places[key], word) for word in sorted({hashed(stem) for stem, _ in topic})]
        edges += sum(len(event.edges) for event in events)
    tables = {"facts": np.array(facts, FACT), "links": np.array(links, LINK), "words": np.array(words, WORD)}
    np.savez(
        packed := io.BytesIO(), verbs=_packed(verbs), nodes=_packed(rows), edges=edges, allow_pickle=False, **tables
    )
    return packed.getvalue()


def stems_of(text: str, stemmer: Stemmer) -> list[str]:
    """Of the words that tell what it is about."""
    return [stemmer.stem(word) for word in _WORD.findall(text.lower()) if word not in _COMMON]


def actor_of(subject: str, stemmer: Stemmer) -> int:
    """By its last word, which "Ann Vask" shares with "Vask", and "Acme Corp" with "Acme"."""
    words = [word for word in re.findall(r"[^\W_]+", subject.lower()) if word not in LEGAL_FORMS - {"company"}]
    return word_of(words[-1] if words else subject, stemmer)


def word_of(word: str | None, stemmer: Stemmer) -> int:
    return hashed(word and stemmer.stem(word.lower()))


def _links(events: list[NarratedEvent]) -> Iterator[tuple[NarratedEvent, NarratedEvent, int, bool]]:
    """Each fact with the facts that follow it, how many facts on, and whether as an aside. A user's edges are not."""
    known = {event.node: event for event in events}
    for first in filter(lambda event: event.fact, events):
        seen, frontier = {first.node}, [(first, 1, False)]
        for _ in range(HOPS):
            reached = []
            for event, hops, listed in frontier:
                for node, cue in sorted(event.edges, key=lambda edge: known.get(edge[0], first)[1:3]):
                    if node in known and node not in seen and cue in _CUES:
                        seen.add(node)
                        reached.append((known[node], hops, listed or cue == "actor"))
            for second, hops, listed in reached:
                other = second.subject != first.subject
                if second.fact and not (other and listed):
                    yield first, second, hops, other or (listed and second.sentence == first.sentence)
            frontier = [(event, hops + event.fact, listed) for event, hops, listed in reached]


def _packed(lines: Iterable[str]) -> np.ndarray:
    return np.frombuffer(zlib.compress("\n".join(line.replace("\n", " ") for line in lines).encode(), 1), np.uint8)


def _lines(packed: np.ndarray) -> list[str]:
    return zlib.decompress(packed.tobytes()).decode().split("\n")
