"""Pictures of the archive: an entity, a verb, or an overview."""

import datetime
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain
from statistics import mean

from graph import pictures, status
from graph.pictures import Around, Hub, Spoke, StatedEvent
from kb.results import Evidence
from kb.sources.archives import natural
from kb.views.pictures.picture import COLUMN_GAP, Edge, Picture
from kb.workflows.gather.entities import entities_of
from kb.workspace import Workspace
from reasoning.precedence import UNEVENTFUL

ROWS = 14  # on each side of the middle
SENTENCES = 4  # for each row
HUBS = 16
HUB_LINKS = 20
OWNERS = 4  # of sources, of stories and of readers

Group = list[Spoke]


def entity_picture(ws: Workspace, around: Around) -> Picture:
    """What is done to it on the left, and what it does on the right. Like events share a node."""
    sides = _strongest(_with_usual_names(ws, around.parts), by_verb=True)
    picture, stated, middle = _begin(ws, around, "entity", sides)
    for outward, groups in sides.items():
        sign, rows, others = 1 if outward else -1, [], defaultdict(list)
        for group in groups:
            part, evidence = group[0], _evidence(group, stated)
            event = picture.add(_caption(group), "event" if _is_fact(part) else "not a fact", evidence, part.event)
            rows.append(event)
            _link(picture, middle, event, outward, group, around)
            _note_times(picture, event, group, stated)
            if part.other is not None:
                others[picture.add(part.other, "entity", evidence, (outward, part.other))].append(event)
        picture.place(rows, sign)
        for other, events in others.items():
            heights = (position[1] for event in events if (position := picture.nodes[event].position))
            picture.nodes[other].position = (2 * sign * COLUMN_GAP, mean(heights))
            picture.edges += (Edge(*((event, other) if outward else (other, event))) for event in events)
    return _finish(picture, stated)


def verb_picture(ws: Workspace, around: Around) -> Picture:
    """Its subjects and what happens before it on the left; its objects and what happens after on the right."""
    sides = _strongest(_with_usual_names(ws, around.parts), by_verb=False)
    picture, stated, middle = _begin(ws, around, "verb", sides)
    ordered = pictures.verb_order(ws.graph, around.name, 3)
    for outward, groups in sides.items():
        rows = []
        for group in groups:
            name = f"{group[0].other} ×{len(group)}" if len(group) > 1 else str(group[0].other)
            rows.append(picture.add(name, "entity", _evidence(group, stated), (outward, name)))
            _link(picture, middle, rows[-1], outward, group, around)
            _note_times(picture, rows[-1], group, stated)
        for later, name, source in ordered:
            if later == outward:
                text = " happens before ".join((around.name, name) if later else (name, around.name))
                rows.append(picture.add(name, "later verb" if later else "earlier verb", [Evidence(text, source)]))
                picture.edges.append(Edge(*((middle, rows[-1]) if later else (rows[-1], middle))))
        picture.place(rows, 1.5 if outward else -1.5)
    return _finish(picture, stated)


def _with_usual_names(ws: Workspace, parts: list[Spoke]) -> list[Spoke]:
    usual = entities_of(ws, (part.other for part in parts if part.named and part.other))
    return [part._replace(other=usual[part.other].name) if part.named and part.other else part for part in parts]


def _strongest(parts: Iterable[Spoke], by_verb: bool) -> dict[bool, list[Group]]:
    """For each side, the groups of like events that say most: frequent, about a name, and not mere reporting."""
    groups: dict[tuple, Group] = defaultdict(list)
    for part in parts:
        groups[part[1:] if by_verb else (part.outward, part.other)].append(part)

    def strength(group: Group) -> tuple[float, str]:
        part = group[0]
        weight = (3 if part.named else 1 if part.other else 0.1) * (0.1 if part.verb in UNEVENTFUL else 1)
        return -len(group) * weight * (0.4 if part.role else 1), part.verb

    sides = {}
    for outward in (False, True):
        best = sorted((group for group in groups.values() if group[0].outward == outward), key=strength)[:ROWS]
        rank = {group[0].other: row for row, group in reversed(list(enumerate(best)))}
        sides[outward] = sorted(best, key=lambda group: rank[group[0].other])  # so that no edges cross
    return sides


def _begin(
    ws: Workspace, around: Around, kind: str, sides: Mapping[bool, list[Group]]
) -> tuple[Picture, dict[str, StatedEvent], str]:
    groups = list(chain.from_iterable(sides.values()))
    stated = pictures.stated_events(ws.graph, (part.event for group in groups for part in group[:SENTENCES]))
    shown = len({part.event for group in groups for part in group})
    total = around.total if len(around.parts) >= pictures.SAMPLE else len({part.event for part in around.parts})
    summary = f"{total:,} event{'' if total == 1 else 's'}."
    if total > shown:
        summary += f" The strongest {shown:,} are drawn, and {total - shown:,} left out; `kb events` lists them all."
    picture = Picture(around.name, summary, reporter=ws.reporter)
    middle = picture.add(around.name, kind, [e for group in groups for e in _evidence(group[:1], stated)], "middle")
    picture.place([middle], 0)
    return picture, stated, middle


def _link(picture: Picture, middle: str, node: str, outward: bool, group: Group, around: Around) -> None:
    weight = math.log(len(group)) / math.log(len(around.parts) + 1)
    picture.edges.append(Edge(*((middle, node) if outward else (node, middle)), weight=weight))


def _is_fact(part: Spoke) -> bool:
    return part.modality == "actual" and not part.negated


def _caption(group: Group) -> str:
    """Such as "not sell … to (planned) ×3"."""
    part = group[0]
    words = ["not"] * part.negated + [part.verb] + ([f"… {part.role}"] if part.role else [])
    return " ".join(
        words + [f"({part.modality})"] * (part.modality != "actual") + [f"×{len(group)}"] * (len(group) > 1)
    )


def _evidence(group: Group, stated: Mapping[str, StatedEvent]) -> list[Evidence]:
    return [
        evidence_of(stated[part.event], None if _is_fact(part) else "negated" if part.negated else part.modality)
        for part in group[:SENTENCES]
        if part.event in stated
    ]


def evidence_of(event: StatedEvent, label: str | None = None) -> Evidence:
    return Evidence(
        event.sentence, event.document, event.source, event.date, label, nodes=(event.id,), precision=event.precision
    )


def _note_times(picture: Picture, node: str, group: Group, stated: Mapping[str, StatedEvent]) -> None:
    picture.timeline += ((node, stated[item.nodes[0]].name, item) for item in _evidence(group, stated))


def _finish(picture: Picture, stated: Mapping[str, StatedEvent]) -> Picture:
    """Put the timeline in order, each event once. Undated events follow the numbers in their documents' ids."""

    def when(entry: tuple[str, str, Evidence]) -> tuple:
        event = stated[entry[2].nodes[0]]
        numbers = natural(event.document)[1::2]
        return event.date or datetime.date.max, event.source, numbers, event.document, event.position

    picture.timeline = sorted({entry[2].nodes: entry for entry in picture.timeline}.values(), key=when)
    return picture


def _joined_hubs(ws: Workspace, hubs: list[Hub]) -> list[Hub]:
    """One for each entity, under its usual name."""
    entities = entities_of(ws, (hub.name for hub in hubs if hub.named))
    usual = {hub.name: entities[hub.name].name if hub.named else hub.name for hub in hubs}
    joined: dict[str, Hub] = {}
    for hub in hubs:
        name = usual[hub.name]
        first = joined.setdefault(name, hub._replace(name=name, links=[]))
        first.links.extend((usual[other], event) for other, event in hub.links if usual[other] != name)
    return list(joined.values())


def overview(ws: Workspace) -> Picture:
    """The most mentioned entities in a ring, beside the sources, stories and readers."""
    counts, hubs = status.counts(ws.graph), _joined_hubs(ws, pictures.hubs(ws.graph, HUBS))
    held = [
        f"{counts[name]:,} {name}"
        for name in ("documents", "events", "sequences", "stories", "readers")
        if counts[name]
    ]
    summary = f"{', '.join(held)}." if held else "Nothing is stored yet. Try `kb ingest` or `kb tell`."
    if counts["entities"] > len(hubs):
        summary += (
            f" The {len(hubs)} most mentioned entities are drawn, and {counts['entities'] - len(hubs):,} left out."
        )
    picture = Picture("Overview", summary, reporter=ws.reporter)
    links: dict[tuple[str, str], list[str]] = defaultdict(list)
    for hub in hubs:
        for other, event in hub.links:
            links[min(hub.name, other), max(hub.name, other)].append(event)
    strongest = sorted(links.items(), key=lambda link: (-len(link[1]), link[0]))[:HUB_LINKS]
    wanted = chain(*(hub.events for hub in hubs), *(events[:SENTENCES] for _, events in strongest))
    stated = pictures.stated_events(ws.graph, wanted)

    def evidence(events: Iterable[str]) -> list[Evidence]:
        return [evidence_of(stated[event]) for event in events if event in stated]

    for index, hub in enumerate(hubs):
        angle = 2 * math.pi * (index + 0.5) / len(hubs)
        node = picture.nodes[picture.add(hub.name, "entity", evidence(hub.events))]
        node.position = (420 * math.sin(angle), -300 * math.cos(angle))
    for (a, b), events in strongest:
        weight = len(events) / len(strongest[0][1])
        picture.edges.append(Edge(f"entity:{a}", f"entity:{b}", "", weight, evidence(events), False, sideways=False))
    names = status.names(ws.graph, OWNERS)
    kinds = {"sources": "source", "stories": "story", "readers": "reader"}
    owners = [(name, kind) for plural, kind in kinds.items() for name in names[plural]]
    picture.place([picture.add(name[-40:], kind, [Evidence(name, kind)], name) for name, kind in owners], -2.7)
    return picture
