"""Pictures of what lies behind a result: an answer's path, or the remembered cases of a prediction."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from graph.pictures import stated_events
from graph.stories import has_story
from kb.results import Answer, Evidence
from kb.views.pictures.picture import Edge, Picture
from kb.views.pictures.stories import story_picture
from kb.workspace import Workspace

if TYPE_CHECKING:
    from kb.workflows.predict import Forecast, Ordering

CASES = 2  # for each prediction
EVIDENCE = 6
TALL_ROW = 64


def result_picture(ws: Workspace, result: "Answer | Forecast | Ordering") -> Picture:
    if isinstance(result, Answer):
        return _answer(ws, result)
    if hasattr(result, "predictions"):
        outcomes = [(f"{item.probability:.0%} {item.text}", item.evidence[:CASES]) for item in result.predictions]
        return _cases(ws, "What may follow", outcomes, result.note)
    return _cases(ws, "Which comes first", [(f"A first: {result.a_first:.0%}", result.evidence)], result.note)


def _answer(ws: Workspace, answer: Answer) -> Picture:
    title = ", ".join(answer.answers) or "unknown"
    if answer.origin == "story" and answer.evidence and answer.evidence[0].nodes:
        story = answer.evidence[0].document
        if has_story(ws.graph, story):
            picture = story_picture(ws, story, {item.text for item in answer.evidence})
            picture.title, picture.summary = title, f"The facts of the story {story!r} on this answer's path."
            return picture
    if answer.origin == "prediction":
        return _cases(ws, title, [(title, answer.evidence[: 2 * EVIDENCE])], answer.note)
    evidence = (answer.evidence or answer.nearest)[:EVIDENCE]
    summary = "The sentences behind this answer." if answer.answers else "The nearest facts, which are not an answer."
    picture = Picture(title, summary, reporter=ws.reporter)
    stated = stated_events(ws.graph, (node for item in evidence for node in item.nodes))
    result = picture.add(answer.answers[0] if answer.answers else title, "result", evidence)
    sentences, events, entities = [], [], []
    for item in evidence:
        sentences.append(sentence := picture.add(item.text, "sentence", [item]))
        if answer.answers:
            picture.edges.append(Edge(sentence, result))
        for event in (stated[node] for node in item.nodes if node in stated):
            events.append(picture.add(event.name, "not a fact" if item.label else "event", [item], event.id))
            picture.edges.append(Edge(events[-1], sentence))
            for role, name in event.parties:
                entities.append(picture.add(f"{role}: {name}", "entity", [item]))
                picture.edges.append(Edge(events[-1], entities[-1]))
    for column, ids in enumerate((entities, events, sentences, [result])):
        picture.place(ids, 1.4 * column, TALL_ROW)
    return picture


def _cases(ws: Workspace, title: str, outcomes: Sequence[tuple[str, Sequence[Evidence]]], note: str | None) -> Picture:
    picture = Picture(title, note or "The remembered cases behind each result.", reporter=ws.reporter)
    cases, results = [], []
    for name, evidence in outcomes:
        results.append(picture.add(name, "result", evidence))
        for item in evidence:
            cases.append(picture.add(item.text, f"case {item.label or 'for'}", [item]))
            picture.edges.append(Edge(cases[-1], results[-1]))
    picture.place(cases, 0, 48)
    picture.place(results, 2, 48 * max(len(set(cases)) / max(len(results), 1), 1))
    return picture
