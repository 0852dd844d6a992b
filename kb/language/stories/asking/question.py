"""A question as a frame with one part left open."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from kb.language.stories import words as w
from kb.language.stories.chunks import ASIDES, Chunk, Phrase
from kb.language.stories.events import OBJECT, SUBJECT
from kb.language.stories.frames import Frame, read_complements
from kb.language.stories.vocabulary import Vocabulary

_WH = w.WH_WORDS | {"how many"}
_LINKS = ("before", "after", "when", "while", "until")


@dataclass(slots=True)
class Question:
    frame: Frame
    wh: str | None = None  # None for yes or no; "what" stands for "which" too
    asked: Phrase | None = None  # the "room" of "which room", the "arrows" of "how many arrows"
    role: str = SUBJECT  # the open part: subject, object, a preposition or a direction
    auxiliary: str = ""
    link: str | None = None  # "before" or the like, which `anchor` follows
    anchor: "Question | None" = None
    choices: list[Phrase] = field(default_factory=list)  # "..., Ada or Bo?"

    @property
    def present(self) -> bool:
        return self.frame.tense in ("present", "perfect")

    @property
    def noun(self) -> str:
        return self.asked.head if self.asked else ""

    @property
    def topics(self) -> list[Phrase]:
        """Its grammatical subjects."""
        return self.frame.objects if self.frame.passive else self.frame.subjects


def read_question(chunks: Sequence[Chunk], vocabulary: Vocabulary) -> Question | None:
    rest = _straightened([chunk for chunk in chunks if chunk.value not in ("?", ".", "!")])
    if not rest:
        return None
    question = Question(Frame("be"))
    fronted = rest.pop(0).value if rest[0].value in w.PREPOSITIONS and len(rest) > 1 and _asks(rest[1]) else None
    if _asks(rest[0]):
        _read_opening(question, rest)
    elif rest[0].value not in w.AUXILIARIES:
        return None
    rest = _without_report(rest, vocabulary)
    rest = _split_anchor(question, rest, vocabulary)
    rest = _split_choices(question, rest)
    _read_clause(question, rest, vocabulary)
    frame = question.frame
    stranded = next((p for p in reversed(frame.particles) if p not in w.PARTICLES - w.PREPOSITIONS), None)
    if fronted or (stranded and question.wh and (question.topics or frame.passive and stranded == "by")):
        question.role = SUBJECT if (fronted or stranded) == "by" and frame.passive else fronted or stranded or ""
    return question


def _asks(chunk: Chunk) -> bool:
    return chunk.phrase.determiner in _WH if chunk.phrase else chunk.value in _WH


def _straightened(chunks: list[Chunk]) -> list[Chunk]:
    """Move what is put before the question proper to its end: "On Monday, where was Ada?"."""
    for at, chunk in enumerate(chunks):
        opens = _asks(chunk) or chunk.value in w.AUXILIARIES or (chunk.value in w.PREPOSITIONS and at + 1 < len(chunks) and _asks(chunks[at + 1]))
        commas = any(later.value == "," for later in chunks[at:]) and at == 0 and chunk.value == "when" and at + 1 < len(chunks) and chunks[1].phrase
        if opens and not commas and all(c.kind in ASIDES or c.value in w.CONJUNCTIONS for c in chunks[:at]) or (opens and at and chunks[at - 1].value in (",", ":")):
            lead = [c for c in chunks[:at] if c.value not in (",", ":", "and", "so")]
            ignored = any(c.phrase and c.phrase.head in ("end", "story", "note", "rule") for c in lead)
            return [*chunks[at:], *([] if ignored else lead)]
    return []


def _read_opening(question: Question, rest: list[Chunk]) -> None:
    first = rest.pop(0)
    wh = first.phrase.determiner if first.phrase else first.value
    question.wh = {"which": "what", "whom": "who"}.get(wh or "", wh)
    question.asked = first.phrase
    if wh == "how many" and rest and rest[0].phrase:
        question.asked = rest.pop(0).phrase
    elif wh == "which" and not first.phrase and rest and rest[0].phrase and rest[0].phrase.number == 1:
        rest.pop(0)
    elif wh == "how" and rest and rest[0].kind in ("adjective", "adverb", "verb"):
        question.asked = Phrase(rest[0].value, rest.pop(0).value)
    while len(rest) > 1 and rest[0].value in ("and", ",") and rest[1].phrase and question.asked:
        del rest[:2]
    if rest and rest[0].value == "else":
        rest.pop(0)


def _without_report(rest: list[Chunk], vocabulary: Vocabulary) -> list[Chunk]:
    """Drop "does the note say" and "do we know"."""
    if len(rest) > 4 and rest[0].value in w.DO and rest[1].phrase and rest[2].value in ("say", "know", "think", "mention") and (rest[3].phrase or rest[3].value in w.AUXILIARIES | {"that"}):
        inner = rest[3 + (rest[3].value == "that") :]
        if any(chunk.kind == "verb" or chunk.value in w.AUXILIARIES for chunk in inner):
            return inner
    return rest


def _split_anchor(question: Question, rest: list[Chunk], vocabulary: Vocabulary) -> list[Chunk]:
    for at, chunk in enumerate(rest):
        if chunk.value in _LINKS and chunk.kind == "closed" and at and rest[at + 1 :]:
            question.link, question.anchor = chunk.value, Question(Frame("be"))
            _read_clause(question.anchor, rest[at + 1 :], vocabulary)
            before = rest[at - 1].phrase
            return rest[: at - bool(before and before.head in ("day", "night", "morning") and not before.words[1:])]
    return rest


def _split_choices(question: Question, rest: list[Chunk]) -> list[Chunk]:
    for at, chunk in enumerate(rest):
        tail = rest[at + 1 :]
        if question.wh and chunk.value in (",", ":", "-", "—") and tail and all(c.phrase or c.value in ("or", ",") for c in tail):
            question.choices = [c.phrase for c in tail if c.phrase]
            return rest[:at]
    return rest


def _read_clause(question: Question, rest: Sequence[Chunk], vocabulary: Vocabulary) -> None:
    frame = question.frame
    verbs = [at for at, chunk in enumerate(rest) if chunk.kind == "verb" or (chunk.kind == "closed" and chunk.value in w.AUXILIARIES)]
    group = []
    for at in verbs:
        if group and rest[at - 1].value in ("to", "that", "who", "which", "and"):
            break
        group.append(at)
        if rest[at].kind == "verb":
            break
    if not group:
        read_complements(frame, rest, vocabulary)
        frame.subjects, frame.objects = frame.objects, []
        return
    first, main = rest[group[0]].value, rest[group[-1]].value
    word = vocabulary.word(main)
    question.auxiliary = first
    frame.verb = "be" if main in w.MODALS else "have" if main == "got" and first in ("has", "have") else word.verb or main
    frame.tense = "past" if vocabulary.word(first).past and first not in ("is", "are", "am") or first == "could" else "present"
    frame.tense = "perfect" if first in ("has", "have") and len(group) > 1 and frame.verb != "have" else frame.tense
    frame.modality = "planned" if first in ("will", "would", "should") else "possible" if first in w.MODALS else "actual"
    frame.passive = rest[group[-1]].kind == "verb" and (word.past or main in w.PLAIN_PAST) and any(rest[at].value in w.BE for at in group)
    if frame.verb == "leave" and main == "left" and len(group) > 1 and (rest[group[-2]].value == "have" and first in w.DO or first in ("is", "are")):
        frame.verb, frame.passive = "have" if first in w.DO else "be", False
        frame.adverbs.append("left")
    before = [chunk for at, chunk in enumerate(rest[: group[-1]]) if at not in group]
    after = list(rest[group[-1] + 1 :])
    if len(group) == 1 and not any(c.phrase for c in before) and (frame.verb == "be" or (frame.verb == "have" and not question.wh)):
        before, after = _inverted_subject(after)
    elif question.asked and len(group) == 1 and question.wh and before and before[0].value in w.PREPOSITIONS:
        before, after = [], [*after, *before]
    opening = Frame("be")
    read_complements(opening, before, vocabulary)
    frame.subjects, frame.negated, frame.existential = opening.objects, opening.negated, any(c.value == "there" for c in before)
    frame.times, frame.attributes = opening.times, opening.attributes
    frame.adverbs += opening.adverbs
    for name, phrase in opening.roles:
        if phrase.pronoun != "there":
            (frame.subjects[-1].qualifiers if frame.subjects else frame.roles).append((name, phrase))
    for other in read_complements(frame, after, vocabulary)[1:]:
        frame.roles += other.roles
    frame.words = frozenset(vocabulary.stem(chunk.value) for chunk in after if chunk.kind == "verb")
    question.role = OBJECT if frame.subjects else SUBJECT
    if question.wh == "who" and first in ("had", "got") and frame.subjects and word.past and not frame.objects:  # "who had it framed?"
        frame.objects, frame.subjects, question.role = frame.subjects, [], SUBJECT
    if frame.passive:
        question.role = OBJECT if not frame.subjects and not frame.objects else "to" if not frame.subjects else OBJECT
        frame.roles += [("to", phrase) for phrase in frame.subjects if frame.objects or (question.wh == "what" and not question.asked and "give" in vocabulary.actions(frame.verb))]
        frame.objects = frame.objects or [phrase for phrase in frame.subjects if ("to", phrase) not in frame.roles]
        frame.subjects = [phrase for name, phrase in frame.roles if name == "by"]
        frame.roles = [role for role in frame.roles if role[0] != "by"]


def _inverted_subject(after: list[Chunk]) -> tuple[list[Chunk], list[Chunk]]:
    """Split what follows "is" into its subject and the rest."""
    at = 0
    while at < len(after) and (after[at].kind in ASIDES or after[at].value in ("there", "not", "both")) and not after[at].phrase:
        at += 1
    if at == len(after) or not after[at].phrase:
        return after[:at], after[at:]
    at += 1
    while at + 1 < len(after) and after[at].value in ("and", "for", "from") and after[at + 1].phrase and (after[at].value == "and" or at + 2 < len(after) and after[at].value == "for"):
        at += 2
    return after[:at], after[at:]
