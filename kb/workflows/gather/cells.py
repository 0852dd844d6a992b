"""What a stored event puts in each gap of a question."""

import re
from collections.abc import Iterable, Iterator, Sequence

from graph.search import Argument, Statement
from kb.language.lexicon import senses
from kb.language.questions.gaps import Gap
from kb.language.questions.vocabulary import Vocabulary
from kb.language.text.amounts import find_amounts
from kb.workflows.ask.kinds import MOST_WORDS, is_time
from kb.workflows.ask.matching import roles_for
from kb.workflows.gather.accounts import party_of
from reasoning.gathering.occurrences import Party

_CONJOINED = re.compile(r"(?: of [^,]+?| <[^>]+>)?(?:,? and |, )")
_POSSESSING = re.compile(r"['’]s?\b")
_REACH = 40  # characters after an amount's phrase in which its unit, or a second reading of it, may stand


def fillers(gap: Gap, statement: Statement, beside: Sequence[Statement], vocabulary: Vocabulary) -> list[Party]:
    """Several where they are conjoined. `beside` are the events of the same sentence."""
    arguments = statement.filling(*roles_for(gap.role, gap.kind))
    if gap.kind in ("amount", "count"):
        return [party for argument in arguments if (party := _figure(gap, argument, statement))][:1]
    found = [each for each in arguments if _suits(gap, each, vocabulary)]
    if not found and gap.role == "from":
        return list(_owner(statement, beside))[:1]
    if gap.kind == "who":
        found = [each for each in found if each.named] or found
    kept = conjuncts(found[0], found, statement.passage.text) if found else []
    return [_in_full(argument, statement, beside) for argument in kept]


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
    if gap.kind == "when" or (argument.role not in ("subject", "object") and is_time(argument.mention)):
        return gap.kind == "when"
    if gap.kind == "where" or (gap.kind == "who" and argument.role not in ("subject", "object")):
        return argument.named or (gap.kind == "who" and vocabulary.is_agent(argument.head))
    return True


def _figure(gap: Gap, argument: Argument, statement: Statement) -> Party | None:
    """The whole, where a price for each stands beside it: "4 dollars a share, or 2 million dollars"."""
    text = statement.passage.text
    start, end = text.find(argument.mention), _end(argument, text)
    found = [each for each in find_amounts(text) if each[1] > start and each[0] < end + _REACH]
    found = [each for each in found if gap.kind == "count" or gap.role == "object" or each[2].kind != "count"]
    if not found or found[0][0] >= end:
        return None
    first, last, amount = found[0]
    if amount.is_rate and found[1:] and re.match(r",? or ", text[last:]) and found[1][2].kind == amount.kind:
        first, last, amount = found[1]
    return Party(text[first:last], "", amount=amount)


def _in_full(argument: Argument, statement: Statement, beside: Sequence[Statement]) -> Party:
    """By its name where the sentence gives one, and with what it is part of: "a stake in Acme"."""
    party, text = party_of(argument), statement.passage.text
    if party.named:
        return party
    if name := _name_of(argument, beside):
        return party_of(name)
    start, end = text.find(argument.mention), _end(argument, text)
    for other in (each for each in statement.filling("of", "in") if each.named):
        at = text.find(other.mention, start)
        within = 0 <= at < end and (other.role == "of" and not _POSSESSING.match(text, at + len(other.mention)))
        if within or (at >= end and text[end:at] in (" in ", " of ")):
            whole = text[start : max(end, at + len(other.mention))]
            shown = whole if len(whole.split()) <= MOST_WORDS else f"{argument.head} {other.role} {other.mention}"
            return party._replace(text=shown, key=other.key, name=other.entity, part=True, vague=False)
    return party


def _name_of(description: Argument, beside: Sequence[Statement]) -> Argument | None:
    """Bolt, in "its French unit, Bolt"."""
    naming = (each for each in beside if each.verb == "be" and each.nominal)
    same = (each for each in naming if any(part.mention == description.mention for part in each.filling("object")))
    return next((name for each in same for name in each.filling("subject") if name.named), None)


def _owner(statement: Statement, beside: Sequence[Statement]) -> Iterator[Party]:
    """To get Acme's mill, or Bolt, a unit of Acme, is to get it from Acme. A share of Acme is not Acme's to give."""
    text = statement.passage.text
    for thing in statement.filling("object"):
        naming = (
            each for each in beside if each.verb == "be" and thing.key in (n.key for n in each.filling("subject"))
        )
        parts = [each for each in naming if any(n.head in senses.PARTS_OF_FIRMS for n in each.filling("object"))]
        yield from (party_of(owner) for each in parts for owner in each.filling("of") if owner.named)
        for owner in (each for each in statement.filling("of") if each.named and each.key != thing.key):
            possesses = _POSSESSING.match(text, _end(owner, text)) or owner.mention.endswith("'s")
            if thing.head not in senses.SHARES and (possesses or (not thing.named and owner.mention in thing.mention)):
                yield party_of(owner)


def _end(argument: Argument, text: str) -> int:
    return text.find(argument.mention) + len(argument.mention)
