"""What a stored event puts in each gap of a question."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from graph.search import Argument, Statement
from kb.language.clauses.nominals import EVENT_NOUNS
from kb.language.lexicon import senses
from kb.language.lexicon import words as w
from kb.language.questions.gaps import Gap
from kb.language.questions.vocabulary import Vocabulary
from kb.language.text.amounts import find_amounts
from kb.workflows.ask.kinds import MOST_WORDS, is_time
from kb.workflows.ask.matching import roles_for
from kb.workflows.gather.accounts import named, party_of
from reasoning.gathering.amounts import Amount
from reasoning.gathering.occurrences import Party
from reasoning.names import entity_key

_CONJOINED = re.compile(r"(?: of [^,]+?| <[^>]+>)?(?:,? and |, )")
NAME = r"[A-Z][\w./&-]*(?:(?: and| of)? [A-Z][\w./&-]*)*"
_NAMED_WHOLE = re.compile(rf" (?:of|in) (?:the |its )?({NAME})")
_NAMED_PORTION = re.compile(rf"\b({NAME})(?:['’]s?)?(?: [a-z]+){{1,3}}$")  # "500 Bolt common shares"
_WORDS = rf"(?:(?: and)? (?!(?:{'|'.join(sorted(filter(str.isalpha, w.FUNCTION_WORDS)))})\b)[a-z-]+\b)"
# What a portion is of, past a second measure or another portion: "5 shares, or 2 pct, of Bolt".
_WHOLE = re.compile(
    rf"(?:, or [^,]+,|,? (?:and )?[a-z]+)? (?:of|in)"
    rf"(?:(?: the| its)?(?: [A-Z]\w+-[a-z]+)?{_WORDS}{{0,5}} {NAME}(?![\w-])(?:{_WORDS}{{2,3}})?"
    rf"|(?: an?| the|(?<=of)){_WORDS}+(?: of{_WORDS}+)?)"
)
_PART = "|".join(sorted(senses.PARTS_OF_FIRMS | {"business", "operations", "assets"}))
_NAMED_PART = re.compile(rf"(?:^|[a-z] )({NAME}) (?:{_PART}|joint venture)$")  # "its Bolt Inc unit"
_APPOSED = re.compile(rf",? ({NAME})")  # "its unit, Bolt Inc"
_ACTING = ("board", "director", "management")
_OWNED = (
    re.compile(rf"({NAME})['’]s? (?:[\w-]+,? ){{0,5}}$"),  # before the thing
    re.compile(rf"(?:, an? [\w -]{{0,20}}| ?)(?i:{_PART}) of (?:the )?({NAME})"),  # from its last word on
)


def fillers(gap: Gap, statement: Statement, beside: Sequence[Statement], vocabulary: Vocabulary) -> list[Party]:
    """Several where they are conjoined. `beside` are the events of the same sentence."""
    arguments = statement.filling(*roles_for(gap.role, gap.kind))
    if gap.kind in ("amount", "count"):
        return list(islice(_figures(gap, arguments, statement), 1))
    found = [each for each in arguments if _suits(gap, each, vocabulary) and not _is_deal(each, statement)]
    if gap.kind == "when":  # its days tell occurrences apart, and not its words
        return [Party(each.mention, "") for each in found[:1]]
    if not found and gap.role == "from":
        owners = (_owner(thing, statement.passage.text) for thing in statement.filling("object"))
        return [owner for owner in owners if owner and not vocabulary.is_place(owner.name.lower())]
    if gap.kind == "who":
        found = [each for each in found if each.named] or found
    kept = conjuncts(found[0], found, statement.passage.text) if found else []
    return [_in_full(argument, statement, beside, vocabulary) for argument in kept]


def conjuncts(first: Argument, others: Iterable[Argument], text: str) -> list[Argument]:
    """`first`, and those that are listed with it in the same role."""
    alike = {each.mention: each for each in (first, *others) if each.role == first.role}
    runs: list[list[Argument]] = []
    for each in sorted(alike.values(), key=lambda each: text.find(each.mention)):
        if runs and _CONJOINED.fullmatch(text, _end(runs[-1][-1], text), max(text.find(each.mention), 0)):
            runs[-1].append(each)
        else:
            runs.append([each])
    return next(run for run in runs if any(each.mention == first.mention for each in run))


def _suits(gap: Gap, argument: Argument, vocabulary: Vocabulary) -> bool:
    may_be_time = gap.kind != "what" or gap.role in ("in", "on", "at", "by")  # but "sentenced to nine years"
    if gap.kind == "when" or (may_be_time and argument.role not in ("subject", "object") and is_time(argument.mention)):
        return gap.kind == "when"
    if gap.kind == "where" or gap.kind == "who":
        someone = vocabulary.is_agent(argument.head) or argument.head in senses.PARTS_OF_FIRMS
        return argument.named or (gap.kind == "who" and someone)
    return True


def _is_deal(argument: Argument, statement: Statement) -> bool:
    """An acquisition is not what is bought, though the parser may list it with that."""
    verbs = statement.verb, EVENT_NOUNS.get(argument.head, "").replace("_", " ")
    deals = (*senses.BUY, *senses.SELL, "acquire")
    return argument.role == "object" and " of " in argument.mention and all(verb in deals for verb in verbs)


def _figures(gap: Gap, arguments: Sequence[Argument], statement: Statement) -> Iterator[Party]:
    """Those in `arguments`, or after the gap's preposition, which the parser may hang elsewhere. Wholes first."""
    text = statement.passage.text
    if not arguments and f" {gap.role} " not in text[statement.start :]:
        return
    spans = [(text.find(each.mention), _end(each, text)) for each in arguments]
    leading = re.compile(rf"\b{gap.role} (?:a total of |[a-z]+ (?:than )?)?$")
    found: list[tuple[int, int, Amount]] = []
    for first, last, amount in find_amounts(text):
        inside = any(first < end and start < last for start, end in spans)
        after = first > statement.start and leading.search(text, max(first - 30, 0), first)
        restated = found and re.fullmatch(r",? or (?:about )?", text[found[-1][1] : first])
        if (inside or after or restated) and (gap.kind == "count" or gap.role == "object" or amount.kind != "count"):
            found.append((first, last, amount))
    for first, last, amount in sorted(found, key=lambda each: each[2].for_each):
        yield Party(text[first:last], "", amount=amount)


def _in_full(argument: Argument, statement: Statement, beside: Sequence[Statement], vocabulary: Vocabulary) -> Party:
    """By its name where the sentence gives one, and with what it is part of: "a stake in Acme"."""
    party, text = party_of(argument), statement.passage.text
    if party.named:
        return party
    if name := _name_of(argument, beside):
        return party_of(name)
    start, end = text.find(argument.mention), _end(argument, text)
    unit = argument.head in senses.PARTS_OF_FIRMS | {"business", "venture"} or "subsidiaries" in argument.mention
    inner = (_APPOSED.match(text, end) or _NAMED_PART.search(argument.mention)) if unit else None
    if inner and not vocabulary.is_place(inner[1].lower()):
        return named(inner[1])
    if (
        argument.role != "object" and (unit or argument.head in _ACTING) and argument.mention.startswith(("its ", "a "))
    ):  # its board or unit acts for it
        speakers = (each for other in beside for each in other.filling("subject") if other.start < statement.start)
        return next((party_of(each) for each in speakers if each.named), party)
    portion = argument.head in senses.PORTIONS or argument.mention.endswith(" shares")
    portion |= party.amount is not None and party.amount.kind == "percent"
    if portion and not _NAMED_WHOLE.search(argument.mention) and (whole := _WHOLE.match(text, end)):
        end = whole.end()
    for other in (each for each in statement.filling("of", "in") if each.named):
        at = text.find(other.mention, start)
        end = at + len(other.mention) if at >= end and text[end:at] in (" in ", " of ") else end
    return _described(party, text[start:end], portion)


def _described(party: Party, phrase: str, portion: bool) -> Party:
    """A portion that does not say of what is vague."""
    words = phrase.split()
    shown = " ".join(words if len(words) <= MOST_WORDS else ["...", *words[1 - MOST_WORDS :]])
    if whole := _NAMED_WHOLE.search(phrase) or (_NAMED_PORTION.search(phrase) if portion else None):
        return party._replace(text=shown, key=entity_key(whole[1]), name=whole[1], part=True, vague=False)
    unsaid = not re.search(r" (?:of|in) (?!the total|its|his|their)", phrase) if portion else party.vague
    return party._replace(text=shown, vague=unsaid and (portion or shown == party.text))


def _name_of(description: Argument, beside: Sequence[Statement]) -> Argument | None:
    """Bolt, in "its French unit, Bolt"."""
    naming = (each for each in beside if each.verb == "be" and each.nominal)
    same = (each for each in naming if any(part.mention == description.mention for part in each.filling("object")))
    return next((name for each in same for name in each.filling("subject") if name.named), None)


def _owner(thing: Argument, text: str) -> Party | None:
    """To get Acme's mill, or Bolt, a unit of Acme, is to get it from Acme. A share of Acme is not Acme's to give."""
    head = (
        _end(thing, text)
        if thing.head not in thing.mention
        else text.find(thing.mention) + thing.mention.rfind(thing.head)
    )
    before, after = _OWNED[0].search(text, max(head - 120, 0), head), _OWNED[1].match(text, head)
    found = before or after or _OWNED[1].match(text, _end(thing, text))
    fits = found and thing.head not in senses.SHARES and entity_key(found[1]) not in thing.key
    return named(found[1]) if found and fits else None


def _end(argument: Argument, text: str) -> int:
    return text.find(argument.mention) + len(argument.mention)
