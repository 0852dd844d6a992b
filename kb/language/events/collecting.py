"""One document's sentences, turned into events as they arrive."""

import datetime
import re

from kb.language.clauses.clause import TreeClause
from kb.language.clauses.finding import clauses
from kb.language.clauses.heads import is_time
from kb.language.clauses.pairing import LONG_LIST, crossed, pair_off
from kb.language.events.cues import precedences, sentence_cues
from kb.language.events.identities import identities, name_first
from kb.language.events.mentions import Mentions
from kb.language.lexicon.senses import CULMINATING
from kb.language.lexicon.words import wordset
from kb.language.parser.tokens import ParsedSentence, Token
from kb.language.reference.coreference import Resolver
from kb.language.text.dates import Days, resolve
from kb.language.text.numbers import ORDINAL
from kb.language.text.times import read_time
from reasoning.events import Event, Extraction, Mention, Modality, Precedence, Sentence
from reasoning.precedence import UNEVENTFUL

THINNED = f"a sentence joins two lists of over {LONG_LIST} items, so not every pair of them is stored as an event."

_WHEN = wordset("time on in at during")

Roles = tuple[tuple[str, Mention], ...]


class EventCollector:
    def __init__(self, written: datetime.date | None) -> None:
        self._written = written
        self._resolver = Resolver()
        self._sentences: list[Sentence] = []
        self._events: list[Event] = []
        self._cued: list[Precedence] = []
        self._periods: dict[int, Days] = {}  # by the index of a dated clause's first event
        self._latest: int | None = None  # the last event of a main clause
        self._thinned = False

    def add(self, sentence: ParsedSentence, block: int) -> None:
        self._sentences.append(Sentence(sentence.text, block))
        found = clauses(sentence)
        self._resolver.begin(sentence, found)
        if described := list(identities(sentence, self._resolver)):
            found = sorted(found + described, key=lambda clause: clause.token.i)
        mentions = Mentions(sentence, self._resolver)
        verbs: dict[Token, int] = {}
        for clause in found:
            for part in pair_off(clause) if "respectively" in sentence.text else (clause,):
                if events := self._to_events(part, mentions):
                    verbs.setdefault(clause.token, len(self._events))
                    self._events += events
        self._resolver.end()
        self._thinned |= len(found) > LONG_LIST and any(len(clause.topics) > LONG_LIST for clause in found)
        self._cued += sentence_cues(verbs, self._events, self._latest)
        for verb, index in verbs.items():
            if verb.dep in ("ROOT", "ccomp", "conj") and self._events[index].verb not in UNEVENTFUL:
                self._latest = index

    def finish(self) -> Extraction:
        links = precedences(self._events, self._cued, self._periods)
        aliases = list(self._resolver.referents.aliases.values())
        return Extraction(self._sentences, self._events, links, aliases, THINNED if self._thinned else None)

    def _to_events(self, clause: TreeClause, mentions: Mentions) -> list[Event]:
        if clause.verb == "be":  # "Ann is the chairman" must not turn into "Ann is Ann"
            name_first(clause, self._resolver)
            objects = [mentions.description(head) for head in mentions.distinct(clause.objects)]
        else:
            objects = _side(clause, clause.objects, mentions)
        subjects, roles = _side(clause, clause.subjects, mentions), _roles(clause, mentions)
        if not (roles or objects or (subjects and clause.verb != "be")):
            return []  # it says nothing about anyone
        days = self._days(clause, roles)
        date = days.first if days else None
        speaker = self._resolver.resolve(clause.speaker)[0].name if clause.speaker else None
        sentence, modality = len(self._sentences) - 1, self._modality(clause, date)
        pairs = _pairs(subjects, objects)
        if len(pairs) > LONG_LIST:
            self._thinned |= len(roles) > LONG_LIST or len(pairs) < len(subjects) * len(objects)
        return [
            Event(
                sentence,
                clause.token.start,
                clause.verb,
                subject,
                object_,
                crossed(roles, place),
                clause.negated,
                modality,
                clause.particle,
                speaker,
                date,
                clause.nominal,
                days.precision if days else "day",
            )
            for place, (subject, object_) in enumerate(pairs)
        ]

    def _days(self, clause: TreeClause, roles: Roles) -> Days | None:
        """Of the first time named that is on the calendar."""
        for role, mention in roles:
            if role == "time" and (days := resolve(read_time(mention.text), self._written, _lies_ahead(clause))):
                self._periods[len(self._events)] = days
                return days
        return None

    def _modality(self, clause: TreeClause, date: datetime.date | None) -> Modality:
        if clause.modality != "actual":
            return clause.modality
        if date and self._written and date > self._written:
            return "planned"  # "the offer expires next Friday"
        if clause.verb in CULMINATING and _is_under_way(clause.token):
            return "planned"
        return "possible" if _is_asked_or_ordered(clause.token, self._sentences[-1].text) else "actual"


def _side(clause: TreeClause, heads: list[Token], mentions: Mentions) -> list[Mention]:
    return [
        mention._replace(implied=True) if head in clause.implied else mention
        for head in mentions.distinct(heads)
        for mention in mentions.of(head)
    ]


def _roles(clause: TreeClause, mentions: Mentions) -> Roles:
    roles: list[tuple[str, Mention]] = []
    back = [("time", child) for child in clause.token.children if child.lower == "back"]  # "three days back"
    for role, head in (*clause.roles, *back):
        if roles and roles[-1][0] == "time" and roles[-1][1].start <= head.start < roles[-1][1].end:
            continue  # "the day *before yesterday*"
        if role in _WHEN and (is_time(head) or (_may_end_time(head) and mentions.is_in_time(head))):
            roles.append(("time", mentions.time(head)))
        elif role == "attribute":
            roles.append((role, mentions.description(head, after=clause.objects[0] if clause.objects else None)))
        elif role != "time" and not mentions.continues_name(head):
            roles += ((role, mention) for mention in mentions.of(head))
    return tuple(dict.fromkeys(roles))


def _may_end_time(head: Token) -> bool:
    """Whether it is worth searching the sentence: "the 4th of this month", "5 pm", "three days back"."""
    return head.lower in ("back", "am", "pm") or bool(re.fullmatch(ORDINAL, head.lower))


def _pairs(subjects: list[Mention], objects: list[Mention]) -> list[tuple[Mention | None, Mention | None]]:
    return [
        (subject, object_)
        for place, subject in enumerate(subjects or (None,))
        for object_ in crossed(objects, place) or (None,)
    ]


def _is_under_way(verb: Token) -> bool:
    """Who "is buying" a thing has not bought it, though who "has been buying" has."""
    going = verb.tag == "VBG" or verb.has_child("auxpass", ("being",))
    return going and verb.has_child("aux", ("is", "are", "am", "was", "were", "'s", "'re"))


def _lies_ahead(clause: TreeClause) -> bool:
    verb = clause.token
    if _is_past_form(verb) or verb.has_child("aux", ("has", "have", "had", "did", "was", "were")):
        return False
    present = verb.tag in ("VBZ", "VBP") or verb.has_child("aux", ("is", "are"))
    return present or clause.modality in ("planned", "possible", "conditional")


def _is_past_form(verb: Token) -> bool:
    """The tagger takes a rare past, such as "swam", for a present."""
    inflected = verb.lower != verb.lemma and verb.lemma not in ("be", "have") and not verb.lower.endswith("s")
    return verb.tag == "VBD" or (inflected and verb.tag in ("VBP", "VBZ"))


def _is_asked_or_ordered(token: Token, text: str) -> bool:
    """Neither "Did Acme buy it?" nor "Buy it" says that anyone did."""
    verb = token
    while verb.dep in ("conj", "xcomp") and 0 <= token.i - verb.i < 40:
        verb = verb.head
    if verb.dep != "ROOT":
        return False
    return text.rstrip(" \"'”’)").endswith("?") or (verb.tag == "VB" and not verb.child("nsubj", "nsubjpass", "expl"))
