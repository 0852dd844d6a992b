"""Where a question goes: to a story, to the predictor or to the archive."""

import contextlib
from collections.abc import Iterable

from kb.results import Answer
from kb.sources.layout import clean
from kb.workspace import Workspace
from reasoning import limits
from reasoning.errors import InputError
from reasoning.scope import Scope


def ask(
    ws: Workspace,
    question: str,
    story: str | None = None,
    text: str | None = None,
    reader: str | None = None,
    scope: Scope | None = None,
) -> Answer:
    """`story` names a stored story, and `text` is a throwaway one. Else the default story, then the archive."""
    question = clean(limits.check_length(question, limits.QUESTION_CHARACTERS, "The question"))
    scope = scope or Scope()
    in_story = story is not None or text is not None or reader is not None
    if in_story and scope:
        raise InputError("A source, dates and columns restrict the archive; they do not apply to a story.")
    if not question:
        return Answer(origin="story" if in_story else "archive", note="The question is empty.")
    if text is not None:
        from kb.stories import ask_text

        return ask_text(ws, question, text, reader)
    if in_story or (not scope and _has_default_story(ws)):
        from kb.stories import ask_story

        answer = ask_story(ws, question, story, reader)
        if answer.answers or in_story:
            return answer

    from kb.archive import ask_archive
    from kb.prediction import ask_sequence

    return ask_sequence(ws, question, scope) or ask_archive(ws, question, scope)


def _has_default_story(ws: Workspace) -> bool:
    """The stories are counted first, since the code that reads them is slow to import."""
    from graph.status import holds_stories

    if not holds_stories(ws.graph):
        return False
    from kb.stories import story_exists

    return story_exists(ws, None)


def ask_many(
    ws: Workspace, questions: Iterable[tuple[str, str | None]], story: str | None, reader: str | None, scope: Scope
) -> list[Answer]:
    from kb.stories import steady_stories

    with contextlib.ExitStack() as stack:
        stack.enter_context(steady_stories())
        if reader is not None:
            from kb.learning import steady_readers

            stack.enter_context(steady_readers(ws))
        return [ask(ws, question, story, text, reader, scope) for question, text in questions]
