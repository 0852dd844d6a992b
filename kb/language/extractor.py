"""Documents to events."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from kb.language.clauses import clauses
from kb.language.parser import Parser
from kb.language.phrases import phrase
from kb.language.tokens import ParsedSentence, Token
from reasoning.documents import Document
from reasoning.events import Event, Extraction, Mention, Sentence
from reasoning.names import entity_key
from reasoning.precedence import actor_links
from reasoning.reporting import Reporter

if TYPE_CHECKING:
    from kb.workspace import Workspace

VERSION = 1


class Extractor:
    def __init__(self, model: str | None, reporter: Reporter) -> None:
        self.parser = Parser(model, reporter)

    def extract(self, documents: Sequence[Document]) -> list[Extraction]:
        """One extraction a document. Only prose is parsed."""
        parses = iter(self.parser.parse(b.text for d in documents for b in d.blocks if b.kind == "prose"))
        extractions = []
        for document in documents:
            sentences: list[Sentence] = []
            events: list[Event] = []
            for index, block in enumerate(document.blocks):
                for s in next(parses) if block.kind == "prose" else ():
                    for c in clauses(s):
                        roles = tuple((role, _mention(s, token)) for role, token in c.roles)
                        events += [
                            Event(len(sentences), c.token.start, c.verb, a, b, roles, c.negated, c.modality, c.particle)
                            for a in [_mention(s, token) for token in c.subjects] or [None]
                            for b in [_mention(s, token) for token in c.objects] or [None]
                        ]
                    sentences.append(Sentence(s.text, index))
            extractions.append(Extraction(sentences, events, actor_links(events), []))
        return extractions


def _mention(sentence: ParsedSentence, head: Token) -> Mention:
    first, last = phrase(head)
    named = head.pos == "PROPN"
    name = sentence.span(head.child("compound") or head, head) if named else head.lemma
    return Mention(head.lemma, sentence.span(first, last), first.start, last.end, name, entity_key(name), named)


def load_extractor(ws: "Workspace") -> Extractor:
    return Extractor(ws.model, ws.reporter)
