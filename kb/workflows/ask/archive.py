"""A question on the archive: what its events propose, what is read in its best passages, and two hops."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import islice, zip_longest

from graph.entities import nearest_names
from graph.search import holds_documents
from kb.language.questions.summaries import read_summary
from kb.results import Answer
from kb.workflows.ask.breadth import further_sentences, is_particular, may_be_summed, name_several, wants_several
from kb.workflows.ask.deciding import Decision, Pending, Policy, held_to
from kb.workflows.ask.exact import answer_text, event_proposals, exact_findings, exact_fits
from kb.workflows.ask.findings import Finding, distinct, evidence_of, is_answer, label_of, settle
from kb.workflows.ask.hops import Hop, hops
from kb.workflows.ask.lookup import Lookup, look_up
from kb.workflows.ask.query import prepare
from kb.workflows.ask.reading import read
from kb.workflows.ask.revisions import revised
from kb.workflows.ask.scoring import question_features
from kb.workflows.ask.table_rows import says_only
from kb.workflows.ask.tools import Models, Tools
from kb.workflows.ask.verdicts import verdict_findings, verdict_proposals
from kb.workflows.ingest.lexicons import ensure_wordnet
from kb.workspace import Workspace
from reasoning.answering.judge import SURE
from reasoning.answering.proposals import Proposal
from reasoning.names import entity_key
from reasoning.scope import Scope

NEAREST = 3
HOPS = 3  # how many ways of reading a question as two are tried
BRIDGES = 5  # how many answers to the inner question of two are followed
WINDOW = 900  # characters that are read around a sentence
EMPTY = "The archive is empty. Add to it with `kb ingest files PATH` or `kb ingest reuters`."


class ArchiveProposers:
    def __init__(self, ws: Workspace, lookup: Lookup) -> None:
        self._ws, self.lookup = ws, lookup
        self.excluded: set[str] = set()  # the keys of those whom the question describes, and so does not ask for
        self._whether = lookup.query.question.kind == "yesno"
        self.context = question_features(lookup)
        # A table's row says no more than its event does, and a reader would cut its names short.
        self._rows = {each.passage.report.node for each in lookup.candidates if each.passage.report.tabular}
        self.readable = any(not each.passage.report.tabular for each in lookup.candidates) and not self._whether

    def from_graph(self) -> list[Proposal[Answer]]:
        return list(verdict_proposals(self.lookup) if self._whether else event_proposals(self.lookup))

    def by_reading(self, models: Models) -> Iterator[list[Proposal[Answer]]]:
        for found in read(self.lookup, models, WINDOW):
            yield [
                each for each in found if entity_key(each.text) not in self.excluded and each.document not in self._rows
            ]

    def unknown(self) -> Answer:
        lookup, question = self.lookup, self.lookup.query.question
        findings = verdict_findings(lookup) if self._whether else exact_findings(lookup)
        if labelled := distinct(each for each in findings if not is_answer(question, each.label))[:NEAREST]:
            labels = " or ".join(dict.fromkeys(str(finding.label) for finding in labelled))
            return Answer(nearest=[each.evidence() for each in labelled], note=f"It is reported only as {labels}.")
        nearest = []
        for candidate in lookup.candidates[:NEAREST]:
            if candidate.features["cover"] > 0.2:
                statement = next((fit.statement for fit in lookup.fits_in(candidate.passage)), None)
                nearest.append(evidence_of(candidate.passage, statement and label_of(question, statement), statement))
        return Answer(nearest=nearest, note=self._absence())

    def _absence(self) -> str:
        for name in self.lookup.query.names:
            if all(name in candidate.missing for candidate in self.lookup.candidates):
                similar = [other for other in nearest_names(self._ws.graph, name.text, 3) if other != name.text]
                hint = f" Similar names: {', '.join(similar)}." if similar else ""
                return f"No report that fits the question mentions {name.text}.{hint}"
        return "No report clearly states this."


def _from_tables(lookup: Lookup, policy: Policy) -> Answer | None:
    """Where only rows of tables fit exactly. One that says just what is asked is looked up, and leaves no doubt."""
    question, rows = lookup.query.question, {fit.statement.passage.report.tabular for fit in lookup.fits if fit.exact}
    if rows != {True} or question.kind in ("yesno", "count") or read_summary(question) or wants_several(lookup):
        return None
    if not (proposals := list(event_proposals(lookup))):
        return None
    first, literal = proposals[0], (fit for fit in exact_fits(lookup) if says_only(fit.statement, question))
    if any(answer_text(filler, fit.statement) == first.text for fit in literal for filler in fit.fillers):
        return replace(first.result, confidence=1.0)
    weighed = policy.judge().weigh(question_features(lookup), proposals)
    return replace(first.result, confidence=next(round(w.confidence, 3) for w in weighed if w.proposal is first))


class Archive:
    """For `ws.keep`. It keeps nothing of the graph between questions."""

    def __init__(self, ws: Workspace) -> None:
        self._ws = ws
        self._found_text = False  # whether the last question did; if so, the archive is known to be ready

    def look_up(self, text: str, scope: Scope) -> Lookup:
        tools = self._ws.keep(Tools)
        return look_up(self._ws, prepare(self._ws, text, tools.grammar, tools.vocabulary), scope)

    def begin(self, text: str, scope: Scope, policy: Policy) -> Pending:
        if not self._found_text:
            if not holds_documents(self._ws.graph):
                return Pending(lambda: Answer(note=EMPTY))
            ensure_wordnet(self._ws)
        lookup = self.look_up(text, scope)
        self._found_text = bool(lookup.candidates)
        if listed := _from_tables(lookup, policy):
            return Pending(partial(held_to, listed, policy.min_confidence))
        proposers = ArchiveProposers(self._ws, lookup)
        direct = Decision(proposers, policy)
        for hop in () if direct.graph_answers else islice(hops(lookup.query), HOPS):
            if bridges := self._bridges(hop, scope):
                proposers.excluded = {entity_key(bridge.text) for bridge in bridges}
                return Pending(partial(self._across, direct, hop, bridges, scope, policy), slow=True)
        return self._gathered(lookup, direct, scope, policy)

    def _gathered(self, lookup: Lookup, direct: Decision, scope: Scope, policy: Policy) -> Pending:
        """A list, a count, a total or a superlative is worked out from rows. Their code is slow to import."""
        text, summary, several = lookup.query.text, read_summary(lookup.query.question), wants_several(lookup)
        summary = summary if summary and may_be_summed(lookup, summary) else None
        findings = exact_findings(lookup)
        further = [] if summary or several else further_sentences(lookup, findings)

        @cache
        def single() -> Answer:
            return revised(lookup, direct.finish(), policy)

        def has_one_answer() -> bool:
            if is_particular(lookup, single().confidence):
                return True
            return not (lookup.query.question.plural or name_several(lookup, findings, further, policy.models()))

        def gathered() -> Answer:
            if further and has_one_answer():
                return single()
            from kb.workflows.gather.answers import list_answer, summed_up

            if summary:
                return held_to(summed_up(self._ws, text, summary, scope, single), policy.min_confidence)
            return held_to(list_answer(self._ws, text, scope, several, single), policy.min_confidence)

        return Pending(gathered, slow=True) if summary or several or further else Pending(single, direct.needs_reading)

    def _bridges(self, hop: Hop, scope: Scope) -> list[Finding]:
        """Who is described, going by plain facts that fit exactly."""
        inner = self.look_up(hop.inner, scope)
        groups = settle(inner.query.question, exact_findings(inner))
        return [group[0] for group in groups if not group[0].label][:BRIDGES]

    def _across(self, direct: Decision, hop: Hop, bridges: list[Finding], scope: Scope, policy: Policy) -> Answer:
        """The answers to the question with each name in the description's place, unless it has a likelier as it is."""
        crossed = []
        for bridge in bridges:
            outer = Decision(ArchiveProposers(self._ws, self.look_up(hop.outer(bridge.text), scope)), policy).finish()
            crossed += [(bridge, outer)] if outer.answers else []
        if not crossed:
            return direct.finish()
        labels = {text: label for _, outer in crossed for text, label in zip_longest(outer.answers, outer.labels)}
        answer = replace(
            crossed[0][1],
            answers=list(labels),
            labels=list(labels.values()) if any(labels.values()) else [],
            evidence=[item for bridge, outer in crossed for item in (*outer.evidence, bridge.evidence())],
        ).noting(f"By way of {', '.join(bridge.text for bridge, _ in crossed)}.")
        return answer if answer.confidence >= SURE else max(answer, direct.finish(), key=lambda each: each.confidence)
