"""spaCy's model and data files: found where the user keeps them, else downloaded once into the cache."""

import importlib.util
import io
import os
import shutil
import tarfile
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from graph.cache import cache_folder, cached
from reasoning.reporting import Reporter

NLTK_CORPORA = ("reuters", "wordnet", "verbnet3")


def find_data(name: str) -> Path | None:
    """The file or folder `name`, at any depth under KB_DATA."""
    folder = os.environ.get("KB_DATA")
    return min(Path(folder).expanduser().rglob(name), default=None) if folder else None


def spacy_model(reporter: Reporter) -> str:
    """What to give `spacy.load` for the default English pipeline. An installed one wins."""
    name, version = "en_core_web_sm", "3.8.0"
    if importlib.util.find_spec(name):
        return name

    def fill(folder: Path) -> None:
        from kb.sources import conda

        reporter.note("Downloading spaCy's English model (13 MB).")
        conda.extract(conda.SPACY_MODEL, folder)

    folder = cached(f"{name}-{version}", "spaCy's English model", fill)
    return str(folder / "site-packages" / name / f"{name}-{version}")


def nltk_corpus(name: str, reporter: Reporter) -> Path:
    """One of `NLTK_CORPORA`, as a zip file (whose members are under `name/`) or an unpacked folder."""
    if found := find_data(f"{name}.zip"):
        return found
    ours = cache_folder() / "nltk_data" / "corpora" / f"{name}.zip"
    if ours.exists():
        return ours
    for folder in _nltk_folders():
        for candidate in (Path(folder, "corpora", f"{name}.zip"), Path(folder, "corpora", name)):
            if candidate.exists():
                return candidate
    cached("nltk_data", "NLTK's Reuters, WordNet and VerbNet", lambda folder: _download_corpora(folder, reporter))
    return ours


def _nltk_folders() -> Iterator[str | Path]:
    """NLTK's search path. Its first entries come before `import nltk`, which takes over a second."""
    yield from filter(None, os.environ.get("NLTK_DATA", "").split(os.pathsep))
    yield Path.home() / "nltk_data"
    import nltk

    yield from nltk.data.path


def open_corpus(name: str, reporter: Reporter) -> Path:
    """The folder of one of `NLTK_CORPORA`. A zip file is unpacked once, or each command would inflate it again."""
    found = nltk_corpus(name, reporter)
    if found.is_dir():
        return found
    stat = found.stat()
    return cached(f"{name}-{stat.st_size}-{stat.st_mtime_ns}", name, partial(shutil.unpack_archive, found)) / name


def _download_corpora(folder: Path, reporter: Reporter) -> None:
    from nltk.downloader import Downloader

    reporter.note("Downloading NLTK's Reuters, WordNet and VerbNet.")
    try:
        downloader = Downloader(download_dir=str(folder))
        downloader.download(list(NLTK_CORPORA), quiet=True, raise_on_error=True, print_error_to=io.StringIO())
    except (OSError, ValueError):
        reporter.note("NLTK's index is unreachable, so they come from conda-forge (496 MB; a few minutes, once).")
        _corpora_from_conda(folder / "corpora", reporter)


def _corpora_from_conda(folder: Path, reporter: Reporter) -> None:
    """Copy our corpora out of the package, each into a zip file like NLTK's own."""
    from kb.sources import conda

    folder.mkdir(exist_ok=True)
    package = folder / "package.tar.bz2"
    conda.download(conda.NLTK_DATA, package, reporter)
    task, total = "Unpacking nltk_data (MB)", package.stat().st_size >> 20
    with ExitStack() as stack:
        zips = {
            name: stack.enter_context(zipfile.ZipFile(folder / f"{name}.zip", "w", zipfile.ZIP_DEFLATED))
            for name in NLTK_CORPORA
        }
        raw = stack.enter_context(package.open("rb"))
        archive = stack.enter_context(tarfile.open(fileobj=raw, mode="r:bz2"))
        wanted: set[str] = set()
        for member in archive:
            reporter.progress(task, raw.tell() >> 20, total)
            if member.name == "info/files":  # the package's own list, which comes first
                listed = _content(archive, member).decode().splitlines()
                wanted = {path for path in listed if _inner(path).partition("/")[0] in zips}
            elif member.name in wanted:
                zips[_inner(member.name).partition("/")[0]].writestr(_inner(member.name), _content(archive, member))
                wanted.remove(member.name)
                if not wanted:  # the gigabytes that remain are of no use to us
                    break
    reporter.progress(task, total, total)
    package.unlink()


def _inner(path: str) -> str:
    return path.partition("/corpora/")[2]


def _content(archive: tarfile.TarFile, member: tarfile.TarInfo) -> bytes:
    file = archive.extractfile(member)
    return file.read() if file else b""
