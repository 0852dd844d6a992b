"""Sizes past which input is refused, each set well above real use."""

from reasoning.errors import LimitError

DOCUMENT_CHARACTERS = 5_000_000
SENTENCE_CHARACTERS = 20_000
QUESTION_CHARACTERS = 2_000
LINE_BYTES = 32_000_000
NAME_CHARACTERS = 1_000  # ids and names of sources, stories and readers: an index key holds about 8 kB


def check_length(text: str, limit: int, what: str) -> str:
    """Return `text`, or refuse it when it is longer than `limit`."""
    if len(text) > limit:
        raise LimitError(f"{what} has {len(text):,} characters, and the limit is {limit:,}.")
    return text
