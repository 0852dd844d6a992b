"""What follows a verb: its objects, prepositional phrases, particles, adjectives and asides."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from kb.language.lexicon import words as w
from kb.language.stories.dictionary import Dictionary
from kb.language.stories.syntax.phrases import ASIDES, Chunk, Frame, NounPhrase

THERE = NounPhrase("there", pronoun="there")
IT = NounPhrase("it", pronoun="it")
RECIPIENT = "to"

_HANDLING = frozenset({"put", "give", "send", "throw", "get", "carry"})


def read_complements(frame: Frame, chunks: Sequence[Chunk], dictionary: Dictionary) -> list[Frame]:
    """Fill in `frame`. A clause that leaves its verb out ("and the cup on the shelf") is a further frame."""
    return _Complements(frame, chunks, dictionary).run()


def note_aside(frame: Frame, chunk: Chunk) -> None:
    if chunk.kind == "time":
        frame.times.append(chunk)
    elif chunk.value in w.PLACE_ADVERBS:
        frame.roles.append(("", NounPhrase(chunk.value, chunk.value, (chunk.value,))))
    elif chunk.value:
        frame.adverbs.append(chunk.value)
        frame.negated |= chunk.value in ("never", "nowhere")


def as_role(name: str, phrase: NounPhrase) -> tuple[str, NounPhrase]:
    """ "On Ada's left" is left of Ada."""
    return (phrase.head, phrase.owner) if phrase.head in ("left", "right") and phrase.owner else (name, phrase)


class _Complements:
    def __init__(self, frame: Frame, chunks: Sequence[Chunk], dictionary: Dictionary) -> None:
        self._frames = [frame]
        self._chunks = chunks
        self._core = [chunk for chunk in chunks if chunk.kind not in ASIDES]
        self._actions = dictionary.actions(frame.verb)
        self._dictionary = dictionary
        self._role: str | None = None  # of the last phrase; None for an object
        self._waiting: str | None = None  # a preposition that has no phrase yet
        self._joined = False  # "and" or a comma has come since the last phrase

    @property
    def _frame(self) -> Frame:
        return self._frames[-1]

    def run(self) -> list[Frame]:
        ahead = list(reversed(self._core))
        for chunk in self._chunks:
            if chunk.kind in ASIDES:
                note_aside(self._frame, chunk)
                continue
            ahead.pop()
            if chunk.phrase:
                self._phrase(chunk.phrase, ahead[:-3:-1])
                self._waiting, self._joined = None, False
            else:
                self._word(chunk, ahead[-1].phrase if ahead else None)
        self._strand()
        return self._frames

    def _strand(self) -> None:
        if self._waiting:
            self._frame.particles.append(self._waiting)
        self._waiting = None

    def _repeat(self, **changes: Any) -> None:
        """Begin a further frame with the same verb."""
        kept = {
            name: list(getattr(self._frame, name)) for name in ("subjects", "objects", "particles", "adverbs", "times")
        }
        kept["adverbs"] = [adverb for adverb in self._frame.adverbs if adverb not in ("once", "twice", "first")]
        self._frames.append(replace(self._frame, **{**kept, "roles": [], "attributes": [], "either": False, **changes}))

    def _phrase(self, phrase: NounPhrase, after: Sequence[Chunk]) -> None:
        frame = self._frame
        if self._waiting is None and self._joined and (changes := self._parallel(phrase, after)):
            self._repeat(**changes)
            self._role = None
        elif self._waiting is not None or (self._joined and self._role is not None):
            if self._waiting is None and self._moves_on():
                self._repeat(times=[])
            self._role = self._waiting or self._role or ""
            self._frame.roles.append(as_role(self._role, self._completed(phrase)))
        elif self._joined or not frame.objects or frame.particles:
            frame.objects.append(phrase)
            self._role = None
        elif len(frame.objects) == 1 and not (phrase.reflexive or frame.roles or frame.verb in ("have", "be")):
            frame.roles.append((RECIPIENT, frame.objects.pop()))  # "gave *Ada* the key"
            frame.objects.append(phrase)

    def _completed(self, phrase: NounPhrase) -> NounPhrase:
        """ "The second floor or *the third*"."""
        earlier = self._frame.roles[-1][1] if self._frame.either and self._frame.roles else None
        adjective = len(phrase.words) == 1 and self._dictionary.word(phrase.head).likeliest == "adj"
        return _with_noun(phrase, earlier.head) if earlier and len(earlier.words) > 1 and adjective else phrase

    def _parallel(self, phrase: NounPhrase, after: Sequence[Chunk]) -> dict[str, Any]:
        """How the clause that `phrase` begins differs, if its verb is left out: "Ada went home and *Bo* to work"."""
        frame, role = self._frame, self._role
        if role is not None and len(after) == 2 and after[0].governs and after[1].phrase:
            if frame.objects:
                return {"objects": [phrase]}
            if role != "with" and (phrase.named or frame.verb == "be" or after[0].value == role):
                return {"subjects": [phrase]}
        if role is None and phrase.number and not phrase.head:
            return {
                "objects" if frame.objects else "subjects": [phrase],
                "times": [],
            }  # "used 15 today and *10* before"
        return {}

    def _word(self, chunk: Chunk, following: NounPhrase | None) -> None:
        frame, value = self._frame, chunk.value
        if value in (":", "-", "—", "–") and (side := _counted_side(frame)):
            side.pop()
        elif value == ":" and frame.roles and frame.roles[-1][1].number:  # "with three gifts: a, b and c"
            self._waiting = frame.roles.pop()[0]
        elif value == "than" and (more := self._comparative(chunk)):  # "a larger town than"
            self._waiting = f"{more} than"
        elif value in ("and", "or", ",", "nor", "but", ":"):
            frame.either |= value == "or"
            self._joined = True
            self._strand()
        elif value in ("not", "neither") and self._joined:  # "in the hall, not the attic"
            self._repeat(negated=not frame.negated, objects=frame.objects if self._role else [])
            self._joined, self._waiting = False, self._role
        elif value in ("not", "neither"):
            frame.negated = True
        elif chunk.kind == "adjective":
            frame.attributes.append(value)
            self._waiting = None
        elif value in ("there", "here"):
            frame.roles.append(("at", THERE))
            self._waiting = None
        elif chunk.governs or value in w.PARTICLES or value == "because":
            self._preposition(chunk, following)

    def _preposition(self, chunk: Chunk, following: NounPhrase | None) -> None:
        self._strand()
        if chunk.value in w.LOCATIVES and self._moves_on():
            self._repeat(times=[])
        self._waiting = f"{chunk.value} than" if chunk.kind == "comparison" else chunk.value
        if (
            following
            and chunk.kind == "closed"
            and chunk.value in w.PARTICLES
            and self._is_particle(chunk.value, following)
        ):
            self._strand()

    def _comparative(self, than: Chunk) -> str | None:
        said = [word for chunk in self._core[: self._core.index(than)] for word in chunk.text.split()]
        return next((x for x in reversed(said) if x.endswith("er") and self._dictionary.positive(x) != x), None)

    def _moves_on(self) -> bool:
        """Whether a further place is a later one: "at the bank at nine, and *at home* by ten"."""
        frame = self._frame
        later = bool(frame.times) or "then" in frame.adverbs
        return self._joined and self._role in w.LOCATIVES and later and not frame.either

    def _is_particle(self, word: str, following: NounPhrase) -> bool:
        """ "Picked *up* the key" and "put *in* a book", but not "went *up* the stairs" or "slept *in* a barn"."""
        frame, actions, kinds = self._frame, self._actions, self._dictionary.kinds(following.head)
        if frame.particles and (word in w.PREPOSITIONS or "place" in kinds):  # "set off *up* the hill"
            return False
        if frame.objects or frame.roles or frame.passive:
            towards = "place" in kinds or (word == "down" and bool(frame.objects))
            return word in ("back", "away", "aside") or (word in ("up", "down", "out") and not towards)
        if frame.verb == "be" or word == "through" or (word == "over" and "verb.motion" in actions):
            return False
        if word in ("off", "out") and following.number:  # "finished off two"
            return True
        if word in ("in", "on") and "go" in actions and not actions & {"get", "put", "give"}:
            return False
        if word in w.PREPOSITIONS:
            handles = bool(actions & _HANDLING) and frame.verb not in ("get", "move")
            return handles and not actions & {"stay", "verb.stative"} and not kinds & {"place", "furniture", "vehicle"}
        return not ("place" in kinds and "go" in actions and not actions & {"get", "put"})


def _with_noun(phrase: NounPhrase, noun: str) -> NounPhrase:
    return replace(phrase, text=f"{phrase.text.removesuffix(' one')} {noun}", head=noun, words=(*phrase.words, noun))


def _counted_side(frame: Frame) -> list[NounPhrase] | None:
    """The subjects or objects, if they are a count that a list may spell out: "three things: a, b and c"."""
    sides = (side for side in (frame.objects, frame.subjects) if len(side) == 1)
    return next((side for side in sides if side[0].number or side[0].head in ("thing", "item", "following")), None)
