"""A sentence's units grouped into noun phrases, verbs and the words between."""

from collections.abc import Sequence

from kb.language.lexicon import words as w
from kb.language.stories.dictionary import Dictionary
from kb.language.stories.syntax.cursor import OBJECT_STARTS, Cursor, is_finite, is_modifier, is_noun
from kb.language.stories.syntax.phrases import ASIDES, Chunk, NounPhrase, Unit
from kb.language.stories.syntax.units import scan

_STAND_ALONE = {"this": "it", "that": "it", "these": "they", "those": "they", "both": "they"}
_FURTHER = ("more", "other", "remaining")
_WILL = {"am": "will", "is": "will", "are": "will", "was": "would", "were": "would"}
_DEEPEST = 8  # phrases inside phrases


def chunk(text: str, dictionary: Dictionary, names: frozenset[str] = frozenset()) -> list[Chunk]:
    """The chunks of one sentence, given any `names` of the story."""
    return _Chunker(text, Cursor(scan(text, dictionary, names), dictionary), dictionary).run()


class _Chunker:
    def __init__(self, text: str, cursor: Cursor, dictionary: Dictionary) -> None:
        self._text = text
        self._cursor = cursor
        self._dictionary = dictionary

    def run(self) -> list[Chunk]:
        cursor = self._cursor
        while (unit := cursor.peek()).end:
            first = cursor.at
            if phrase := self._phrase(_DEEPEST):
                cursor.add(Chunk("phrase", "", unit.start, cursor.peek(-1).end, self._since(first), phrase))
            else:
                cursor.at = first + 1
                cursor.add(self._single(unit, first))
        return _with_will(cursor.chunks)

    def _since(self, first: int) -> str:
        return self._text[self._cursor.units[first].start : self._cursor.peek(-1).end]

    def _single(self, unit: Unit, at: int) -> Chunk:
        cursor, where = self._cursor, (unit.start, unit.end, unit.text)
        if unit.kind != "word" and unit.kind != "name" and unit.kind != "number":
            return Chunk(unit.kind, unit.value, *where)
        if unit.value.replace("-", "") in w.COMPASS or unit.value in w.PLACE_ADVERBS:
            return Chunk("adverb", unit.value.replace("-", ""), *where)
        if cursor.is_verb(at):
            return Chunk("verb", unit.value, *where)
        adverb = unit.word.likeliest == "adv" and cursor.previous.value not in w.BE
        return Chunk("adverb" if adverb else "adjective", unit.value, *where)

    def _phrase(self, depth: int) -> NounPhrase | None:
        """The noun phrase that starts here, with its possessors, its "of" and a name beside it."""
        cursor, first = self._cursor, self._cursor.at
        phrase = self._simple() if depth else None
        while phrase and cursor.peek().value == "'s" and (depth := depth - 1):
            cursor.at += 1
            phrase = self._rest(first, NounPhrase("", owner=phrase, determiner="the"))
        if phrase is None or not depth:
            return phrase
        if cursor.peek().value == "of" and phrase.pronoun not in w.PRONOUNS:
            resume, previous = cursor.at, cursor.previous
            cursor.at, cursor.previous = resume + 1, Chunk("closed", "of")
            phrase.of = self._phrase(depth - 1)
            cursor.at, cursor.previous = cursor.at if phrase.of else resume, previous
            phrase.text = self._since(first)
        return self._described_name(phrase, depth) if phrase.named else self._named_description(phrase)

    def _named_description(self, phrase: NounPhrase) -> NounPhrase:
        """ "Her cousin Ada", "a cat called Ada" and "the cook, Ada," are the name, with its description as an alias."""
        cursor = self._cursor
        link, name, after = cursor.peek(), cursor.peek(1), cursor.peek(2)
        someone = self._dictionary.is_animate(phrase.head) and not phrase.plural
        if link.kind == "name" and someone and (not cursor.has_verb or phrase.owner or name.kind != "word"):
            return self._with_alias(self._name(), phrase, False)
        called = link.value in ("called", "named")
        opens = not cursor.chunks and not phrase.plural and after.value == "," and cursor.peek(3).kind != "name"
        set_off = link.value == "," and (opens or (someone and after.value in (",", ".", "")))
        if phrase.head and name.kind == "name" and (called or set_off):
            cursor.at += 1
            return self._with_alias(self._name(), phrase, set_off)
        return phrase

    def _described_name(self, name: NounPhrase, depth: int) -> NounPhrase:
        """ "Ada the cook" and "Ada, her cook,"."""
        cursor, resume = self._cursor, self._cursor.at
        comma = cursor.peek().value == "," and not cursor.chunks
        opens = cursor.peek(comma).value in (OBJECT_STARTS if comma else ("the",))
        if not opens or cursor.previous.kind == "verb" or cursor.previous.value in w.BE:
            return name
        cursor.at += comma
        other = self._phrase(depth - 1)
        if other and not other.named and not other.plural and (not comma or cursor.peek().value == ","):
            return self._with_alias(name, other, comma)
        cursor.at = resume
        return name

    def _with_alias(self, name: NounPhrase, description: NounPhrase, comma: bool) -> NounPhrase:
        cursor = self._cursor
        name.alias = description
        cursor.at += comma and cursor.peek().value == "," and (not cursor.has_verb or is_finite(cursor.peek(1)))
        return name

    def _name(self) -> NounPhrase:
        unit = self._cursor.peek()
        self._cursor.at += 1
        parts = _parts([unit])
        return NounPhrase(unit.text, parts[-1], parts, named=True)

    def _simple(self) -> NounPhrase | None:
        cursor, first = self._cursor, self._cursor.at
        unit, after = cursor.peek(), cursor.peek(1)
        if (
            after.kind == "name"
            and is_modifier(unit)
            and cursor.previous.value not in w.BE
            and not cursor.is_verb(first)
        ):
            cursor.at += 1  # "little Ada"
        if cursor.peek().kind == "name":
            site = cursor.previous.governs and is_noun(after) and "place" in self._dictionary.kinds(after.value)
            return (
                self._rest(first, NounPhrase("", determiner="the")) if site else self._name()
            )  # "to Mill Road station"
        if unit.value in ("£", "$", "€") and after.kind == "number":
            cursor.at += 2
            return NounPhrase(self._since(first), "money", (after.value, "money"))
        if unit.value in w.OWNED:
            cursor.at += 1
            return NounPhrase(unit.text, determiner="the", owner=NounPhrase(unit.text, pronoun=w.OWNED[unit.value]))
        if unit.kind == "number" or (unit.kind == "word" and self._starts_bare_noun(first)):
            return self._rest(first, NounPhrase(""))
        return self._closed(first) if unit.kind == "closed" else None

    def _closed(self, first: int) -> NounPhrase | None:
        """A phrase that opens with a pronoun or a determiner."""
        cursor = self._cursor
        value, after = cursor.peek().value, cursor.peek(1)
        cursor.at += 1
        owns = (
            after.kind == "word"
            and after.value not in w.PLACE_ADVERBS
            and (after.word.nominal or cursor.peek(1).kind == "word")
        )
        if value in w.POSSESSIVES and (value != "her" or owns or after.value in ("first", "last", "own")):
            return self._rest(
                first, NounPhrase("", determiner="the", owner=NounPhrase(value, pronoun=w.POSSESSIVES[value]))
            )
        if value in w.PRONOUNS or value in w.QUANTIFIERS:
            other = ("else",) * (after.value == "else")
            cursor.at += len(other)
            return NounPhrase(
                self._since(first), words=other, pronoun=w.PRONOUNS.get(value, value), plural=value in ("they", "them")
            )
        if value in ("which", "what", "whose") and self._is_asked_noun(cursor.at):
            return self._rest(first, NounPhrase("", determiner=value))
        return self._determined(first, value, after) if value in w.DETERMINERS else None

    def _determined(self, first: int, value: str, after: Unit) -> NounPhrase | None:
        previous = self._cursor.previous
        if _is_conjunction(value, after, previous):
            return None
        if value in ("all", "both") and (
            after.value in w.ARTICLES or after.value in w.POSSESSIVES or after.value in _STAND_ALONE
        ):
            phrase = self._simple()
            if phrase and value == "all" and not phrase.owner:
                phrase.determiner = value
            return phrase
        if (
            value in w.ARTICLES
            or value == "every"
            or _opens_noun(after)
            or (value == "no" and after.kind == "word" and after.word.noun)
        ):
            return self._rest(first, NounPhrase("", determiner="a" if value == "an" else value))
        if value in ("all", "both", "each") and (previous.phrase or previous.value in w.BE):
            return None  # "they are both"
        return NounPhrase(
            value, determiner=value, pronoun=_STAND_ALONE.get(value), number=1 if value == "another" else None
        )

    def _is_asked_noun(self, at: int) -> bool:
        """ "Which box", but not the "which holds" of a relative clause."""
        cursor, unit = self._cursor, self._cursor.units[at]
        noun = unit.kind == "word" and not unit.word.past and (unit.word.nominal or bool(unit.word.adjective))
        opening = all(other.kind in ("closed", "mark", *ASIDES) for other in cursor.chunks)
        only_verb = (
            unit.word.plural and unit.word.verb and cursor.units[at + 1].value in w.LOCATIVES
        )  # "what remains in"
        return opening and (unit.value == "of" or (noun and not only_verb and not cursor.takes_object(at)))

    def _starts_bare_noun(self, at: int) -> bool:
        cursor = self._cursor
        value, word, previous = cursor.units[at].value, cursor.units[at].word, cursor.previous
        if value in w.PLACE_ADVERBS or value.replace("-", "") in w.COMPASS:
            return previous.value in ("at", "from") and value in w.PLACE_ADVERBS
        if cursor.is_verb(at):
            return False
        if word.plural or ((word.adjective or word.noun) and cursor.run_end(at) > at + 1):
            return True
        if previous.value in w.BE or previous.kind == "adjective":  # "is cream" describes, unless it opens a question
            asking = len(cursor.chunks) == 2 and cursor.chunks[0].value in w.WH_WORDS and not word.adjective
            return bool(word.noun) and (asking or (previous.start == 0 and previous.kind == "closed"))
        if word.likeliest == "noun":
            return word.known or "-" not in value
        return bool(word.noun) and (previous.value in w.PREPOSITIONS or not word.adjective)

    def _rest(self, first: int, phrase: NounPhrase) -> NounPhrase:
        """Fill in what follows a determiner: a number, modifiers and the noun."""
        cursor, opened = self._cursor, self._cursor.at
        while (unit := cursor.peek()).kind == "number" or unit.value in (*_FURTHER, "own", "same"):
            if unit.kind == "number":
                phrase.number = float(unit.value)
            elif unit.value in _FURTHER and phrase.determiner != "no":
                phrase.determiner = "other" if phrase.determiner in ("the", "other") else "another"
            cursor.at += 1
        start = cursor.at
        if unit.kind in ("word", "name") and not _lacks_noun(phrase, start > opened, unit, cursor.peek(1)):
            cursor.at = cursor.run_end(start)
        elif unit.kind == "closed" and cursor.peek(-1).value in w.ARTICLES and unit.value not in w.AUXILIARIES | {"of"}:
            after = cursor.peek(1)  # "the back", "the back door"
            cursor.at = (
                cursor.run_end(start + 1) if after.kind == "word" and after.word.noun == after.value else start + 1
            )
        if cursor.at > start:
            self._fill(phrase, cursor.units[start : cursor.at])
        phrase.text = self._since(first)
        return phrase

    def _fill(self, phrase: NounPhrase, run: Sequence[Unit]) -> None:
        cursor, stem, last = self._cursor, self._dictionary.stem, run[-1]
        *modifiers, head = _parts(run)
        phrase.named = all(unit.kind == "name" for unit in run)
        phrase.plural = last.word.plural and last.kind != "name"
        phrase.head = head if last.kind == "name" else last.word.noun or stem(head)
        phrase.words = (*(word if phrase.named else stem(word) for word in modifiers), phrase.head)
        if cursor.peek().text == "one" and (
            last.word.adjective or (len(run) == 1 and (not cursor.has_verb or cursor.previous.governs))
        ):  # "the new one"
            phrase.head, cursor.at = "", cursor.at + 1
        elif phrase.head == "one":
            phrase.head, phrase.words = "", phrase.words[:-1]


def _with_will(chunks: list[Chunk]) -> list[Chunk]:
    """ "Is going to go" as "will go", wherever the subject stands."""
    for at in reversed(range(len(chunks) - 2)):
        run = chunks[at : at + 3]
        if [each.value for each in run[:-1]] == ["going", "to"] and run[-1].verbal:
            auxiliary = next((each for each in reversed(chunks[:at]) if each.verbal), None)
            if auxiliary and auxiliary.value in _WILL:
                auxiliary.value = _WILL[auxiliary.value]
                del chunks[at : at + 2]
    return chunks


def _parts(run: Sequence[Unit]) -> tuple[str, ...]:
    return tuple(part.rstrip(".") or part for unit in run if unit.value != "," for part in unit.value.lower().split())


def _opens_noun(unit: Unit) -> bool:
    adjective = unit.kind == "word" and not unit.word.past and unit.word.likeliest == "adj"
    return adjective or is_noun(unit) or unit.kind in ("number", "name") or unit.value in _FURTHER


def _is_conjunction(value: str, after: Unit, previous: Chunk) -> bool:
    """ "Either in the hall", "both Ada and Bo", "said that she"."""
    if value == "that":
        if _opens_noun(after):
            return after.kind != "word" or bool(previous.phrase) or after.word.plural
        return previous.kind != "verb" or after.value in OBJECT_STARTS or after.value in w.PRONOUNS
    if value in ("either", "neither"):
        return not (after.kind == "number" or after.value == "of" or is_noun(after))
    return value == "both" and (after.kind in ("name", "relation") or after.value in w.PREPOSITIONS - {"of"})


def _lacks_noun(phrase: NounPhrase, counted: bool, unit: Unit, after: Unit) -> bool:
    """Whether the next word is the verb of "two *left*"."""
    word = unit.word
    acts = after.value in w.ARTICLES or not (word.plural or phrase.number == 1)
    verb = word.past or (word.likeliest == "verb" and acts)
    return counted and (unit.value in w.PLACE_ADVERBS or (verb and not is_noun(after)))
