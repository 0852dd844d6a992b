"""A log's process map as a picture."""

from collections.abc import Sequence

from graph.browsing.documents import ProcessMove
from kb.results import Evidence
from kb.views.logs import duration
from kb.views.pictures.picture import Edge, Picture, counted
from kb.workflows.browse.processes import ProcessMap
from kb.workflows.browse.spellings import CountedTerm

START, END = "Start", "End"
COMMON = 0.05  # of a move or a step, as a share of the commonest


def process_picture(title: str, process: ProcessMap) -> Picture:
    """An arrow has how often one step followed the other, and the median wait. A step that repeats says so itself."""
    summary = (
        "An arrow gives how often one step followed the other, and the median wait. ↻ is a repeat."
        if process.moves
        else ""
    )
    picture = Picture(title, " ".join(filter(None, (summary, process.note))), layout="down")
    for activity in process.activities:
        picture.nodes[picture.add(activity.name, "step")].detail = counted(activity.times, "time")
    for move in process.moves:
        if move.earlier is not None and move.earlier == move.later:
            node = picture.nodes[picture.add(move.earlier, "step", _cases(move))]
            node.detail = f"{node.detail}\n↻ {_label(move, ' · ')}"
    moves = [move for move in process.moves if move.earlier != move.later]
    for move, rarity in zip(moves, _rarities(moves, process.activities), strict=True):
        earlier = picture.add(START, "end") if move.earlier is None else picture.add(move.earlier, "step")
        later = picture.add(END, "end") if move.later is None else picture.add(move.later, "step")
        picture.edges.append(
            Edge(earlier, later, _label(move), move.times / moves[0].times, _cases(move), rarity=rarity)
        )
    return picture


def _rarities(moves: Sequence[ProcessMove], activities: Sequence[CountedTerm]) -> list[int]:
    """0 for the moves that are always drawn: the common ones, and each common step's likeliest way in and out."""
    steps = [None, *(each.name for each in activities if each.times >= COMMON * activities[0].times)]
    ways = {("in", step) for step in steps} | {("out", step) for step in steps}
    rarities, rarest = [], 0
    for move in moves:
        own = {("out", move.earlier), ("in", move.later)}
        is_rare = move.times < COMMON * moves[0].times and ways.isdisjoint(own)
        ways, rarest = ways - own, rarest + is_rare
        rarities.append(rarest if is_rare else 0)
    return rarities


def _label(move: ProcessMove, separator: str = "\n") -> str:
    return f"{move.times:,}" + ("" if move.wait_seconds is None else separator + duration(move.wait_seconds))


def _cases(move: ProcessMove) -> list[Evidence]:
    return [Evidence(f"{move.earlier or START} → {move.later or END}", name, source) for name, source in move.cases]
