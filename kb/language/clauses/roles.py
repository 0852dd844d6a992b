"""A clause's other participants: those after prepositions, and recipients, times, amounts and attributes."""

from collections.abc import Iterable, Iterator, Mapping

from kb.language.clauses.clause import TreeClause
from kb.language.clauses.heads import is_amount, is_time
from kb.language.lexicon.words import CHANGE_VERBS, SPEECH_VERBS, WEEKDAYS, wordset
from kb.language.parser.tokens import NAME_TAGS, Token

REACH = 3  # how many nouns deep a preposition is still taken to be the verb's

_ROLE_LABELS = wordset("prep dative npadvmod acomp oprd advmod")
_COMPOUND_PREPOSITIONS = wordset("because instead out ahead due prior according compared together along up down")
_BASELINES = wordset("from against versus than")  # what hangs under these describes the earlier figure


def attach_roles(clause: TreeClause, above: Mapping[Token, TreeClause]) -> None:
    verb, roles = clause.token, clause.roles
    for child in verb.children:
        if child.dep in _ROLE_LABELS:
            roles += _roles_at(child)
    roles += _roles_within_arguments(clause)
    if verb.dep == "relcl":  # "the mill in which it invested"
        roles[:] = [(role, verb.head if head.lower in ("which", "whom") else head) for role, head in roles]
    if verb.dep == "ccomp" and roles and verb.head in above and verb.head.lemma in SPEECH_VERBS:
        _return_day(clause, above[verb.head])
    roles.sort(key=lambda role: role[1].i)


def _roles_at(word: Token) -> Iterable[tuple[str, Token]]:
    """Those that one child of the verb gives."""
    if word.dep == "prep" or (word.dep == "dative" and word.children and word.tag in ("IN", "TO")):
        return prepositional(word)
    if word.dep == "dative":
        return [("recipient", each) for each in word.conjuncts()]
    if word.dep == "npadvmod":
        return [("amount" if is_amount(word) and not is_time(word) else "time", word)]
    if word.dep != "advmod":
        attributes = [("attribute", each) for each in word.conjuncts() if each.tag[:2] != "VB" or each is word]
        return [*attributes, *_below(word, 1)]
    if word.children and (word.lower == "ago" or (word.lower in ("later", "earlier") and word.child("npadvmod"))):
        return [("time", word)]
    return _below(word, 1, f"{word.lower} " if word.lower in _COMPOUND_PREPOSITIONS else "")


def _roles_within_arguments(clause: TreeClause) -> list[tuple[str, Token]]:
    """As in "bought a stake in Beta", "became chairman of Acme" and "Acme's profits rose"."""
    roles: list[tuple[str, Token]] = []
    for noun in clause.objects[:1] if clause.passive else clause.objects[-1:]:
        if noun.head is clause.token or noun.dep == "conj":
            roles += owners(noun) if clause.passive else [*_below(noun, 1), *owners(noun)]
    for role, noun in clause.roles:
        if role == "attribute" and noun.tag[0] == "N":
            roles += owners(noun)
    if len(clause.subjects) == 1 and not clause.objects and clause.token.lemma in CHANGE_VERBS:
        roles += owners(clause.subjects[0])
    return roles


def _return_day(clause: TreeClause, report: TreeClause) -> None:
    """In "said on Monday it will close", Monday is the day of the saying."""
    for role in clause.roles:
        day = role[1]
        if report.token.i < day.i <= report.token.i + 2 and day.lower in (*WEEKDAYS, "today", "yesterday"):
            clause.roles.remove(role)
            report.roles.append(role)
            return


def prepositional(preposition: Token, depth: int = 1, prefix: str = "") -> Iterator[tuple[str, Token]]:
    """The fillers of a preposition, and of those under it: the parser cannot tell whose they are."""
    if depth > REACH:
        return
    name = prefix + preposition.lower
    for child in preposition.children:
        if child.dep == "pobj":
            for filler in child.conjuncts():
                yield name, filler
            if preposition.lower not in _BASELINES or not is_amount(child):
                yield from _below(child, depth + 1)
        elif child.dep == "pcomp" and child.tag == "IN" and not child.children:
            name = f"{name} {child.lower}"  # "because of"
        elif child.dep in ("prep", "pcomp", "conj") and child.tag in ("IN", "TO"):
            joined = child.i == preposition.i + 1 and preposition.lower in _COMPOUND_PREPOSITIONS
            yield from prepositional(child, depth + (not joined or bool(prefix)), f"{name} " if joined else "")


def owners(noun: Token) -> list[tuple[str, Token]]:
    """The name in "Acme's mill" or "a tenth of Acme"."""
    for child in noun.children:
        if child.dep == "poss" and child.tag[:1] == "N" and child.text[0].isupper() and not is_time(child):
            return [("of", child)]
        if child.dep == "prep" and child.lower == "of" and noun.tag not in NAME_TAGS:
            owner = child.child("pobj")
            if owner and owner.tag not in NAME_TAGS:
                owner = owner.child("poss")  # "a tenth of Acme's shares"
            if owner and owner.tag in NAME_TAGS and not is_time(owner):
                return [("of", owner)]
    return []


def _below(word: Token, depth: int, prefix: str = "") -> Iterator[tuple[str, Token]]:
    for child in word.children if depth <= REACH else ():
        if child.dep == "prep" and child.i > word.i:
            if child.lower != "of" or word.tag[0] in "JRV":
                yield from prepositional(child, depth, prefix)
            elif noun := child.child("pobj"):
                yield from _below(noun, depth + 1)
