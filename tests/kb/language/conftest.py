import datetime

import pytest

from kb.language.events.extractor import Extractor
from kb.language.parser.parser import Parser
from kb.language.parser.tokens import ParsedSentence, Token
from reasoning.documents import Block, Document
from reasoning.reporting import Reporter

THURSDAY = datetime.date(2024, 3, 7)


@pytest.fixture(scope="session")
def extractor():
    return Extractor(Parser(None, Reporter()))


@pytest.fixture(scope="session")
def extract(extractor):
    """The extraction of one paragraph, written on a Thursday."""
    return lambda text, date=THURSDAY: extractor.extract([Document("test", (Block(text),), date=date)])[0]


@pytest.fixture(scope="session")
def event_of(extract):
    """The last event of a paragraph that has this verb."""
    return lambda verb, text: [event for event in extract(text).events if event.verb == verb][-1]


@pytest.fixture(scope="session")
def tree():
    """A sentence from its parse, spelled out as "word/TAG/label/head index ...". Each word is its own lemma."""

    def build(parse):
        rows = [item.split("/") for item in parse.split()]
        tokens, start = [], 0
        for index, (word, tag, dep, _) in enumerate(rows):
            tokens.append(Token(index, start, word, (word, ""), tag, dep))
            start += len(word) + 1
        for token, (*_, head) in zip(tokens, rows, strict=True):
            if token.dep != "ROOT":
                token.head = tokens[int(head)]
                token.head.children.append(token)
        root = next(token for token in tokens if token.dep == "ROOT")
        return ParsedSentence(" ".join(token.text for token in tokens), tokens, root)

    return build
