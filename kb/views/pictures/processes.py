"""A log's process map as a picture."""

from collections.abc import Sequence

from graph.browsing.documents import ProcessMove
from kb.results import Evidence
from kb.views.logs import duration
from kb.views.pictures.picture import Edge, Picture, counted
from kb.workflows.browse.processes import ProcessMap

START, END = "Start", "End"
COMMON, RARE = 0.1, 0.01  # as shares of the commonest move


def process_picture(title: str, process: ProcessMap) -> Picture:
    """An arrow has how often one step followed the other, and the median wait. A step that repeats says so itself."""
    summary = "An arrow gives how often one step followed the other, and the median wait." if process.moves else ""
    picture = Picture(title, " ".join(filter(None, (summary, process.note))), layout="down")
    for activity in process.activities:
        picture.nodes[picture.add(activity.name, "step")].detail = counted(activity.times, "time")
    for move in process.moves:
        if move.earlier is not None and move.earlier == move.later:
            node = picture.nodes[picture.add(move.earlier, "step", _cases(move))]
            node.detail = f"{node.detail}\nrepeated: {_label(move)}"
    moves = [move for move in process.moves if move.earlier != move.later]
    for move, rarity in zip(moves, _rarities(moves), strict=True):
        earlier = picture.add(START, "end") if move.earlier is None else picture.add(move.earlier, "step")
        later = picture.add(END, "end") if move.later is None else picture.add(move.later, "step")
        picture.edges.append(Edge(earlier, later, _label(move), move.times / moves[0].times, _cases(move), rarity=rarity))
    return picture


def _rarities(moves: Sequence[ProcessMove]) -> list[int]:
    """0 for the moves that are always drawn: the common ones, and a common step's likeliest way in and out."""
    reached: set[str | None] = set()
    left: set[str | None] = set()
    rarities = [0]
    for move in moves:
        is_first = move.earlier not in left or move.later not in reached
        share = move.times / moves[0].times
        rarities.append(0 if share >= COMMON or (is_first and share >= RARE) else max(rarities) + 1)
        left.add(move.earlier)
        reached.add(move.later)
    return rarities[1:]


def _label(move: ProcessMove) -> str:
    return f"{move.times:,}" + ("" if move.wait_seconds is None else f" · {duration(move.wait_seconds)}")


def _cases(move: ProcessMove) -> list[Evidence]:
    return [Evidence(f"{move.earlier or START} → {move.later or END}", name, source) for name, source in move.cases]
