"""A clause's other participants: those after prepositions, and recipients, times, amounts and attributes."""

from collections.abc import Iterator, Mapping

from kb.language.clauses.clause import Clause
from kb.language.clauses.heads import is_amount, is_time
from kb.language.lexicon.words import CHANGE_VERBS, SPEECH_VERBS, WEEKDAYS, wordset
from kb.language.parser.tokens import NAME_TAGS, Token

MOST_ROLES = 24
REACH = 3  # how many nouns deep a preposition is still taken to be the verb's

_COMPOUND_PREPOSITIONS = wordset("because instead out ahead due prior according compared together along up down")
_BASELINES = wordset("from against versus than")  # what hangs under these describes the earlier figure


def attach_roles(clause: Clause, above: Mapping[Token, Clause]) -> None:
    verb = clause.token
    roles = clause.roles
    for child in verb.children:
        dep = child.dep
        if dep == "prep" or (dep == "dative" and child.children and child.tag in ("IN", "TO")):
            roles += prepositional(child)
        elif dep == "dative":
            roles += (("recipient", each) for each in child.conjuncts())
        elif dep == "npadvmod":
            roles.append(("amount" if is_amount(child) and not is_time(child) else "time", child))
        elif dep == "acomp" or dep == "oprd":
            roles += (("attribute", each) for each in child.conjuncts() if each.tag[:2] != "VB" or each is child)
            roles += _below(child, 1)
        elif dep == "advmod" and child.children:
            if child.lower == "ago" or (child.lower in ("later", "earlier") and child.child("npadvmod")):
                roles.append(("time", child))
            else:
                roles += _below(child, 1, f"{child.lower} " if child.lower in _COMPOUND_PREPOSITIONS else "")
    for noun in clause.objects[:1] if clause.passive else clause.objects[-1:]:
        if noun.head is verb or noun.dep == "conj":
            if not clause.passive:
                roles += _below(noun, 1)
            roles += owners(noun)
    for office in [noun for role, noun in roles if role == "attribute" and noun.tag[0] == "N"]:
        roles += owners(office)  # "became chairman of Acme"
    if len(clause.subjects) == 1 and not clause.objects and verb.lemma in CHANGE_VERBS:  # "Acme's profits rose"
        roles += owners(clause.subjects[0])
    del roles[MOST_ROLES:]
    if verb.dep == "relcl":  # "the mill in which it invested"
        roles[:] = [(role, verb.head if head.lower in ("which", "whom") else head) for role, head in roles]
    if verb.dep == "ccomp" and roles and verb.head in above and verb.head.lemma in SPEECH_VERBS:
        _return_day(clause, above[verb.head])
    if len(roles) > 1:
        roles.sort(key=lambda role: role[1].i)


def _return_day(clause: Clause, report: Clause) -> None:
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
            for filler in child.conjuncts()[:MOST_ROLES]:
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
