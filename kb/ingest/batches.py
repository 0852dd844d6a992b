"""A stream of documents in batches of bounded size."""

from collections.abc import Callable, Iterable, Iterator

from reasoning.documents import Document, Skipped
from reasoning.limits import DOCUMENT_CHARACTERS

BATCH_DOCUMENTS = 500
BATCH_CHARACTERS = 120_000

Batch = list[Document]


def batched(items: Iterable[Document | Skipped], skip: Callable[[Skipped], None]) -> Iterator[Batch]:
    """What a reader skipped, and documents past the size limit, go to `skip`."""
    batch: Batch = []
    characters = 0
    for item in items:
        if isinstance(item, Skipped):
            skip(item)
            continue
        size = sum(len(block.text) for block in item.blocks) + sum(map(len, (item.title or "", *item.fields.values())))
        if size > DOCUMENT_CHARACTERS:
            skip(Skipped(item.location, f"has {size:,} characters, and the limit is {DOCUMENT_CHARACTERS:,}."))
            continue
        batch.append(item)
        characters += size
        if characters >= BATCH_CHARACTERS or len(batch) >= BATCH_DOCUMENTS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
