"""Loading WordNet and VerbOcean into the graph."""

from pathlib import Path

from graph.lexicons import loaded_lexicons, store_lexicon
from kb.language.lexicon.wordnet import read_verb_links
from kb.sources import verbocean
from kb.workflows.failures import Failure
from kb.workflows.loaders import load_wordnet
from kb.workspace import Workspace
from reasoning.errors import MissingDataError

_RETRY_SECONDS = 7 * 24 * 3600


def ingest_wordnet(ws: Workspace) -> int:
    """Store WordNet's links between verbs, and return their number."""
    ws.reporter.progress("Loading WordNet", 0, 1)
    links = read_verb_links(ws.keep(load_wordnet))
    store_lexicon(ws.graph, "wordnet", links)
    ws.reporter.progress("Loading WordNet", 1, 1)
    return len(links)


def ingest_verbocean(ws: Workspace, path: Path | None = None) -> int:
    """Store VerbOcean's relations in place of those of any other copy, and return their number."""
    links = verbocean.read_verbocean(path or verbocean.find_verbocean() or _download())
    ws.reporter.progress("Loading VerbOcean", 0, 1)
    store_lexicon(ws.graph, "verbocean", links)
    ws.reporter.progress("Loading VerbOcean", 1, 1)
    return len(links)


def ensure_wordnet(ws: Workspace) -> None:
    if "wordnet" not in loaded_lexicons(ws.graph):
        ingest_wordnet(ws)


def ensure_lexicons(ws: Workspace) -> None:
    """Load what is not loaded yet. A failed download of VerbOcean gets one note, and no new try for a week."""
    ensure_wordnet(ws)
    if "verbocean" in loaded_lexicons(ws.graph):
        return
    failure = Failure(ws, "verbocean", _RETRY_SECONDS)
    if failure.is_recent() and not verbocean.find_verbocean():
        return
    try:
        ingest_verbocean(ws)
    except MissingDataError as error:
        ws.reporter.note(f"{error} Everything runs without it, but predictions know less.")
        failure.record()


def _download() -> Path:
    try:
        return verbocean.download_verbocean()
    except MissingDataError as error:
        raise MissingDataError(
            f"VerbOcean is missing and cannot be downloaded. Get {verbocean.FILE} and run `kb ingest verbocean PATH`."
        ) from error
