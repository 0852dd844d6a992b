"""What a word that a user typed refers to."""

import difflib
from collections.abc import Sequence

from graph.entities import nearest_names
from graph.events import stored_verbs, verbs_like
from graph.forgetting import source_names
from kb.workflows.loaders import load_wordnet
from kb.workspace import Workspace
from reasoning.errors import NotFoundError


def find_verb(ws: Workspace, word: str) -> str | None:
    """The stored verb that `word` is, or is a form of: "buy" for "bought", "take over" for "took over"."""
    first, *rest = word.lower().split() or [""]
    found = stored_verbs(ws.graph, [" ".join((first, *rest)), word])
    if not found:
        lemmas = [first, *ws.keep(load_wordnet).lemmas(first, "verb")]
        found = [" ".join((lemma, *rest)) for lemma in stored_verbs(ws.graph, lemmas)]
    return found[0] if found else None


def not_found(
    ws: Workspace, what: str, term: str, others: Sequence[str] = (), readings: Sequence[str] = ()
) -> NotFoundError:
    """An error that suggests the nearest names: its `readings`, and those of entities, of verbs and among `others`."""
    words = [*others, *verbs_like(ws.graph, term.lower())]
    near = dict.fromkeys(
        [*readings, *nearest_names(ws.graph, term), *difflib.get_close_matches(term.lower(), words, 3, 0.75)]
    )
    hint = f"Nearest: {', '.join(near)}." if near else "`kb status` says what is stored."
    return NotFoundError(f"There is no {what} called {term!r}. {hint}")


def find_sources(ws: Workspace, source: str | None) -> list[str] | None:
    """The stored sources that a scope's `source` names; None for all."""
    if source and not (names := source_names(ws.graph, source)):
        raise NotFoundError(f"There is no source called {source!r}. `kb status` lists them.")
    return names if source else None
