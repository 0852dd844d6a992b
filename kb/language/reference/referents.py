"""Everyone and everything that one document names, and the short forms that it uses for them."""

from collections.abc import Iterable
from dataclasses import dataclass

from kb.language.lexicon.gazetteer import BODY_NOUNS, ORGANISATION_WORDS
from kb.language.lexicon.genders import Gender
from kb.language.parser.segments import TICKER
from kb.language.parser.tokens import ParsedSentence
from kb.language.reference.names import Name, ReferentKind, key_of
from reasoning.events import Alias

MOST_NAMESAKES = 8  # kept for one short form


@dataclass(slots=True, eq=False)
class Referent:
    name: str
    key: str
    named: bool
    kind: ReferentKind | None = None
    gender: Gender | None = None
    employer: "Referent | None" = None
    met: int = 0  # the sentence that last spoke of it


class Referents:
    def __init__(self) -> None:
        self.aliases: dict[tuple[str, str], Alias] = {}
        self._by_key: dict[str, Referent] = {}
        self._by_start: dict[str, list[Referent]] = {}  # "acme" for Acme Steel Corp
        self._by_end: dict[str, list[Referent]] = {}  # "lee" for Ann Lee; "ministry" for the Ministry of Trade
        self._by_initials: dict[str, Referent] = {}

    def __contains__(self, key: object) -> bool:
        return key not in ORGANISATION_WORDS and (key in self._by_key or key in self._by_start or key in self._by_end)

    def meet(self, name: Name, sentence: ParsedSentence) -> Referent:
        """Whom a name stands for: someone met before, in full or in short, or someone new."""
        key = key_of(name.text)
        referent = self._by_key.get(key) or self._longer(name, key, sentence) or self._add(name, key)
        referent.kind = referent.kind or name.kind
        referent.gender = referent.gender or name.gender
        self._read_ticker(referent, sentence.text, sentence.tokens[name.last].end)
        return referent

    def body(self, noun: str) -> Referent | None:
        """The organisation last named with this noun: "ministry" finds the Finance Ministry."""
        found = self._by_end.get(noun)
        return found[-1] if found else None

    def _longer(self, name: Name, key: str, sentence: ParsedSentence) -> Referent | None:
        """The full name that this one is short for."""
        before = sentence.tokens[name.first - 1].lower if name.first else ""
        if name.text.isupper() and (full := self._by_initials.get(key)):
            if before == ",":
                self._alias(name.text, full)
            return full
        people = [each for each in self._by_end.get(key, ()) if len({name.gender, each.gender} - {None}) < 2]
        if name.kind == "place":  # "Houston said", after Donald Houston
            speaks = sentence.tokens[name.last].dep == "nsubj"
            return people[0] if speaks and len(people) == 1 and people[0].kind == "person" else None
        if key != name.text.lower() and name.kind == "organisation" and " " not in key:
            return None  # "Acme Corp" is in full already, and is not Acme Steel Corp
        firms = [each for each in self._by_start.get(key, ()) if each.kind == "organisation"]
        if firms and not (name.kind == "person" and (people or before in ("mr", "mr.", "ms", "ms.", "mrs", "mrs."))):
            return firms[0]
        people = people or self._by_start.get(key, [])
        return people[0] if len(people) == 1 else None  # a name that two people share names neither

    def _add(self, name: Name, key: str) -> Referent:
        referent = self._by_key[key] = Referent(name.text, key, True, name.kind, name.gender)
        words = key.split()
        if len(words) < 2 or name.text.rpartition(" ")[2].isdigit():  # Boeing is not short for Boeing 737
            return referent
        if name.kind == "organisation":
            _index(self._by_start, {" ".join(words[:count]) for count in range(1, len(words))} - BODY_NOUNS, referent)
            _index(self._by_end, BODY_NOUNS.intersection(words), referent)
        elif name.kind != "place" and "and" not in words:
            _index(self._by_start, {" ".join(words[: 1 if name.kind else -1])}, referent)
            surname = words[-2] if words[-1] in ("jr", "sr", "ii", "iii") else words[-1]
            _index(self._by_end, {surname, " ".join(words[-2:]), f"{words[0]} {surname}"} - {key}, referent)
        if name.kind != "person":
            capitals = "".join(word[0] for word in name.text.replace("-", " ").split() if word[0].isupper()).lower()
            for initials in (capitals, "".join(word[0] for word in words if word not in ("of", "and", "for"))):
                if len(initials) > 1:
                    self._by_initials.setdefault(initials, referent)
        return referent

    def _read_ticker(self, referent: Referent, text: str, position: int) -> None:
        position += 2 * text.startswith(("'s", "’s"), position)
        position += text.startswith(" ", position)
        ticker = TICKER.match(text, position)
        if not ticker or not (symbol := ticker[ticker.lastgroup or 0]).isupper():
            return
        if ticker["short"] and not _abbreviates(symbol, referent):
            return
        if referent.kind != "place":
            referent.kind = "organisation"
        self._alias(symbol.partition(".")[0].partition(" ")[0], referent)

    def _alias(self, alias: str, referent: Referent) -> None:
        key = key_of(alias)
        if key != referent.key and len(key) > 1:
            self._by_key.setdefault(key, referent)
            self.aliases.setdefault((key, referent.key), Alias(alias, key, referent.name, referent.key))


def _abbreviates(letters: str, referent: Referent) -> bool:
    """Whether they come in order in the name, as "ACM" does in "Acme Corp" and "UK" does not."""
    remaining = iter(referent.name.upper())
    return referent.kind != "person" and all(letter in remaining for letter in letters)


def _index(index: dict[str, list[Referent]], keys: Iterable[str], referent: Referent) -> None:
    for key in keys:
        namesakes = index.setdefault(key, [])
        if len(namesakes) < MOST_NAMESAKES:
            namesakes.append(referent)
