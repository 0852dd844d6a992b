"""One document's sentences, turned into events as they arrive."""

import datetime
from itertools import product

from kb.language.clauses import Clause, clauses
from kb.language.discourse.coreference import Resolver
from kb.language.discourse.cues import precedences, sentence_cues
from kb.language.discourse.dates import resolve_date
from kb.language.discourse.identities import identities
from kb.language.discourse.names import key_of
from kb.language.grammar.vocabulary import is_time, wordset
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
            verbs[clause.token] = len(self._events)
            self._events += self._to_events(clause)
        self._resolver.end()
        self._cued += sentence_cues(verbs, self._events, self._latest)
        for verb, index in verbs.items():
            if verb.dep in ("ROOT", "ccomp", "conj") and self._events[index].verb not in UNEVENTFUL:
                self._latest = index
        self._sentences.append(Sentence(sentence.text, block))

    def finish(self) -> Extraction:
        aliases = list(self._resolver.cast.aliases.values())
        return Extraction(self._sentences, self._events, precedences(self._events, self._cued), aliases)

    def _to_events(self, clause: Clause) -> list[Event]:
        subjects, objects = self._side(clause, clause.subjects), self._side(clause, clause.objects)
        if clause.verb == "be":  # "Ann is the chairman" must not turn into "Ann is Ann"
            objects = [self._mention(head, literal=True)[0] for head in clause.objects] or [None]
        roles, date = self._roles(clause)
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
        for head in heads:
            implied = clause.implied and (head in clause.topics)
            mentions += (each._replace(implied=True) if implied else each for each in self._mention(head))
        return mentions or [None]

    def _roles(self, clause: Clause) -> tuple[tuple[tuple[str, Mention], ...], datetime.date | None]:
        roles, date = [], None
        for role, head in clause.roles:
            if role in _WHEN and is_time(head):
                mention = self._time(head)
                roles.append(("time", mention))
                if date is None and (self._written or any(map(str.isdigit, mention.text))):
                    date = resolve_date(mention.text, self._written, _lies_ahead(clause))
            elif role != "time":
                roles += ((role, mention) for mention in self._mention(head))
        return tuple(roles), date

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
        mentions = [
            Mention(head.lemma, sentence.text[start:end], start, end, each.name, each.key, each.named)
            for each in ([resolver.literal(head)] if literal else resolver.resolve(head))
        ]
        if not literal:
            self._mentions[head] = mentions
        return mentions

    def _time(self, head: Token) -> Mention:
        """With the year or month that trails it: "March 5, 1987", "March last year"."""
        first, last = phrase(head)
        tokens = self._sentence.tokens
        for token in tokens[last.i + 1 : last.i + 6]:
            if is_time(token) and (token.head.i <= last.i or token.i == last.i + 1) and token.head.i >= first.i:
                last = token
            elif token.text != "," and token.tag != "CD" and token.lower not in ("last", "this", "next"):
                break
        text = self._sentence.span(first, last)[:LONGEST_MENTION]
        return Mention(head.lemma, text, first.start, first.start + len(text), text, key_of(text), False)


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
