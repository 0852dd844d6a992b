"""Orders retrieved sentences by how likely each is to hold the answer."""

import datetime
import math
import re
import string
from collections.abc import Set
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from graph.search import Passage
from kb.language.lexicon import words as w
from kb.workflows.ask.kinds import holds_kind
from kb.workflows.ask.matching import head_terms, is_declared_other
from kb.workflows.ask.query import AskedName, Query
from kb.workflows.ask.timing import report_days
from kb.workflows.ask.weights import sentence_ranker
from reasoning.answering.trees import Features

LONGEST = 1_500  # characters of a passage that are looked at

_PUNCTUATION = dict.fromkeys(map(ord, f"{string.punctuation}{string.whitespace}“”‘’—–"))


class Hit(NamedTuple):
    passage: Passage
    features: Features
    share: float  # of the probability that the answer is in one of the candidates
    around: list[Passage]  # what was retrieved of its document
    missing: list[AskedName]  # the question's names that its document lacks
    bag: Set[str]


class Cover:
    """How much of a question's terms a bag of stems holds: of all of them, and of each sort."""

    def __init__(self, query: Query, sentences: list[set[str]]) -> None:
        self._terms = terms = query.terms
        focus, heads = query.question.focus, head_terms(query)
        sorts = {
            "cover": terms,
            "topic": [term for term in terms if term.kind in ("name", "word", "number")],
            "names": [term for term in terms if term.kind == "name"],
            "words": [term for term in terms if term.kind == "word"],
            "focus": [term for term in terms if term.word in focus],
            "numbers": [term for term in terms if term.kind in ("number", "date")],
            "verb": [term for term in terms if term.kind == "verb"],
        }
        self._heads = [terms.index(term) for term in heads]
        # A term that many of the retrieved sentences have does not tell them apart.
        counts = (sum(term.stem in bag for bag in sentences) for term in terms)
        weights = [t.weight * math.log(1 + (len(sentences) + 5) / (n + 2)) for t, n in zip(terms, counts, strict=True)]
        self._sorts = {
            name: [(i, weight) for i, weight in enumerate(weights) if terms[i] in sort] for name, sort in sorts.items()
        }
        self.features = cache(self._features)  # most sentences hold the same few terms

    def shares(self, bag: Set[str]) -> tuple[float, ...]:
        return tuple(term.share_in(bag) for term in self._terms)

    def _features(self, shares: tuple[float, ...], prefix: str = "") -> Features:
        """A sort with no terms is wholly covered."""
        found = {f"{prefix}headless": float(not all(shares[i] for i in self._heads))}
        lacking = [
            term.weight for term, share in zip(self._terms, shares, strict=True) if not share and term.weight > 0.2
        ]
        found |= {"lacking": max(lacking, default=0.0)} if prefix else {"lacking_words": len(lacking)}
        for name, members in self._sorts.items():
            total = sum(weight for _, weight in members)
            found[prefix + name] = sum(weight * shares[i] for i, weight in members) / total if total else 1.0
        return found


def rank(query: Query, documents: list[list[Passage]]) -> list[Hit]:
    """Best first. A sentence that several documents print is kept once."""
    if not documents:
        return []
    stems = {p.node: query.vocabulary.stems(p.text[:LONGEST]) for passages in documents for p in passages}
    bags = {node: query.vocabulary.expand(found) for node, found in stems.items()}
    wholes = [set().union(*(bags[passage.node] for passage in passages)) for passages in documents]
    cover = Cover(query, list(bags.values()))
    best = max(passage.score for passages in documents for passage in passages) or 1.0
    pairs = set(pairwise(term.stem for term in query.terms))
    newest = max(passages[0].report.date or datetime.date.min for passages in documents)
    found = []
    for passages, whole in zip(documents, wholes, strict=True):
        text = " ".join(passage.text[:LONGEST] for passage in passages)
        missing = [name for name in query.names if not _mentions(query, name, text, whole)]
        opening = cover.shares(set().union(*(bags[p.node] for p in passages if p.kind == "title" or p.position == 0)))
        shared = {
            "document_search": max(passage.score for passage in passages) / best,
            "document_cover": cover.features(cover.shares(whole))["cover"],
            "opening_cover": cover.features(opening)["cover"],
            "missing_name": float(any(not name.place for name in missing)),
            "missing_place": float(any(name.place for name in missing)),
            "age": math.log1p((newest - (passages[0].report.date or newest)).days),
        }
        owned = [cover.shares(bags[passage.node]) for passage in passages]
        for at, (passage, own) in enumerate(zip(passages, owned, strict=True)):
            previous, following = (
                owned[at + step]
                if 0 <= at + step < len(owned) and passages[at + step].position == passage.position + step
                else own
                for step in (-1, 1)
            )
            if any(own) or any(previous):
                near = tuple(map(max, own, opening, previous))
                content = [stem for stem in stems[passage.node] if len(stem) > 3 or stem in query.term_stems]
                features = shared | cover.features(own) | cover.features(near, "near_") | _shape(query, passage)
                features["pairs"] = len(pairs.intersection(pairwise(content))) / (len(pairs) + 1)
                features["search"] = passage.score / best
                features["previous_cover"] = cover.features(previous)["cover"] * (previous is not own)
                features["window_cover"] = cover.features(tuple(map(max, own, previous, following)))["cover"]
                features["untimely"] = float(
                    query.in_period(passage.text[:LONGEST], report_days(passage.report)) is False
                )
                found.append(Hit(passage, features, 0.0, passages, missing, bags[passage.node]))
    return _ordered(found)


def _ordered(candidates: list[Hit]) -> list[Hit]:
    scored = list(
        zip(sentence_ranker().scores([each.features for each in candidates]).tolist(), candidates, strict=True)
    )
    scored.sort(key=lambda pair: (round(pair[0], 6), str(pair[1].passage.report.date or "")), reverse=True)
    distinct: dict[str, tuple[float, Hit]] = {}
    for value, candidate in scored:
        distinct.setdefault(wording(candidate.passage.text), (math.exp(value - scored[0][0]), candidate))
    total = sum(odds for odds, _ in distinct.values())
    return [candidate._replace(share=odds / total) for odds, candidate in distinct.values()]


def wording(text: str) -> str:
    """What is left the same when a sentence is reprinted."""
    return text.casefold().translate(_PUNCTUATION)


def _shape(query: Query, passage: Passage) -> Features:
    return {
        "kind": float(holds_kind(query, passage.text[:LONGEST])),
        "lead": float(passage.position == 0),
        "depth": math.log1p(min(max(passage.position, 0), 20)) / 3,
        "length": math.log1p(min(len(passage.text), LONGEST) / 6) / 4,
        "title": float(passage.kind in ("title", "heading")),
    }


def _mentions(query: Query, name: AskedName, text: str, bag: Set[str]) -> bool:
    """Whether a document names `name`, in full or in part, and not just a namesake: John Smith for Jane Smith."""
    if is_declared_other(name, text):
        return False
    if name.found_in(bag):
        return True
    present = [term for term in query.terms if term.name is name and term.stem in name.stems and term.share_in(bag)]
    if len(present) == len(name.stems):
        return True
    if len(name.stems) != 2 or not present:
        return bool(present)
    word = re.escape(present[0].word.text)
    beside = rf"{word} ([A-Z][a-z]+)" if present[0].stem == name.stems[0] else rf"([A-Z][a-z]+) {word}"
    return all(other.lower() in w.NAME_FILLERS | w.FUNCTION_WORDS for other in re.findall(beside, text))
