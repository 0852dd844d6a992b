"""Text to dependency trees. A text's parse depends on nothing but that text."""

import gc
import threading
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from kb.language.parser.headless import annotate_with_retry
from kb.language.parser.run_ons import second_start
from kb.language.parser.segments import Segment, segments, tokenize, whole
from kb.language.parser.tokens import ParsedSentence
from kb.language.parser.trees import build_sentences
from kb.sources.resources import spacy_model
from reasoning.limits import SENTENCE_CHARACTERS, check_length
from reasoning.reporting import Reporter

if TYPE_CHECKING:
    from kb.language.parser.pipelines import Annotation

BATCH_CHARACTERS = 48_000  # each step of the parser moves all of a batch's sentences on at once
REMEMBERED_CHARACTERS = 1_000_000  # of recent segments, whose parses are reused when they come again
VOCABULARY_SIZE = 80_000  # spaCy's vocabulary only grows, so past this the pipeline is loaded afresh


class Parser:
    def __init__(self, model: str | None, reporter: Reporter) -> None:
        """`model` names a spaCy pipeline or its folder; None is the default English one."""
        from kb.language.parser.fast import FastPipeline
        from kb.language.parser.pipelines import Pipeline

        self._load = partial(FastPipeline, spacy_model(reporter)) if model is None else partial(Pipeline, model)
        self._pipeline: Pipeline = self._load()
        self._recent: OrderedDict[tuple[str, bool], Annotation] = OrderedDict()
        self._remembered = 0
        self._lock = threading.Lock()

    def parse(self, texts: Iterable[str]) -> list[list[ParsedSentence]]:
        """The sentences of each text."""
        texts = list(texts)
        parsed: list[list[ParsedSentence]] = [[] for _ in texts]
        for index, sentence in self.stream(texts):
            parsed[index].append(sentence)
        return parsed

    def stream(self, texts: Iterable[str]) -> Iterator[tuple[int, ParsedSentence]]:
        """Each sentence with the index of its text, in order, holding only a few in memory at a time."""
        for batch in self._batches(texts):
            annotations = self._annotate([segment for _, segment in batch], single=False)
            for (index, segment), annotation in zip(batch, annotations, strict=True):
                for sentence in self._sentences(segment, annotation):
                    yield index, sentence

    def sentence(self, text: str) -> ParsedSentence | None:
        """`text` as one sentence, whatever its punctuation; None if it is blank."""
        segment = whole(check_length(text, SENTENCE_CHARACTERS, "A sentence"))
        return None if segment.is_blank else build_sentences(segment.text, *self._annotate([segment], single=True))[0]

    def _sentences(self, segment: Segment, annotation: "Annotation") -> list[ParsedSentence]:
        if not (cut := second_start(annotation)):
            return build_sentences(segment.text, annotation)
        halves = [Segment(*(text[part].strip(" ") for text in segment)) for part in (slice(cut), slice(cut, None))]
        parsed = zip(halves, self._annotate(halves, single=False), strict=True)
        return [sentence for half, own in parsed for sentence in build_sentences(half.text, own)]

    def _batches(self, texts: Iterable[str]) -> Iterator[list[tuple[int, Segment]]]:
        batch, size = [], 0
        for index, text in enumerate(texts):
            for segment in segments(text):
                if not segment.is_blank:
                    batch.append((index, segment))
                    size += len(segment.text)
                if size >= BATCH_CHARACTERS:
                    yield batch
                    batch, size = [], 0
        if batch:
            yield batch

    def _annotate(self, batch: list[Segment], single: bool) -> "list[Annotation]":
        with self._lock:
            if self._pipeline.words.size > VOCABULARY_SIZE:
                del self._pipeline
                gc.collect()  # it is full of cycles, and its successor should reuse its memory
                self._pipeline = self._load()
            keys = [(segment.shown, single) for segment in batch]
            if new := [key for key in dict.fromkeys(keys) if key not in self._recent]:
                tokenized = [tokenize(shown, self._pipeline.words, single) for shown, _ in new]
                self._recent.update(zip(new, annotate_with_retry(self._pipeline, tokenized), strict=True))
                self._remembered += sum(len(shown) + 50 for shown, _ in new)
            annotations = [self._recent[key] for key in keys]
            while self._remembered > REMEMBERED_CHARACTERS:
                self._remembered -= len(self._recent.popitem(last=False)[0][0]) + 50
            return annotations
