"""What a sentence says someone is, without a verb: "Acme chairman Ann Lee", "Beta, a unit of Acme"."""

from collections.abc import Iterator

from kb.language.clauses.clause import TreeClause
from kb.language.clauses.heads import is_amount, is_time
from kb.language.lexicon.gazetteer import PERSON_NOUNS
from kb.language.parser.tokens import ParsedSentence, Token
from kb.language.reference.coreference import Resolver
from kb.language.reference.nouns import affiliation, as_employer

MOST_DESCRIPTIONS = 4


def identities(sentence: ParsedSentence, resolver: Resolver) -> Iterator[TreeClause]:
    """A clause of "be" for each title or appositive of a name. The name's referent learns its kind and employer."""
    for index, (name, referent) in resolver.names.items():
        token = sentence.tokens[index]
        if name.title and index == name.last:
            descriptions = [name.title]
        elif token.dep == "appos" and referent.kind != "place":
            descriptions = [token.head] if token.head.tag == "NN" or token.head.lower in PERSON_NOUNS else []
        elif token.children and (appositive := token.child("appos")):
            descriptions = appositive.conjuncts()[:MOST_DESCRIPTIONS]
        else:
            continue
        descriptions = [each for each in descriptions if _describes(each, resolver)]
        for description in descriptions:
            owner = _owner(sentence, description, resolver) or _owner(sentence, descriptions[-1], resolver)
            if description.lower in PERSON_NOUNS and referent.kind in (None, "person"):
                referent.kind = "person"
                referent.employer = as_employer(resolver.resolve(owner)[0] if owner else None) or referent.employer
            roles = [("of", owner)] if owner else []
            yield TreeClause("be", [token], [description], roles, token=description, nominal=True)


def name_first(clause: TreeClause, resolver: Resolver) -> None:
    """Give "Acme's chairman is Ann Lee" the same form as "Ann Lee is Acme's chairman"."""
    if clause.nominal or len(clause.subjects) != 1 or not clause.objects:
        return
    subject, complement = clause.subjects[0], clause.objects[0]
    if subject.tag[:2] == "NN" and not resolver.named(subject) and resolver.named(complement):
        clause.subjects, clause.objects = clause.objects, clause.subjects
        complement = subject
    owner = affiliation(complement, resolver.names)
    if owner and not resolver.named(complement) and all(head is not owner for _, head in clause.roles):
        clause.roles.append(("of", owner))


def _describes(noun: Token, resolver: Resolver) -> bool:
    if noun.lower in PERSON_NOUNS:
        return True
    if noun.tag != "NN" or is_time(noun) or is_amount(noun) or resolver.named(noun):
        return False
    return noun.dep != "appos" or noun.child("det", "poss") is not None


def _owner(sentence: ParsedSentence, description: Token, resolver: Resolver) -> Token | None:
    if owner := affiliation(description, resolver.names):
        return owner
    if description.dep == "compound":  # the parser hangs the whole title on the name
        for token in reversed(sentence.tokens[max(description.i - 4, 0) : description.i]):
            if resolver.named(token):
                return token
            if token.dep not in ("compound", "amod", "case", "nmod", "conj", "cc"):
                break
    return None
