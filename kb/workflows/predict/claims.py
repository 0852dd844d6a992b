"""A user's own edges, which outweigh what was learned."""

from collections.abc import Iterable, Sequence

from graph.memory import Claim, End
from kb.workflows.predict.memories import STEPS
from kb.workflows.predict.phrases import common_noun, normal
from kb.workflows.predict.recall import Recall

SPELLINGS = 8


def claims_about(recall: Recall, texts: Sequence[str]) -> list[Claim]:
    verbs = {verb for text in texts for verb in _verbs(recall, text)}
    return recall.memory.claims(sorted(verbs), sorted({*texts, *_spellings(recall, texts)}))


def describes(recall: Recall, end: End, text: str) -> bool:
    """A verb stands for all its events, and an event for those with its verb and no other object."""
    if end.verb is None:
        return normal(end.name) == normal(text)
    if end.verb not in _verbs(recall, text) or recall.reader.read(text).negated:
        return False
    asked, claimed = recall.reader.read(text).object, common_noun(end.object)
    return not (asked and claimed) or asked == claimed


def _verbs(recall: Recall, text: str) -> set[str]:
    """The text itself is among them, since a user may add a verb that WordNet lacks."""
    return {recall.reader.read(text).verb or normal(text), normal(text)}


def _spellings(recall: Recall, texts: Sequence[str]) -> Iterable[str]:
    fit = STEPS.fit(recall)
    near = fit.nearest(STEPS.vectors(recall, texts), SPELLINGS) if fit.size else []
    return (fit.entries[row] for neighbours in near for row in neighbours.rows)
