"""Who does what to whom in one parsed sentence."""

from kb.language.clauses.arguments import attach_arguments
from kb.language.clauses.clause import TreeClause
from kb.language.clauses.factuality import attach_status
from kb.language.clauses.heads import is_time
from kb.language.clauses.nominals import EVENT_NOUNS, nominal_clause
from kb.language.clauses.roles import attach_roles
from kb.language.clauses.status import Stance
from kb.language.lexicon.words import wordset
from kb.language.parser.tokens import ParsedSentence, Token

_NOT_PREDICATES = wordset("aux auxpass amod compound prep nmod case agent")
_NOUN_LABELS = wordset("nsubj nsubjpass dobj pobj attr appos")
_CLAUSE_LABELS = wordset("ROOT conj ccomp xcomp advcl relcl")


def clauses(sentence: ParsedSentence) -> list[TreeClause]:
    """One for each verb but auxiliaries, and each event stated as a noun, in text order."""
    found: dict[Token, TreeClause] = {}
    contexts: dict[Token, Stance] = {}
    nouns = []
    downward = [sentence.root]  # a verb takes arguments and status from those above it
    for token in downward:
        downward += token.children
        if _is_event_noun(token):
            nouns.append(token)
        elif (token.children or token.tag[:1] == "V") and _is_verb(token):
            clause = TreeClause(token.lemma.lower(), token=token)
            attach_arguments(clause, found)
            attach_roles(clause, found)
            attach_status(clause, found, contexts)
            found[token] = clause
    nominal = [event for noun in nouns if (event := nominal_clause(noun, found))]
    return sorted([*found.values(), *nominal], key=lambda clause: clause.token.i)


def _is_event_noun(token: Token) -> bool:
    """In the plural, only where it is definite and says of what: "the arrests of Ann and Bo", but not "its sales"."""
    if token.tag == "NNS" and token.lower[:-1] in EVENT_NOUNS and token.lower != "sales":
        return token.has_child("det", ("the",)) and token.has_child("prep", ("of",))
    return token.tag == "NN" and token.lower in EVENT_NOUNS and not token.child("nsubj", "aux")


def _is_verb(token: Token) -> bool:
    """Where the tagger and the parser disagree, the parser has seen more."""
    if token.tag[:1] == "V":
        if token.dep in _NOT_PREDICATES:
            return (token.lower == "following" and token.dep == "prep") or token.child("nsubj", "nsubjpass") is not None
        if token.dep == "acl" and token.lemma == "end" and (is_time(token.head) or token.head.lower == "half"):
            return False  # "the year ended June 30" is a date
        if token.dep in _NOUN_LABELS and (token.tag != "VBG" or token.child("det", "poss")):
            return False
        return token.lemma.replace("-", "").isalpha()
    if token.dep not in _CLAUSE_LABELS or token.tag not in ("NN", "NNS") or token.child("det", "poss", "amod"):
        return False
    return bool(token.child("dobj", "aux") or (token.child("nsubj") and token.dep != "ccomp"))
