"""The phrases of one sentence that fill roles, with their offsets and what they refer to."""

from functools import cached_property

from kb.language.clauses.phrases import phrase
from kb.language.parser.tokens import ParsedSentence, Token
from kb.language.reference.coreference import Resolver
from kb.language.reference.names import Name, common_key_of
from kb.language.reference.referents import Referent
from kb.language.text.times import find_times
from reasoning.events import Mention

LONGEST_MENTION = 300  # characters
SHORT_PHRASE = 6  # words, past which a name drops the description before it


class Mentions:
    def __init__(self, sentence: ParsedSentence, resolver: Resolver) -> None:
        self._sentence = sentence
        self._resolver = resolver
        self._names = resolver.names
        self._made: dict[Token, list[Mention]] = {}

    def of(self, head: Token) -> list[Mention]:
        """One for each thing that the phrase refers to."""
        if head not in self._made:
            self._made[head] = [self._mention(head, referent) for referent in self._resolver.resolve(head)]
        return self._made[head]

    def description(self, head: Token, after: Token | None = None) -> Mention:
        """The phrase itself, not whom it describes; from the word `after`, as in "named Ann Lee chairman"."""
        mention = self._mention(head, self._resolver.literal(head, bare=True))
        if after is None or not mention.start <= after.start < head.start:
            return mention
        start = self._sentence.tokens[after.i + 1].start
        return mention._replace(text=self._sentence.text[start : mention.end], start=start)

    def time(self, head: Token) -> Mention:
        """With the rest of a phrase of time that the parser cut short: "March 5, 1987", "the day before yesterday"."""
        first, last = phrase(head)
        start, end = first.start, last.end
        for opens, closes in self._times:
            if opens <= end + self._sentence.text[opens].isalpha() and start < closes:  # or "Friday *last week*"
                start, end = min(start, opens), max(end, closes)
        text = self._sentence.text[start:end][:LONGEST_MENTION]
        return Mention(head.lemma, text, start, start + len(text), text, common_key_of(text), False)

    def is_in_time(self, token: Token) -> bool:
        return any(opens <= token.start and token.end <= closes for opens, closes in self._times)

    @cached_property
    def _times(self) -> list[tuple[int, int]]:
        return [found.span() for found in find_times(self._sentence.text)]

    def distinct(self, heads: list[Token]) -> list[Token]:
        """One head a name: the parser takes "Acme Oil and Gas Co" for two conjuncts."""
        if len(heads) < 2:
            return heads
        return list({self._names[head.i][0] if head.i in self._names else head: head for head in heads}.values())

    def continues_name(self, head: Token) -> bool:
        """Whether a word hangs on an earlier one of its own name, as in "Bank of Japan" and "Harper and Row"."""
        return head.i in self._names and self._names[head.i][0].first <= head.head.i < head.i

    def _name_at(self, head: Token, last: Token) -> Name | None:
        """The name that a word is part of, or that follows its phrase with no comma: "the carmaker Acme"."""
        if head.i in self._names:
            return self._names[head.i][0]
        beside = head.child("appos")
        name = self._names[beside.i][0] if beside and beside.i in self._names else None
        return name if name and name.first == last.i + 1 else None

    def _mention(self, head: Token, referent: Referent) -> Mention:
        text, tokens = self._sentence.text, self._sentence.tokens
        first, last = phrase(head)
        start, end = first.start, last.end
        if name := self._name_at(head, last):
            start, end = min(start, tokens[name.first].start), tokens[name.first].start + len(name.text)
            if text.count(" ", start, end) >= SHORT_PHRASE:  # keep at most the title next to the name
                kept = min(head.i, name.first if name.title is None else name.title.i)
                start = tokens[kept].start
        if end - start > LONGEST_MENTION:
            start, end = head.start, min(head.end, head.start + LONGEST_MENTION)
        return Mention(_head_word(head), text[start:end], start, end, referent.name, referent.key, referent.named)


def _head_word(head: Token) -> str:
    """A sum's head is its currency, as in "5 dollars"; and "let's" holds a "we"."""
    if head.tag == "CD":
        return next((child.text for child in head.children if child.tag == "$"), head.lemma)
    return "we" if head.tag == "PRP" and head.lemma == "'s" else head.lemma
