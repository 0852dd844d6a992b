"""Reading a Reuters corpus, which on a new machine is the first thing done."""

import contextlib
import threading
from itertools import islice
from pathlib import Path

from kb.sources.resources import nltk_corpus, spacy_model
from kb.sources.reuters import NLTK_ARTICLES, read_reuters
from kb.workflows.ingest.pipeline import ingest
from kb.workflows.ingest.report import IngestReport
from kb.workspace import Workspace
from reasoning.errors import KBError
from reasoning.identity import NO_FILE


def ingest_reuters(
    ws: Workspace, path: str | Path | None, source: str | None, limit: int | None, replace: bool
) -> IngestReport:
    if path is None:
        fetching = threading.Thread(target=_fetch, args=(ws,), daemon=True)
        fetching.start()
        ws.graph.claim()  # meanwhile, Neo4j is downloaded and started
        fetching.join()
    total = limit if path else min(limit or NLTK_ARTICLES, NLTK_ARTICLES)
    articles = islice(read_reuters(path, ws.reporter, source), limit)
    return ingest(ws, [(NO_FILE, articles)], total=total, replace=replace)


def _fetch(ws: Workspace) -> None:
    with contextlib.suppress(KBError):  # the ingest meets the same failure, and reports it
        nltk_corpus("reuters", ws.reporter)
        if ws.model is None:
            spacy_model(ws.reporter)
