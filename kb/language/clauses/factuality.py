"""Whether a clause's event happened, from its context and its own negations, modals and conjunctions."""

from collections.abc import Mapping

from kb.language.clauses.clause import TreeClause
from kb.language.clauses.context import context_of
from kb.language.clauses.heads import is_finite, is_past, is_time
from kb.language.clauses.implications import MODIFIERS, OVER_CLAUSE, OVER_VERB, Effect
from kb.language.clauses.status import Stance
from kb.language.lexicon.words import HAVE, NOBODY, PLAIN_PAST, SPEECH_VERBS, wordset
from kb.language.parser.tokens import FINITE_TAGS, Token

_FUTURE = wordset("will shall 'll ’ll wo sha")
_NOBODY = NOBODY | {"neither", "noone"}
_CONDITIONS = wordset("if unless provided providing assuming supposing lest")
_WHEN_FUTURE = wordset("once until till when after before")
_FRAMING = wordset("mark aux advcl parataxis")
_PLANS = wordset("proposal plan offer bid draft scheme")
_GRADED = wordset("double triple treble quadruple halve match equal complete finish reach")  # "nearly doubled"


def attach_status(clause: TreeClause, above: Mapping[Token, TreeClause], contexts: dict[Token, Stance]) -> None:
    """`contexts` keeps, for the verbs higher in the tree, the status that their conjuncts share."""
    verb = clause.token
    first = above.get(verb.head) if verb.dep == "conj" else None
    if first and not clause.token.child("nsubj", "nsubjpass") and _shares_auxiliaries(verb, first.token):
        context = Stance(first.negated and not verb.head.has_child("cc", ("but",)), first.modality, first.speaker)
        if verb.tag == "VB" and verb.lemma not in PLAIN_PAST and first.token.tag in ("VBD", "VBN", "VBZ"):
            context = context.under("possible")  # an infinitive, joined to the wrong verb
    elif first:
        context = contexts[verb.head]
    else:
        context = context_of(verb, above)
    for child in verb.children:
        if child.dep in _FRAMING or child.tag == "WRB" or child.lower in ("once", "according", "provided", "assuming"):
            context = _framed(child, context)
    contexts[verb] = context
    clause.negated, clause.modality, clause.speaker = _own(verb, context)


def _shares_auxiliaries(verb: Token, first: Token) -> bool:
    """ "Will not buy or sell", but not "did not buy and left"."""
    if verb.tag in FINITE_TAGS and not (verb.tag == "VBD" and first.tag == "VBN"):
        return False
    return not any(child.tag in FINITE_TAGS and child.dep in ("aux", "auxpass") for child in verb.children)


def _framed(word: Token, context: Stance) -> Stance:
    """The condition or source that a verb's child adds. These reach a conjunct with auxiliaries of its own."""
    if word.dep == "mark" or word.tag == "WRB" or (word.lower == "once" and word is word.head.children[0]):
        return context.under(_subordinator(word.head, word))
    if word.dep == "aux":
        return context.under("conditional") if word.head.dep == "advcl" and _is_inverted(word.head) else context
    if word.dep == "advcl":  # in "agreed to pay if it wins", the condition is on the paying
        agreed = is_past(word.head) and (deed := word.head.child("xcomp")) and deed.i < word.i
        return context.under("conditional") if _is_condition(word) and not agreed else context
    if word.dep == "parataxis" and word.lemma in SPEECH_VERBS and (source := word.child("nsubj")):
        return context._replace(speaker=source).under(OVER_CLAUSE.get(word.lemma, "true"))
    if word.lower == "according" and (to := word.child("prep")) and (source := to.child("pobj")):
        return context._replace(speaker=source)
    is_proviso = word.lower in ("provided", "assuming") and word.child("ccomp", "pcomp")
    return context.under("conditional") if is_proviso else context


def _own(verb: Token, context: Stance) -> Stance:
    status = context
    effects = {_effect(child, context) for child in verb.children if child.dep != "punct"}  # two negations are one
    for effect in effects - {"true"}:
        status = status.under(effect)
    if verb.dep == "conj" and not status.negated and verb.head.has_child("cc", ("nor",)):
        return status.under("false")
    return status


def _effect(word: Token, context: Stance) -> Effect:
    """What a verb's child does to that verb alone."""
    verb, dep = word.head, word.dep
    if dep == "aux":
        return _modal(word, context) if word.tag == "MD" else "true"
    if dep == "advmod":
        return MODIFIERS.get(word.lower) or ("false" if _is_negative_adverb(verb, word) else "true")
    if dep == "neg":
        return "true" if _is_not_only(verb, word) else "false"
    if dep in ("nsubj", "nsubjpass", "dobj", "attr"):
        return "false" if _is_nobody(word) else "possible" if _is_few(word) else "true"
    if dep in ("npadvmod", "prep", "xcomp") and _looks_ahead(word):
        return "planned"
    return "false" if dep == "preconj" and word.lower == "neither" else "true"


def _looks_ahead(word: Token) -> bool:
    """Whether this makes a present tense a plan: "buys it next year", "under the proposal", "is going to"."""
    verb = word.head
    if word.dep == "xcomp":
        return verb.lower == "going" and word.has_child("aux", ("to",))
    if verb.tag == "VBD":
        return False
    noun = word.child("pobj") or word
    if word.lower == "under":
        ahead = noun.lemma in _PLANS or any(MODIFIERS.get(child.lower) == "planned" for child in noun.children)
    else:
        ahead = noun.lower == "tomorrow" or (noun.has_child("amod", ("next", "coming")) and is_time(noun))
    return ahead and is_finite(verb) and not (is_past(verb) or verb.has_child("aux", HAVE) or verb.lemma in OVER_VERB)


def _modal(modal: Token, context: Stance) -> Effect:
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
    if word in _CONDITIONS or (word == "as" and verb.head.lower in ("long", "soon") and not is_past(verb)):
        return "conditional"
    if word not in _WHEN_FUTURE or verb.dep != "advcl":
        return "true"
    main = verb.head  # "will close once regulators approve", "would not leave until it had assurances"
    future = main.dep == "xcomp" or any(child.tag == "MD" for child in main.children)
    if word in ("once", "until", "till"):
        return "conditional" if future or not (is_past(verb) or is_past(main)) else "true"
    return "conditional" if future and is_finite(verb) and not is_past(verb) else "true"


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
    return adverb.lower in ("never", "neither", "nowhere") or (
        adverb.lower in ("longer", "yet") and bool(adverb.child("neg"))
    )


def _is_nobody(noun: Token) -> bool:
    if noun.lower in _NOBODY:
        return True
    return any(child.lower in ("no", "neither") and child.dep in ("det", "preconj") for child in noun.children)


def _is_few(noun: Token) -> bool:
    """ "Few complied" leans to no, and "a few complied" to yes."""
    few = noun if noun.lower == "few" or not noun.children else noun.children[0]
    return few.lower == "few" and not few.child("det", "quantmod")
