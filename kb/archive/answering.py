"""From a question to an answer: by events that fit it exactly, through a second event, or by reading."""

from dataclasses import replace
from functools import cached_property
from itertools import islice, zip_longest

from graph.entities import nearest_names
from graph.search import holds_documents
from kb.archive.exact import exact_answer, exact_findings, is_doubtful
from kb.archive.findings import Finding, answer_from, distinct, evidence_of, label_of, settle
from kb.archive.hops import Hop, hops
from kb.archive.inquiry import prepare
from kb.archive.lookup import Lookup, look_up
from kb.archive.reading import read_findings
from kb.archive.verdicts import exact_verdicts, verdict, verdict_findings
from kb.failures import Failure
from kb.language.questions.grammar import Grammar
from kb.language.questions.reader import Reader, Span, is_downloaded, reader_folder
from kb.language.questions.vocabulary import Vocabulary
from kb.lexicons import ensure_wordnet
from kb.results import Answer
from kb.sources.wordnet import load_wordnet
from kb.workspace import Workspace
from reasoning.errors import MissingDataError
from reasoning.names import entity_key
from reasoning.scope import Scope

MOST_WORDS = 60
NEAREST = 3
RETRY_SECONDS = 600
HOPS = 3  # how many ways of reading a question as two are tried
BRIDGES = 5  # how many answers to the inner question of two are followed


def ask_archive(ws: Workspace, question: str, scope: Scope) -> Answer:
    return ws.keep(Archive).answer(question, scope)


class Archive:
    """Holds the word lists and the reader. It keeps nothing of the graph between questions."""

    def __init__(self, ws: Workspace) -> None:
        self._ws = ws
        self._found_text = False  # whether the last question did; if so, the archive is known to be ready

    def look_up(self, text: str, scope: Scope) -> Lookup:
        graph = self._ws.graph
        return look_up(graph, prepare(graph, self._grammar.parse(text), self._vocabulary), scope)

    def read(self, question: str, text: str) -> list[Span]:
        return self._reader.read(question, text) if self._reader else []

    def answer(self, text: str, scope: Scope) -> Answer:
        if not self._found_text:
            if not holds_documents(self._ws.graph):
                return Answer(
                    note="The archive is empty. Add to it with `kb ingest files PATH` or `kb ingest reuters`."
                )
            ensure_wordnet(self._ws)
        lookup = self.look_up(text, scope)
        self._found_text = bool(lookup.candidates)
        question = lookup.inquiry.question
        if question.kind is None:
            note = "That does not read as a question. Start with who, what, which, where, when, why, how or did."
            return replace(self._unknown(lookup, []), note=note)
        if len(question.words) > MOST_WORDS:
            return replace(self._unknown(lookup, []), note=f"That is over {MOST_WORDS} words. Ask one thing at a time.")
        exact = _from_events(lookup)
        if exact and not is_doubtful(lookup):
            return exact
        described: set[str] = set()
        for hop in islice(hops(question, self._vocabulary), HOPS):
            bridges = self._bridges(hop, scope)
            if answer := self._across(hop, bridges, scope):
                return answer
            described |= {entity_key(bridge.text) for bridge in bridges}
        answer, findings = self._by_reading(lookup, described)
        return answer or exact or self._unknown(lookup, findings)

    def _bridges(self, hop: Hop, scope: Scope) -> list[Finding]:
        """Who is described, going by plain facts that fit exactly."""
        inner = self.look_up(hop.inner, scope)
        groups = settle(inner.inquiry.question, exact_findings(inner))
        return [group[0] for group in groups if not group[0].label][:BRIDGES]

    def _across(self, hop: Hop, bridges: list[Finding], scope: Scope) -> Answer | None:
        labels: dict[str, str | None] = {}
        evidence, crossed = [], []
        for bridge in bridges:
            outer = self.look_up(hop.outer(bridge.text), scope)
            if answer := _from_events(outer) or self._by_reading(outer, set())[0]:
                labels |= dict(zip_longest(answer.answers, answer.labels))
                evidence += [*answer.evidence, bridge.evidence()]
                crossed.append(bridge.text)
        shown = list(labels.values()) if any(labels.values()) else []
        return (
            Answer(list(labels), evidence, labels=shown, note=f"By way of {', '.join(crossed)}.") if crossed else None
        )

    def _by_reading(self, lookup: Lookup, excluded: set[str]) -> tuple[Answer | None, list[Finding]]:
        """The answer, and all that was found, whether it stands or not."""
        question = lookup.inquiry.question
        if question.kind == "yesno":
            findings = verdict_findings(lookup)
            return verdict(question, findings), findings
        findings = [each for each in read_findings(lookup, self.read) if each.key not in excluded]
        findings += (each for each in exact_findings(lookup) if each.refutes)
        groups = settle(question, findings)
        return answer_from(groups) if groups else None, [*exact_findings(lookup), *findings]

    def _unknown(self, lookup: Lookup, findings: list[Finding]) -> Answer:
        """No answer, with what comes nearest and the reason."""
        question = lookup.inquiry.question
        if labelled := distinct(finding for finding in findings if finding.label)[:NEAREST]:
            labels = " or ".join(dict.fromkeys(str(finding.label) for finding in labelled))
            return Answer(nearest=[each.evidence() for each in labelled], note=f"It is reported only as {labels}.")
        nearest = []
        for candidate in lookup.candidates[:NEAREST]:
            if candidate.features["cover"] > 0.2:
                statement = next((fit.statement for fit in lookup.fits_in(candidate.passage)), None)
                nearest.append(evidence_of(candidate.passage, statement and label_of(question, statement), statement))
        return Answer(nearest=nearest, note=self._absence(lookup))

    def _absence(self, lookup: Lookup) -> str:
        for name in lookup.inquiry.names:
            if all(name in candidate.missing for candidate in lookup.candidates):
                similar = [other for other in nearest_names(self._ws.graph, name.text, 3) if other != name.text]
                hint = f" Similar names: {', '.join(similar)}." if similar else ""
                return f"No report that fits the question mentions {name.text}.{hint}"
        return "No report states this."

    @cached_property
    def _grammar(self) -> Grammar:
        return Grammar(self._ws.keep(load_wordnet))

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self._ws.keep(load_wordnet))

    @cached_property
    def _reader(self) -> Reader | None:
        """A failed download takes half a minute, so the commands that follow it do not try again at once."""
        failure, reporter = Failure(self._ws, "reader", RETRY_SECONDS), self._ws.reporter
        try:
            if is_downloaded() or not failure.is_recent():
                return Reader(reader_folder(reporter))
        except MissingDataError as error:
            reporter.note(str(error))
            failure.record()
        reporter.note("Without the reader model, only events that fit a question exactly can answer it.")
        return None


def _from_events(lookup: Lookup) -> Answer | None:
    question = lookup.inquiry.question
    return verdict(question, exact_verdicts(lookup)) if question.kind == "yesno" else exact_answer(lookup)
