"""Reports that call a plan off without naming its verb: "Acme abandoned the Bolt deal"."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from graph.gathering import sentences_ending
from graph.search import Statement, events_of
from kb.language.lexicon import senses
from kb.language.text.tokens import find_words
from kb.workflows.ask.cancelling import ENDED, calls_off
from kb.workflows.gather.accounts import Stated, account_of
from kb.workflows.gather.entities import entities_of
from kb.workspace import Workspace
from reasoning.gathering.occurrences import Account, Party
from reasoning.scope import Scope


def endings(ws: Workspace, accounts: Sequence[Account[Stated]], scope: Scope) -> Iterator[Account[Stated]]:
    """For each plan between two names, the sentences in which one of them ends something, and the other is named."""
    plans = defaultdict(list)
    for account in accounts:
        if account.status in ("planned", "possible") and len(names := _names(account)) > 1:
            for party in names:
                plans[party.key].append(account)
    verbs = sorted(senses.CANCELLING_HEADS)
    nodes = sentences_ending(ws.graph, verbs, sorted(ENDED), scope) if plans else []
    ends = [each for each in events_of(ws.graph, nodes, verbs) if calls_off(each)] if nodes else []
    entities = entities_of(ws, {argument.entity for each in ends for argument in each.arguments if argument.named})
    for end in ends:
        keys = {entities[argument.entity].key for argument in end.arguments if argument.named}
        concerned = (plan for key in sorted(keys) for plan in plans.get(key, ()) if _concerns(end, keys, plan))
        if plan := next(concerned, None):
            yield account_of(plan.verb, plan.parties, Stated(end.passage, end._replace(dated=False)), "called off")


def _names(account: Account[Stated]) -> list[Party]:
    return [party for party in account.parties.values() if party.named]


def _concerns(end: Statement, keys: set[str], plan: Account[Stated]) -> bool:
    ended = " ".join(argument.mention for argument in end.arguments)
    return sum(party.key in keys or bool(find_words(ended, party.key)) for party in _names(plan)) > 1
