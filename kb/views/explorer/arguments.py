"""The values in an address."""

import datetime
from urllib.parse import urlencode

from starlette.datastructures import QueryParams

from reasoning.errors import InputError
from reasoning.scope import Scope


class Arguments:
    """An empty value is none, as a form leaves it."""

    def __init__(self, query: QueryParams) -> None:
        self._query = query

    def __getitem__(self, name: str) -> str:
        if (value := self.get(name)) is None:
            raise InputError(f"The address gives no {name!r}.")
        return value

    def get(self, name: str) -> str | None:
        return self._query.get(name) or None

    def all(self, name: str) -> list[str]:
        return self._query.getlist(name)

    def number(self, name: str) -> int | None:
        try:
            return None if (value := self.get(name)) is None else int(value)
        except ValueError:
            raise InputError(f"{name!r} is a whole number; not {value!r}.") from None

    def day(self, name: str) -> datetime.date | None:
        try:
            return None if (value := self.get(name)) is None else datetime.date.fromisoformat(value)
        except ValueError:
            raise InputError(f"{name!r} is a day, such as 2024-03-14; not {value!r}.") from None

    @property
    def scope(self) -> Scope:
        fields = {column: value for column, _, value in (each.partition("=") for each in self.all("where"))}
        return Scope(self.get("source"), self.day("since"), self.day("until"), fields)


def scope_query(scope: Scope) -> str:
    """What an address ends in to have this scope."""
    pairs = [("source", scope.source), ("since", scope.since), ("until", scope.until)]
    pairs += [("where", f"{column}={value}") for column, value in scope.fields.items()]
    return f"?{urlencode([pair for pair in pairs if pair[1]])}" if scope else ""
