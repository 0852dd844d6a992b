"""Long lists, a page at a time."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from reasoning.errors import InputError

T = TypeVar("T")

LAST_PAGE = 10**9


@dataclass(frozen=True)
class Paged(Generic[T]):
    items: list[T]
    page: int  # counted from 1
    size: int  # of a full page
    total: int  # on all pages


def span_of(page: int, size: int) -> range:
    """The places in the whole list that are on this page."""
    if not 1 <= page <= LAST_PAGE:
        raise InputError(f"Pages are counted from 1, and there is no page {page}.")
    return range((page - 1) * size, page * size)
