"""Each clause of a statement as a frame: a verb and its noun phrases, in the active voice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from kb.language.stories import words as w
from kb.language.stories.chunks import ASIDES, Chunk, Phrase
from kb.language.stories.skeleton import Analysis
from kb.language.stories.spans import BREAKS, MARKERS, Span, spans
from kb.language.stories.vocabulary import Vocabulary

THERE = Phrase("there", pronoun="there")
IT = Phrase("it", pronoun="it")
RECIPIENT = "to"
_TAKEN_AS_DONE = w.words("manage begin start happen use seem appear continue remember turn prove")
_TAKEN_AS_NOT_DONE = w.words("forget fail refuse decline neglect")


@dataclass(slots=True, eq=False)
class Frame:
    verb: str  # a lemma
    text: str = ""
    subjects: list[Phrase] = field(default_factory=list)
    objects: list[Phrase] = field(default_factory=list)
    roles: list[tuple[str, Phrase]] = field(default_factory=list)  # under a preposition, direction or "taller than"
    particles: list[str] = field(default_factory=list)
    attributes: list[str] = field(default_factory=list)  # adjectives, as written
    adverbs: list[str] = field(default_factory=list)
    times: list[Chunk] = field(default_factory=list)
    markers: list[str] = field(default_factory=list)  # the words that join it on: "and", "because", "where"
    tense: str = "past"  # or "present", "perfect", "pluperfect"
    modality: str = "actual"
    negated: bool = False
    passive: bool = False
    relative: bool = False
    background: bool = False  # it only says which thing is meant: "the taxi *he came in*"
    either: bool = False  # its phrases are alternatives
    existential: bool = False  # "there is"
    reason: str | None = None
    words: frozenset[str] = frozenset()  # the stems of its open-class words
    start: int = 0  # character offsets in the sentence
    end: int = 0


def frames(text: str, chunks: Sequence[Chunk], analyses: Mapping[int, Analysis], vocabulary: Vocabulary) -> list[Frame]:
    """The frames of a sentence, in text order. One with no verb is read as "be"."""
    core = [chunk for chunk in chunks if chunk.kind not in ASIDES]
    found = spans(core, analyses, vocabulary)
    if not found:
        return [_verbless(text, chunks, vocabulary)] if core else []
    cuts = [0, *(_cut(chunks, core, span) for span in found[1:]), len(chunks)]
    built: dict[Span, list[Frame]] = {}
    for span, start, end in zip(found, cuts, cuts[1:], strict=False):
        previous = list(built.values())[-1][-1] if built else None
        built[span] = _frames(text, chunks[start:end], core, span, previous, vocabulary)
    if len(found) == 1:  # "The key she gave to Bo": no main clause follows
        built[found[0]][0].background = False
    return [frame for each in built.values() for frame in each]


def _cut(chunks: Sequence[Chunk], core: Sequence[Chunk], span: Span) -> int:
    """Asides between two clauses stay with the first, unless they lead straight into the second."""
    at = chunks.index(core[span.start])
    while chunks[at - 1].value in ("then", "later", "afterwards", "never") and core[span.start].value not in MARKERS | BREAKS:
        at -= 1
    return at


def _frames(
    text: str, own: Sequence[Chunk], core: Sequence[Chunk], span: Span, previous: Frame | None, vocabulary: Vocabulary
) -> list[Frame]:
    verb = core[span.verb]
    at = own.index(verb)
    frame = Frame(vocabulary.word(verb.value).verb or verb.value, start=own[0].start, end=own[-1].end, relative=span.relative)
    frame.verb = frame.verb if verb.value not in w.MODALS else "do"
    source = span
    while source.shares and not source.subjects and source.shares.shares is not source:
        source = source.shares
    frame.subjects = [phrase for i in source.subjects if (phrase := core[i].phrase)]
    _read_opening(frame, own[:at], core, span)
    _read_verb(frame, core, span, previous, vocabulary)
    found = read_complements(frame, own[at + 1 :], vocabulary)
    stems = {stem for chunk in own for stem in _stems(chunk, vocabulary)}
    shared = [] if source is span and not span.relative else [phrase.text for phrase in frame.subjects]
    content = [chunk for chunk in own if chunk.kind != "mark" and (chunk.phrase or chunk.value not in MARKERS)]
    caption = " ".join([*(shared if not span.gap else ()), text[content[0].start : content[-1].end]])
    if frame.tense == "present" and any("tomorrow" in time.value or time.value.startswith("next") for time in frame.times):
        frame.modality = "planned"
    gap = [phrase for i in span.gap if (phrase := core[i].phrase)]
    for each in found:
        each.text, each.words = caption, frozenset(stems)
        _arrange(each, gap, vocabulary)
    return found


def _stems(chunk: Chunk, vocabulary: Vocabulary) -> list[str]:
    if chunk.phrase:
        return chunk.phrase.all_words()
    return [] if chunk.kind in ("closed", "mark") else [vocabulary.stem(word) for word in chunk.value.split()]


def _read_opening(frame: Frame, opening: Sequence[Chunk], core: Sequence[Chunk], span: Span) -> None:
    """What stands before the verb: joining words, asides, phrases put first, and those that qualify the subject."""
    subject: Phrase | None = None
    for at, chunk in enumerate(opening):
        after = opening[at + 1] if at + 1 < len(opening) else None
        if chunk.phrase:
            subject = chunk.phrase if chunk.phrase in frame.subjects else subject
        elif chunk.kind in ASIDES:
            _note_aside(frame, chunk)
        elif chunk.kind == "adjective":
            frame.attributes.append(chunk.value)
        elif after and after.phrase and after.phrase not in frame.subjects and (chunk.kind == "relation" or chunk.value in w.PREPOSITIONS):
            beside = after.phrase.head in ("left", "right") and after.phrase.owner
            (subject.qualifiers if subject else frame.roles).append((after.phrase.head, beside) if beside else (chunk.value, after.phrase))
        elif chunk.value == "inside":
            frame.roles.append(("in", IT))
        elif chunk.value == "there":
            frame.existential = not frame.subjects or not span.subjects
            if frame.existential:
                frame.subjects = []
            else:
                frame.roles.append(("at", THERE))
        elif chunk.value == "where" and span.start and (place := core[span.start - 1].phrase) and core[span.start - 2].value in w.PREPOSITIONS | {"reached", "entered", "visited"}:
            frame.roles.append(("at", place))
            frame.markers.append("where")
        elif chunk.value in ("not", "neither"):
            frame.negated = True
            frame.markers += ["nor"] * (chunk.value == "neither" and not frame.subjects)
        elif subject and chunk.value == "or":
            frame.either = True
        elif chunk.value in MARKERS | {"to", "either"} and not subject:
            frame.markers.append(chunk.value)


def _note_aside(frame: Frame, chunk: Chunk) -> None:
    if chunk.kind == "time":
        frame.times.append(chunk)
    elif chunk.value in w.PLACE_ADVERBS:
        frame.roles.append(("", Phrase(chunk.value, chunk.value, (chunk.value,))))
    elif chunk.value:
        frame.adverbs.append(chunk.value)
        frame.negated |= chunk.value in ("never", "nowhere")


def _read_verb(frame: Frame, core: Sequence[Chunk], span: Span, previous: Frame | None, vocabulary: Vocabulary) -> None:
    """Tense, voice, negation and modality."""
    verb, group = core[span.verb].value, [chunk.value for chunk in core[span.first : span.verb]]
    word = vocabulary.word(verb)
    finite = group[0] if group else verb
    participle = core[span.verb].kind == "verb" and (word.past or verb in w.PLAIN_PAST or not word.verb)
    frame.passive = participle and (bool(w.BE & set(group)) or (span.relative and not group and not span.gap and core[span.first - 1].phrase is not None))
    if group and finite in ("has", "have", "had"):
        frame.tense = "pluperfect" if finite == "had" else "perfect"
    elif finite in ("is", "are", "am") or not (vocabulary.word(finite).past or finite in w.PLAIN_PAST or not word.verb):
        frame.tense = "present"
    if span.shares and previous and not group and "to" not in frame.markers:
        frame.tense = previous.tense if participle or verb.endswith("ing") else frame.tense
        frame.modality = previous.modality if word.verb == verb and verb not in w.PLAIN_PAST else "actual"
        frame.negated |= previous.negated and "or" in frame.markers
        if previous.passive and participle and not (span.verb + 1 < len(core) and core[span.verb + 1].phrase):
            frame.passive = not {"go", "stay"} & vocabulary.actions(frame.verb) or bool({"carry", "send", "put"} & vocabulary.actions(frame.verb))
    if verb == "got" and frame.tense == "perfect" and span.verb + 1 < len(core) and core[span.verb + 1].phrase:
        frame.verb, frame.tense = "have", "present"
    frame.negated |= "without" in frame.markers
    if "to" in frame.markers:
        governor = previous.verb if previous else ""
        done = previous is not None and (governor in _TAKEN_AS_DONE or (governor == "be" and previous.tense == "past" and any(p.head in ("first", "last", "one", "person") for p in previous.objects)) or (governor == "have" and previous.tense == "past"))
        frame.modality = previous.modality if previous and done else "planned"
        frame.tense = previous.tense if previous else frame.tense
        frame.negated |= bool(previous and "too" in previous.adverbs and previous.attributes)
        frame.negated |= governor in _TAKEN_AS_NOT_DONE or bool(previous and previous.negated)
    elif finite in w.MODALS:
        frame.modality = "planned" if finite in ("will", "would", "shall", "should") else "possible"
        frame.modality = "actual" if finite == "must" and frame.verb == "be" else frame.modality
        frame.adverbs.append(finite)
    elif span.analysis and span.analysis.modality in ("denied", "conditional") and frame.tense != "past":
        frame.modality = span.analysis.modality
    if {"if", "unless"} & set(frame.markers):
        frame.modality = "conditional"


def read_complements(frame: Frame, rest: Sequence[Chunk], vocabulary: Vocabulary) -> list[Frame]:
    """Add what follows the verb. A clause that leaves its verb out ("and the cup on the shelf") is a further frame."""
    found = [frame]
    role: str | None = None  # of the last phrase; None for an object
    waiting: str | None = None  # a preposition that has no phrase yet
    joined = False
    whole: Phrase | None = None
    spelled: list[Phrase] | None = None  # the subjects or objects, once a colon has begun to list them
    core = [chunk for chunk in rest if chunk.kind not in ASIDES]
    listing = bool(core) and core[0].value == ":"
    for chunk in rest:
        if chunk.kind in ASIDES:
            _note_aside(frame, chunk)
        elif phrase := chunk.phrase:
            after = core[core.index(chunk) + 1 :][:2]
            if spelled is not None:
                spelled.append(phrase if phrase.head or not whole else replace(phrase, text=f"{phrase.text.removesuffix(' one')} {whole.head}", head=whole.head, words=(*phrase.words, whole.head)))
            elif waiting is None and joined and (parallel := _parallel(frame, phrase, role, after)):
                found.append(frame := parallel)
                role = None
            elif waiting is not None or (joined and role is not None):
                role = waiting if waiting is not None else role
                beside = phrase.head in ("left", "right") and phrase.owner
                frame.roles.append((phrase.head, beside) if beside else (role or "", phrase))
            elif joined and frame.passive and phrase.number and not phrase.head:
                found.append(frame := _copy(frame, subjects=[phrase], times=[]))
            elif joined and not frame.objects and frame.verb != "be" and not listing:
                frame.roles.append((role := "and", phrase))
            elif len(frame.objects) == 1 and not joined and not phrase.text.endswith("self") and not frame.particles and not frame.roles and frame.verb not in ("have", "be"):
                frame.roles.append((RECIPIENT, frame.objects.pop()))
                frame.objects.append(phrase)
            elif joined or not frame.objects or frame.particles:
                frame.objects.append(phrase)
                role = None
            waiting, joined = None, False
        elif chunk.value in (":", "-", "—", "–") and (side := _counted_side(frame)) is not None:
            spelled, whole = side, side.pop()
        elif chunk.value in ("and", "or", ",", "nor", "but", ":", "either"):
            frame.either |= chunk.value == "or"
            joined = chunk.value != "either" or joined
            if waiting and chunk.value != "either":
                frame.particles.append(waiting)
                waiting = None
        elif chunk.value in ("not", "neither"):
            if joined:
                found.append(frame := _copy(frame, negated=not frame.negated, objects=frame.objects if role else []))
                joined = False
            else:
                frame.negated = True
        elif chunk.kind == "adjective":
            frame.attributes.append(chunk.value)
            waiting = None
        elif chunk.value in ("there", "here"):
            frame.roles.append(("at", THERE))
            waiting = None
        elif chunk.kind in ("relation", "comparison") or chunk.value in w.PREPOSITIONS | w.PARTICLES | {"because"}:
            if waiting:
                frame.particles.append(waiting)
            if joined and role == chunk.value and not frame.either and (frame.times or "then" in frame.adverbs) and not frame.objects and role in w.LOCATIVES:
                found.append(frame := _copy(frame, times=[]))  # "at the bank at nine, *at home* by ten"
            waiting = f"{chunk.value} than" if chunk.kind == "comparison" else chunk.value
            if _is_particle(frame, chunk, core, vocabulary):
                frame.particles.append(waiting)
                waiting = None
    if waiting:
        frame.particles.append(waiting)
    if "inside" in frame.particles and "go" not in vocabulary.actions(frame.verb):
        frame.roles.append(("in", IT))
    return found


def _counted_side(frame: Frame) -> list[Phrase] | None:
    """ "Three things: a, b and c"."""
    return next((side for side in (frame.objects, frame.subjects) if len(side) == 1 and (side[0].number or side[0].head in ("thing", "item", "following"))), None)


def _is_particle(frame: Frame, chunk: Chunk, core: Sequence[Chunk], vocabulary: Vocabulary) -> bool:
    """ "picked *up* the key", "put *in* a book", but not "went *up* the stairs" or "slept *in* a barn"."""
    if chunk.kind != "closed" or chunk.value not in w.PARTICLES:
        return False
    actions = vocabulary.actions(frame.verb)
    after = core[core.index(chunk) + 1 :][:1]
    phrase = after[0].phrase if after else None
    if phrase is None:
        return False
    place = "place" in vocabulary.kinds(phrase.head)
    if frame.objects or frame.roles or frame.passive:
        return chunk.value in ("back", "away", "aside") or (chunk.value in ("up", "down", "out") and not place and not (frame.objects and chunk.value == "down"))
    if chunk.value in w.PREPOSITIONS:
        if chunk.value == "through":
            return False
        handles = bool({"put", "give", "send", "throw", "get", "carry"} & actions) and frame.verb not in ("get", "move")
        located = place or bool({"furniture", "vehicle"} & vocabulary.kinds(phrase.head))
        return handles and not actions & {"stay", "verb.stative"} and not located and frame.verb != "be"
    if frame.verb == "be":
        return False
    return not (place and "go" in actions and not {"get", "put"} & actions)


def _parallel(frame: Frame, phrase: Phrase, role: str | None, after: Sequence[Chunk]) -> Frame | None:
    """The frame that `phrase` begins, if the verb is left out after it: "Ada went home and *Bo to work*"."""
    if len(after) == 2 and after[1].phrase and role is not None and (after[0].value in w.PREPOSITIONS - {"of", "with", "for"} or after[0].kind == "relation"):
        if frame.objects:
            return _copy(frame, objects=[phrase])
        if phrase.named or frame.verb == "be" or after[0].value == role:
            return _copy(frame, subjects=[phrase])
    if frame.times and frame.objects and role is None and phrase.number and not phrase.head:
        return _copy(frame, objects=[phrase], times=[])
    if after and after[0].phrase and frame.objects:
        if role is None and any(name == RECIPIENT for name, _ in frame.roles):
            return _copy(frame, objects=[phrase])
        if phrase.named:
            return _copy(frame, subjects=[phrase], objects=[])
    return None


def _copy(frame: Frame, **changes: object) -> Frame:
    fresh = {name: list(getattr(frame, name)) for name in ("subjects", "objects", "particles", "adverbs", "times")}
    return replace(frame, **{**fresh, "roles": [], "attributes": [], "either": False, **changes})  # type: ignore[arg-type]


def _arrange(frame: Frame, gap: list[Phrase], vocabulary: Vocabulary) -> None:
    """Turn a passive or an inverted clause round, and put a relative clause's noun back in its place."""
    counted = frame.relative and any(phrase.number and phrase.number > 1 or not phrase.head and not phrase.pronoun for phrase in frame.subjects)
    frame.background = counted or (bool(gap) and not {"which", "whom", "who"} & set(frame.markers))
    if gap and frame.particles and frame.particles[-1] in w.PREPOSITIONS and (frame.objects or "get" not in vocabulary.actions(frame.verb)):
        frame.roles.append((frame.particles.pop(), gap[0]))
    elif gap and "where" not in frame.markers:
        if frame.objects and "give" in vocabulary.actions(frame.verb):
            frame.roles.append((RECIPIENT, frame.objects.pop()))
        frame.objects = frame.objects or gap
    if frame.passive:
        agents = [(name, phrase) for name, phrase in frame.roles if name == "by" and "vehicle" not in vocabulary.kinds(phrase.head)]
        frame.roles = [role for role in frame.roles if role not in agents]
        if frame.objects:
            frame.roles += [(RECIPIENT, phrase) for phrase in frame.subjects]
        else:
            frame.objects = frame.subjects
        frame.subjects = [phrase for _, phrase in agents]
    elif not frame.subjects and (frame.existential or frame.verb == "be" or (frame.roles and "stay" in vocabulary.actions(frame.verb) and "to" not in frame.markers)):
        frame.subjects, frame.objects = frame.objects, []


def _verbless(text: str, chunks: Sequence[Chunk], vocabulary: Vocabulary) -> Frame:
    """A note such as "Keys in the drawer." or "Top shelf: two jars."."""
    frame = Frame("be", text.rstrip("."), tense="present", end=len(text))
    frame.words = frozenset(stem for chunk in chunks for stem in _stems(chunk, vocabulary))
    read_complements(frame, chunks, vocabulary)
    colon = next((chunk.start for chunk in chunks if chunk.value == ":"), None)
    labels = [chunk.phrase for chunk in chunks if chunk.phrase and colon is not None and chunk.start < colon]
    if len(labels) == 1 and frame.objects[:1] == labels and not frame.roles:
        frame.verb, frame.subjects, frame.objects = "have", labels, frame.objects[1:]
    else:
        frame.subjects, frame.objects = frame.objects, []
    return frame
