"""What the words of a proper name say of it, with no document around it."""

from collections.abc import Iterator
from functools import lru_cache

from kb.language.lexicon import gazetteer
from kb.language.lexicon.gazetteer import BODY_NOUNS, NAME_PARTICLES, ORGANISATION_WORDS, TRADE_WORDS
from kb.language.lexicon.genders import gender_of_name
from kb.language.lexicon.proper import GROUP, PLACE, ProperNames
from kb.language.lexicon.words import COMPASS, HONORIFICS, TITLES, wordset
from reasoning.gathering.spellings import EntityKind, Person, Reason, Shape
from reasoning.names import HONORIFICS as ADDRESSES
from reasoning.names import LINKING_WORDS, entity_key

MOST_GIVEN_NAMES = 3
LONGEST_PLACE = 3  # words

_GENERATIONS = wordset("jr sr ii iii iv")
_TITLES = TITLES | HONORIFICS | ADDRESSES
_OFFICES = wordset("department ministry")  # whose "Department of Trade" is their "Trade Department"
_BODIES = BODY_NOUNS | wordset("senate congress parliament treasury navy army")
_IMPERSONAL = ORGANISATION_WORDS | _BODIES
_NOT_IN_FIRMS = _BODIES - TRADE_WORDS - {"bank"} | COMPASS
_FIRM_ENDINGS = TRADE_WORDS | gazetteer.FIRM_ENDINGS | gazetteer.COMPANY_NOUNS
_SPELLINGS = {"organisation": "organization", "defence": "defense", "centre": "center"}
_SPELLINGS |= {american: british for british, american in _SPELLINGS.items()}


class Shapes:
    def __init__(self, proper: ProperNames) -> None:
        self.proper = proper
        self.of = lru_cache(50_000)(self._shape)
        self._place = lru_cache(50_000)(self._place_key)

    def _shape(self, key: str) -> Shape:
        words = key.split() or [key]
        kind = self._kind(key, words)
        is_body = kind == "organisation" and not _BODIES.isdisjoint(words)
        cut = self._place_length(words) if is_body else 0
        owner, unowned = (self._place(" ".join(words[:cut])), " ".join(words[cut:])) if cut else (None, None)
        variants: dict[str, Reason] = dict.fromkeys(self._wordings(words, cut), "wording")
        variants |= dict.fromkeys(self.proper.synonyms(key), "synonym")
        variants.pop(key, None)
        person = None if kind or self._opens_with_place(words) else _person(words)
        firm = words[-1] in _FIRM_ENDINGS
        starts = () if kind == "place" else tuple(self._starts(words))
        body = is_body and not cut and len(words) > 1
        known, plain = bool(self.proper.senses(key)), self.proper.is_plain(key) or bool(self._place(key))
        return Shape(kind, variants, person, firm, starts, body, owner, unowned, known, plain)

    def _kind(self, key: str, words: list[str]) -> EntityKind | None:
        meaning = self.proper.meaning(key)
        if self.proper.is_place(key) or (meaning and meaning.category == PLACE):
            return "place"
        if meaning and meaning.category == GROUP:
            return "organisation"
        if len(words) < 2 or ((title := _last_title(words)) >= 0 and _IMPERSONAL.isdisjoint(words[title + 1 :])):
            return None
        is_firm = words[-1] in gazetteer.FIRM_ENDINGS or words[-1] in _BODIES
        return "organisation" if is_firm or not ORGANISATION_WORDS.isdisjoint(words) else None

    def _opens_with_place(self, words: list[str]) -> bool:
        """As "US Open" does, and "Virginia Wade" and "US Speaker Ann Lee" do not."""
        if len(words) < 2 or not self._place(words[0]) or _last_title(words) >= 0:
            return False
        return len(words[0]) < 3 or not gender_of_name(words[0])

    def _place_key(self, key: str) -> str | None:
        """The same for a place's names and its adjective."""
        place = self.proper.place(key)
        return entity_key(place.words[0]) if place else key if self.proper.is_place(key) else None

    def _place_length(self, words: list[str]) -> int:
        """How many words at the start name a place, and leave a name."""
        sizes = range(min(LONGEST_PLACE, len(words) - 2), 0, -1)
        return next((n for n in sizes if words[n] not in LINKING_WORDS and self._place(" ".join(words[:n]))), 0)

    def _wordings(self, words: list[str], cut: int) -> Iterator[str]:
        """In British and American spelling, with each name of its place, and with an office's name turned round."""
        place, rest = " ".join(words[:cut]), words[cut:]
        orders = [rest]
        if len(rest) > 2 and rest[0] in _OFFICES and rest[1] == "of":
            orders.append([*rest[2:], rest[0]])
        elif len(rest) > 1 and rest[-1] in _OFFICES and rest[0] not in _OFFICES:
            orders.append([rest[-1], "of", *rest[:-1]])
        orders += [[_SPELLINGS.get(word, word) for word in order] for order in orders if len(order) > 1]
        places = [place, *self.proper.synonyms(place)] if cut else [place]
        return (" ".join((name, *order)).strip() for name in places for order in orders)

    def _starts(self, words: list[str]) -> Iterator[str]:
        """What follows may not name a place or a body: "Acme Canada" and "Acme Foundation" are not Acme."""
        for cut in range(len(words) - 1, 0, -1):
            dropped, start = words[cut], " ".join(words[:cut])
            if dropped in _NOT_IN_FIRMS or dropped.isdigit() or self._place(dropped):
                return
            if cut + 1 < len(words) and self.proper.is_place(f"{dropped} {words[cut + 1]}"):
                return
            whole = words[cut - 1] not in LINKING_WORDS and dropped not in ("of", "for")
            if whole and start not in ORGANISATION_WORDS and not self._place(start):
                yield start


def _last_title(words: list[str]) -> int:
    """Any noun for a person is a title before a full name, and only an office before a surname: "Marine Le Pen"."""
    for at in range(len(words) - 2, -1, -1):
        if words[at] in _TITLES:
            return at
        is_full = len(words) - at - (words[-1] in _GENERATIONS) > 2 and words[at + 1] not in NAME_PARTICLES
        if is_full and len(words[at]) > 1 and gazetteer.may_be_person(words[at]):
            return at
    return -1


def _person(words: list[str]) -> Person | None:
    own = words[_last_title(words) + 1 :]
    if not all(word.isalpha() and word not in LINKING_WORDS for word in own) or own[0] in COMPASS:
        return None
    cut = max(len(own) - 1 - (own[-1] in _GENERATIONS), 0)
    while cut and own[cut - 1] in NAME_PARTICLES and (cut > 1 or own[0] != "al"):  # not Al Gore's
        cut -= 1
    if cut > MOST_GIVEN_NAMES or len(own[-1]) < 2:
        return None
    return Person(tuple(own[:cut]), " ".join(own[cut:]), len(own) < len(words))
