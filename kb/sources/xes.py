"""An XES event log as the rows of a table, one trace in memory at a time."""

from collections.abc import Iterator
from typing import IO, Any

from lxml import etree

from kb.sources.inputs import InputFile
from kb.sources.streams import check_expansion, codec, expansion_limit, opened
from kb.sources.tables import Record
from reasoning import limits
from reasoning.errors import InputError, LimitError

CASE, ACTIVITY, TIME = "case:concept:name", "concept:name", "time:timestamp"


class _Metered:
    """A file that stops at the limits: on what it unpacks to, and on what lies between two events."""

    def __init__(self, stream: IO[bytes], file: InputFile) -> None:
        self._stream, self._name, self._limit = stream, file.name, expansion_limit(file.path.stat().st_size)
        self._size = self.unused = 0

    def read(self, size: int) -> bytes:
        chunk = self._stream.read(size)
        self._size, self.unused = self._size + len(chunk), self.unused + len(chunk)
        check_expansion(self._size, self._limit, self._name)
        if self.unused > limits.LINE_BYTES:
            raise LimitError(f"{self._name}: goes on for more than {limits.LINE_BYTES:,} bytes with no event.")
        return chunk


def read_xes(file: InputFile, encoding: str | None) -> Iterator[Record]:
    """A row for each event: its attributes, and its trace's after "case:"."""
    events: list[tuple[str, dict[str, str]]] = []
    for element, parent in _elements(file, encoding):
        if _tag(element) == "trace":
            yield from _rows(events, _attributes(element))
            events = []
        elif _tag(parent) == "trace":
            events.append((f"{file.name}:{element.sourceline}", _attributes(element)))
        else:
            raise InputError(f"{file.name}:{element.sourceline}: the event is in no trace, so it has no case.")


def _elements(file: InputFile, encoding: str | None) -> Iterator[tuple[Any, Any]]:
    """Each event and trace once it is whole, with its parent. It is then dropped from the tree."""
    with opened(file.path) as stream:
        source: Any = _Metered(stream, file)
        try:
            for _, element in etree.iterparse(
                source,
                tag=("{*}event", "{*}trace"),
                encoding=encoding and codec(encoding),
                resolve_entities=False,
                no_network=True,
                remove_comments=True,
                remove_pis=True,
            ):
                if (parent := element.getparent()) is not None:
                    yield element, parent
                    parent.remove(element)
                    source.unused = 0
        except (etree.XMLSyntaxError, LookupError) as error:
            cause = " ".join(str(getattr(error, "msg", error)).split())
            raise InputError(f"{file.name}: is not well-formed XES ({cause}).") from error


def _tag(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _attributes(element: Any) -> dict[str, str]:
    """Data frames write an empty cell as a float that is no number."""
    pairs = ((child.get("key"), child.get("value"), child) for child in element)
    return {k: v for k, v, child in pairs if k and v and not (v in ("nan", "NaN") and _tag(child) == "float")}


def _rows(events: list[tuple[str, dict[str, str]]], trace: dict[str, str]) -> Iterator[Record]:
    """A trace with no times is in the file's order."""
    shared = {CASE: ""} | {f"case:{key}": value for key, value in trace.items()}
    timed = any(TIME in event for _, event in events)
    for position, (location, event) in enumerate(events):
        yield Record(location, {ACTIVITY: "", TIME: "" if timed else str(position)} | event | shared)
