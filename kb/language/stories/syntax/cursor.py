"""Reading units from left to right, and telling verbs from nouns by word order and the dictionary."""

from collections.abc import Sequence

from kb.language.clauses.implications import OVER_CLAUSE
from kb.language.lexicon import words as w
from kb.language.stories.dictionary import COLOR, Dictionary
from kb.language.stories.syntax.phrases import ASIDES, Chunk, Unit

OBJECT_STARTS = w.ARTICLES | {*w.POSSESSIVES} | w.wordset("him them it me us some another both everything")
_BOUNDARIES = w.CONJUNCTIONS | w.WH_WORDS | w.BREAKS | {"that"}
_CLAUSE_STARTS = w.wordset("that he she they we i")


def is_noun(unit: Unit) -> bool:
    """Whether a word is more likely a noun than anything else."""
    if unit.kind != "word" or unit.value in w.PLACE_ADVERBS or unit.value in w.COMPASS:
        return False
    return not unit.word.past and (unit.word.likeliest == "noun" or unit.word.plural)


def is_modifier(unit: Unit) -> bool:
    word = unit.word
    return unit.kind == "word" and bool(word.adjective) and (word.likeliest == "adj" or not word.noun)


def is_finite(unit: Unit) -> bool:
    return unit.value in w.AUXILIARIES or (unit.kind == "word" and (unit.word.past or unit.word.likeliest == "verb"))


def _is_gerund(unit: Unit) -> bool:
    return unit.value.endswith("ing") and unit.word.verb not in (None, unit.value)


def _is_participle(unit: Unit) -> bool:
    return unit.word.past or _is_gerund(unit) or unit.value in w.PLAIN_PAST


class Cursor:
    def __init__(self, units: Sequence[Unit], dictionary: Dictionary) -> None:
        self.units = [*units, *[Unit("mark", "", 0, 0, "", dictionary.word(""))] * 5]
        self.at = 0
        self.chunks: list[Chunk] = []
        self.previous = Chunk("mark", "")  # the last chunk that is not an aside
        self.has_verb = False  # the clause so far has one
        self._dictionary = dictionary
        self._wants_verb = False  # "do" or a modal awaits its verb
        self._last_verb = ""

    def peek(self, ahead: int = 0) -> Unit:
        return self.units[self.at + ahead]

    def add(self, chunk: Chunk) -> None:
        self.chunks.append(chunk)
        if chunk.kind in ASIDES or chunk.value in ("not", "all", "both"):
            return
        if chunk.verbal:
            self._wants_verb = chunk.kind == "closed" and chunk.value in w.DO | w.MODALS
            self.has_verb, self._last_verb = True, chunk.value
        elif chunk.value in _BOUNDARIES:
            self.has_verb = False
        self.previous = chunk

    @property
    def _in_present(self) -> bool:
        return bool(self._last_verb) and not self._dictionary.word(self._last_verb).past

    def _after(self, at: int) -> Unit:
        """The next unit, past any adverbs."""
        return next(self.units[i] for i in range(at + 1, len(self.units)) if self.units[i].kind != "adverb")

    def takes_object(self, at: int) -> bool:
        after = self.units[at + 1]
        return after.value in OBJECT_STARTS or after.kind in ("name", "number")

    def is_verb(self, at: int) -> bool:
        """Whether an open-class word that follows no determiner is a verb."""
        unit, before = self.units[at], self.previous
        word = unit.word
        if before.value == "how many":
            return False
        if not word.verb:
            return not word.known and unit.value.endswith("ed") and "-" not in unit.value
        if before.phrase and before.phrase.pronoun in w.EVERYONE | w.EVERYTHING and word.adjective and not word.past:
            return word.likeliest == "verb"  # "anything *lighter*"
        if before.phrase:
            expected = self._wants_verb or not self.has_verb
            return expected or _is_participle(unit) or word.likeliest == "verb" or self.takes_object(at)
        if before.kind == "closed" and before.value in w.AUXILIARIES:
            return self._follows_auxiliary(at)
        if before.value == "to":
            return self._is_infinitive(at)
        if before.kind == "verb" or before.value in w.PREPOSITIONS | w.PARTICLES:
            return self._is_governed_verb(at)
        return self._opens_with_verb(at)

    def _is_state(self, unit: Unit) -> bool:
        felt = unit.word.past and unit.word.adjective == unit.value and self._dictionary.is_state(unit.value)
        return felt or unit.value == "gone"

    def _follows_auxiliary(self, at: int) -> bool:
        unit, auxiliary = self.units[at], self.previous
        if auxiliary.value in w.BE:
            return _is_participle(unit) and not (self._is_state(unit) and self._after(at).value != "by")
        if auxiliary.value in w.HAVE:
            return _is_participle(unit) and not _is_gerund(unit)
        return not unit.word.plural and (len(self.chunks) > 2 or auxiliary.start > 0)

    def _is_infinitive(self, at: int) -> bool:
        unit, after = self.units[at], self._after(at)
        if unit.word.verb != unit.value or self.takes_object(at):
            return unit.word.verb == unit.value
        return unit.word.likeliest == "verb" or after.value in ("up", "out")

    def _is_governed_verb(self, at: int) -> bool:
        """After a verb or a preposition: "kept *walking*", "before *leaving*", but not "bought *boiled* eggs"."""
        unit, before, after = self.units[at], self.previous, self._after(at)
        word = unit.word
        if _is_gerund(unit):
            clausal = before.value in ("before", "after", "by", "without") and not is_noun(after)
            if clausal or self.takes_object(at):
                return True
        modifies = is_noun(after) and (before.kind != "verb" or word.past)
        return _is_participle(unit) and not modifies and unit.value not in (word.noun, word.past and word.adjective)

    def _opens_with_verb(self, at: int) -> bool:
        """At the start of a clause, or after "and" or a comma."""
        unit, after = self.units[at], self._after(at)
        word = unit.word
        if self.takes_object(at) or self.previous.value == "who":
            return True
        if word.verb in OVER_CLAUSE and after.value in _CLAUSE_STARTS and self.previous.value in w.CONJUNCTIONS:
            return True  # "but *claims* she left"
        if word.past or unit.value in w.PLAIN_PAST:  # "Tired, she ..." and "Used towels go ..." open with adjectives
            return bool(self.chunks) or not (self._is_state(unit) or (is_noun(after) and word.adjective == unit.value))
        if unit.value.endswith("s") and word.verb != unit.value:
            return bool(self.chunks) and (self._in_present or not self._last_verb) and word.likeliest == "verb"
        return (word.likeliest == "verb" or after.value in w.COMPASS) and after.value not in w.AUXILIARIES

    def run_end(self, start: int) -> int:
        """Where a run of modifiers and nouns ends."""
        at, units = start + 1, self.units
        while True:
            listed = units[at].value == "," and is_modifier(units[at - 1]) and is_modifier(units[at + 1])
            if listed and units[at + 2].kind == "word":  # "a big, red ball"
                at += 2
            elif self._continues(at):
                at += 1
            else:
                return at

    def _continues(self, at: int) -> bool:
        """Whether a word belongs to the noun phrase before it."""
        unit, last, after = self.units[at], self.units[at - 1], self._after(at)
        word = unit.word
        if unit.kind == "name":  # "a silver Audi"
            return last.kind == "word" and bool(last.word.adjective) and (is_modifier(last) or not self.has_verb)
        if unit.kind != "word":
            return False
        if last.word.noun in w.UNITS and self.units[at - 2].kind == "number" and word.likeliest == "verb":
            return False  # "parcels over 20 kg *go* by truck"
        if self._is_compound(at):
            return True
        if last.kind == "word" and not last.word.nominal:
            return word.nominal or (bool(word.adjective) and after.kind == "word")
        if unit.value in w.PLACE_ADVERBS or unit.value in w.COMPASS:
            return unit.value == "home" and last.value.endswith(("ing", "care"))
        if last.kind == "word" and last.word.plural:  # "the sports hall"
            noun = is_noun(unit) or (word.noun == unit.value and self.previous.governs and self.has_verb)
            closes = self.has_verb or not word.verb or after.kind == "mark" or self._verb_follows(at)
            if self._wants_verb or word.plural or not (noun and closes):
                return False
        if word.past or (not word.known and unit.value.endswith("ed")):
            return word.noun == unit.value and (is_modifier(last) or self.previous.governs) and self.has_verb
        if _is_gerund(unit):
            return is_noun(after) or (word.noun == unit.value and (is_modifier(last) or self._verb_follows(at)))
        return self._is_plain_noun(at)

    def _is_compound(self, at: int) -> bool:
        """Whether the dictionary has a word and the one before it as one noun: "chess set"."""
        unit = self.units[at]
        listed = unit.word.noun == unit.value and self._dictionary.word(f"{self.units[at - 1].value} {unit.value}").noun
        return bool(listed) and not self._wants_verb and not self.takes_object(at)

    def _verb_follows(self, at: int) -> bool:
        after = self._after(at)
        return after.value in w.AUXILIARIES or (after.kind == "word" and after.word.past)

    def _is_plain_noun(self, at: int) -> bool:
        unit, last, after = self.units[at], self.units[at - 1], self._after(at)
        word = unit.word
        if word.nominal and self._verb_follows(at) and not (self.has_verb and (self._wants_verb or is_modifier(unit))):
            return True
        if not word.nominal:
            return bool(word.adjective) and is_noun(after) and (is_modifier(last) or not self.has_verb)
        if word.adjective and word.likeliest != "noun" and not word.plural and not self._is_adjectival_noun(at):
            return False
        if not word.verb:
            return True
        if self._wants_verb:  # the verb of "does the box fit" is the last word that can be one
            later_verb = after.kind == "word" and after.word.verb == after.value and word.likeliest != "verb"
            return word.verb != unit.value or after.value in ("have", "be", "do") or later_verb
        if self.has_verb:
            return not (self.takes_object(at) and word.likeliest == "verb")
        if word.plural:
            return is_modifier(last) and word.likeliest == "noun"
        return not (unit.value in w.PLAIN_PAST and after.kind != "word")

    def _is_adjectival_noun(self, at: int) -> bool:
        """ "Below the tan *oval*", but not "is the door *open*?" or "kept the soup *cold*"."""
        unit, last, after = self.units[at], self.units[at - 1], self._after(at)
        if (
            _is_gerund(last)
            or self._dictionary.attribute(last.value) == COLOR
            or self.previous.governs
            or is_noun(after)
        ):
            return True
        if self.previous.value in w.BE:
            return after.kind != "mark" and after.value != "of"
        return unit.word.likeliest == "verb" or is_modifier(last) or after.value in (",", "of")
