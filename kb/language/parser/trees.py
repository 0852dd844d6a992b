"""A pipeline's flat annotation, built into sentences of linked tokens."""

from itertools import pairwise
from typing import TYPE_CHECKING

from kb.language.lexicon.gazetteer import PLACES
from kb.language.lexicon.words import TITLES
from kb.language.parser.tokens import NAME_TAGS, ParsedSentence, Token

if TYPE_CHECKING:
    from kb.language.parser.pipelines import Annotation


def build_sentences(text: str, annotation: "Annotation") -> list[ParsedSentence]:
    """A sentence for each tree that starts where a sentence may."""
    texts, starts, forms, tags, deps, heads, openings = annotation
    tokens = list(map(Token, range(len(texts)), starts, texts, forms, tags, deps))
    roots = []
    for token, index in zip(tokens, heads, strict=True):
        if index == token.i:
            roots.append(token)
        else:
            head = token.head = tokens[index]
            head.children.append(token)
    for name, noun in pairwise(tokens):
        if noun.dep == "advmod" and noun.tag == "NN":
            _rejoin_compound(name, noun)
        elif noun.dep == "appos" and noun.tag in NAME_TAGS:
            _restore_list(noun)
        elif name.dep == "aux" and name.text in ("May", "Will") and noun.tag in ("VBD", "VBN", "VBZ"):
            _restore_name(name, noun)
    if len(roots) == 1:
        return [ParsedSentence(text, tokens, roots[0])]
    trees = _join_fragments(roots, {0, *openings})
    cuts = [0, *(text.rfind(" ", 0, starts[first]) + 1 for first in list(trees)[1:]), len(text)]
    sentences = []
    for (first, stop), (start, end) in zip(pairwise([*trees, len(tokens)]), pairwise(cuts), strict=True):
        for token in tokens[first:stop]:
            token.i, token.start, token.end = token.i - first, token.start - start, token.end - start
        sentences.append(ParsedSentence(text[start:end].rstrip(), tokens[first:stop], trees[first]))
    return sentences


def _rejoin_compound(name: Token, noun: Token) -> None:
    """In "bought the Alder boatyard", the parser may take a noun that it has not met for an adverb."""
    if name.dep == "dobj" and name.head is noun.head and name.child("det") and noun.lower != "home":
        noun.head.children.remove(name)
        noun.children[:0] = [*name.children, name]
        noun.dep, name.dep, name.children = "dobj", "compound", []
        for child in noun.children:
            child.head = noun


def _restore_list(item: Token) -> None:
    """In "Acme Inc, Beta Corp and Gamma Ltd", the parser may take the second name for a description of the first."""
    if not any(child.dep == "conj" and child.text[0].isupper() for child in item.children):
        return
    while item.dep == "appos" and item.tag in NAME_TAGS and (before := item.head).tag in NAME_TAGS:
        marks = {child.text for child in before.children if before.i < child.i < item.i and child.dep == "punct"}
        locates = item.lower in PLACES and before.lower not in PLACES and before.dep != "pobj"  # "Acme, Dallas, and"
        if marks != {","} or locates or item.lower in TITLES or item.child("poss", "det"):
            return
        item.dep, item = "conj", before


def _restore_name(name: Token, verb: Token) -> None:
    """In "May bought a lamp", the parser takes the subject for a modal, which no inflected verb can follow."""
    if name.head is verb and not verb.child("nsubj", "nsubjpass"):
        name.lemma, name.pos, name.tag, name.dep = name.text, "PROPN", "NNP", "nsubj"
        verb.tag = verb.tag.replace("VBN", "VBD")


def _join_fragments(roots: list[Token], openings: set[int]) -> dict[int, Token]:
    """Each sentence's root, by its first word. A tree that starts in mid-sentence hangs on the one before it."""
    trees: dict[int, Token] = {}
    previous = roots[0]
    for root in roots:
        first = min(token.i for token in root.subtree())
        if first in openings:
            previous = trees[first] = root
        else:
            root.head, root.dep = previous, "dep"
            previous.children.append(root)
    return trees
