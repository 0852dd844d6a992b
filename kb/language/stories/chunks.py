"""Units grouped into noun phrases, verbs and the words between, by word order and the dictionary alone.

The small parser mis-tags unfamiliar names and words that are both nouns and verbs, so it is never shown them.
"""

from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal

from kb.language.stories import words as w
from kb.language.stories.units import Unit, scan
from kb.language.stories.vocabulary import Vocabulary

ASIDES = ("time", "adverb")
_BOUNDARIES = w.CONJUNCTIONS | w.WH_WORDS | w.words(", ; : ( ) - — – that")
_OBJECT_STARTS = w.ARTICLES | {*w.POSSESSIVES, "him", "them", "it", "me", "us", "some", "another", "both", "everything"}


@dataclass(slots=True, eq=False)
class Phrase:
    """A noun phrase."""

    text: str
    head: str = ""  # a lemma; empty for a pronoun, and where the noun is left out: "two of them"
    words: tuple[str, ...] = ()  # the stems of the head and its modifiers
    determiner: str | None = None
    number: float | None = None
    plural: bool = False
    named: bool = False
    pronoun: str | None = None  # in its subject form, or a word such as "everyone"
    owner: "Phrase | None" = None
    of: "Phrase | None" = None
    alias: "Phrase | None" = None  # for a name, the description beside it: "a dealer" called Ruthven
    qualifiers: list[tuple[str, "Phrase"]] = field(default_factory=list)  # "the parcel *for Ada*"
    condition: tuple[str, ...] = ()  # for a rule's subject, the stems of what its members must be or do
    tests: tuple["Phrase", ...] = ()  # the particular things that the condition names
    generic: bool = False  # it stands for a whole class

    def all_words(self) -> list[str]:
        """Its words, with those of every phrase inside it."""
        inner = (self.owner, self.of, self.alias, *(phrase for _, phrase in self.qualifiers))
        return [*self.words, *(word for phrase in inner if phrase for word in phrase.all_words())]


@dataclass(slots=True, eq=False)
class Chunk:
    kind: Literal["phrase", "verb", "adjective", "closed", "mark", "time", "adverb", "relation", "comparison"]
    value: str  # for a verb or an adjective, the word as inflected
    start: int
    end: int
    phrase: Phrase | None = None
    text: str = ""  # as written


def chunk(text: str, vocabulary: Vocabulary, known: frozenset[str] = frozenset()) -> list[Chunk]:
    """The chunks of one sentence. `known` are the story's names, as for `scan`."""
    return _Chunker(text, vocabulary, known).run()


def _without_introductions(chunks: list[Chunk]) -> list[Chunk]:
    """ "Two sisters, Ada and Bo, left" is read as "Ada and Bo left"."""
    for at, found in enumerate(chunks[:-5]):
        if found.phrase and found.phrase.plural and not found.phrase.named and chunks[at + 1].value == ",":
            names = list(takewhile(lambda each: each.value in (",", "and") or (each.phrase and each.phrase.named), chunks[at + 2 :]))
            closed = bool(names) and (names[-1].value == "," or chunks[at + 2 + len(names) :][:1] == chunks[-1:])
            if closed and sum(bool(each.phrase) for each in names) > 1 and any(each.value == "and" for each in names):
                return [*chunks[:at], *names[: -1 if names[-1].value == "," else None], *chunks[at + 2 + len(names) :]]
    return chunks


class _Chunker:
    def __init__(self, text: str, vocabulary: Vocabulary, known: frozenset[str]) -> None:
        self._text = text
        self._vocabulary = vocabulary
        self._units = [*scan(text, vocabulary, known), *[Unit("mark", "", len(text), len(text))] * 4]
        self._chunks: list[Chunk] = []
        self._at = 0
        self._previous = Chunk("mark", "", 0, 0)  # the last chunk that is not an aside
        self._has_verb = False  # the clause so far has one
        self._wants_verb = False  # "do" or a modal awaits its verb
        self._present = False  # the last verb was in the present tense

    def run(self) -> list[Chunk]:
        while (unit := self._units[self._at]).end > unit.start:
            first = self._at
            if phrase := self._phrase():
                self._add(Chunk("phrase", "", unit.start, self._units[self._at - 1].end, phrase))
            else:
                self._at = first + 1
                self._add(self._single(unit))
        return _without_introductions(self._chunks)

    def _add(self, found: Chunk) -> None:
        found.text = self._text[found.start : found.end]
        self._chunks.append(found)
        if found.kind in ASIDES or found.value == "not":
            return
        if found.kind == "verb" or (found.kind == "closed" and found.value in w.AUXILIARIES):
            self._wants_verb = found.kind == "closed" and found.value in w.DO | w.MODALS
            self._has_verb, self._present = True, not self._vocabulary.word(found.value).past
        elif found.kind != "phrase" and found.value in _BOUNDARIES:
            self._has_verb = False
        self._previous = found

    def _single(self, unit: Unit) -> Chunk:
        word = self._vocabulary.word(unit.value)
        if unit.value == "there" and self._previous.phrase and not self._has_verb and len(self._chunks) == 1:
            return Chunk("adverb", "", unit.start, unit.end)  # "A professor there is ..."
        if unit.kind in ("closed", "mark", "time", "adverb", "relation", "comparison"):
            return Chunk(unit.kind, unit.value, unit.start, unit.end)
        if unit.value.replace("-", "") in w.COMPASS or unit.value in w.PLACE_ADVERBS:
            return Chunk("adverb", unit.value.replace("-", ""), unit.start, unit.end)
        if self._is_verb(self._at - 1):
            return Chunk("verb", unit.value, unit.start, unit.end)
        adverb = word.likeliest == "adv" and self._previous.value not in w.BE
        return Chunk("adverb" if adverb else "adjective", unit.value, unit.start, unit.end)

    def _next(self, at: int) -> Unit:
        """The unit after `at`, past any adverbs."""
        return next(unit for unit in self._units[at + 1 :] if unit.kind != "adverb")

    def _takes_object(self, at: int) -> bool:
        after = self._units[at + 1]
        return after.value in _OBJECT_STARTS or after.kind in ("name", "number")

    def _is_verb(self, at: int) -> bool:
        """Whether an open-class word that follows no determiner is a verb."""
        value, before, after = self._units[at].value, self._previous, self._next(at)
        word = self._vocabulary.word(value)
        if before.value == "how many":
            return False
        if not word.verb:
            return not word.known and value.endswith("ed") and "-" not in value
        participle = word.past or value.endswith("ing") or value in w.PLAIN_PAST
        if before.kind == "phrase":
            return participle or self._wants_verb or not self._has_verb or word.likeliest == "verb" or self._takes_object(at)
        if before.value in w.BE:
            state = word.past and word.adjective == value and self._vocabulary.is_state(value) and after.value != "by"
            return participle and not state
        if before.value in w.HAVE:
            return participle and not value.endswith("ing")
        if before.value in w.MODALS | w.DO and before.kind == "closed":
            return not word.plural and (len(self._chunks) > 2 or before.start > 0)
        if before.value == "to":
            if word.noun and self._is_noun(after) and "place" in self._vocabulary.kinds(after.value):
                return False  # "to base camp"
            return word.verb == value and (word.likeliest == "verb" or self._takes_object(at) or after.value in ("up", "out"))
        if before.kind == "verb" or before.value in w.PREPOSITIONS | w.PARTICLES:
            modifies = self._is_noun(after) and (before.kind != "verb" or word.past)
            return participle and word.noun != value and not modifies and not (word.past and word.adjective == value) or (
                value.endswith("ing") and (self._takes_object(at) or before.value in ("before", "after", "by", "without") and not self._is_noun(after))
            )
        if before.value in ("who", "which", "that", "what") or self._takes_object(at):
            return participle or value.endswith("s") or self._takes_object(at) or before.value == "who"
        if word.past and not self._chunks and word.adjective == value and self._vocabulary.is_state(value):
            return False
        if word.past or value in w.PLAIN_PAST:
            return not (self._is_noun(after) and word.adjective == value and not self._chunks)
        if word.plural or (value.endswith("s") and word.verb != value):
            awaited = not any(each.kind == "verb" or each.value in w.AUXILIARIES for each in self._chunks)
            return bool(self._chunks) and (self._present or awaited) and word.likeliest == "verb"
        return (word.likeliest == "verb" or after.value in w.COMPASS) and after.value not in w.AUXILIARIES

    def _is_noun(self, unit: Unit) -> bool:
        if unit.kind != "word" or unit.value in w.PLACE_ADVERBS or unit.value in w.COMPASS:
            return False
        word = self._vocabulary.word(unit.value)
        return not word.past and (word.likeliest == "noun" or word.plural)

    def _phrase(self) -> Phrase | None:
        """The noun phrase that starts here, with its possessors, its "of" and a name beside it."""
        first = self._at
        phrase = self._simple()
        while phrase and self._units[self._at].value == "'s":
            self._at += 1
            phrase = self._rest(first, Phrase("", owner=phrase, determiner="the"))
        if phrase is None:
            return None
        if self._units[self._at].value == "of" and not (phrase.pronoun and phrase.pronoun not in w.QUANTIFIERS):
            resume, before = self._at, self._previous
            self._at, self._previous = resume + 1, Chunk("closed", "of", 0, 0)
            phrase.of = self._phrase()
            self._previous = before
            self._at = self._at if phrase.of else resume
            phrase.text = self._span(first)
        return self._named(phrase)

    def _named(self, phrase: Phrase) -> Phrase:
        """ "her cousin Ada", "a cat called Ada", "the cook, Ada," or "Ada the cook": a name with its description."""
        unit, after, third = self._units[self._at : self._at + 3]
        if phrase.head and not phrase.named:
            animate = bool({"person", "animal"} & self._vocabulary.kinds(phrase.head)) and not phrase.plural
            called = unit.value in ("called", "named") and (phrase.determiner != "the" or not self._takes_object(self._at + 1))
            if after.kind == "name" and (called or (animate and unit.value == "," and third.value in (",", ".", ""))):
                self._at += 1
                return self._with_alias(self._name(), phrase, unit.value == ",")
            if after.kind == "name" and unit.value == third.value == "," and not self._chunks and not phrase.plural and self._units[self._at + 3].kind != "name":
                self._at += 1
                return self._with_alias(self._name(), phrase, True)
            if unit.kind == "name" and animate and (not self._has_verb or phrase.owner or after.kind != "word"):
                return self._with_alias(self._name(), phrase, False)
        comma = unit.value == ","
        opener = after if comma else unit
        if phrase.named and (opener.value == "the" or (comma and opener.value in _OBJECT_STARTS | {"an"})):
            resume = self._at
            self._at += comma
            other = self._phrase()
            closed = self._units[self._at].value in (",", ".", "", "?")
            animate = other is not None and bool({"person", "animal"} & self._vocabulary.kinds(other.head))
            subject = not comma and self._previous.kind != "verb" and self._previous.value not in w.BE
            listed = comma and bool(self._chunks) and (self._units[self._at + 1].value in w.ARTICLES or self._units[self._at + 1].kind == "name") and self._units[self._at].value == ","
            if other and not listed and not other.named and not other.plural and ((animate and closed) or subject):
                return self._with_alias(phrase, other, comma)
            self._at = resume
        return phrase

    def _with_alias(self, name: Phrase, description: Phrase, comma: bool) -> Phrase:
        name.alias = description
        self._at += comma and self._units[self._at].value == "," and (not self._has_verb or self._is_finite(self._units[self._at + 1]))
        return name

    def _name(self) -> Phrase:
        unit = self._units[self._at]
        self._at += 1
        parts = tuple(part.rstrip(".") for part in unit.value.lower().split())
        return Phrase(unit.text, parts[-1], parts, named=True)

    def _simple(self) -> Phrase | None:
        first = self._at
        unit, after = self._units[first], self._units[first + 1]
        value = unit.value
        if unit.kind == "name":
            return self._name()
        if after.kind == "name" and self._is_modifier(first) and self._previous.value not in w.BE and not self._is_verb(first):
            self._at += 1  # "little Ada"
            return self._name()
        if value in w.OWNED and self._previous.value not in w.DETERMINERS:
            self._at += 1
            return Phrase(value, determiner="the", owner=Phrase(value, pronoun=w.OWNED[value]))
        if unit.kind == "word":
            return self._rest(first, Phrase("")) if self._starts_bare_noun(first) else None
        if unit.kind == "number":
            return self._rest(first, Phrase(""))
        if unit.kind != "closed":
            return None
        possessive = value in w.POSSESSIVES and (value != "her" or self._follows_her(first + 1))
        if possessive:
            self._at += 1
            return self._rest(first, Phrase("", determiner="the", owner=Phrase(value, pronoun=w.POSSESSIVES[value])))
        if value in w.PRONOUNS or value in w.QUANTIFIERS:
            self._at += 1 + (after.value == "else")
            other = ("else",) if after.value == "else" else ()
            return Phrase(self._span(first), words=other, pronoun=w.PRONOUNS.get(value, value), plural=value in ("they", "them"))
        if value in ("which", "what", "whose") and self._is_asked_noun(first + 1):
            self._at += 1
            return self._rest(first, Phrase("", determiner=value))
        return self._determined(first) if value in w.DETERMINERS else None

    def _determined(self, first: int) -> Phrase | None:
        value, after = self._units[first].value, self._units[first + 1]
        if value in ("either", "neither", "both") and (after.kind in ("name", "relation") or after.value in w.PREPOSITIONS - {"of"}):
            return None
        if value in ("either", "neither") and after.kind != "number" and after.value != "of" and not self._is_noun(after):
            return None
        if value in ("all", "both") and (after.value in w.DETERMINERS or after.value in w.POSSESSIVES):
            self._at += 1
            phrase = self._simple()
            if phrase and value == "all" and not phrase.owner:
                phrase.determiner = value
            return phrase
        alone = value not in w.ARTICLES and value != "every"
        if alone and after.kind not in ("number", "name") and not self._modifies(after) and after.value not in ("more", "other"):
            if value == "that" and self._previous.kind != "verb" or value == "that" and after.value in _OBJECT_STARTS | set(w.PRONOUNS):
                return None
            if value in ("all", "both", "each") and (self._previous.kind == "phrase" or self._previous.value in w.BE):
                return None
            self._at += 1
            pronoun = {"this": "it", "that": "it", "these": "they", "those": "they", "both": "they"}.get(value)
            return Phrase(value, determiner=value, pronoun=pronoun, number=1 if value == "another" else None)
        if value == "that" and (after.kind != "word" or self._previous.kind == "phrase" or self._vocabulary.word(after.value).plural):
            return None
        self._at += 1
        return self._rest(first, Phrase("", determiner="a" if value == "an" else value))

    def _modifies(self, unit: Unit) -> bool:
        word = self._vocabulary.word(unit.value)
        return self._is_noun(unit) or (unit.kind == "word" and not word.past and word.likeliest == "adj")

    def _follows_her(self, at: int) -> bool:
        unit = self._units[at]
        word = self._vocabulary.word(unit.value)
        return unit.kind == "word" and unit.value not in w.PLACE_ADVERBS and (
            bool(word.noun) or not word.known or self._units[at + 1].kind == "word"
        )

    def _is_asked_noun(self, at: int) -> bool:
        """ "Which box", but not the "which holds" of a relative clause."""
        unit = self._units[at]
        opening = all(other.kind in ("closed", "mark", *ASIDES) for other in self._chunks)
        word = self._vocabulary.word(unit.value)
        return opening and (unit.value == "of" or (unit.kind == "word" and not word.past and bool(word.noun or word.adjective or not word.known) and not self._takes_object(at)))

    def _starts_bare_noun(self, at: int) -> bool:
        value = self._units[at].value
        word = self._vocabulary.word(value)
        if self._is_verb(at):
            return False
        if value in w.PLACE_ADVERBS or value.replace("-", "") in w.COMPASS:
            return self._previous.value in ("at", "from") and value in w.PLACE_ADVERBS
        if word.adjective and self._run_end(at) > at + 1:
            return True
        if self._previous.value in w.BE or self._previous.kind == "adjective":
            return word.plural or (bool(word.noun) and self._run_end(at) > at + 1) or (bool(word.noun) and self._previous.start == 0 and self._previous.kind == "closed") or (bool(word.noun) and not word.adjective and len(self._chunks) == 2 and self._chunks[0].value in w.WH_WORDS)
        governed = self._previous.value in w.PREPOSITIONS
        return word.plural or (word.likeliest == "noun" and (word.known or "-" not in value)) or (bool(word.noun) and (governed or not word.adjective))

    def _rest(self, first: int, phrase: Phrase) -> Phrase:
        """Fill in what follows a determiner: a number, modifiers and the noun."""
        extra = []
        while (unit := self._units[self._at]).kind == "number" or unit.value in ("more", "other", "own", "remaining"):
            if unit.kind == "number":
                phrase.number = float(unit.value)
            else:
                extra.append(unit.value)
            self._at += 1
        start, unit = self._at, self._units[self._at]
        word = self._vocabulary.word(unit.value)
        elided = bool(phrase.owner and word.verb and not word.noun and not word.adjective and not word.past) or (phrase.number is not None or bool(extra)) and (
            (word.past and not self._is_noun(self._units[start + 1]))
            or (word.likeliest == "verb" and not word.plural and not self._is_noun(self._units[start + 1]) and phrase.number != 1)
            or unit.value in w.PLACE_ADVERBS
        )
        if unit.kind in ("word", "name") and not elided:
            self._at = self._run_end(start)
        elif not extra and phrase.number is None and phrase.determiner in ("the", "a") and unit.kind == "closed" and not phrase.owner and unit.value not in w.AUXILIARIES | {"of"}:
            self._at += 1
        run = self._units[start : self._at]
        if run:
            stem = self._vocabulary.stem
            last = self._vocabulary.word(run[-1].value)
            phrase.named = all(unit.kind == "name" for unit in run)
            parts = [part.rstrip(".") for unit in run for part in unit.value.lower().split()]
            phrase.head = parts[-1] if run[-1].kind == "name" else last.noun or stem(parts[-1])
            phrase.words = (*(part if phrase.named else stem(part) for part in parts[:-1]), phrase.head)
            phrase.plural = last.plural and run[-1].kind != "name"
            if self._units[self._at].value in ("one", "1") and self._units[self._at].kind == "number" and last.adjective:
                phrase.head, self._at = "", self._at + 1
            elif phrase.head == "one":
                phrase.head, phrase.words = "", phrase.words[:-1]
        if set(extra) - {"own"} and phrase.determiner != "no":
            phrase.determiner = "other" if phrase.determiner == "the" else "another"
        if phrase.determiner == "another" and phrase.number is None and not phrase.plural:
            phrase.number = 1
        phrase.text = self._span(first)
        return phrase

    def _run_end(self, start: int) -> int:
        """Where a run of modifiers and nouns ends."""
        at = start + 1
        while True:
            if self._units[at].value == "," and self._is_modifier(at - 1) and self._is_modifier(at + 1) and self._units[at + 2].kind == "word":
                at += 2
            elif self._continues(at):
                at += 1
            else:
                return at

    def _is_modifier(self, at: int) -> bool:
        word = self._vocabulary.word(self._units[at].value)
        return self._units[at].kind == "word" and bool(word.adjective) and (word.likeliest == "adj" or not word.noun)

    def _continues(self, at: int) -> bool:
        unit, last, after = self._units[at], self._units[at - 1], self._next(at)
        if unit.kind == "name":
            return last.kind == "word" and bool(self._vocabulary.word(last.value).adjective) and (self._is_modifier(at - 1) or not self._has_verb)
        if unit.kind != "word":
            return False
        word, before = self._vocabulary.word(unit.value), self._vocabulary.word(last.value)
        nominal = bool(word.noun) or not word.known
        if last.kind == "word" and before.known and not before.noun:
            return nominal or (bool(word.adjective) and after.kind == "word")
        if unit.value in w.PLACE_ADVERBS and not (unit.value == "home" and last.value.endswith(("ing", "care"))):
            return False
        if unit.value in w.COMPASS or (before.plural and last.kind == "word" and not (self._is_noun(unit) and not word.plural and (self._has_verb or not word.verb) and not self._wants_verb)):
            return False
        finite_next = after.value in w.AUXILIARIES or (after.kind == "word" and self._vocabulary.word(after.value).past)
        if word.past or (not word.known and unit.value.endswith("ed")):
            if word.noun == unit.value and (self._is_modifier(at - 1) or after.value in w.AUXILIARIES):
                return self._has_verb or finite_next or after.kind == "mark"
            if word.noun == unit.value and self._has_verb and self._previous.value in w.PREPOSITIONS and word.likeliest == "noun":
                return True
            return self._is_modifier(at - 1) and self._is_noun(after) and word.adjective == unit.value
        if unit.value.endswith("ing") and word.verb and word.verb != unit.value:
            return self._is_noun(after) or (self._is_modifier(at - 1) and word.noun == unit.value)
        if nominal and finite_next and not self._has_verb:
            return True
        if not nominal or (word.likeliest == "adj" and not self._is_modifier(at - 1) and not word.plural):
            return bool(word.adjective) and self._is_noun(after) and (self._is_modifier(at - 1) or not self._has_verb)
        if word.likeliest == "adj" and not word.plural and after.kind != "word" and self._previous.value in w.BE:
            return False
        if not word.verb or (finite_next and not self._wants_verb):
            return True
        if self._wants_verb:  # the verb of "does the box fit" is the last word that can be one
            later = self._vocabulary.word(after.value)
            return word.verb != unit.value or after.value in ("have", "be", "do") or (after.kind == "word" and later.verb == after.value and word.likeliest != "verb")
        if self._has_verb:
            return not (self._takes_object(at) and word.likeliest == "verb")
        if word.plural:
            return self._plural_not_verb(at) or (self._is_modifier(at - 1) and word.likeliest == "noun")
        plural_subject = any(each.phrase and each.phrase.plural for each in self._chunks[:1]) and self._previous.value in w.PREPOSITIONS
        if plural_subject and not any(self._is_finite(later) for later in self._units[at + 1 :]):
            return False
        return not (unit.value in w.PLAIN_PAST and after.kind != "word")

    def _is_finite(self, unit: Unit) -> bool:
        word = self._vocabulary.word(unit.value)
        return unit.value in w.AUXILIARIES or (unit.kind == "word" and (word.past or word.likeliest == "verb"))

    def _plural_not_verb(self, at: int) -> bool:
        """Whether the "leads" of "the door leads" is a noun, in a clause that has no verb yet."""
        word, after = self._vocabulary.word(self._units[at].value), self._next(at)
        if after.kind == "mark" or after.value in ("of", "and", "'s"):
            return word.likeliest == "noun" or after.value in (":", "of", "'s")
        following = self._vocabulary.word(after.value)
        if after.kind == "word" and following.likeliest == "verb" and not following.plural:
            return True
        for unit in self._units[at + 1 :]:
            if unit.value in _BOUNDARIES and unit.value != ",":
                break
            if unit.value in w.AUXILIARIES and word.likeliest == "noun":
                return True
        return word.likeliest == "noun" and self._previous.value in ("and", ",") and not self._present

    def _span(self, first: int) -> str:
        return self._text[self._units[first].start : self._units[self._at - 1].end]
