"""A phrase that is not a name, taken at its word."""

from collections.abc import Container

from kb.language.clauses.heads import is_amount, is_time
from kb.language.clauses.phrases import phrase
from kb.language.lexicon.gazetteer import PERSON_NOUNS, may_be_person
from kb.language.lexicon.genders import gender_of_noun
from kb.language.lexicon.words import MEASURES, UNITS
from kb.language.parser.tokens import ParsedSentence, Token
from kb.language.reference.names import ReferentKind, common_key_of
from kb.language.reference.referents import Referent

LONGEST_ENTITY = 80  # characters
MOST_COMPOUNDS = 3


def common_referent(sentence: ParsedSentence, head: Token, names: Container[int], bare: bool) -> Referent:
    """A date or amount as written, or a noun's lemma after its compounds. `names` holds the words of proper names.

    A `bare` noun leaves out a name before it: "chairman", not "Acme chairman".
    """
    lemma = head.lemma.lower()
    if is_time(head) or is_amount(head):
        first, last = phrase(head)
        of = next((child for child in head.children if child.lower == "of" and child.i > head.i), None)
        stuff = of.child("pobj") if of and lemma in MEASURES else None
        if stuff and stuff.tag in ("NN", "NNS") and not is_amount(stuff):
            return common_referent(sentence, stuff, names, bare)  # "500 tonnes of wheat" is wheat
        name = sentence.span(first, sentence.tokens[of.i - 1] if of else last)
    else:
        words = ["I" if lemma == "i" else lemma]
        for token in reversed(sentence.tokens[max(head.i - 2 * MOST_COMPOUNDS, 0) : head.i]):
            if token.i in names and not bare and (token.dep == "compound" or token.i + 1 in names):
                words.append(token.text)
            elif token.i not in names and token.i + 1 not in names and _is_compound(token, head):
                words.append(token.lower)
            else:
                break
        name = " ".join(reversed(words)).replace(" - ", "-")
    name = name[:LONGEST_ENTITY]
    kind: ReferentKind = "group" if head.tag in ("NNS", "NNPS") else "person" if lemma in PERSON_NOUNS else "thing"
    unsure = kind == "thing" and may_be_person(lemma)  # a buyer may be "he", "she" or "it"
    return Referent(name, common_key_of(name), False, None if unsure else kind, gender_of_noun(lemma))


def affiliation(title: Token, names: Container[int]) -> Token | None:
    """The word that says whose chairman, unit or maker something is."""
    owners = []
    for child in title.children:
        if child.dep == "poss" or (child.dep in ("compound", "nmod") and child.i in names):
            owners.append(child)
        elif child.dep == "prep" and child.lower in ("of", "for", "at", "with") and (owner := child.child("pobj")):
            owners.append(owner)
    named = [owner for owner in owners if owner.i in names]
    return named[-1] if named else owners[0] if owners else None


def as_employer(referent: Referent | None) -> Referent | None:
    """A name that has a chairman or spokesman is an organisation's, unless it is known to be something else."""
    if referent is None or not referent.named or referent.kind in ("place", "person"):
        return None
    referent.kind = "organisation"
    return referent


def _is_compound(token: Token, head: Token) -> bool:
    near = head.i - token.i <= MOST_COMPOUNDS
    return near and token.dep == "compound" and token.tag[:1] == "N" and token.lemma not in UNITS
