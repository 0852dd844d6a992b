"""Pictures of what lies behind a result: an answer's path, or the remembered cases of a prediction."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from graph.stories import has_story
from kb.results import Answer, Evidence
from kb.views.pictures.archive import add_occurrence, add_party
from kb.views.pictures.picture import Edge, Picture
from kb.views.pictures.stories import story_picture
from kb.workflows.browse.rows import SentenceEvents
from kb.workspace import Workspace

if TYPE_CHECKING:
    from kb.workflows.predict import Forecast, Ordering

CASES = 2  # for each prediction
EVIDENCE = 6


def result_picture(ws: Workspace, result: "Answer | Forecast | Ordering") -> Picture:
    if isinstance(result, Answer):
        return _answer(ws, result)
    if hasattr(result, "predictions"):
        outcomes = [(f"{item.probability:.0%} {item.text}", item.evidence[:CASES]) for item in result.predictions]
        return _cases("What may follow", outcomes, result.note)
    return _cases("Which comes first", [(f"A first: {result.a_first:.0%}", result.evidence)], result.note)


def _answer(ws: Workspace, answer: Answer) -> Picture:
    title = ", ".join(answer.answers) or "unknown"
    if answer.origin == "story" and answer.evidence and answer.evidence[0].nodes:
        story = answer.evidence[0].document
        if has_story(ws.graph, story):
            picture = story_picture(ws, story, {item.text for item in answer.evidence})
            picture.title, picture.summary = title, f"The facts of the story {story!r} on this answer's path."
            return picture
    if answer.origin == "prediction":
        return _cases(title, [(title, answer.evidence[: 2 * EVIDENCE])], answer.note)
    evidence = (answer.evidence or answer.nearest)[:EVIDENCE]
    summary = "The sentences behind this answer." if answer.answers else "The nearest facts, which are not an answer."
    picture = Picture(title, summary)
    result = picture.add(answer.answers[0] if answer.answers else title, "result", evidence)
    events = SentenceEvents(ws, (item.nodes[-1] for item in evidence if item.nodes))
    for item in evidence:
        sentence = picture.add(item.text, "sentence", [item], column=1)
        picture.edges += [Edge(sentence, result)] if answer.answers else []
        for row in (events.row([statement]) for statement in events.at(item.nodes)):
            picture.edges.append(Edge(event := add_occurrence(picture, row, 2), sentence))
            for party in row.parties:
                add_party(picture, event, party, 3)
    return picture


def _cases(title: str, outcomes: Sequence[tuple[str, Sequence[Evidence]]], note: str | None) -> Picture:
    picture = Picture(title, note or "The remembered cases behind each result.")
    for name, evidence in outcomes:
        result = picture.add(name, "result", evidence)
        for item in evidence:
            picture.edges.append(Edge(picture.add(item.text, f"case {item.label or 'for'}", [item], column=-1), result))
    return picture
