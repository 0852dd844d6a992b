"""Pinned data packages from conda-forge."""

import asyncio
from pathlib import Path
from typing import NamedTuple

from rattler import Client, Gateway
from rattler.package_streaming import download_and_extract

from graph.cache import cache_folder
from reasoning.errors import MissingDataError


class Package(NamedTuple):
    spec: str
    subdir: str
    sha256: str


SPACY_MODEL = Package(
    "spacy-model-en_core_web_sm ==3.8.0", "noarch", "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
)
# It holds only data, so it serves every platform.
NLTK_DATA = Package(
    "nltk_data ==2022.05.27", "linux-64", "d29646b53ef23631c7ce77058ef4523531b31b307e960c5225a4af2c0690ef3e"
)


async def locate(package: Package) -> str:
    """The package's URL, from the channel's index."""
    gateway = Gateway(cache_dir=cache_folder() / "conda-index")
    for records in await gateway.query(["conda-forge"], [package.subdir], [package.spec], recursive=False):
        for record in records:
            if record.sha256 == bytes.fromhex(package.sha256):
                return record.url
    raise MissingDataError(f"conda-forge lists no {package.spec} with the pinned checksum.")


def extract(package: Package, folder: Path) -> None:
    async def fetch() -> None:
        await download_and_extract(Client(), await locate(package), folder, bytes.fromhex(package.sha256))

    asyncio.run(fetch())
