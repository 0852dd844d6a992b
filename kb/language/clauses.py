"""Who does what to whom in one parsed sentence."""

from dataclasses import dataclass, field

from kb.language.tokens import ParsedSentence, Token
from reasoning.events import Modality


@dataclass(slots=True)
class Clause:
    """A verb and the head words of its arguments, in the active voice. Conjuncts are listed one by one."""

    token: Token
    verb: str  # a lemma
    subjects: list[Token] = field(default_factory=list)
    objects: list[Token] = field(default_factory=list)  # for "be", the noun after it
    roles: list[tuple[str, Token]] = field(default_factory=list)
    particle: str | None = None
    passive: bool = False
    negated: bool = False
    modality: Modality = "actual"
    speaker: Token | None = None
    nominal: bool = False


_ROLES = {"dative": "recipient", "npadvmod": "time", "acomp": "attribute", "oprd": "attribute"}


def clauses(sentence: ParsedSentence) -> list[Clause]:
    """One for each verb but auxiliaries, in text order."""
    found: dict[Token, Clause] = {}
    for token in sentence.tokens:
        if not token.tag.startswith("VB") or token.dep in ("aux", "auxpass", "amod", "compound", "prep"):
            continue
        clause = found[token] = Clause(token, token.lemma.lower())
        for child in token.children:
            if child.dep in ("nsubj", "csubj"):
                clause.subjects += child.conjuncts()
            elif child.dep in ("dobj", "nsubjpass", "attr"):
                clause.objects += child.conjuncts()
            elif child.dep == "auxpass":
                clause.passive = True
            elif child.dep in ("prep", "agent", "dative") and (filler := child.child("pobj")):
                if child.dep == "agent":
                    clause.subjects += filler.conjuncts()
                else:
                    clause.roles += [(child.lower, each) for each in filler.conjuncts()]
            elif child.dep in _ROLES:
                clause.roles.append((_ROLES[child.dep], child))
            elif child.dep == "prt":
                clause.particle = child.lower
            elif child.dep == "neg":
                clause.negated = True
            elif child.dep == "aux" and child.tag == "MD":
                clause.modality = "planned" if child.lemma == "will" else "possible"
        if token.dep in ("conj", "xcomp", "advcl") and not clause.subjects and token.head in found:
            clause.subjects = found[token.head].subjects
            if token.dep == "xcomp":
                clause.modality = "planned"
        if token.dep == "relcl":
            for side in (clause.subjects, clause.objects):
                side[:] = [token.head if each.tag in ("WDT", "WP") else each for each in side]
    return list(found.values())
