"""A question as a frame with one part left open."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from kb.language.clauses.auxiliaries import VerbGroup
from kb.language.lexicon import words as w
from kb.language.stories.dictionary import Dictionary
from kb.language.stories.reference.scenes import OBJECT, SUBJECT
from kb.language.stories.syntax.complements import read_complements
from kb.language.stories.syntax.frames import make_active
from kb.language.stories.syntax.phrases import ASIDES, Chunk, Frame, NounPhrase

_WH = w.WH_WORDS | {"how many"}
_LINKS = ("before", "after", "when", "while", "until")


@dataclass(slots=True)
class StoryQuestion:
    frame: Frame
    wh: str | None = None  # None for yes or no; "what" stands for "which" too
    asked: NounPhrase | None = None  # the "room" of "which room", the "arrows" of "how many arrows"
    role: str = SUBJECT  # the open part: subject, object, a preposition or a direction
    auxiliary: str = ""  # its first verb, as written
    link: str | None = None  # "before" or the like, which `anchor` follows
    anchor: "StoryQuestion | None" = None
    choices: list[NounPhrase] = field(default_factory=list)  # "..., Ada or Bo?"

    @property
    def present(self) -> bool:
        return self.frame.tense in ("present", "perfect")

    @property
    def noun(self) -> str:
        return self.asked.head if self.asked else ""


def read_question(chunks: Sequence[Chunk], dictionary: Dictionary) -> StoryQuestion | None:
    """None if it is no question."""
    rest = _straightened([chunk for chunk in chunks if chunk.value not in ("?", ".", "!")])
    if not rest:
        return None
    question = StoryQuestion(Frame("be"))
    fronted = rest.pop(0).value if rest[0].governs else None
    if _asks(rest[0]):
        _read_opening(question, rest)
    rest = _split_choices(question, _split_anchor(question, rest, dictionary))
    _read_clause(question, rest, dictionary)
    frame = question.frame
    stranded = next((p for p in reversed(frame.particles) if p not in w.PARTICLES - w.PREPOSITIONS), None)
    if (fronted or stranded) == "by" and frame.passive:
        question.role = SUBJECT
    elif role := fronted or (stranded if question.wh and frame.topics else None):
        question.role = role
    return question


def _asks(chunk: Chunk) -> bool:
    return chunk.phrase.determiner in _WH if chunk.phrase else chunk.value in _WH


def _straightened(chunks: list[Chunk]) -> list[Chunk]:
    """Move what is put before the question proper to its end: "On Monday, where was Ada?"."""
    for at, chunk in enumerate(chunks):
        lead, rest = chunks[:at], chunks[at + 1 :]
        opens = _asks(chunk) or chunk.value in w.AUXILIARIES or (chunk.governs and any(map(_asks, rest[:1])))
        placed = all(c.kind in ASIDES or c.value in w.CONJUNCTIONS for c in lead) or lead[-1].value in (",", ":")
        if opens and placed:
            return [chunk, *rest, *(c for c in lead if c.value not in (",", ":", "and", "so"))]
    return []


def _read_opening(question: StoryQuestion, rest: list[Chunk]) -> None:
    """Take "who", "which room", "how many arrows" or "how old" off the front."""
    first = rest.pop(0)
    wh = (first.phrase.determiner if first.phrase else first.value) or ""
    question.wh, question.asked = {"which": "what", "whom": "who"}.get(wh, wh), first.phrase
    after = rest[0] if rest else first
    if wh == "how many" and after.phrase:
        question.asked = rest.pop(0).phrase
    elif wh == "how" and after.kind in ("adjective", "adverb", "verb"):
        question.asked = NounPhrase(after.value, rest.pop(0).value)
    elif after.value == "else" or (wh == "which" and after is not first and after.text == "one"):
        rest.pop(0)
    while question.asked and len(rest) > 1 and rest[0].value in ("and", ",") and rest[1].phrase:
        del rest[:2]


def _split_anchor(question: StoryQuestion, rest: list[Chunk], dictionary: Dictionary) -> list[Chunk]:
    for at, chunk in enumerate(rest[1:-1], 1):
        if chunk.value in _LINKS:
            question.link, question.anchor = chunk.value, StoryQuestion(Frame("be"))
            _read_clause(question.anchor, rest[at + 1 :], dictionary)
            interval = rest[at - 1].phrase  # "*the day* before"
            return rest[: at - bool(interval and interval.words in (("day",), ("night",), ("morning",)))]
    return rest


def _split_choices(question: StoryQuestion, rest: list[Chunk]) -> list[Chunk]:
    for at, chunk in enumerate(rest[:-1] if question.wh else ()):
        tail = rest[at + 1 :]
        if chunk.value in (",", ":", "-", "—") and all(c.phrase or c.value in ("or", ",") for c in tail):
            question.choices = [c.phrase for c in tail if c.phrase]
            return rest[:at]
    return rest


def _read_clause(question: StoryQuestion, rest: Sequence[Chunk], dictionary: Dictionary) -> None:
    frame = question.frame
    group = _verb_group(rest)
    if not group:  # the "the hall" of "before the hall"
        read_complements(frame, rest, dictionary)
        frame.subjects, frame.objects = frame.objects, []
        return
    question.auxiliary = group[0].value
    _read_verbs(frame, group, dictionary)
    at = rest.index(group[-1])
    before, after = [chunk for chunk in rest[:at] if chunk not in group], list(rest[at + 1 :])
    inverts = frame.verb == "be" or (frame.verb == "have" and not question.wh)
    if len(group) == 1 and inverts and not any(chunk.phrase for chunk in before):
        before, after = _inverted_subject(after)
    _read_subject(frame, before, dictionary)
    for other in read_complements(frame, after, dictionary)[1:]:
        frame.roles += other.roles
    frame.words = frozenset(dictionary.stem(chunk.value) for chunk in after if chunk.kind == "verb")
    question.role = OBJECT if frame.subjects else SUBJECT
    if frame.passive:
        _make_active(question, dictionary)


def _verb_group(rest: Sequence[Chunk]) -> list[Chunk]:
    """The auxiliaries and the main verb, which the subject may come between."""
    group: list[Chunk] = []
    for at, chunk in enumerate(rest):
        if group and (group[-1].kind == "verb" or (chunk.verbal and rest[at - 1].value in ("to", "and", *w.RELATIVES))):
            break
        if chunk.verbal:
            group.append(chunk)
    return group


def _read_verbs(frame: Frame, group: Sequence[Chunk], dictionary: Dictionary) -> None:
    values = [chunk.value for chunk in group]
    first, main = values[0], values[-1]
    word = dictionary.word(main)
    frame.verb = "be" if main in w.MODALS else word.verb or main
    verbs = VerbGroup(values[:-1] or w.MODALS.intersection(values), past=word.past or main in w.PLAIN_PAST)
    frame.tense, frame.modality = verbs.tense.replace("pluperfect", "past"), verbs.modality
    frame.passive = verbs.passive and group[-1].kind == "verb"
    if frame.tense == "perfect" and main == "got":
        frame.verb, frame.tense = "have", "present"
    if values[-2:] in (["is", "left"], ["are", "left"]) or (first in w.DO and values[-2:] == ["have", "left"]):
        frame.verb, frame.passive = "have" if first in w.DO else "be", False
        frame.adverbs.append("left")


def _inverted_subject(after: list[Chunk]) -> tuple[list[Chunk], list[Chunk]]:
    """Split what follows "is" into its subject and the rest."""
    at = next(
        (i for i, c in enumerate(after) if c.kind not in ASIDES and c.value not in ("there", "not", "both")), len(after)
    )
    if at < len(after) and after[at].phrase:
        at += 1
        while (
            at + 1 < len(after)
            and after[at + 1].phrase
            and (after[at].value == "and" or (after[at].value == "for" and after[at + 2 :]))
        ):
            at += 2
    return after[:at], after[at:]


def _read_subject(frame: Frame, chunks: Sequence[Chunk], dictionary: Dictionary) -> None:
    opening = Frame("be")
    read_complements(opening, [chunk for chunk in chunks if chunk.value != "there"], dictionary)
    frame.subjects, frame.negated = opening.objects, opening.negated
    frame.times, frame.attributes = opening.times, opening.attributes
    frame.adverbs += opening.adverbs
    (frame.subjects[-1].qualifiers if frame.subjects else frame.roles).extend(opening.roles)


def _make_active(question: StoryQuestion, dictionary: Dictionary) -> None:
    frame = question.frame
    asks_gift = question.wh == "what" and not question.asked and "give" in dictionary.actions(frame.verb)
    question.role = "to" if frame.objects and not frame.subjects else OBJECT
    if asks_gift and not frame.objects:  # "what was Ada given?"
        frame.roles += [("to", phrase) for phrase in frame.subjects]
        frame.subjects = []
    make_active(frame, dictionary)
