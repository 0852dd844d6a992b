"""VerbOcean (Chklovski and Pantel, 2004): verb pairs mined from the web. It has no licence, so it is never bundled."""

import re
from pathlib import Path

from graph.cache import cache_folder, cached
from kb.sources.resources import find_data
from kb.sources.streams import read_lines
from reasoning.errors import InputError
from reasoning.lexicon import Relation, VerbLink
from reasoning.limits import NAME_CHARACTERS

FILE = "verbocean.unrefined.2004-05-20.txt"
URL = (
    "https://raw.githubusercontent.com/hltfbk/Excitement-Open-Platform/e3dac653decf08ea3f31d9ab8a34c3a46692f72e"
    f"/core/src/main/resources/VerbOcean/{FILE}"
)
SHA256 = "5eeeab2bf958040332b9fcc8c5021dcf676789cdb8ac633fd4b62f5969832a3d"

_RELATIONS: dict[str, Relation] = {
    "happens-before": "HAPPENS_BEFORE",
    "similar": "SIMILAR_TO",
    "opposite-of": "OPPOSITE_OF",
    "stronger-than": "STRONGER_THAN",
    "can-result-in": "CAN_RESULT_IN",
}
_SYMMETRIC = ("similar", "opposite-of")
_VERB = rf"([^\[\]]{{1,{NAME_CHARACTERS}}}?)"
_LINE = re.compile(rf"{_VERB} \[([a-z-]+)\] {_VERB} :: (-?\d+(?:\.\d+)?)")


def find_verbocean() -> Path | None:
    """A copy under KB_DATA or in the cache."""
    downloaded = cache_folder() / "verbocean" / FILE
    return find_data(FILE) or find_data(f"{FILE}.gz") or (downloaded if downloaded.exists() else None)


def download_verbocean() -> Path:
    def fill(folder: Path) -> None:
        import pooch

        pooch.get_logger().setLevel("ERROR")
        pooch.retrieve(URL, f"sha256:{SHA256}", FILE, folder, downloader=pooch.HTTPDownloader(timeout=10))

    return cached("verbocean", "VerbOcean", fill) / FILE


def read_verbocean(path: Path) -> list[VerbLink]:
    """Each relation once, with its best score. A symmetric pair is in alphabetical order."""
    best: dict[tuple[str, str, str], float] = {}
    for number, line in read_lines(path):
        if not line.strip() or line.startswith("#"):
            continue
        if not (match := _LINE.fullmatch(line.strip())):
            raise InputError(f"{path}:{number}: not a VerbOcean line. Each reads 'verb [relation] verb :: score'.")
        first, kind, second, score = match.groups()
        if kind in _SYMMETRIC:
            first, second = sorted((first, second))
        if kind in _RELATIONS:
            best[first, kind, second] = max(float(score), best.get((first, kind, second), float(score)))
    if not best:
        raise InputError(f"{path} holds no VerbOcean relations. Give the path of {FILE}.")
    return [VerbLink(a, _RELATIONS[kind], b, kind, score) for (a, kind, b), score in sorted(best.items())]
