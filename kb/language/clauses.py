"""Who does what to whom in one parsed sentence."""

from kb.language.grammar.arguments import attach_arguments
from kb.language.grammar.clause import Clause
from kb.language.grammar.factuality import Standing, attach_standing
from kb.language.grammar.nominals import EVENT_NOUNS, nominal_clause
from kb.language.grammar.roles import attach_roles
from kb.language.grammar.vocabulary import wordset
from kb.language.tokens import ParsedSentence, Token

__all__ = ["Clause", "clauses"]

_NOT_PREDICATES = wordset("aux auxpass amod compound prep nmod case agent")


def clauses(sentence: ParsedSentence) -> list[Clause]:
    """One for each verb but auxiliaries, and each event stated as a noun, in text order."""
    found: dict[Token, Clause] = {}
    contexts: dict[Token, Standing] = {}
    nouns = []
    downward = [sentence.root]  # a verb takes arguments and standing from those above it
    for token in downward:
        downward += token.children
        if token.tag[:1] != "V":
            if token.lower in EVENT_NOUNS and token.tag == "NN":
                nouns.append(token)
        elif token.dep not in _NOT_PREDICATES and token.lemma[0].isalpha():
            clause = Clause(token, token.lemma.lower())
            attach_arguments(clause, found)
            attach_roles(clause)
            attach_standing(clause, found, contexts)
            found[token] = clause
    nominal = [clause for noun in nouns if (clause := nominal_clause(noun, found))]
    return sorted([*found.values(), *nominal], key=lambda clause: clause.token.i)
