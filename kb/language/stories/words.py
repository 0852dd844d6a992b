"""English's closed classes of words."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = words("a an the")
DETERMINERS = ARTICLES | words("this that these those some any no every each all both another either neither several")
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
EVERYONE = words("everyone everybody anyone anybody whoever")
EVERYTHING = words("everything anything")
NOBODY = words("nobody nothing none")
SOMEONE = words("someone somebody something")
QUANTIFIERS = EVERYONE | EVERYTHING | NOBODY | SOMEONE
WH_WORDS = words("who whom whose what which where when why how")

BE = words("be am is are was were been being")
HAVE = words("have has had having")
DO = words("do does did")
MODALS = words("can could may might must shall should will would")
AUXILIARIES = BE | HAVE | DO | MODALS

GOALS = words("to into onto toward towards")
INSIDE = words("in inside within aboard")
LOCATIVES = INSIDE | words("at on upon atop under underneath beneath behind beside near by outside among against over")
SOURCES = words("from off")
WAYS = words("through via across along past around round")
PARTICLES = words("up down out away back off on in over through along round around aside ahead forward")
PREPOSITIONS = (
    GOALS
    | LOCATIVES
    | SOURCES
    | WAYS
    | words(
        "of for with without about after before during since until till between above below as than except opposite"
    )
)
CONJUNCTIONS = words("and or but nor so because although though while whereas if unless yet")
CLOSED = (
    DETERMINERS
    | QUANTIFIERS
    | WH_WORDS
    | AUXILIARIES
    | PREPOSITIONS
    | PARTICLES
    | CONJUNCTIONS
    | words("not there here else 's more hers theirs ours yours")
    | {*POSSESSIVES, *PRONOUNS}
)

# Adverbs are set aside before parsing. So are words in -ly that WordNet knows only as adverbs.
ADVERBS = words(
    "then now just still already also too again later afterwards afterward meanwhile however only even ever always "
    "never soon straight very quite rather really instead anyway once twice yet earlier first last next together "
    "perhaps maybe probably possibly often sometimes alone somewhere anywhere everywhere nowhere elsewhere almost "
    "please overnight altogether daily nevertheless therefore thus beforehand anymore much far"
)
PLACE_ADVERBS = words("home upstairs downstairs outside outdoors indoors inside ashore abroad underground backstage")
HEDGES = words("perhaps maybe probably possibly may might could")

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
NUMBERS = {
    **{word: value for value, word in enumerate(f"{_SMALL} seventeen eighteen nineteen".split())},
    **dict(
        zip(
            ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"),
            range(20, 100, 10),
            strict=True,
        )
    ),
    **{"dozen": 12, "hundred": 100, "thousand": 1000},
}

ABBREVIATED_TITLES = words("mr mrs ms mx dr prof sgt capt lt col gen rev st insp det supt fr")
MALE = words(
    "mr sir lord king prince uncle father dad daddy papa grandpa grandad granddad grandfather brother son boy man "
    "husband nephew grandson gentleman monsieur duke waiter policeman postman fisherman"
)
FEMALE = words(
    "mrs ms miss madame madam dame lady queen princess aunt auntie aunty mother mum mom mummy mama grandma granny gran "
    "nana grandmother sister daughter girl woman wife niece granddaughter duchess waitress witch hen"
)
DURATIONS = words("second minute hour day night week month year while")
PLAIN_PAST = words("put set cut hit let shut split spread cast read quit hurt cost bet burst shed thrust come run")
COMPASS = words("north south east west northeast northwest southeast southwest")
TITLES = ABBREVIATED_TITLES | MALE | FEMALE
HONORIFICS = ABBREVIATED_TITLES | {"miss"}
RELATIVES = words("who which that whom")
MARKERS = CONJUNCTIONS | WH_WORDS | words("after before since until till as that once without")  # that open a clause
BREAKS = words(", ; : ( ) - — –")
