"""The key that all spellings of one name share."""

import hashlib
import re
import unicodedata

KEY_CHARACTERS = 80

# Words that end a company's name without telling it from another.
LEGAL_FORMS = frozenset(
    "ab ag bhd bv co company corp corporation cos gmbh inc incorporated kk limited llc llp lp ltd nv oy plc pte pty "  # noqa: SIM905
    "sa spa".split()
)
HONORIFICS = frozenset({"mr", "mrs", "ms", "miss", "dr", "prof", "sir", "dame"})

_POSSESSIVE = re.compile(r"['’]s$")
_SILENT = re.compile(r"['’\u0300-\u036f]|(?<!\d)\.|\.(?!\d)|(?<=\d),(?=\d)")
_WORD = re.compile(r"\w+(?:\.\d+)?[+#]*|[$€£¥%]")


def entity_key(name: str) -> str:
    """A short key that ignores case, accents, punctuation, a leading article and a company's legal form.

    >>> {entity_key(name) for name in ("Acme Corp.", "ACME", "the Acme Corporation")}
    {'acme'}
    >>> entity_key("John Smith"), entity_key("Jane Smith")
    ('john smith', 'jane smith')
    """
    folded = unicodedata.normalize("NFKD", name.strip()).casefold()
    words = _WORD.findall(_SILENT.sub("", _POSSESSIVE.sub("", folded)).replace("&", " and "))
    if len(words) > 1 and words[0] == "the":
        del words[0]
    while len(words) > 1 and (words[-1] in LEGAL_FORMS or words[-1] == "and"):
        words.pop()
    key = " ".join(words) or folded
    if len(key) <= KEY_CHARACTERS:
        return key
    return f"{key[: KEY_CHARACTERS - 17]}#{hashlib.blake2b(key.encode(errors='replace'), digest_size=8).hexdigest()}"
