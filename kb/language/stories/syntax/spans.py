"""Where each clause of a sentence begins, and what its subject is, by word order."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from kb.language.lexicon import words as w
from kb.language.stories.dictionary import Dictionary
from kb.language.stories.syntax.phrases import Chunk, NounPhrase

_OPENERS = w.MARKERS | w.BREAKS
_JOINERS = ("and", "or", ",", "nor")
_FLOATING = ("all", "both", "each", "either", "not")
_REPORTING = frozenset({"say", "verb.cognition", "verb.communication"})
_NOTHING = Chunk("mark", "")


@dataclass(slots=True, eq=False)
class ClauseSpan:
    """A clause, as places among the chunks that are not asides."""

    first: int  # of its auxiliaries, or its verb
    verb: int
    start: int = 0
    subjects: list[int] = field(default_factory=list)
    gap: list[int] = field(default_factory=list)  # an object that stands before it: "*the key* that she found"
    shares: "ClauseSpan | None" = None  # the clause whose subject it shares
    relative: bool = False
    inverted: int | None = None  # where it starts, if its subject follows its verb


def spans(core: Sequence[Chunk], dictionary: Dictionary) -> list[ClauseSpan]:
    found: list[ClauseSpan] = []
    for first, verb in _verb_groups(core):
        span = ClauseSpan(first, verb)
        _Finder(core, span, found, dictionary).run()
        found.append(span)
    for at, span in enumerate(found):
        if not span.subjects and span.shares is None and core[span.verb].value.endswith(("ing", "ed")):
            span.shares = next((later for later in found[at + 1 :] if later.subjects), None)  # "After leaving, she ..."
    return found


def _verb_groups(core: Sequence[Chunk]) -> list[tuple[int, int]]:
    """The first auxiliary and the main verb of each."""
    found, first = [], None
    for at in (at for at, chunk in enumerate(core) if chunk.verbal):
        first = at if first is None else first
        after = next((chunk for chunk in core[at + 1 : at + 4] if chunk.value not in _FLOATING), _NOTHING)
        if core[at].kind == "verb" or not (
            after.kind == "verb" or after.value in ("be", "been", "being", "have", "had", "having")
        ):
            found.append((first, at))
            first = None
    return found


class _Finder:
    """Fills in one span, given the earlier ones."""

    def __init__(
        self, core: Sequence[Chunk], span: ClauseSpan, earlier: Sequence[ClauseSpan], dictionary: Dictionary
    ) -> None:
        self._core = core
        self._span = span
        self._earlier = earlier
        self._dictionary = dictionary
        self._floor = earlier[-1].verb if earlier else -1  # the verb before

    def _at(self, at: int) -> Chunk:
        """The chunk there, if it comes after the verb before."""
        return self._core[at] if self._floor < at < len(self._core) else _NOTHING

    def _reports(self, verb: int) -> bool:
        return verb >= 0 and bool(_REPORTING & self._dictionary.actions(self._dictionary.stem(self._core[verb].value)))

    def run(self) -> None:
        span = self._span
        at = span.first - 1
        while self._at(at).value in _FLOATING or ((phrase := self._at(at).phrase) and phrase.reflexive):
            at -= 1
        before = self._at(at)
        if before.value in w.RELATIVES:
            span.relative, span.subjects = True, self._antecedent(at)
        elif before.phrase and self._is_done_meanwhile(before.phrase):
            span.shares = self._earlier[-1]
        elif before.phrase and before.phrase.pronoun == "whoever":
            span.relative, span.subjects = True, [at]
        elif before.phrase:
            self._take_subject(at)
        elif before.value != "there":
            self._share_subject(at)
        span.start = self._start() if self._earlier or span.relative else 0

    def _is_done_meanwhile(self, before: NounPhrase) -> bool:
        """ "Left the desk *carrying* a cup": it is not the desk that carries."""
        span = self._span
        lifeless = before.head and not before.named and not self._dictionary.is_animate(before.head)
        bare = span.first == span.verb and self._core[span.verb].value.endswith("ing")
        return bool(bare and lifeless and self._earlier and self._at(span.verb + 1).phrase)

    def _take_subject(self, at: int) -> None:
        span, head = self._span, self._head_of(at)
        if (waiting := self._waiting_subject()) and not self._opens_clause(head):
            span.subjects = waiting
        elif (start := self._fronted(head)) is not None:
            span.inverted = start
        else:
            span.subjects = self._conjuncts(head)
            span.gap = self._gap(span.subjects[0] - 1)
            span.relative = bool(span.gap)

    def _share_subject(self, at: int) -> None:
        span, core, earlier, before = self._span, self._core, self._earlier, self._at(at).value
        waiting = self._waiting_subject()
        if waiting and before not in ("and", "but", "to", "or"):
            span.subjects = waiting
        elif earlier and before == "to":
            span.shares = earlier[-1]
        elif earlier:
            main = [other for other in earlier if not other.relative]
            span.shares = ([other for other in main if core[other.first - 1].value != "to"] or earlier)[-1]

    def _antecedent(self, at: int) -> list[int]:
        return [i for i in range(max(at - 3, 0), at) if self._core[i].phrase][-1:]

    def _opens_clause(self, at: int) -> bool:
        """Whether the phrase there is no object of the verb or a preposition before it."""
        before = self._at(at - 1)
        return (
            at == 0 or bool(before.phrase) or before.value in _OPENERS or before.value in w.PARTICLES - w.PREPOSITIONS
        )

    def _outermost(self, at: int, floor: int) -> int:
        core = self._core
        while (
            at - 2 > floor
            and core[at - 2].phrase
            and core[at - 1].governs
            and core[at - 1].value not in w.MARKERS - {"without"}
        ):
            at -= 2
        return at

    def _head_of(self, at: int) -> int:
        """The subject that the phrase there qualifies: "*the parcel* for Ada". Itself, if it qualifies none."""
        head = self._outermost(at, self._floor)
        return head if self._opens_clause(head) or self._reports(self._floor) else at

    def _waiting_subject(self) -> list[int]:
        """A subject that was interrupted by relative clauses and has had no verb of its own."""
        earlier = self._earlier
        if earlier and earlier[0].relative and all(span.relative or span.shares for span in earlier):
            return [self._outermost(head, -1) for head in (earlier[0].gap or earlier[0].subjects)[:1]]
        return []

    def _fronted(self, at: int) -> int | None:
        """Where "east of *the hall* is the gym" starts: the phrase is no subject, which follows the verb."""
        before = self._at(at - 1)
        if not before.governs or before.value in w.MARKERS or not self._at(self._span.verb + 1).phrase:
            return None
        while self._at(at - 2).phrase and self._at(at - 3).governs:
            at -= 2
        return at - 1 if at == 1 or self._at(at - 2).value in _OPENERS else None

    def _conjuncts(self, head: int) -> list[int]:
        """The subject there and those joined to it. After another clause, only names are."""
        found, joined = [head], False
        while True:
            at = found[0] - 1
            while self._at(at).value in _JOINERS:
                joined |= self._at(at).value != ","
                at -= 1
            phrase, following = self._at(at).phrase, self._at(found[0]).phrase
            free = at == 0 or self._at(at - 1).value in _OPENERS | {"either", "neither", "both"}
            if not (phrase and following and joined and free) or at == found[0] - 1:
                return found
            if self._earlier and not (phrase.named and following.named):
                return found
            found.insert(0, at)

    def _gap(self, at: int) -> list[int]:
        """The noun of a relative clause whose subject follows `at`: "*the key* that she", "*the taxi* he"."""
        if self._at(at).value in w.RELATIVES and at - 1 > self._floor:
            return self._antecedent(at)
        fronted = self._at(at - 1).governs and (not self._earlier or self._at(at - 2).value in _OPENERS - {"or"})
        return [at] if self._at(at).phrase and not fronted else []

    def _start(self) -> int:
        """The clause takes in its subject, a phrase put before that, and the words that join it on."""
        span = self._span
        own = bool(span.subjects) and span.subjects[0] > self._floor and not (span.relative and not span.gap)
        at = span.subjects[0] if own else span.first if span.inverted is None else span.inverted
        while self._joins(at - 1):
            at -= 1
        return at

    def _joins(self, at: int) -> bool:
        value, span = self._at(at).value, self._span
        if value == "there":
            existential = at + 1 == span.first and not (span.subjects or span.shares)
            return existential or self._at(at - 1).value in _OPENERS
        if value == "not":
            return at - 1 > self._floor
        return value in _OPENERS or value in ("to", "either", "neither", "both")
