"""The entities of much-mentioned names, kept between pages: working one out reads all its mentions."""

from collections.abc import Iterable

from kb.workflows.gather.entities import Entity, entities_of
from kb.workflows.reuse import reused
from kb.workspace import Workspace

HUB = 300  # mentions


def known_hubs(ws: Workspace) -> dict[str, Entity]:
    """By the names that they were sought under."""
    return reused(ws, "hubs", None, dict)


def entities_by_hubs(ws: Workspace, names: Iterable[str]) -> dict[str, Entity]:
    hubs, asked = known_hubs(ws), sorted(set(names))
    found = entities_of(ws, [name for name in asked if name not in hubs])
    hubs |= {name: entity for name, entity in found.items() if entity.mentions >= HUB}
    return {name: found.get(name) or hubs[name] for name in asked}
