"""Time commands through the shell, Python and `--batch`, on archives of three sizes. `upkeep.py` times the rest.

python3 run.py python -m benchmarks.commands [tiny] [reuters] [ten]
"""

import argparse
import calendar
import json
import re
import statistics
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from benchmarks import invented
from benchmarks.harness import KB, measure, scratch_home, seconds
from benchmarks.question_sets import DATA
from graph import examples
from kb import KnowledgeBase, Reporter
from kb.sources.reuters import read_reuters
from kb.views.text import table
from reasoning.documents import Document
from reasoning.names import LEGAL_FORMS

SIZES = {"tiny": (100, 1), "reuters": (None, 1), "ten": (None, 10)}
ENDINGS = ["", "a", "ez", "ia", "on", "er", "ix", "um", "ova", "sen"]
QUESTION, LIST = "Who offered to buy American Motors?", "Which banks raised their prime rates?"
TABLE, NAME, OTHER = "Who sued whom?", "Brazil", "Japan"
EVENT, ACTOR = "the company buys shares", "Angela Merkel"
STORY, WHERE = "Ingrid took the lantern to the cellar.", "Where is Ingrid?"
LOGS, PARTS = DATA / "eventlogs", ("train", "test")
QUESTIONS = Path(__file__).parent / "data" / "questions-test.jsonl"

Figures = dict[str, dict[str, dict[str, str]]]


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


class Clock:
    """Times commands on one knowledge base. Each figure goes under its kind, its command and the archive's size."""

    def __init__(self, home: Path, size: str, figures: Figures) -> None:
        self.home, self.size, self._figures = home, size, figures

    def note(self, kind: str, name: str, figure: str) -> None:
        print(self.size, kind, name, figure, sep="\t", file=sys.stderr)
        self._figures[kind][name][self.size] = figure

    def lines(self, name: str, records: Iterable[object]) -> str:
        with (self.home / name).open("w", encoding="utf-8") as file:
            file.writelines(f"{json.dumps(record)}\n" for record in records)
        return str(self.home / name)

    def once(self, name: str, *arguments: object) -> None:
        cost = measure([*KB, *map(str, arguments)])
        self.note("A long job, s", name, f"{cost.seconds:.1f}")
        self.note("Its memory, MB", name, f"{cost.megabytes:,.0f}")

    def both(self, name: str, arguments: list[str], call: Callable[[], object]) -> None:
        """The middle of three runs each."""
        process = statistics.median(measure([*KB, *arguments]).seconds for _ in range(3))
        self.note("From the shell, s", name, f"{process:.2f}")
        self.note("From Python, ms", name, f"{1000 * statistics.median(seconds(call) for _ in range(3)):,.0f}")


def time_reading(clock: Clock, kb: KnowledgeBase) -> None:
    archive = clock.lines("archive.jsonl", distinct_copies(*SIZES[clock.size]))
    clock.once("ingest files", "ingest", "files", archive)
    clock.note("Stored", "events", f"{kb.status().counts['events']:,}")
    clock.note("Stored", "MB on disk", f"{(kb.status().disk_bytes or 0) / 1e6:,.0f}")
    clock.once("ingest files, again", "ingest", "files", archive)


def time_asking(clock: Clock, kb: KnowledgeBase) -> None:
    clock.both("ask", ["ask", QUESTION], lambda: kb.ask(QUESTION))
    questions = clock.lines("q", map(json.loads, QUESTIONS.read_text().splitlines()[:100]))
    clock.once("ask --batch, 100", "ask", "--batch", questions)
    clock.both("ask, a list", ["ask", LIST], lambda: kb.ask(LIST))
    clock.once("table, the first time", "table", TABLE)
    clock.both("table, again", ["table", TABLE], lambda: kb.table(TABLE))
    clock.both("timeline", ["timeline", NAME], lambda: kb.timeline(NAME))
    clock.both("connect", ["connect", NAME, OTHER], lambda: kb.connect(NAME, OTHER))
    clock.both("names show", ["names", "show", NAME], lambda: kb.show_name(NAME))


def time_predicting(clock: Clock, kb: KnowledgeBase) -> None:
    clock.once("predict, the first", "predict", EVENT)
    clock.both("predict", ["predict", EVENT], lambda: kb.predict(EVENT))
    events = [row["name"] for row in kb.cypher("MATCH (e:Event)-[:PRECEDES]->() RETURN e.name AS name LIMIT 100")]
    clock.once("predict --batch, 100", "predict", "--batch", clock.lines("p", ({"event": e} for e in events)))
    clock.both("order", ["order", EVENT, "it sells them"], lambda: kb.order(EVENT, "it sells them"))
    clock.once("order --batch, 100", "order", "--batch", clock.lines("o", ({"a": e, "b": EVENT} for e in events)))
    more = clock.lines("more.jsonl", invented.news(200))
    clock.once("ingest files, 200 more", "ingest", "files", more)
    clock.once("predict, the first after those", "predict", EVENT)
    clock.once("forget those", "forget", "--source", more, "--yes")
    clock.once("extract those", "extract", more)


def time_stories(clock: Clock, kb: KnowledgeBase) -> None:
    clock.both("tell", ["tell", STORY, "--story", "night"], lambda: kb.tell(STORY, "night"))
    clock.both("ask --story", ["ask", WHERE, "--story", "night"], lambda: kb.ask(WHERE, "night"))
    (clock.home / "examples.txt").write_text(invented.moves(200))
    clock.once("learn, 200 stories", "learn", clock.home / "examples.txt", "--as", "depots")


def time_looking(clock: Clock, kb: KnowledgeBase) -> None:
    picture = str(clock.home / "picture.html")
    clock.both("show", ["show", "-o", picture], lambda: kb.show().html())
    clock.both("show company", ["show", "company", "-o", picture], lambda: kb.show("company").html())
    listing = ["events", "--verb", "acquire", "--limit", "100"]
    clock.both("events --verb", listing, lambda: list(kb.events(verb="acquire", limit=100)))
    queries = (path.read_text() for path in examples.FOLDER.glob("*.cypher"))
    slowest = max(queries, key=lambda query: seconds(partial(kb.cypher, query)))
    clock.both("cypher, the slowest example", ["cypher", slowest], lambda: kb.cypher(slowest))
    clock.both("status", ["status"], kb.status)


def time_forecasting(clock: Clock, kb: KnowledgeBase) -> None:
    """A table of events and a log, stored beside the archive."""
    events, log, running = DATA / "icews14" / "test.csv.gz", *(LOGS / f"{part}_Helpdesk.xes.gz" for part in PARTS)
    clock.once("ingest events", "ingest", "events", events)
    clock.once("predict --subject, the first", "predict", "--subject", ACTOR)
    clock.both("predict --subject", ["predict", "--subject", ACTOR], lambda: kb.predict_dated(subject=ACTOR))
    clock.once("ingest sequences", "ingest", "sequences", log)
    clock.once("predict --cases, the first", "predict", "--cases", running)
    clock.once("predict --cases", "predict", "--cases", running)


JOBS = (time_reading, time_asking, time_predicting, time_stories, time_looking, time_forecasting)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", default=list(SIZES))
    sizes = parser.parse_args().sizes
    figures: Figures = defaultdict(lambda: defaultdict(dict))
    for size in sizes:
        with scratch_home() as home, KnowledgeBase() as kb:
            for job in JOBS:
                job(Clock(home, size, figures), kb)
    for kind, rows in figures.items():
        print(*table([kind, *sizes], [[name, *map(row.get, sizes)] for name, row in rows.items()]), "", sep="\n")
    imports = statistics.median(measure([sys.executable, "-c", "import spacy, neo4j"]).seconds for _ in range(3))
    print(f'python -c "import spacy, neo4j": {imports:.2f} s')


if __name__ == "__main__":
    main()
