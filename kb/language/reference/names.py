"""The proper names in a sentence, each apart from the title before it."""

import re
from collections.abc import Container, Iterator
from functools import lru_cache
from itertools import takewhile
from typing import Literal, NamedTuple

from kb.language.clauses.heads import is_time
from kb.language.lexicon import gazetteer
from kb.language.lexicon.gazetteer import BODY_NOUNS, ORGANISATION_WORDS, PLACE_ENDINGS, PLACES, TRADE_WORDS
from kb.language.lexicon.genders import Gender, gender_of_name, is_surname
from kb.language.lexicon.words import COMPASS, MONTHS, NAMELIKE_MONTHS, TITLES, WEEKDAYS, wordset
from kb.language.parser.tokens import NAME_TAGS, ParsedSentence, Token
from reasoning.names import HONORIFICS, LEGAL_FORMS, common_key, entity_key

ReferentKind = Literal["person", "organisation", "place", "thing", "group"]

LONGEST_NAME = 12  # tokens
_MODIFIERS = wordset("compound nmod amod nummod")
_NOT_NAMES = (
    frozenset(MONTHS) | TITLES | HONORIFICS | LEGAL_FORMS | BODY_NOUNS | gazetteer.COMPANY_NOUNS | frozenset(WEEKDAYS)
)
# What only people and organisations do, and the common nouns that can do it with no article.
DELIBERATE = wordset(
    """say tell announce deny claim agree plan intend decide refuse buy purchase acquire sell own hire appoint name sue
    sign pay borrow lend bid launch found manage want try"""
)
_COLLECTIVES = wordset("management government staff industry labor labour leadership parliament security legend")
_CURRENCIES = wordset("dlr dlrs dollars cts pct")  # "5 U.S. Dlrs"
_NAMELIKE_TITLES = wordset("general king queen prince head justice chief executive")  # "General Dynamics"
_PORTFOLIO_TITLES = wordset("minister secretary general officer")  # "Oil Minister" names no employer
_COUNTER = re.compile(r"\d+ of \d+")  # "Page 2 of 9" and "Photo 3 of 40" name nothing

key_of = lru_cache(50_000)(entity_key)
common_key_of = lru_cache(50_000)(common_key)


class Name(NamedTuple):
    text: str
    first: int  # token indexes, both included
    last: int
    kind: ReferentKind | None  # None where the name alone does not tell
    gender: Gender | None = None
    title: Token | None = None  # "chairman" in "Acme chairman Ann Lee"


def find_names(sentence: ParsedSentence, known: Container[str]) -> Iterator[Name]:
    """In text order. A capital at the start of a sentence needs the tagger's word for it, or a `known` key."""
    tokens = sentence.tokens
    done = -1
    for token in [token for token in tokens if not token.text.islower() and token.text[0].isalnum()]:
        if token.i > done and (token.pos == "PROPN" or _is_mistagged(token, tokens, known)):
            first, done = _extend_left(tokens, token, done), _extend_right(sentence, token, known)
            if not (tokens[done].tag == "CD" and _COUNTER.match(sentence.text, tokens[done].start)):
                yield from _split_title(sentence, first, done)


def _bare(token: Token) -> str:
    return token.lower.replace(".", "")


def _is_mistagged(token: Token, tokens: list[Token], known: Container[str]) -> bool:
    """Whether a capitalised word is a name, though not tagged as one."""
    if not token.text[0].isupper() or len(token.text) < 2:
        return False
    if token.tag not in ("NN", "NNS"):
        is_noun = token.dep in ("nsubj", "nsubjpass", "poss") and token.tag in ("JJ", "RB", "FW", "VB", "VBD", "VBN")
        return is_noun and (token.lower in known or token.tag[0] == "V")
    if token.i and tokens[token.i - 1].text[0].isalnum():
        return token.dep != "compound"
    if token.lower in known or _opens_longer_name(token, tokens):
        return True
    bare = (
        token.tag == "NN"
        and not is_time(token)
        and token.i < token.head.i
        and not token.child("prep", "amod", "compound")
    )
    acts = token.dep == "poss" or token.head.lemma in DELIBERATE
    return bare and acts and token.pos != "PRON" and token.lower not in _COLLECTIVES


def _opens_longer_name(token: Token, tokens: list[Token]) -> bool:
    """The tagger takes for a common noun the first word of "Marks and Spencer is" or "Chapter 11 protects"."""
    rest = tokens[token.i + 1 : token.i + 3]
    if len(rest) < 2 or token.lower in _COLLECTIVES:
        return False
    if rest[0].dep == "nummod":
        return token.dep == "nsubj" and _is_numbered(token, rest[0])
    joined = rest[0].lower in ("and", "&") and rest[1].pos == "PROPN"
    return joined and (_acts_as_one(token) or (token.tag == "NN" and _ends_as_firm(tokens, rest[1])))


def _extend_left(tokens: list[Token], token: Token, done: int) -> int:
    """Take in capitalised modifiers that the tagger missed, as in "Consolidated Mines"."""
    first = token.i
    while first - 1 > done and token.i - first < 3:
        before = tokens[first - 1]
        if before.text.isdigit() and before.dep == "nummod" and _bare(before.head) in LEGAL_FORMS:
            return before.i  # "215 Holding Co"
        if not before.text[0].isupper() or (before.dep not in _MODIFIERS and _bare(token) not in LEGAL_FORMS):
            break
        if before.i == 0 and (before.lower in ("former", "yesterday", "earlier", "both") or before.dep == "nummod"):
            break
        first -= 1
    return first


def _extend_right(sentence: ParsedSentence, token: Token, known: Container[str]) -> int:
    tokens, last = sentence.tokens, token
    while last.i + 1 < len(tokens) and last.i - token.i < LONGEST_NAME:
        following = tokens[last.i + 1]
        if following.text == last.text and last is not token:
            break  # a heading runs into its text: "Photos: Ann Lee Lee waves"
        if _continues(last, following):
            last = following
        elif following.dep == "nummod" and _is_numbered(last, following):
            return following.i
        elif last.i + 2 < len(tokens) and (
            _links(sentence, last, following, tokens[last.i + 2])
            or (following.lower == "and" and _is_partnership(sentence, token, last, known))
        ):
            last = tokens[last.i + 2]
        else:
            break
    return last.i


def _continues(left: Token, right: Token) -> bool:
    """Whether two neighbours are one name. They are not in "sold Acme Beta's mill" or "told Acme Monday"."""
    if (
        not (right.text[0].isupper() or right.lower in ("plc", "co", "inc", "ltd", "corp"))
        or right.start - left.end > 1
    ):
        return False
    if _bare(right) in LEGAL_FORMS:
        return True
    if right.lower in WEEKDAYS or (right.lower in MONTHS and left.head is not right) or right.tag[:1] not in "NJFXV":
        return False
    if _bare(left) in LEGAL_FORMS and left.i:
        return right.lower in TITLES or right.lower in ("vice", "group", "holdings")
    return left.dep in _MODIFIERS or right.head is left or right.lower in ORGANISATION_WORDS


def _is_numbered(name: Token, number: Token) -> bool:
    """Whether a number ends a name, as in "Chapter 11" and "Apollo 13"."""
    word = _bare(name)
    dated = name.lower in MONTHS or word in WEEKDAYS
    counted = word in LEGAL_FORMS or word in _CURRENCIES or bool(number.children)
    return number.head is name and number.text.isdigit() and number.start == name.end + 1 and not (dated or counted)


def _links(sentence: ParsedSentence, left: Token, link: Token, right: Token) -> bool:
    if not right.text[0].isupper():
        return False
    if link.text in ("-", "/"):
        return left.end == link.start and link.end == right.start
    if link.lower == "and":
        return _is_one_firm(sentence, left, right)
    if link.lower in ("of", "for"):
        closed = (
            _bare(left) not in LEGAL_FORMS
            and left.lower in ORGANISATION_WORDS
            and _ends_as_firm(sentence.tokens, right)
        )
        return (
            closed or left.lower in gazetteer.LINKING_NOUNS or (_bare(left) in LEGAL_FORMS and right.lower == "america")
        )
    if link.text == ",":
        rest = [_bare(token) for token in sentence.tokens[right.i + 1 : right.i + 3]]
        partners = rest in (["and", "co"], ["&", "co"]) and not left.child("compound")  # "Goldman, Sachs and Co"
        return partners or _bare(right) in ("inc", "ltd", "llc", "jr")
    return link.text == "&" or (link.text in gazetteer.NAME_PARTICLES and right.tag in NAME_TAGS)


def _is_one_firm(sentence: ParsedSentence, left: Token, right: Token) -> bool:
    """Whether "and" is inside a name, as in "Acme Oil and Gas Co", or between two."""
    if _bare(left) in LEGAL_FORMS or left.lower in BODY_NOUNS - TRADE_WORDS:
        return False
    if _bare(right) in LEGAL_FORMS or right.lower in ("sons", "partners", "associates"):
        return True
    after = sentence.tokens[right.i + 1 : right.i + 6]
    closed = bool(after) and (_bare(after[0]) in LEGAL_FORMS or after[0].lower in BODY_NOUNS)
    if left.lower in TRADE_WORDS and (closed or right.lower in TRADE_WORDS):
        return True
    rest = [token.lower for token in after if not token.text[0].isupper()]
    return closed and left.lower not in PLACES and rest[:2] == ["said", "it"]


def _is_partnership(sentence: ParsedSentence, first: Token, left: Token, known: Container[str]) -> bool:
    """Whether the "and" after `left` is inside one name, by what the document says of it: "Harper and Row"."""
    right = sentence.tokens[left.i + 2]
    if not right.text[0].isupper() or _bare(left) in LEGAL_FORMS:
        return False
    if key_of(sentence.span(first, right)) in known:
        return True
    pair = first is left and right.head is left and right.dep == "conj" and not right.child("compound", "nmod")
    if pair and left.lower not in known and (right.text == left.text or _acts_as_one(left)):
        return True
    return _shares_legal_form(sentence, first, left, known)


def _acts_as_one(subject: Token) -> bool:
    """Whether a subject and its one conjunct take a singular verb, or speak of themselves as "it"."""
    verb = subject.head
    if subject.dep not in ("nsubj", "nsubjpass") or len(subject.conjuncts()) != 2 or subject.child("preconj"):
        return False
    finite = verb.child("aux", "auxpass") or verb
    return finite.tag == "VBZ" or finite.lower == "was" or _says_it_acts(verb)


def _shares_legal_form(sentence: ParsedSentence, first: Token, left: Token, known: Container[str]) -> bool:
    """A text that writes "Inc" gives it to each firm that it first names, so "Rogers and Cowan Inc" is one."""
    before = [_bare(token) for token in sentence.tokens[max(first.i - 1, 0) : left.i + 1]]
    key = key_of(sentence.span(first, left))
    if LEGAL_FORMS.intersection(before) or {",", "between"} & {before[0]} or key in known or key in PLACES:
        return False
    return left.lower not in BODY_NOUNS and _ends_as_firm(sentence.tokens, sentence.tokens[left.i + 2])


def _ends_as_firm(tokens: list[Token], first: Token) -> bool:
    rest = takewhile(lambda token: token.text[0].isupper(), tokens[first.i : first.i + 4])
    return any(_bare(token) in LEGAL_FORMS for token in rest)


def _split_title(sentence: ParsedSentence, first: int, last: int) -> Iterator[Name]:
    """ "Acme Chairman Ann Lee" holds two names, and "Oil Minister" none."""
    tokens = sentence.tokens
    first += tokens[first].lower in (*WEEKDAYS, "the") and first < last
    words = [_bare(token) for token in tokens[first : last + 1]]
    person = words[0] in NAMELIKE_MONTHS and not is_time(tokens[first])
    if (len(words) == 1 and words[0] in _NOT_NAMES and not person) or words[-1] in _CURRENCIES:
        return
    marks = [i for i, word in enumerate(words) if word in TITLES or word in HONORIFICS]
    if not marks or not _is_title(words, marks[-1]):
        before = tokens[first - 1]
        titled = first > 0 and before.lower in TITLES and before.dep in _MODIFIERS
        yield _name(sentence, first, last, before if titled else None)
        return
    title = tokens[first + marks[-1]]
    employer = words[: marks[0]]
    while employer and employer[-1] in ("vice", "deputy", "senior", "managing", "assistant", "acting", "-", "former"):
        employer.pop()
    if employer and (words[marks[-1]] not in _PORTFOLIO_TITLES or employer[-1] in LEGAL_FORMS or "chief" in words):
        yield _name(sentence, first, first + len(employer) - 1, None)
    if title.i < last:
        name = _name(sentence, title.i + 1, last, title if _bare(title) in TITLES else None)
        yield name._replace(kind="person", gender=gender_of_name(_bare(title)) or name.gender)


def _is_title(words: list[str], index: int) -> bool:
    rest = words[index + 1 :]
    if not ORGANISATION_WORDS.isdisjoint(rest) or (rest and (rest[0] == "and" or not rest[0].isalnum())):
        return False
    if words[index] not in _NAMELIKE_TITLES:
        return True
    titled = index > 0 and words[index - 1] in TITLES
    return titled or (index + 1 < len(words) and gender_of_name(words[index + 1]) is not None)


def _name(sentence: ParsedSentence, first: int, last: int, title: Token | None) -> Name:
    tokens = sentence.tokens
    text = sentence.span(tokens[first], tokens[last])
    if sentence.text.startswith(".", tokens[last].end) and "." in tokens[last].text:
        text += "."  # "U.S." at the end of a sentence
    if mark := _shop_mark(tokens, first, last):
        return Name(text + mark.text, first, last, "organisation" if tokens[last].dep == "nsubj" else None)
    is_firm = first < last and tokens[last].lower in gazetteer.FIRM_ENDINGS
    if is_firm or not ORGANISATION_WORDS.isdisjoint(map(_bare, tokens[first : last + 1])):
        return Name(text, first, last, "organisation")
    if not title and key_of(text) in PLACES:
        return Name(text, first, last, "place")
    gender = None if is_surname(tokens[first].lower) else gender_of_name(tokens[first].lower)  # "Morgan Stanley"
    if title or (gender and not _is_impersonal(tokens[first], tokens[last])):
        return Name(text, first, last, "person", gender, title)
    return Name(text, first, last, None)


def _shop_mark(tokens: list[Token], first: int, last: int) -> Token | None:
    """The "'s" of a name that owns nothing in its sentence: "Macy's said", "sued Kohl's", but not "stayed at Ann's"."""
    name, following = tokens[last], tokens[last + 1 : last + 3]
    if first < last or not following or following[0].tag != "POS" or following[0].lower[1:] != "s":
        return None
    elliptic = name.child("det") or following[-1].tag in ("$", "CD") or name.head.lemma == "be"  # "Bo's was higher"
    if elliptic or following[-1].tag == "VBG":  # "Bo's going"
        return None
    personal = gender_of_name(name.lower) or key_of(name.text) in PLACES
    return following[0] if name.dep == "nsubj" or (name.dep in ("dobj", "pobj") and not personal) else None


def _is_impersonal(first: Token, last: Token) -> bool:
    """Whether a given name starts no person's name: "the North Sea", "Sara Lee said it bought the mill"."""
    if first.lower in COMPASS or first.lower in MONTHS or (first is not last and last.lower in PLACE_ENDINGS):
        return True
    if any(child.dep == "det" and child.i == first.i - 1 for child in (*last.children, *last.head.children)):
        return True
    return last.dep == "nsubj" and first is not last and _says_it_acts(last.head)


def _says_it_acts(verb: Token) -> bool:
    said = verb.child("ccomp")
    return said is not None and said.lemma in DELIBERATE and said.has_child("nsubj", ("it",))
