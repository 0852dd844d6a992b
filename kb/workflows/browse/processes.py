"""A log as a process map: which step follows which, how often, and after how long."""

from collections import Counter
from dataclasses import dataclass

from graph.browsing.documents import ProcessMove, process_moves
from graph.memory import Memory
from kb.workflows.browse.spellings import CountedTerm
from kb.workflows.gather.terms import find_sources
from kb.workflows.predict.cases.logs import remembered_logs
from kb.workspace import Workspace
from reasoning.scope import Scope

ACTIVITIES = 30
CASES = 4  # that are named for each move


@dataclass(frozen=True)
class ProcessMap:
    activities: list[CountedTerm]  # the commonest first, each with how often it is reached
    moves: list[ProcessMove]  # the commonest first
    note: str | None = None


def process_map(ws: Workspace, scope: Scope) -> ProcessMap:
    find_sources(ws, scope.source)
    moves = [] if scope.fields else process_moves(ws.graph, scope, CASES, _running(ws, scope))
    reached = Counter[str]()
    for move in moves:
        if move.later is not None:
            reached[move.later] += move.times
    kept = dict(reached.most_common(ACTIVITIES))
    between = [move for move in moves if {move.earlier, move.later} - {None} <= kept.keys()]
    return ProcessMap([CountedTerm(*each) for each in kept.items()], between, _note(len(reached), scope))


def _running(ws: Workspace, scope: Scope) -> list[str]:
    return [key for log in remembered_logs(ws, Memory(ws.graph, scope), saving=True) for key in log.open_cases()]


def _note(activities: int, scope: Scope) -> str | None:
    if not activities:
        return "No case lies in this scope." if scope else "No log is stored. Add one with `kb ingest sequences`."
    return f"These are the commonest {ACTIVITIES} of {activities:,} steps." if activities > ACTIVITIES else None
