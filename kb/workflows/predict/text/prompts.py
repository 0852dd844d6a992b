"""What the language model is asked: which verb an event's subject takes next."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from kb.language.lexicon import words as w
from kb.language.lexicon.inflection import Inflector
from kb.models.cores import cores
from kb.models.language_model import LanguageModel, Tokens
from kb.workflows.predict.guesses import Premise
from kb.workflows.predict.phrases import Fragment
from reasoning.prediction.vectors import Floats

CONTEXT_TOKENS = 80
EVENT_TOKENS = 32
SUBJECT_TOKENS = 12
SPLIT = -3.5  # the log probability of each later token of a word, which the model is not asked for


class Prompts:
    def __init__(self, model: LanguageModel, inflector: Inflector, verbs: Sequence[str], backward: bool) -> None:
        self._model, self._inflector, self._backward = model, inflector, backward
        forms = (str, inflector.present, inflector.past, inflector.participle)
        spelled = [[model.tokens(f" {form(verb)}") for verb in verbs] for form in forms]
        self._firsts = np.array([[tokens[0] for tokens in form] for form in spelled])
        self._rests = np.array([[SPLIT * (len(tokens) - 1) for tokens in form] for form in spelled])

    def verbs(self, premise: Premise) -> Floats:
        """For `Situation.model`. Each row is normalised over the verbs."""
        tokens, phrase = self._model.tokens, premise.phrase
        alone = self._subject(phrase, opening=True)
        if premise.context and not self._backward:
            opening = tokens(premise.context)[-CONTEXT_TOKENS:] + alone
        else:
            opening = self.lead(premise) + self._subject(phrase)
        texts = [opening, opening + tokens(" had"), opening + tokens(" will"), tokens("\n") + alone]
        if phrase.passive:
            texts = [text + tokens(verb) for text, verb in zip(texts, (" was", " been", " be", " was"), strict=True)]
        next_, before, intended, unprompted = self._model.following(texts)[:, self._firsts] + self._rests
        if phrase.passive:
            rows = np.array([next_[3], before[3], intended[3], unprompted[3]])
        else:
            rows = np.array([_finite(next_), before[3], intended[0], _finite(unprompted)])
        return rows - np.logaddexp.reduce(rows, axis=1, keepdims=True)

    def endings(self, premise: Premise, predicates: Sequence[tuple[str, str]]) -> Floats:
        """For each verb and the words after it, the log probability that a clause ends in those words: the subject's
        clause after the event, and anyone's."""
        tokens = self._model.tokens
        verbs = [tokens(f" {self._inflector.past(verb)}") for verb, _ in predicates]
        rests = [tokens(f" {rest}".rstrip() + ".") for _, rest in predicates]
        openings = self.lead(premise) + self._subject(premise.phrase), tokens("Soon afterwards, they")
        asked = ([(opening + verb, rest) for verb, rest in zip(verbs, rests, strict=True)] for opening in openings)
        with ThreadPoolExecutor(min(cores(), len(openings))) as pool:
            return np.transpose(list(pool.map(self._model.likelihoods, asked)))

    def lead(self, premise: Premise) -> Tokens:
        """The event as a sentence in the past, and a word for what comes next."""
        phrase, sentence = premise.phrase, premise.text.rstrip(".")
        if phrase.verb and not phrase.passive:
            verb = f"did not {phrase.verb}" if phrase.negated else self._inflector.past(phrase.verb)
            sentence = f"{_spoken(phrase)} {verb} {phrase.rest}".strip()
        link = ". Before that," if self._backward else ". Soon afterwards,"
        return self._model.tokens(_capitalised(sentence))[:EVENT_TOKENS] + self._model.tokens(link)

    def _subject(self, phrase: Fragment, opening: bool = False) -> Tokens:
        subject = _spoken(phrase._replace(subject=definite(phrase.subject)))
        return self._model.tokens(f" {_capitalised(subject) if opening else subject}")[-SUBJECT_TOKENS:]


def definite(phrase: str) -> str:
    """As it is mentioned a second time.

    >>> definite("a mill"), definite("The mill"), definite("Acme")
    ('the mill', 'the mill', 'Acme')
    """
    first, _, rest = phrase.partition(" ")
    return f"the {rest}" if first.lower() in w.ARTICLES and rest else phrase


def _spoken(phrase: Fragment) -> str:
    """A caption's bare noun gets an article, and no subject a pronoun."""
    words = phrase.subject.split()
    bare = words and words[-1] == phrase.actor and words[0].lower() not in w.CLOSED
    return "the " * bool(bare) + (phrase.subject or "they")


def _finite(forms: Floats) -> Floats:
    """A plain form counts little, since after a noun it is mostly a noun too."""
    return np.logaddexp.reduce([forms[0] - 2, forms[1] - 0.5, forms[2]])


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
