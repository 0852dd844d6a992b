"""Words that tell a person from an organisation or a place."""

from functools import cache
from importlib.resources import files

import pytz

from kb.language.lexicon.words import TITLES, wordset
from reasoning.names import LEGAL_FORMS, entity_key

PERSON_NOUNS = TITLES | wordset(
    """man woman boy girl father mother son daughter brother sister husband wife friend source witness driver worker
    student teacher diplomat aide businessman businesswoman"""
)
COMPANY_NOUNS = wordset(
    """company firm group corporation concern conglomerate maker manufacturer producer retailer airline carrier insurer
    utility lender startup automaker carmaker chipmaker partnership"""
)
BODY_NOUNS = wordset(
    """bank ministry department agency commission committee association union institute university college council
    board office bureau authority exchange fund federation organization organisation party court society trust service
    administration reserve foundation"""
)
# Words of trade, which the names of firms hold and the names of people do not.
TRADE_WORDS = wordset(
    """aerospace air airlines airways bancorp brewing cable chemical chemicals coal communications computer
    construction development drug electric electronics energy engineering enterprises exploration finance financial
    food foods gas gold holding holdings industries inspection insurance international investment investments iron labs
    life light loan manufacturing metals mill mills minerals mines mining motor motors oil paper partners petroleum
    power products pulp railroad railway refining research resources safety savings securities services shipping
    software steel stores systems technologies technology telegraph telephone tool trading transport trust"""
)
ORGANISATION_WORDS = LEGAL_FORMS | COMPANY_NOUNS | BODY_NOUNS | TRADE_WORDS
# Nouns whose name goes on after "of" or "for": "Bank of Japan".
LINKING_NOUNS = BODY_NOUNS | wordset(
    """republic kingdom state states gulf bay strait sea isle city district house chamber church school museum center
    centre confederation league academy treaty"""
)
# Last words of names that may start as a person's does: "Hudson Valley", "Warner Brothers".
PLACE_ENDINGS = wordset("valley river basin island heights coast sea bay harbour harbor county city road avenue square")
FIRM_ENDINGS = wordset(
    """brothers sons associates investors properties broadcasting entertainment worldwide capital bancshares daily
    express hotel club"""
)
NAME_PARTICLES = wordset("de del della di da du la le van von der des und bin al el")

_REGIONS = """Africa, America, Asia, Europe, Britain, England, Scotland, Wales, Korea, Holland, U.S., USA, U.K., USSR,
    Soviet Union, West Germany, East Germany, South Korea, North Korea, United Kingdom, Alabama, Alaska, Arizona,
    Arkansas, California, Colorado, Connecticut, Delaware, Florida, Hawaii, Idaho, Illinois, Indiana, Iowa, Kansas,
    Kentucky, Louisiana, Maine, Maryland, Massachusetts, Michigan, Minnesota, Mississippi, Missouri, Montana, Nebraska,
    Nevada, New Hampshire, New Jersey, New Mexico, North Carolina, North Dakota, Ohio, Oklahoma, Oregon, Pennsylvania,
    Rhode Island, South Carolina, South Dakota, Tennessee, Texas, Utah, Vermont, Virginia, West Virginia, Wisconsin,
    Wyoming, Alberta, Ontario, Quebec, Atlanta, Beijing, Bonn, Boston, Dallas, Frankfurt, Geneva, Houston, Milan,
    San Francisco, Seattle"""
_CITIES = (zone.rpartition("/")[2].replace("_", " ") for zone in pytz.common_timezones if zone[:2] not in ("US", "Ca"))
COUNTRIES = frozenset(map(entity_key, pytz.country_names.values()))
PLACES = COUNTRIES | frozenset(map(entity_key, [*_REGIONS.split(","), *_CITIES]))


def may_be_person(noun: str) -> bool:
    """Whether a common noun's commonest meaning in WordNet is a person, as that of "porter" is."""
    return noun in _person_nouns() and noun not in COMPANY_NOUNS


@cache
def _person_nouns() -> frozenset[str]:
    return frozenset(files("kb.language.lexicon").joinpath("person_nouns.txt").read_text("utf-8").splitlines())
