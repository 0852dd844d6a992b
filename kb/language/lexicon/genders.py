"""Whether a noun, a form of address or a given name is a man's or a woman's."""

import importlib
from functools import cache, lru_cache
from typing import Literal

from kb.language.lexicon.words import FEMALE, MALE

Gender = Literal["male", "female"]

# Faker's lists of given names. English ones decide first; a name that both sexes bear has no gender.
_LOCALES = (
    ("en_US", "en_GB"),
    ("en_NZ", "en_IE", "en_IN"),
    ("en", "es_ES", "fr_FR", "de_DE", "it_IT", "nl_NL", "sv_SE", "pl_PL", "pt_BR", "tr_TR"),
)


def gender_of_noun(word: str) -> Gender | None:
    return "female" if word in FEMALE else "male" if word in MALE else None


def gender_of_name(word: str) -> Gender | None:
    """For the first word of a person's name, in lower case.

    >>> [gender_of_name(word) for word in ("joshua", "ruth", "mrs", "jordan", "acme")]
    ['male', 'female', 'female', None, None]
    """
    return gender_of_noun(word) or _given_names().get(word)


@cache
def _given_names() -> dict[str, Gender | None]:
    found: dict[str, Gender | None] = {}
    for locales in reversed(_LOCALES):
        lists = [importlib.import_module(f"faker.providers.person.{locale}").Provider for locale in locales]
        women = {name.lower() for each in lists for name in each.first_names_female}
        men = {name.lower() for each in lists for name in each.first_names_male}
        found |= dict.fromkeys(women, "female") | dict.fromkeys(men, "male") | dict.fromkeys(women & men)
    return found


@lru_cache(5_000)
def is_surname(word: str) -> bool:
    """Whether more Americans bear it as a surname than as a given name, as they do "morgan"."""
    names, word = importlib.import_module("faker.providers.person.en_US").Provider, word.capitalize()
    return bool(names.last_names.get(word, 0) > names.first_names.get(word, 0) / 2)  # a share of one sex
