"""Users' declarations that two names are one entity's, or two entities'."""

from graph.entities import declare_names
from kb.workspace import Workspace
from reasoning.errors import InputError
from reasoning.limits import NAME_CHARACTERS, check_length


def declare(ws: Workspace, a: str, b: str, same: bool) -> None:
    """It holds whether or not the archive mentions the names yet, and outlives every ingest and forget."""
    a, b = (" ".join(check_length(name, NAME_CHARACTERS, "A name").split()) for name in (a, b))
    if not all(any(character.isalnum() for character in name) for name in (a, b)):
        raise InputError("A name needs a letter or a digit. Give two names, such as 'Acme Corp' and 'ACME'.")
    if a.casefold() == b.casefold():
        raise InputError(f"Both names are {a!r}. Give two different spellings.")
    declare_names(ws.graph, a, b, same)
