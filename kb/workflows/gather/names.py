"""The `kb names` commands: why spellings are one entity's, and users' declarations that they are or are not."""

from dataclasses import dataclass

from graph.entities import declare_names
from kb.workflows.gather.entities import stored_entity
from kb.workflows.gather.identities import Names
from kb.workspace import Workspace
from reasoning.errors import InputError
from reasoning.gathering.spellings import Join, Reason
from reasoning.limits import NAME_CHARACTERS, check_length
from reasoning.names import entity_key

_EXPLANATIONS: dict[Reason, str] = {
    "declared": "declared the same as {}",
    "spacing": "the letters of {}, spaced otherwise",
    "synonym": "WordNet's other name for {}",
    "wording": "the words of {}, in another order or spelling",
    "alias": "a document gives it as the ticker or acronym of {}",
    "title": "{} with a title",
    "given names": "{} with fewer given names, or initials for them",
    "surname": "the surname of {}",
    "place": "{} without its place",
    "start": "the start of {}",
    "initials": "the initials of {}",
}


@dataclass(frozen=True)
class NameSpelling:
    name: str
    key: str
    mentions: int
    reason: str | None  # one of a few words, such as "surname"; None for the entity's own name
    why: str | None  # the same, in full


@dataclass(frozen=True)
class NameCard:
    name: str
    kind: str | None  # "person", "organisation" or "place"
    mentions: int
    spellings: list[NameSpelling]
    different: list[str]  # names that are declared to be someone else's
    readings: list[str]  # what it may be short for, when it is joined to none of them


def show_name(ws: Workspace, name: str) -> NameCard:
    archive = Names(ws, [check_length(name, NAME_CHARACTERS, "A name")])
    entity, key = stored_entity(ws, archive, name), entity_key(name)
    joined = archive.joining.named(name)
    names = {each.key: each.name for each in joined.spellings} | {joined.spellings[0].key: entity.name}
    reaching = joined.reaching()
    rows = []
    for each in joined.spellings:
        join = reaching.get(each.key)
        why = _explained(join, each.key, names) if join else None
        rows.append(NameSpelling(names[each.key], each.key, each.mentions, join.reason if join else None, why))
    readings = [rival.name for rival in archive.joining.rivals(key)]
    return NameCard(entity.name, entity.kind, entity.mentions, rows, list(entity.others), readings)


def _explained(join: Join, key: str, names: dict[str, str]) -> str:
    """Said of the spelling with this `key`, which may be either end of the join."""
    if join.is_mutual:
        return _EXPLANATIONS[join.reason].format(names[join.other if join.key == key else join.key])
    said = _EXPLANATIONS[join.reason].format(names[join.other] if join.key == key else "this")
    if join.rivals:
        said += f", which has nearly all the mentions of {join.rivals + 1} readings"
    return said if join.key == key else f"{names[join.key]}: {said}"


def declare(ws: Workspace, a: str, b: str, same: bool) -> None:
    """It holds whether or not the archive mentions the names yet, and outlives every ingest and forget."""
    a, b = (" ".join(check_length(name, NAME_CHARACTERS, "A name").split()) for name in (a, b))
    if not all(any(character.isalnum() for character in name) for name in (a, b)):
        raise InputError("A name needs a letter or a digit. Give two names, such as 'Acme Corp' and 'ACME'.")
    if a.casefold() == b.casefold():
        raise InputError(f"Both names are {a!r}. Give two different spellings.")
    declare_names(ws.graph, a, b, same)
