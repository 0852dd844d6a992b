"""Where each clause of a sentence begins and ends, and what its subject is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from kb.language.stories import words as w
from kb.language.stories.chunks import Chunk
from kb.language.stories.skeleton import Analysis
from kb.language.stories.vocabulary import Vocabulary

RELATIVES = w.words("who which that whom")
MARKERS = w.CONJUNCTIONS | w.WH_WORDS | w.words("after before since until till as that once without")
BREAKS = w.words(", ; : ( ) - — –")
_JOINERS = ("and", "or", ",", "nor")


@dataclass(slots=True, eq=False)
class Span:
    """A clause, as places among the chunks that are not asides."""

    first: int  # of its auxiliaries, or its verb
    verb: int
    start: int = 0
    end: int = 0
    subjects: list[int] = field(default_factory=list)
    gap: list[int] = field(default_factory=list)  # an object that stands before it: "*the key* that she found"
    shares: "Span | None" = None  # the clause whose subject it shares
    relative: bool = False
    inverted: int | None = None  # where it starts, if its subject follows its verb
    analysis: Analysis | None = None


def spans(core: Sequence[Chunk], analyses: Mapping[int, Analysis], vocabulary: Vocabulary) -> list[Span]:
    found = _verb_groups(core)
    for at, span in enumerate(found):
        span.analysis = analyses.get(span.verb)
        _find_subject(core, span, found[:at], vocabulary)
    for at, span in enumerate(found):
        floor = found[at - 1].verb + 1 if at else 0
        span.start = _start(core, span, floor) if at or span.relative else 0
        if not span.subjects and span.shares is None and at + 1 < len(found) and core[span.verb].value.endswith(("ing", "ed")):
            span.shares = next((later for later in found[at + 1 :] if later.subjects), None)
    for span, later in zip(found, [*found[1:], None], strict=False):
        span.end = later.start if later else len(core)
    return found


def _verb_groups(core: Sequence[Chunk]) -> list[Span]:
    found = []
    first = None
    for at, chunk in enumerate(core):
        auxiliary = chunk.kind == "closed" and chunk.value in w.AUXILIARIES
        if auxiliary or chunk.kind == "verb":
            first = at if first is None else first
            after = next((c for c in core[at + 1 : at + 4] if c.value not in ("not", "all", "both", "either")), None)
            if not (auxiliary and after and (after.kind == "verb" or after.value in ("be", "been", "being", "have", "had"))):
                found.append(Span(first, at))
                first = None
    return found


def _find_subject(core: Sequence[Chunk], span: Span, earlier: Sequence[Span], vocabulary: Vocabulary) -> None:
    floor = earlier[-1].verb if earlier else -1
    at = span.first - 1
    while at > floor and (core[at].value in ("all", "both", "each", "not") and not core[at].phrase or _is_reflexive(core[at])):
        at -= 1
    before = core[at] if at >= 0 else None
    parsed = sorted(i for i in (*span.analysis.subjects, *span.analysis.objects) if i < span.first and core[i].phrase) if span.analysis else []
    if before and before.value in RELATIVES and not before.phrase:
        span.relative, span.subjects = True, _antecedent(core, at)
    elif before and before.phrase and _is_attached(core, span, at, earlier, vocabulary):
        span.relative, span.subjects = True, [at]
    elif before and before.phrase:
        reports = bool(earlier) and bool({"say", "verb.cognition"} & vocabulary.actions(vocabulary.stem(core[floor].value)))
        head = _head_of(core, at, floor, reports)
        waiting = _waiting_subject(core, earlier)
        if waiting and not _opens_clause(core, head, floor):
            span.subjects = waiting
        elif _is_fronted(core, span, head, floor):
            span.inverted = _fronted_start(core, head, floor)
        else:
            span.subjects = _conjuncts(core, head, floor, parsed, bool(earlier))
            _find_gap(core, span, floor)
    elif before and (before.value == "there" or before.value in ("neither", "nor", "so") and core[span.verb].kind == "closed"):
        return
    elif (waiting := _waiting_subject(core, earlier)) and not (before and before.value in ("and", "but", "to", "or")):
        span.subjects = waiting
    elif before and before.value == "to" and at > 0 and core[at - 1].phrase and earlier[-1:] and at - 2 == floor and "say" in vocabulary.actions(vocabulary.stem(core[floor].value)):
        span.subjects = [at - 1]
    elif earlier:
        main = [other for other in earlier if not other.relative and core[other.first - 1].value != "to"]
        same = [other for other in earlier if parsed and not other.relative and other.subjects and other.subjects[0] == parsed[0]]
        follows_relative = earlier[-1].relative and not _waiting_subject(core, earlier) and core[earlier[-1].first - 1].value == "who"
        span.shares = earlier[-1] if follows_relative or (before and before.value == "to") else (same or main or earlier)[-1]
    elif parsed and not (before and before.value in w.LOCATIVES):
        span.subjects = parsed
    elif before and before.value in BREAKS | {"and"} and core[0].phrase:
        span.subjects = [0]


def _is_fronted(core: Sequence[Chunk], span: Span, at: int, floor: int) -> bool:
    """ "East of *the hall* is the gym", "on *the shelf* stand two jars": the subject follows the verb."""
    governed = at - 1 > floor and (core[at - 1].kind == "relation" or core[at - 1].value in w.LOCATIVES | {"to", "above", "below", "between"})
    first = _fronted_start(core, at, floor)
    opens = first == 0 or (first - 1 > floor and core[first - 1].value in MARKERS | BREAKS)
    return governed and opens and any(chunk.phrase for chunk in core[span.verb + 1 : span.verb + 2])


def _fronted_start(core: Sequence[Chunk], at: int, floor: int) -> int:
    while at - 3 > floor and core[at - 2].phrase and core[at - 3].value in w.PREPOSITIONS:
        at -= 2
    return at - 1


def _is_reflexive(chunk: Chunk) -> bool:
    return chunk.phrase is not None and chunk.phrase.text.endswith(("self", "selves")) and bool(chunk.phrase.pronoun)


def _is_attached(core: Sequence[Chunk], span: Span, at: int, earlier: Sequence[Span], vocabulary: Vocabulary) -> bool:
    """Whether a participle only describes the phrase before it: "parcels *marked* fragile go", "saw a man *running*"."""
    verb, phrase = core[span.verb].value, core[at].phrase
    if span.first != span.verb or core[span.verb].kind != "verb" or phrase is None:
        return False
    if verb.endswith("ing") and vocabulary.word(verb).verb != verb:
        return True
    if not vocabulary.word(verb).past or phrase.pronoun in ("he", "she", "we", "i", "they"):
        return False
    if earlier:
        if len(earlier) == 1 and core[0].value in MARKERS and not any(chunk.value == "," for chunk in core[:at]):
            return False  # "When we left *it rained*"
        reported = {"say", "verb.cognition", "verb.communication"} & vocabulary.actions(vocabulary.stem(core[earlier[-1].verb].value))
        opens = _opens_clause(core, _head_of(core, at, earlier[-1].verb), earlier[-1].verb)
        return not opens and not reported and not _waiting_subject(core, earlier)
    for later in core[span.verb + 1 :]:
        if not later.phrase and (later.value in MARKERS | BREAKS):
            return False
        if later.kind == "verb" or (later.kind == "closed" and later.value in w.AUXILIARIES):
            present = later.value in w.MODALS or later.value in ("is", "are") or not vocabulary.word(later.value).past
            previous = core[core.index(later) - 1]
            bare = previous.value != "to" and not later.value.endswith("ing") and not (previous.phrase and previous.phrase.pronoun)
            reported = {"say", "verb.cognition", "verb.communication", "verb.perception"} & vocabulary.actions(vocabulary.stem(verb))
            return present and bare and not phrase.named and not (reported and previous.phrase and core[span.verb + 1].phrase)
    return False


def _opens_clause(core: Sequence[Chunk], at: int, floor: int) -> bool:
    """Whether the phrase at `at` is no object of the verb at `floor`."""
    before = core[at - 1] if at else None
    return before is None or (at - 1 > floor and (before.phrase is not None or before.value in MARKERS | BREAKS or before.value in w.PARTICLES - w.PREPOSITIONS))


def _head_of(core: Sequence[Chunk], at: int, floor: int, reported: bool = False) -> int:
    """The phrase that the one at `at` qualifies: "*the parcel* for Ada". Itself, if it qualifies none."""
    head = at
    while head - 2 > floor and core[head - 2].phrase and (core[head - 1].kind == "relation" or core[head - 1].value in w.PREPOSITIONS - MARKERS | {"without"}):
        head -= 2
    return head if reported or _opens_clause(core, head, floor) else at


def _waiting_subject(core: Sequence[Chunk], earlier: Sequence[Span]) -> list[int]:
    """A subject that was interrupted by relative clauses and has had no verb of its own."""
    if earlier and all(span.relative or span.shares for span in earlier) and earlier[0].relative:
        head = (earlier[0].gap or earlier[0].subjects)[:1]
        return [_head_of(core, head[0], -1)] if head else []
    if earlier and earlier[-1].relative and len(earlier) > 1:
        head = (earlier[-1].gap or earlier[-1].subjects)[:1]
        if head and head[0] - 1 > earlier[-2].verb and core[head[0] - 1].value in ("but", ";", "so", "while") or head and [c.value for c in core[head[0] - 2 : head[0]]] == [",", "and"]:
            return head
    return []


def _antecedent(core: Sequence[Chunk], at: int) -> list[int]:
    before = [i for i in range(max(at - 3, 0), at) if core[i].phrase]
    return before[-1:]


def _conjuncts(core: Sequence[Chunk], head: int, floor: int, parsed: Sequence[int], later_clause: bool) -> list[int]:
    """The subject at `head` and those joined to it. After another clause, the parser has to agree."""
    found = [head]
    joined = False
    while True:
        at = found[0] - 1
        while at > floor and core[at].value in _JOINERS and not core[at].phrase:
            joined = joined or core[at].value != ","
            at -= 1
        if at <= floor or at == found[0] - 1 or not core[at].phrase or not joined:
            return found
        free = at == 0 or (at - 1 > floor and core[at - 1].value in MARKERS | BREAKS | {"either", "neither", "both"})
        named = all((phrase := core[i].phrase) and phrase.named for i in (at, found[0]))
        if not free or (later_clause and at not in parsed and not named):
            return found
        found.insert(0, at)


def _find_gap(core: Sequence[Chunk], span: Span, floor: int) -> None:
    at = span.subjects[0] - 1
    if at > floor and core[at].value in RELATIVES and not core[at].phrase and at - 1 > floor:
        span.gap = _antecedent(core, at)
    elif at > floor and core[at].phrase and not (at and core[at - 1].value in w.PREPOSITIONS and (floor < 0 or core[at - 2].value in (MARKERS | BREAKS) - {"or"})):
        span.gap = [at]
    span.relative = bool(span.gap)


def _start(core: Sequence[Chunk], span: Span, floor: int) -> int:
    """The clause takes in its subject, a phrase put before that, and the words that join it on."""
    own = span.subjects and span.subjects[0] >= floor and not (span.relative and not span.gap)
    at = span.subjects[0] if own else span.first if span.inverted is None else span.inverted
    fronted = at - 1 if at - 1 >= floor and core[at - 1].value == "," else at
    if own and not span.gap and fronted - 3 >= floor and core[fronted - 1].phrase and core[fronted - 2].value in w.PREPOSITIONS and core[fronted - 3].value in MARKERS | {";", ":"}:
        at = fronted - 2
    while at - 1 >= floor and not core[at - 1].phrase and core[at - 1].value in MARKERS | BREAKS | {"to", "there", "not", "either", "neither", "both"}:
        if core[at - 1].value == "there" and (at - 2 < floor or core[at - 2].value not in MARKERS | BREAKS) and (span.subjects or span.shares or at < span.first):
            break
        if core[at - 1].value == "not" and at - 2 < floor:
            break
        at -= 1
    return at
