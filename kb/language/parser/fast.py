"""The default English model with the same weights and the same parses, at several times spaCy's speed.

Each distinct word is embedded and lemmatised once. The dense layers run on onnxruntime, whose result for a row does
not depend on the rest of its batch. spaCy's own transition system then builds the trees.
"""

import hashlib
from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from spacy import attrs
from spacy.pipeline._parser_internals.nonproj import deprojectivize
from spacy.tokens import Doc
from spacy.vocab import Vocab
from thinc.api import Model

from graph.cache import cached
from kb.language.parser.lemmas import OPEN_TAGS, Lemmas
from kb.language.parser.pipelines import Annotation, Pipeline, sentence_starts
from kb.language.parser.segments import Tokenized
from kb.language.parser.words import Lexeme
from kb.models.runtime import open_session
from reasoning.batching import in_batches

PADDING = 4  # blank rows between segments: as far as the encoder's four layers can see
ROWS = 1_500  # that are encoded at once: few enough for the activations to stay in the processor's cache

_READ = (attrs.LOWER, attrs.NORM, attrs.PREFIX, attrs.SUFFIX, attrs.SHAPE, attrs.IS_SPACE)  # by the model or its rules


class FastPipeline(Pipeline):
    def __init__(self, model: str) -> None:
        super().__init__(model)
        tokenizer: Any = self.nlp.tokenizer
        tokenizer.max_cache_size = 0  # `words` has its own, and this one can change a later cut
        vocab: Any = self.nlp.vocab
        vocab.lex_attr_getters = {attribute: vocab.lex_attr_getters[attribute] for attribute in _READ}
        pipes: dict[str, Any] = dict(self.nlp.pipeline)
        tok2vec, tagger, self._parser = pipes["tok2vec"], pipes["tagger"], pipes["parser"]
        self._lemmas = Lemmas(self.nlp)
        folder = self._converted(tok2vec.model)
        self._embed, self._encode, self._score = (
            open_session(folder / f"{name}.onnx") for name in ("embed", "encode", "score")
        )
        self._hashers = [layer for layer in tok2vec.model.walk(order="dfs_pre") if layer.name == "hashembed"]
        self._vectors = np.zeros((1024, tok2vec.model.get_dim("nO")), np.float32)  # row 0 stays blank
        self._embedded = 1
        self._tags = np.array(tagger.labels, dtype=object)
        labels = (label for action in self._parser.moves.labels.values() for label in action)
        self._labels = {self.nlp.vocab.strings[label]: label for label in labels}
        self._blank = lru_cache(512)(partial(_blank_doc, self.nlp.vocab))
        self._context = self._parser.model.predict([tok2vec(_blank_doc(self.nlp.vocab, 1, ()))]).get_token_ids

    def annotate(self, segments: Sequence[Tokenized]) -> list[Annotation]:
        all_tags, states = self._run(segments)
        annotations, labels, missing = [], [], []
        position = 0
        for (words, starts, openings), state in zip(segments, states, strict=True):
            tags = all_tags[position : (position := position + len(words))]
            deps, heads = self._arcs(state, len(words))
            labels.append([tag if tag in OPEN_TAGS else (tag, dep) for tag, dep in zip(tags, deps, strict=True)])
            missing += [pair for pair in zip(words, labels[-1], strict=True) if pair[1] not in pair[0].forms]
            annotations.append(Annotation([word.text for word in words], starts, [], tags, deps, heads, openings))
        self._lemmas.learn(missing)
        for segment, annotation, row in zip(segments, annotations, labels, strict=True):
            annotation.forms.extend([word.forms[label] for word, label in zip(segment.words, row, strict=True)])
        return annotations

    def _run(self, segments: Sequence[Tokenized]) -> tuple[list[str], list[Any]]:
        """The tags of all the words, and the parser's final state for each segment."""
        self._add_vectors(list({word: None for segment in segments for word in segment.words if not word.row}))
        encoded = [self._encoded(some) for some in in_batches(segments, lambda each: len(each.words) + PADDING, ROWS)]
        tags, hidden = (np.concatenate(parts) for parts in zip(*encoded, strict=True))
        hidden = np.pad(hidden, ((0, 1), (0, 0)))  # a blank last row, for the index -1: "no word"
        unfinished = states = self._parser.moves.init_batch([self._blank(len(s.words), s.openings) for s in segments])
        while unfinished:
            [scores] = self._score.run(None, {"hidden": hidden, "context": self._context(unfinished)})
            unfinished = self._parser.transition_states(unfinished, scores)
        return self._tags[tags].tolist(), states

    def _encoded(self, segments: Sequence[Tokenized]) -> list[np.ndarray]:
        gap = [0] * PADDING
        rows = gap.copy()
        for segment in segments:
            rows += [word.row for word in segment.words] + gap
        indexes = np.array(rows)
        return list(self._encode.run(None, {"vectors": self._vectors[indexes], "kept": np.flatnonzero(indexes)}))

    def _converted(self, tok2vec: Model) -> Path:
        def fill(folder: Path) -> None:
            from kb.language.parser.conversion import convert

            convert(self.nlp, folder)

        weights = next(layer for layer in tok2vec.walk() if layer.name == "maxout").get_param("b")
        checksum = hashlib.blake2b(np.asarray(weights).tobytes(), digest_size=6).hexdigest()
        return cached(f"parser-onnx-3-{checksum}", "the parser", fill)

    def _add_vectors(self, words: list[Lexeme]) -> None:
        if not words:
            return
        vocab, strings = self.nlp.vocab, self.nlp.vocab.strings
        attributes = np.array(
            [
                (strings[word.norm], lexeme.prefix, lexeme.suffix, lexeme.shape, word.spaced, False)
                for word in words
                for lexeme in [vocab[word.reading]]
            ],
            dtype=np.uint64,
        )
        features = np.hstack([layer.predict(attributes[:, layer.attrs["column"]].copy()) for layer in self._hashers])
        first, self._embedded = self._embedded, self._embedded + len(words)
        if self._embedded > len(self._vectors):
            self._vectors = np.pad(self._vectors, ((0, self._embedded), (0, 0)))
        self._vectors[first : self._embedded] = self._embed.run(None, {"features": features})[0]
        for row, word in enumerate(words, first):
            word.row = row

    def _arcs(self, state: Any, length: int) -> tuple[list[str], list[int]]:
        deps, heads, labels = ["ROOT"] * length, list(range(length)), self._labels
        for arc in state.arcs:
            child = arc["child"]
            deps[child], heads[child] = labels[arc["label"]], arc["head"]
        if "|" in "".join(deps):  # crossing arcs, which spaCy encodes in their labels
            doc = Doc(self.nlp.vocab, ["word"] * length, heads=heads, deps=deps)
            deprojectivize(doc)
            return [token.dep_ for token in doc], [token.head.i for token in doc]
        return deps, heads


def _blank_doc(vocab: Vocab, length: int, openings: tuple[int, ...]) -> Doc:
    """The transition system reads nothing from a document but its length and where sentences may start."""
    return Doc(vocab, ["word"] * length, sent_starts=sentence_starts(length, openings))
