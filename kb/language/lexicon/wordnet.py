"""WordNet's database files, read in place: a look-up is a binary search, and nothing is parsed ahead of need.

NLTK's reader takes seconds to import and index, which an interactive command cannot afford.
"""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from reasoning.lexicon import Relation, VerbLink

Part = Literal["noun", "verb", "adj", "adv"]

RARE = 0.1  # a link that scores less rests on a sense that is seldom meant, and is left out

_PARTS: dict[str, Part] = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}
_SENSE_TYPES = {"noun": "1", "verb": "2", "adj": "35", "adv": "4"}
_ENTAILING = {"@": "hypernym", "*": "entailment", ">": "cause"}
_ENDINGS = {
    "noun": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y ves:f",
    "verb": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "adj": "er: est: er:e est:e",
    "adv": "",
}


class Pointer(NamedTuple):
    symbol: str  # "@" hypernym, "@i" instance of, "!" antonym, "+" derived form, "*" entails, ">" causes, ...
    part: Part
    offset: int
    source: int  # the words that it links, counted from 1; 0 when it links the whole synsets
    target: int


class Synset(NamedTuple):
    part: Part
    offset: int
    category: str  # the lexicographer's file: "noun.person", "verb.motion"
    words: tuple[str, ...]  # in lower case, with spaces: "take over"
    pointers: tuple[Pointer, ...]
    names: tuple[str, ...]  # the words that have a capital, as written: "Soviet Union"


class WordNet:
    def __init__(self, folder: Path) -> None:
        self._file = cache(lambda name: (folder / name).read_bytes())
        self._sorted = cache(lambda name: (folder / name).read_text(encoding="utf-8").splitlines())
        self.synset = cache(self._read_synset)

    def senses(self, lemma: str, part: Part) -> list[Synset]:
        """The meanings of `lemma`, commonest first; none when WordNet lacks the word."""
        return [self.synset(part, offset) for offset in self.offsets(lemma, part)]

    def common_senses(self, lemma: str, part: Part, least: float = RARE) -> dict[Synset, float]:
        """Each meaning with its frequency as a share of the commonest one's, down to `least`."""
        counts = self._counts(lemma, part)
        # The order of senses is all that is known about a word that was never counted.
        weights = {at: counts.get(at, 0) + rank**-2 for rank, at in enumerate(self.offsets(lemma, part), 1)}
        top = max(weights.values(), default=1.0)
        return {self.synset(part, at): weight / top for at, weight in weights.items() if weight / top >= least}

    def frequency(self, lemma: str, part: Part) -> int:
        """How often `lemma` was seen as that part of speech in WordNet's tagged texts."""
        return sum(self._counts(lemma, part).values())

    def lemmas(self, word: str, part: Part) -> list[str]:
        """The dictionary forms of `word`: irregular ones, then the word itself, then those without an ending."""
        word = word.lower()
        irregular = [form for line in self._lines(f"{part}.exc", f"{_spelled(word)} ") for form in line.split()[1:]]
        rules = (rule.split(":") for rule in _ENDINGS[part].split())
        regular = [word.removesuffix(ending) + base for ending, base in rules if word.endswith(ending)]
        return [
            form.replace("_", " ") for form in dict.fromkeys([*irregular, word, *regular]) if self.offsets(form, part)
        ]

    def irregular_forms(self, part: Part) -> Iterator[tuple[str, str]]:
        """Each inflected form that no rule gives, with its lemma."""
        for line in self._sorted(f"{part}.exc"):
            form, *lemmas = line.split()
            yield from ((form, lemma) for lemma in lemmas)

    def related(self, synset: Synset, *symbols: str) -> list[Synset]:
        return [self.synset(to.part, to.offset) for to in synset.pointers if to.symbol in symbols]

    def related_words(self, synset: Synset, word: str, symbol: str) -> list[tuple[str, Synset]]:
        """What a pointer between single words, such as an antonym or derived form, leads to from `word`."""
        pointers = (to for to in synset.pointers if to.symbol == symbol and to.source)
        found = ((to, self.synset(to.part, to.offset)) for to in pointers if synset.words[to.source - 1] == word)
        return [(other.words[to.target - 1], other) for to, other in found]

    def ancestors(self, synset: Synset) -> list[Synset]:
        """`synset` and all that it is a kind or an instance of, nearest first."""
        found = [synset]
        for known in found:
            found.extend(parent for parent in self.related(known, "@", "@i") if parent not in found)
        return found

    def words(self, part: Part, prefix: str = "") -> list[str]:
        lines = self._lines(f"index.{part}", _spelled(prefix))
        return [line.partition(" ")[0].replace("_", " ") for line in lines if not line.startswith(" ")]

    def _counts(self, lemma: str, part: Part) -> dict[int, int]:
        """How often each sense, given by its offset, was seen in WordNet's tagged texts."""
        rows = (line.split() for line in self._lines("index.sense", f"{_spelled(lemma)}%"))
        return {int(at): int(count) for key, at, _, count in rows if key.partition("%")[2][0] in _SENSE_TYPES[part]}

    def offsets(self, lemma: str, part: Part) -> list[int]:
        """Where the synsets of `lemma` are, commonest first."""
        for line in self._lines(f"index.{part}", f"{_spelled(lemma)} ") if lemma.strip() else ():
            fields = line.split()
            return [int(offset) for offset in fields[-int(fields[2]) :]]
        return []

    def _lines(self, name: str, prefix: str) -> list[str]:
        """The lines of a sorted file that start with `prefix`."""
        lines = self._sorted(name)
        first = bisect_left(lines, prefix)
        return lines[first : bisect_left(lines, f"{prefix}\uffff", first)]

    def _read_synset(self, part: Part, offset: int) -> Synset:
        data = self._file(f"data.{part}")
        fields = data[offset : data.index(b"|", offset)].decode().split()
        after_words = 4 + 2 * int(fields[3], 16)
        written = [word.partition("(")[0].replace("_", " ") for word in fields[4:after_words:2]]
        links = fields[after_words + 1 : after_words + 1 + 4 * int(fields[after_words])]
        pointers = tuple(
            Pointer(symbol, _PARTS[letter], int(at), int(ends[:2], 16), int(ends[2:], 16))
            for symbol, at, letter, ends in zip(*[iter(links)] * 4, strict=True)
        )
        category = self._sorted("lexnames")[int(fields[1])].split()[1]
        names = tuple(word for word in written if word[0].isupper())
        return Synset(part, offset, category, tuple(map(str.lower, written)), pointers, names)


def _spelled(lemma: str) -> str:
    return "_".join(lemma.lower().split())


def read_verb_links(wordnet: WordNet) -> list[VerbLink]:
    """Entailment and opposition between verbs and two-word verbs, such as "take over".

    A link's score is the product of how common each verb's sense is, so "buy" does not entail "bribe".
    """
    senses = {verb: wordnet.common_senses(verb, "verb") for verb in wordnet.words("verb") if verb.count(" ") < 2}
    shares = {(verb, sense.offset): share for verb, known in senses.items() for sense, share in known.items()}
    best: dict[tuple[str, Relation, str, str], float] = {}
    for verb, known in senses.items():
        for sense, share in known.items():
            for relation, kind, other, meaning in _neighbours(wordnet, verb, sense):
                score = round(share * shares.get((other, meaning.offset), 0.0), 3)
                first, second = sorted((verb, other)) if relation == "OPPOSITE_OF" else (verb, other)
                if other != verb and score >= best.get((first, relation, second, kind), RARE):
                    best[first, relation, second, kind] = score
    return [VerbLink(*link, score) for link, score in sorted(best.items())]


def _neighbours(wordnet: WordNet, verb: str, sense: Synset) -> Iterator[tuple[Relation, str, str, Synset]]:
    yield from (("ENTAILS", "synonym", word, sense) for word in sense.words)
    for symbol, kind in _ENTAILING.items():
        yield from (("ENTAILS", kind, word, other) for other in wordnet.related(sense, symbol) for word in other.words)
    yield from (("OPPOSITE_OF", "antonym", word, other) for word, other in wordnet.related_words(sense, verb, "!"))
