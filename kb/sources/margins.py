"""Running headers, footers and page numbers, told from the body by where they stand and by what repeats."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

MARGIN = 0.085  # of a page's height, at its top and bottom
_MOST_ROWS = 4  # in a header or footer
_GAP = 1.7  # font sizes between two baselines, past which the lines do not belong together
_NEARBY = (-2, -1, 1, 2)  # facing pages may differ, and a header may change with the chapter
_PAGE_NUMBER = re.compile(
    r"[-–—\[( ]*(?:(?:page|p\.|pg\.?) ?)?(\d{1,4}|(?=[ivx])x{0,3}(?:i[xv]|v?i{0,3}))"
    r"(?: ?(?:of|/) ?\d{1,4})?[-–—\]). ]*",
    re.IGNORECASE,
)


class PrintedLine(NamedTuple):
    text: str
    height: float | None = None  # of its baseline, as a share of the page's height; None where it is not known
    size: float = 0.0  # of its font, in the same unit


def body_lines(pages: Sequence[list[PrintedLine]]) -> Iterator[list[str]]:
    """Each page's lines, without its header and footer."""
    edges = [(_rows(page)[::-1], _rows(page)) for page in pages]
    marks = [
        {
            (mark, _level(line))
            for rows in both
            for row in rows[:_MOST_ROWS]
            for line in row
            for mark in _marks(line, number)
        }
        for number, both in enumerate(edges)
    ]
    sizes: Counter[float] = Counter()
    for page in pages:
        for line in page:
            sizes[round(line.size, 4)] += len(line.text)
    most = max(sizes.values(), default=0)
    body_size = max((size for size, count in sizes.items() if 2 * count >= most), default=0.0)
    for number, page in enumerate(pages):
        nearby = set().union(*(marks[number + step] for step in _NEARBY if 0 <= number + step < len(pages)))
        judge = _Judge(number, len(pages), nearby, body_size)
        running = {line for rows in edges[number] for line in judge.running(rows)}
        yield [line.text for line in page if line not in running]


class _Judge(NamedTuple):
    number: int  # from 0
    pages: int
    nearby: set[tuple[str, int]]
    body_size: float

    def running(self, rows: list[list[PrintedLine]]) -> list[PrintedLine]:
        """From one edge inwards: the rows that look like a header, as far as they stand apart from the body."""
        count = 0
        for index, row in enumerate(rows[:_MOST_ROWS]):
            inner = rows[index + 1][0] if index + 1 < len(rows) else None
            apart = inner is not None and abs(_height(row[0]) - _height(inner)) > _GAP * max(row[0].size, inner.size)
            if not all(self._is_running(line, apart) for line in row):
                break
            if apart or _in_margin(row[0]) or _PAGE_NUMBER.fullmatch(row[0].text.strip()):
                count = index + 1
        return [line for row in rows[:count] for line in row]

    def _is_running(self, line: PrintedLine, apart: bool) -> bool:
        text = line.text.strip()
        is_sentence = text.endswith((".", "!", "?")) and text.count(" ") > 2
        is_small = line.size < 0.95 * self.body_size
        if is_sentence and not (_in_margin(line) or is_small):  # two forms may well open with the same sentence
            return False
        if any((mark, _level(line) + step) in self.nearby for mark in _marks(line, self.number) for step in (-1, 0, 1)):
            return True
        if match := _PAGE_NUMBER.fullmatch(text):
            return (apart or _in_margin(line)) and (not text.isdigit() or int(match[1]) <= self.pages + 1)
        # A first page often has no header, so that of a second has nothing to repeat.
        numbered = re.search(rf"^{self.number + 1} [|·•–-] |(?:[|·•–-]|[Pp]age) {self.number + 1}(?: of \d+)?$", text)
        heads = self.number > 0 and is_small and _height(line) > 0.5
        return apart and _in_margin(line) and not is_sentence and bool(numbered or heads)


def _rows(page: list[PrintedLine]) -> list[list[PrintedLine]]:
    """The lines that stand side by side, from the bottom up."""
    placed = sorted((line for line in page if line.height is not None and line.text.strip()), key=_height)
    return [list(row) for _, row in groupby(placed, key=_level)]


def _marks(line: PrintedLine, page: int) -> Iterator[str]:
    """What a running line shares with those of other pages: its text, but for a number that counts with the page."""
    text = "".join(line.text.split())[:300]
    yield text
    spaced = " ".join(line.text.split())[:300]
    for number in re.finditer(r"\d{1,6}", spaced):
        yield f"{spaced[: number.start()]}\0{int(number[0]) - page}\0{spaced[number.end() :]}".replace(" ", "")


def _height(line: PrintedLine) -> float:
    return line.height or 0.0


def _level(line: PrintedLine) -> int:
    return round(_height(line) * 400)


def _in_margin(line: PrintedLine) -> bool:
    return not MARGIN < _height(line) < 1 - MARGIN
