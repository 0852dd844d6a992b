"""The accounts that the reader finds, in sentences that put the question's event in other words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from graph.search import Passage, Statement
from kb.language.questions.gaps import Form
from kb.workflows.ask.findings import Finding, label_of
from kb.workflows.ask.lookup import Lookup
from kb.workflows.ask.matching import bag_of
from kb.workflows.ask.query import Query
from kb.workflows.ask.ranking import LONGEST, Hit
from kb.workflows.ask.reading import lead_in
from kb.workflows.ask.roles import is_part, role_features
from kb.workflows.ask.scoring import sentence_features
from kb.workflows.ask.spans import answer_features
from kb.workflows.ask.timing import report_days
from kb.workflows.gather.accounts import Stated, account_of, read_status
from kb.workflows.gather.cells import fillers
from kb.workflows.gather.choosing import Effort, promising
from kb.workflows.gather.readings import Read, Readings
from kb.workflows.gather.sides import is_of_another
from kb.workflows.gather.spans import parties_in
from reasoning.answering.proposals import FLOOR
from reasoning.answering.trees import Features
from reasoning.answering.wording import say_the_same
from reasoning.gathering.occurrences import Account, Party

ROUND = 12  # sentences that are read before asking whether to go on
HOPELESS = -2.0  # when no margin of a round is higher
LEAST_MARGIN = -6.0


class Lead(NamedTuple):
    """An account that has yet to be weighed."""

    account: Account[Stated]
    role: str  # the one that was asked for
    text: str  # its sentence, behind what that leaves to the rest of its document
    features: Features

    @property
    def party(self) -> Party:
        return self.account.parties[self.role]

    @property
    def wording(self) -> str:
        """Of its party, in a claim: as the sentence has it, but a country by name and not as "Dutch"."""
        return self.party.text if self.party.kind == "place" else self.account.source.mentions[0]

    def noting(self, **features: float) -> "Lead":
        return self._replace(features=self.features | features)


def read_leads(
    form: Form, lookup: Lookup, found: Sequence[Hit], readings: Readings, effort: Effort
) -> tuple[list[Lead], bool]:
    """The best sentences are read until a round of them brings nothing. Also whether more might have."""
    gap = form.gaps[0]
    of_names = gap.kind in ("who", "where") or lookup.query.vocabulary.is_nameable(gap.noun)
    hits = promising(lookup.query, found, of_names)[: effort.ranked]
    texts = [lead_in(lookup, hit, hit.passage.text) + hit.passage.text[:LONGEST] for _, hit in hits]
    scores = readings.relevance([(form.singly, text) for text in texts])
    order, best = sorted(range(len(hits)), key=lambda at: -scores[at] - 0.5 * hits[at][0]), max(scores, default=0.0)
    leads: list[Lead] = []
    for first in range(0, min(len(order), effort.read), ROUND):
        chosen = order[first : first + ROUND]
        read = readings.read([(form.singly, texts[at]) for at in chosen])
        lookup.fetch_events(hits[at][1].passage for at in chosen)
        for place, (at, spans) in enumerate(zip(chosen, read, strict=True), first):
            shared = {"relevance": scores[at] - FLOOR, "relevance_behind": best - scores[at], "place": place}
            own = _leads(form, lookup, hits[at][1].passage, texts[at], spans)
            leads += (lead.noting(**shared) for lead in own)
        if all(not spans or spans[0].margin < HOPELESS for spans in read):
            return leads, False
    return leads, len(order) > effort.read


def _leads(form: Form, lookup: Lookup, passage: Passage, text: str, spans: Sequence[Read]) -> Iterator[Lead]:
    """Those of the best span of `text` that lies in the sentence itself."""
    opening = len(text) - len(passage.text[:LONGEST])
    if not (span := next((each for each in spans if each.start >= opening and each.margin > LEAST_MARGIN), None)):
        return
    gap, beside, fit = form.gaps[0], lookup.statements_in(passage), lookup.best_fit(passage)
    mention = text[span.start : span.end]
    statement = fit.statement if fit else _nearest(lookup.query, beside, mention)
    label = statement and label_of(lookup.query.question, statement)
    shared = sentence_features(lookup, passage) | {"margin": span.margin - FLOOR, "share": span.share}
    shared["timely"] = float(bool(lookup.query.in_period(text, report_days(passage.report))))
    status = read_status(form.question, passage, statement, beside, fit is not None)
    filled = ((each.role, fillers(each, fit.statement, beside, lookup.query.vocabulary)) for each in form.gaps if fit)
    others = {role: found[0] for role, found in filled if found}
    for party in (parties := parties_in(gap, passage.text, span.start - opening, span.end - opening, beside)):
        if is_of_another(lookup.query, party, beside):
            continue
        worded = party.text if parties[1:] else mention
        finding = Finding(party.text, party.key, passage, label, statement, mention=worded)
        features = shared | role_features(lookup, finding) | answer_features(lookup.query, party.text)
        own = others.get(gap.role)
        portion = own and own.part and (own.key == party.key if party.named else say_the_same(own.text, party.text))
        told = others if portion else others | {gap.role: party}
        account = account_of(form.question.verb or "", told, Stated(passage, statement, (worded,)), status)
        yield Lead(account, gap.role, text, features)


def _nearest(query: Query, statements: Sequence[Statement], answer: str) -> Statement | None:
    """The event of `answer` with most of the question's words, as "impose sanctions on Acme" has of "sanction Acme"."""

    def share(statement: Statement) -> float:
        bag = bag_of(query, statement.arguments) | query.vocabulary.bag(statement.verb)
        telling = (term for term in query.terms if term.word not in query.question.focus)
        return sum(term.share_in(bag) * (1 + (term.kind == "verb")) for term in telling)

    own = [each for each in statements if any(is_part(answer, argument) for argument in each.arguments)]
    nearest = max((each for each in own or statements if each.verb != "say"), key=share, default=None)
    return nearest if nearest and share(nearest) else None
