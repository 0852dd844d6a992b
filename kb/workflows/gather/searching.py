"""The accounts that the reader finds, in sentences that put the question's event in other words."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from graph.gathering import articles, few_documents
from graph.search import Passage, Statement, events_of, search_text
from kb.language.questions.gaps import Form
from kb.workflows.ask.findings import Finding, label_of
from kb.workflows.ask.lookup import Lookup
from kb.workflows.ask.matching import bag_of
from kb.workflows.ask.query import Query
from kb.workflows.ask.ranking import LONGEST, Hit, rank
from kb.workflows.ask.reading import lead_in
from kb.workflows.ask.roles import role_features
from kb.workflows.ask.scoring import sentence_features
from kb.workflows.ask.spans import answer_features
from kb.workflows.gather.accounts import Stated, account_of, read_status
from kb.workflows.gather.cells import fillers
from kb.workflows.gather.readings import Read, Readings
from kb.workflows.gather.spans import parties_in
from kb.workspace import Workspace
from reasoning.answering.proposals import FLOOR
from reasoning.answering.trees import Features
from reasoning.gathering.occurrences import Account
from reasoning.scope import Scope

PER_DOCUMENT = 3  # sentences of one document that are weighed
FEW = 50  # documents
ROUND = 12  # sentences that are read before asking whether to go on
HOPELESS = -2.0  # when no margin of a round is higher
LEAST_MARGIN = -6.0


class Effort(NamedTuple):
    events: int  # sentences whose events are matched
    documents: int
    ranked: int  # sentences
    read: int
    likely: float = 0.0  # a row shows no confidence, so a table takes only the likelier of what is read


class Lead(NamedTuple):
    """An account that has yet to be weighed."""

    account: Account[Stated]
    features: Features


def search(ws: Workspace, query: Query, scope: Scope, effort: Effort) -> Lookup:
    words = query.search_words()
    documents = search_text(ws.graph, words, scope, effort.documents, 3 * effort.documents, 1) if words else []
    documents = [each for each in documents if not each[0].report.tabular]  # a row says no more than its event
    return Lookup(query, rank(query, documents), lambda found: events_of(ws.graph, [each.node for each in found]))


def unsearched(ws: Workspace, lookup: Lookup, scope: Scope) -> list[Hit]:
    """Of a few documents, openings that share no word with the question are read too: "cut jobs" for "laid off"."""
    found = {hit.passage.node for hit in lookup.candidates}
    if len({hit.passage.report.node for hit in lookup.candidates}) > FEW:
        return []
    openings = articles(ws.graph, few_documents(ws.graph, scope, FEW), PER_DOCUMENT).values()
    prose = (own for own in openings if own and not own[0].report.tabular)
    return [Hit(each, {}, 0.0, own, [], set()) for own in prose for each in own if each.node not in found]


def read_leads(
    form: Form, lookup: Lookup, others: Sequence[Hit], readings: Readings, effort: Effort
) -> tuple[list[Lead], bool]:
    """The best sentences are read until a round of them brings nothing. Also whether more might have."""
    hits = _spread([*lookup.candidates, *others])[: effort.ranked]
    texts = [hit.passage.text[:LONGEST] for hit in hits]
    titled = (lead_in(lookup, hit, text) + text for hit, text in zip(hits, texts, strict=True))
    scores = readings.relevance([(form.singly, text) for text in titled])
    order = sorted(range(len(hits)), key=lambda at: -scores[at] - 0.5 * math.log(hits[at].share + 1e-9))
    leads: list[Lead] = []
    for first in range(0, min(len(order), effort.read), ROUND):
        chosen = order[first : first + ROUND]
        found = readings.read([(form.singly, texts[at]) for at in chosen])
        lookup.fetch_events(hits[at].passage for at in chosen)
        for place, (at, spans) in enumerate(zip(chosen, found, strict=True), first):
            shared = {"relevance": scores[at] - FLOOR, "relevance_behind": max(scores) - scores[at], "place": place}
            if spans and spans[0].margin > LEAST_MARGIN:
                leads += _leads(form, lookup, hits[at].passage, spans[0], shared)
        if all(not spans or spans[0].margin < HOPELESS for spans in found):
            return leads, False
    return leads, len(order) > effort.read


def checked(form: Form, leads: Sequence[Lead], readings: Readings) -> list[Lead]:
    """With how far each one's sentence bears out the question's statement about it."""
    sources = [lead.account.source for lead in leads]
    verdicts = readings.check([(each.passage.text[:LONGEST], form.claim(each.mentions[0])) for each in sources])
    return [
        Lead(lead.account, lead.features | {"entailed": odds[0] - FLOOR, "contradicted": odds[1] - FLOOR})
        for lead, odds in zip(leads, verdicts, strict=True)
        if odds
    ]


def _spread(hits: Sequence[Hit]) -> list[Hit]:
    taken: Counter[str] = Counter()
    kept = []
    for hit in hits:
        taken[hit.passage.report.node] += 1
        kept += [hit] if taken[hit.passage.report.node] <= PER_DOCUMENT and hit.passage.kind != "table" else []
    return kept


def _leads(form: Form, lookup: Lookup, passage: Passage, span: Read, shared: Features) -> Iterator[Lead]:
    gap, beside, fit = form.gaps[0], lookup.statements_in(passage), lookup.best_fit(passage)
    mention = passage.text[span.start : span.end]
    statement = fit.statement if fit else _nearest(lookup.query, beside)
    label = statement and label_of(lookup.query.question, statement)
    shared = shared | sentence_features(lookup, passage) | {"margin": span.margin - FLOOR, "share": span.share}
    status = read_status(form.question, passage, statement, beside, fit is not None)
    filled = ((each.role, fillers(each, fit.statement, beside, lookup.query.vocabulary)) for each in form.gaps if fit)
    others = {role: found[0] for role, found in filled if found}
    for party in (parties := parties_in(gap, passage.text, span.start, span.end, beside)):
        finding = Finding(
            party.text, party.key, passage, label, statement, mention=party.text if parties[1:] else mention
        )
        features = shared | role_features(lookup, finding) | answer_features(lookup.query, party.text)
        stated = Stated(passage, statement, (finding.mention,))
        portion = gap.role in others and others[gap.role].part and others[gap.role].key == party.key
        account = account_of(
            form.question.verb or "", others if portion else others | {gap.role: party}, stated, status
        )
        yield Lead(account, features | {"listed": len(parties)})


def _nearest(query: Query, statements: Sequence[Statement]) -> Statement | None:
    """The event that has most of the question's words, as "impose sanctions on Acme" has of "sanctioned Acme"."""

    def share(statement: Statement) -> float:
        bag = bag_of(query, statement.arguments) | query.vocabulary.bag(statement.verb)
        return sum(term.share_in(bag) * (1 + (term.kind == "verb")) for term in query.terms)

    nearest = max((each for each in statements if each.verb != "say"), key=share, default=None)
    return nearest if nearest and share(nearest) else None
