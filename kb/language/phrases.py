"""The words that make up a noun phrase."""

from kb.language.tokens import Token

_INSIDE = frozenset({"det", "predet", "poss", "case", "amod", "compound", "nummod", "nmod", "quantmod", "advmod"})


def phrase(head: Token) -> tuple[Token, Token]:
    """The first and last token of the phrase: "the old mill of Leeds", without clauses, appositives or conjuncts."""
    inside = [head]
    for child in head.children:
        if child.dep in _INSIDE or (child.dep == "prep" and child.lower == "of"):
            inside += child.subtree()
    return min(inside, key=lambda token: token.i), max(inside, key=lambda token: token.i)
