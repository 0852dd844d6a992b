"""English's classes of words, in lower case. Verbs and nouns are lemmas."""

from reasoning import names


def wordset(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = wordset("a an the")
DETERMINERS = ARTICLES | wordset("this that these those some any no every each all both another either neither several")
POSSESSIVES = {"my": "i", "your": "you", "his": "he", "her": "she", "its": "it", "our": "we", "their": "they"}
OWNED = {"mine": "i", "yours": "you", "hers": "she", "ours": "we", "theirs": "they"}
PRONOUNS = {
    **dict.fromkeys(("i", "me", "myself"), "i"),
    **dict.fromkeys(("we", "us", "ourselves"), "we"),
    **dict.fromkeys(("you", "yourself"), "you"),
    **dict.fromkeys(("he", "him", "himself"), "he"),
    **dict.fromkeys(("she", "her", "herself"), "she"),
    **dict.fromkeys(("it", "itself"), "it"),
    **dict.fromkeys(("they", "them", "themselves"), "they"),
}
EVERYONE = wordset("everyone everybody anyone anybody whoever")
EVERYTHING = wordset("everything anything")
NOBODY = wordset("nobody nothing none")
SOMEONE = wordset("someone somebody something")
QUANTIFIERS = EVERYONE | EVERYTHING | NOBODY | SOMEONE
WH_WORDS = wordset("who whom whose what which where when why how")

BE = wordset("be am is are was were been being")
HAVE = wordset("have has had having")
DO = wordset("do does did")
MODALS = wordset("can could may might must shall should will would")
AUXILIARIES = BE | HAVE | DO | MODALS

GOALS = wordset("to into onto toward towards")
INSIDE = wordset("in inside within aboard")
LOCATIVES = INSIDE | wordset(
    "at on upon atop under underneath beneath behind beside near by outside among against over"
)
SOURCES = wordset("from off")
WAYS = wordset("through via across along past around round")
PARTICLES = wordset("up down out away back off on in over through along round around aside ahead forward")
PREPOSITIONS = (
    GOALS
    | LOCATIVES
    | SOURCES
    | WAYS
    | wordset(
        "of for with without about after before during since until till between above below as than except opposite"
    )
)
CONJUNCTIONS = wordset("and or but nor so because although though while whereas if unless yet")
CLOSED = (
    DETERMINERS
    | QUANTIFIERS
    | WH_WORDS
    | AUXILIARIES
    | PREPOSITIONS
    | PARTICLES
    | CONJUNCTIONS
    | wordset("not there here else 's more hers theirs ours yours")
    | {*POSSESSIVES, *PRONOUNS}
)

# Adverbs are set aside before parsing. So are words in -ly that WordNet knows only as adverbs.
ADVERBS = wordset(
    "then now just still already also too again later afterwards afterward meanwhile however only even ever always "
    "never soon straight very quite rather really instead anyway once twice yet earlier first last next together "
    "perhaps maybe probably possibly often sometimes alone somewhere anywhere everywhere nowhere elsewhere almost "
    "please overnight altogether daily nevertheless therefore thus beforehand anymore much far"
)
PLACE_ADVERBS = wordset("home upstairs downstairs outside outdoors indoors inside ashore abroad underground backstage")
HEDGES = wordset("perhaps maybe probably possibly may might could")

ABBREVIATED_TITLES = wordset("mr mrs ms mx dr prof sgt capt lt col gen rev st insp det supt fr")
MALE = wordset(
    "mr sir lord king prince uncle father dad daddy papa grandpa grandad granddad grandfather brother son boy man "
    "husband nephew grandson gentleman monsieur duke waiter policeman postman fisherman spokesman congressman "
    "businessman"
)
FEMALE = wordset(
    "mrs ms miss madame madam dame lady queen princess aunt auntie aunty mother mum mom mummy mama grandma granny gran "
    "nana grandmother sister daughter girl woman wife niece granddaughter duchess waitress witch hen "
    "spokeswoman chairwoman congresswoman businesswoman"
)
DURATIONS = wordset("second minute hour day night week month year while")
PLAIN_PAST = wordset(
    "put set cut hit let shut split spread cast read quit hurt cost bet burst shed thrust come run bid forecast beat "
    "become"
)
COMPASS = wordset("north south east west northeast northwest southeast southwest")
FORMS_OF_ADDRESS = ABBREVIATED_TITLES | MALE | FEMALE
HONORIFICS = ABBREVIATED_TITLES | {"miss"}
RELATIVES = wordset("who which that whom")
MARKERS = CONJUNCTIONS | WH_WORDS | wordset("after before since until till as that once without")  # that open a clause
BREAKS = wordset(", ; : ( ) - — –")

# As a question's words are cut: "wo" and "ca" come before "n't".
QUESTION_MODALS = MODALS | {"wo", "ca"}
QUESTION_AUXILIARIES = AUXILIARIES - {"having"} | QUESTION_MODALS
NEGATIONS = wordset("not n't never")
SPECIFIERS = (DETERMINERS - wordset("that no both either neither several")) | {*POSSESSIVES, "'s"}  # open a noun phrase
VERB_PARTICLES = wordset("up down out off over back away together")  # those that seldom govern a noun
LINKS = (PREPOSITIONS - wordset("off past round than opposite except outside")) | wordset(
    "because despite if per whether while"
)
ASPECT_ADVERBS = wordset(
    "also already ever yet still just now currently recently really actually finally first then again"
)
FUNCTION_WORDS = (
    WH_WORDS
    | QUESTION_AUXILIARIES
    | NEGATIONS
    | SPECIFIERS
    | VERB_PARTICLES
    | LINKS
    | SOMEONE
    | ASPECT_ADVERBS - {"first"}
    | PRONOUNS.keys() - {"us"}
    | wordset("and or but that than so there much many anyone anybody anything ' , &")
)
NAME_FILLERS = names.LEGAL_FORMS | names.HONORIFICS | {"and", "of", "the"}
OFFICES = wordset("ceo cfo cto coo president chairman chairwoman minister senator governor secretary mayor")
TIMES = wordset("date day week month quarter year time")

SPEECH_VERBS = wordset(
    """say tell add report note announce state explain confirm disclose warn write argue claim allege assert insist
    maintain contend stress emphasize emphasise acknowledge admit concede comment remark reply respond declare testify
    reveal indicate estimate predict forecast suggest complain deny believe think point reiterate repeat inform
    recall observe conclude caution tweet"""
)
CHANGE_VERBS = wordset(
    """rise fall gain lose drop climb jump slip ease grow surge recover rally decline increase decrease advance soar
    plunge slump tumble dip shrink expand contract improve"""
)
TITLES = wordset(
    """president chairman chairwoman chair vice-president vice-chairman minister secretary governor senator congressman
    congresswoman representative rep sen gov mayor premier chancellor ambassador commissioner director executive
    officer ceo cfo manager treasurer administrator spokesman spokeswoman spokesperson analyst economist official
    chief leader founder co-founder owner judge justice attorney lawyer professor doctor general gen colonel col captain
    capt sergeant sgt lieutenant lt admiral king queen prince princess pope bishop sheikh editor coach partner head
    delegate negotiator trader dealer investor financier banker author"""
)
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTH_NAMES = tuple(
    "january february march april may june july august september october november december".split()  # noqa: SIM905
)
# The number of each month, by its name and its abbreviations.
MONTHS = {"sept": 9, "sept.": 9} | {
    form: number for number, name in enumerate(MONTH_NAMES, 1) for form in (name, name[:3], f"{name[:3]}.")
}
NAMELIKE_MONTHS = wordset("jan april may june august")
SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}  # the first month of each, in the north
DAY_PARTS = {  # the hours that each spans
    "dawn": (5, 7),
    "sunrise": (5, 7),
    "breakfast": (7, 9),
    "morning": (6, 12),
    "noon": (12, 13),
    "midday": (12, 13),
    "lunchtime": (12, 14),
    "lunch": (12, 14),
    "afternoon": (13, 18),
    "teatime": (16, 18),
    "dusk": (18, 20),
    "sunset": (18, 20),
    "evening": (18, 22),
    "dinner": (19, 21),
    "supper": (19, 21),
    "nightfall": (20, 22),
    "bedtime": (21, 23),
    "night": (21, 24),
    "tonight": (19, 24),
    "midnight": (24, 25),
}
DATE_WORDS = frozenset((*MONTHS, *WEEKDAYS))
PERIODS = wordset(
    """today yesterday tomorrow tonight morning afternoon evening night noon midnight minute hour day week weekend
    fortnight month quarter year decade century season spring summer autumn winter ago a.m. p.m. gmt"""
)
MEASURES = wordset("tonne ton barrel bushel ounce gallon litre liter kilo kilogram kg lb acre hectare bpd")
UNITS = MEASURES | wordset(
    """% percent cent dollar euro pound penny pence yen mark franc yuan rupee peso lira lire crown guilder point
    mile kilometre kilometer km metre meter foot inch"""
)

# What news agencies write short, and what else is one word in two spellings.
_SHORT = "mln:million bln:billion bn:billion pct:percent %:percent dlr:dollar dlrs:dollars $:dollar ct:cent cts:cents"
_SHORT += " stg:pounds qtr:quarter 1st:first 2nd:second 3rd:third 4th:fourth tonne:ton tonnes:tons"
SPELLINGS = dict(pair.split(":") for pair in _SHORT.split())
