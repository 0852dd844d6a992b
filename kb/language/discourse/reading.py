"""One document's sentences, turned into events as they arrive."""

import datetime
from itertools import product

from kb.language.clauses import Clause, clauses
from kb.language.discourse.coreference import Resolver
from kb.language.discourse.cues import precedences, sentence_cues
from kb.language.discourse.dates import Period, resolve_period
from kb.language.discourse.identities import identities, name_first
from kb.language.discourse.names import common_key_of
from kb.language.grammar.vocabulary import MONTHS, is_time, wordset
from kb.language.phrases import phrase
from kb.language.tokens import ParsedSentence, Token
from reasoning.events import Event, Extraction, Mention, Precedence, Sentence
from reasoning.precedence import UNEVENTFUL

MOST_PAIRS = 64  # subjects times objects; past it each is paired only with the first of the other side
LONGEST_MENTION = 300  # characters
SHORT_PHRASE = 6  # words, past which a name drops the description before it

_WHEN = wordset("time on in at during")


class Reading:
    def __init__(self, written: datetime.date | None) -> None:
        self._written = written
        self._resolver = Resolver()
        self._sentences: list[Sentence] = []
        self._events: list[Event] = []
        self._cued: list[Precedence] = []
        self._periods: dict[int, Period] = {}  # by the index of a dated clause's first event
        self._latest: int | None = None  # the last event of a main clause
        self._mentions: dict[Token, list[Mention]] = {}

    def add(self, sentence: ParsedSentence, block: int) -> None:
        self._sentence, self._mentions = sentence, {}
        found = clauses(sentence)
        self._resolver.begin(sentence, found)
        if described := list(identities(sentence, self._resolver)):
            found = sorted(found + described, key=lambda clause: clause.token.i)
        verbs = {}
        for clause in found:
            if events := self._to_events(clause):
                verbs[clause.token] = len(self._events)
                self._events += events
        self._resolver.end()
        self._cued += sentence_cues(verbs, self._events, self._latest)
        for verb, index in verbs.items():
            if verb.dep in ("ROOT", "ccomp", "conj") and self._events[index].verb not in UNEVENTFUL:
                self._latest = index
        self._sentences.append(Sentence(sentence.text, block))

    def finish(self) -> Extraction:
        aliases = list(self._resolver.cast.aliases.values())
        return Extraction(self._sentences, self._events, precedences(self._events, self._cued, self._periods), aliases)

    def _to_events(self, clause: Clause) -> list[Event]:
        if clause.verb == "be" and not clause.nominal:
            name_first(clause, self._resolver)
        subjects, objects = self._side(clause, clause.subjects), self._side(clause, clause.objects)
        if clause.verb == "be":  # "Ann is the chairman" must not turn into "Ann is Ann"
            objects = [self._mention(head, literal=True)[0] for head in self._distinct(clause.objects)] or [None]
        roles, period = self._roles(clause)
        if not (roles or objects[0] or (subjects[0] and clause.verb != "be")):
            return []  # it says nothing about anyone
        date = None
        if period:
            self._periods[len(self._events)] = period
            ongoing = self._written and period.first < period.last and period.first <= self._written <= period.last
            date = None if ongoing else period.first  # the document's own date is the better guess
        modality = clause.modality
        if modality == "actual" and not clause.nominal:
            if date and self._written and date > self._written:
                modality = "planned"  # "the offer expires next Friday"
            elif _is_asked_or_ordered(clause, self._sentence):
                modality = "possible"
        speaker = self._resolver.resolve(clause.speaker)[0].name if clause.speaker else None
        if len(subjects) * len(objects) <= MOST_PAIRS:
            pairs = list(product(subjects, objects))
        else:
            pairs = [(each, objects[0]) for each in subjects] + [(subjects[0], each) for each in objects[1:]]
        index, start = len(self._sentences), clause.token.start
        rest = (roles, clause.negated, modality, clause.particle, speaker, date, clause.nominal)
        return [Event(index, start, clause.verb, subject, object_, *rest) for subject, object_ in pairs]

    def _side(self, clause: Clause, heads: list[Token]) -> list[Mention | None]:
        mentions: list[Mention | None] = []
        for head in self._distinct(heads):
            implied = head in clause.implied
            mentions += (each._replace(implied=True) if implied else each for each in self._mention(head))
        return mentions or [None]

    def _distinct(self, heads: list[Token]) -> list[Token]:
        """One head a name: the parser takes "Acme Oil and Gas Co" for two conjuncts."""
        if len(heads) < 2:
            return heads
        names = self._resolver.names
        return list({names[head.i][0] if head.i in names else head: head for head in heads}.values())

    def _roles(self, clause: Clause) -> tuple[tuple[tuple[str, Mention], ...], Period | None]:
        roles, period = [], None
        for role, head in clause.roles:
            if role in _WHEN and is_time(head):
                mention = self._time(head)
                roles.append(("time", mention))
                if period is None and (self._written or any(map(str.isdigit, mention.text))):
                    period = resolve_period(mention.text, self._written, _lies_ahead(clause))
            elif role == "attribute" and clause.objects and clause.objects[0].head is head:
                roles.append((role, self._after(self._mention(head, literal=True)[0], clause.objects[0])))
            elif role != "time" and not self._continues_name(head):
                roles += ((role, mention) for mention in self._mention(head))
        return tuple(dict.fromkeys(roles)), period

    def _after(self, title: Mention, name: Token) -> Mention:
        """The "chairman" of "Ann Lee chairman"."""
        start = min(self._sentence.tokens[name.i + 1].start, title.end)
        return title._replace(text=self._sentence.text[start : title.end], start=start)

    def _continues_name(self, head: Token) -> bool:
        """Whether the preposition above a word is inside its name, as in "Bank of Japan"."""
        return head.i in self._resolver.names and self._resolver.names[head.i][0].first < head.head.i < head.i

    def _mention(self, head: Token, literal: bool = False) -> list[Mention]:
        if head in self._mentions and not literal:
            return self._mentions[head]
        sentence, resolver = self._sentence, self._resolver
        first, last = phrase(head)
        start, end = first.start, last.end
        if head.i in resolver.names:
            name = resolver.names[head.i][0]
            end = sentence.tokens[name.last].end
            start = min(start, sentence.tokens[name.first].start)
            if sentence.text.count(" ", start, end) >= SHORT_PHRASE:
                start = sentence.tokens[name.first].start
        if end - start > LONGEST_MENTION:
            start, end = head.start, min(head.end, head.start + LONGEST_MENTION)
        lemma = _head_word(head)
        mentions = [
            Mention(lemma, sentence.text[start:end], start, end, each.name, each.key, each.named)
            for each in ([resolver.literal(head, bare=True)] if literal else resolver.resolve(head))
        ]
        if not literal:
            self._mentions[head] = mentions
        return mentions

    def _time(self, head: Token) -> Mention:
        """With the year or month that trails it: "March 5, 1987", "March last year"."""
        first, last = phrase(head)
        tokens = self._sentence.tokens
        for token in tokens[last.i + 1 : last.i + 6]:
            is_day = token.text.isdigit() and token.i == last.i + 1 and last.lower in MONTHS
            if is_day or (
                is_time(token) and (token.head.i <= last.i or token.i == last.i + 1) and token.head.i >= first.i
            ):
                last = token
            elif token.text != "," and token.tag != "CD" and token.lower not in ("last", "this", "next"):
                break
        text = self._sentence.span(first, last)[:LONGEST_MENTION]
        return Mention(head.lemma, text, first.start, first.start + len(text), text, common_key_of(text), False)


def _head_word(head: Token) -> str:
    """A sum's head is its currency, as in "5 dollars"; and "let's" holds a "we"."""
    if head.tag == "CD":
        return next((child.text for child in head.children if child.tag == "$"), head.lemma)
    return "we" if head.tag == "PRP" and head.lemma == "'s" else head.lemma


def _lies_ahead(clause: Clause) -> bool:
    verb = clause.token
    if verb.tag == "VBD" or verb.has_child("aux", ("has", "have", "had", "did", "was", "were")):
        return False
    return (
        clause.modality in ("planned", "possible", "conditional")
        or verb.tag in ("VBZ", "VBP")
        or (verb.tag == "VBG" and verb.has_child("aux", ("is", "are")))
    )


def _is_asked_or_ordered(clause: Clause, sentence: ParsedSentence) -> bool:
    """Neither "Did Acme buy it?" nor "Buy it" says that anyone did."""
    verb = clause.token
    while verb.dep in ("conj", "xcomp") and clause.token.i - verb.i < 40:
        verb = verb.head
    if verb.dep != "ROOT":
        return False
    return "?" in sentence.text[-2:] or (verb.tag == "VB" and not verb.child("nsubj", "nsubjpass", "expl"))
