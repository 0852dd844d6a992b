"""MATRES: which of two verbs of a TimeML article starts first, as people labelled it."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from kb.sources.archives import members
from kb.sources.streams import decode
from kb.sources.timeml import MarkedArticle, read_archive
from reasoning.errors import InputError

LABELS = ("BEFORE", "AFTER", "EQUAL", "VAGUE")


class MarkedVerb(NamedTuple):
    article: str
    place: int
    word: str


class LabelledOrder(NamedTuple):
    first: MarkedVerb  # in the text
    second: MarkedVerb
    label: str


def read_articles(path: str | Path) -> dict[str, MarkedArticle]:
    """The `.tml` files of a folder or archive, by their ids."""
    return {article.id or name.stem: article for name, article in read_archive(path)}


def read_orders(path: str | Path, articles: dict[str, MarkedArticle]) -> Iterator[LabelledOrder | None]:
    """Each line of the `.txt` files of a folder or archive; None for one whose verbs are in none of `articles`."""
    for name, raw in members(path):
        lines = decode(raw, None, name).splitlines() if name.lower().endswith(".txt") else []
        for number, line in enumerate(lines, 1):
            if not (cells := line.split()):
                continue
            if len(cells) != 6 or cells[5] not in LABELS:
                raise InputError(f"{name}:{number}: is not MATRES: an article, two verbs, their two ids and a label.")
            id_, first, second, *instances, label = cells
            places = articles[id_].places if id_ in articles else {}
            a, b = (places.get(f"ei{instance}") for instance in instances)
            if a is None or b is None:
                yield None
            else:
                yield LabelledOrder(MarkedVerb(id_, a, first), MarkedVerb(id_, b, second), label)
