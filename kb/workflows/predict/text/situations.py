"""An asked event and its context, in the terms of the remembered chains."""

from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from kb.models.cores import cores
from kb.models.embeddings import SMALL
from kb.workflows.gather.clauses import load_inflector
from kb.workflows.loaders import load_language_model, load_stemmer
from kb.workflows.predict.embedding import contrast
from kb.workflows.predict.guesses import Premise
from kb.workflows.predict.phrases import plain_clause
from kb.workflows.predict.recall import Recall
from kb.workflows.predict.text.prompts import Prompts
from kb.workflows.predict.text.reading import actor_of, stems_of, word_of
from reasoning.prediction.text.chains import hashed
from reasoning.prediction.text.features import Followers, Situation
from reasoning.prediction.vectors import Floats, Indexes

BARE_VERB = 0.8  # how like a predicate its verb alone is
HALF_LIFE = 30  # telling words, over which a word of the context loses half of its weight


class Situations:
    def __init__(self, recall: Recall, backward: bool) -> None:
        ws, self._recall, self._chains = recall.ws, recall, recall.archive.chains
        verbs, self._embedded = self._chains.verbs, recall.vectors[SMALL]
        raw = self._embedded.remembered([plain_clause(verb) for verb in verbs])
        self._centre = self._embedded.centre(raw)
        self._vectors = contrast(raw, self._centre)
        self._stemmer = ws.keep(load_stemmer)
        self._stems = [self._stemmer.stem(verb or " ") for verb in verbs]
        self.followers = Followers(self._chains, self._vectors, backward)
        self.prompts = Prompts(ws.keep(load_language_model), ws.keep(load_inflector), verbs, backward)

    def of(self, premises: Sequence[Premise]) -> Iterator[Situation]:
        self._recall.look_up(premise.phrase.verb for premise in premises)
        with ThreadPoolExecutor(cores()) as pool:
            expected = list(pool.map(self.prompts.verbs, premises))
        return map(self._situation, premises, expected)

    def _situation(self, premise: Premise, model: Floats) -> Situation:
        phrase, numbers = premise.phrase, self._chains.numbers
        verb = None if phrase.negated else phrase.verb
        context = stems_of(premise.context, self._stemmer)
        counts = Counter(context)
        recency = {stem: 0.5 ** ((len(context) - at) / HALF_LIFE) for at, stem in enumerate(context, 1)}
        topic = {stem: 0.4 * np.log1p(counts[stem]) + weight for stem, weight in recency.items()}
        topic |= dict.fromkeys(stems_of(premise.text, self._stemmer), 1.5)
        return Situation(
            verb=numbers.get(verb or "", -1),
            actor=0 if phrase.passive else actor_of(phrase.subject, self._stemmer),
            named=phrase.actor is None,
            object=word_of(phrase.actor if phrase.passive else phrase.object or phrase.complement, self._stemmer),
            alike=self._alike(verb, phrase.rest if phrase.complement else ""),
            documents=self._chains.likeness(np.array(list(map(hashed, topic)), int), np.array(list(topic.values()))),
            mentions=np.array([counts.get(stem, 0) for stem in self._stems]),
            recency=np.array([recency.get(stem, 0) for stem in self._stems], np.float32),
            context=len(context),
            model=model,
            barred=self._barred(premise),
        )

    def _alike(self, verb: str | None, complement: str) -> Floats:
        """To "go on strike", "strike" may be nearer than "go" is."""
        if not verb:
            return np.zeros(len(self._vectors), np.float32)
        asked = self._embedded.asked([plain_clause(verb), plain_clause(f"{verb} {complement}".strip())])
        bare, whole = contrast(asked, self._centre) @ self._vectors.T
        return np.maximum(BARE_VERB * bare, whole)

    def _barred(self, premise: Premise) -> Indexes:
        numbers = self._chains.numbers
        return np.array([numbers[verb] for verb in self._recall.no_news(premise.phrase.verb) if verb in numbers], int)
