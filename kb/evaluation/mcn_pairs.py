"""The data of the MCN paper's experiment: a left event, with one right event that follows it and one that does not."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, product
from pathlib import Path
from typing import NamedTuple

import numpy as np

from graph.lexicons import loaded_lexicons
from graph.memory_samples import Triple, paper_samples
from kb.sources.matres import MarkedVerb, read_articles, read_orders
from kb.sources.timeml import MarkedArticle, letters
from kb.workflows.ingest.lexicons import ensure_lexicons
from kb.workflows.loaders import load_extractor, load_wordnet
from kb.workspace import Workspace
from reasoning.documents import Document
from reasoning.errors import InputError, MissingDataError
from reasoning.events import Extraction

QUARTERS = 4

Split = dict[str, list["RankedPair"]]


class RankedPair(NamedTuple):
    left: Triple
    positive: Triple
    negative: Triple
    article: str = ""  # where the label is of these very mentions, and not of their verbs

    @property
    def verb(self) -> str:
        return self.left[1]


class PairSet(NamedTuple):
    pairs: list[RankedPair]
    origin: str  # as it reads after "by"
    positives: int
    negatives: int
    notes: Sequence[str] = ()


def archive_pairs(ws: Workspace, strict: bool) -> PairSet:
    """By the paper's rules. An event that several articles tell in the same words counts once."""
    ensure_lexicons(ws)
    if "verbocean" not in loaded_lexicons(ws.graph):
        raise MissingDataError("The paper's data set needs VerbOcean. Load it with `kb ingest verbocean PATH`.")
    samples = paper_samples(ws.graph, strict)
    return PairSet(
        [RankedPair(s.left, *rights) for s in samples for rights in product(s.positives, s.negatives)],
        "the strict rule (same subject and object)" if strict else "the shared-object rule",
        sum(len(s.positives) for s in samples),
        sum(len(s.negatives) for s in samples),
    )


def matres_pairs(ws: Workspace, labels: str | Path, texts: str | Path) -> PairSet:
    """Of the verbs later in the text, one that starts later is a positive, and one that does not a negative."""
    articles = read_articles(texts)
    lines = list(read_orders(labels, articles))
    if not (orders := [order for order in lines if order]):
        raise InputError(f"{labels}: holds no label of MATRES for an article in {texts}.")
    rights: dict[MarkedVerb, tuple[list[MarkedVerb], list[MarkedVerb]]] = defaultdict(lambda: ([], []))
    for first, second, label in orders:
        if label != "VAGUE":
            rights[first][label != "BEFORE"].append(second)
    verbs = {verb for order in orders for verb in order[:2]}
    events = _events(ws, {verb.article: articles[verb.article] for verb in verbs}, verbs)
    pairs = {
        RankedPair(events[left], events[positive], events[negative], left.article)
        for left, sides in rights.items()
        for positive, negative in product(*sides)
        if events[positive] != events[negative]
    }
    positives, negatives = (sum(len(sides[side]) for sides in rights.values()) for side in (0, 1))
    unjoined = [f"The texts lack a verb of {lines.count(None):,} of the labels."] if None in lines else []
    return PairSet(sorted(pairs), "the labels of MATRES", positives, negatives, unjoined)


def _events(
    ws: Workspace, articles: Mapping[str, MarkedArticle], verbs: Iterable[MarkedVerb]
) -> dict[MarkedVerb, Triple]:
    """Each verb with the subject and object that the extractor gives it, if any."""
    extractions = ws.keep(load_extractor).extract([Document("", each.content.blocks) for each in articles.values()])
    found = {name: dict(_placed(extraction)) for name, extraction in zip(articles, extractions, strict=True)}
    wordnet = ws.keep(load_wordnet)

    def alone(word: str) -> Triple:
        return "", next(iter(wordnet.lemmas(word, "verb")), word), ""

    return {verb: found[verb.article].get(verb.place) or alone(verb.word.lower()) for verb in verbs}


def _placed(extraction: Extraction) -> Iterator[tuple[int, Triple]]:
    """Backwards, so that of a verb's several events the first is kept."""
    starts = [0, *accumulate(letters(sentence.text) for sentence in extraction.sentences)]
    for event in reversed(extraction.events):
        subject, object_ = (party.head.lower() if party else "" for party in (event.subject, event.object))
        before = extraction.sentences[event.sentence].text[: event.start]
        yield starts[event.sentence] + letters(before), (subject, event.verb, object_)


def thinned(pairs: Sequence[RankedPair], most: int, chance: np.random.Generator) -> list[RankedPair]:
    """Pairs grow with the square of an event's samples, so the commonest verbs give way first."""
    seen: dict[str, int] = defaultdict(int)
    turns = {}
    for at in chance.permutation(len(pairs)):
        seen[pairs[at].verb] += 1
        turns[pairs[at]] = seen[pairs[at].verb]
    return sorted(sorted(turns, key=lambda pair: turns[pair])[:most])


def split_by_verb(pairs: Sequence[RankedPair], chance: np.random.Generator, turn: int = 0) -> Split:
    """Folds that share no left verb. Each verb, in random order, joins the smallest quarter; they take turns as test.

    No mention that is ranked in the test is ranked in another fold, where its label could be learned by heart.
    """
    by_verb = defaultdict(list)
    for pair in pairs:
        by_verb[pair.verb].append(pair)
    quarters: list[list[RankedPair]] = [[] for _ in range(QUARTERS)]
    for verb in chance.permutation(sorted(by_verb)):
        min(quarters, key=len).extend(by_verb[verb])
    test, validation, *rest = quarters[turn:] + quarters[:turn]
    tested = {mention for pair in test for mention in _mentions(pair)}
    others = {"training": [pair for quarter in rest for pair in quarter], "validation": validation}
    return {name: [p for p in fold if tested.isdisjoint(_mentions(p))] for name, fold in others.items()} | {
        "test": test
    }


def _mentions(pair: RankedPair) -> list[tuple[str, Triple]]:
    return [(pair.article, pair.positive), (pair.article, pair.negative)] if pair.article else []
