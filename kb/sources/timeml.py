"""TimeML, as TimeBank and AQUAINT are written: an article, and its marked events and times."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from lxml import etree

from kb.sources.archives import members
from kb.sources.content import Content, within_limit
from kb.sources.layout import clean
from kb.sources.options import ReadOptions
from kb.sources.streams import codec, read_bytes
from reasoning.documents import Block
from reasoning.errors import InputError

CONTEXT = 300  # characters that are kept before a time


class MarkedTime(NamedTuple):
    kind: str  # such as DATE or DURATION
    value: str
    phrase: str
    before: str  # the end of the text before it


class MarkedArticle(NamedTuple):
    id: str
    content: Content
    places: dict[str, int]  # of each event instance, by its id: the `letters` of the text before it
    times: list[MarkedTime]


def letters(text: str) -> int:
    """A length that stays the same however the text is spaced or split."""
    return sum(map(str.isalnum, clean(text)))


def read_content(path: Path, options: ReadOptions) -> Content:
    return read_timeml(read_bytes(path), options.encoding).content


def read_archive(path: str | Path) -> Iterator[tuple[Path, MarkedArticle]]:
    """The `.tml` files of a folder or archive, each with its name."""
    empty = True
    for name, raw in members(path):
        if name.lower().endswith(".tml"):
            try:
                article, empty = read_timeml(raw), False
            except InputError as error:
                raise InputError(f"{name}: {error}") from error
            yield Path(name), article
    if empty:
        raise InputError(f"{path}: holds no .tml file.")


def read_timeml(raw: bytes, encoding: str | None = None) -> MarkedArticle:
    parser = etree.XMLParser(encoding=encoding and codec(encoding), resolve_entities=False, remove_comments=True)
    try:
        root = etree.fromstring(raw, parser)
    except (etree.XMLSyntaxError, LookupError) as error:
        raise InputError(f"is not well-formed TimeML ({clean(str(getattr(error, 'msg', error)))}).") from error
    if (body := root.find("TEXT")) is None:
        raise InputError("is not TimeML: it has no TEXT element.")
    paragraphs = map(clean, re.split(r"\n\s*\n", within_limit(_text(body))))
    written = root.find("DCT/TIMEX3")
    date = "" if written is None else written.get("value", "").partition("T")[0]
    content = Content(tuple(map(Block, filter(None, paragraphs))), clean(_text(root.find("TITLE"))), date)
    events = _event_places(body)
    instances = ((each.get("eiid", ""), each.get("eventID", "")) for each in root.iter("MAKEINSTANCE"))
    places = {instance: events[event] for instance, event in instances if event in events}
    return MarkedArticle(clean(_text(root.find("DOCID"))), content, places, list(_times(body)))


def _text(element: Any) -> str:
    return "" if element is None else "".join(element.itertext())


def _walk(body: Any) -> Iterator[tuple[Any, str]]:
    """Each run of text in order, with the element that opens just before it, if one does."""
    for action, element in etree.iterwalk(body, events=("start", "end")):
        yield (element, element.text or "") if action == "start" else (None, element.tail or "")


def _event_places(body: Any) -> dict[str, int]:
    places, before = {}, 0
    for element, text in _walk(body):
        if element is not None and element.tag == "EVENT":
            places[element.get("eid")] = before
        before += letters(text)
    return places


def _times(body: Any) -> Iterator[MarkedTime]:
    before = ""
    for element, text in _walk(body):
        if element is not None and element.tag == "TIMEX3":
            yield MarkedTime(element.get("type", ""), element.get("value", ""), _text(element), before)
        before = (before + text)[-CONTEXT:]
