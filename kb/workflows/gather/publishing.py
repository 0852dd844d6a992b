"""Joins written out as `Cache` nodes, for Cypher users. kb itself never reads them."""

from functools import partial

from graph.entities import IdentityRow, all_names, replace_identities, stale_identities
from kb.workflows.gather.entities import described
from kb.workflows.gather.identities import Names
from kb.workspace import Workspace
from reasoning.names import entity_key


def publish_joins(ws: Workspace) -> None:
    """A `JoinedName` for each entity with several stored spellings, unless those in the graph are up to date."""
    if not (stamp := stale_identities(ws.graph)):
        return
    names = list(all_names(ws.graph))
    archive = Names(ws, names)
    joined = (archive.joining.entity(entity_key(name)) for name in names)
    several = {each.spellings[0].name: each for each in joined if sum(s.stored for s in each.spellings) > 1}
    rows: list[IdentityRow] = []
    for name, entity in described(ws, archive, list(several)).items():
        reasons = {key: join.reason for key, join in several[name].reaching().items()}
        rows.append((entity.name, entity.kind, [(key, reasons.get(key)) for key in entity.keys]))
    ws.graph.atomically(partial(replace_identities, rows=rows, stamp=stamp))
