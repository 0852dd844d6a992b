"""A fit: parameters drawn from memory, with an index that says which parts of memory lie near a vector."""

import io
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from graph.memory_cache import StoredCell
from reasoning.errors import ServerError
from reasoning.prediction.vectors import Floats, Indexes, largest, partition, quantize, unit

SEARCHED = 2_500  # entries: the nearest cells are read until they hold this many, and twice the number wanted

ReadCells = Callable[[Sequence[int]], Mapping[int, StoredCell]]


class FitReplacedError(ServerError):
    """What was stored for prediction was replaced, or found out of date, while it was in use."""

    def __init__(self) -> None:
        super().__init__("Memory keeps changing while it is read. Try again when other writers are done.")


class Neighbours(NamedTuple):
    rows: Indexes  # nearest first
    similarities: Floats


@dataclass
class Fit:
    """It holds no edge: those are read from the graph."""

    values: dict[str, Any] = field(default_factory=dict)  # numbers, and lists of numbers or words
    arrays: dict[str, np.ndarray] = field(default_factory=dict)
    cells: list[StoredCell] = field(default_factory=list)  # of a new fit; a stored one reads them as needed
    read_cells: ReadCells | None = None
    entries: dict[int, str] = field(default_factory=dict)  # steps or verbs by row, as far as they have been read

    @classmethod
    def stored(cls, properties: dict[str, Any], read_cells: ReadCells) -> "Fit":
        return cls(properties, dict(np.load(io.BytesIO(properties.pop("arrays")))), read_cells=read_cells)

    def properties(self) -> dict[str, Any]:
        packed = io.BytesIO()
        np.savez(packed, allow_pickle=False, **self.arrays)
        return self.values | {"arrays": packed.getvalue()}

    def index(self, entries: Sequence[str], vectors: Floats) -> None:
        centres, cells = partition(vectors)
        self.arrays |= {"centres": centres, "starts": np.cumsum([0, *map(len, cells)])}
        self.cells = [(json.dumps([entries[row] for row in cell]), quantize(vectors[cell]).tobytes()) for cell in cells]

    @property
    def size(self) -> int:
        return int(self.arrays["starts"][-1]) if "starts" in self.arrays else 0

    @cached_property
    def vectors(self) -> Floats:
        """By row. Those of cells that were never read stay zero, and take no memory."""
        return np.zeros((self.size, self.arrays["centres"].shape[1]), dtype=np.float32)

    def all_entries(self) -> list[str]:
        self._load(range(len(self.arrays["centres"])))
        return [self.entries[row] for row in sorted(self.entries)]

    def nearest(self, queries: Floats, most: int) -> list[Neighbours]:
        starts = self.arrays["starts"]
        probes = []
        for query in queries:
            cells = np.argsort(-(self.arrays["centres"] @ query), kind="stable")
            probes.append(cells[: np.searchsorted(np.diff(starts)[cells].cumsum(), SEARCHED + 2 * most) + 1])
        self._load(sorted({int(cell) for cells in probes for cell in cells}))
        found = []
        for query, cells in zip(queries, probes, strict=True):
            rows = np.concatenate([np.arange(starts[cell], starts[cell + 1]) for cell in cells])
            similarities = np.concatenate([self.vectors[starts[cell] : starts[cell + 1]] @ query for cell in cells])
            best = largest(similarities, most)
            best = best[similarities[best] > 0]
            found.append(Neighbours(rows[best], similarities[best]))
        return found

    def _load(self, numbers: Sequence[int]) -> None:
        starts = self.arrays["starts"]
        missing = [number for number in numbers if starts[number] not in self.entries]
        if not missing:
            return
        cells = self.read_cells(missing) if self.read_cells else {number: self.cells[number] for number in missing}
        if len(cells) < len(missing):
            raise FitReplacedError
        for number, (entries, packed) in cells.items():
            start, end = starts[number : number + 2].tolist()
            self.vectors[start:end] = unit(np.frombuffer(packed, np.int8).reshape(end - start, -1).astype(np.float32))
            self.entries.update(enumerate(json.loads(entries), start))  # last, since another thread may be looking
