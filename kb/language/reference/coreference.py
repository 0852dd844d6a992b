"""What each phrase of a document refers to: names, pronouns, "the company", appositives."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice

from kb.language.clauses.clause import TreeClause
from kb.language.clauses.context import enclosing
from kb.language.clauses.heads import is_amount, is_time
from kb.language.clauses.pairing import LONG_LIST
from kb.language.clauses.phrases import phrase
from kb.language.lexicon.gazetteer import BODY_NOUNS, COMPANY_NOUNS, PERSON_NOUNS
from kb.language.lexicon.genders import Gender
from kb.language.lexicon.words import NOBODY, POSSESSIVES, PRONOUNS, RELATIVES, SPEECH_VERBS, wordset
from kb.language.parser.tokens import ParsedSentence, Token
from kb.language.reference.names import DELIBERATE, Name, find_names
from kb.language.reference.nouns import affiliation, as_employer, common_referent
from kb.language.reference.referents import Referent, Referents

REMEMBERED = 12  # subjects and objects that a pronoun can reach back to
REACH = 2  # sentences that "it" and "they" reach back, unless they speak or decide as a firm does
LONGEST_CHAIN = 8  # of phrases that each refer through the next

_PRONOUNS = {word: pronoun for word, pronoun in (PRONOUNS | POSSESSIVES).items() if pronoun != "you"}
_GENDERS: dict[str, Gender] = {"he": "male", "she": "female"}
_OTHER = wordset("new other second third former latter same combined merged acquired target parent rival first only")
_SOURCES = COMPANY_NOUNS | BODY_NOUNS | wordset("report statement government study survey newspaper paper letter")
_VAGUE = {*PRONOUNS, *NOBODY, *RELATIVES, "this", "what"}
_WILFUL = SPEECH_VERBS | DELIBERATE
_TRADING = wordset("buy acquire purchase own sue join leave found approach contact")
_WEATHER = wordset("rain snow seem appear happen")


class Resolver:
    """Reads one document's sentences in order."""

    def __init__(self) -> None:
        self.referents = Referents()
        self.names: dict[int, tuple[Name, Referent]] = {}  # of the current sentence, by the index of each word
        self._subjects: deque[list[Referent]] = deque(maxlen=REMEMBERED)  # of earlier sentences; the likeliest last
        self._objects: deque[list[Referent]] = deque(maxlen=REMEMBERED)
        self._fresh_objects = 0  # how many of them the last sentence gave
        self._topic: Referent | None = None  # the organisation that the text is about at this point
        self._resolved: dict[Token, list[Referent]] = {}
        self._clauses: dict[Token, TreeClause] = {}
        self._depth = 0
        self._count = 0  # of sentences

    def begin(self, sentence: ParsedSentence, clauses: Sequence[TreeClause]) -> None:
        self._sentence = sentence
        self._count += 1
        self._clauses = {clause.token: clause for clause in clauses if not clause.nominal}
        self._resolved = {}
        self.names = {}
        for name in find_names(sentence, self.referents):
            self.names.update(
                dict.fromkeys(range(name.first, name.last + 1), (name, self.referents.meet(name, sentence)))
            )

    def end(self) -> None:
        """Remember the sentence's participants. A main clause's come last, as the likeliest antecedents."""
        clauses = list(self._clauses.values())[:REMEMBERED]
        clauses.sort(key=lambda clause: (clause.token.dep == "ROOT", clause.token.dep == "ccomp", -clause.token.i))
        topic: Referent | None = None
        self._fresh_objects = sum(bool(clause.objects) and not clause.passive for clause in clauses)
        for clause in clauses:
            if clause.objects and not clause.passive:
                self._objects.append(self._all(clause.objects))
            if clause.topics and clause.topics[0] not in clause.implied:
                subjects = self._all(clause.topics)
                self._subjects.append(subjects)
                firm = subjects[0].employer or subjects[0]
                may_be = firm.kind is None and len(subjects) == 1 and not (topic and topic.kind)
                if firm.named and (firm.kind == "organisation" or may_be):
                    topic = firm
        self._topic = topic or self._topic

    def resolve(self, head: Token) -> list[Referent]:
        """Usually one; several for a "they" that stands for several names."""
        if head in self._resolved:
            return self._resolved[head]
        literal = self.literal(head)
        literal.met = self._count
        found = self._resolved[head] = [literal]  # also what a phrase that leads back to itself gets
        if literal.named or self._depth >= LONGEST_CHAIN:
            return found
        self._depth += 1
        if head.lower in _PRONOUNS and head.tag[:3] == "PRP":
            found = self._trusted(head, self._pronoun(head)) or found
        elif head.tag[:1] == "N":
            if literal.kind == "person" or head.lemma in PERSON_NOUNS:
                literal.employer = self.employer(head)
            found = [self._described(head) or literal]
        self._depth -= 1
        for referent in found:
            referent.met = self._count
        self._resolved[head] = found
        return found

    def named(self, token: Token) -> Referent | None:
        found = self.names.get(token.i)
        return found[1] if found else None

    def _all(self, heads: Sequence[Token]) -> list[Referent]:
        """Of a long list, just enough to show that it is one."""
        return [referent for head in heads[: LONG_LIST + 1] for referent in self.resolve(head)][: LONG_LIST + 1]

    def literal(self, head: Token, bare: bool = False) -> Referent:
        """A phrase taken at its word."""
        return self.named(head) or common_referent(self._sentence, head, self.names, bare)

    def employer(self, title: Token) -> Referent | None:
        """The name in "Acme's chairman", "an Acme spokesman" or "the president of Acme"."""
        owner = affiliation(title, self.names)
        return as_employer(self.resolve(owner)[0]) if owner else None

    def _described(self, head: Token) -> Referent | None:
        """The name beside a noun ("the buyer, Acme"), or the one that "the company" goes back to."""
        lemma = head.lemma.lower()
        if head.dep == "appos" and head.child("det") and (referent := self.named(head.head)):
            return None if referent.kind == "place" or is_time(head) or is_amount(head) else referent
        for child in head.children:
            if child.dep == "appos" and head.tag in ("NN", "NNP") and (referent := self.named(child)):
                if referent.kind == "place" or is_time(head) or is_amount(head):
                    break
                if referent.kind == "person" and (lemma in COMPANY_NOUNS or lemma in BODY_NOUNS):
                    break  # "a spokesman for the firm, Ann Lee"
                return referent
        if (lemma not in COMPANY_NOUNS and lemma not in BODY_NOUNS) or head.tag not in ("NN", "NNP"):
            return None
        if not head.has_child("det", ("the",)) or head.child("relcl", "acl") or head.has_child("prep", ("of",)):
            return None
        if any(child.lower in _OTHER or child.i in self.names for child in head.children):
            return None
        if lemma in BODY_NOUNS:
            return self.referents.body(lemma) or (self._topic if lemma == "bank" else None)
        clause = self._clauses.get(head.head) if head.dep == "dobj" and head.head.lemma in _TRADING else None
        barred = self._all(clause.topics) if clause else []  # who "bought the company" did not buy itself
        return next((firm for firm in self._firms(head) if firm and firm not in barred), None)

    def _firms(self, head: Token) -> Iterator[Referent | None]:
        """What "the company" may be, the likeliest first."""
        subjects = [each[0].employer or each[0] for each in self._earlier(head) if len(each) == 1]
        yield from (firm for firm in subjects if firm.named and firm.kind == "organisation")
        if self._topic and BODY_NOUNS.isdisjoint(set(self._topic.key.split()) - {"bank", "trust", "fund", "service"}):
            yield as_employer(self._topic)
        if all(child.dep in ("det", "case") for child in head.children):  # "the old group" may be anyone
            yield from (firm for firm in subjects if firm.named and firm.kind is None and " " not in firm.key)
        yield self._latest_firm()

    def _latest_firm(self) -> Referent | None:
        """For a text whose subjects are all people: "Ann founded Acme. The company grew."."""
        firms = (each for objects in reversed(self._objects) for each in objects)
        return next((firm for firm in firms if firm.named and firm.kind in ("organisation", None)), None)

    def _trusted(self, pronoun: Token, meant: list[Referent]) -> list[Referent]:
        """Nothing, where the likeliest meaning of "it" or "they" is long past, or is itself no more than "that"."""
        if not meant or _PRONOUNS[pronoun.lower] not in ("it", "they"):
            return meant
        if not meant[0].named and meant[0].name.lower() in _VAGUE:
            return []
        wilful = pronoun.dep == "poss" or (pronoun.dep == "nsubj" and pronoun.head.lemma in _WILFUL)
        return meant if self._count - meant[0].met <= REACH or (wilful and meant[0].named) else []

    def _pronoun(self, head: Token) -> list[Referent]:
        pronoun = _PRONOUNS[head.lower]
        clause = enclosing(head, self._clauses)
        if pronoun in ("i", "we"):
            speakers = self.resolve(clause.speaker) if clause and clause.speaker else []
            if pronoun == "i":
                return [each for each in speakers if each.named and each.kind != "organisation"]
            return [firm for each in speakers if (firm := each.employer or each).kind == "organisation"]
        is_subject = head.dep in ("nsubj", "nsubjpass")
        if pronoun == "it" and clause and is_subject and _is_dummy(clause):
            return []
        speaks = bool(clause and is_subject and clause.verb in SPEECH_VERBS)
        acts = is_subject or head.dep == "poss" or head.lower.endswith(("self", "selves"))
        # "Acme sold it" is not about Acme twice.
        barred = self._all([each for each in clause.topics if each.i < head.i]) if clause and not acts else []
        for candidates in self._candidates(head, clause, acts, pronoun):
            if barred and any(each.key == candidates[0].key for each in barred):
                continue
            if pronoun == "they":
                if len(candidates) > 1 or candidates[0].kind == "group":
                    return candidates if len(candidates) <= LONG_LIST else []
            elif len(candidates) == 1 and _agrees(candidates[0], pronoun, speaks):
                opens = is_subject and not speaks and not any(self._earlier(head))
                return candidates if pronoun == "it" else self._person(candidates[0], _GENDERS[pronoun], opens)
        if pronoun != "it" or not acts:
            return []
        return [self._topic] if self._topic else self._firm_named_as_person(clause if is_subject else None)

    def _firm_named_as_person(self, clause: TreeClause | None) -> list[Referent]:
        """Where "it" can be nothing else: "Sara Lee grew. It bought a mill."."""
        deals = clause and clause.objects and not clause.passive and clause.verb in DELIBERATE - SPEECH_VERBS
        subjects = self._subjects[-1] if deals and self._subjects else []
        if len(subjects) != 1 or not subjects[0].named or subjects[0].kind != "person" or " " not in subjects[0].key:
            return []
        subjects[0].kind, subjects[0].gender = "organisation", None
        return subjects

    def _person(self, likeliest: Referent, gender: Gender, opens: bool) -> list[Referent]:
        """Who "he" or "she" is, which settles their gender. One that `opens` a sentence may mean the last object."""
        rivals = self._objects[-1] if opens and self._fresh_objects and likeliest.gender is None else []
        for rival in (each for each in rivals if each is not likeliest and each.gender in (None, gender)):
            if rival.gender == "female":  # most who go unmarked in news are men
                return [rival]
            if likeliest.kind is None and (rival.kind == "person" or not (rival.kind or rival.named)):
                return []  # "Acme hired a surveyor. She left."
        likeliest.kind, likeliest.gender = "person", gender
        return [likeliest]

    def _candidates(self, head: Token, clause: TreeClause | None, acts: bool, pronoun: str) -> Iterator[list[Referent]]:
        """Antecedents, the likeliest first."""
        if not acts and pronoun in ("it", "they"):
            for other in self._before(head):
                if other.objects and other.objects[-1].i < head.i and other is not clause:
                    yield self._all(other.objects)
        if clause and acts:
            if head.dep == "poss" and clause.topics and head.head not in clause.topics and _precedes(clause, head):
                yield self._all(clause.topics)
            fronted = self._clauses.get(clause.token.child("advcl") or head)
            if fronted and fronted.topics and fronted.token.i < head.i:  # "While the mill stood, it paid"
                yield self._all(fronted.topics)
            if clause.speaker and clause.speaker.i < head.i:
                yield (speakers := self.resolve(clause.speaker))
                if speakers[0].employer and pronoun == "it" and clause.token.head.lemma in SPEECH_VERBS:
                    yield [speakers[0].employer]
            main = self._clauses.get(clause.token.head)
            if main and clause.token.dep == "advcl" and main.topics and main.topics[0].lower not in _PRONOUNS:
                yield self._all(main.topics)  # also in "After it fell, Acme sold"
        if not (clause and clause.token.dep == "ROOT" and clause.verb in SPEECH_VERBS and self._subjects):
            yield from self._earlier(head)
        if clause and clause.speaker and acts and clause.speaker.i > head.i and clause.speaker.lower not in _PRONOUNS:
            yield self.resolve(clause.speaker)  # "It will sell, Acme said"
        if head.dep == "nsubjpass" or (not acts and pronoun in ("it", "they")):  # it undergoes, as an object does
            yield from islice(reversed(self._objects), self._fresh_objects)
        yield from reversed(self._subjects)
        yield from reversed(self._objects)

    def _before(self, head: Token) -> list[TreeClause]:
        """The nearest clauses of this sentence that start before a word, the nearest first."""
        nearby = self._sentence.tokens[max(head.i - 60, 0) : head.i + 1]
        return [self._clauses[token] for token in reversed(nearby) if token in self._clauses]

    def _earlier(self, head: Token) -> Iterator[list[Referent]]:
        for clause in self._before(head):
            if clause.topics and clause.topics[-1].i < head.i and clause.token.dep not in ("relcl", "acl"):
                yield self._all(clause.topics)


def _precedes(clause: TreeClause, pronoun: Token) -> bool:
    """Whether a clause's subject comes before a pronoun in it, or would but for a phrase moved to the front."""
    return clause.topics[-1].i < pronoun.i or pronoun.i < phrase(clause.topics[0])[0].i


def _is_dummy(clause: TreeClause) -> bool:
    """The "it" of "it rained" and "it is clear that" refers to nothing."""
    verb = clause.token
    if clause.verb in _WEATHER:
        return True
    if clause.passive:
        return verb.child("ccomp") is not None
    has_clause = verb.child("ccomp", "xcomp") is not None
    return has_clause and clause.verb in ("be", "take", "become") and verb.child("acomp", "attr", "dobj") is not None


def _agrees(referent: Referent, pronoun: str, speaks: bool) -> bool:
    if pronoun != "it":
        return referent.kind in (None, "person") and referent.gender in (None, _GENDERS[pronoun])
    if referent.kind in ("person", "group"):
        return False
    return referent.named or (
        referent.name not in _PRONOUNS and (not speaks or referent.name.rpartition(" ")[2] in _SOURCES)
    )
