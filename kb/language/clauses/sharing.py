"""The arguments that a verb takes from elsewhere: from a conjunct, a control verb, or the noun that it describes."""

from collections.abc import Mapping

from kb.language.clauses.clause import TreeClause
from kb.language.clauses.heads import is_amount, is_main_verb, is_time
from kb.language.clauses.implications import states_content
from kb.language.clauses.pairing import crossed
from kb.language.lexicon.words import RELATIVES, wordset
from kb.language.parser.tokens import FINITE_TAGS, Token

INTRANSITIVE = wordset(
    """be come go rise fall arrive die happen occur live remain stay become seem appear exist emerge look sit lie wait
    talk sail travel soar surge plunge slump tumble dip slip"""
)
# Words whose infinitive or gerund is part of their meaning. After any other, an infinitive states a purpose.
_CONTROL = wordset(
    """want have go try need like love hate prefer suppose get refuse decline begin start hope wish stop keep seem
    appear continue use threaten allow mean help expect decide forget remember promise pledge vow risk enjoy choose opt
    ask seek look learn hesitate come set struggle agree believe happen prepare end find consider require vote avoid
    intend strive attempt propose plan aim offer fail manage tend claim prove schedule force say report think know deny
    admit cease finish resume quit dare afford deserve pretend neglect bother arrange elect resolve undertake proceed
    consent forecast project estimate predict allege rumor rumour slate oblige compel order urge encourage permit
    authorize authorise advise tell invite make see hear leave turn remain stand anticipate contemplate regret recall
    mind able unable ready willing unwilling likely unlikely certain sure bind bound free afraid inclined reluctant apt
    determine determined about due eager keen poise prepared"""
)
_OBJECT_CONTROL = wordset(
    """let make have get hear see watch help order want need expect authorize authorise keep invite find enable summon
    cause prompt compel force urge leave lead encourage require oblige empower allow permit press pressure push drive
    inspire challenge direct like believe consider declare send bring call entitle spur commit"""
)
_BLAMING = wordset("prevent stop block bar ban prohibit keep accuse suspect charge convict blame fine praise thank sue")
_DESCRIBING = wordset("total range amount average consist comprise represent value price date")
_HOLDING = wordset("have announce unveil drop abandon make sign reach be enter submit launch withdraw confirm deny")


def share_arguments(clause: TreeClause, above: Mapping[Token, TreeClause]) -> None:
    """Complete `clause.topics` and `clause.objects` from the words around the verb."""
    verb, topics = clause.token, clause.topics
    if states_content(verb):
        return
    if verb.dep == "relcl" or (verb.dep == "acl" and any(each.lower in RELATIVES for each in topics + clause.objects)):
        _fill_relative(clause)
    elif not topics:
        clause.topics = crossed(_inherited(clause, above), len(above))[:]
    elif topics[0].lower in RELATIVES and verb.dep == "conj" and verb.head.dep == "relcl":
        clause.topics = [_antecedent(verb.head)]
    if topics and topics[0].lower in RELATIVES and verb.head.lemma == "be" and verb.head.has_child("nsubj", ("it",)):
        clause.topics = [verb.head.child("attr") or topics[0]]  # "it was Acme that bought the mill"
    if verb.dep == "xcomp" and verb.head.dep == "relcl":  # "the mill that it wants to buy"
        clause.objects = [verb.head.head if each.lower in RELATIVES else each for each in clause.objects]
    if not clause.objects and not clause.passive:
        clause.objects = _shared_objects(verb)


def _fill_relative(clause: TreeClause) -> None:
    """Put the noun that a relative clause describes where its pronoun, or its gap, is."""
    verb = clause.token
    if not clause.topics:
        clause.topics = [verb.head]
        if verb.has_child("aux", ("to",)) or not (verb.tag in FINITE_TAGS or verb.child("aux", "auxpass")):
            clause.implied = clause.topics
    elif clause.topics[0].lower in RELATIVES:
        noun = _antecedent(verb)
        clause.topics = [] if is_time(noun) and noun.dep == "pobj" else [noun]
    elif any(each.lower in RELATIVES for each in clause.objects):
        clause.objects = [verb.head if each.lower in RELATIVES else each for each in clause.objects]
    elif not clause.objects and not clause.passive and _has_gap(verb):
        clause.objects = [verb.head]
        clause.implied = () if verb.children[0].lower in RELATIVES else clause.objects


def _antecedent(verb: Token) -> Token:
    """The parser favours the nearest noun. In "makers of steel that export", the verb's number says otherwise."""
    finite = next((child for child in verb.children if child.dep in ("aux", "auxpass")), verb)
    plural = finite.tag == "VBP" or finite.lower == "were"
    if not plural and finite.tag != "VBZ" and finite.lower != "was":
        return verb.head
    noun = verb.head
    for _ in range(3):
        if noun.tag[:1] != "N" or (noun.tag[-1] == "S" or noun.dep == "conj") == plural:
            return noun
        if noun.dep != "pobj" or noun.head.head.tag[:1] != "N" or verb.has_child("punct", (",",)):
            break
        noun = noun.head.head
    return verb.head


def _has_gap(verb: Token) -> bool:
    """There is one in "the mill Acme bought", but not in "the day Acme fell" or "the town where it fell"."""
    if verb.lemma in INTRANSITIVE or is_time(verb.head) or verb.head.lemma in ("way", "time", "reason", "place"):
        return False
    for child in verb.children:
        if child.dep in ("ccomp", "xcomp", "acomp") or child.tag == "WRB":
            return False
        if child.dep == "prep" and (child.i < verb.i or not child.children):
            return False
        if child.dep in ("nsubj", "nsubjpass") and child.child("poss", "prep") and child.i - verb.head.i < 4:
            return False  # "whose owner", "some of which"
    return True


def _inherited(clause: TreeClause, above: Mapping[Token, TreeClause]) -> list[Token]:
    """The grammatical subjects of a verb that has none of its own."""
    verb, dep = clause.token, clause.token.dep
    if verb.child("csubj", "csubjpass", "expl"):
        return []
    if dep == "acl":
        return _described_noun(clause, above)
    governor = above.get(_governing_word(verb, above))
    if governor is None or dep not in ("conj", "xcomp", "advcl", "pcomp", "acomp", "oprd", "dep", "ccomp"):
        return []
    topics, stated = governor.topics, dep == "conj" or (dep not in ("pcomp", "ccomp") and _has_tense(verb))
    if dep == "xcomp":
        topics, stated = _controller(verb, governor)
    elif dep in ("advcl", "pcomp") and not stated:
        topics, stated = _adjunct_subjects(clause, governor)
    if not stated or (topics and topics[0] in governor.implied):
        clause.implied = topics
    return topics


def _governing_word(verb: Token, above: Mapping[Token, TreeClause]) -> Token:
    """The verb above, past any preposition, adjective or light noun."""
    head = verb.head
    if verb.dep == "pcomp" or (verb.dep == "conj" and head.dep in ("acomp", "attr")):
        head = head.head
    if verb.dep == "pcomp" and head.dep == "dobj" and head.head.lemma == "have":  # "has no intention of selling"
        return head.head
    return head.head if head.dep in ("acomp", "oprd") and head not in above else head  # "is able to sell"


def _adjunct_subjects(clause: TreeClause, governor: TreeClause) -> tuple[list[Token], bool]:
    """Who does "to buy" or "by selling" beside another verb, and whether the grammar says so outright."""
    verb, objects = clause.token, governor.objects
    if governor.passive:
        has_agent = not clause.passive and (governor.subjects or verb.tag == "VB")
        return (governor.subjects if has_agent else governor.topics), False
    if objects and verb.tag == "VB" and governor.verb in _OBJECT_CONTROL:  # a complement, mislabelled
        return objects, verb.i - objects[-1].i < 8 and governor.verb != "make"
    blamed = verb.dep == "pcomp" and governor.verb in _BLAMING and verb.head.lower not in ("by", "after", "in")
    return (objects if objects and (blamed or verb.lemma in _DESCRIBING) else governor.topics), False


def _has_tense(verb: Token) -> bool:
    """A verb with tense but no subject is a conjunct that the parser mislabelled."""
    return verb.tag in ("VBD", "VBZ") or any(child.tag in FINITE_TAGS for child in verb.children if "aux" in child.dep)


def _described_noun(clause: TreeClause, above: Mapping[Token, TreeClause]) -> list[Token]:
    verb = clause.token
    noun = verb.head
    if verb.has_child("aux", ("to",)):  # "Acme's plan to sell", "Acme has a plan to sell"
        holder = above.get(noun.head.head if noun.dep == "pobj" else noun.head)
        owners = holder.subjects if holder and holder.verb in _HOLDING and noun not in holder.topics else []
        clause.implied = owners = [owner] if (owner := noun.child("poss")) else owners
        return owners
    absolute = noun.dep == "pobj" and noun.head.lower == "with" and noun.head.head.tag[:1] == "V"  # "with oil rising"
    headline = noun.dep == "ROOT" and (verb.tag == "VBG" or not noun.child("det", "punct"))  # "Man held after raid"
    if not (verb.child("auxpass") or headline or is_main_verb(verb) or (absolute and verb.tag == "VBG")):
        clause.implied = [noun]
    return [noun]


def _controller(verb: Token, governor: TreeClause) -> tuple[list[Token], bool]:
    """Who does the infinitive under another verb, and whether the grammar says so outright."""
    word = verb.head.lemma.lower()
    if word == "be":  # "Acme is to sell", but not "the aim is to sell"
        named = any(topic.tag in ("NNP", "NNPS", "PRP") for topic in governor.topics)
        return (governor.topics if named and not verb.head.child("attr", "acomp") else []), True
    if addressees := [head for role, head in governor.roles if role == "recipient" and word != "promise"]:
        return addressees, True
    if governor.objects and not governor.passive:
        if word in _OBJECT_CONTROL:
            return governor.objects, True
        appointed = word in ("appoint", "hire", "elect", "name", "choose", "select", "engage", "retain")
        return governor.objects if appointed else governor.topics, word == "promise"
    if governor.passive and word == "use":
        return governor.subjects, False
    return governor.topics, word in _CONTROL or (governor.passive and word in _OBJECT_CONTROL)


def _shared_objects(verb: Token) -> list[Token]:
    """In "buys and sells mills", the second verb's object is the first one's too."""
    last = verb.child("conj")
    if last and last.i - verb.i <= 2 and last.tag == verb.tag and verb.lemma not in INTRANSITIVE:
        shared = last.child("dobj")
        return shared.conjuncts() if shared and not is_amount(shared) else []
    return []
