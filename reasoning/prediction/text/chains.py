"""The facts that documents state, and which followed which, as tables of numbers. Words other than verbs are hashed."""

import zlib
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from reasoning.prediction.vectors import Floats, Indexes, largest

FACT = np.dtype(
    [("document", "i4"), ("verb", "i4"), ("actor", "u4"), ("object", "u4"), ("named", "?"), ("particle", "u4")]
)
LINK = np.dtype([("first", "i4"), ("second", "i4"), ("hops", "u1"), ("aside", "?")])
WORD = np.dtype([("document", "u2"), ("word", "u4")])
HASHES = 1 << 20
SIMILAR_DOCUMENTS = 200


def hashed(word: str | None) -> int:
    """0 stands for no word."""
    return 1 + zlib.crc32(word.encode(errors="replace")) % (HASHES - 1) if word else 0


class ChainTables(NamedTuple):
    """Of some documents, which are numbered from 0."""

    verbs: list[str]
    facts: np.ndarray
    links: np.ndarray  # between rows of `facts`; an aside is only listed in the same sentence, or has another actor
    words: np.ndarray  # what each document is about


class Chains:
    """Several tables as one. It depends on the documents' numbers, and not on how they were shared among the tables."""

    def __init__(self, parts: Sequence[ChainTables], numbers: Sequence[Indexes]) -> None:
        """`numbers` gives each part's documents their places in the whole, or -1 to leave them out."""
        self.size = sum(int((own >= 0).sum()) for own in numbers)
        within = [own[part.facts["document"]] >= 0 for part, own in zip(parts, numbers, strict=True)]
        used = (np.unique(part.facts["verb"][kept]) for part, kept in zip(parts, within, strict=True))
        self.verbs = sorted({part.verbs[at] for part, own in zip(parts, used, strict=True) for at in own.tolist()})
        self.numbers = {verb: number for number, verb in enumerate(self.verbs)}
        facts, links, start = [np.zeros(0, FACT)], [np.zeros(0, LINK)], 0
        for part, own, kept in zip(parts, numbers, within, strict=True):
            facts.append(part.facts.copy())
            facts[-1]["document"] = own[part.facts["document"]]
            facts[-1]["verb"] = np.array([self.numbers.get(verb, -1) for verb in part.verbs])[part.facts["verb"]]
            links.append(part.links[kept[part.links["first"]]])
            links[-1]["first"] += start
            links[-1]["second"] += start
            start += len(part.facts)
        self.facts = np.concatenate(facts)  # with those left out, so that rows keep their places
        self._parts, self._numbers = parts, numbers
        unsorted = np.concatenate(links)
        self.links = unsorted[np.argsort(self.facts["document"][unsorted["first"]], kind="stable")]

    @cached_property
    def acts(self) -> np.ndarray:
        """The facts that have an actor."""
        return self.facts[(self.facts["document"] >= 0) & (self.facts["actor"] > 0)]

    @cached_property
    def _verbs_by_document(self) -> Any:
        acts = self.acts
        return sparse_table(acts["document"], acts["verb"], np.ones(len(acts)), (self.size, len(self.verbs)))

    @cached_property
    def _documents_by_word(self) -> tuple[Any, Floats, Floats]:
        """With each word's inverse document frequency, and each document's length under those weights."""
        places = (own[part.words["document"]] for part, own in zip(self._parts, self._numbers, strict=True))
        documents = np.concatenate(list(places), dtype=np.int32)
        words = np.concatenate([part.words["word"] for part in self._parts], dtype=np.int32)[documents >= 0]
        table = sparse_table(words, documents[documents >= 0], np.ones(len(words), np.float32), (HASHES, self.size))
        rarity = np.log1p(self.size / np.maximum(np.diff(table.indptr), 1), dtype=np.float32)
        return table, rarity, np.sqrt(rarity**2 @ table + 1)

    def tallies(self, verbs: Indexes) -> Iterator[tuple[int, int, float, int, bool, int]]:
        """For each two of `verbs` that are linked: those, their mean hops, their links, whether these are of the
        quarter of the documents that is held out, and the first of them."""
        firsts, seconds = (self.facts["verb"][self.links[end]].astype(int) for end in ("first", "second"))
        links = np.flatnonzero(np.isin(firsts, verbs) & np.isin(seconds, verbs))
        held = self.facts["document"][self.links["first"][links]] < self.size // 4
        cells = (firsts[links] * len(self.verbs) + seconds[links]) * 2 + held
        _, places, groups, counts = np.unique(cells, return_index=True, return_inverse=True, return_counts=True)
        hops = np.bincount(groups, self.links["hops"][links], len(counts)) / counts
        columns = firsts[links[places]], seconds[links[places]], hops, counts, held[places], links[places]
        return zip(*(column.tolist() for column in columns), strict=True)

    def likeness(self, words: Indexes, weights: Floats) -> Floats:
        """The cosine of each document's words to these."""
        table, rarity, lengths = self._documents_by_word
        weighted = weights * rarity[words]
        return (weighted * rarity[words]) @ table[words] / lengths / np.sqrt(weighted @ weighted + 1)

    def topical(self, likeness: Floats) -> Floats:
        """How much each verb is used in the documents that are most alike. A long document counts as its root."""
        nearest = largest(likeness, SIMILAR_DOCUMENTS)
        counts = self._verbs_by_document[nearest].sqrt()
        return (likeness[nearest] / max(likeness.max(), 1e-9)) ** 2 / np.sqrt(counts.sum(axis=1) + 1) @ counts


class Steps:
    """The links of chains in one direction: from a `given` fact to the one that is `sought`."""

    def __init__(self, chains: Chains, backward: bool) -> None:
        links, ends = chains.links, ("second", "first") if backward else ("first", "second")
        self.given, self.sought = (chains.facts[links[end]] for end in ends)
        self.strengths = 0.5 ** (links["hops"] - 1.0) * np.where(links["aside"], 0.25, 1.0)
        self.table = sparse_table(self.given["verb"], self.sought["verb"], self.strengths, (len(chains.verbs),) * 2)
        self._by_sought = np.argsort(self.sought["verb"], kind="stable")
        self._starts = np.cumsum([0, *np.bincount(self.sought["verb"], minlength=len(chains.verbs))])

    def leading_to(self, verb: int) -> Indexes:
        return self._by_sought[self._starts[verb] : self._starts[verb + 1]]


def sparse_table(rows: Indexes, columns: Indexes, values: Floats, shape: tuple[int, int]) -> Any:
    """The values of one cell are added."""
    from scipy import sparse

    return sparse.csr_array((values, (rows, columns)), shape=shape)
