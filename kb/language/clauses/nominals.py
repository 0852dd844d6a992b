"""Events stated as nouns: "its purchase of the mill"."""

from collections.abc import Mapping

from kb.language.clauses.clause import TreeClause
from kb.language.clauses.context import enclosing
from kb.language.clauses.heads import is_amount, is_time
from kb.language.clauses.implications import MODIFIERS, over_noun
from kb.language.clauses.pairing import crossed
from kb.language.clauses.roles import prepositional
from kb.language.clauses.status import Stance
from kb.language.lexicon.words import wordset
from kb.language.parser.tokens import NAME_TAGS, Token


def _pairs(text: str) -> dict[str, str]:
    return {noun: verb or noun for noun, _, verb in (pair.partition(":") for pair in text.split())}


# "X's purchase of Y": X buys, and Y is bought.
_TRANSITIVE = _pairs(
    """purchase acquisition:acquire takeover:take_over buyout:buy_out sale:sell disposal:sell
    disposition:sell divestiture:divest repurchase spinoff:spin_off closure:close shutdown:shut_down appointment:appoint
    dismissal:dismiss arrest assassination:assassinate murder killing:kill kidnapping:kidnap invasion:invade
    seizure:seize annexation:annex bombing:bomb destruction:destroy demolition:demolish launch cancellation:cancel
    suspension:suspend termination:terminate rejection:reject liquidation:liquidate nationalization:nationalize
    nationalisation:nationalise privatization:privatize privatisation:privatise devaluation:devalue ouster:oust"""
)
# "X's resignation" and "the resignation of X": X resigns.
_INTRANSITIVE = _pairs(
    """merger:merge resignation:resign retirement:retire departure:depart arrival:arrive collapse death:die
    explosion:explode eruption:erupt bid"""
)
_OWNER_UNDERGOES = wordset("appointment dismissal arrest assassination murder ouster closure liquidation sale takeover")
_COMPLETING = wordset("complete finish conclude finalize finalise close consummate make")
_UNDERTAKING = _COMPLETING | wordset("announce plan propose consider study seek negotiate drop abandon cancel withdraw")
EVENT_NOUNS = _TRANSITIVE | _INTRANSITIVE


def nominal_clause(noun: Token, clauses: Mapping[Token, TreeClause]) -> TreeClause | None:
    """The event that one of `EVENT_NOUNS` states, if it names who or what took part."""
    verb, _, particle = EVENT_NOUNS[noun.lower.removesuffix("s")].partition("_")
    clause = TreeClause(verb, token=noun, particle=particle or None, nominal=True)
    owners, themes, agents = [], [], []
    for child in noun.children:
        if child.dep == "poss":
            if is_time(child):
                clause.roles.append(("time", child))
            else:
                owners = [child]
        elif child.dep in ("prep", "agent"):
            for role, filler in prepositional(child):
                if role == "of" and not is_time(filler):
                    themes.append(filler)
                elif role == "by" and not is_time(filler) and not is_amount(filler):
                    agents.append(filler)
                else:
                    clause.roles.append((role, filler))
        elif child.dep in ("compound", "nummod", "nmod") and is_amount(child) and not is_time(child):
            clause.roles.append(("amount", child))
    if noun.lower.removesuffix("s") in _INTRANSITIVE:
        clause.subjects = owners or agents or [theme for theme in themes if not is_amount(theme)]
        clause.roles += [("with", theme) for theme in themes[:1] if owners and verb == "merge"]
    elif themes:
        clause.subjects, clause.objects = agents or owners, themes
    elif agents or noun.lower in _OWNER_UNDERGOES:
        clause.subjects, clause.objects = agents, owners
    governor = enclosing(noun, clauses)
    specific = owners or noun.has_child("det", ("the",))
    named = any(each.tag in NAME_TAGS for each in (*clause.subjects, *clause.objects, *(r[1] for r in clause.roles)))
    if not clause.subjects and governor and noun in governor.objects and governor.verb in _UNDERTAKING:
        clause.subjects = crossed(governor.subjects, governor.objects.index(noun))[:]
        clause.implied = () if governor.verb in _COMPLETING else clause.subjects
    described = clause.objects or (clause.subjects and (owners or themes or agents or clause.roles))
    if not described or not (specific or named):
        return None
    clause.negated, clause.modality, clause.speaker = _standing(noun, governor)
    return clause


def _standing(noun: Token, governor: TreeClause | None) -> Stance:
    """A noun does not say whether its event happened, so it is actual only where the words around it show that."""
    outer = Stance(governor.negated, governor.modality, governor.speaker) if governor else Stance()
    plain = Stance(speaker=outer.speaker)
    if noun.lower == "bid" and noun.child("poss"):
        return plain  # a bid was made, even if it then failed
    for child in noun.children:
        if child.lower in MODIFIERS:
            return plain.under(MODIFIERS[child.lower])
        if child.lower == "no":
            return plain.under("false")
    while noun.dep == "conj":
        noun = noun.head
    preposition = noun.head.lower if noun.dep == "pobj" else None
    above = noun.head.head if preposition else noun.head
    if preposition in ("since", "after", "following", "despite"):
        return plain.under("planned") if outer.modality != "actual" and preposition != "since" else plain
    if above.lemma == "be" and (predicate := above.child("acomp")):  # "is subject to approval"
        above = predicate
    effect = over_noun(above)
    if noun.dep == "nsubj" and effect and effect != "true" and above.child("dobj", "ccomp"):
        effect = None  # in "the sale prevented a loss", it is the loss that did not happen
    if effect == "true" or (effect == "false" and not outer.negated):
        return outer.under(effect)
    if effect:
        return plain.under("planned" if effect == "false" else effect)
    if outer.modality != "actual":
        return plain.under(outer.modality)
    presupposed = noun.child("poss") or (governor is not None and governor.token.tag in ("VBD", "VBN"))
    return (
        plain
        if presupposed and not outer.negated and not noun.has_child("det", ("a", "an"))
        else plain.under("possible")
    )
