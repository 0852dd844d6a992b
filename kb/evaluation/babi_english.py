"""The English reader on bAbI's test files. It is never told which task a story is from."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from graph.server import LocalServer
from graph.settings import Settings
from graph.stories import delete_story
from kb.evaluation.babi_tasks import DANI_S, MEMNN, Task, TaskOutcome, error_rates, with_mean
from kb.results import Answer, Report, Table
from kb.workflows.ask.routing import Asking, ask
from kb.workflows.loaders import load_wordnet
from kb.workflows.tell import tell
from kb.workspace import Workspace
from reasoning.learning.examples import Story, questions

BABI_WORDS = {"n": "north", "s": "south", "e": "east", "w": "west"} | {
    word: str(number) for number, word in enumerate(("none", "one", "two", "three", "four", "five"))
}
_COMPASS = {"north", "south", "east", "west"}


@contextmanager
def scratch_workspace(ws: Workspace) -> Iterator[Workspace]:
    """An empty knowledge base that is removed afterwards. Its server starts only if a story is told."""
    with tempfile.TemporaryDirectory(prefix="kb-eval-") as folder:
        scratch = Workspace(Settings(Path(folder).resolve()), ws.reporter, ws.model)
        try:
            yield scratch
        finally:
            scratch.close()
            LocalServer(scratch.settings.home, ws.reporter).stop()


def needs_training(stories: Iterable[Story]) -> bool:
    """Only an expectation draws on other stories."""
    return any(line.answer and line.text.lower().startswith("where will") for story in stories for line in story)


@contextmanager
def having_told(ws: Workspace, training: Iterable[Story]) -> Iterator[None]:
    """Tell each story's statements, and forget them afterwards. Its questions and answers are not used."""
    texts = ("\n".join(line.text for line in story if not line.answer) for story in training)
    names = [tell(ws, text, f"training {number}").story for number, text in enumerate(texts, 1) if text]
    yield
    for name in names:
        ws.graph.atomically(partial(delete_story, name=name))


def score_english(ws: Workspace, tasks: Sequence[Task], stored: bool) -> Report:
    rows, records = [], []
    with scratch_workspace(ws) as scratch:
        for done, task in enumerate(tasks):
            ws.reporter.progress("Tasks", done, len(tasks))
            outcomes = _outcomes(scratch, task, stored)
            records += outcomes
            rows.append([task.name, MEMNN.get(task.number or 0), DANI_S.get(task.number or 0), *error_rates(outcomes)])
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


def told_and_asked(ws: Workspace, story: Story) -> list[Answer]:
    """Tell the story a few sentences at a time, up to each question, and forget it afterwards."""
    name, answers, told = "test", [], 0
    for example in questions([story]):
        if untold := example.statements[told:]:
            tell(ws, "\n".join(untold), name)
            told += len(untold)
        answers.append(ask(ws, example.text, None, Asking(name)) if told else Answer())
    ws.graph.atomically(partial(delete_story, name=name))
    return answers


def thrown_away(ws: Workspace, story: Story) -> list[Answer]:
    return [ask(ws, example.text, "\n".join(example.statements), Asking()) for example in questions([story])]


def _outcomes(ws: Workspace, task: Task, stored: bool) -> list[TaskOutcome]:
    stories, answers_of = list(task.test.stories()), told_and_asked if stored else thrown_away
    with having_told(ws, task.train.stories() if task.train and needs_training(stories) else ()):
        return [
            TaskOutcome(
                task.name, example.text, example.answer, answer.answers, same(ws, answer.answers, example.answer)
            )
            for story in stories
            for answer, example in zip(answers_of(ws, story), questions([story]), strict=True)
        ]
