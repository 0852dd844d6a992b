"""The English reader on bAbI's test files. It is never told which task a story is from."""

import uuid
from collections.abc import Iterator, Sequence
from functools import cached_property

from graph.stories import delete_story
from kb.evaluation.babi_tasks import DANI_S, MEMNN, Outcome, Task, error_rates, with_mean
from kb.results import Answer, Report, Table
from kb.sources.babi import TaskFile
from kb.workflows.ask.routing import Asking, ask
from kb.workflows.loaders import load_wordnet
from kb.workflows.tell import Memory, consult_text, tell
from kb.workspace import Workspace
from reasoning.attributes import NULL, Attribute, AttributeGraph
from reasoning.learning.examples import Story, questions
from reasoning.similarity import Measure

_MOTIVE, _PLACE = "motive", "place"
BABI_WORDS = {"n": "north", "s": "south", "e": "east", "w": "west"} | {
    word: str(number) for number, word in enumerate(("none", "one", "two", "three", "four", "five"))
}
_COMPASS = {"north", "south", "east", "west"}


class Motives:
    """The long-term graph M of motives and places. It is filled from a training file when first consulted."""

    def __init__(self, ws: Workspace, train: TaskFile | None, measure: Measure) -> None:
        self._ws, self._train, self._measure = ws, train, measure

    def place_for(self, motive: str) -> str | None:
        place = self._memory.strongest(Attribute(_MOTIVE, motive), _PLACE)
        return None if place == NULL else place.name

    @cached_property
    def _memory(self) -> AttributeGraph:
        memory = AttributeGraph(self._measure)
        for example in questions(self._train.stories() if self._train else ()):
            wanted: list[str] = []
            consult_text(self._ws, example.text, "\n".join(example.statements), memory=wanted.append)
            for motive in wanted:
                memory.observe(Attribute(_MOTIVE, motive), Attribute(_PLACE, example.answer[0]))
        return memory


def score_english(ws: Workspace, tasks: Sequence[Task], stored: bool, measure: Measure) -> Report:
    answers_of = _through_graph if stored else _in_memory
    rows, records = [], []
    for done, task in enumerate(tasks):
        ws.reporter.progress("Tasks", done, len(tasks))
        memory = Motives(ws, task.train, measure).place_for
        predictions = [
            Outcome(task.name, example.text, example.answer, answer.answers, same(ws, answer.answers, example.answer))
            for story in task.test.stories()
            for answer, example in zip(answers_of(ws, story, memory), questions([story]), strict=True)
        ]
        records += predictions
        rows.append([task.name, MEMNN.get(task.number or 0), DANI_S.get(task.number or 0), *error_rates(predictions)])
    ws.reporter.progress("Tasks", len(tasks), len(tasks))
    table = Table("Test error (%)", ["task", "MemNN", "DANI-S", "kb", "of which unknown"], with_mean(rows))
    note = (
        "MemNN and DANI-S are as published in the DANI paper's Table 2, which quotes MemNN from Weston et al. (2015)."
    )
    return Report([table], [note], records={"predictions": records})


def same(ws: Workspace, given: Sequence[str], wanted: Sequence[str]) -> bool:
    """Whether two answers differ only in articles, plurals, a list's order, and bAbI's numbers and directions."""
    lemmas = ws.keep(load_wordnet).lemmas
    ours, theirs = (
        [" ".join(w for w in part.lower().split() if w not in ("the", "a", "an")) for part in answer]
        for answer in (given, [BABI_WORDS.get(part, part) for part in wanted])
    )
    if not _COMPASS.issuperset(theirs):
        ours, theirs = sorted(ours), sorted(theirs)
    pairs = zip(ours, theirs, strict=False)
    return len(ours) == len(theirs) and all(one == other or other in lemmas(one, "noun") for one, other in pairs)


def _in_memory(ws: Workspace, story: Story, memory: Memory) -> Iterator[Answer]:
    for example in questions([story]):
        yield ask(ws, example.text, "\n".join(example.statements), Asking(memory=memory))


def _through_graph(ws: Workspace, story: Story, memory: Memory) -> list[Answer]:
    """Tell the story under a name of its own, a few sentences at a time, and remove it afterwards."""
    name = f"evaluation {uuid.uuid4()}"
    answers, told = [], 0
    try:
        for example in questions([story]):
            if untold := example.statements[told:]:
                tell(ws, "\n".join(untold), name)
                told += len(untold)
            answers.append(ask(ws, example.text, None, Asking(name, memory=memory)) if told else Answer())
    finally:
        ws.graph.atomically(lambda tx: delete_story(tx, name))
    return answers
