"""Telling stories and asking about them: stored ones in Neo4j, and throwaway ones in memory."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

from kb.results import Answer, Evidence
from kb.sources.layout import clean
from kb.workspace import Workspace
from reasoning import limits
from reasoning.batching import in_batches
from reasoning.errors import InputError, NotFoundError
from reasoning.world.changes import changes
from reasoning.world.model import DOUBTFUL, MAYBE, World
from reasoning.world.motives import motive_of
from reasoning.world.replies import Reply, StoryReader

if TYPE_CHECKING:
    from graph.connection import Queries

DEFAULT_STORY = "default"
THROWAWAY = "story"  # what the evidence of a throwaway story gives as its document
PART_CHARACTERS = 200_000  # of one transaction: about 33,000 words, which the smallest server has memory for
TOO_LONG = f"Not read: a sentence of over {limits.SENTENCE_CHARACTERS:,} characters is only kept as text."

_QUESTION = re.compile(
    r"(?:(?:who|what|where|why|how)(?:['’]s)?|whom|whose|which|is|are|was|were|does|did|has|(?:when|have|do|can)(?= "
    r"(?:is|are|was|were|did|does|do|will|i|you|we|they)\b))\s",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class ToldSentence:
    text: str
    understood: list[str]  # each fact that it stated or ended; empty when nothing was read in it
    note: str | None = None


@dataclass(frozen=True)
class Told:
    story: str
    sentences: list[ToldSentence]


class Consulted(NamedTuple):
    """What a story's world model says to a question, before the judge weighs it."""

    story: str
    lines: Mapping[int, str]
    reply: Reply
    answer: Answer
    path: Sequence[int] = ()  # the lines that the answer rests on
    things: Sequence[str] = ()  # the names of the things in its facts
    motives: Mapping[str, Sequence[Evidence]] = MappingProxyType({})  # for an expectation, the latest last


class _Throwaway(NamedTuple):
    reader: StoryReader
    sentences: list[str]
    world: World


def is_question(text: str) -> bool:
    """Whether a line typed at the prompt asks something: by its last mark or, with none, by its first word."""
    line = text.strip().rstrip("\"'”’)")
    return line.endswith("?") or (not line.endswith((".", "!")) and bool(_QUESTION.match(line)))


def story_exists(ws: Workspace, name: str | None) -> bool:
    from graph.stories import has_story

    return has_story(ws.graph, _story_name(name))


def tell(
    ws: Workspace, text: str, story: str | None = None, reader: str | None = None, half_life: float | None = None
) -> Told:
    """Add `text` to a story, all of it or none; a very long one goes in parts, each whole.

    `half_life` is in sentences, and stays set; 0 turns decay off.
    """
    from graph.stories import StoredStory, StoryWriter, is_current, load_story

    name = _story_name(story)
    if half_life is not None and not 0 <= half_life < math.inf:
        raise InputError(f"A half-life is a number of sentences, or 0 for no decay; {half_life} is neither.")
    language = _reader(ws, reader)
    sentences = _sentences(language, text)
    if not sentences:
        raise InputError('There is nothing to tell: the text is empty. Try `kb tell "Ada went to the attic."`.')

    saved: list[StoredStory] = []  # taken out while in use, so a transaction that is tried again loads afresh

    def extend(part: Sequence[str], tx: "Queries") -> tuple[StoredStory, list[ToldSentence]]:
        kept = saved.pop() if saved else None
        stored = kept if kept and is_current(tx, kept) else load_story(tx, name) or StoredStory(name)
        writer, world, last = StoryWriter(stored), stored.world, stored.world.sentence
        stored.reader = reader
        if half_life is not None:
            stored.half_life = half_life or None
        _read(language, world, part)
        if stored.half_life:
            world.fade(stored.half_life, last)
        writer.save(tx, part)
        return stored, _understood(world, part)

    told: list[ToldSentence] = []
    for part in in_batches(sentences, _bulk, PART_CHARACTERS):
        stored, understood = ws.graph.atomically(partial(extend, part))
        saved.append(stored)
        told += understood
        if len(part) < len(sentences):
            ws.reporter.progress("Sentences", len(told), len(sentences))
    return Told(name, told)


def _bulk(sentence: str) -> int:
    """A short sentence stores about as much as one of 40 characters."""
    return max(len(sentence), 40)


def _understood(world: World, sentences: Sequence[str]) -> list[ToldSentence]:
    """Of the sentences that were read last."""
    from reasoning.learning.reader import UNREAD

    lines = dict(enumerate(sentences, world.sentence + 1 - len(sentences)))
    understood = changes(world, min(lines))
    notes = {int(at): "Not read: it fits no learned template." for at in world.focus.get(UNREAD, ())}
    notes |= {at: TOO_LONG for at, line in lines.items() if _is_too_long(line)}
    return [ToldSentence(line, understood[at], notes.get(at)) for at, line in lines.items()]


def consult_story(ws: Workspace, question: str, story: str | None = None, reader: str | None = None) -> Consulted:
    """Answer from the stored graph, with `reader` or else the one that the story was last told with."""
    from graph.steady import once
    from graph.stories import load_story, story_lines, story_names

    name = _story_name(story)
    stored = once(ws.graph, ("story", name), lambda: load_story(ws.graph, name))
    if stored is None:
        others = ", ".join(map(repr, story_names(ws.graph, 10)))
        step = f"The stories are {others}." if others else "Start one with `kb tell TEXT --story NAME`."
        raise NotFoundError(f"There is no story called {name!r}. {step}")
    stored.lines = stored.lines or story_lines(ws.graph, name)
    reply = _reply(_reader(ws, reader or stored.reader), stored.world, question)
    return _consulted(reply, name, stored.world, stored.lines, stored.nodes)


def consult_text(ws: Workspace, question: str, text: str, reader: str | None = None) -> Consulted:
    """Answer from a throwaway story. When it continues the one asked about last, only the rest is read."""
    language = _reader(ws, reader)
    sentences = _sentences(language, text)
    if not sentences:
        return Consulted(THROWAWAY, {}, Reply(), Answer(origin="story", note="The story is empty."))
    kept = ws.keep(_last_throwaway)
    last = kept.pop("last", None)  # taken out while in use, so a failure or another thread cannot see it half read
    if last is None or last.reader is not language or last.sentences != sentences[: len(last.sentences)]:
        last = _Throwaway(language, [], World())
    _read(language, last.world, sentences[len(last.sentences) :])
    reply = _reply(language, last.world, question)
    kept["last"] = last._replace(sentences=sentences)
    return _consulted(reply, THROWAWAY, last.world, dict(enumerate(sentences)), {})


def _last_throwaway(ws: Workspace) -> dict[str, _Throwaway]:
    return {}


def _story_name(name: str | None) -> str:
    if name is None:
        return DEFAULT_STORY
    if not clean(name):
        raise InputError("A story's name cannot be blank. Give one, or leave it out for the default story.")
    return limits.check_length(clean(name), limits.NAME_CHARACTERS, "The story's name")


def _reader(ws: Workspace, name: str | None) -> StoryReader:
    if name is None:
        from kb.workflows.loaders import load_english_reader

        return ws.keep(load_english_reader)
    from kb.workflows.learn import load_reader

    return load_reader(ws, name)


def _sentences(reader: StoryReader, text: str) -> list[str]:
    lines = reader.split(limits.check_length(text, limits.DOCUMENT_CHARACTERS, "The text"))
    return list(filter(None, map(clean, lines)))


def _is_too_long(sentence: str) -> bool:
    return len(sentence) > limits.SENTENCE_CHARACTERS


def _read(reader: StoryReader, world: World, sentences: Sequence[str]) -> None:
    for too_long, run in groupby(sentences, _is_too_long):
        if too_long:
            for _ in run:
                world.begin()
        else:
            reader.read(world, list(run))


def _reply(reader: StoryReader, world: World, question: str) -> Reply:
    reply = reader.answer(world, clean(limits.check_length(question, limits.QUESTION_CHARACTERS, "The question")))
    return reply if reply.answers or reply.expects else reply._replace(facts=())


def _positions(reply: Reply) -> list[int]:
    """The sentences that state the facts on the path, and those that the facts were inferred from."""
    return sorted({at for fact in reply.facts for at in (*fact.sentences, *fact.support)})


def _consulted(reply: Reply, story: str, world: World, lines: Mapping[int, str], nodes: Mapping[str, str]) -> Consulted:
    things: dict[int, list[str]] = {at: [] for at in _positions(reply) if at in lines}
    for fact in reply.facts:
        for at in (*fact.sentences, *fact.support):
            things.get(at, []).extend(nodes[key] for key in (fact.subject, fact.object) if key in nodes)
    evidence = [Evidence(lines[at], story, nodes=tuple(dict.fromkeys(ids))) for at, ids in things.items()]
    if reply.expects:
        cited = dict(zip(things, evidence, strict=True))
        motives = {motive_of(world, f): [cited[at] for at in f.sentences[-1:] if at in cited] for f in reply.facts}
        return Consulted(story, lines, reply, Answer(origin="story"), motives=motives)
    confidence = (reply.accuracy or 0.0) if reply.answers else 0.0
    answer = Answer(list(reply.answers), evidence, "story", note=reply.note or _doubt(reply), confidence=confidence)
    names = [world.name(key) for fact in reply.facts for key in (fact.subject, fact.object) if key in world.things]
    return Consulted(story, lines, reply, answer, list(things), names)


def _doubt(reply: Reply) -> str | None:
    certainty = min((fact.certainty for fact in reply.facts if fact.until is None), default=1.0)
    return f"Its certainty is only {certainty:.2g}." if certainty <= DOUBTFUL and MAYBE not in reply.answers else None
