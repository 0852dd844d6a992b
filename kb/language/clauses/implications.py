"""What a word implies about an event stated under it: "managed to", "failed to", "plans to", "denied that"."""

from typing import Literal

from kb.language.lexicon.words import wordset
from kb.language.parser.tokens import Token

Effect = Literal["true", "false", "planned", "possible", "conditional", "denied", "disputed"]


def _table(**words: str) -> dict[str, Effect]:
    return {word: effect for effect, listed in words.items() for word in wordset(listed)}  # type: ignore[misc]


# Over an infinitive or a gerund. Any word not listed leaves it merely possible.
OVER_VERB = _table(
    true="""manage begin start continue resume keep finish complete happen help force compel cause lead get come prove
    go turn end remain stay stand sit spend admit acknowledge regret remember recall enjoy report announce bother dare
    succeed make see hear watch find catch leave use be become first second third last only latest glad pleased happy
    proud sorry sad surprised lucky quick slow success""",
    false="""fail refuse decline neglect forget omit avoid stop cease quit prevent block bar ban prohibit forbid refrain
    unable unwilling failure refusal inability pretend escape""",
    planned="""talk negotiation plan intend aim agree decide offer propose schedule expect seek want try attempt
    prepare promise pledge vow vote resolve undertake commit contract arrange choose opt elect move look set slate due
    about poise ready intention intent agreement decision proposal bid effort deal accord pact commitment letter order
    sign approve authorize authorise approval program programme apply file threaten negotiate hope wish""",
    possible="consider suggest recommend discuss favor favour risk contemplate oppose imagine weigh explore study",
    denied="deny denial",
    disputed="claim allege say rumor rumour believe think suspect accuse charge purport repute",
)

# Over a finite clause. Any word not listed leaves it as it is.
OVER_CLAUSE = _table(
    false="pretend",
    planned="plan propose intend promise pledge vow proposal want order",
    possible="""believe think expect hope fear predict forecast project suggest doubt speculate assume suppose imagine
    wish dream wonder ask demand request recommend urge require ensure guess bet worry anticipate presume seem appear
    possible likely unlikely probable doubtful unclear uncertain afraid hopeful confident optimistic concerned worried
    possibility chance risk speculation expectation belief concern suggestion idea theory assumption prospect threat
    likelihood view hypothesis prediction danger impression notion condition presumption""",
    denied="deny refute dismiss reject denial untrue false",
    disputed="""claim allege accuse charge contend dispute rumor rumour suspect allegation accusation suspicion
    contention assertion""",
)

# Over an event stated as a noun. Under any word not listed, it shares the status of that word's own clause.
_OVER_NOUN = _table(
    true="complete finish conclude finalize finalise close consummate make launch follow announce confirm report",
    false="""cancel abandon block halt prevent stop drop scrap terminate withdraw reject veto bar ban prohibit forbid
    avoid avert refuse rescind fail collapse""",
    planned="""plan propose approve authorize authorise agree seek schedule negotiate postpone delay suspend defer await
    expect recommend order clear vote arrange prepare finance fund facilitate permit allow oppose support back favor
    favour demand urge request require pursue subject proposal approval agreement offer bid talk negotiation intent
    contract accord pact deal tender need application call ask press push pressure lobby campaign
    petition want hope wait""",
    possible="""consider discuss study explore weigh mull contemplate examine review investigate fear predict forecast
    threaten risk include involve lead possibility option prospect chance speculation discussion interest interested
    threat""",
    denied="deny denial",
    disputed="allege accuse charge suspect claim dispute rumor rumour allegation",
)
_REPORTS = wordset("report news fact announcement statement evidence sign story")
_ALLEGING = wordset("make bring file raise level lodge submit receive hear face deny reject dismiss drop pay settle")
_PHRASAL = {("call", "off"), ("fall", "through"), ("turn", "down"), ("rule", "out"), ("break", "off")}


def states_content(verb: Token) -> bool:
    """Whether a clause that the parser calls relative spells out its noun, as in "reports that Acme bought it"."""
    noun = verb.head.lemma.lower()
    if verb.dep != "relcl" or not verb.children:
        return False
    if (that := verb.children[0]).lower != "that":
        return OVER_CLAUSE.get(noun) == "disputed" and _is_bare_content(verb)
    others = [child.dep for child in verb.children[1:]]
    complete = "nsubjpass" in others or ("nsubj" in others and (that.dep == "mark" or "dobj" in others))
    return complete and (noun in OVER_CLAUSE or noun in _REPORTS)


def _is_bare_content(verb: Token) -> bool:
    """With no article and no "that": "on charges Acme interfered with it", but not "on charges Acme brought in May"."""
    noun, first = verb.head, verb.children[0]
    bare = noun.dep == "pobj" and not noun.child("det", "poss") and first.dep == "nsubj" and first.tag[:1] != "W"
    return bare and bool(verb.child("dobj") or (verb.child("prep") and verb.lemma not in _ALLEGING))


def calls_off(verb: Token) -> bool:
    return any((verb.lemma, child.lower) in _PHRASAL for child in verb.children)


def over_noun(word: Token) -> Effect | None:
    """What a verb, adjective or noun implies about an event noun under it."""
    return "false" if calls_off(word) else _OVER_NOUN.get(word.lemma.lower())


# Adverbs on a verb, and adjectives on a noun.
MODIFIERS = _table(
    true="recent previous earlier completed successful",
    false="failed aborted abortive abandoned cancelled canceled unsuccessful unsuccessfully attempted",
    planned="planned proposed pending intended expected scheduled upcoming forthcoming impending imminent agreed",
    possible="""possible potential prospective future eventual likely probable any probably possibly perhaps maybe
    potentially presumably hopefully""",
    disputed="alleged rumored rumoured reported suspected supposed allegedly reportedly supposedly purportedly",
)
