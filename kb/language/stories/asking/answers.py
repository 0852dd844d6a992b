"""Which query answers a question."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from kb.language.stories import words as w
from kb.language.stories.asking import arrangement, happenings, location, possession, qualities
from kb.language.stories.asking.context import Context
from kb.language.stories.asking.question import Question, read_question
from kb.language.stories.chunks import chunk
from kb.language.stories.events import SUBJECT
from kb.language.stories.things import Things
from kb.language.stories.vocabulary import Vocabulary
from kb.readers import Reply
from reasoning.world.model import World

UNREADABLE = "Cannot read that as a question. Start with who, what, where, when, why, how or which, or ask yes or no."

Query = Callable[[Context], Reply | None]


class Answerer:
    def __init__(self, things: Things, vocabulary: Vocabulary) -> None:
        self._things = things
        self._vocabulary = vocabulary
        self._question = lru_cache(maxsize=10_000)(self._read)

    def _read(self, text: str, names: frozenset[str]) -> Question | None:
        return read_question(chunk(text, self._vocabulary, names), self._vocabulary)

    def answer(self, world: World, text: str) -> Reply:
        names = frozenset(word for word in re.findall(r"[\w-]+", text.lower()) if world.tagged(f"name:{word}"))
        question = self._question(text, names)
        if question is None:
            return Reply(note=UNREADABLE)
        context = Context(world, question, self._things, self._vocabulary)
        return next((reply for query in _queries(context) if (reply := query(context)) is not None), Reply())


def _queries(context: Context) -> Sequence[Query]:
    """Those that could answer this form of question. The first that has something to say does."""
    question, frame = context.question, context.frame
    if question.wh is None:
        return [_whether]
    if question.wh in ("how many", "when", "why"):
        return [{"how many": possession.count, "when": happenings.when, "why": happenings.why}[question.wh]]
    if question.wh == "how":
        return [arrangement.route, happenings.how]
    if question.wh == "where":
        return [location.where]
    queries: list[Query] = [arrangement.route, arrangement.position, arrangement.extreme, qualities.value]
    if location.asks_place(context):
        queries.append(location.where)
    elif possession.asks_having(context) and question.role == SUBJECT or (question.role == "with" and frame.verb == "be"):
        queries.append(possession.holder)
    elif possession.asks_having(context) or (question.role == SUBJECT and not frame.attributes and (frame.verb in ("be", "remain") or "stay" in context.actions and question.auxiliary in w.BE)):
        queries.append(possession.listing)
    return [*queries, happenings.open_part]


def _whether(context: Context) -> Reply | None:
    for query in (arrangement.whether, possession.whether, location.whether, qualities.whether, happenings.whether):
        if found := query(context):
            return Reply(found.values, found.facts)
    return None
