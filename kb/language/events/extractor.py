"""Documents to events. What is found in a document depends on that document alone."""

from collections.abc import Sequence

from kb.language.events.collecting import EventCollector
from kb.language.parser.parser import Parser
from reasoning.documents import Document
from reasoning.events import Extraction


class Extractor:
    def __init__(self, parser: Parser) -> None:
        self.parser = parser

    def extract(self, documents: Sequence[Document]) -> list[Extraction]:
        """One extraction a document. Only prose is parsed."""
        readings = [EventCollector(document.date if document.precision == "day" else None) for document in documents]
        prose = [
            (reading, index, block.text)
            for reading, document in zip(readings, documents, strict=True)
            for index, block in enumerate(document.blocks)
            if block.kind == "prose"
        ]
        for position, sentence in self.parser.stream(text for _, _, text in prose):
            reading, block, _ = prose[position]
            reading.add(sentence, block)
            sentence.release()
        return [reading.finish() for reading in readings]
