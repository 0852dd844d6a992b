"""Time every command through the command line, Python and `--batch`, on archives of three sizes.

python3 run.py python -m benchmarks.commands [tiny] [reuters] [ten]
"""

import argparse
import calendar
import json
import re
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path

from benchmarks import invented
from benchmarks.harness import KB, measure, scratch_home
from graph import examples
from kb import KnowledgeBase, Reporter
from kb.sources.reuters import read_reuters
from kb.views.text import table
from reasoning.documents import Document
from reasoning.names import LEGAL_FORMS

SIZES = {"tiny": (100, 1), "reuters": (None, 1), "ten": (None, 10)}
ENDINGS = ["", "a", "ez", "ia", "on", "er", "ix", "um", "ova", "sen"]
QUESTION, EVENT, STORY = (
    "Who offered to buy American Motors?",
    "the company buys shares",
    "Ingrid took the lantern to the cellar.",
)
QUESTIONS = Path(__file__).parent / "data" / "questions-test.jsonl"


def distinct_copies(limit: int | None, copies: int) -> Iterator[dict[str, str]]:
    """Reuters, and copies of it in which every name has another ending and every number other digits."""
    articles = [item for item in islice(read_reuters(None, Reporter()), limit) if isinstance(item, Document)]
    texts = ["\n\n".join(block.text.replace("\n", "\n\n") for block in article.blocks) for article in articles]
    counts = Counter(word for text in texts for word in re.findall(r"\w+", text))
    kept = {*calendar.month_name, *calendar.day_name, *(form.title() for form in LEGAL_FORMS)}
    names = {word for word in counts if word.istitle() and counts[word] > 3 * counts[word.lower()]} - kept
    for copy, ending in enumerate(ENDINGS[:copies]):
        digits = str.maketrans("0123456789", "".join(str((digit + copy) % 10) for digit in range(10)))
        for article, text in zip(articles, texts, strict=True):
            renamed = "".join(word + ending if word in names else word for word in re.split(r"(\w+)", text))
            yield {"id": f"{copy}/{article.id}", "title": article.title or "", "text": renamed.translate(digits)}


def timings(home: Path, kb: KnowledgeBase, size: str) -> Iterator[tuple[str, str]]:
    def lines(name: str, records: Iterable[object]) -> str:
        with (home / name).open("w", encoding="utf-8") as file:
            file.writelines(f"{json.dumps(record)}\n" for record in records)
        return str(home / name)

    def once(*arguments: str) -> str:
        cost = measure([*KB, *arguments])
        return f"{cost.seconds:.1f} s, {cost.megabytes:,.0f} MB"

    def both(arguments: list[str], call: Callable[[], object]) -> str:
        """The middle of three runs each: a whole process, and a call on an open knowledge base."""
        process = statistics.median(measure([*KB, *arguments]).seconds for _ in range(3))
        return f"{process:.2f} s / {1000 * statistics.median(_seconds(call) for _ in range(3)):,.0f} ms"

    archive, more = lines("archive.jsonl", distinct_copies(*SIZES[size])), lines("more.jsonl", invented.news(200))
    (home / "examples.txt").write_text(invented.moves(200))
    yield "ingest files", once("ingest", "files", archive)
    yield "stored", f"{kb.status().counts['events']:,} events, {(kb.status().disk_bytes or 0) / 1e6:,.0f} MB"
    yield "ingest files, again", once("ingest", "files", archive)
    yield "ask", both(["ask", QUESTION], lambda: kb.ask(QUESTION))
    yield (
        "ask --batch, 100",
        once("ask", "--batch", lines("q", map(json.loads, QUESTIONS.read_text().splitlines()[:100]))),
    )
    yield "predict, the first", once("predict", EVENT)
    yield "predict", both(["predict", EVENT], lambda: kb.predict(EVENT))
    events = [row["name"] for row in kb.cypher("MATCH (e:Event)-[:PRECEDES]->() RETURN e.name AS name LIMIT 1000")]
    yield "predict --batch, 1,000", once("predict", "--batch", lines("p", ({"event": e} for e in (events * 9)[:1000])))
    yield "order", both(["order", EVENT, "it sells them"], lambda: kb.order(EVENT, "it sells them"))
    yield (
        "order --batch, 1,000",
        once("order", "--batch", lines("o", ({"a": e, "b": EVENT} for e in (events * 9)[:1000]))),
    )
    yield "ingest files, 200 more", once("ingest", "files", more)
    yield "predict, the first after those", once("predict", EVENT)
    yield "forget those", once("forget", "--source", more, "--yes")
    yield "extract, 200", once("extract", more)
    yield "tell", both(["tell", STORY, "--story", "night"], lambda: kb.tell(STORY, "night"))
    yield (
        "ask --story",
        both(["ask", "Where is Ingrid?", "--story", "night"], lambda: kb.ask("Where is Ingrid?", "night")),
    )
    yield "learn, 200 stories", once("learn", str(home / "examples.txt"), "--as", "depots")
    picture = str(home / "picture.html")
    yield "show, an overview", both(["show", "-o", picture], lambda: kb.show().html())
    yield "show, a hub", both(["show", "company", "-o", picture], lambda: kb.show("company").html())
    yield (
        "events --verb",
        both(["events", "--verb", "acquire", "--limit", "100"], lambda: list(kb.events(verb="acquire", limit=100))),
    )
    slowest = max((path.read_text() for path in examples.FOLDER.glob("*.cypher")), key=lambda q: _seconds(kb.cypher, q))
    yield "cypher, the slowest example", both(["cypher", slowest], lambda: kb.cypher(slowest))
    yield "status", both(["status"], kb.status)
    if size != "ten":  # these read or write everything, so they grow as the graph does
        yield "export", once("export", str(home / "graph.graphml"))
        yield "backup", once("backup", str(home / "backup"))
        with scratch_home():
            yield "restore", once("restore", str(home / "backup"))


def _seconds(call: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    call(*arguments)
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", default=list(SIZES))
    sizes = parser.parse_args().sizes
    found: dict[str, dict[str, str]] = {}
    for size in sizes:
        with scratch_home() as home, KnowledgeBase() as kb:
            for name, cost in timings(home, kb, size):
                print(size, name, cost, file=sys.stderr)
                found.setdefault(name, {})[size] = cost
    print(*table(["", *sizes], [[name, *map(costs.get, sizes)] for name, costs in found.items()]), sep="\n")
    imports = statistics.median(measure([sys.executable, "-c", "import spacy, neo4j"]).seconds for _ in range(3))
    print(f'python -c "import spacy, neo4j": {imports:.2f} s')


if __name__ == "__main__":
    main()
