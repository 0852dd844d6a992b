"""A stream of documents in batches of bounded size."""

from collections.abc import Callable, Iterable, Iterator

from reasoning.batching import in_batches
from reasoning.documents import Document, Skipped
from reasoning.limits import DOCUMENT_CHARACTERS

BATCH_DOCUMENTS = 500
BATCH_CHARACTERS = 120_000

Batch = list[Document]


def usable(items: Iterable[Document | Skipped], skip: Callable[[Skipped], None]) -> Iterator[Document]:
    """What a reader skipped, and documents past the size limit, go to `skip`."""
    for item in items:
        if isinstance(item, Skipped):
            skip(item)
        elif (size := _size(item)) > DOCUMENT_CHARACTERS:
            skip(Skipped(item.location, f"has {size:,} characters, and the limit is {DOCUMENT_CHARACTERS:,}."))
        else:
            yield item


def batched(documents: Iterable[Document]) -> Iterator[Batch]:
    return in_batches(documents, lambda each: max(_size(each), BATCH_CHARACTERS / BATCH_DOCUMENTS), BATCH_CHARACTERS)


def _size(document: Document) -> int:
    texts = (document.title or "", *document.fields.values(), *(block.text for block in document.blocks))
    return sum(map(len, texts))
