"""Lists, tables, timelines and connections: accuracy on the test parts, and speed as a ratio in one run.

python3 run.py python -m benchmarks.gathering HOMES [lists | acquisitions | speed [COPIES]]

The peer for lists is deepset/tinyroberta-squad2 reading BM25's best 80 sentences, on the same runtime and cores.
`speed` ingests COPIES of Reuters-21578 into a new home.
"""

import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import fmean, median
from typing import Any

from benchmarks.ask import Search, peer_reader
from benchmarks.harness import seconds, timed
from benchmarks.list_sets import ACQUISITIONS, CORPORA, acquisition_scores, labelled_articles, list_questions
from benchmarks.question_sets import DATA, SETS
from kb import KnowledgeBase
from kb.models.cores import cores
from kb.models.reader import Reader
from kb.views.text import table

SENTENCES = 80
PEER_MARGIN = 2.0  # its best threshold on the training part
NAMES = ("Texaco", "Chrysler", "Ronald Reagan", "Brazil", "IBM", "Dome Petroleum", "Paul Volcker", "Japan")


def sentence_search(kb: KnowledgeBase) -> Search:
    return Search(
        ([row["text"]] for row in kb.cypher("MATCH (s:Sentence) RETURN DISTINCT s.name AS text")), 1, SENTENCES
    )


def peer(reader: Reader, search: Search, question: str) -> list[str]:
    with ThreadPoolExecutor(cores()) as pool:
        read = pool.map(lambda text: (reader.read(question, text, top=1)[0], text), search.best(question))
        spans = sorted(((span.margin, text[span.start : span.end].strip()) for span, text in read), reverse=True)
    return list(dict.fromkeys(text for margin, text in spans if margin > PEER_MARGIN))


def lists(homes: Path) -> None:
    reader, found = peer_reader(False), defaultdict(list)
    for corpus, known in CORPORA.items():
        with known.opened(homes) as kb:
            search = sentence_search(kb)
            for case in [each for each in list_questions("train") if each.corpus == corpus][:5]:
                kb.ask(case.question)
            for case in (each for each in list_questions("test") if each.corpus == corpus):
                ours, own = timed(partial(kb.ask, case.question))
                theirs, other = timed(partial(peer, reader, search, case.question))
                for group in ((corpus, case.kind), ("both", "all")):
                    found[group].append((100 * case.score(ours.answers), 100 * case.score(theirs), own, other))
    rows = (
        [*group, len(own), *(round(fmean(each), 2) for each in zip(*own, strict=True))]
        for group, own in sorted(found.items())
    )
    print(*table(["corpus", "kind", "questions", "kb", "peer", "kb's seconds", "the peer's"], rows), sep="\n")


def acquisitions(_: Path) -> None:
    with tempfile.TemporaryDirectory() as home, KnowledgeBase(home) as kb:
        kb.ingest({"id": each["id"], "text": each["text"]} for each in labelled_articles())
        found = kb.table(ACQUISITIONS)
        kb.stop_server()
    for part in ("train", "test"):
        print(part, acquisition_scores(found, labelled_articles(part)))


def _speeds(kb: KnowledgeBase, copies: int) -> Iterator[tuple[str, float, str, float]]:
    archive = DATA / "reuters21578" / "reuters21578.tar.gz"
    ingest = sum(seconds(partial(kb.ingest_reuters, archive, f"copy {copy}")) for copy in range(copies))
    questions = [case.question for case in next(each for each in SETS if each.name == "reuters").cases("train")]

    def each(work: Callable[..., Any], inputs: Sequence[Sequence[str]]) -> float:
        work(*inputs[0])
        return median(seconds(partial(work, *given)) for given in inputs)

    kb.ask_many((question, None) for question in questions[:20])
    ask = fmean(seconds(partial(kb.ask, question)) for question in questions[20:60])
    yield "timeline", each(kb.timeline, [[name] for name in NAMES]), "a question", ask
    yield "connection", each(kb.connect, list(zip(NAMES, NAMES[3:], strict=False))), "a question", ask
    asked = [[case.question] for case in list_questions("test") if (case.corpus, case.kind) == ("reuters", "list")][:8]
    reading = each(partial(peer, peer_reader(False), sentence_search(kb)), asked)
    yield "list", each(kb.ask, asked), "the peer", reading
    first = seconds(partial(kb.table, ACQUISITIONS))
    yield "table", first, "the ingest", ingest
    yield "table again", seconds(partial(kb.table, ACQUISITIONS)), "the ingest", ingest


def speed(homes: Path, copies: str = "1") -> None:
    homes.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=homes) as home, KnowledgeBase(home) as kb:
        kb.start_server()
        try:
            for work, own, beside, other in _speeds(kb, int(copies)):
                print(f"{work:12} {own:7.2f} s; {beside} {other:.2f} s; ratio {own / other:.2f}", flush=True)
        finally:
            kb.stop_server()


if __name__ == "__main__":
    folder, *chosen = sys.argv[1:]
    parts: dict[str, Callable[..., None]] = {"lists": lists, "acquisitions": acquisitions, "speed": speed}
    for name in chosen[:1] or parts:
        parts[name](Path(folder), *chosen[1:])
