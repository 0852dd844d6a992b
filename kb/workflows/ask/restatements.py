"""What follows from an event under another verb: who sold something to Acme, Acme bought it from."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from graph.search import Argument, Statement
from kb.language.lexicon import senses


class Rule(NamedTuple):
    verbs: tuple[str, ...]
    verb: str
    roles: Mapping[str, str]  # old role to new; "" drops the argument, and a role not named stays
    needs: str = "subject"  # the old role without which nothing follows
    negates: bool = False


_MOST = 12
_TO_TAKER = {"to": "subject", "recipient": "subject", "subject": "from"}
_TO_GIVER = {"from": "subject", "subject": "to"}
_RULES = (
    Rule(senses.SELL, "buy", _TO_TAKER, "object"),
    Rule(senses.BUY, "sell", _TO_GIVER, "object"),
    Rule(senses.BUY, "pay", {"object": "for", "for": "object", "from": "to"}, "for"),
    Rule(senses.BUY, "own", {"from": "", "for": ""}),
    Rule(senses.SELL, "own", {"to": "", "for": ""}, negates=True),
    Rule(senses.LEND, "borrow", _TO_TAKER),
    Rule(("borrow",), "lend", _TO_GIVER, "from"),
    Rule(("give", "pay", "award", "grant", "send"), "receive", _TO_TAKER),
    Rule(senses.RAISE, "rise", {"subject": "of", "object": "subject"}, "object"),
    Rule(senses.LOWER, "fall", {"subject": "of", "object": "subject"}, "object"),
    Rule(("move", "relocate"), "live", {"to": "in", "from": "", "time": ""}, "to"),
    Rule(("join",), "work", {"object": "for", "time": ""}, "object"),
    Rule(senses.HIRE, "work", {"subject": "for", "object": "subject", "time": ""}, "object"),
    Rule(("leave", "quit"), "work", {"object": "for", "time": ""}, "object", negates=True),
    Rule(("become", "remain"), "be", {"attribute": "object"}),
    Rule(
        senses.APPOINT,
        "be",
        {"subject": "of", "object": "subject", "as": "object", "attribute": "object", "to": "object"},
        "object",
    ),
    Rule(("succeed", "replace"), "be", {"object": "", "as": "object"}, "as"),
    Rule(("resign", "retire", "step down", "quit"), "be", {"as": "object", "from": "of"}, "as", negates=True),
)
_BY_VERB = {verb: [rule for rule in _RULES if verb in rule.verbs] for each in _RULES for verb in each.verbs}
_BUSINESS = re.compile(
    r"\b(?:stakes?|shares|stock|interest|assets|pct|percent|dlrs|dollars|mln|million|billion)\b|[$€£%]"
)


def restatements(statement: Statement) -> Iterator[Statement]:
    """`statement`, and all that follows from it by the rules."""
    found = [statement]
    for known in found:
        yield known
        found += (new for new in _following(known) if len(found) < _MOST and all(_differs(new, old) for old in found))


def sources(verbs: frozenset[str]) -> set[str]:
    """The verbs whose events may be restated with one of `verbs`."""
    found = set(verbs) | (set() if verbs.isdisjoint(("own", "found", *senses.DUTIES)) else {"be"})
    for _ in range(2):
        found |= {verb for rule in _RULES if rule.verb in found for verb in rule.verbs}
        found |= {"acquire"} if "buy" in found else set()
    return found


def _differs(new: Statement, old: Statement) -> bool:
    return (new.verb, new.negated, new.filling("object")) != (old.verb, old.negated, old.filling("object"))


def _following(statement: Statement) -> Iterator[Statement]:
    for rule in _BY_VERB.get(statement.verb, ()):
        if statement.filling(rule.needs) and not (statement.negated and (rule.negates or rule.verb == "own")):
            yield _recast(statement, rule.verb, rule.roles)._replace(negated=statement.negated or rule.negates)
    # One can acquire a taste or a painting without paying, but to acquire a business is to buy it.
    if statement.verb == "acquire" and _is_commercial(statement):
        yield statement._replace(verb="buy")
    if statement.verb == "be" and any(thing.head in senses.PARTS_OF_FIRMS for thing in statement.filling("object")):
        yield _recast(statement, "own", {"of": "subject", "subject": "object", "object": ""})
    yield from _doers(statement)


def _doers(statement: Statement) -> Iterator[Statement]:
    """Who bought Bolt is the buyer of Bolt, and the other way round. The chairman of Bolt chairs it."""
    if (nouns := senses.DOERS.get(statement.verb)) and statement.filling("object"):
        recast = _recast(statement, "be", {"object": "of", "of": ""})
        yield recast._replace(arguments=(*recast.arguments, Argument("object", nouns, nouns, nouns, nouns, False)))
    if statement.verb != "be":
        return
    offices = [each.head for each in statement.filling("object") if not senses.OTHER_OFFICE.search(each.mention)]
    for verb, nouns in (senses.DOERS | senses.DUTIES).items():
        if any(office.lower() in nouns.split() for office in offices):
            yield _recast(statement, verb, {"of": "object", "object": ""})


def _is_commercial(statement: Statement) -> bool:
    return any(map(_is_business, statement.filling("object"))) or bool(_BUSINESS.search(statement.passage.text))


def _is_business(argument: Argument) -> bool:
    return (
        not argument.mention[1:].islower()
        or argument.named
        or argument.head in (*senses.PARTS_OF_FIRMS, "company", "firm", "business")
    )


def _recast(statement: Statement, verb: str, roles: Mapping[str, str]) -> Statement:
    moved = (Argument(roles[each.role], *each[1:]) if each.role in roles else each for each in statement.arguments)
    role = next((old for old, new in roles.items() if new == "subject"), statement.subject_role)
    return statement._replace(verb=verb, arguments=tuple(each for each in moved if each.role), subject_role=role)
