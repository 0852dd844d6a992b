"""The words that make up a noun phrase."""

from kb.language.parser.tokens import Token

LONGEST = 14  # tokens, past which a phrase drops its "of" part, and then its first words

_BEFORE = frozenset({"det", "predet", "poss", "amod", "compound", "nummod", "nmod", "quantmod", "advmod", "npadvmod"})
_AFTER = frozenset({"nummod", "quantmod", "compound"})


def phrase(head: Token) -> tuple[Token, Token]:
    """The first and last token of the phrase: "the old mill of Leeds", without clauses, appositives or conjuncts."""
    first, last = _first(head), head
    noun: Token | None = head
    while noun:
        word, noun = noun, None
        for child in word.children:
            if child.i < word.i:
                continue
            if child.dep in _AFTER and child.i - last.i <= 2:
                last = child
            elif child.lower == "of" and child.i == last.i + 1:
                noun = child.child("pobj")
                if noun and noun.i > last.i and noun.i - first.i < LONGEST:
                    last = noun
                else:
                    noun = None
                break
    return first, last


def _first(head: Token) -> Token:
    first = head
    for child in head.children:
        if child.i > head.i:
            break
        if child.dep in _BEFORE and head.i - child.i < LONGEST:
            first = child
            break
    while first is not head and first.children and first.i > first.children[0].i > head.i - LONGEST:
        first = first.children[0]
    return first
