"""What is slow to load, each as a function for `ws.keep`. Each imports its libraries when it is called."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from kb.sources.resources import open_corpus
from kb.workspace import Workspace

if TYPE_CHECKING:
    from kb.language.events.extractor import Extractor
    from kb.language.lexicon.wordnet import WordNet
    from kb.language.parser.parser import Parser
    from kb.language.stories.reader import EnglishReader
    from kb.language.text.stems import Stemmer
    from kb.models.embeddings import Embedder
    from kb.models.language_model import LanguageModel


def load_wordnet(ws: Workspace) -> "WordNet":
    from kb.language.lexicon.wordnet import WordNet

    return WordNet(open_corpus("wordnet", ws.reporter))


def load_stemmer(ws: Workspace) -> "Stemmer":
    from kb.language.text.stems import Stemmer

    return Stemmer(ws.keep(load_wordnet))


def load_parser(ws: Workspace) -> "Parser":
    from kb.language.parser.parser import Parser

    return Parser(ws.model, ws.reporter)


def load_extractor(ws: Workspace) -> "Extractor":
    from kb.language.events.extractor import Extractor

    return Extractor(ws.keep(load_parser))


def load_english_reader(ws: Workspace) -> "EnglishReader":
    from kb.language.lexicon.verbnet import VerbNet
    from kb.language.stories.dictionary import Dictionary
    from kb.language.stories.reader import EnglishReader

    dictionary = Dictionary(ws.keep(load_wordnet), VerbNet(open_corpus("verbnet3", ws.reporter)))
    return EnglishReader(dictionary)


def load_embedders(ws: Workspace) -> Callable[[str], "Embedder"]:
    from kb.models.embeddings import EMBEDDERS

    return cache(lambda name: EMBEDDERS[name](ws.reporter))


def load_language_model(ws: Workspace) -> "LanguageModel":
    from kb.models.language_model import open_language_model

    return open_language_model(ws.reporter)
