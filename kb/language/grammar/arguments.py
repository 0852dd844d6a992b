"""The subjects and objects of a verb: its own, and those that it shares with other words."""

from collections.abc import Mapping

from kb.language.grammar.clause import Clause
from kb.language.grammar.vocabulary import FINITE_TAGS, SPEECH_VERBS, is_time, wordset
from kb.language.tokens import Token

MOST_SHARED = 12  # conjuncts handed on to another verb: a long list times many verbs would be quadratic

_RELATIVES = wordset("who whom which that")
_SUBJECT_CONTROL = wordset("promise vow pledge threaten offer use take spend have")  # "Ann promised Bob to go"
_INTRANSITIVE = wordset(
    """be come go rise fall grow arrive die happen occur live work remain stay become seem appear exist emerge look
    stand sit lie wait talk speak begin start end"""
)
_ACTIVE_PARTICIPLES = wordset("go come become rise fall arrive die be remain happen occur")


def attach_arguments(clause: Clause, above: Mapping[Token, Clause]) -> None:
    """Fill in the subjects and objects. `above` holds the clauses higher in the tree."""
    verb = clause.token
    topics: list[Token] = []
    objects: list[Token] = []
    agents: list[Token] = []
    for child in verb.children:
        dep = child.dep
        if dep == "nsubj" or dep == "nsubjpass":
            topics = child.conjuncts()  # of two subjects, the nearer is the true one
        elif dep == "dobj" or dep == "attr":
            objects += child.conjuncts()
        elif dep == "auxpass":
            clause.passive = verb.tag != "VBG"
        elif dep == "prt":
            clause.particle = child.lower
        elif dep == "agent":
            clause.passive = True
            for by in child.conjuncts():
                agents += (agent for noun in by.children if noun.dep == "pobj" for agent in noun.conjuncts())
        elif dep == "ccomp" and (raised := small_clause_subject(child)):
            objects += raised.conjuncts()
    if not clause.passive and verb.tag == "VBN":
        clause.passive = _is_bare_passive(verb, above, bool(topics), bool(objects))
    if verb.dep == "relcl":
        topics, objects = _relative(clause, topics, objects)
    elif not topics:
        topics = _inherited(clause, above)[:MOST_SHARED]
    elif verb.dep == "conj" and topics[0].lower in _RELATIVES and verb.head in above:
        topics = above[verb.head].topics[:MOST_SHARED]
    if not objects and not clause.passive:
        objects = _shared_objects(verb)
    clause.topics = topics
    if clause.passive:
        clause.subjects, clause.objects = agents, topics + objects
    elif verb.child("expl") and verb.lemma != "be":
        clause.subjects = topics or objects
    else:
        clause.subjects, clause.objects = topics, objects


def small_clause_subject(predicate: Token) -> Token | None:
    """In "allowed Acme to sell" and "made it cheap", the noun that is also the object of the verb above."""
    if predicate.i < predicate.head.i or predicate.tag in FINITE_TAGS or predicate.head.lemma in SPEECH_VERBS:
        return None
    for child in predicate.children:
        if child.dep == "mark" or (child.dep in ("aux", "auxpass") and child.tag in FINITE_TAGS):
            return None
    return predicate.child("nsubj", "nsubjpass")


def _is_bare_passive(verb: Token, above: Mapping[Token, Clause], has_subject: bool, has_object: bool) -> bool:
    """Whether a participle with no "be" of its own is passive."""
    if verb.child("aux") or verb.lemma in _ACTIVE_PARTICIPLES:
        return False
    if verb.dep == "conj" and verb.head in above:
        return above[verb.head].passive and not has_object
    if verb.dep in ("acl", "advcl", "xcomp", "acomp", "oprd", "relcl"):
        return not has_object
    return not has_object and (not has_subject or verb.dep == "ccomp") and not verb.child("ccomp", "xcomp")


def _relative(clause: Clause, topics: list[Token], objects: list[Token]) -> tuple[list[Token], list[Token]]:
    """Put the noun that a relative clause describes where its pronoun, or its gap, is."""
    verb = clause.token
    noun = verb.head
    if not topics:
        if verb.has_child("aux", ("to",)):
            clause.implied = True
        return [noun], objects
    if topics[0].lower in _RELATIVES:
        return [noun], objects
    if any(each.lower in _RELATIVES for each in objects):
        return topics, [noun if each.lower in _RELATIVES else each for each in objects]
    if not objects and not clause.passive and _has_gap(verb):
        return topics, [noun]
    return topics, objects


def _has_gap(verb: Token) -> bool:
    """ "The mill Acme bought" lacks an object; "the day Acme fell" and "the town where it fell" do not."""
    if verb.lemma in _INTRANSITIVE or is_time(verb.head) or verb.head.lemma in ("way", "time", "reason", "place"):
        return False
    for child in verb.children:
        if child.dep in ("ccomp", "xcomp", "acomp") or child.tag == "WRB":
            return False
        if child.dep == "prep" and (child.i < verb.i or not child.children):
            return False
        if child.dep in ("nsubj", "nsubjpass") and any(word.tag in ("WP$", "WDT") for word in child.subtree()):
            return False
    return True


def _inherited(clause: Clause, above: Mapping[Token, Clause]) -> list[Token]:
    """The grammatical subjects of a verb that has none of its own."""
    verb = clause.token
    dep, head = verb.dep, verb.head
    if verb.child("csubj", "csubjpass", "expl"):
        return []
    if dep == "acl":
        if verb.has_child("aux", ("to",)):  # "Acme's plan to sell"
            owner = head.child("poss")
            return [owner] if owner else []
        clause.implied = True
        return [head]
    if dep == "pcomp" or (dep == "conj" and head.dep in ("acomp", "attr")):
        head = head.head
    if head.dep in ("acomp", "oprd") and head not in above:  # "is able to sell"
        head = head.head
    governor = above.get(head)
    if governor is None:
        return []
    clause.implied = governor.implied
    if dep == "xcomp" and verb.head is head and not governor.passive and governor.objects:
        if governor.verb not in _SUBJECT_CONTROL:
            return governor.objects
        clause.implied = governor.verb in ("use", "take", "spend", "have")
    elif dep == "advcl" and verb.tag in FINITE_TAGS:
        pass  # a conjunct that the parser mislabelled
    elif dep in ("advcl", "pcomp"):
        clause.implied = True
        if governor.passive and not clause.passive and (governor.subjects or verb.tag == "VB"):
            return governor.subjects
    elif dep not in ("conj", "xcomp", "acomp", "oprd", "dep", "ccomp"):
        return []
    return governor.topics


def _shared_objects(verb: Token) -> list[Token]:
    """In "buys and sells mills", the second verb's object is the first one's too."""
    last = verb.children[-1] if verb.children else verb
    if last.dep == "conj" and last.i - verb.i <= 2 and last.tag == verb.tag and verb.lemma not in _INTRANSITIVE:
        shared = last.child("dobj")
        return shared.conjuncts()[:MOST_SHARED] if shared else []
    return []
