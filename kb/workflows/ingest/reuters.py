"""Reading a Reuters corpus, which on a new machine is the first thing done."""

import threading
from concurrent.futures import Future
from contextvars import copy_context
from itertools import islice
from pathlib import Path

from kb.sources.resources import nltk_corpus, spacy_model
from kb.sources.reuters import NLTK_ARTICLES, read_reuters
from kb.workflows.ingest.pipeline import ingest
from kb.workflows.ingest.report import IngestReport
from kb.workspace import Workspace
from reasoning.identity import NO_FILE


def ingest_reuters(
    ws: Workspace, path: str | Path | None, source: str | None, limit: int | None, replace: bool
) -> IngestReport:
    if path is None:
        fetched = Future[None]()
        threading.Thread(target=copy_context().run, args=(_fetch, ws, fetched), daemon=True).start()
        ws.graph.claim()  # meanwhile, Neo4j is downloaded and started
        fetched.result()
    total = limit if path else min(limit or NLTK_ARTICLES, NLTK_ARTICLES)
    articles = islice(read_reuters(path, ws.reporter, source), limit)
    return ingest(ws, [(NO_FILE, articles)], total=total, replace=replace)


def _fetch(ws: Workspace, fetched: Future[None]) -> None:
    """Not in an executor, whose threads would hold up Ctrl-C until the download ended."""
    try:
        nltk_corpus("reuters", ws.reporter)
        if ws.model is None:
            spacy_model(ws.reporter)
    except BaseException as error:
        fetched.set_exception(error)
    else:
        fetched.set_result(None)
