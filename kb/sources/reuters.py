"""Reuters in its three forms: NLTK's corpus, Reuters-21578 in SGML, and RCV1 in XML."""

import datetime
import html
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from lxml import etree

from kb.sources.archives import members, natural
from kb.sources.layout import blocks, clean
from kb.sources.resources import nltk_corpus
from reasoning.documents import Block, Document, Skipped
from reasoning.errors import InputError
from reasoning.limits import check_name
from reasoning.reporting import Reporter

NLTK_ARTICLES = 10_788

_NLTK_NAME = re.compile(r"[/\\](training|test)[/\\](\d+)$")
_SIGN_OFF = re.compile(r"\s+reuter\s*\x03?\s*$", re.IGNORECASE)
_MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")


def read_reuters(
    path: str | Path | None, reporter: Reporter, source: str | None = None
) -> Iterator[Document | Skipped]:
    """Articles, earliest first. With no `path`, those of NLTK's corpus. With no `source`, the corpus is named."""
    articles = _articles(path or nltk_corpus("reuters", reporter))
    if source is None:
        return articles
    check_name(source, "The source's name")
    return (replace(item, source=source) if isinstance(item, Document) else item for item in articles)


def _articles(place: str | Path) -> Iterator[Document | Skipped]:
    numbered: dict[str, bytes] = {}  # NLTK's are numbered by date across its two folders
    found = False
    for name, content in members(place):
        if match := _NLTK_NAME.search(name):
            numbered[f"{match[1]}/{match[2]}"] = content
        elif name.lower().endswith(".sgm"):
            found = True
            yield from _sgml_articles(name, content.decode("latin-1"))
        elif name.lower().endswith("newsml.xml"):
            found = True
            yield _rcv1_article(name, content)
    for name in sorted(numbered, key=lambda name: natural(name.partition("/")[2])):
        yield _nltk_article(name, numbered[name].decode("latin-1"))
    if not (found or numbered):
        raise InputError(f"{place}: holds no Reuters-21578 (*.sgm) or RCV1 (*newsML.xml) file. Try `kb ingest files`.")


def _nltk_article(name: str, text: str) -> Document:
    title, _, body = html.unescape(text).partition("\n")
    text = clean(body)
    if clean(title) in text and not text.endswith("."):  # a news flash: its headline twice, over several lines
        title, body = text[text.index(clean(title)) :], ""
    return Document("reuters", blocks(body, newswire=True), name, clean(title) or None, location=name)


def _sgml_articles(name: str, text: str) -> Iterator[Document | Skipped]:
    line = 1
    for index, article in enumerate(text.split("<REUTERS ")):
        location, line = f"{name}:{line}", line + article.count("\n")
        if not index:
            continue
        number = re.search(r'NEWID="(\d+)"', article)
        if not number or "</REUTERS>" not in article:
            yield Skipped(location, "the article is cut short or has no NEWID.")
            continue
        # An article that the collection's makers could not split up has neither a title nor a body.
        title = _element(article, "TITLE")
        body = _element(article, "BODY") if title else _element(article, "TEXT")
        prose = body.rstrip()
        prose = prose[:-40] + _SIGN_OFF.sub("", prose[-40:])
        date = _sgml_date(_element(article, "DATE"))
        found = blocks(prose, newswire=True)
        yield Document("reuters21578", found, number[1], clean(title) or None, date, location=location)


def _element(article: str, tag: str) -> str:
    return html.unescape(article.partition(f"<{tag}")[2].partition(">")[2].partition(f"</{tag}>")[0])


def _sgml_date(text: str) -> datetime.date | None:
    """From "26-FEB-1987 15:01:01.79". Some of the times are garbled, and `strptime` depends on the locale."""
    try:
        day, month, year = text.split()[0].split("-")
        return datetime.date(int(year), _MONTHS.index(month) + 1, int(day))
    except (ValueError, IndexError):
        return None


def _rcv1_article(name: str, content: bytes) -> Document | Skipped:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False)
    try:
        item = etree.fromstring(content, parser)
        date = datetime.date.fromisoformat(item.get("date", ""))
    except (etree.XMLSyntaxError, ValueError) as error:
        return Skipped(name, f"is not an RCV1 story ({error}).")
    paragraphs = (clean(str(paragraph.xpath("string()"))) for paragraph in item.iterfind("text/p"))
    body = tuple(Block(text) for text in paragraphs if text)
    return Document(
        "rcv1", body, item.get("itemid"), clean(item.findtext("headline") or "") or None, date, location=name
    )
