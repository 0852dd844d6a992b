"""A backup's node ids to those that the nodes have now."""

from array import array
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from graph.pages import NodeId


class IdMap:
    """It takes 16 bytes a node, since an old id is known by its hash. Add all before looking any up."""

    def __init__(self) -> None:
        self._old, self._new = array("q"), array("q")

    def add(self, old: Sequence[NodeId], new: Sequence[int]) -> None:
        self._old.extend(map(hash, old))
        self._new.extend(new)

    def look_up(self, old: Sequence[NodeId]) -> list[int]:
        known, new = self._sorted
        wanted = np.fromiter(map(hash, old), np.int64, len(old))
        at = known.searchsorted(wanted)
        if (at == len(known)).any() or (known[at] != wanted).any():
            raise ValueError("a relationship points at a missing node")
        return new[at].tolist()

    @cached_property
    def _sorted(self) -> tuple[np.ndarray, np.ndarray]:
        old, new = np.frombuffer(self._old, np.int64), np.frombuffer(self._new, np.int64)
        order = old.argsort()
        old[:], new[:] = old[order], new[order]
        if (old[1:] == old[:-1]).any():
            raise ValueError("two nodes have one id")
        return old, new
