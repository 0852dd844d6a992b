"""Finding the verb and its arguments in a short phrase.

These are not sentences ("Acme buy shares", "Shower.", "Invoice"), and a parser misreads them, so each word is weighed
by how often WordNet's tagged texts use it as a verb, and by its neighbours.
"""

import math
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from kb.language.clauses.auxiliaries import VerbGroup
from kb.language.lexicon.wordnet import Part, WordNet
from kb.language.lexicon.words import FUNCTION_WORDS, LINKS, MODALS, QUESTION_AUXILIARIES, SPECIFIERS, VERB_PARTICLES
from kb.language.text.tokens import tokens
from kb.workflows.loaders import load_wordnet
from kb.workspace import Workspace
from reasoning.names import LEGAL_FORMS

Predication = tuple[str, str]  # subject and predicate, as they are embedded

_CLEARLY = 2.5  # log odds past which WordNet's counts, which are not from news, say no more
_SELDOM = 6
_SPEAKERS = {"i", "you", "we", "one", "someone"}
_LINKING = {"be", "get", "remain", "stay", "look", "stand", "feel"}
_SUBJECTS = _SPEAKERS | {"it", "he", "she", "they"}


class Fragment(NamedTuple):
    subject: str  # as written; empty when there is none
    verb: str | None  # a lemma
    rest: str
    actor: str | None  # the subject's head word, or None for a name
    object: str | None  # the object's head word, unless it is a name
    negated: bool = False
    passive: bool = False
    complement: str | None = None  # the head word after a preposition that follows the verb: "go on strike"

    @property
    def clause(self) -> Predication:
        """All its words. A bare instruction gets a subject, or its verb would be embedded as a noun."""
        subject = "i" if self.actor in {"", *_SPEAKERS} else self.subject.lower()
        return subject, f"{self.verb or ''} {self.rest.lower()}".strip() + "."


def gist(verb: str, object_: str | None) -> str:
    """An event of the archive without its particulars.

    >>> gist("buy", "share"), gist("buy", "Acme"), gist("rise", None)
    ('buy share', 'buy', 'rise')
    """
    return f"{verb} {object_}" if common_noun(object_) else verb


def common_noun(head: str | None) -> str | None:
    """A stored head word, unless it is a name or a figure."""
    return head if head and head.islower() else None


def plain_clause(predicate: str) -> Predication:
    return "i", f"{predicate}."


def normal(step: str) -> str:
    """What the spellings of one step share."""
    return " ".join(step.casefold().split()).rstrip(".!") or step


class PhraseReader:
    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self._reading = lru_cache(maxsize=200_000)(self._commonest)

    def verb_of(self, word: str) -> str | None:
        return self._reading(word, "verb")[0]

    def read(self, text: str, instruction: bool = False) -> Fragment:
        """With `instruction`, as for a step, a first word that can be a verb is one: "water plants"."""
        words = _whole_words(text.title() if text.isupper() else text)
        if instruction or text.istitle() or text.isupper():
            words = [word.lower() for word in words]
        odds = {at: self._odds(words, at, instruction) for at, word in enumerate(words) if self._may_be_verb(word)}
        if not odds or max(odds.values()) < -5.5:
            return Fragment("", None, " ".join(words), "", None)
        at = max(odds, key=lambda at: odds[at])
        if not instruction and at > 2 and words[at - 1] == "to" and at - 2 in odds:
            at -= 2  # to agree to merge is not yet to merge
        subject, before = words[:at], (token.lower for token in tokens(" ".join(words[max(at - 3, 0) : at])))
        verb = self.verb_of(words[at].lower())
        group = VerbGroup(before, past=not words[at].endswith(("ing", "s")))
        while subject and (subject[-1].lower() in FUNCTION_WORDS - _SUBJECTS or self._is_adverb(subject[-1])):
            subject.pop()
        rest = words[at + 1 :]
        actor = self._head(subject, opening=True) if subject else ""
        object_, complement = self._head(rest) or None, self._head(rest[1:]) if rest and rest[0] in LINKS else None
        facts = group.negated, group.passive
        return Fragment(" ".join(subject), verb, " ".join(rest), actor, object_, *facts, complement or None)

    def _commonest(self, word: str, part: Part) -> tuple[str | None, float]:
        """The likeliest lemma of `word` as that part of speech, and a smoothed count of its uses."""
        lemmas = self._wordnet.lemmas(word, part)
        if part == "verb" and word in lemmas:
            del lemmas[lemmas.index(word) + 1 :]  # "seed" is no form of "see", though "fell" is one of "fall"
        counts = {lemma: self._wordnet.frequency(lemma, part) + 1.0 for lemma in lemmas}
        best = max(counts, key=lambda lemma: counts[lemma], default=None)
        return best, counts[best] if best else 0.0

    def _may_be_verb(self, word: str) -> bool:
        return word.lower() not in (FUNCTION_WORDS - QUESTION_AUXILIARIES) | MODALS and bool(self.verb_of(word.lower()))

    def _is_adverb(self, word: str) -> bool:
        return word.endswith("ly") and bool(self._reading(word.lower(), "adv")[0])

    def _ends_in_past(self, rest: list[str]) -> bool:
        """Whether these words are one verb in the past tense."""
        return len(rest) == 1 and rest[0].endswith("ed") and self.verb_of(rest[0]) not in (None, rest[0])

    def _odds(self, words: list[str], at: int, instruction: bool) -> float:
        """The log odds that the word at `at` is the main verb."""
        word, before = words[at].lower(), [word.lower() for word in words[:at]]
        if word in QUESTION_AUXILIARIES:
            helped = next((later for later in words[at + 1 :] if later not in ("not", "never")), "")
            takes_verb = helped.endswith(("ed", "en", "ing", "t", "d")) or self.verb_of(word) == "do"
            if takes_verb and self._may_be_verb(helped):
                return -5
        uses = self._reading(word, "verb")[1]
        others = self._reading(word, "noun")[1] + self._reading(word, "adj")[1]
        usage = min(math.log(uses / (others + 0.3)), _CLEARLY)
        only_verb = not (others or word.endswith(("ed", "ing")))
        odds = (2 * _CLEARLY if only_verb else usage) - 0.4 * at
        if all(earlier in _SUBJECTS | {"then", "first", "to"} or self._is_adverb(earlier) for earlier in before):
            imperative = usage == _CLEARLY and others < _SELDOM and self.verb_of(word) == word
            return odds + (8 if instruction or before else 0 if imperative else -2)
        if words[at][0].isupper() or before[-1] in SPECIFIERS | LINKS - {"to"} or before[-1].endswith("'s"):
            return odds - 8
        if others and word.endswith("s") and self._ends_in_past(words[at + 1 :]) and self.verb_of(word) not in _LINKING:
            return odds - 8  # "the peace talks collapsed"
        modified = self._reading(before[-1], "adj")[1] > _SELDOM * (self._reading(before[-1], "noun")[1] + 1)
        if modified or (at > 2 and before[-2] in SPECIFIERS and before[-3] not in FUNCTION_WORDS):
            return odds - 4  # "orders new planes", "demand a pay rise"
        after_subject = before[-1] in LEGAL_FORMS | QUESTION_AUXILIARIES | {"not", "to"} or not words[at - 1].islower()
        return odds + 2.5 * after_subject

    def _head(self, words: list[str], opening: bool = False) -> str | None:
        """The head of the noun phrase that `words` begin with: None for a name, and empty when there is none."""
        words = words[1:] if words and words[0].lower() in VERB_PARTICLES else words
        phrase = list(takewhile(lambda word: word.lower() not in LINKS | {"and", "that"}, words))
        if not phrase:
            return ""
        word = phrase[-1].lower()
        if word in _SUBJECTS:
            return word
        lemma, uses = self._reading(word, "noun")
        capital = phrase[-1] != word and not (opening and len(phrase) == 1 and uses >= _SELDOM)
        return None if capital or word in LEGAL_FORMS - {"company"} else lemma


def load_phrase_reader(ws: Workspace) -> PhraseReader:
    """For `ws.keep`."""
    return PhraseReader(ws.keep(load_wordnet))


def _whole_words(text: str) -> list[str]:
    """With their clitics: "Acme's", "didn't"."""
    words: list[str] = []
    for token in tokens(text):
        if words and (token.text == "n't" or (token.text[0] == "'" and token.text[1:])):
            words[-1] += token.text
        elif token.text[0].isalnum():
            words.append(token.text.rstrip("."))
    return words
