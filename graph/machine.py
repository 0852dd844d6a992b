"""How much memory this process may use: the machine's, or less in a container or another control group."""

from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import psutil

_PROCESS = Path("/proc/self")
_LIMIT_FILES = ("memory.max", "memory.high", "memory.limit_in_bytes")  # two of cgroup v2, and that of v1
_HELD = ("anon", "total_rss")  # in `memory.stat` of v2 and v1: what cannot be reclaimed, as cached files can


class MachineMemory(NamedTuple):
    total: int  # bytes
    available: int


def usable_memory(process: Path = _PROCESS) -> MachineMemory:
    """The least that the machine and each control group around `process`, a folder of /proc, allow."""
    machine = psutil.virtual_memory()
    total, available = machine.total, machine.available
    for group in _groups(process):
        limits = [int(line) for name in _LIMIT_FILES for line in _lines(group / name) if line.isdecimal()]
        if limits:
            held = sum(int(value) for key, value in map(str.split, _lines(group / "memory.stat")) if key in _HELD)
            total, available = min(total, *limits), min(available, max(min(limits) - held, 0))
    return MachineMemory(total, available)


def _groups(process: Path) -> Iterator[Path]:
    """The folders of the process's memory group and of all above it that it can see. See cgroups(7)."""
    paths = {}
    for line in _lines(process / "cgroup"):
        _, controllers, path = line.split(":", 2)
        if not controllers or "memory" in controllers.split(","):
            paths["cgroup" if controllers else "cgroup2"] = PurePosixPath(path)
    for line in _lines(process / "mountinfo"):
        mount, _, filesystem = line.partition(" - ")
        if own := paths.get(filesystem.partition(" ")[0]):
            root, folder = mount.split()[3:5]  # a container's mount may begin at its own group
            inner = own.relative_to(root) if own.is_relative_to(root) else PurePosixPath()
            yield from (Path(folder, part) for part in (inner, *inner.parents))


def _lines(path: Path) -> list[str]:
    try:
        return path.read_text(encoding="utf-8", errors="replace").splitlines()
    except OSError:
        return []
