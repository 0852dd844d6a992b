"""Any spaCy pipeline, run as spaCy runs it."""

from collections.abc import Sequence
from typing import NamedTuple

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from kb.language.parser.segments import Tokenized
from kb.language.parser.words import Lexemes
from reasoning.errors import InputError


class Annotation(NamedTuple):
    """A segment's parse, with one item a word in each list."""

    texts: list[str]
    starts: list[int]
    forms: list[tuple[str, str]]  # lemma and part of speech
    tags: list[str]
    deps: list[str]
    heads: list[int]  # a root is its own head
    openings: tuple[int, ...]  # the words, other than the first, that may begin a sentence


class Pipeline:
    def __init__(self, model: str) -> None:
        self.nlp = _load(model)
        self.words = Lexemes(self.nlp.tokenizer)

    def annotate(self, segments: Sequence[Tokenized]) -> list[Annotation]:
        docs = self.nlp.pipe(map(self._doc, segments))
        return [
            Annotation(
                [word.text for word in segment.words],
                segment.starts,
                [(token.lemma_ or token.lower_, token.pos_) for token in doc],
                [token.tag_ for token in doc],
                [token.dep_ for token in doc],
                [token.head.i for token in doc],
                segment.openings,
            )
            for segment, doc in zip(segments, docs, strict=True)
        ]

    def _doc(self, segment: Tokenized) -> Doc:
        words = segment.words
        doc = Doc(
            self.nlp.vocab,
            [word.reading for word in words],
            [word.spaced for word in words],
            sent_starts=sentence_starts(len(words), segment.openings),
        )
        for token, word in zip(doc, words, strict=True):
            token.norm_ = word.norm
        return doc


def sentence_starts(length: int, openings: Sequence[int]) -> list[bool | int | None]:
    """As spaCy takes them: None leaves it to the parser."""
    starts: list[bool | int | None] = [True, *[False] * (length - 1)]
    for index in openings:
        starts[index] = None
    return starts


def _load(model: str) -> Language:
    advice = "Give --model the name of an installed spaCy pipeline, or its folder."
    try:
        nlp = spacy.load(model, exclude=["ner", "senter"])
    except Exception as error:  # spaCy imports whichever package has that name, and calls its `load`
        cause = " ".join(str(error).split()).partition(". ")[0][:200]
        raise InputError(f"Cannot load the spaCy pipeline {model!r}: {cause}. {advice}") from error
    assigned = {attribute for name in nlp.pipe_names for attribute in nlp.get_pipe_meta(name).assigns}
    if not {"token.tag", "token.dep"} <= assigned:
        raise InputError(f"The spaCy pipeline {model!r} lacks a tagger or a dependency parser. {advice}")
    return nlp
