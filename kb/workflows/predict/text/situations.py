"""An asked event and its context, in the terms of the remembered chains."""

from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from kb.models.cores import cores
from kb.models.embeddings import SMALL
from kb.workflows.gather.clauses import load_inflector
from kb.workflows.loaders import load_language_model, load_stemmer, load_wordnet
from kb.workflows.predict.embedding import contrast
from kb.workflows.predict.guesses import Premise
from kb.workflows.predict.phrases import Fragment, plain_clause
from kb.workflows.predict.recall import Recall
from kb.workflows.predict.text.heads import bound_head, like_nouns, particle_of
from kb.workflows.predict.text.prompts import Prompts
from kb.workflows.predict.text.reading import actor_of, stems_of, word_of
from reasoning.prediction.text.chains import hashed
from reasoning.prediction.text.features import AskedPredicate, Followers, Situation
from reasoning.prediction.vectors import Floats

BARE_VERB = 0.8  # how like a predicate its verb alone is
SAME_NOUN = 0.75  # and any verb with its noun, where the noun carries the sense: "go on strike", "stage a strike"
OTHER_NOUN = {True: 0.25, False: 0.55}  # the share of likeness that another noun leaves, by whether the noun carries it
STANDING_IN = 4  # cases: the most that all those of a verb with other nouns count as
HALF_LIFE = 30  # telling words, over which a word of the context loses half of its weight


class Situations:
    def __init__(self, recall: Recall, backward: bool) -> None:
        ws, self._chains = recall.ws, recall.archive.chains
        verbs, self._embedded = self._chains.verbs, recall.vectors[SMALL]
        raw = self._embedded.remembered([plain_clause(verb) for verb in verbs])
        self._centre = self._embedded.centre(raw)
        self._vectors = contrast(raw, self._centre)
        self._stemmer, self._wordnet = ws.keep(load_stemmer), ws.keep(load_wordnet)
        self._stems = [self._stemmer.stem(verb or " ") for verb in verbs]
        self.followers = Followers(self._chains, self._vectors, backward)
        self._ceilings = self.followers.likeness_worth(STANDING_IN)
        self.prompts = Prompts(ws.keep(load_language_model), ws.keep(load_inflector), verbs, backward)

    def of(self, recall: Recall, premises: Sequence[Premise]) -> Iterator[Situation]:
        recall.look_up(premise.phrase.verb for premise in premises)
        with ThreadPoolExecutor(cores()) as pool:
            expected = list(pool.map(self.prompts.verbs, premises))
        return map(partial(self._situation, recall), premises, expected)

    def _situation(self, recall: Recall, premise: Premise, model: Floats) -> Situation:
        phrase, numbers = premise.phrase, self._chains.numbers
        verb = None if phrase.negated else phrase.verb
        alike, predicate = self._likeness(verb, phrase)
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
            alike=alike,
            predicate=predicate,
            documents=self._chains.likeness(np.array(list(map(hashed, topic)), int), np.array(list(topic.values()))),
            mentions=np.array([counts.get(stem, 0) for stem in self._stems]),
            recency=np.array([recency.get(stem, 0) for stem in self._stems], np.float32),
            context=len(context),
            model=model,
            barred=np.array([numbers[each] for each in recall.no_news(phrase.verb) if each in numbers], int),
        )

    def _likeness(self, verb: str | None, phrase: Fragment) -> tuple[Floats, AskedPredicate]:
        """To "go on strike", "strike" may be nearer than "go" is."""
        if not verb:
            nothing = np.zeros(len(self._vectors), np.float32)
            return nothing, AskedPredicate(0, np.zeros(0, int), nothing, nothing)
        head, particle = bound_head(phrase, self._wordnet), particle_of(phrase)
        rest = phrase.rest if head or phrase.complement else particle
        asked = self._embedded.asked([plain_clause(verb), plain_clause(f"{verb} {rest}".strip())])
        bare, whole = contrast(asked, self._centre) @ self._vectors.T
        alike = np.maximum(BARE_VERB * bare, whole) if phrase.complement or particle else bare
        heads = np.array([word_of(noun, self._stemmer) for noun in like_nouns(head, self._wordnet)], int)
        carries = bool(phrase.complement)
        with_head = np.maximum(np.maximum(bare, whole), SAME_NOUN * carries)
        apart = np.where(whole > bare, whole, np.minimum(OTHER_NOUN[carries] * bare, self._ceilings))
        return alike, AskedPredicate(hashed(particle), heads, with_head, apart)
