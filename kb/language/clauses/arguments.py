"""The subjects and objects that hang on a verb itself."""

from collections.abc import Mapping
from itertools import takewhile

from kb.language.clauses.clause import TreeClause
from kb.language.clauses.heads import is_amount, is_main_verb, is_time
from kb.language.clauses.sharing import INTRANSITIVE, share_arguments
from kb.language.lexicon.words import CHANGE_VERBS, COMPASS, SPEECH_VERBS, TITLES, wordset
from kb.language.parser.tokens import FINITE_TAGS, Token

_ADDRESSING = wordset("tell inform notify remind assure reassure convince persuade instruct warn advise ask")
_ADDRESSING_BEFORE_CLAUSE = wordset("show promise teach allow permit")
_TOLD_THINGS = wordset("story tale truth lie joke secret difference question price time permission")
_GIVING = wordset("give send offer grant pay sell lend hand award owe show teach tell deny bring cost charge ask")
_NAMING = wordset("name call appoint elect declare proclaim consider make rename dub label vote term deem crown")
_LINKING = wordset("become remain stay seem prove appear")
_SPENDING = wordset("spend take have need mark see celebrate give include cover enjoy waste lose be set")
_ADVERBS = wordset("home north south east west more less way lot bit abroad")
_TAKING_CLAUSES = wordset("see show find expect mean suggest ensure know feel hope understand")


def attach_arguments(clause: TreeClause, above: Mapping[Token, TreeClause]) -> None:
    """Fill in the subjects and objects. `above` holds the clauses higher in the tree."""
    verb = clause.token
    subject, nouns, agents = _dependents(clause)
    if not clause.passive and verb.tag in ("VBN", "VBD"):
        clause.passive = _is_bare_passive(verb, above, subject, bool(nouns), bool(agents))
        if clause.passive and subject and verb.dep not in ("ROOT", "conj") and not agents:
            clause.implied = subject.conjuncts()  # "as the survey cited above shows"
    if len(nouns) > 1 and nouns[0].lower == "that" and nouns[0].i < verb.i:  # a conjunction, mislabelled
        del nouns[0]
    subject = subject or _stray_subject(verb) or _reclaimed_subject(verb, above)
    if subject is None and nouns and _is_inverted(verb):
        subject = nouns.pop(0)
    clause.topics = subject.conjuncts() if subject else []
    clause.objects = _objects(clause, nouns) if nouns else []
    share_arguments(clause, above)
    _turn_active(clause, agents)


def _dependents(clause: TreeClause) -> tuple[Token | None, list[Token], list[Token]]:
    """The subject, the nouns after the verb, and those after "by". The clause learns its voice and particle."""
    verb = clause.token
    subject: Token | None = None
    nouns: list[Token] = []
    agents: list[Token] = []
    for child in verb.children:
        dep = child.dep
        if dep == "nsubj" or dep == "nsubjpass":
            subject = child if subject is None else _likelier_subject(subject, child)
        elif dep == "dobj" or dep == "attr" or (dep == "pobj" and verb.dep == "prep"):
            if child.text[0].isalnum() or child.tag in ("$", "NN"):
                nouns.append(child)
        elif dep == "auxpass":
            clause.passive = verb.tag != "VBG"
        elif dep == "prt":
            clause.particle = child.lower
        elif dep == "agent":
            agents += _agents(child)
        elif dep == "ccomp" and not nouns and (raised := _small_clause_subject(child)):
            nouns.append(raised)
    return subject, nouns, agents


def _turn_active(clause: TreeClause, agents: list[Token]) -> None:
    clause.subjects = agents if clause.passive else clause.topics
    if not clause.passive:
        clause.roles += (("by", agent) for agent in agents)
    elif clause.objects and clause.verb in _GIVING:  # "Acme was granted a licence"
        clause.roles += (("recipient", topic) for topic in clause.topics)
    else:
        clause.objects = clause.topics + clause.objects


def _likelier_subject(first: Token, second: Token) -> Token:
    """The parser gives two subjects for "Lee, a lawyer, said" and for "the iodine status showed"."""
    commas = [child.i for holder in (first.head, first, second) for child in holder.children if child.text == ","]
    return first if any(second.i < comma < first.head.i for comma in commas) else second


def _agents(by: Token) -> list[Token]:
    nouns = (noun for each in by.conjuncts() for noun in each.children if noun.dep == "pobj")
    return [agent for noun in nouns for agent in noun.conjuncts()]


def _stray_subject(verb: Token) -> Token | None:
    """A noun just before a finite verb that has no subject is its subject, whatever the parser called it."""
    if verb.dep in ("conj", "xcomp", "acl", "relcl") or not (verb.tag in FINITE_TAGS or verb.child("aux")):
        return None
    for child in reversed(verb.children):
        if child.i < verb.i and child.tag[:1] == "N" and child.dep in ("compound", "npadvmod", "dep", "nmod", "amod"):
            return None if is_time(child) else child
        if child.i < verb.i and child.dep in ("csubj", "expl"):  # "the transfer called for takes place"
            return child.child("nsubj") if child.tag in ("VBN", "VBD") and not child.child("dobj") else None
    return None


def _reclaimed_subject(verb: Token, above: Mapping[Token, TreeClause]) -> Token | None:
    """In "threw stones and police responded", take back the subject that the parser listed among the objects."""
    first = above.get(verb.head)
    if first is None or len(first.objects) < 2 or first.passive or verb.dep in ("xcomp", "acl", "relcl"):
        return None
    opening = verb.child("aux", "auxpass") or verb
    return first.objects.pop() if opening.tag in FINITE_TAGS and first.objects[-1].i == opening.i - 1 else None


def _is_inverted(verb: Token) -> bool:
    """In '"It fell," said Lee' and "From Rome comes this", the noun after the verb is its subject."""
    if verb.dep not in ("ROOT", "parataxis") or verb.tag not in FINITE_TAGS or verb.child("expl", "csubj"):
        return False
    if verb.lemma in SPEECH_VERBS:
        return verb.dep == "parataxis" or any(child.dep == "ccomp" and child.i < verb.i for child in verb.children)
    return verb.lemma in INTRANSITIVE and verb.lemma != "be" and verb.i > 0


def _objects(clause: TreeClause, nouns: list[Token]) -> list[Token]:
    """The true objects among the nouns after a verb. The rest become roles."""
    verb, lemma = clause.token, clause.verb
    first = nouns[0]
    adjacent = len(nouns) > 1 and not any(child.text == "," for child in (*verb.children, *first.children))
    if (lemma in _LINKING and first.dep == "attr") or lemma == "become" or (clause.passive and lemma in _NAMING):
        clause.roles += (("attribute", each) for each in first.conjuncts())
        return []
    if lemma in _NAMING and adjacent:
        clause.roles.append(("attribute", nouns[1]))
    elif lemma in _NAMING and first.lower in TITLES and not verb.child("oprd") and (person := _name_within(first)):
        clause.roles.append(("attribute", first))
        return [person]
    elif lemma in _GIVING and adjacent:
        clause.roles += (("recipient", each) for each in first.conjuncts())
        return nouns[1].conjuncts()
    elif role := _role_of(clause, first):
        clause.roles += ((role, each) for each in ([first] if role == "time" else first.conjuncts()))
        return nouns[1].conjuncts() if role == "time" and len(nouns) > 1 else []
    listed = [noun for noun in nouns[1:] if noun.child("conj") or _follows_and(noun)]
    return [
        each for noun in (first, *listed) for each in noun.conjuncts() if each.tag not in (".", "FW") or each is first
    ]


def _role_of(clause: TreeClause, noun: Token) -> str | None:
    """For a noun in the object's place that is none: "told reporters", "rose 5 percent", "went home"."""
    lemma = clause.verb
    if _is_addressee(clause, noun):
        return "recipient"
    if lemma in CHANGE_VERBS and is_amount(noun) and (lemma in INTRANSITIVE or noun.lemma in ("percent", "%")):
        return "amount"
    if lemma not in _SPENDING and is_time(noun) and noun.tag != "CD":
        return "time"
    if noun.lower in _ADVERBS and lemma in INTRANSITIVE and lemma != "be":
        return "to" if noun.lower == "home" or noun.lower in COMPASS else "amount"
    return None


def _name_within(noun: Token) -> Token | None:
    """In "named Ann Lee chief executive", the parser takes the name for part of the title."""
    names = list(takewhile(lambda child: child.tag == "NNP" and child.dep != "poss", noun.children))
    return names[-1] if names and names[-1].i < noun.i else None


def _follows_and(noun: Token) -> bool:
    return any(child.dep == "cc" and 0 < noun.i - child.i <= 4 for child in noun.head.children)


def _is_addressee(clause: TreeClause, noun: Token) -> bool:
    verb = clause.token
    if clause.passive or verb.child("dative"):
        return False
    if clause.verb in _ADDRESSING:
        return noun.lemma.lower() not in _TOLD_THINGS and noun.tag != "WP"
    return clause.verb in _ADDRESSING_BEFORE_CLAUSE and verb.child("ccomp", "xcomp") is not None


def _small_clause_subject(predicate: Token) -> Token | None:
    """In "forced Acme to sell" and "made it cheap", the noun that is also the object of the verb above."""
    lemma = predicate.head.lemma
    if predicate.i < predicate.head.i or predicate.tag in FINITE_TAGS or (lemma in SPEECH_VERBS and lemma != "tell"):
        return None
    for child in predicate.children:
        if child.dep == "mark" or (child.dep in ("aux", "auxpass") and child.tag in FINITE_TAGS):
            return None
    if lemma in _TAKING_CLAUSES and predicate.tag in ("VB", "VBN") and lemma != "see" and not predicate.child("aux"):
        return None
    return predicate.child("nsubj", "nsubjpass")


def _is_bare_passive(
    verb: Token, above: Mapping[Token, TreeClause], subject: Token | None, has_object: bool, has_agent: bool
) -> bool:
    """Whether a participle with no "be" of its own is passive."""
    if verb.child("aux") or verb.lemma in INTRANSITIVE or is_main_verb(verb):
        return False
    if has_agent:
        return not has_object
    if verb.tag == "VBD":
        return verb.dep == "acl" and subject is None and not has_object
    if verb.dep == "conj" and verb.head in above and subject is None:
        return above[verb.head].passive and not has_object
    if subject is None or has_object:
        return not has_object
    if verb.dep == "ccomp" and verb.head.lemma in SPEECH_VERBS:  # "said Acme invested in a farm"
        return False
    is_headline = verb.dep != "ROOT" or not verb.has_child("punct", (".",))  # else it is a past tense, mistagged
    return is_headline and not verb.child("ccomp", "xcomp")
