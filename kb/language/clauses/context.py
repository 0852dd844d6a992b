"""The status that the words above a verb give it: "failed to", "denied that", "without"."""

from collections.abc import Mapping

from kb.language.clauses.clause import TreeClause
from kb.language.clauses.heads import is_finite, is_past
from kb.language.clauses.implications import OVER_CLAUSE, OVER_VERB, Effect, calls_off, over_noun, states_content
from kb.language.clauses.status import PLAIN, Stance
from kb.language.lexicon.words import CHANGE_VERBS, SPEECH_VERBS, wordset
from kb.language.parser.tokens import Token

DEEPEST = 6  # words between a clause and the clause above it
_FACTIVE_PREPOSITIONS = wordset("after since by despite upon while through besides before following with as")
_FACTIVE_GOVERNORS = wordset(
    """succeed result praise blame criticize criticise thank fine convict jail sentence punish apologize apologise admit
    confess guilty responsible credit successful instrumental engage involve specialize specialise addition know"""
)
_FACTIVE_VERBS = wordset("know realize realise notice regret disclose reveal mention explain care matter secret aware")
_ANYONE = wordset("anyone anybody anything nobody nothing")
_NEGATION_RAISERS = wordset("think believe expect suppose true")
_RESULTS = wordset("stand close end finish settle total reach trade become hit")  # "rose 2% to close at 40"


def enclosing(word: Token, clauses: Mapping[Token, TreeClause]) -> TreeClause | None:
    """The nearest clause above a word."""
    for _ in range(DEEPEST):
        if word.head is not word and (word := word.head) in clauses:
            return clauses[word]
    return None


def context_of(verb: Token, above: Mapping[Token, TreeClause]) -> Stance:
    """The status that the words above a verb give it."""
    governor = enclosing(verb, above)
    if governor is None and verb.dep == "ROOT":
        return PLAIN
    outer = Stance(governor.negated, governor.modality, governor.speaker) if governor else PLAIN
    aside = Stance(speaker=outer.speaker)
    dep, head = verb.dep, verb.head
    infinitive = verb.has_child("aux", ("to",))
    if dep == "pcomp":
        return _after_preposition(verb, outer)
    unreal = dep in ("acl", "relcl") and (head.has_child("det", ("any", "no")) or head.lower in _ANYONE)
    if not infinitive and ((unreal and not states_content(verb)) or _is_subjunctive(verb)):
        return aside.under("possible")
    if not infinitive and is_finite(verb):
        if dep in ("ccomp", "acl", "csubj", "csubjpass") or states_content(verb):
            return _reported(verb, governor, outer)
        return aside
    is_object = verb.tag == "VBG" and dep in ("advcl", "dobj") and 0 < verb.i - head.i <= 2 and _takes_gerund(head)
    if dep in ("xcomp", "ccomp") or is_object or (infinitive and dep in ("acl", "relcl")):
        return _controlled(verb, governor, outer, infinitive)
    if dep in ("acl", "relcl"):
        return aside
    if dep == "advcl" and infinitive:
        if (verb.lemma in _RESULTS and head.lemma in CHANGE_VERBS) or verb.has_child("advmod", ("only",)):
            return outer
        return outer._replace(negated=False).under("planned")
    if dep == "advcl" and verb.tag == "VBN" and not verb.child("mark", "advmod"):
        return aside  # "Founded in 1901, the mill will close"
    return outer._replace(negated=False).under("possible" if infinitive else "true")


def _is_subjunctive(verb: Token) -> bool:
    """As in "insisted that the child be returned"."""
    return (verb.child("aux", "auxpass") or verb).lower == "be" and verb.has_child("mark", ("that",))


def _takes_gerund(verb: Token) -> bool:
    return not verb.has_child("punct", (",",)) and (verb.lemma in OVER_VERB or calls_off(verb))


def _reported(verb: Token, governor: TreeClause | None, outer: Stance) -> Stance:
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
        return Stance(speaker=speaker)  # two clauses side by side, joined by a comma or semicolon
    if head.has_child("advmod", ("falsely", "wrongly", "mistakenly", "incorrectly")):
        return Stance(False, "denied")
    status = Stance(speaker=speaker).under(OVER_CLAUSE.get(word, "true"))
    if not direct and head.tag[:1] == "N":  # "denied reports that", "rumours that ... are false"
        verdict = governor and (governor.token.child("acomp") or governor.token)
        if governor and verdict and OVER_CLAUSE.get(verdict.lemma) == "denied" and not governor.negated:
            return Stance(False, "denied", governor.subjects[0] if governor.subjects else speaker)
        if word == "report":
            return status.under("disputed")
        return status.under("possible") if head.has_child("det", ("no", "any")) or outer.negated else status
    if is_past(verb) and any(child.tag in ("WRB", "WP") for child in verb.children[:1]):
        return Stance(speaker=speaker)  # "asked why it sold", "did not say when it sold"
    if word in _FACTIVE_VERBS:
        return status
    if outer.negated:
        return Stance(word in _NEGATION_RAISERS, "actual" if word == "true" else "possible", speaker)
    stated = word in SPEECH_VERBS or verb.child("mark")  # "will announce that it bought"
    presupposed = is_past(verb) and stated and outer.modality == "planned"
    return status if presupposed or outer.modality == "actual" else status.under(outer.modality)


def _controlled(verb: Token, governor: TreeClause | None, outer: Stance, infinitive: bool) -> Stance:
    """An infinitive or gerund under a verb, an adjective or a noun."""
    head = verb.head
    word = head.lemma.lower()
    source = governor.subjects[0] if governor and governor.subjects else outer.speaker
    if word in SPEECH_VERBS and verb.dep == "ccomp" and not infinitive and verb.tag != "VB":  # a tense, mistagged
        return Stance(speaker=source).under(OVER_CLAUSE.get(word, "true"))
    effect = _infinitive_effect(verb, governor) if infinitive else "false" if calls_off(head) else None
    effect = effect or OVER_VERB.get(word, "possible" if infinitive or verb.tag == "VB" else "true")
    if head.tag[:1] == "N":  # "has no plan to", "dropped its plan to"
        verdict = over_noun(governor.token) if governor and head.head is governor.token else None
        negated = head.has_child("det", ("no",)) or verdict == "false" or (outer.negated and head.dep == "dobj")
        denied = outer.modality == "denied" or verdict == "denied"
        return Stance(negated and effect != "false", "denied" if denied else "actual", outer.speaker).under(effect)
    if effect in ("denied", "disputed"):
        return Stance(False, "possible" if outer.negated else effect, source)
    return outer.under(effect)


def _infinitive_effect(verb: Token, governor: TreeClause | None) -> Effect | None:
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


def _after_preposition(verb: Token, outer: Stance) -> Stance:
    preposition, word = verb.head.lower, verb.head.head.lemma.lower()
    status = Stance(False, outer.modality, outer.speaker)
    if verb.head.has_child("advmod", ("instead", "rather")) or preposition in ("without", "instead", "against"):
        return status.under("false")
    if preposition in ("after", "since", "despite", "following") and outer.modality != "actual":
        return status if verb.head.head.child("aux") and outer.modality == "planned" else PLAIN
    if preposition in _FACTIVE_PREPOSITIONS or word in _FACTIVE_GOVERNORS:
        return outer if word in ("succeed", "successful") else status
    if is_finite(verb):
        return Stance(speaker=outer.speaker)
    effect = OVER_VERB.get(word, "possible")
    if preposition == "from" and word in ("keep", "stop", "discourage", "deter"):
        effect = "false"
    negated = outer.negated or verb.head.head.has_child("det", ("no",))
    if negated and effect == "false":  # "did not bar it from selling"
        return status.under("possible")
    return Stance(negated, outer.modality, outer.speaker).under("possible" if effect == "true" else effect)
