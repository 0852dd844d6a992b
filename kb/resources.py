"""Models and data files: found where the user keeps them, else downloaded once into the cache."""

import importlib.util
import os
import shutil
import tarfile
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from graph.cache import cache_folder, cached
from reasoning.errors import MissingDataError
from reasoning.reporting import Reporter

if TYPE_CHECKING:
    from kb.conda import Package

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
        from kb import conda

        reporter.note("Downloading spaCy's English model (13 MB).")
        conda.extract(conda.SPACY_MODEL, folder)

    folder = cached(f"{name}-{version}", "spaCy's English model", fill)
    return str(folder / "site-packages" / name / f"{name}-{version}")


def hub_files(repository: str, checksums: Mapping[str, str], reporter: Reporter) -> Path:
    """A folder with these files of a model on huggingface.co, each pinned by its SHA-256."""
    from reasoning.documents import digest

    def fill(folder: Path) -> None:
        import pooch
        from huggingface_hub import hf_hub_download
        from huggingface_hub.utils import disable_progress_bars, logging

        disable_progress_bars()
        logging.set_verbosity_error()
        for done, (name, checksum) in enumerate(checksums.items()):
            reporter.progress(f"Downloading {repository}", done, len(checksums))
            if pooch.file_hash(str(hf_hub_download(repository, name, local_dir=folder))) != checksum:
                raise MissingDataError(f"Cannot fetch {repository}: {name} does not match its pinned checksum.")
        reporter.progress(f"Downloading {repository}", len(checksums), len(checksums))

    return cached(f"{repository.replace('/', '--')}-{digest(sorted(checksums.items()))[:12]}", repository, fill)


def nltk_corpus(name: str, reporter: Reporter) -> Path:
    """One of `NLTK_CORPORA`, as a zip file (whose members are under `name/`) or an unpacked folder."""
    if found := find_data(f"{name}.zip"):
        return found
    ours = cache_folder() / "nltk_data" / "corpora" / f"{name}.zip"
    if ours.exists():
        return ours
    import nltk

    for folder in nltk.data.path:
        for candidate in (Path(folder, "corpora", f"{name}.zip"), Path(folder, "corpora", name)):
            if candidate.exists():
                return candidate
    cached("nltk_data", "NLTK's Reuters, WordNet and VerbNet", lambda folder: _download_corpora(folder, reporter))
    return ours


def _download_corpora(folder: Path, reporter: Reporter) -> None:
    raise NotImplementedError
