"""Pinned data packages from conda-forge."""

import asyncio
import tempfile
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar

import pooch
import requests
from rattler import Client, Gateway
from rattler.package_streaming import download_and_extract

from reasoning.errors import MissingDataError
from reasoning.reporting import Reporter

T = TypeVar("T")


class Package(NamedTuple):
    spec: str
    subdir: Literal["noarch", "linux-64"]
    sha256: str


SPACY_MODEL = Package(
    "spacy-model-en_core_web_sm ==3.8.0", "noarch", "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
)
# It holds only data, so it serves every platform.
NLTK_DATA = Package(
    "nltk_data ==2022.05.27", "linux-64", "d29646b53ef23631c7ce77058ef4523531b31b307e960c5225a4af2c0690ef3e"
)


def download(package: Package, file: Path, reporter: Reporter) -> None:
    """Save the package as it is, for a caller that wants little of it."""
    task = f"Downloading {package.spec.split()[0]}"
    with requests.get(_run(_locate(package)), stream=True, timeout=300) as response, file.open("wb") as out:
        response.raise_for_status()
        total = int(response.headers.get("content-length", 0)) >> 20
        for done, chunk in enumerate(response.iter_content(1 << 20)):
            out.write(chunk)
            reporter.progress(f"{task} (MB)", min(done, total), total or None)
    if pooch.file_hash(str(file)) != package.sha256:
        raise MissingDataError(f"Cannot fetch {package.spec}: it does not match its pinned checksum. Try again.")


def extract(package: Package, folder: Path) -> None:
    _run(download_and_extract(Client(), _run(_locate(package)), folder, bytes.fromhex(package.sha256)))


async def _locate(package: Package) -> str:
    """The package's URL, from the channel's index."""
    with tempfile.TemporaryDirectory() as index:
        found = await Gateway(cache_dir=Path(index)).query(
            ["conda-forge"], [package.subdir], [package.spec], recursive=False
        )
    for record in chain.from_iterable(found):
        if record.sha256 == bytes.fromhex(package.sha256):
            return record.url
    raise MissingDataError(f"conda-forge lists no {package.spec} with the pinned checksum.")


def _run(work: Coroutine[Any, Any, T]) -> T:
    """On a thread of its own, because a notebook's thread already runs an event loop."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()
