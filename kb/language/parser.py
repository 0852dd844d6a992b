"""Text to dependency trees."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from kb.language.tokens import ParsedSentence, Token
from kb.resources import spacy_model
from reasoning.limits import SENTENCE_CHARACTERS, check_length
from reasoning.reporting import Reporter

if TYPE_CHECKING:
    from kb.workspace import Workspace


class Parser:
    def __init__(self, model: str | None, reporter: Reporter) -> None:
        import spacy

        self._nlp = spacy.load(model or spacy_model(reporter), exclude=["ner", "senter"])

    def parse(self, texts: Iterable[str]) -> list[list[ParsedSentence]]:
        """The sentences of each text."""
        parsed = []
        for doc in self._nlp.pipe(" ".join(text.split()) for text in texts):
            sentences = []
            for span in doc.sents:
                tokens = [
                    Token(t.i - span.start, t.idx - span.start_char, t.text, t.lemma_, t.tag_, t.pos_, t.dep_)
                    for t in span
                ]
                for token, t in zip(tokens, span, strict=True):
                    if t.head.i != t.i:
                        token.head = tokens[t.head.i - span.start]
                        token.head.children.append(token)
                text = check_length(span.text, SENTENCE_CHARACTERS, "A sentence")
                sentences.append(ParsedSentence(text, tokens, tokens[span.root.i - span.start]))
            parsed.append(sentences)
        return parsed

    def sentence(self, text: str) -> ParsedSentence | None:
        """`text` as one sentence, whatever its punctuation; None if it is blank."""
        doc = self._nlp.make_doc(" ".join(text.split()))
        for t in doc[1:]:
            t.is_sent_start = False
        doc = self._nlp(doc)
        tokens = [Token(t.i, t.idx, t.text, t.lemma_, t.tag_, t.pos_, t.dep_) for t in doc]
        for token, t in zip(tokens, doc, strict=True):
            if t.head.i != t.i:
                token.head = tokens[t.head.i]
                token.head.children.append(token)
        return ParsedSentence(doc.text, tokens, tokens[doc[:].root.i]) if tokens else None


def load_parser(ws: "Workspace") -> Parser:
    return Parser(ws.model, ws.reporter)
