"""What tells one document or sequence from another, and where it was read."""

import hashlib
import json
import re
import unicodedata
from typing import NamedTuple

NO_FILE = "-"  # the place of what came through a pipe, from Python or from a corpus
VARIANT = ":"  # in a key, before the part that only a row's other columns decide
_DISTINCTIVE_WORDS = 50


def digest(*parts: object) -> str:
    return hashlib.blake2b(json.dumps(parts).encode(), digest_size=12).hexdigest()


class Identity(NamedTuple):
    source: str
    id: str | None
    hash: str  # changes whenever anything stored about it changes
    mark: tuple[object, ...]  # what tells it from the others of its source
    place: str  # the absolute path of its file
    location: str  # for messages
    variant: str = ""
    former_mark: tuple[object, ...] | None = None  # under which the first release stored it, where that differs
    whole_file: bool = False
    generic: bool = False  # another file may well hold its equal, and mean another case
    former_hash: str | None = None  # of the part of it that the first release stored

    @property
    def key(self) -> str:
        return self.keys_in(self.source)[0]

    def keys_in(self, source: str) -> list[str]:
        """The keys under which `source` could hold it, today's first."""
        former = [digest(source, *self.former_mark)] if self.former_mark else []
        return [digest(source, *self.mark) + self.variant, *former]


def plain_words(text: str) -> list[str]:
    """A text's words, whatever a reader did about ligatures, case and hyphens.

    >>> plain_words("The ﬁrm pur- chased a light-house.")
    ['the', 'firm', 'purchased', 'a', 'lighthouse']
    """
    return re.findall(r"\w+", re.sub(r"-\s*", "", unicodedata.normalize("NFKC", text).casefold()))


def one_abridges(a: list[str], b: list[str]) -> bool:
    """Whether one is the other with words left out, and enough is left to tell.

    >>> one_abridges("acme did buy it".split(), "acme did not buy it".split())
    True
    >>> one_abridges("acme closed at 12".split(), "acme closed at 13".split())
    False
    """
    short, long = sorted((a, b), key=len)
    rest = iter(long)
    return len(short) >= min(_DISTINCTIVE_WORDS, len(long) / 3) and all(word in rest for word in short)
