"""The accounts that the graph's own events give, with no model."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product

from graph.gathering import sentences_with
from graph.search import Statement, events_of, search_events
from kb.language.lexicon import senses
from kb.language.questions.gaps import Form
from kb.workflows.ask.exact import is_in_period
from kb.workflows.ask.lookup import spelled_out
from kb.workflows.ask.matching import EventFit, VerbFit, restated_fits
from kb.workflows.ask.query import Query
from kb.workflows.ask.restatements import sources
from kb.workflows.gather.accounts import Stated, account_of, party_of, status_of
from kb.workflows.gather.cells import fillers
from kb.workspace import Workspace
from reasoning.batching import grouped
from reasoning.gathering.occurrences import Account
from reasoning.scope import Scope

MOST_ROWS = 1_000  # from one event whose parties are conjoined
CONFIDENCE = 0.9

_CORE = ("subject", "object")
_TELLING = ("to", "from", "for", "in", "against")  # the other roles in which a name tells two occurrences apart


def events_for(ws: Workspace, query: Query, scope: Scope, limit: int) -> list[Statement]:
    """Those of the newest `limit` sentences that could fit exactly."""
    verbs = sorted({verb.split()[0] for verb in sources(query.verbs)} | query.table_verbs.keys())
    only, words = sorted({*verbs, "be", "say", *senses.CANCELLING_HEADS}), spelled_out(query)
    if names := [name.identity.keys for name in query.names]:
        return search_events(ws.graph, [], names, verbs, words, scope, limit, only)
    return events_of(ws.graph, sentences_with(ws.graph, verbs, words, scope, limit), only)


def by_sentence(statements: Iterable[Statement]) -> dict[str, list[Statement]]:
    return grouped(statements, lambda each: each.passage.node)


def is_bare(query: Query) -> bool:
    """Whether it gives nothing but a verb."""
    telling = (term for term in query.terms if term.kind != "verb" and term.weight > 0.2)
    return all(term.word in query.question.focus or term in query.period_terms for term in telling)


def stated_accounts(form: Form, query: Query, statements: Sequence[Statement]) -> Iterator[Account[Stated]]:
    beside = by_sentence(statements)
    bare, states = is_bare(query), form.question.tense == "present"
    verbs = sources(query.verbs) | query.table_verbs.keys()

    def counts(fit: EventFit) -> bool:
        fitting = fit.relation is VerbFit.SAME and (bare or fit.exact)
        return fitting and is_in_period(query, fit.statement) and (states or not _is_habit(fit.statement))

    for statement in (each for each in statements if each.verb in verbs):
        if fit := next(filter(counts, restated_fits(query, statement)), None):
            yield from _accounts(form, query, fit, beside[statement.passage.node])


def _accounts(form: Form, query: Query, fit: EventFit, beside: list[Statement]) -> Iterator[Account[Stated]]:
    statement = fit.statement
    columns = {gap.role: found for gap in form.gaps if (found := fillers(gap, statement, beside, query.vocabulary))}
    told = " ".join(party.text for found in columns.values() for party in found)
    unasked = [each for each in statement.arguments if all(gap.role != each.role for gap in form.gaps)]
    telling = (each for each in unasked if each.role in _CORE or (each.named and each.role in _TELLING))
    others = {each.role: party_of(each) for each in telling if each.role == "subject" or each.entity not in told}
    status = status_of(statement, beside)
    for chosen in islice(product(*columns.values()), MOST_ROWS):
        stated = Stated(statement.passage, statement, tuple(party.text for party in chosen))
        yield account_of(
            form.question.verb or "", others | dict(zip(columns, chosen, strict=True)), stated, status, CONFIDENCE
        )


def is_capped(accounts: Iterable[Account[Stated]]) -> bool:
    """Whether one event lists so many parties that not all their pairings were made."""
    return MOST_ROWS in Counter(id(each.source.statement) for each in accounts).values()


def _is_habit(statement: Statement) -> bool:
    """ "Acme makes and sells pumps" tells of no occurrence."""
    word = statement.passage.text[statement.start :][:30].partition(" ")[0]
    plain = statement.modality == "actual" and not statement.nominal and word.endswith("s")
    rest = statement.passage.text[statement.start :]
    return plain and not any(each.named and each.mention in rest for each in statement.arguments)
