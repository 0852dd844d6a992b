"""TimeML, as TimeBank and AQUAINT are written: an article, and where its marked events stand in it."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from lxml import etree

from kb.sources.content import Content, within_limit
from kb.sources.layout import clean
from kb.sources.options import ReadOptions
from kb.sources.streams import codec, read_bytes
from reasoning.documents import Block
from reasoning.errors import InputError


class MarkedArticle(NamedTuple):
    id: str
    content: Content
    places: dict[str, int]  # of each event instance, by its id: the `letters` of the text before it


def letters(text: str) -> int:
    """A length that stays the same however the text is spaced or split."""
    return sum(map(str.isalnum, clean(text)))


def read_content(path: Path, options: ReadOptions) -> Content:
    return read_timeml(read_bytes(path), options.encoding).content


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
    return MarkedArticle(clean(_text(root.find("DOCID"))), content, places)


def _text(element: Any) -> str:
    return "" if element is None else "".join(element.itertext())


def _event_places(body: Any) -> dict[str, int]:
    places, before = {}, 0
    for action, element in etree.iterwalk(body, events=("start", "end")):
        if action == "start" and element.tag == "EVENT":
            places[element.get("eid")] = before
        before += letters((element.text if action == "start" else element.tail) or "")
    return places
