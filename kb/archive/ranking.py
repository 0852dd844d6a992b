"""Orders retrieved sentences by how likely each is to hold the answer."""

import json
import math
import re
from collections.abc import Iterable, Mapping, Set
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from graph.search import Passage
from kb.archive.inquiry import Inquiry, Name, Term
from kb.archive.kinds import holds_kind
from kb.archive.matching import is_declared_other, lacks_head
from kb.language.questions import words as w

WEIGHTS = Path(__file__).with_name("weights.json")
LONGEST = 1_500  # characters of a passage that are looked at

Features = dict[str, float]


class Candidate(NamedTuple):
    passage: Passage
    features: Features
    share: float  # of the probability that the answer is in one of the candidates
    around: list[Passage]  # what was retrieved of its document
    missing: list[Name]  # the question's names that its document lacks


@cache
def weights(model: str) -> Mapping[str, float]:
    """Fitted by scripts/fit_ranker.py."""
    return json.loads(WEIGHTS.read_text())[model]


def score(model: str, features: Features) -> float:
    return sum(weights(model).get(name, 0.0) * value for name, value in features.items())


def rank(inquiry: Inquiry, documents: list[list[Passage]]) -> list[Candidate]:
    """Best first. A sentence that several documents print is kept once."""
    stems = {p.node: inquiry.vocabulary.stems(p.text[:LONGEST]) for passages in documents for p in passages}
    bags = {node: inquiry.vocabulary.expand(found) for node, found in stems.items()}
    wholes = [set().union(*(bags[passage.node] for passage in passages)) for passages in documents]
    # A term that every retrieved document has does not tell them apart.
    terms = [
        term._replace(weight=term.weight * (1.5 - sum(term.stem in whole for whole in wholes) / len(wholes)))
        for term in (inquiry.terms if wholes else ())
    ]
    best = max((passage.score for passages in documents for passage in passages), default=1.0) or 1.0
    pairs = set(pairwise(term.stem for term in terms))
    found = []
    for passages, whole in zip(documents, wholes, strict=True):
        text = " ".join(passage.text[:LONGEST] for passage in passages)
        missing = [name for name in inquiry.names if not _mentions(inquiry, name, text, whole)]
        opening = set().union(*(bags[p.node] for p in passages if p.kind == "title" or p.position == 0))
        shared = {
            "document_search": max(passage.score for passage in passages) / best,
            "document_cover": _cover(terms, whole),
            "opening_cover": _cover(terms, opening),
            "missing_name": float(any(not name.place for name in missing)),
            "missing_place": float(any(name.place for name in missing)),
        }
        previous: set[str] = set()
        for passage in passages:
            bag = bags[passage.node]
            own = _features(inquiry, terms, passage, bag, bag | opening | previous)
            content = [stem for stem in stems[passage.node] if stem in inquiry.term_stems or len(stem) > 3]
            own["pairs"] = len(pairs.intersection(pairwise(content))) / (len(pairs) + 1)
            found.append(Candidate(passage, own | shared | {"search": passage.score / best}, 0.0, passages, missing))
            previous = bag
    return _ordered(found)


def _ordered(candidates: list[Candidate]) -> list[Candidate]:
    scored = [(score("sentence", candidate.features), candidate) for candidate in candidates]
    scored.sort(key=lambda pair: (round(pair[0], 6), str(pair[1].passage.report.date or "")), reverse=True)
    distinct: dict[str, tuple[float, Candidate]] = {}
    for value, candidate in scored:
        distinct.setdefault(wording(candidate.passage.text), (math.exp(value - scored[0][0]), candidate))
    total = sum(odds for odds, _ in distinct.values())
    return [candidate._replace(share=odds / total) for odds, candidate in distinct.values()]


def wording(text: str) -> str:
    """What is left the same when a sentence is reprinted."""
    return re.sub(r"\W+", "", text.casefold())


def _features(inquiry: Inquiry, terms: list[Term], passage: Passage, bag: Set[str], near: Set[str]) -> Features:
    def of_kind(*kinds: str) -> list[Term]:
        return [term for term in terms if term.kind in kinds]

    focus = inquiry.question.focus
    return {
        "cover": _cover(terms, bag),
        "near_cover": _cover(terms, near),
        "names": _cover(of_kind("name"), bag),
        "near_names": _cover(of_kind("name"), near),
        "words": _cover([term for term in of_kind("word") if term.word not in focus], bag),
        "near_words": _cover(of_kind("word"), near),
        "focus": _cover([term for term in terms if term.word in focus], bag),
        "numbers": _cover(of_kind("number", "date"), bag),
        "verb": _cover(of_kind("verb"), bag),
        "near_verb": _cover(of_kind("verb"), near),
        "topic": _cover(of_kind("name", "word", "number"), near),
        "headless": float(lacks_head(inquiry, near)),
        "kind": float(holds_kind(inquiry, passage.text[:LONGEST])),
        "lead": float(passage.position == 0),
        "depth": math.log1p(min(max(passage.position, 0), 20)) / 3,
        "length": math.log1p(len(bag)) / 4,
        "title": float(passage.kind in ("title", "heading")),
        "table": float(passage.kind == "table"),
    }


def _cover(terms: Iterable[Term], bag: Set[str]) -> float:
    """The share of the terms' weight that `bag` holds; all of it when there are no terms."""
    found = total = 0.0
    for term in terms:
        total += term.weight
        found += term.weight * term.share_in(bag)
    return found / total if total else 1.0


def _mentions(inquiry: Inquiry, name: Name, text: str, bag: Set[str]) -> bool:
    """Whether a document names `name`, in full or in part, and not just a namesake: John Smith for Jane Smith."""
    if is_declared_other(name, text):
        return False
    if name.found_in(bag):
        return True
    present = [term for term in inquiry.terms if term.name is name and term.stem in name.stems and term.share_in(bag)]
    if len(present) == len(name.stems):
        return True
    if len(name.stems) != 2 or not present:
        return bool(present)
    word = re.escape(present[0].word.text)
    beside = rf"{word} ([A-Z][a-z]+)" if present[0].stem == name.stems[0] else rf"([A-Z][a-z]+) {word}"
    return all(other.lower() in w.NAME_FILLERS | w.FUNCTION_WORDS for other in re.findall(beside, text))
