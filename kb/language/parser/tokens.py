"""A parsed sentence as plain Python objects, which rules read many times faster than spaCy's own."""

from collections.abc import Container, Iterator
from typing import NamedTuple

NAME_TAGS = frozenset(("NNP", "NNPS"))
FINITE_TAGS = frozenset(("VBD", "VBZ", "VBP", "MD"))


class Token:
    """A word in a dependency tree. Tags are the Penn Treebank's, and labels those of spaCy's English models."""

    __slots__ = ("children", "dep", "end", "head", "i", "lemma", "lower", "pos", "start", "tag", "text")

    def __init__(self, i: int, start: int, text: str, form: tuple[str, str], tag: str, dep: str) -> None:
        self.i = i  # index in the sentence
        self.start = start  # character offsets in the sentence
        self.end = start + len(text)
        self.text = text
        self.lower = text.lower()
        self.lemma, self.pos = form  # "buy" and "VERB"; a proper noun's lemma keeps its case
        self.tag = tag  # "VBD"
        self.dep = dep  # "nsubj"; "ROOT" for the root
        self.head = self  # the root is its own head
        self.children: list[Token] = []  # in text order

    def __repr__(self) -> str:
        return f"{self.text}/{self.tag}/{self.dep}"

    def child(self, *deps: str) -> "Token | None":
        """The first child with one of these labels."""
        for child in self.children:
            if child.dep in deps:
                return child
        return None

    def has_child(self, dep: str, words: Container[str]) -> bool:
        """Whether a child with this label is one of these lower-case words."""
        return any(child.dep == dep and child.lower in words for child in self.children)

    def subtree(self) -> Iterator["Token"]:
        """This token and all below it, in no set order."""
        stack = [self]
        while stack:
            yield (token := stack.pop())
            stack += token.children

    def conjuncts(self) -> list["Token"]:
        """This token and those joined to it by "and", "or" or commas, in text order."""
        found = [self]
        for token in found:
            for child in token.children:
                if child.dep == "conj":
                    found.append(child)
        return found if len(found) < 3 else sorted(found, key=lambda token: token.i)


class ParsedSentence(NamedTuple):
    text: str
    tokens: list[Token]  # white space is never a token
    root: Token

    def span(self, first: Token, last: Token) -> str:
        """The text from one token to another, both included."""
        return self.text[first.start : last.end]

    def release(self) -> None:
        """Unlink the tree once it is read, which frees it at once and spares the garbage collector."""
        for token in self.tokens:
            del token.head
