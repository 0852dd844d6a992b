"""The key that all spellings of one name share."""

import hashlib
import re
import unicodedata
from functools import lru_cache

KEY_CHARACTERS = 80
COMMON_MARK = "~"  # ends the key of whatever is not a proper name
TABLE_MARK = "="  # in the key of a name from a table of events, before what tells it from other spellings

# Words that end a company's name without telling it from another.
LEGAL_FORMS = frozenset(
    {"co", "company", "corp", "corporation", "cos", "inc", "incorporated", "limited", "llc", "llp", "lp", "ltd", "plc"}
    | {"ab", "ag", "bhd", "bv", "gmbh", "kk", "nv", "oy", "pte", "pty", "sa", "spa"}
)
HONORIFICS = frozenset({"mr", "mrs", "ms", "miss", "dr", "prof", "sir", "dame"})
LINKING_WORDS = frozenset({"and", "for", "of", "on", "the"})

_POSSESSIVE = re.compile(r"['’]s$")
_SILENT = re.compile(r"['’\u0300-\u036f]|(?<!\d)\.|\.(?!\d)|(?<=\d),(?=\d)")
_WORD = re.compile(r"\w+(?:\.\d+)?[+#]*|[$€£¥%]")


@lru_cache(50_000)
def entity_key(name: str) -> str:
    """A short key that ignores case, accents, punctuation, a leading article and a company's legal form.

    >>> {entity_key(name) for name in ("Acme Corp.", "ACME", "the Acme Corporation")}
    {'acme'}
    >>> entity_key("John Smith"), entity_key("Jane Smith")
    ('john smith', 'jane smith')
    """
    words = name_words(name)
    while len(words) > 1 and (words[-1] in LEGAL_FORMS or words[-1] == "and"):
        words.pop()
    return _bounded(" ".join(words))


def common_key(noun: str) -> str:
    """The key of a common noun, amount or date. It is never that of a name: a shell is not Shell.

    >>> common_key("the oil company")
    'oil company~'
    """
    return _bounded(" ".join(name_words(noun))) + COMMON_MARK


def table_key(name: str) -> str:
    """The key of a name from a table of events, which no other spelling has. It starts with their shared key.

    >>> table_key("Acme Corp.") != table_key("ACME") and table_key("ACME").startswith("acme=")
    True
    """
    return entity_key(name) + TABLE_MARK + hashlib.blake2b(name.encode(errors="replace"), digest_size=5).hexdigest()


def letters(key: str) -> str:
    return key.replace(" ", "")


def initials(key: str) -> str | None:
    """None for a single word.

    >>> initials("food and drug administration")
    'fda'
    """
    found = "".join(word[0] for word in key.split() if word not in LINKING_WORDS)
    return found if len(found) > 1 else None


def name_words(name: str) -> list[str]:
    """As a key has them, and with the legal form."""
    folded = unicodedata.normalize("NFKD", name.strip()).casefold()
    words = _WORD.findall(_SILENT.sub("", _POSSESSIVE.sub("", folded)).replace("&", " and "))
    if len(words) > 1 and words[0] == "the":
        del words[0]
    return words or [folded.replace(COMMON_MARK, "-")]


def _bounded(key: str) -> str:
    if len(key) < KEY_CHARACTERS:
        return key
    return f"{key[: KEY_CHARACTERS - 18]}#{hashlib.blake2b(key.encode(errors='replace'), digest_size=8).hexdigest()}"
