"""Pictures of the archive: a name, a verb, the chains between two names, or an overview."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from kb.results import Evidence
from kb.views.pictures.picture import Edge, Picture, counted
from kb.workflows.browse.contents import Contents
from kb.workflows.browse.names import NameProfile
from kb.workflows.browse.rows import OccurrenceRow, Participant
from kb.workflows.browse.verbs import VerbProfile

if TYPE_CHECKING:
    from kb.workflows.gather.connect import Connection, Step

FEW_NAMES = 4  # a picture with fewer also shows common nouns
PARTIES = 3  # that are drawn for one occurrence
SENTENCES = 6  # for a node that is no occurrence
OWNERS = 4  # of sources, of stories and of readers

_LEFTWARD = ("is entailed by", "happens after")
_PLURALS = {"document": None, "event": None, "sequence": None, "story": "stories", "reader": None}


def name_picture(profile: NameProfile) -> Picture:
    """The name in the middle, its occurrences on both sides, and beyond them the others who take part."""
    rows = profile.occurrences
    summary = f"{counted(profile.mentions, 'mention')}. {_drawn(rows)} {profile.note or ''}"
    picture = Picture(profile.name, " ".join(summary.split()), timeline=profile.timeline)
    middle = picture.add(profile.name, "entity" if profile.named else "noun", _leading(rows))
    others = [[party for party in parties if party.name != profile.name] for parties in _shown_parties(rows)]
    for row, parties, side in zip(rows, others, _sides(others), strict=True):
        event = add_occurrence(picture, row, side)
        acts = any(party.name == profile.name and party.role == "subject" for party in row.parties)
        picture.edges.append(Edge(middle, event) if acts else Edge(event, middle))
        for party in parties[:PARTIES]:
            add_party(picture, event, party, 2 * side)
    return picture


def _sides(parties: Sequence[Sequence[Participant]]) -> list[int]:
    """For each row, -1 or 1. Rows that share a party are on one side, and the sides are kept even."""
    sides: list[int] = []
    placed: dict[str, int] = {}
    for some in parties:
        side = next((placed[party.name] for party in some if party.name in placed), -1 if sum(sides) >= 0 else 1)
        placed = dict.fromkeys((party.name for party in some), side) | placed
        sides.append(side)
    return sides


def verb_picture(profile: VerbProfile) -> Picture:
    """Who does it to what, above its edges to other verbs."""
    edges, doings = verb_edges_picture(profile), doings_picture(profile)
    return Picture(profile.verb, doings.summary, nodes=doings.nodes | edges.nodes, edges=doings.edges + edges.edges)


def doings_picture(profile: VerbProfile) -> Picture:
    """A line for each occurrence, from who does it to the other parties."""
    statuses = ", ".join(f"{events:,} {status}" for status, events in profile.statuses.items())
    summary = f"{f'Its events: {statuses}.' if statuses else ''} {_drawn(profile.occurrences)} {profile.note or ''}"
    picture = Picture(profile.verb, " ".join(summary.split()))
    for row, parties in zip(profile.occurrences, _shown_parties(profile.occurrences), strict=True):
        event = add_occurrence(picture, row, 0)
        for party in parties[:PARTIES]:
            add_party(picture, event, party, -1 if party.role == "subject" else 1)
    return picture


def verb_edges_picture(profile: VerbProfile) -> Picture:
    """What leads to it on the left, and what it leads to on the right."""
    picture = Picture(profile.verb, "Its edges to other verbs.")
    for relation, edges in groupby(profile.relations, lambda edge: edge.relation):
        side = -1 if relation in _LEFTWARD else 1
        middle, label = picture.add(profile.verb, "verb"), picture.add(relation, "relation", column=side)
        picture.edges.append(Edge(middle, label, directed=False))
        for edge in edges:
            evidence = [Evidence(f"{profile.verb} {relation} {edge.verb}", edge.source)]
            other = picture.add(edge.verb, "verb", evidence, (relation, edge.verb), 2 * side)
            picture.edges.append(Edge(label, other))
    return picture


def connection_picture(connection: "Connection") -> Picture:
    """Each chain runs down from the first name to the second."""
    ends = (connection.paths[0][0].names[0], connection.paths[0][-1].names[1]) if connection.paths else ()
    picture = Picture(" and ".join(ends), layout="down")
    for path in connection.paths:
        for at, step in enumerate(path):
            first = picture.add(step.names[0], "entity", step.evidence[:1])
            event = add_occurrence(picture, step, 2 * at + 1)
            last = picture.add(step.names[1], "entity", step.evidence[:1])
            picture.nodes[last].column = max(picture.nodes[last].column, 2 * at + 2)
            picture.edges += (Edge(first, event, directed=False), Edge(event, last, directed=False))
    return picture


def overview(contents: Contents) -> Picture:
    """The most mentioned names and their ties, beside the sources, stories and readers."""
    picture = ties_picture(contents)
    totals = ((contents.counts[plural or f"{noun}s"], noun, plural) for noun, plural in _PLURALS.items())
    held = ", ".join(counted(*total) for total in totals if total[0])
    picture.summary = f"{held}. {picture.summary}" if held else "Nothing is stored yet. Try `kb ingest` or `kb tell`."
    owners = {"source": [each.name for each in contents.sources], "story": contents.stories, "reader": contents.readers}
    for kind, names in owners.items():
        for name in names[:OWNERS]:
            picture.add(name, kind)
    return picture


def ties_picture(contents: Contents) -> Picture:
    """Trees that grow from the most mentioned names. One with no tie is drawn only where there are few."""
    summary = "A line joins each name to the more mentioned one with which it shares most events."
    picture = Picture("Overview", summary if contents.ties else "")
    ties = {tie.names[1]: tie for tie in contents.ties}
    tied = {name for tie in contents.ties for name in tie.names}
    for name in (name for name in contents.names if name.name in tied or len(tied) < FEW_NAMES):
        node = picture.add(name.name, "entity")
        picture.nodes[node].detail = counted(name.times, "mention")
        if tie := ties.get(name.name):
            greater = picture.add(tie.names[0], "entity")
            picture.nodes[node].column = _outward(picture, picture.nodes[greater].column)
            weight = tie.sentences / contents.ties[0].sentences / 2
            picture.edges.append(Edge(greater, node, "", weight, _leading(tie.occurrences), directed=False))
    return picture


def _outward(picture: Picture, column: int) -> int:
    """The next column away from the middle; from the middle itself, on the emptier side."""
    leaning = column or -sum(1 if node.column > 0 else -1 for node in picture.nodes.values() if node.column)
    return column + (1 if leaning >= 0 else -1)


def add_occurrence(picture: Picture, row: "OccurrenceRow | Step", column: int) -> str:
    """Its id is that of the event whose words it has, so that another picture gives it the same."""
    kind = "event" if row.status == "done" else "not a fact"
    event = picture.add(row.text, kind, row.evidence, row.evidence[0].nodes[0], column)
    picture.nodes[event].status, picture.nodes[event].detail = row.status, row.date
    return event


def add_party(picture: Picture, event: str, party: Participant, column: int) -> None:
    """An arrow runs from who acts, and to anyone else."""
    node = picture.add(party.name, "entity" if party.named else "noun", picture.nodes[event].evidence[:1], None, column)
    picture.edges.append(Edge(node, event) if party.role == "subject" else Edge(event, node))


def _shown_parties(rows: Sequence[OccurrenceRow]) -> list[list[Participant]]:
    few = len({party.name for row in rows for party in row.parties if party.named}) < FEW_NAMES
    return [[party for party in row.parties if party.named or few] for row in rows]


def _leading(rows: Iterable[OccurrenceRow]) -> list[Evidence]:
    return [row.evidence[0] for row in rows][:SENTENCES]


def _drawn(rows: Sequence[OccurrenceRow]) -> str:
    return f"The main {len(rows)} occurrences are drawn." if len(rows) > 1 else ""
