"""How well a stored event fits a question: its verb, and who stands in which role."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum
from typing import NamedTuple

from graph.search import Argument, Statement
from kb.language.lexicon import senses
from kb.language.lexicon import words as w
from kb.language.questions.question import Phrase
from kb.language.text.tokens import split_words
from kb.workflows.ask.query import AskedName, Query, Term
from kb.workflows.ask.restatements import restatements
from kb.workflows.ask.table_rows import as_sentences
from reasoning.names import TABLE_MARK

_PLACES = ("in", "at", "near", "on")
_GAPS = {"to": ("to", "recipient"), "by": ("by", "amount", "object"), "for": ("for", "at"), "in": _PLACES}
_DIRECTED = ("subject", "object", "to", "from", "recipient")
_SOME = re.compile(r"\d|\b(?:a|an|some)\b")
_MOST = re.compile(r"\b(?:all|remaining|majority|controlling|(?:100|[5-9]\d)(?:\.\d+)? ?(?:%|pct|per))")
_WHOLE = re.compile(r"(?:(?:outstanding|common|remaining) )*(?:stock|shares|equity|capital|assets|business)")
_POSSESSED = re.compile(r"(?:its|their|his|her) ", re.I)


class VerbFit(Enum):
    SAME = "the event's verb entails the question's"
    OPPOSITE = "it is the opposite"
    WIDER = "it is only entailed by the question's: to get is not yet to buy"


class Slot(Enum):
    """How one phrase of the question stands in an event."""

    FILLED = "in its place"
    UNCLEAR = "not found"
    TAKEN = "another name is in its place"
    CROSSED = "in another place: who buys is not who is bought"


class EventFit(NamedTuple):
    statement: Statement  # restated, if that is how it fits
    relation: VerbFit
    slots: tuple[Slot, ...]
    unmatched: list[Term]  # the question's terms that the event's own arguments do not account for
    fillers: list[Argument]  # what stands where the question has its gap

    @property
    def exact(self) -> bool:
        return set(self.slots) == {Slot.FILLED} and not self.unmatched

    @property
    def agreement(self) -> int:
        return sum({Slot.FILLED: 2, Slot.UNCLEAR: 0, Slot.TAKEN: -1, Slot.CROSSED: -2}[slot] for slot in self.slots)


def fits(query: Query, statements: Iterable[Statement]) -> Iterator[EventFit]:
    """For each statement whose verb bears on the question, the restatements that fit it best."""
    for statement in statements:
        found = list(restated_fits(query, statement))
        best = max(map(_merit, found), default=None)
        yield from (fit for fit in found if _merit(fit) == best)


def restated_fits(query: Query, statement: Statement) -> Iterator[EventFit]:
    """Of each restatement whose verb bears on the question, the nearest to the sentence first."""
    for plain in as_sentences(statement, query.table_verbs):
        for restated in restatements(plain):
            if relation := _relation(query, restated):
                yield _fit(query, restated, relation)


def _merit(fit: EventFit) -> tuple[bool, bool, int]:
    return fit.relation is VerbFit.SAME, fit.exact, fit.agreement


def head_terms(query: Query) -> list[Term]:
    """The nouns at the head of the question's subject and object."""
    cores = (_core(query, phrase) for phrase in (query.question.subject, query.question.object))
    return [core[-1] for core in cores if core and core[-1].weight > 0.2]


def other_verbs(query: Query, statements: Iterable[Statement]) -> list[EventFit]:
    """The events that have just the question's arguments, whatever they say of them."""
    found = (_fit(query, statement, VerbFit.WIDER) for statement in statements)
    return [] if query.question.verb in (None, "be") else [fit for fit in found if fit.exact]


def _relation(query: Query, statement: Statement) -> VerbFit | None:
    verb, known = statement.verb, query.relatives
    if verb in query.verbs or (verb in known.presupposing and not statement.filling("object")):
        return VerbFit.SAME
    if verb in query.opposites:
        return VerbFit.OPPOSITE
    return VerbFit.WIDER if verb in known.entailed else None


def _fit(query: Query, statement: Statement, relation: VerbFit) -> EventFit:
    question = query.question
    mutual = ("subject", "object", "with") if question.verb in senses.MUTUAL else ()
    slots, used = [], []
    for role, phrase in (("subject", question.subject), ("object", question.object), *question.roles):
        if core := _core(query, phrase):
            roles = mutual if role in mutual else _GAPS.get(role, (role,))
            matching = [each for each in statement.arguments if _stands_for(query, core, each, statement)]
            # In "Acme chairman Ann Lee" the office is matched, and the name is left to answer.
            used += [each for each in matching if not each.named or core[-1].name] or matching
            if role in _DIRECTED or core[-1].name:
                slots.append(_slot(core[-1].name, matching, statement.filling(*roles), role))
    fillers = [each for each in statement.filling(*_gap_roles(query, mutual)) if each not in used]
    given = [each for each in statement.arguments if not (each in fillers and each.named)]
    unmatched = _unmatched(query, given, statement.passage.text) if Slot.FILLED in slots else query.terms
    return EventFit(statement, relation, tuple(slots), unmatched, fillers)


def _unmatched(query: Query, arguments: list[Argument], sentence: str) -> list[Term]:
    """The question's verb, focus and period are judged apart."""
    question, bag = query.question, bag_of(query, arguments)
    keys = {argument.key for argument in arguments}
    bag |= {stem for name in query.names if not keys.isdisjoint(name.identity.keys) for stem in name.stems}
    if any(_POSSESSED.match(argument.mention) for argument in arguments):
        stems = query.vocabulary.bag(sentence)
        bag |= {stem for name in query.names if name.found_in(stems) for stem in name.stems}
    telling = (term for term in query.terms if term.kind != "verb" and term.weight > 0.2)
    needed = (term for term in telling if term.word not in question.focus and term not in query.period_terms)
    return [term for term in needed if term.share_in(bag) < 1]


def _slot(name: AskedName | None, matching: list[Argument], in_place: list[Argument], role: str) -> Slot:
    if any(argument in in_place for argument in matching):
        return Slot.FILLED
    if role not in _DIRECTED:
        return Slot.FILLED if any(argument.role not in _DIRECTED for argument in matching) else Slot.UNCLEAR
    rival = any(each.named and not (name and name.text in each.mention) for each in in_place)
    if name and (
        elsewhere := {each.role for each in matching if each.role in _DIRECTED or (rival and each.role == "for")}
    ):
        # "Acme supplied Bolt with oil" and "Acme supplied oil to Bolt" say the same.
        indirect = {role, *elsewhere} <= {"object", "to", "recipient"} and not rival
        return Slot.UNCLEAR if indirect else Slot.CROSSED
    if name and role == "object" and any(_is_less_than(name, argument, bool(matching)) for argument in in_place):
        return Slot.CROSSED
    return Slot.TAKEN if name and rival else Slot.UNCLEAR


def _is_less_than(name: AskedName, argument: Argument, attached: bool) -> bool:
    """To buy Bolt's mill, or a stake in it, is not to buy Bolt, though to buy Bolt's stock may be."""
    if attached and argument.head in senses.SHARES and _SOME.search(argument.mention):
        return not _MOST.search(argument.mention)
    possessed = re.search(rf"{re.escape(name.text)}[\w .]{{0,20}}['’]s? (.+)", argument.mention)
    return possessed is not None and not _WHOLE.fullmatch(possessed[1])


def _gap_roles(query: Query, mutual: tuple[str, ...]) -> tuple[str, ...]:
    question = query.question
    if question.kind in ("why", "how", "yesno"):
        return ()
    if question.gap in mutual:
        return mutual
    if question.gap == "object" and question.kind == "amount" and not question.focus:
        return "object", "amount", "by"
    return roles_for(question.gap, question.kind)


def roles_for(gap: str | None, kind: str | None) -> tuple[str, ...]:
    """The stored roles that can fill a gap."""
    if gap and gap != kind:
        return (*_GAPS.get(gap, (gap,)), *(("amount",) if (gap, kind) == ("for", "amount") else ()))
    return {"where": _PLACES, "when": ("time", "by", "until"), "amount": ("amount",)}.get(kind or "", ())


def _core(query: Query, phrase: Phrase) -> list[Term]:
    """The terms up to the head of a phrase: "Acme's old mill" of "Acme's old mill that burned"."""
    for i, word in enumerate(phrase):
        within_name = word.form == "of" and i and any(phrase[i - 1] in name.words for name in query.names)
        if word.form in ("of", "that", "which", "who", *w.LINKS) and not within_name:
            return query.terms_of(phrase[:i])
    return query.terms_of(phrase)


def _stands_for(query: Query, core: list[Term], argument: Argument, statement: Statement) -> bool:
    head = core[-1]
    if head.name:
        return _is_named(query, head.name, core, argument)
    vocabulary = query.vocabulary
    own = bag_of(query, [argument])
    if head.stem not in own and head.stem not in vocabulary.kinds(argument.head):
        return False
    own |= bag_of(query, statement.filling("of"))
    telling = (term for term in core[:-1] if term.word.lower not in ("current", "present"))
    return all(term.share_in(own) or (term.name and _POSSESSED.match(argument.mention)) for term in telling)


def _is_named(query: Query, name: AskedName, core: list[Term], argument: Argument) -> bool:
    if is_declared_other(name, argument.entity):
        return False
    if argument.key in name.identity.keys or TABLE_MARK in argument.key:  # a table's name is short for nothing
        return argument.key in name.identity.keys
    words = (word.text for word in split_words(argument.entity) if word.lower not in w.NAME_FILLERS)
    stems = tuple(map(query.vocabulary.stem, words))
    asked = {term.stem for term in core if term.name and term.weight > 0.2}
    if frozenset(stems) in name.aliases or asked == set(stems):
        return True
    if argument.head in senses.PARTS_OF_FIRMS:  # "Acme's Bolt unit" is Bolt
        return name.found_in(query.vocabulary.bag(re.split(r"['’]s? | of ", argument.mention)[-1])) and (
            " of " not in argument.mention
        )
    # "Bolt" is short for "Bolt Industries", and "Smith" for "John Smith", but "Japan" is not for "Japan Line".
    size = len(name.stems)
    ends = (stems[:size], () if " of " in argument.entity else stems[-size:])
    return argument.named and not name.place and name.stems in ends


def is_declared_other(name: AskedName, text: str) -> bool:
    """Whether `text` holds a name that a user has said is not `name`, and does not hold `name` itself."""
    rest = text.casefold()
    for other in name.identity.others:
        if other.casefold() not in name.text.casefold() or other.casefold() == rest:
            rest = rest.replace(other.casefold(), "")
    return rest != text.casefold() and name.text.casefold() not in rest


def bag_of(query: Query, arguments: Iterable[Argument]) -> set[str]:
    return query.vocabulary.bag(" ".join(f"{argument.mention} {argument.entity}" for argument in arguments))
