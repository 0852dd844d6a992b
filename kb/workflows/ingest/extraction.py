"""Documents to events: the one function that runs here, in local workers and on a cluster."""

import gc
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from kb.workflows.garbage import SELDOM
from reasoning.documents import Document, Skipped
from reasoning.errors import InputError
from reasoning.events import Extraction
from reasoning.reporting import Reporter

if TYPE_CHECKING:
    from kb.language.events.extractor import Extractor

Result = Extraction | Skipped


def extract_batch(documents: Sequence[Document], extractor: "Extractor") -> list[Result]:
    """One result a document. When a batch fails, its documents are read one by one, so a bad one stops no other."""
    try:
        return list(extractor.extract(documents))
    except Exception as error:
        if len(documents) == 1:
            reason = str(error) if isinstance(error, InputError) else f"the extractor failed on it ({error!r})."
            return [Skipped(documents[0].location, reason)]
    return [extract_batch([document], extractor)[0] for document in documents]


def extract_in_worker(documents: Sequence[Document], model: str | None) -> list[Result]:
    return extract_batch(documents, _extractor(model))


@lru_cache(maxsize=1)
def _extractor(model: str | None) -> "Extractor":
    from kb.language.events.extractor import Extractor
    from kb.language.parser.parser import Parser

    gc.set_threshold(SELDOM)
    return Extractor(Parser(model, Reporter()))
