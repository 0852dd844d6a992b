"""Whether a clause's event happened, from its context and its own negations, modals and conjunctions."""

from collections.abc import Mapping

from kb.language.clauses.clause import Clause
from kb.language.clauses.context import context_of
from kb.language.clauses.heads import is_finite
from kb.language.clauses.implications import MODIFIERS, OVER_CLAUSE, Effect
from kb.language.clauses.status import Status
from kb.language.lexicon.words import SPEECH_VERBS, wordset
from kb.language.parser.tokens import FINITE_TAGS, Token

_FUTURE = wordset("will shall 'll ’ll wo sha")
_NOBODY = wordset("nobody none nothing neither noone")
_CONDITIONS = wordset("if unless provided providing assuming supposing lest")
_WHEN_FUTURE = wordset("once until till when after before")
_INERT = wordset("punct nsubj nsubjpass dobj auxpass cc")
_GRADED = wordset("double triple treble quadruple halve match equal complete finish reach")  # "nearly doubled"


def attach_status(clause: Clause, above: Mapping[Token, Clause], contexts: dict[Token, Status]) -> None:
    """`contexts` keeps, for the verbs higher in the tree, the status that their conjuncts share."""
    verb = clause.token
    first = above.get(verb.head) if verb.dep == "conj" else None
    if first and not clause.token.child("nsubj", "nsubjpass") and _shares_auxiliaries(verb, first.token):
        context = Status(first.negated and not verb.head.has_child("cc", ("but",)), first.modality, first.speaker)
    elif first:
        context = contexts[verb.head]
    else:
        context = context_of(verb, above)
    for child in verb.children:
        if child.dep not in _INERT:
            context = _framed(child, context)
    contexts[verb] = context
    clause.negated, clause.modality, clause.speaker = _own(verb, context)


def _shares_auxiliaries(verb: Token, first: Token) -> bool:
    """ "Will not buy or sell", but not "did not buy and left"."""
    if verb.tag in FINITE_TAGS and not (verb.tag == "VBD" and first.tag == "VBN"):
        return False
    return not any(child.tag in FINITE_TAGS and child.dep in ("aux", "auxpass") for child in verb.children)


def _framed(word: Token, context: Status) -> Status:
    """The condition or source that a verb's child adds. These reach a conjunct with auxiliaries of its own."""
    if word.dep == "mark" or word.tag == "WRB":
        return context.under(_subordinator(word.head, word))
    if word.dep == "aux":
        return context.under("conditional") if word.head.dep == "advcl" and _is_inverted(word.head) else context
    if word.dep == "advcl":
        return context.under("conditional") if _is_condition(word) else context
    if word.dep == "parataxis" and word.lemma in SPEECH_VERBS and (source := word.child("nsubj")):
        return context._replace(speaker=source).under(OVER_CLAUSE.get(word.lemma, "true"))
    if word.lower == "according" and (to := word.child("prep")) and (source := to.child("pobj")):
        return context._replace(speaker=source)
    is_proviso = word.lower in ("provided", "assuming") and word.child("ccomp", "pcomp")
    return context.under("conditional") if is_proviso else context


def _own(verb: Token, context: Status) -> Status:
    status = context
    for effect in {_effect(child, context) for child in verb.children}:  # "never bought nothing" is one negation
        status = status.under(effect)
    if verb.dep == "conj" and not status.negated and verb.head.has_child("cc", ("nor",)):
        return status.under("false")
    return status


def _effect(word: Token, context: Status) -> Effect:
    """What a verb's child does to that verb alone."""
    verb, dep = word.head, word.dep
    if dep == "aux":
        return _modal(word, context) if word.tag == "MD" else "true"
    if dep == "advmod":
        return MODIFIERS.get(word.lower) or ("false" if _is_negative_adverb(verb, word) else "true")
    if dep == "neg":
        return "true" if _is_not_only(verb, word) else "false"
    if dep in ("nsubj", "nsubjpass", "dobj", "attr"):
        return "false" if _is_nobody(word) else "true"
    return "false" if dep == "preconj" and word.lower == "neither" else "true"


def _modal(modal: Token, context: Status) -> Effect:
    verb = modal.head
    if modal.lower in _FUTURE:
        return "planned"
    if modal.lower in ("would", "'d", "’d"):
        if verb.has_child("aux", ("have", "'ve")):
            return "conditional"
        return "planned" if context.speaker or verb.dep in ("ccomp", "conj") else "possible"
    return "possible"


def _subordinator(verb: Token, mark: Token) -> Effect:
    word = mark.lower
    if word == "whether" or (word == "if" and verb.dep == "ccomp"):
        return "possible"
    if word in _CONDITIONS or (word == "as" and verb.head.lower in ("long", "soon") and not _is_past(verb)):
        return "conditional"
    if word in _WHEN_FUTURE and verb.dep == "advcl" and not _is_past(verb) and is_finite(verb):
        main = verb.head  # "will close once regulators approve"
        future = main.dep == "xcomp" or any(child.tag == "MD" for child in main.children)
        return "conditional" if future or word in ("once", "until", "till") else "true"
    return "true"


def _is_past(verb: Token) -> bool:
    return verb.tag == "VBD" or any(child.tag == "VBD" and child.dep[:3] == "aux" for child in verb.children)


def _is_condition(verb: Token) -> bool:
    if verb.lower in _CONDITIONS:  # "providing that it approves", but not "providing the final approval"
        return verb.child("ccomp") is not None
    return _is_inverted(verb) or (verb.has_child("mark", _CONDITIONS) and verb.children[0].lower not in ("even", "as"))


def _is_inverted(verb: Token) -> bool:
    """As in "had Acme bought it"."""
    first = verb.children[0] if verb.children else verb
    return first.dep == "aux" and first.lower in ("should", "had", "were") and bool(verb.child("nsubj", "nsubjpass"))


def _is_not_only(verb: Token, negation: Token) -> bool:
    return any(child.i == negation.i + 1 and child.lower in ("only", "just", "merely") for child in verb.children)


def _is_negative_adverb(verb: Token, adverb: Token) -> bool:
    if adverb.lower in ("almost", "nearly"):
        return adverb.i == verb.i - 1 and verb.lemma not in _GRADED
    return adverb.lower in ("never", "neither") or (adverb.lower == "longer" and adverb.child("neg") is not None)


def _is_nobody(noun: Token) -> bool:
    if noun.lower in _NOBODY:
        return True
    return any(child.lower in ("no", "neither") and child.dep in ("det", "preconj") for child in noun.children)
