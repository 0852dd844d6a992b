"""The accounts that the graph's own events give, with no model."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, product

from graph.gathering import sentences_with
from graph.search import Statement, events_of, search_events
from kb.language.questions.gaps import Form
from kb.workflows.ask.lookup import spelled_out
from kb.workflows.ask.matching import EventFit, Relation, fits
from kb.workflows.ask.query import Query
from kb.workflows.ask.restatements import sources
from kb.workflows.gather.accounts import CANCELLING, Stated, account_of, party_of, status_of
from kb.workflows.gather.cells import fillers
from kb.workspace import Workspace
from reasoning.gathering.occurrences import Account
from reasoning.scope import Scope

MOST_PAIRS = 24  # rows from one event whose parties are conjoined


def events_for(ws: Workspace, query: Query, scope: Scope, limit: int) -> list[Statement]:
    """Those of the newest `limit` sentences that could fit exactly."""
    verbs = sorted({verb.split()[0] for verb in sources(query.verbs)})
    only, words = sorted({*verbs, "be", *(verb.split()[0] for verb in CANCELLING)}), spelled_out(query)
    if names := [name.identity.keys for name in query.names]:
        return search_events(ws.graph, [], names, verbs, words, scope, limit, only)
    return events_of(ws.graph, sentences_with(ws.graph, verbs, words, scope, limit), only)


def by_sentence(statements: Sequence[Statement]) -> dict[str, list[Statement]]:
    found = defaultdict(list)
    for statement in statements:
        found[statement.passage.node].append(statement)
    return found


def stated_accounts(form: Form, query: Query, statements: Sequence[Statement]) -> Iterator[Account[Stated]]:
    beside = by_sentence(statements)
    bare = not any(
        term.kind != "verb" and term.weight > 0.2 and term.word not in form.question.focus for term in query.terms
    )
    for fit in fits(query, statements):
        if fit.relation is Relation.SAME and (fit.exact or bare) and not _is_habit(fit.statement):
            yield from _accounts(form, query, fit, beside[fit.statement.passage.node])


def _accounts(form: Form, query: Query, fit: EventFit, beside: list[Statement]) -> Iterator[Account[Stated]]:
    statement = fit.statement
    columns = {gap.role: found for gap in form.gaps if (found := fillers(gap, statement, beside, query.vocabulary))}
    unasked = (each for each in statement.filling("subject", "object") if each.role not in columns)
    others = {each.role: party_of(each) for each in unasked if all(gap.role != each.role for gap in form.gaps)}
    status = status_of(statement, beside)
    for chosen in islice(product(*columns.values()), MOST_PAIRS):
        stated = Stated(statement.passage, statement, tuple(party.text for party in chosen))
        yield account_of(form.question.verb or "", others | dict(zip(columns, chosen, strict=True)), stated, status)


def _is_habit(statement: Statement) -> bool:
    """ "Acme makes and sells pumps" tells of no occurrence."""
    word = statement.passage.text[statement.start :][:30].partition(" ")[0]
    plain = statement.modality == "actual" and not statement.nominal and word.endswith("s")
    return plain and not any(each.named for each in statement.arguments if each.role != "subject")
