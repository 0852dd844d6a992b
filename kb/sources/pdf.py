"""The text of a PDF, running on from page to page."""

import io
import logging
import math
from collections import defaultdict, deque
from pathlib import Path
from typing import Any

from kb.extras import optional
from kb.sources.content import Content, reading, titled
from kb.sources.layout import blocks
from kb.sources.margins import PrintedLine, body_lines
from kb.sources.options import ReadOptions
from kb.sources.streams import read_bytes
from reasoning import limits
from reasoning.errors import InputError

_PAGES_NAMED = 20


def read_content(path: Path, options: ReadOptions) -> Content:
    pypdf = optional("pypdf", "documents")
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    pages: list[list[PrintedLine]] = []
    damaged: dict[int, InputError] = {}
    size = 0
    with reading("PDF"):
        reader = pypdf.PdfReader(io.BytesIO(read_bytes(path)))
        if reader.is_encrypted and not reader.decrypt(""):
            raise InputError("needs a password to open. Save a copy without one.")
        for number, page in enumerate(reader.pages, 1):
            try:
                with reading("PDF"):
                    pages.append(_lines(page, pypdf))
            except InputError as error:
                damaged[number] = error
                pages.append([])
            size = limits.check_text_size(size + sum(len(line.text) for line in pages[-1]))
        attached = list(reader.attachments)
    if not any(pages):
        raise next(iter(damaged.values()), InputError("has no text. If it is a scan, run it through OCR first."))
    texts = ["\n".join(lines).strip() for lines in body_lines(pages)]
    blank = [number for number, text in enumerate(texts, 1) if not text and number not in damaged]
    unread = [
        *([f"found no text on {_named(blank)}, which may be a scan."] if blank else []),
        *([f"could not read {_named(list(damaged))}."] if damaged else []),
        *(f"holds the attachment {name!r}, which was not read." for name in attached),
    ]
    return titled(blocks("\n".join(texts)))._replace(unread=tuple(unread))


def _named(pages: list[int]) -> str:
    more = f" and {len(pages) - _PAGES_NAMED:,} more" if len(pages) > _PAGES_NAMED else ""
    return f"page{'s' * (len(pages) > 1)} {', '.join(map(str, pages[:_PAGES_NAMED]))}{more}"


def _lines(page: Any, pypdf: Any) -> list[PrintedLine]:
    """The library gives a page's text whole, and the places of its pieces apart from that."""
    drawn = [PrintedLine("")]
    left, bottom, right, top = map(float, page.mediabox)

    def visit(text: str, page_matrix: list[float], text_matrix: list[float], font: Any, font_size: float) -> None:
        _, _, up_x, up_y, x, y = pypdf.mult(text_matrix, page_matrix)
        # Height is measured the way that the letters stand, since a page may be turned.
        low, high, at, up = (bottom, top, y, up_y) if abs(up_y) >= abs(up_x) else (left, right, x, up_x)
        extent = high - low or 1.0
        height, size = (at - low if up > 0 else high - at) / extent, abs(font_size * up / extent)
        for index, piece in enumerate(text.split("\n")):
            if index:
                drawn.append(PrintedLine(""))
            if drawn[-1].text.strip() or not math.isfinite(height + size):
                drawn[-1] = drawn[-1]._replace(text=drawn[-1].text + piece)
            else:
                drawn[-1] = PrintedLine(piece, height, size)

    whole = page.extract_text(visitor_text=visit).strip()
    places: dict[str, deque[PrintedLine]] = defaultdict(deque)
    for line in drawn:
        places[line.text.strip()].append(line)
    return [
        found.popleft()._replace(text=text) if (found := places[text.strip()]) else PrintedLine(text)
        for text in (whole.split("\n") if whole else ())
    ]
