"""HTML as the blocks that a reader sees, for web pages, Markdown and e-mail alike."""

from collections.abc import Iterable, Iterator

from lxml import html

from kb.sources.layout import blocks, clean, gather_tables
from kb.sources.styles import HtmlElement, hidden_elements
from reasoning import limits
from reasoning.documents import Block
from reasoning.errors import LimitError

_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6", "caption", "dt", "summary"})
_INLINE = frozenset(
    "a abbr b bdi bdo big cite code data dfn em font i img ins kbd label mark nobr q s samp small span strike "  # noqa: SIM905
    "strong sub sup time tt u var wbr".split()
)


def parse_page(text: str) -> HtmlElement:
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True)
    page: HtmlElement = html.document_fromstring(text.encode() + b"<p></p>", parser)  # lxml refuses an empty page
    if any(entry.level_name == "FATAL" for entry in parser.error_log):  # it would drop the rest without a word
        raise LimitError(f"its tags are nested more than {limits.MARKUP_NESTING} deep, or its text is too long.")
    # With no <body> tag, the parser leaves elements that are newer than HTML 4, such as <article>, in the head.
    if stray := page.xpath("head/*[not(self::title or self::meta or self::link or self::style or self::script)]"):
        (page if page.find("body") is None else page.find("body"))[:0] = stray
    return page


def empty(elements: Iterable[HtmlElement]) -> None:
    """Leave nothing of each element but the text that follows it."""
    for element in elements:
        element.clear(keep_tail=True)
        element.tag = "span"


def shown(page: HtmlElement) -> HtmlElement:
    """`page`, with what is hidden taken out of it."""
    empty(hidden_elements(page))
    return page


def page_blocks(page: HtmlElement) -> tuple[Block, ...]:
    return gather_tables(loose_blocks(page))


def loose_blocks(element: HtmlElement) -> list[Block]:
    """With each row of a table in a block of its own."""
    return [block for _, block in placed_blocks(element)]


def placed_blocks(element: HtmlElement) -> Iterator[tuple[HtmlElement, Block]]:
    """Each block, with the element that holds it."""
    for part in _parts(element):
        if not isinstance(part, Block):
            yield from placed_blocks(part)
        elif part.text.strip("| "):
            yield element, part


def _parts(element: HtmlElement) -> Iterator[Block | HtmlElement]:
    """An element's own blocks, and the children that have theirs."""
    if element.tag in _HEADINGS:
        yield Block(clean(_text(element)), "heading")
    elif element.tag == "pre":
        if element.find("code") is None:
            yield from blocks(_text(element))
        else:  # code is searched, as a table is, and not parsed
            yield from (Block(clean(line), "table") for line in element.text_content().splitlines())
    elif len(cells := _data_cells(element)) > 1:
        yield Block(" | ".join(clean(_text(cell)) for cell in cells), "table")
    else:
        text = [_spaced(element.text)]
        for child in element:
            if child.tag == "br" or all(part.tag in _INLINE for part in child.iter()):
                text.append(_text(child))
            else:
                yield from blocks("".join(text))
                yield child
                text = []
            text.append(_spaced(child.tail))
        yield from blocks("".join(text))


def _data_cells(element: HtmlElement) -> list[HtmlElement]:
    """Those of a table's row, unless the table only lays out the page."""
    if element.tag != "tr" or element.xpath(".//table | */p[2]"):
        return []
    return [cell for cell in element if cell.tag != "span"]


def _text(element: HtmlElement) -> str:
    own = "\n" if element.tag == "br" else (element.text or "") if element.tag == "pre" else _spaced(element.text)
    return own + "".join(_text(child) + _spaced(child.tail) for child in element)


def _spaced(text: str | None) -> str:
    """In the source, a line break is only a space."""
    return (text or "").replace("\n", " ")
