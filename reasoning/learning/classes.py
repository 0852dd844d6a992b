"""Word classes: sets of words and phrases that can stand for each other.

A phrase's contexts are the sentences it occurs in, with a gap in its place. The phrase that shares most contexts
with others founds a class with them. Its members are then replaced by the class, which makes many sentences equal
and shows more shared contexts; and so on. Verbs form classes as names do: the search tells them apart.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import combinations, count, pairwise

from reasoning.learning.words import Words
from reasoning.similarity import jaccard, simpson

Symbols = tuple[str | int, ...]  # a sentence in which a class's number stands for each of its members
Lexicon = Mapping[Words, int]

LONGEST_NAME = 5  # in words
_FEW = 3  # a word at the edge of a fixed phrase has no more neighbours than this on that side,
_COHESION = 0.35  # or else this share of its uses are in the phrase
_ALIKE = 0.5  # the Simpson coefficient of two classes' contexts at which they are one; half of it admits a word
_AGREEING = 0.7  # the Jaccard coefficient of two classes' neighbours at which they are one
_SAMPLE = 4_000  # sentences, in which fixed phrases are looked for
_START, _TOLD, _ASKED = "<start>", "<told>", "<asked>"


def find_classes(statements: Collection[Words], questions: Collection[Words], answers: Collection[Words]) -> Lexicon:
    """The class of each word or phrase that has one. The arguments hold no sentence twice."""
    whole = dict.fromkeys(answers)  # an answer of several words is one word from here on
    told, asked = (
        [(_START, *map(" ".join, _units(text, whole)), end) for text in part]
        for part, end in ((statements, _TOLD), (questions, _ASKED))
    )
    sentences = told + asked
    phrases = _fixed_phrases(told[:: 1 + len(told) // _SAMPLE], asked[:: 1 + len(asked) // _SAMPLE])
    abstract: list[Symbols] = list(sentences)
    lexicon: dict[Words, int] = {}
    for number in count():
        members = _best_class(abstract, phrases)
        if not members:
            break
        lexicon = {word: number if (kind,) in members else kind for word, kind in lexicon.items()}
        lexicon |= {
            tuple(" ".join(map(str, member)).split()): number for member in members if isinstance(member[0], str)
        }
        table = dict.fromkeys(members, number)
        abstract = list(dict.fromkeys(_abstracted(sentence, table) for sentence in abstract))
    return _fuse_neighbours(_merge_agreeing(lexicon, abstract), statements, questions)


def segment(sentence: Words, lexicon: Lexicon) -> list[tuple[str, int | None]]:
    """The words and phrases of `sentence`, each with its class if it has one."""
    return [(" ".join(unit), lexicon.get(unit)) for unit in _units(sentence, lexicon)]


def _units(sentence: tuple, table: Mapping) -> Iterator[tuple]:
    """`sentence` cut into the longest keys of `table`, and single symbols."""
    start = 0
    while start < len(sentence):
        ends = range(min(start + LONGEST_NAME, len(sentence)), start + 1, -1)
        end = next((end for end in ends if sentence[start:end] in table), start + 1)
        yield sentence[start:end]
        start = end


def _abstracted(sentence: Symbols, table: Mapping[Symbols, int]) -> Symbols:
    return tuple(table.get(unit, unit[0]) for unit in _units(sentence, table))


def _spans(sentence: tuple) -> Iterator[tuple[int, int]]:
    for start in range(len(sentence)):
        for end in range(start + 1, min(start + LONGEST_NAME, len(sentence)) + 1):
            yield start, end


def _fixed_phrases(told: Collection[Words], asked: Collection[Words]) -> set[Words]:
    """Runs of words that recur, hold together, and are not a free choice of one part and another.

    One of a series, such as "red square" or "lives in Oslo", counts only if it is asked about as a whole.
    """
    in_questions = {sentence[start:end] for sentence in asked for start, end in _spans(sentence)}
    uses = Counter(sentence[start:end] for sentence in (*told, *asked) for start, end in _spans(sentence))
    before: dict[tuple[int, Words], set[Words]] = defaultdict(set)  # the runs of some length that precede a run
    after: dict[tuple[Words, int], set[Words]] = defaultdict(set)
    for run in uses:
        for cut in range(1, len(run)):
            before[cut, run[cut:]].add(run[:cut])
            after[run[:cut], len(run) - cut].add(run[cut:])

    def free(left: Words, right: Words) -> bool:
        endings = after[left, len(right)] - {right}
        return any(not endings.isdisjoint(after[other, len(right)]) for other in before[len(left), right] - {left})

    def bound(edge: Words, neighbours: Collection[Words], times: int) -> bool:
        return edge[0] not in (_START, _TOLD, _ASKED) and (len(neighbours) <= _FEW or times >= _COHESION * uses[edge])

    return {
        run
        for run, times in uses.items()
        if len(run) > 1
        and times > 1
        and bound(run[:1], after[run[:1], 1], times)
        and bound(run[-1:], before[1, run[-1:]], times)
        and (run in in_questions or max(len(after[run[:-1], 1]), len(before[1, run[1:]])) < _FEW)
        and not any(free(run[:cut], run[cut:]) for cut in range(1, len(run)))
    }


def _best_class(sentences: Iterable[Symbols], phrases: Collection[Words]) -> list[Symbols]:
    """The phrase or class that shares most contexts with others, and those that are most like it."""
    fillers: dict[tuple[Symbols, Symbols], list[Symbols]] = defaultdict(list)
    for sentence in sentences:
        for start, end in _spans(sentence):
            if start and end < len(sentence) and (end - start == 1 or sentence[start:end] in phrases):
                fillers[sentence[:start], sentence[end:]].append(sentence[start:end])
    contexts: dict[Symbols, list[list[Symbols]]] = defaultdict(list)
    for units in fillers.values():
        for unit in units:
            contexts[unit].append(units)
    sharing = {unit: sum(len(units) - 1 for units in found) for unit, found in contexts.items()}

    for founder in sorted(sharing, key=lambda unit: (-sharing[unit], len(unit))):
        shared = Counter(unit for units in contexts[founder] for unit in units if unit != founder)
        likeness = {unit: simpson(n, len(contexts[founder]), len(contexts[unit])) for unit, n in shared.items()}
        best = max(likeness.values(), default=0)
        needed = (_ALIKE * best, _ALIKE / 2, _ALIKE)  # by how many of the two are classes already
        alike = [
            u for u, value in likeness.items() if value >= needed[isinstance(founder[0], int) + isinstance(u[0], int)]
        ]
        if alike:
            return [founder, *alike]
    return []


def _merge_agreeing(lexicon: dict[Words, int], sentences: Iterable[Symbols]) -> dict[Words, int]:
    """Make one class of two that lie beside the same classes, and differ in far words that agree with them."""
    beside: dict[str | int, set[tuple[str, str | int]]] = defaultdict(set)
    for left, right in (pair for sentence in sentences for pair in pairwise(sentence)):
        beside[left].add(("before", right))
        beside[right].add(("after", left))
    for first, second in combinations(sorted(set(lexicon.values())), 2):
        shared = beside[first] & beside[second]
        alike = jaccard(len(shared), len(beside[first]), len(beside[second])) >= _AGREEING
        if alike and any(isinstance(neighbour, int) for _, neighbour in shared):
            lexicon = {word: second if kind == first else kind for word, kind in lexicon.items()}
    return lexicon


def _fuse_neighbours(lexicon: dict[Words, int], statements: Collection[Words], questions: Collection[Words]) -> Lexicon:
    """Make one class of two that only ever occur side by side, as in "red crate" and "blue drum"."""
    told, asked = ([segment(sentence, lexicon) for sentence in part] for part in (statements, questions))
    uses = Counter(kind for units in (*told, *asked) for _, kind in units)
    pairs: dict[tuple[int, int], tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for side, sentences in enumerate((told, asked)):
        for (first, left), (second, right) in (pair for units in sentences for pair in pairwise(units)):
            if left is not None and right is not None:
                pairs[left, right][side].append(f"{first} {second}")
    for (left, right), (in_told, in_asked) in pairs.items():
        inseparable = uses[left] == uses[right] == len(in_told) + len(in_asked)
        if inseparable and len(set(in_asked) & set(in_told)) > _ALIKE * len(set(in_asked)):
            lexicon = {word: kind for word, kind in lexicon.items() if kind not in (left, right)}
            lexicon |= {tuple(name.split()): left for name in (*in_told, *in_asked)}
    return lexicon
