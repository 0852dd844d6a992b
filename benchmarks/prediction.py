"""What a fit for prediction costs: from nothing, and after 200 more articles.

python3 run.py python -m benchmarks.prediction [HOME]

HOME holds an archive, and is left with the same documents and no cache. Without one, NLTK's Reuters is ingested.
"""

import contextlib
import os
import sys
from collections.abc import Iterator
from statistics import median

from benchmarks.harness import KB, measure, scratch_home
from kb import KnowledgeBase
from kb.views.text import table

ARTICLES = 200
ROUNDS = 3
SOURCE = "benchmark of prediction"
PREDICT = [*KB, "predict", "the company buys shares", "--json"]
TEXTS = """
    MATCH (d:Document) WHERE COUNT { (d)-[:HAS_SENTENCE]->() } > 3 WITH d ORDER BY d.key LIMIT $most
    RETURN COLLECT { MATCH (d)-[:HAS_SENTENCE]->(s) RETURN s.name ORDER BY s.position } AS sentences
"""


@contextlib.contextmanager
def archive(home: str | None) -> Iterator[KnowledgeBase]:
    if home:
        os.environ["KB_HOME"] = home
    with contextlib.nullcontext() if home else scratch_home(), KnowledgeBase() as kb:
        if not home:
            kb.ingest_reuters()
        try:
            yield kb
        finally:
            if kb.cypher("MATCH (s:Source {name: $name}) RETURN s.name", {"name": SOURCE}):
                kb.forget(source=SOURCE)


def rows(kb: KnowledgeBase) -> Iterator[list[object]]:
    """The new articles are copies of stored ones."""
    texts = [" ".join(row["sentences"]) for row in kb.cypher(TEXTS, {"most": ROUNDS * ARTICLES})]
    kb.cypher("MATCH (n:Chains|Vectors|Fit|Cell) WHERE n:Cache DETACH DELETE n", write=True)
    for added in range(-ARTICLES, len(texts), ARTICLES):
        if added >= 0:
            kb.ingest(
                [{"id": str(at), "text": text} for at, text in enumerate(texts)][added : added + ARTICLES], SOURCE
            )
        first, *later = (measure(PREDICT) for _ in range(4))
        usual = median(cost.seconds for cost in later)
        seconds = (round(figure, 2) for figure in (first.seconds, usual, first.seconds / usual))
        yield ["no cache" if added < 0 else f"{ARTICLES} more articles", *seconds, round(first.megabytes)]


if __name__ == "__main__":
    with archive(next(iter(sys.argv[1:]), None)) as opened:
        print(*table(["after", "first, s", "later, s", "ratio", "first's peak, MB"], list(rows(opened))), sep="\n")
