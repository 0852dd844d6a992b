"""A question made ready for searching: its terms, its names, and the verbs that may answer it."""

from collections.abc import Iterator, Set
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

from graph.lexicons import Relatives, relatives
from kb.language.lexicon import senses
from kb.language.lexicon import words as w
from kb.language.lexicon.words import wordset
from kb.language.questions.grammar import Grammar
from kb.language.questions.question import Phrase, Question
from kb.language.questions.vocabulary import Vocabulary
from kb.language.text.dates import Days
from kb.language.text.numbers import NUMBERS
from kb.language.text.tokens import Word, split_words
from kb.workflows.ask.restatements import sources
from kb.workflows.ask.table_rows import Readings, TableVerbs, table_names
from kb.workflows.gather.identities import KnownAs, identify
from kb.workspace import Workspace

MOST_TERMS = 40
RELATED_SHARE = 0.7  # of a term's weight, for a synonym or derived form

TermKind = Literal["name", "number", "date", "verb", "word"]
# Words that say little about which sentence is meant.
_VAGUE = wordset(
    "company companies firm firms country countries thing things time times say said year current present latest last"
)


class AskedName(NamedTuple):
    text: str
    words: Phrase
    stems: tuple[str, ...]  # without "Corp", "Mr" and the like
    aliases: tuple[frozenset[str], ...]  # the stems of each of its other names
    place: bool
    identity: KnownAs

    def aliased_in(self, bag: Set[str]) -> bool:
        return any(alias <= bag for alias in self.aliases)

    def found_in(self, bag: Set[str]) -> bool:
        return all(stem in bag for stem in self.stems) or self.aliased_in(bag)


class Term(NamedTuple):
    word: Word
    stem: str
    kind: TermKind
    weight: float
    related: frozenset[str] = frozenset()
    name: AskedName | None = None

    def share_in(self, bag: Set[str]) -> float:
        """1 when a bag of stems holds this term, less when it holds a related word, else 0."""
        if self.stem in bag or (self.name and self.name.aliased_in(bag)):
            return 1.0
        return 0.0 if self.related.isdisjoint(bag) else RELATED_SHARE


@dataclass(frozen=True)
class Query:
    text: str  # as it was asked
    question: Question
    names: list[AskedName]
    terms: list[Term]
    relatives: Relatives
    vocabulary: Vocabulary
    table_verbs: Readings = field(default_factory=dict)  # those of tables of events that may answer it

    @cached_property
    def verbs(self) -> frozenset[str]:
        """The verbs whose events answer the question as they stand."""
        verb = self.question.verb
        return frozenset([*senses.synonyms(verb), *self.relatives.entailing] if verb else ())

    @cached_property
    def opposites(self) -> frozenset[str]:
        verb = self.question.verb
        return frozenset([*senses.opposites(verb), *self.relatives.opposite] if verb else ()) - self.verbs

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(self.vocabulary.stem(word.text) for word in self.question.words)

    @cached_property
    def term_stems(self) -> frozenset[str]:
        return frozenset(term.stem for term in self.terms)

    @cached_property
    def period_terms(self) -> list[Term]:
        period = self.question.period
        return [term for term in self.terms if period and period.start <= term.word.start < period.end]

    def repeats(self, word: str, cased: bool = False) -> bool:
        """Whether the question has this word. With `cased`, "Minerals" in a name does not repeat "mineral"."""
        stem = self.vocabulary.stem(word)
        if cased and word.istitle() and self.names:
            return any(stem in name.stems for name in self.names) or word.lower() in map(str.lower, self._texts)
        return stem in self.stems

    @cached_property
    def _texts(self) -> list[str]:
        return [word.text for word in self.question.words]

    def in_period(self, text: str, days: Days | None) -> bool | None:
        """Whether a sentence is about the question's period, by naming it or by its days. None when it is unknown."""
        period = self.question.period
        covered = period.covers(days) if period and days else None
        if not period or covered:
            return True
        named = period.is_point and self.vocabulary.bag(text).issuperset(term.stem for term in self.period_terms)
        return named or covered

    def terms_of(self, phrase: Phrase) -> list[Term]:
        return [term for term in self.terms if term.word in phrase]

    def search_words(self) -> dict[str, float]:
        """Words and phrases for the full-text index, with their weights."""
        words: dict[str, float] = {}
        for name in self.names:
            usual = self.vocabulary.other_names(name.text.lower()) if name.place else ()  # these are weighed below
            words |= dict.fromkeys([other for other in name.identity.names if other.lower() not in usual][:3], 0.7)
        for term in self.terms:
            if term.kind == "verb":
                verb = (self.question.verb or "").split()[0]
                same = [other for other in senses.synonyms(self.question.verb or verb) if " " not in other]
                words |= dict.fromkeys([*same[:5], *self.vocabulary.derived(verb)[:3]], 0.3)
                if self.question.kind == "yesno":
                    words |= dict.fromkeys(senses.opposites(verb)[:2], 0.5)
                words |= dict.fromkeys(self.vocabulary.irregular_forms(verb), 0.6)
            if term.weight > 0.2:
                words[term.word.lower] = {"name": 1.3, "verb": 0.6}.get(term.kind, 1.0)
        for name in self.names:
            if len(name.stems) > 1:
                words[name.text] = 0.5
            if name.place:
                short = (other for other in self.vocabulary.other_names(name.text.lower()) if " " not in other)
                words = dict.fromkeys(short, 0.8) | words
        return words


def prepare(ws: Workspace | None, text: str, grammar: Grammar, vocabulary: Vocabulary) -> Query:
    """The graph gives aliases and related verbs. A story is asked without them."""
    question = grammar.parse(text)
    content = [word for word in question.words if word.form not in w.FUNCTION_WORDS][-MOST_TERMS:]
    related = relatives(ws.graph, question.verb) if ws and question.verb and question.verb != "be" else Relatives()
    query = Query(text, question, [], [], related, vocabulary)
    runs = list(_name_runs(question, content, vocabulary))
    if ws and (table_verbs := ws.keep(TableVerbs).meaning(sources(query.verbs | query.opposites))) is not None:
        query = replace(query, table_verbs=table_verbs)
        runs = _with_whole_names(runs, table_names(ws, question.text, question.words))
    texts = [_spelling(question.text, run) for run in runs]
    known = identify(ws, texts) if ws else [KnownAs([], [], [])] * len(texts)
    names = [_name(*named, vocabulary) for named in zip(texts, runs, known, strict=True)]
    terms = [_term(word, question, names, related, vocabulary) for word in content]
    return replace(query, names=names, terms=terms)


def _with_whole_names(runs: list[Phrase], whole: list[Phrase]) -> list[Phrase]:
    """A table's name takes the place of the runs within it, unless it cuts through one."""
    whole = [name for name in whole if all(set(run) <= set(name) or set(run).isdisjoint(name) for run in runs)]
    others = (run for run in runs if not any(run[0] in name for name in whole))
    return sorted([*whole, *others], key=lambda run: run[0].start)


def _spelling(text: str, run: Phrase) -> str:
    """With the bracket that closes it."""
    spelled = text[run[0].start : run[-1].end]
    return spelled + ")" * (spelled.count("(") > spelled.count(")"))


def _name_runs(question: Question, content: list[Word], vocabulary: Vocabulary) -> Iterator[Phrase]:
    """Runs of capitalised words. In a question typed without capitals, of places and words in no dictionary."""
    cased = any(word.capitalised for word in content)
    run: list[Word] = []
    for word in content:
        opens = word.text != word.form  # a capital that every first word has
        unknown = (opens or not cased) and (_looks_like_name(word, vocabulary) or (word.joined and bool(run)))
        unknown |= opens and any(other.capitalised and other.start == word.end + 1 for other in content)
        person = word.lower in w.NAMELIKE_MONTHS and (word,) in (question.subject, question.object)
        named = (word.capitalised or unknown) and (person or word.lower not in w.DATE_WORDS | w.OFFICES)
        if run and not (named and question.text[run[-1].end : word.start].strip() in ("", "-", ".", "&", "/")):
            yield tuple(run)
            run = []
        if named:
            run.append(word)
    if run:
        yield tuple(run)


def _looks_like_name(word: Word, vocabulary: Vocabulary) -> bool:
    if not word.text.isalpha() or word.lower in w.SPELLINGS:
        return False
    return not vocabulary.is_known(word.text) or vocabulary.is_place(word.text)


def _name(text: str, words: Phrase, identity: KnownAs, vocabulary: Vocabulary) -> AskedName:
    def stems(name: str) -> tuple[str, ...]:
        parts = [word for word in split_words(name) if word.text not in ("'s", "'", ",", "&")]
        telling = [word for word in parts if word.lower not in w.NAME_FILLERS] or parts
        return tuple(vocabulary.stem(word.text) for word in telling)

    others = [*identity.names, *vocabulary.other_names(text.lower())]
    aliases = tuple(frozenset(stems(other)) for other in others if stems(other) and other not in w.FUNCTION_WORDS)
    return AskedName(text, words, stems(text), aliases, vocabulary.is_place(text.lower()), identity)


def _term(word: Word, question: Question, names: list[AskedName], related: Relatives, vocabulary: Vocabulary) -> Term:
    stem = vocabulary.stem(word.text)
    if name := next((name for name in names if word in name.words), None):
        weight = 1.5 * vocabulary.rarity(word.lower) / len(name.stems) ** 0.3 if stem in name.stems else 0.1
        variants = [other for other in vocabulary.other_names(word.lower) if " " not in other]
        variants += vocabulary.demonyms(word.lower) if name.place else ()
        return Term(word, stem, "name", weight, frozenset(map(vocabulary.stem, variants)), name)
    if word.lower in w.DATE_WORDS or (question.period and question.period.start <= word.start < question.period.end):
        return Term(word, stem, "date", 0.7 if not question.period or question.period.is_point else 0.0)
    if word.text[0].isdigit() or word.lower in NUMBERS:
        return Term(word, stem, "number", 1.2 if word.text[0].isdigit() else 0.5)
    if word == question.verb_word and question.verb:
        same = senses.synonyms(question.verb) + ["acquire"] * (question.verb in senses.BUY)
        same += senses.BUY if question.verb == "acquire" else ()
        nouns = [noun for verb in same for noun in (*vocabulary.derived(verb), *senses.NOUNS.get(verb, "").split())]
        same += [*senses.opposites(question.verb), *related.opposite] if question.kind == "yesno" else ()
        others = (other for other in (*same, *nouns) if " " not in other)
        return Term(word, stem, "verb", 0.8, frozenset(map(vocabulary.stem, others)))
    if word in question.helpers or word.lower in _VAGUE or (word.form == "first" and question.wants_earliest):
        return Term(word, stem, "word", 0.15)
    weight = vocabulary.rarity(word.lower) * (0.7 if word in question.focus else 1.0)
    return Term(word, stem, "word", weight, vocabulary.kindred(word.lower))
