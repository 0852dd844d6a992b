"""`--batch`: JSON Lines in, and one JSON line out for each, in order."""

import contextlib
import io
import json
import select
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from kb.sources.streams import opened
from kb.views.terminal import as_json, print_lines
from reasoning import limits
from reasoning.errors import InputError

CHUNK_BYTES = 4 << 20
PAUSE_SECONDS = 0.005  # a writer that pauses this long may be waiting for its answers

Request = tuple[Any, ...]
Work = Callable[[list[Request]], Sequence[Any]]


def run_batch(path: Path, required: Sequence[str], optional: Sequence[str], work: Work, most: int = 1000) -> None:
    """`work` gets the values of the lines that have arrived, at `most` so many at a time."""
    for lines in _arrivals(path):
        for start in range(0, len(lines), most):
            requests = [_request(line, required, optional) for line in lines[start : start + most]]
            results = iter(_results(work, [request for request in requests if isinstance(request, tuple)]))
            print_lines(as_json(next(results) if isinstance(request, tuple) else request) for request in requests)


def _arrivals(path: Path) -> Iterator[list[bytes]]:
    """Whole lines as they arrive, so that a program on a pipe can take turns with us. An overlong line is cut."""
    stream: Any
    with contextlib.nullcontext(sys.stdin.buffer) if str(path) == "-" else opened(path) as stream:
        partial = bytearray()
        while chunk := _chunk(stream):
            first, *rest = chunk.split(b"\n")
            if len(partial) <= limits.LINE_BYTES:
                partial += first
            if rest:
                yield [line for line in (bytes(partial), *rest[:-1]) if line.strip()]
                partial = bytearray(rest[-1])
        if partial.strip():
            yield [bytes(partial)]


def _chunk(stream: Any) -> bytes:
    """Wait for something, then take all that keeps coming: a pipe holds little at a time."""
    chunk = bytearray(stream.read1(CHUNK_BYTES))
    with contextlib.suppress(io.UnsupportedOperation):  # a stream in memory gives all at once
        while (
            sys.platform != "win32"
            and 0 < len(chunk) < CHUNK_BYTES
            and select.select([stream], [], [], PAUSE_SECONDS)[0]
        ):
            if not (more := stream.read1(CHUNK_BYTES)):
                break
            chunk += more
    return bytes(chunk)


def _request(line: bytes, required: Sequence[str], optional: Sequence[str]) -> Request | dict[str, str]:
    if len(line) > limits.LINE_BYTES:
        return {"error": f"The line is longer than the limit of {limits.LINE_BYTES:,} bytes."}
    try:
        values = json.loads(line)
    except (ValueError, RecursionError) as error:
        return {"error": f"The line is not valid JSON: {error}."}
    if not isinstance(values, dict):
        return {"error": "The line is not a JSON object."}
    for key in (*required, *optional):
        if not isinstance(values.get(key), str) and (key in required or values.get(key) is not None):
            return {"error": f'"{key}" is missing or not a string.'}
    return tuple(values.get(key) for key in (*required, *optional))


def _results(work: Work, requests: list[Request]) -> Sequence[Any]:
    """A request that is refused costs the others nothing."""
    try:
        return work(requests) if requests else []
    except InputError as error:
        if len(requests) == 1:
            return [{"error": str(error)}]
    middle = len(requests) // 2
    return [*_results(work, requests[:middle]), *_results(work, requests[middle:])]
