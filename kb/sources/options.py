"""What a user can say about their files, where the files do not say it themselves."""

from dataclasses import dataclass
from typing import Literal

from reasoning.errors import InputError

DateOrder = Literal["dmy", "mdy"]


@dataclass(frozen=True)
class ReadOptions:
    """Every choice is found from the file when left as None."""

    format: str | None = None  # an extension such as "csv", for standard input or a file with an unusual name
    encoding: str | None = None  # UTF-8 by default
    date_order: DateOrder | None = None  # which part of 03/04/2024 is the day
    # The columns of documents.
    text_column: str | None = None
    title_column: str | None = None
    date_column: str | None = None
    id_column: str | None = None
    # The columns of an event log.
    case_column: str | None = None
    activity_column: str | None = None
    time_column: str | None = None
    resource_column: str | None = None
    # The columns of dated events, with `date_column` and `id_column`.
    subject_column: str | None = None
    verb_column: str | None = None
    object_column: str | None = None

    def __post_init__(self) -> None:
        if self.date_order not in (None, "dmy", "mdy"):
            raise InputError(f"The date order is dmy or mdy, not {self.date_order!r}.")
