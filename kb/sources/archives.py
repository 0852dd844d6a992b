"""The files in a folder, zip or tar, in natural order. A member's name never becomes a path on disk."""

import io
import lzma
import os
import re
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from kb.sources.streams import check_expansion, expansion_limit, read_bytes, read_whole
from reasoning import limits
from reasoning.errors import InputError, LimitError

_TARS = (".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")
_DAMAGED = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError)

Member = tuple[str, bytes]


def natural(name: str) -> list[str | int]:
    """A sort key under which "9" comes before "10"."""
    return [int(part) if index % 2 else part for index, part in enumerate(re.split("([0-9]{1,18})", name))]


def files_under(path: Path) -> Iterator[Path]:
    """`path` itself, or the files below it, leaving out hidden ones and Office's lock files."""
    if not path.is_dir():
        yield path
        return
    for folder, folders, names in os.walk(path, onerror=_unreadable):
        folders[:] = sorted((name for name in folders if not name.startswith((".", "__MACOSX"))), key=natural)
        yield from (Path(folder, name) for name in sorted(names, key=natural) if not name.startswith((".", "~$")))


def _unreadable(error: OSError) -> None:
    raise InputError(f"{error.filename}: cannot be read ({error.strerror}).")


def require_path(path: str | Path) -> Path:
    found = Path(path).expanduser()
    if not found.exists():
        raise InputError(f"{path}: no such file or folder.")
    return found


def members(path: str | Path) -> Iterator[Member]:
    """Each file's name and content, with archives opened."""
    for file in files_under(require_path(path)):
        if _is_archive(file.name):
            with file.open("rb") as stream:
                yield from _Unpacker(file).unpack(str(file), stream, 1)
        else:
            yield str(file).removesuffix(".gz"), read_bytes(file)


def check_zip(stream: IO[bytes], where: object) -> IO[bytes]:
    """For a format that is a zip inside, which a library will unpack into memory."""
    with zipfile.ZipFile(stream) as archive:
        if sum(info.file_size for info in archive.infolist()) > limits.FILE_BYTES:
            raise LimitError(f"{where}: unpacks to more than the limit of {limits.FILE_BYTES:,} bytes.")
    return stream


def _is_archive(name: str) -> bool:
    return name.lower().endswith((".zip", *_TARS))


class _Unpacker:
    """Counts what one file unpacks to, through every level of nesting."""

    def __init__(self, file: Path) -> None:
        self._file, self._size, self._limit = file, 0, expansion_limit(file.stat().st_size)

    def unpack(self, name: str, stream: IO[bytes], depth: int) -> Iterator[Member]:
        if depth > limits.ARCHIVE_NESTING:
            raise LimitError(f"{name}: archives are nested more than {limits.ARCHIVE_NESTING} deep.")
        try:
            for inner, content in self._zip(stream) if name.lower().endswith(".zip") else self._tar(stream):
                if _is_archive(inner):
                    yield from self.unpack(f"{name}/{inner}", io.BytesIO(content), depth + 1)
                elif not inner.rpartition("/")[2].startswith("."):
                    yield f"{name}/{inner}", content
        except _DAMAGED as error:
            raise InputError(f"{name}: is not a whole archive ({str(error).splitlines()[0]}).") from error

    def _count(self, size: int) -> None:
        self._size += size
        check_expansion(self._size, self._limit, self._file)

    def _zip(self, stream: IO[bytes]) -> Iterator[Member]:
        with zipfile.ZipFile(stream) as archive:
            self._count(sum(info.file_size for info in archive.infolist()))
            for name in sorted((name for name in archive.namelist() if not name.endswith("/")), key=natural):
                with archive.open(name) as file:
                    yield name, read_whole(file, f"{self._file}/{name}")

    def _tar(self, stream: IO[bytes]) -> Iterator[Member]:
        """A compressed tar reads only forwards, so its members wait in one scratch file until all names are known."""
        places = []
        with tarfile.open(fileobj=stream) as archive, tempfile.TemporaryFile() as spool:
            while info := archive.next():
                self._count(info.size + tarfile.BLOCKSIZE)
                if info.isfile() and (file := archive.extractfile(info)):
                    places.append((info.name, spool.tell(), spool.write(read_whole(file, f"{self._file}/{info.name}"))))
                archive.members.clear()  # type: ignore[attr-defined]  # else it keeps a record of every member
            for name, offset, size in sorted(places, key=lambda place: natural(place[0])):
                spool.seek(offset)
                yield name, spool.read(size)
