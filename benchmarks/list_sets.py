"""Questions whose answers lie in many articles, and articles whose acquisitions people labelled. How each is scored."""

import gzip
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from benchmarks.question_sets import DATA, OWN, SETS, SHARED
from kb import FilledTable
from kb.language.text.tokens import find_words
from reasoning.names import LEGAL_FORMS

ACQUISITIONS = "Who bought what from whom for how much?"
COLUMNS = ("buyer", "target", "seller", "price")
MOST_WORDS = 12
TRAINING_ARTICLES = 132
CORPORA = {
    name: next(each for each in SETS if each.name == own) for name, own in (("reuters", "reuters"), ("news", "quizzes"))
}

Spellings = Sequence[str]


class ListQuestion(NamedTuple):
    corpus: str
    kind: str  # "list", "most" or "none"
    question: str
    items: Sequence[Spellings]
    tolerated: Sequence[Spellings]

    def score(self, answers: Sequence[str]) -> float:
        if self.kind != "list":
            return float(any(names(each, self.items) for each in answers[:1]) if self.items else not answers)
        found = sum(any(names(each, [item]) for each in answers) for item in self.items)
        wrong = sum(not names(each, [*self.items, *self.tolerated]) for each in answers)
        return 2 * found / (found + wrong + len(self.items))


def names(answer: str, items: Iterable[Spellings]) -> bool:
    return len(answer.split()) <= MOST_WORDS and any(find_words(answer, each) for item in items for each in item)


def list_questions(part: str) -> list[ListQuestion]:
    paths = [OWN / f"lists-{part}.jsonl", *([SHARED / "questions" / "reuters-lists-dev.jsonl"] * (part == "train"))]
    return [ListQuestion(**json.loads(line)) for path in paths for line in path.read_text("utf-8").splitlines()]


def labelled_articles(part: str = "all") -> list[dict[str, Any]]:
    with gzip.open(DATA / "acquisitions" / "articles.jsonl.gz") as lines:
        articles = list(map(json.loads, lines))
    return {"all": articles, "train": articles[:TRAINING_ARTICLES], "test": articles[TRAINING_ARTICLES:]}[part]


def acquisition_scores(table: FilledTable, articles: Iterable[dict[str, Any]]) -> dict[str, float]:
    """F1 of each column and of all, over the distinct cells of the rows that cite each article."""
    cells = defaultdict(set)
    for row in table.rows:
        for item in row.evidence:
            for column, cell in zip(COLUMNS, row.cells, strict=True):
                cells[item.document, column] |= {cell.text} if cell else set()
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for article in articles:
        for column in COLUMNS:
            given, labels = cells[article["id"], column], article[column]
            right = sum(any(_matches(cell, label) for label in labels) for cell in given)
            found = sum(any(_matches(cell, label) for cell in given) for label in labels)
            for name in (column, "all"):
                counts[name].update(given=len(given), right=right, labels=len(labels), found=found)
    return {name: _f1(counts[name]) for name in (*COLUMNS, "all")}


def _f1(counts: Counter[str]) -> float:
    precision, recall = counts["right"] / max(counts["given"], 1), counts["found"] / counts["labels"]
    return round(200 * precision * recall / (precision + recall or 1), 1)


def _matches(cell: str, spellings: Spellings) -> bool:
    own = _words(cell)
    fitting = (label <= own or (own <= label and 2 * len(own) >= len(label)) for label in map(_words, spellings))
    return bool(own) and len(cell.split()) <= MOST_WORDS and any(fitting)


def _words(text: str) -> set[str]:
    return set(re.findall(r"[a-z0-9]+", text.lower().replace("'s", ""))) - LEGAL_FORMS - {"the", "a", "an"}
