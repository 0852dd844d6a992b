"""Verbs as reports use them. WordNet counted its senses in fiction and essays, where "rise" is what the sun does."""

import re

from kb.language.lexicon.words import wordset


def _groups(*lines: str) -> list[tuple[str, ...]]:
    return [tuple(line.split(", ")) for line in lines]


BUY, SELL, RISE, FALL, RAISE, LOWER, OWN, LEND, APPOINT, LEAD, MERGE, HIRE = _MAIN = _groups(
    "buy, purchase, take over, buy out, buy up",
    "sell, divest, sell off",
    "rise, increase, grow, climb, go up, jump, surge, soar, expand, widen, gain, advance",
    "fall, drop, decline, decrease, go down, ease, slip, shrink, plunge, narrow, dip, slow",
    "raise, increase, lift, boost, hike, put up, up",
    "cut, reduce, lower, trim, slash, decrease",
    "own, hold, possess",
    "lend, loan",
    "appoint, name, elect, pick, nominate, choose, select",
    "lead, head, run",
    "merge, combine, amalgamate",
    "hire, recruit",
)
SYNONYMS = _MAIN + _groups(
    "approve, authorize, authorise, clear, okay, endorse, back, support, pass",
    "reject, turn down, refuse, spurn, rebuff, dismiss, defeat, veto, block, oppose, throw out",
    "close, shut, shut down, close down",
    "start, begin, commence, launch",
    "resume, restart, reopen",
    "halt, stop, suspend, omit",
    "cancel, rescind, terminate, scrap, abandon, call off, withdraw, drop",
    "form, establish, set up, create, found",
    "damage, hurt, harm, hit, dent, affect",
    "ban, outlaw, prohibit, bar",
    "examine, review, study, investigate, probe",
    "urge, advise, recommend, call",
    "ask, request, urge",
    "resign, quit, step down",
    "fire, dismiss, sack, oust",
    "succeed, replace",
    "delay, postpone, defer",
    "expect, forecast, predict, see, anticipate, project",
    "export, ship",
    "get, receive, obtain",
    "bid, offer",
    "complete, finish, conclude",
    "find, discover, detect",
    "build, construct",
    "say, state, tell",
    "talk, discuss, negotiate",
)
OPPOSITES = [("approve", "reject"), ("accept", "reject"), ("rise", "fall"), ("raise", "cut"), ("win", "lose")]

CANCELLING = frozenset(
    (*next(each for each in SYNONYMS if "cancel" in each), "end", "break off", "collapse", "fall through", "walk away")
)
CANCELLING_HEADS = frozenset(verb.split()[0] for verb in CANCELLING)  # as stored, without their particles
UNDERTAKINGS = wordset(
    "deal plan offer bid proposal agreement talk talks negotiation letter accord pact contract attempt transaction"
)
# Until these are finished, nothing has changed.
CULMINATING = frozenset((*BUY, *SELL, *MERGE, "acquire", "build", "construct"))
# Who does it and whom it is done with can change places.
MUTUAL = frozenset((*MERGE, "meet", "marry", "talk", "agree", "team up", "partner", "compete", "be"))

# Nouns that report a verb's event without being derived from it.
NOUNS = {
    "lose": "loss deficit",
    "grow": "growth",
    "earn": "profit income net earnings",
    "sue": "suit lawsuit",
    "own": "subsidiary unit parent stake",
    "lead": "chairman president chief",
    "chair": "chairman chairwoman",
    "pay": "price for",
    "offer": "proposal tender",
    "invest": "stake interest",
    "spend": "cost invest",
    "cause": "because due trigger",
}
DOERS = {
    "buy": "buyer acquirer purchaser",
    "sell": "seller",
    "own": "owner parent",
    "found": "founder",
    "supply": "supplier",
    "make": "maker manufacturer producer",
}
DUTIES = {"chair": "chairman chairwoman chair", "lead": "chairman chairwoman executive ceo president head leader"}
OTHER_OFFICE = re.compile(r"\b(?:former|ex|deputy|vice|assistant)\b", re.I)
SHARES = frozenset({"stake", "share", "stock", "percent", "interest"})
PRICES = wordset(  # "a total of 5 million"
    "price cost value valuation total sum amount excess consideration offer bid payment cash investment proceeds order "
    "transaction deal fee"
)
PORTIONS = SHARES | {"all", "part", "majority", "most", "half", "rest", "asset", "operation"}
PARTS_OF_FIRMS = frozenset({"subsidiary", "unit", "division", "arm", "affiliate"})

# Words that deny, hedge or put off, for a sentence whose events say nothing to the point.
DENIAL = re.compile(
    r"\b(?:not|no|never|neither|nor|without|unable|unlikely|den(?:y|ies|ied)|withh[eo]ld|baseless|untrue|false|yet to"
    r"|(?:fail|reject|defeat|oppos|veto|dismiss|refus|abandon|collaps)(?:e?s|ed|ure)?"
    r"|decided against|ruled out|called off)\b|n['’]t\b",
    re.I,
)
HEDGE = re.compile(
    r"\b(?:may|might|could|would|will|should|if|unless|whether|either|not|never|denie[ds]|alleged|claims?"
    r"|think\w*|doubts?|suspects?|hop(?:es|ed|ing))\b|n['’]t\b"
)
PROSPECT = re.compile(
    r"\b(?:bid|bids|bidding|offers?|offered|propos\w+|plans?|planned|talks|merger|seek\w*|consider\w*|intend\w*|rumou?r\w*)\b",
    re.I,
)


def synonyms(verb: str) -> list[str]:
    """`verb`, and the verbs that share a line with it.

    >>> synonyms("lend")
    ['lend', 'loan']
    """
    return list(dict.fromkeys([verb, *(other for group in SYNONYMS if verb in group for other in group)]))


def opposites(verb: str) -> list[str]:
    pairs = [pair for a, b in OPPOSITES for pair in ((a, b), (b, a))]
    same = synonyms(verb)
    return [word for one, other in pairs if one in same for word in synonyms(other) if word not in same]
