"""Which query answers a question."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from kb.language.lexicon import words as w
from kb.language.questions.rewording import plain_question
from kb.language.stories.asking import (
    arrangement,
    circumstances,
    comparison,
    doubts,
    location,
    participants,
    possession,
    qualities,
    verdicts,
)
from kb.language.stories.asking.context import Context
from kb.language.stories.asking.question import StoryQuestion, read_question
from kb.language.stories.dictionary import Dictionary
from kb.language.stories.reference.scenes import SUBJECT
from kb.language.stories.reference.things import Things
from kb.language.stories.syntax.chunks import chunk
from reasoning.world.model import World
from reasoning.world.replies import Reply

UNREADABLE = "Cannot read that as a question. Start with who, what, where, when, why, how or which, or ask yes or no."

WorldQuery = Callable[[Context], Reply | None]


class Answerer:
    def __init__(self, things: Things, dictionary: Dictionary) -> None:
        self._things = things
        self._dictionary = dictionary
        self._question = lru_cache(maxsize=10_000)(self._read)

    def _read(self, text: str, names: frozenset[str]) -> StoryQuestion | None:
        return read_question(chunk(plain_question(text), self._dictionary, names), self._dictionary)

    def answer(self, world: World, text: str) -> Reply:
        names = frozenset(word for word in re.findall(r"[\w-]+", text.lower()) if world.tagged(f"name:{word}"))
        question = self._question(text, names)
        if question is None:
            return Reply(note=UNREADABLE)
        context = Context(world, question, self._things, self._dictionary)
        queries = _queries(context)
        for query in queries:
            if (reply := query(context)) is not None:
                reply = Reply() if query is participants.open_part and doubts.is_echo(text, reply) else reply
                return reply._replace(query=reply.query or _SORTS.get(query, "relation"))
        return Reply(query=next((_SORTS[query] for query in queries if query in _SORTS), None))


def _queries(context: Context) -> Sequence[WorldQuery]:
    """Those that could answer this form of question. The first that has something to say does."""
    question = context.question
    if question.wh in _BY_WORD:
        return _BY_WORD[question.wh]
    if question.noun in circumstances.TIMES:
        return [circumstances.when]
    relational = [arrangement.route, arrangement.position, comparison.extreme, qualities.value]
    return [*relational, *_by_state(context), participants.open_part, participants.left_out]


def _by_state(context: Context) -> Sequence[WorldQuery]:
    """For a "who" or "what" about how things stand."""
    question, frame = context.question, context.frame
    if location.asks_place(context):
        return [location.where]
    if possession.asks_having(context):
        return [possession.holder if question.role == SUBJECT else possession.listing]
    being = frame.verb in ("be", "remain") or (context.does("stay") and question.auxiliary in w.BE)
    return [possession.listing] if being and question.role == SUBJECT and not frame.attributes else []


def _whether(context: Context) -> Reply | None:
    sorts = {possession: "having", location: "place", verdicts: "event"}
    for module in (comparison, arrangement, possession, location, qualities, verdicts):
        if found := module.whether(context):
            return Reply(found.values, found.facts, query=sorts.get(module), left_open=not found.values)
    found = verdicts.alternative(context)
    return Reply(found.values, found.facts, query="event") if found else None


_SORTS: dict[WorldQuery, str] = {
    location.where: "place",
    possession.count: "count",
    **dict.fromkeys((possession.holder, possession.listing), "having"),
    **dict.fromkeys(
        (circumstances.when, circumstances.why, participants.open_part, participants.left_out),
        "event",
    ),
}
_BY_WORD: dict[str | None, Sequence[WorldQuery]] = {
    None: [_whether],
    "where": [location.where],
    "when": [circumstances.when],
    "why": [circumstances.why],
    "how": [arrangement.route],
    "how many": [possession.count],
}
