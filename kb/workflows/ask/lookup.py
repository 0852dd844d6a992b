"""All that the archive holds near one question: ranked sentences, and the events that bear on it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from graph.search import Passage, Statement, events_of, search_events, search_text
from kb.language.lexicon.words import SPELLINGS
from kb.language.text.times import read_time
from kb.workflows.ask.matching import EventFit, VerbFit, fits
from kb.workflows.ask.query import Query
from kb.workflows.ask.ranking import Hit, rank
from kb.workflows.ask.restatements import sources
from kb.workflows.ask.timing import event_days
from kb.workflows.gather.identities import identify
from kb.workspace import Workspace
from reasoning.scope import Scope

DOCUMENTS = 8
SENTENCES = 5
LISTED_SENTENCES = 15
EVENT_SENTENCES = 100
COUNTED_SENTENCES = 1_000


@dataclass
class Lookup:
    query: Query
    candidates: list[Hit]
    events_in: Callable[[list[Passage]], list[Statement]]
    statements: dict[str, list[Statement]] = field(default_factory=dict)  # by their sentence's node
    fits: list[EventFit] = field(default_factory=list)
    identities: dict[str, str] = field(default_factory=dict)  # for each name that answers, a key that its others share
    cut_short: bool = False  # whether older events were left unread

    def fetch_events(self, passages: Iterable[Passage]) -> None:
        if new := [each for each in passages if each.kind == "sentence" and each.node not in self.statements]:
            self.add(self.events_in(new))

    def add(self, statements: list[Statement]) -> None:
        for statement in statements:
            self.statements.setdefault(statement.passage.node, []).append(statement)
        self.fits += fits(self.query, statements)

    def candidate(self, passage: Passage) -> Hit | None:
        return next((each for each in self.candidates if each.passage.node == passage.node), None)

    def statements_in(self, passage: Passage) -> list[Statement]:
        return self.statements.get(passage.node, [])

    def fits_in(self, passage: Passage) -> list[EventFit]:
        """Best first."""
        found = (fit for fit in self.fits if fit.statement.passage.node == passage.node)
        return sorted(found, key=lambda fit: (fit.agreement, not fit.statement.negated), reverse=True)

    def best_fit(self, passage: Passage) -> EventFit | None:
        """Among the events that have the question's verb."""
        return next((fit for fit in self.fits_in(passage) if fit.relation is VerbFit.SAME), None)


def look_up(ws: Workspace, query: Query, scope: Scope) -> Lookup:
    graph, words = ws.graph, query.search_words()
    ranked = rank(query, search_text(graph, words, scope, DOCUMENTS) if words else [])
    question = query.question
    several = question.kind == "count" or question.plural
    sentences = [candidate.passage.node for candidate in ranked[: LISTED_SENTENCES if several else SENTENCES]]
    names = [name.identity.keys for name in query.names]
    verbs = sorted({verb.split()[0] for verb in sources(query.verbs | query.opposites)} | query.table_verbs.keys())
    limit = COUNTED_SENTENCES if several or question.period else EVENT_SENTENCES
    statements = search_events(graph, sentences, names, verbs, spelled_out(query), scope, limit)
    lookup = Lookup(query, ranked, lambda passages: events_of(graph, [each.node for each in passages]))
    lookup.add(statements)
    lookup.identities, lookup.cut_short = _identities(ws, lookup.fits), len(lookup.statements) >= limit
    return lookup


def _identities(ws: Workspace, found: list[EventFit]) -> dict[str, str]:
    names = sorted({filler.entity for fit in found if fit.exact for filler in fit.fillers if filler.named})
    if len(names) < 2:
        return {}
    return {name: known.identity for name, known in zip(names, identify(ws, names), strict=True)}


def is_untimely(query: Query, statement: Statement) -> bool:
    """Whether the event gives a time of its own, and that is outside the period in the question."""
    period = query.question.period
    if not period or query.in_period(statement.passage.text, event_days(statement)):
        return False
    return statement.dated or any(period.excludes(read_time(each.mention)) for each in statement.filling("time"))


def spelled_out(query: Query) -> list[str]:
    """Letters that any sentence must hold for one of its events to fit exactly."""
    question = query.question
    core = (*question.subject, *question.object, *(word for _, phrase in question.roles for word in phrase))
    plain = (term for term in query.terms_of(core) if term.kind == "word" and term.weight > 0.2)
    forms = ((term.word.lower, term.stem[:4]) for term in plain if not query.vocabulary.has_other_spelling(term.stem))
    return [start for word, start in forms if word.startswith(start) and word not in SPELLINGS.values()]
