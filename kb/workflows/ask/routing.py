"""Where a question goes: to a story, to the predictor or to the archive."""

from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import partial

from graph.status import holds_stories
from graph.steady import steady
from kb.models.cores import cores
from kb.results import Answer
from kb.sources.layout import clean
from kb.workflows.ask.deciding import Decision, Pending, Policy, held_to
from kb.workflows.ask.tools import Tools
from kb.workflows.ask.weights import judge
from kb.workflows.garbage import seldom_collected
from kb.workflows.predict import ask_sequence
from kb.workspace import Workspace
from reasoning import limits
from reasoning.answering.judge import MIN_CONFIDENCE, SURE_OF_GRAPH
from reasoning.errors import InputError
from reasoning.scope import Scope


@dataclass(frozen=True)
class Asking:
    story: str | None = None
    reader: str | None = None
    scope: Scope = Scope()  # noqa: RUF009
    min_confidence: float | None = None
    explain: bool = False

    def __post_init__(self) -> None:
        if self.min_confidence is not None and not 0 <= self.min_confidence <= 1:
            raise InputError(f"A confidence is between 0 and 1, and {self.min_confidence} is not.")


def ask(ws: Workspace, question: str, text: str | None, asking: Asking) -> Answer:
    """`text` is a throwaway story. With no story, the default one is asked, and the archive unless that is sure."""
    return _begin(ws, question, text, asking, cores).finish()


@seldom_collected()
@steady()
def ask_many(ws: Workspace, questions: Iterable[tuple[str, str | None]], asking: Asking) -> list[Answer]:
    """This thread asks the graph, in order, while others read."""
    answers: list[Answer | Future[Answer]] = []
    unread: set[Future[Answer]] = set()
    pool = ThreadPoolExecutor(cores())
    try:
        for question, text in questions:
            pending = _begin(ws, question, text, asking, lambda: 1)
            answers.append(answer := pool.submit(pending.finish) if pending.slow else pending.finish())
            if isinstance(answer, Future):
                unread.add(answer)
            if len(unread) > 8 * cores():  # what waits to be read holds its documents
                ended, unread = wait(unread, return_when=FIRST_COMPLETED)
                for each in ended:
                    each.result()  # a failure ends the batch at once
        return list(map(_done, answers))
    finally:
        pool.shutdown(cancel_futures=True)


def _done(answer: Answer | Future[Answer]) -> Answer:
    return answer if isinstance(answer, Answer) else answer.result()


def _begin(ws: Workspace, question: str, text: str | None, asking: Asking, threads: Callable[[], int]) -> Pending:
    question = clean(limits.check_length(question, limits.QUESTION_CHARACTERS, "The question"))
    in_story = asking.story is not None or text is not None or asking.reader is not None
    if in_story and asking.scope:
        raise InputError("A source, dates and columns restrict the archive; they do not apply to a story.")
    if not question:
        return _known(Answer(origin="story" if in_story else "archive", note="The question is empty."), asking)
    least = MIN_CONFIDENCE if asking.min_confidence is None else asking.min_confidence
    policy = Policy(judge, least, asking.explain, lambda: ws.keep(Tools).models(threads()))
    if in_story:
        return _in_story(ws, question, text, asking, policy)
    told = Answer()
    if not asking.scope and _has_default_story(ws):
        told = _in_story(ws, question, None, asking, policy).finish()
        if told.confidence >= SURE_OF_GRAPH:
            return _known(told, asking)
    if predicted := ask_sequence(ws, question, asking.scope):
        return _known(predicted, asking)
    from kb.workflows.ask.archive import Archive

    pending = ws.keep(Archive).begin(question, asking.scope, policy)
    return pending._replace(finish=partial(_likelier, told, pending.finish))


def _likelier(told: Answer, finish: Callable[[], Answer]) -> Answer:
    return max(finish(), told, key=lambda answer: answer.confidence)


def _in_story(ws: Workspace, question: str, text: str | None, asking: Asking, policy: Policy) -> Pending:
    from kb.workflows import tell as stories
    from kb.workflows.ask.story import StoryProposers

    if text is None:
        consulted = stories.consult_story(ws, question, asking.story, asking.reader)
    else:
        consulted = stories.consult_text(ws, question, text, asking.reader)
    if consulted.reply.expects:
        from kb.workflows.ask.expecting import expectation

        return _known(expectation(ws, consulted), asking)
    if consulted.reply.accuracy is not None or not consulted.lines:  # a learned reader knows its own accuracy
        return _known(consulted.answer, asking)
    decision = Decision(StoryProposers(ws, question, consulted), policy)
    return Pending(decision.finish, decision.needs_reading)


def _known(answer: Answer, asking: Asking) -> Pending:
    """An answer that no judge weighs is held back only by a threshold that the caller set."""
    return Pending(lambda: held_to(answer, asking.min_confidence or 0))


def _has_default_story(ws: Workspace) -> bool:
    """The stories are counted first, since the code that reads them is slow to import."""
    if not holds_stories(ws.graph):
        return False
    from kb.workflows.tell import story_exists

    return story_exists(ws, None)
