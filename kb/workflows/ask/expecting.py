"""Where someone will go, when their story does not say: what DANI's long-term graph M expects of their motive."""

from graph import motives
from graph.server import LocalServer
from kb.results import Answer, Evidence
from kb.workflows.tell import Consulted
from kb.workspace import Workspace
from reasoning.world.motives import Expectation, expect

EXPECTED = "expected"
CASES = 3  # that are cited


def expectation(ws: Workspace, consulted: Consulted) -> Answer:
    """M is only read, and a knowledge base that was never created is not started for it."""
    stated = consulted.motives
    if not stated:
        return Answer(origin="story", note="The story does not say, and gives no motive to go by.")
    leads = motives.leads(ws.graph, list(stated)) if _exists(ws) else []
    expected = expect(list(stated), leads)
    if expected is None:
        note = f"The story does not say, and the stories told so far favour no place for being {' or '.join(stated)}."
        nearest = list({line.text: line for lines in stated.values() for line in lines}.values())
        return Answer(origin="story", nearest=nearest, note=note)
    lead = expected.lead
    cases = [
        Evidence(" ".join(case.lines), case.story, label="for", nodes=tuple(case.nodes))
        for case in motives.remembered(ws.graph, lead, CASES)
    ]
    evidence, confidence = [*stated[lead.motive], *cases], round(expected.confidence, 3)
    return Answer([lead.place], evidence, "story", [EXPECTED], note=_note(expected), confidence=confidence)


def _exists(ws: Workspace) -> bool:
    return ws.settings.outside is not None or LocalServer(ws.settings.home, ws.reporter).password_file.exists()


def _note(expected: Expectation) -> str:
    lead, cases = expected
    share = f"{lead.together} of {cases} {'case' if cases == 1 else 'cases'}"
    return f"The story does not say. In long-term memory, being {lead.motive} led to {lead.place} in {share}."
