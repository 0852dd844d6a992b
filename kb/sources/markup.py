"""Files that are one document each: text, Markdown, HTML, Word and PDF."""

import datetime
import io
import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from kb.extras import optional
from kb.sources.archives import check_zip
from kb.sources.dates import parse_time
from kb.sources.layout import blocks, clean, gather_tables
from kb.sources.options import ReadOptions
from kb.sources.streams import read_bytes, read_text
from reasoning import limits
from reasoning.documents import Block
from reasoning.errors import InputError, LimitError

HtmlElement = Any

_PLAIN = (str, int, datetime.date)
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6", "caption", "dt", "summary"})
_INLINE = frozenset(
    "a abbr b bdi bdo big cite code data del dfn em font i img ins kbd label mark nobr q s samp small span strike "  # noqa: SIM905
    "strong sub sup time tt u var wbr".split()
)
_NOT_CONTENT = (
    "//head | //script | //style | //noscript | //template | //svg | //nav | //aside | //footer | //button | //select"
    " | //*[@hidden] | //header[not(ancestor::article or ancestor::main or .//h1)]"
)
_PUBLISHED = (
    "//meta[@property='article:published_time' or @itemprop='datePublished' or @name='date']/@content"
    " | //time[@pubdate or @itemprop='datePublished' or ancestor::header]/@datetime"
)


class Content(NamedTuple):
    blocks: tuple[Block, ...]
    title: str | None = None
    date: datetime.date | None = None


def read_plain(path: Path, options: ReadOptions) -> Content:
    return _titled(blocks(_within_limit(read_text(path, options.encoding))))


def read_markdown(path: Path, options: ReadOptions) -> Content:
    import frontmatter
    import yaml
    from markdown_it import MarkdownIt

    text = _within_limit(read_text(path, options.encoding)).replace("\r\n", "\n")
    try:
        metadata, body = frontmatter.parse(text)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise InputError(f"its front matter is not valid YAML ({clean(str(error))}).") from error
    # Only plain values are read, so YAML's aliases cannot make a small file large.
    title, date = (clean(str(v)) if isinstance(v := metadata.get(key), _PLAIN) else "" for key in ("title", "date"))
    page = _page(MarkdownIt("commonmark", {"maxNesting": limits.MARKUP_NESTING}).enable("table").render(body))
    return _titled(_page_blocks(page), title, date, options)


def read_html(path: Path, options: ReadOptions) -> Content:
    from w3lib.encoding import html_body_declared_encoding

    declared = options.encoding or html_body_declared_encoding(read_bytes(path))
    page = _page(read_text(path, None if declared == "utf-8" else declared))
    title, dates = clean(page.findtext(".//title") or ""), page.xpath(_PUBLISHED)
    return _titled(_page_blocks(page), title, str(dates[0]) if dates else "", options)


def read_word(path: Path, options: ReadOptions) -> Content:
    docx = optional("docx", "documents")
    found: list[Block] = []
    try:
        for part in docx.Document(check_zip(io.BytesIO(read_bytes(path)), path)).iter_inner_content():
            if isinstance(part, docx.table.Table):
                found += (Block(" | ".join(clean(cell.text) for cell in row.cells), "table") for row in part.rows)
            elif text := clean(part.text):
                is_heading = (part.style.name or "").startswith(("Heading", "Title", "Subtitle"))
                found.append(Block(text, "heading" if is_heading else "prose"))
    except InputError:
        raise
    except Exception as error:  # the library lets those of zipfile, lxml and its own through
        raise InputError(f"is not a readable Word file ({clean(str(error))}).") from error
    return _titled(gather_tables(found))


def read_pdf(path: Path, options: ReadOptions) -> Content:
    pypdf = optional("pypdf", "documents")
    logging.getLogger("pypdf").setLevel(logging.ERROR)
    text = ""
    try:
        for page in pypdf.PdfReader(io.BytesIO(read_bytes(path))).pages:
            text = _within_limit(f"{text}{page.extract_text().strip()}\n")
    except InputError:
        raise
    except Exception as error:  # a damaged file raises more than the library's own errors
        raise InputError(f"is not a readable PDF ({clean(str(error))}).") from error
    return _titled(blocks(text))


def _within_limit(text: str) -> str:
    return limits.check_length(text, limits.DOCUMENT_CHARACTERS, "its text")


def _titled(found: tuple[Block, ...], title: str = "", date: str = "", options: ReadOptions | None = None) -> Content:
    """A heading at the top is the title, unless it differs from a title that is given."""
    if found and found[0].kind == "heading" and (not title or found[0].text in title):
        title, found = found[0].text, found[1:]
    return Content(
        found, title or None, parse_time(date, options.date_order if options else None).date() if date else None
    )


def _page(text: str) -> HtmlElement:
    from lxml import html

    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True)
    page = html.document_fromstring(text.encode() + b"<p></p>", parser)  # an empty page is an error to lxml
    if any(entry.level_name == "FATAL" for entry in parser.error_log):  # it would drop the rest without a word
        raise LimitError(f"its tags are nested more than {limits.MARKUP_NESTING} deep, or its text is too long.")
    return page


def _page_blocks(page: HtmlElement) -> tuple[Block, ...]:
    for element in page.xpath(_NOT_CONTENT):
        if element is not page:
            element.drop_tree()
    for element in page.iter():  # in the source, a line break is only a space
        if element.tag != "pre":
            element.text = element.text and element.text.replace("\n", " ")
        element.tail = ("\n" if element.tag == "br" else "") + (element.tail or "").replace("\n", " ")
    return gather_tables(block for block in _element_blocks(page) if block.text.strip("| "))


def _element_blocks(element: HtmlElement) -> Iterator[Block]:
    if element.tag in _HEADINGS:
        yield Block(clean(element.text_content()), "heading")
    elif element.tag == "pre":
        if element.find("code") is None:
            yield from blocks(element.text_content())
    elif element.tag == "tr" and len(element) > 1 and not element.xpath(".//table | */p[2]"):  # data, not layout
        yield Block(" | ".join(clean(cell.text_content()) for cell in element), "table")
    else:
        text = [element.text or ""]
        for child in element:
            if child.tag == "br" or (child.tag in _INLINE and all(part.tag in _INLINE for part in child.iter())):
                text.append(child.text_content())
            else:
                yield from blocks("".join(text))
                yield from _element_blocks(child)
                text = []
            text.append(child.tail or "")
        yield from blocks("".join(text))
