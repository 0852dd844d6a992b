"""The stored documents of which a new one, with no id, may be another version."""

from collections import defaultdict
from collections.abc import Iterator

from graph import documents, items
from graph.documents import ForerunnerSearch, Lookalike
from kb.workspace import Workspace
from reasoning.documents import Document
from reasoning.identity import VARIANT, one_abridges, plain_words

SEARCH_WORDS = 12


class Forerunners:
    def __init__(self, ws: Workspace) -> None:
        self._ws = ws
        self._unplaced: dict[str, bool] = {}  # whether a source holds documents with no record of their file

    def __call__(self, new: list[Document]) -> dict[str, list[str]]:
        found = defaultdict(list)
        for heir, key in (*self._with_other_columns(new), *self._read_otherwise(new)):
            found[heir].append(key)
        return found

    def _with_other_columns(self, new: list[Document]) -> Iterator[tuple[str, str]]:
        """The same text, title and date, from the same file."""
        stems = {document.key: _stem(document.key) for document in new}
        twins = defaultdict(list)
        for item in items.stored(self._ws.graph, (), set(stems.values())).values():
            for place in item.places:
                twins[_stem(item.key), place].append(item.key)
        return ((document.key, key) for document in new for key in twins[stems[document.key], document.place])

    def _read_otherwise(self, new: list[Document]) -> Iterator[tuple[str, str]]:
        """The first release kept no record of files, and its readers took other text from some."""
        if unknown := {document.source for document in new} - self._unplaced.keys():
            self._unplaced |= dict.fromkeys(unknown, False)
            self._unplaced |= dict.fromkeys(documents.with_unplaced(self._ws.graph, unknown), True)
        sought = {document.key: document for document in new if self._unplaced[document.source]}
        searches = [search for document in sought.values() if (search := _search(document))]
        for old in documents.lookalikes(self._ws.graph, searches) if searches else ():
            if _same(sought[old.heir], old):
                yield old.heir, old.key


def _stem(key: str) -> str:
    return key.partition(VARIANT)[0] + VARIANT


def _is_its_source(document: Document) -> bool:
    return document.whole_file and document.source == document.place


def _words(document: Document) -> list[str]:
    return plain_words(" ".join((document.title or "", *(block.text for block in document.blocks))))


def _search(document: Document) -> ForerunnerSearch | None:
    if _is_its_source(document):
        return ForerunnerSearch(document.key, document.source, None)
    longest = sorted({word for word in _words(document)[:200] if len(word) < 100}, key=lambda word: (-len(word), word))
    return ForerunnerSearch(document.key, document.source, " ".join(longest[:SEARCH_WORDS])) if longest else None


def _same(document: Document, old: Lookalike) -> bool:
    if _is_its_source(document):
        return True
    ours, theirs = _words(document), plain_words(" ".join(old.texts))
    if document.whole_file:
        return old.date in (None, document.date) and one_abridges(ours, theirs)
    return old.date == document.date and ours == theirs
