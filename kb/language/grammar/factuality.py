"""Whether a clause's event happened: its negation and modality, and who says so."""

from collections.abc import Mapping
from typing import NamedTuple

from kb.language.grammar.clause import Clause
from kb.language.grammar.embedding import (
    MODIFIERS,
    OVER_CLAUSE,
    OVER_VERB,
    Effect,
    calls_off,
    over_noun,
    states_content,
)
from kb.language.grammar.vocabulary import CHANGE_VERBS, FINITE_TAGS, SPEECH_VERBS, wordset
from kb.language.tokens import Token
from reasoning.events import Modality

DEEPEST = 6  # words between a clause and the clause above it

_STRENGTH = {"actual": 0, "planned": 1, "possible": 2, "conditional": 3, "disputed": 4, "denied": 5}
_FUTURE = wordset("will shall 'll ’ll wo sha")
_NOBODY = wordset("nobody none nothing neither noone")
_CONDITIONS = wordset("if unless provided providing assuming supposing lest")
_WHEN_FUTURE = wordset("once until till when after before")
_FACTIVE_PREPOSITIONS = wordset("after since by despite upon while through besides before following with as")
_FACTIVE_GOVERNORS = wordset(
    """succeed result praise blame criticize criticise thank fine convict jail sentence punish apologize apologise admit
    confess guilty responsible credit successful instrumental engage involve specialize specialise addition know"""
)
_FACTIVE_VERBS = wordset("know realize realise notice regret disclose reveal mention explain care matter")
_NEGATION_RAISERS = wordset("think believe expect suppose true")
_RESULTS = wordset("stand close end finish settle total reach trade become hit")  # "rose 2% to close at 40"
_GRADED = wordset("double triple treble quadruple halve match equal complete finish reach")  # "nearly doubled"


class Standing(NamedTuple):
    negated: bool = False
    modality: Modality = "actual"
    speaker: Token | None = None

    def under(self, effect: Effect) -> "Standing":
        """Of two modalities, the one further from fact wins."""
        if effect == "true":
            return self
        if effect == "false":
            return Standing(not self.negated, self.modality, self.speaker)
        return Standing(self.negated, effect, self.speaker) if _STRENGTH[effect] > _STRENGTH[self.modality] else self


PLAIN = Standing()


def attach_standing(clause: Clause, above: Mapping[Token, Clause], contexts: dict[Token, Standing]) -> None:
    """`contexts` keeps, for the verbs higher in the tree, the standing that their conjuncts share."""
    verb = clause.token
    first = above.get(verb.head) if verb.dep == "conj" else None
    if first and not clause.token.child("nsubj", "nsubjpass") and _shares_auxiliaries(verb, first.token):
        context = Standing(first.negated and not verb.head.has_child("cc", ("but",)), first.modality, first.speaker)
    elif first:
        context = contexts[verb.head]
    else:
        context = _context(verb, above)
    standing, contexts[verb] = _own(clause, context)
    clause.negated, clause.modality, clause.speaker = standing


def enclosing(word: Token, clauses: Mapping[Token, Clause]) -> Clause | None:
    """The nearest clause above a word."""
    for _ in range(DEEPEST):
        if word.head is word:
            break
        word = word.head
        if word in clauses:
            return clauses[word]
    return None


def _shares_auxiliaries(verb: Token, first: Token) -> bool:
    """ "Will not buy or sell", but not "did not buy and left"."""
    if verb.tag in FINITE_TAGS and not (verb.tag == "VBD" and first.tag == "VBN"):
        return False
    return not any(child.tag in FINITE_TAGS and child.dep in ("aux", "auxpass") for child in verb.children)


def _is_finite(verb: Token) -> bool:
    return verb.tag in FINITE_TAGS or any(
        child.tag in FINITE_TAGS and child.dep in ("aux", "auxpass") for child in verb.children
    )


def _context(verb: Token, above: Mapping[Token, Clause]) -> Standing:
    """The standing that the words above a verb give it."""
    governor = enclosing(verb, above)
    if governor is None and verb.dep == "ROOT":
        return PLAIN
    outer = Standing(governor.negated, governor.modality, governor.speaker) if governor else PLAIN
    aside = Standing(speaker=outer.speaker)
    dep, head = verb.dep, verb.head
    infinitive = verb.has_child("aux", ("to",))
    if dep == "pcomp":
        return _after_preposition(verb, outer)
    if not infinitive and _is_finite(verb):
        if dep in ("ccomp", "acl", "csubj", "csubjpass") or states_content(verb):
            return _reported(verb, governor, outer)
        if dep == "relcl" and head.has_child("det", ("any", "no")):
            return aside.under("possible")
        return aside
    is_object = verb.tag == "VBG" and dep in ("advcl", "dobj") and 0 < verb.i - head.i <= 2 and _takes_gerund(head)
    if dep in ("xcomp", "ccomp") or is_object or (infinitive and dep in ("acl", "relcl")):
        return _controlled(verb, governor, outer, infinitive)
    if dep == "advcl" and infinitive:
        if verb.lemma in _RESULTS and head.lemma in CHANGE_VERBS:
            return outer
        return Standing(False, outer.modality, outer.speaker).under("planned")
    if dep in ("acl", "relcl"):
        return aside
    return Standing(False, outer.modality, outer.speaker).under("possible" if infinitive else "true")


def _takes_gerund(verb: Token) -> bool:
    return not verb.has_child("punct", (",",)) and (verb.lemma in OVER_VERB or calls_off(verb))


def _reported(verb: Token, governor: Clause | None, outer: Standing) -> Standing:
    """A finite clause that is said, believed or denied."""
    head = verb.head
    word = head.lemma.lower()
    if word == "be" and (predicate := head.child("acomp", "attr")):  # "it is possible that"
        word = predicate.lemma
    direct = governor is not None and governor.token is head
    speaker = outer.speaker
    if direct and governor and word in SPEECH_VERBS:
        speaker = governor.subjects[0] if governor.subjects else speaker
    elif direct and verb.i < head.i and word not in OVER_CLAUSE:
        return Standing(speaker=speaker)  # two clauses side by side, joined by a comma or semicolon
    standing = Standing(speaker=speaker).under(OVER_CLAUSE.get(word, "true"))
    if not direct and head.tag[:1] == "N":  # "denied reports that", "rumours that ... are false"
        verdict = governor and (governor.token.child("acomp") or governor.token)
        if governor and verdict and OVER_CLAUSE.get(verdict.lemma) == "denied" and not governor.negated:
            return Standing(False, "denied", governor.subjects[0] if governor.subjects else speaker)
        if word == "report":
            return standing.under("disputed")
        return standing.under("possible") if head.has_child("det", ("no", "any")) or outer.negated else standing
    if word in _FACTIVE_VERBS:
        return standing
    if outer.negated:
        return Standing(word in _NEGATION_RAISERS, "actual" if word == "true" else "possible", speaker)
    return standing if outer.modality == "actual" else standing.under(outer.modality)


def _controlled(verb: Token, governor: Clause | None, outer: Standing, infinitive: bool) -> Standing:
    """An infinitive or gerund under a verb, an adjective or a noun."""
    head = verb.head
    word = head.lemma.lower()
    source = governor.subjects[0] if governor and governor.subjects else outer.speaker
    if word in SPEECH_VERBS and verb.dep == "ccomp" and not infinitive and verb.tag != "VB":  # a tense, mistagged
        return Standing(speaker=source).under(OVER_CLAUSE.get(word, "true"))
    effect = _infinitive_effect(verb, governor) if infinitive else "false" if calls_off(head) else None
    effect = effect or OVER_VERB.get(word, "possible" if infinitive or verb.tag == "VB" else "true")
    if head.tag[:1] == "N":  # "has no plan to", "dropped its plan to"
        verdict = over_noun(governor.token) if governor and head.head is governor.token else None
        negated = head.has_child("det", ("no",)) or verdict == "false" or (outer.negated and head.dep == "dobj")
        denied = outer.modality == "denied" or verdict == "denied"
        return Standing(negated and effect != "false", "denied" if denied else "actual", outer.speaker).under(effect)
    if effect in ("denied", "disputed"):
        return Standing(False, "possible" if outer.negated else effect, source)
    return outer.under(effect)


def _infinitive_effect(verb: Token, governor: Clause | None) -> Effect | None:
    """Where "to" changes what the word above implies."""
    head = verb.head
    word = head.lemma.lower()
    if head.has_child("advmod", ("yet",)) or verb.has_child("advmod", ("yet",)):
        return "false"
    if word in ("be", "go", "remain", "stand", "see"):  # "is to buy", "is going to buy"; but "went on to buy"
        return "true" if head.has_child("prt", ("on",)) else "planned"
    if word in ("make", "leave", "spend", "come", "turn") and not head.child("prt"):  # "was made to reflect"
        return "planned"
    if word in ("report", "announce"):
        return "disputed"
    if word == "use":
        return "true" if head.tag == "VBD" else "planned"
    if word == "stop" or (word in ("able", "have") and governor and governor.token.tag == "VBD"):
        return "true"  # "was able to sell", "had to sell"
    return "true" if head.has_child("amod", ("first", "second", "last", "only", "latest")) else None


def _after_preposition(verb: Token, outer: Standing) -> Standing:
    preposition, word = verb.head.lower, verb.head.head.lemma.lower()
    standing = Standing(False, outer.modality, outer.speaker)
    if verb.head.has_child("advmod", ("instead", "rather")) or preposition in ("without", "instead", "against"):
        return standing.under("false")
    if preposition in ("after", "since", "despite", "following") and outer.modality != "actual":
        return standing if verb.head.head.child("aux") and outer.modality == "planned" else PLAIN
    if preposition in _FACTIVE_PREPOSITIONS or word in _FACTIVE_GOVERNORS:
        return outer if word == "succeed" else standing
    if _is_finite(verb):
        return Standing(speaker=outer.speaker)
    effect = OVER_VERB.get(word, "possible")
    if preposition == "from" and word in ("keep", "stop", "discourage", "deter"):
        effect = "false"
    negated = outer.negated or verb.head.head.has_child("det", ("no",))
    return Standing(negated, outer.modality, outer.speaker).under("possible" if effect == "true" else effect)


def _own(clause: Clause, context: Standing) -> tuple[Standing, Standing]:
    """The clause's standing, and the part of it that reaches a conjunct with auxiliaries of its own."""
    verb = clause.token
    effects: list[Effect] = []
    for child in verb.children:
        dep, word = child.dep, child.lower
        if dep == "punct" or dep == "det":
            continue
        if dep == "neg":
            if not _is_not_only(verb, child):
                effects.append("false")
        elif dep == "aux":
            if child.tag == "MD":
                effects.append(_modal(child, context))
            if verb.dep == "advcl" and child is verb.children[0] and word in ("should", "had", "were"):
                context = context.under("conditional") if verb.child("nsubj", "nsubjpass") else context
        elif dep == "mark" or child.tag == "WRB":
            context = context.under(_subordinator(verb, child))
        elif dep == "advmod":
            if word in MODIFIERS:
                effects.append(MODIFIERS[word])
            elif _is_negative_adverb(verb, child):
                effects.append("false")
        elif dep == "advcl":
            if _is_condition(child):
                context = context.under("conditional")
        elif dep in ("nsubj", "nsubjpass", "dobj", "attr"):
            if _is_nobody(child):
                effects.append("false")
        elif dep == "preconj":
            if word == "neither":
                effects.append("false")
        elif dep == "parataxis" and child.lemma in SPEECH_VERBS and (source := child.child("nsubj")):
            context = Standing(*context[:2], source).under(OVER_CLAUSE.get(child.lemma, "true"))
        elif word == "according" and (to := child.child("prep")) and (source := to.child("pobj")):
            context = Standing(*context[:2], source)
        elif word in ("provided", "assuming") and child.child("ccomp", "pcomp"):
            context = context.under("conditional")
    standing = context
    for effect in dict.fromkeys(effects):  # "never bought nothing" is one negation
        standing = standing.under(effect)
    if verb.dep == "conj" and not standing.negated and verb.head.has_child("cc", ("nor",)):
        standing = standing.under("false")
    return standing, context


def _modal(modal: Token, context: Standing) -> Effect:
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
    if word in _WHEN_FUTURE and verb.dep == "advcl" and not _is_past(verb) and _is_finite(verb):
        main = verb.head  # "will close once regulators approve"
        future = main.dep == "xcomp" or any(child.tag == "MD" for child in main.children)
        return "conditional" if future or word in ("once", "until", "till") else "true"
    return "true"


def _is_past(verb: Token) -> bool:
    return verb.tag == "VBD" or any(child.tag == "VBD" and child.dep[:3] == "aux" for child in verb.children)


def _is_condition(verb: Token) -> bool:
    if verb.lower in _CONDITIONS:  # "providing that it approves", but not "providing the final approval"
        return verb.child("ccomp") is not None
    first = verb.children[0] if verb.children else verb
    if first.dep == "aux" and first.lower in ("should", "had", "were"):
        return verb.child("nsubj", "nsubjpass") is not None
    return verb.has_child("mark", _CONDITIONS) and first.lower not in ("even", "as")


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
