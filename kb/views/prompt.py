"""Talking with a person at the terminal."""

import contextlib
import sys
from collections.abc import Callable, Iterable

from kb.views.terminal import Terminal
from reasoning.errors import InputError, NotFoundError


def converse(ask: Callable[[str], None], tell: Callable[[str], None]) -> None:
    """Take questions and statements, a line at a time, until the input ends."""
    from kb.workflows.tell import is_question

    person = sys.stdin.isatty()
    if person:
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401  # gives `input` editing and history
        Terminal().note("Type a question, or a statement to add to the story. Ctrl-D ends.")
    with contextlib.suppress(EOFError):
        while (line := input("> " if person else "").strip()) not in ("quit", "exit"):
            try:
                if line:
                    (ask if is_question(line) else tell)(line)
            except (InputError, NotFoundError) as error:
                Terminal().note(f"kb: {error}")


def confirm(lines: Iterable[str], agreed: bool) -> bool:
    """Show what is about to happen and, unless it is `agreed` already, stop without a yes."""
    Terminal().note("\n".join(lines))
    if not agreed:
        sys.stderr.write("Go on? [y/N] ")
        sys.stderr.flush()
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise InputError("Nothing was changed. Answer y, or pass --yes.")
    return True
