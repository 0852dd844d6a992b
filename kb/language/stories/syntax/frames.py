"""Each clause of a statement as a frame."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from kb.language.clauses.auxiliaries import VerbGroup
from kb.language.clauses.implications import OVER_CLAUSE, OVER_VERB, Effect
from kb.language.lexicon import words as w
from kb.language.stories.dictionary import Dictionary
from kb.language.stories.syntax.complements import IT, RECIPIENT, THERE, as_role, note_aside, read_complements
from kb.language.stories.syntax.phrases import ASIDES, Chunk, Frame, NounPhrase
from kb.language.stories.syntax.spans import ClauseSpan, spans

_LEADING = w.wordset("then later afterwards never")


def frames(text: str, chunks: Sequence[Chunk], dictionary: Dictionary) -> list[Frame]:
    """The frames of a sentence, in text order. One with no verb is read as "be"."""
    core = [chunk for chunk in chunks if chunk.kind not in ASIDES]
    clauses = spans(core, dictionary)
    if not clauses:
        return [_verbless(text, chunks, dictionary)] if core else []
    cuts = [0, *(_cut(chunks, core[span.start]) for span in clauses[1:]), len(chunks)]
    found: list[Frame] = []
    for span, (start, end) in zip(clauses, pairwise(cuts), strict=True):
        found += _clause(text, chunks[start:end], core, span, found[-1] if found else None, dictionary)
    if len(clauses) == 1:  # "The key she gave to Bo": no main clause follows
        found[0].background = False
    return found


def _cut(chunks: Sequence[Chunk], first: Chunk) -> int:
    """Asides between two clauses stay with the first, unless they lead straight into the second."""
    at = chunks.index(first)
    while chunks[at - 1].value in _LEADING and first.value not in w.MARKERS | w.BREAKS:
        at -= 1
    return at


def _phrases(core: Sequence[Chunk], places: Iterable[int]) -> list[NounPhrase]:
    return [phrase for at in places if (phrase := core[at].phrase)]


def _clause(
    text: str,
    own: Sequence[Chunk],
    core: Sequence[Chunk],
    span: ClauseSpan,
    previous: Frame | None,
    dictionary: Dictionary,
) -> list[Frame]:
    verb = core[span.verb]
    lemma = "do" if verb.value in w.MODALS else dictionary.word(verb.value).verb or verb.value
    frame = Frame(lemma, start=own[0].start, end=own[-1].end, relative=span.relative)
    source = span
    while source.shares and not source.subjects:
        source = source.shares
    frame.subjects, gap = _phrases(core, source.subjects), _phrases(core, span.gap)
    _read_opening(frame, own[: own.index(verb)], core, span)
    _read_tense(frame, core, span, previous, dictionary)
    _read_mood(frame, core[span.first].value, previous)
    borrowed = [phrase.text for phrase in frame.subjects] if (source is not span or span.relative) and not gap else []
    found = read_complements(frame, own[own.index(verb) + 1 :], dictionary)
    content = [chunk for chunk in own if chunk.kind != "mark" and chunk.value not in w.MARKERS]
    for each in found:
        each.text, each.words = " ".join([*borrowed, text[content[0].start : content[-1].end]]), _stems(own, dictionary)
        if each.tense == "present" and any("tomorrow" in t.value or t.value.startswith("next") for t in each.times):
            each.modality = "planned"
        _restore_gap(each, gap, dictionary)
        make_active(each, dictionary)
    return found


def _stems(chunks: Sequence[Chunk], dictionary: Dictionary) -> frozenset[str]:
    nouns = [word for chunk in chunks if chunk.phrase for word in chunk.phrase.all_words()]
    others = [word for chunk in chunks if chunk.kind not in ("closed", "mark") for word in chunk.value.split()]
    return frozenset([*nouns, *map(dictionary.stem, others)])


def _read_opening(frame: Frame, opening: Sequence[Chunk], core: Sequence[Chunk], span: ClauseSpan) -> None:
    """What stands before the verb: joining words, asides, phrases put first, and those that qualify the subject."""
    subject: NounPhrase | None = None
    for chunk, after in zip(opening, [*(each.phrase for each in opening[1:]), None], strict=False):
        if chunk.phrase:
            subject = chunk.phrase if chunk.phrase in frame.subjects else subject
        elif chunk.kind in ASIDES:
            note_aside(frame, chunk)
        elif chunk.kind == "adjective":
            frame.attributes.append(chunk.value)
        elif chunk.governs and after and after not in frame.subjects:
            (subject.qualifiers if subject else frame.roles).append(as_role(chunk.value, after))
        elif chunk.value == "there" and not span.subjects:
            frame.existential, frame.subjects = True, []
        elif chunk.value in ("there", "inside"):
            frame.roles.append(("at", THERE) if chunk.value == "there" else ("in", IT))
        elif chunk.value in ("not", "neither"):
            frame.negated = True
            frame.markers += ["nor"] * (chunk.value == "neither" and not frame.subjects)
        elif subject:
            frame.either |= chunk.value == "or"
        elif chunk.value in w.MARKERS or chunk.value in ("to", "either"):
            frame.markers.append(chunk.value)
    if "where" in frame.markers and span.start > 1 and (place := core[span.start - 1].phrase):
        link = core[span.start - 2]
        if link.governs or link.value in ("reached", "entered", "visited"):
            frame.roles.append(("at", place))


def _read_tense(
    frame: Frame, core: Sequence[Chunk], span: ClauseSpan, previous: Frame | None, dictionary: Dictionary
) -> None:
    """Tense and voice. A verb with no subject or auxiliary of its own takes them from the clause before."""
    verb, group = core[span.verb].value, [chunk.value for chunk in core[span.first : span.verb]]
    word = dictionary.word(verb)
    participle = core[span.verb].kind == "verb" and (word.past or verb in w.PLAIN_PAST or not word.verb)
    has_object = any(chunk.phrase for chunk in core[span.verb + 1 : span.verb + 2])
    reduced = span.relative and not group and not span.gap and core[span.first - 1].phrase is not None
    verbs = VerbGroup(group, past=participle or word.past)
    frame.passive, frame.tense = participle and (reduced or verbs.passive), verbs.tense
    if verb == "got" and frame.tense == "perfect" and has_object:
        frame.verb, frame.tense = "have", "present"
    if span.shares and previous and not group and "to" not in frame.markers:
        frame.tense = previous.tense if participle or verb.endswith("ing") else frame.tense
        frame.modality = previous.modality if word.verb == verb and not participle else "actual"
        frame.negated |= previous.negated and "or" in frame.markers


def _read_mood(frame: Frame, finite: str, previous: Frame | None) -> None:
    """Negation and modality."""
    frame.negated |= "without" in frame.markers
    if "if" in frame.markers or "unless" in frame.markers:
        frame.modality = "conditional"
    elif "to" in frame.markers:
        frame.modality = previous.modality if previous and _implied(previous) == "true" else "planned"
        if previous:
            frame.tense = previous.tense
            too = "too" in previous.adverbs and bool(previous.attributes)  # "too big to fit"
            frame.negated |= previous.negated or too or _implied(previous) == "false"
    elif previous and _disowns(previous) and not {"and", "but", "so", "because"}.intersection(frame.markers):
        believed = (OVER_CLAUSE.get(previous.verb), OVER_VERB.get(previous.verb)) == ("possible", "disputed")
        frame.modality = "possible" if believed and not previous.negated else "denied"
        frame.adverbs += ["maybe"] * believed
    elif finite in w.MODALS:
        frame.adverbs.append(finite)
        if finite != "must" or frame.verb != "be":
            frame.modality = VerbGroup([finite], past=False).modality


def _disowns(governor: Frame) -> bool:
    """Whether the clause after it is not said to be so: "denied that", "claimed that", "did not say that"."""
    effect = OVER_CLAUSE.get(governor.verb)
    if governor.negated:
        return not governor.objects and effect != "denied" and OVER_VERB.get(governor.verb) == "disputed"
    return not (governor.objects or governor.roles) and effect is not None


def _implied(governor: Frame) -> Effect | None:
    """What it says of the infinitive after it: "managed to", "failed to", "was the first to". A purpose is open."""
    if governor.verb == "be":
        words = [*governor.attributes, *(phrase.head for phrase in governor.objects)]
        return OVER_VERB.get(words[-1]) if words else None
    if governor.objects or governor.roles or governor.verb == "stop":
        return None
    return "true" if (governor.verb, governor.tense) == ("have", "past") else OVER_VERB.get(governor.verb)


def _restore_gap(frame: Frame, gap: list[NounPhrase], dictionary: Dictionary) -> None:
    """Put a relative clause's noun back in its place."""
    counted = any((phrase.number or 0) > 1 or not (phrase.head or phrase.pronoun) for phrase in frame.subjects)
    defining = bool(gap) and {"which", "whom", "who"}.isdisjoint(frame.markers)
    frame.background = defining or (frame.relative and counted)
    if not gap:
        return
    actions = dictionary.actions(frame.verb)
    if "where" not in frame.markers:
        if frame.objects and "give" in actions:
            frame.roles.append((RECIPIENT, frame.objects.pop()))
        frame.objects = frame.objects or gap


def make_active(frame: Frame, dictionary: Dictionary) -> None:
    """Turn a passive or an inverted clause round."""
    if frame.passive:
        agents = [(name, by) for name, by in frame.roles if name == "by" and "vehicle" not in dictionary.kinds(by.head)]
        frame.roles = [role for role in frame.roles if role not in agents]
        if frame.objects:  # "Ada was given a key"
            frame.roles += [(RECIPIENT, phrase) for phrase in frame.subjects]
        frame.objects, frame.subjects = frame.objects or frame.subjects, [phrase for _, phrase in agents]
    elif not frame.subjects:
        stands = bool(frame.roles) and "stay" in dictionary.actions(frame.verb) and "to" not in frame.markers
        if stands or frame.existential or frame.verb == "be":
            frame.subjects, frame.objects = frame.objects, []


def _verbless(text: str, chunks: Sequence[Chunk], dictionary: Dictionary) -> Frame:
    """A note such as "Keys in the drawer." or "Top shelf: two jars."."""
    frame = Frame("be", text=text.rstrip("."), tense="present", words=_stems(chunks, dictionary), end=len(text))
    labelled = len(chunks) > 2 and chunks[1].value == ":" and chunks[0].phrase
    read_complements(frame, chunks[2:] if labelled else chunks, dictionary)
    frame.subjects, frame.objects = frame.objects or ([labelled] if labelled else []), []
    return frame
