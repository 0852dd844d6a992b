"""Everyone and everything that one document names, and the short forms that it uses for them."""

from collections import defaultdict
from dataclasses import dataclass

from kb.language.discourse.gazetteer import BODY_NOUNS, ORGANISATION_WORDS, PERSON_NOUNS
from kb.language.discourse.names import Gender, Kind, Name, key_of
from kb.language.parsing.segments import TICKER
from kb.language.tokens import ParsedSentence
from reasoning.events import Alias

MOST_NAMESAKES = 8  # kept for one short form


@dataclass(slots=True, eq=False)
class Referent:
    name: str
    key: str
    named: bool
    kind: Kind | None = None
    gender: Gender | None = None
    employer: "Referent | None" = None


class Cast:
    def __init__(self) -> None:
        self.aliases: dict[tuple[str, str], Alias] = {}
        self._by_key: dict[str, Referent] = {}
        self._by_start: defaultdict[str, list[Referent]] = defaultdict(list)  # "acme" for Acme Steel Corp
        self._by_end: defaultdict[str, list[Referent]] = defaultdict(list)  # "lee" for Ann Lee
        self._by_initials: dict[str, Referent] = {}

    def meet(self, name: Name, sentence: ParsedSentence) -> Referent:
        """Whom a name stands for: someone met before, in full or in short, or someone new."""
        key = key_of(name.text)
        referent = self._by_key.get(key) or self._longer(name, key, sentence) or self._add(name, key)
        if referent.kind is None:
            referent.kind = name.kind
        referent.gender = referent.gender or name.gender
        self._read_ticker(referent, sentence, sentence.tokens[name.last].end)
        return referent

    def body(self, noun: str) -> Referent | None:
        """The organisation last named with this noun: "ministry" finds the Finance Ministry."""
        found = self._by_end.get(noun)
        return found[-1] if found else None

    def _longer(self, name: Name, key: str, sentence: ParsedSentence) -> Referent | None:
        if name.kind == "place":
            return None
        if name.text.isupper() and (full := self._by_initials.get(key)):
            if name.first and sentence.tokens[name.first - 1].text in ("(", ","):
                self._alias(name.text, full)
            return full
        people = [
            each
            for each in self._by_end.get(key, ())
            if not (name.gender and each.gender and name.gender != each.gender)
        ]
        firms = [each for each in self._by_start.get(key, ()) if name.kind != "person" or each.kind != "organisation"]
        if key in BODY_NOUNS:
            return people[-1] if people else None
        if name.kind == "organisation" and key != name.text.lower():
            return None  # "Acme Corp" is in full already, and is not Acme Steel Corp
        if firms and (firms[0].kind == "organisation" or not people):
            return firms[0] if firms[0].kind == "organisation" or len(firms) == 1 else None
        return people[0] if len(people) == 1 else None  # a surname that two people share names neither

    def _add(self, name: Name, key: str) -> Referent:
        referent = self._by_key[key] = Referent(name.text, key, True, name.kind, name.gender)
        words = key.split()
        if len(words) > 1 and words[-1] not in PERSON_NOUNS:
            if name.kind == "organisation":
                starts = [" ".join(words[:count]) for count in range(1, len(words))]
                self._index(self._by_start, [start for start in starts if start not in BODY_NOUNS], referent)
                self._index(self._by_end, list(BODY_NOUNS.intersection(words)), referent)
            elif name.kind != "place":
                self._index(
                    self._by_start, words[:1] if name.kind or len(words) == 2 else [" ".join(words[:2])], referent
                )
                surname = words[-2] if words[-1] in ("jr", "sr", "ii", "iii") else words[-1]
                short = {surname, " ".join(words[-2:]), f"{words[0]} {surname}"} - {key} - ORGANISATION_WORDS
                self._index(self._by_end, sorted(short), referent)
        if len(words) > 1 and name.kind != "person":
            capitals = "".join(word[0] for word in name.text.replace("-", " ").split() if word[0].isupper()).lower()
            for initials in (capitals, "".join(word[0] for word in words if word not in ("of", "and", "for"))):
                if len(initials) > 1:
                    self._by_initials.setdefault(initials, referent)
        return referent

    @staticmethod
    def _index(index: defaultdict[str, list[Referent]], keys: list[str], referent: Referent) -> None:
        for key in keys:
            if len(index[key]) < MOST_NAMESAKES:
                index[key].append(referent)

    def _read_ticker(self, referent: Referent, sentence: ParsedSentence, position: int) -> None:
        text = sentence.text
        position += 2 * text.startswith(("'s", "’s"), position)
        position += text.startswith(" ", position)
        if ticker := TICKER.match(text, position):
            symbol = ticker["bare"] or ticker["listed"] or ticker["coded"]
            if symbol.isupper():
                referent.kind = "organisation"
                self._alias(symbol.partition(".")[0].partition(" ")[0], referent)

    def _alias(self, alias: str, referent: Referent) -> None:
        key = key_of(alias)
        if key != referent.key and len(key) > 1:
            self._by_key.setdefault(key, referent)
            self.aliases.setdefault((key, referent.key), Alias(alias, key, referent.name, referent.key))
