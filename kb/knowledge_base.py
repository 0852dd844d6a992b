"""The façade: everything that the command line does, as methods. Each imports its workflow when first called."""

from __future__ import annotations

import contextlib
import datetime
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Sized
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, Self

from graph.settings import Address, Settings
from kb.results import Answer, Report
from kb.sources.options import ReadOptions
from kb.workspace import Workspace
from reasoning.errors import InputError
from reasoning.identity import NO_FILE
from reasoning.limits import check_name
from reasoning.reporting import Reporter
from reasoning.scope import Scope

if TYPE_CHECKING:
    from graph.browsing.documents import DocumentHeading
    from graph.browsing.terms import SourceSummary
    from graph.server import LocalServer
    from kb.sources.inputs import Paths
    from kb.views.browser import BrowserLink
    from kb.views.explorer import Explorer
    from kb.views.pictures import Picture
    from kb.workflows.browse.contents import Contents
    from kb.workflows.browse.documents import DocumentCard
    from kb.workflows.browse.names import NameProfile
    from kb.workflows.browse.occurrences import OccurrenceCard
    from kb.workflows.browse.paging import Paged
    from kb.workflows.browse.processes import ProcessMap
    from kb.workflows.browse.rows import OccurrenceRow
    from kb.workflows.browse.terms import FoundTerm
    from kb.workflows.browse.verbs import VerbProfile
    from kb.workflows.extract import ExtractedEvent
    from kb.workflows.gather.connect import Connection
    from kb.workflows.gather.events import EventRow
    from kb.workflows.gather.names import NameCard
    from kb.workflows.gather.table import FilledTable
    from kb.workflows.gather.timeline import Timeline
    from kb.workflows.ingest.report import IngestReport
    from kb.workflows.learn import Learned
    from kb.workflows.predict import CaseForecast, Forecast, Ordering
    from kb.workflows.predict.dated.results import DatedForecast, DatedQuery
    from kb.workflows.tell import Told
    from kb.workflows.upkeep.exporting import GraphSize
    from kb.workflows.upkeep.forgetting import Forgetting
    from kb.workflows.upkeep.status import Status
    from reasoning.documents import Skipped
    from reasoning.gathering.occurrences import Stage

_USUAL = ReadOptions()
_EVERYTHING = Scope()


class KnowledgeBase:
    """One knowledge base. With no arguments, it is the one that the command line uses.

    `home` is the folder of a local one, and `server` a Neo4j that is already running. `model` names another spaCy
    pipeline. `workers` is how many processes parse, and `scheduler` a Dask cluster to use in their place.
    Nothing is opened, started or downloaded until it is needed.
    """

    def __init__(
        self,
        home: str | Path | None = None,
        *,
        server: Address | None = None,
        model: str | None = None,
        workers: int | None = None,
        scheduler: str | None = None,
        reporter: Reporter | None = None,
    ) -> None:
        settings = Settings.from_environment(home, server)
        self._ws = Workspace(settings, reporter or Reporter(), model, workers, scheduler)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connection. A local server stays up."""
        self._ws.close()

    def reporting(self, reporter: Reporter) -> contextlib.AbstractContextManager[None]:
        """Within this `with` block, `reporter` too follows what this thread does. It may raise, to stop the work."""
        return self._ws.reporter.also_to(reporter)

    # Reading

    def ingest(
        self,
        records: Iterable[str | Mapping[str, Any]],
        source: str = "python",
        *,
        replace: bool = False,
        options: ReadOptions = _USUAL,
    ) -> IngestReport:
        """Store texts, or mappings with a "text" and perhaps an "id", "title", "date" and other columns."""
        from kb.sources.records import documents, python_records
        from kb.workflows.ingest.pipeline import ingest

        items = [records] if isinstance(records, str | Mapping) else records
        found = documents(python_records(items), check_name(source, "The source's name"), options)
        return ingest(
            self._ws, [(NO_FILE, found)], total=len(items) if isinstance(items, Sized) else None, replace=replace
        )

    def ingest_files(
        self, paths: Paths, source: str | None = None, *, replace: bool = False, options: ReadOptions = _USUAL
    ) -> IngestReport:
        """Store the documents in files and folders. Each file is its own source, unless `source` names one."""
        from kb.sources.files import read_documents
        from kb.sources.inputs import input_files
        from kb.workflows.ingest.pipeline import ingest

        files = ((file.place or NO_FILE, read_documents(file, options)) for file in input_files(paths, source, options))
        return ingest(self._ws, files, replace=replace)

    def ingest_reuters(
        self,
        path: str | Path | None = None,
        source: str | None = None,
        *,
        limit: int | None = None,
        replace: bool = False,
    ) -> IngestReport:
        """Store NLTK's Reuters corpus, or the Reuters-21578 or RCV1 at `path`, earliest article first."""
        from kb.workflows.ingest.reuters import ingest_reuters

        return ingest_reuters(self._ws, path, source, limit, replace)

    def ingest_sequences(
        self, paths: Paths, source: str | None = None, *, replace: bool = False, options: ReadOptions = _USUAL
    ) -> IngestReport:
        """Remember steps in a known order: proScript, event logs, or rows of steps."""
        from kb.sources.inputs import input_files
        from kb.workflows.ingest.sequences import ingest_sequences

        return ingest_sequences(self._ws, input_files(paths, source, options), replace, options)

    def ingest_events(
        self, paths: Paths, source: str | None = None, *, replace: bool = False, options: ReadOptions = _USUAL
    ) -> IngestReport:
        """Store the dated events in tables of subject, verb, object and date."""
        from kb.sources.inputs import input_files
        from kb.workflows.ingest.events import ingest_events

        return ingest_events(self._ws, input_files(paths, source, options), replace, options)

    def ingest_wordnet(self) -> int:
        """Store WordNet's links between verbs, and count them."""
        from kb.workflows.ingest.lexicons import ingest_wordnet

        return ingest_wordnet(self._ws)

    def ingest_verbocean(self, path: str | Path | None = None) -> int:
        """Store VerbOcean's relations, and count them."""
        from kb.workflows.ingest.lexicons import ingest_verbocean

        return ingest_verbocean(self._ws, Path(path) if path else None)

    def extract(
        self, paths: Paths, *, options: ReadOptions = _USUAL, on_skip: Callable[[Skipped], None] | None = None
    ) -> Iterator[ExtractedEvent]:
        """The events in files, with no database. A bad record is an error, unless `on_skip` takes it."""
        from kb.sources.files import read_files
        from kb.workflows.extract import extract

        return extract(self._ws, read_files(paths, None, options), on_skip)

    def declare_names(self, a: str, b: str, *, same: bool) -> None:
        """Declare that two names are, or are not, one entity."""
        from kb.workflows.gather.names import declare

        declare(self._ws, a, b, same)

    def show_name(self, name: str) -> NameCard:
        """An entity's kind and spellings, and why they are one."""
        from kb.workflows.gather.names import show_name

        return show_name(self._ws, name)

    # Stories and questions

    def tell(
        self, text: str | Path, story: str | None = None, *, reader: str | None = None, half_life: float | None = None
    ) -> Told:
        """Add a text, or the file at a `Path`, to a story. With no name, to the default story."""
        from kb.sources.files import read_prose
        from kb.workflows.tell import tell

        return tell(self._ws, read_prose(text) if isinstance(text, Path) else text, story, reader, half_life)

    def learn(self, path: str | Path, name: str) -> Learned:
        """Learn a reader, or go on teaching one, from examples in bAbI's format."""
        from kb.workflows.learn import learn

        return learn(self._ws, Path(path), name)

    def ask(
        self,
        question: str,
        story: str | None = None,
        *,
        text: str | None = None,
        reader: str | None = None,
        scope: Scope = _EVERYTHING,
        min_confidence: float | None = None,
        explain: bool = False,
    ) -> Answer:
        """Answer from the named `story` or the throwaway `text`; else from the default story or the archive.

        An answer less likely than `min_confidence` is unknown. With `explain`, the reply lists its `candidates`.
        """
        from kb.workflows.ask.routing import Asking, ask

        return ask(self._ws, question, text, Asking(story, reader, scope, min_confidence, explain))

    def ask_many(
        self,
        questions: Iterable[tuple[str, str | None]],
        story: str | None = None,
        *,
        reader: str | None = None,
        scope: Scope = _EVERYTHING,
        min_confidence: float | None = None,
        explain: bool = False,
    ) -> list[Answer]:
        """`ask` for each (question, throwaway text or None), on all cores. A story is loaded once for them all."""
        from kb.workflows.ask.routing import Asking, ask_many

        return ask_many(self._ws, questions, Asking(story, reader, scope, min_confidence, explain))

    def table(self, question: str, *, status: str | None = None, scope: Scope = _EVERYTHING) -> FilledTable:
        """A row for each occurrence, and a column for each gap: "Who bought what from whom for how much?"."""
        from kb.workflows.gather.table import table

        return table(self._ws, question, status, scope)

    # What happens next

    def predict(self, event: str, context: str | None = None, *, top: int = 10, scope: Scope = _EVERYTHING) -> Forecast:
        """What may follow `event`. `context` is the text so far."""
        return self.predict_many([(event, context)], top=top, scope=scope)[0]

    def predict_many(
        self, events: Sequence[tuple[str, str | None]], *, top: int = 10, scope: Scope = _EVERYTHING
    ) -> list[Forecast]:
        """`predict` for each (event, context), much faster than one by one."""
        from kb.workflows.predict import predict

        return predict(self._ws, events, top, scope)

    def predict_dated(
        self,
        subject: str | None = None,
        verb: str | None = None,
        object: str | None = None,
        *,
        on: datetime.date | str | None = None,
        top: int = 10,
        scope: Scope = _EVERYTHING,
    ) -> DatedForecast:
        """Who does what to whom `on` a day, going by earlier days alone. Give the subject or the object."""
        from kb.workflows.predict.dated.results import DatedQuery

        return self.predict_dated_many([DatedQuery(subject, verb, object, on)], top=top, scope=scope)[0]

    def predict_dated_many(
        self, queries: Sequence[DatedQuery], *, top: int = 10, scope: Scope = _EVERYTHING
    ) -> list[DatedForecast]:
        """`predict_dated` for each query, much faster than one by one."""
        from kb.workflows.predict.dated.forecasting import forecast

        return forecast(self._ws, queries, top, scope)

    def predict_cases(
        self,
        cases: str | Path | Iterable[Mapping[str, Any]],
        *,
        top: int = 10,
        scope: Scope = _EVERYTHING,
        options: ReadOptions = _USUAL,
    ) -> list[CaseForecast]:
        """Each running case's next step and time left. `cases` is a log's path, or its rows."""
        from kb.workflows.predict.cases.running import forecast_cases, read_running

        return forecast_cases(self._ws, read_running(cases, options), top, scope)

    def order(self, a: str, b: str, context: str | None = None, *, scope: Scope = _EVERYTHING) -> Ordering:
        """How likely it is that `a` comes before `b`. `context` is their scenario, such as "ride a train"."""
        return self.order_many([(a, b, context)], scope=scope)[0]

    def order_many(
        self, pairs: Sequence[tuple[str, str] | tuple[str, str, str | None]], *, scope: Scope = _EVERYTHING
    ) -> list[Ordering]:
        """`order` for each (a, b) or (a, b, context), much faster than one by one."""
        from kb.workflows.predict import order

        return order(self._ws, pairs, scope)

    # Looking

    def events(
        self,
        entity: str | None = None,
        verb: str | None = None,
        *,
        modality: str | None = None,
        scope: Scope = _EVERYTHING,
        limit: int | None = None,
    ) -> Iterator[EventRow]:
        """Stored events, oldest first. A verb also finds the verbs that entail it."""
        from kb.workflows.gather.events import list_events

        return list_events(self._ws, entity, verb, scope, modality, limit)

    def timeline(
        self, names: str | Sequence[str], /, *more: str, top: int = 12, scope: Scope = _EVERYTHING
    ) -> Timeline:
        """The main occurrences that involve all the names, in order. They come one by one, or as a list."""
        from kb.workflows.gather.timeline import timeline

        return timeline(self._ws, [*([names] if isinstance(names, str) else names), *more], top, scope)

    def connect(self, a: str, b: str, *, scope: Scope = _EVERYTHING) -> Connection:
        """The best few chains of occurrences between two names."""
        from kb.workflows.gather.connect import connect

        return connect(self._ws, a, b, scope)

    def show(
        self,
        subject: str | Answer | Forecast | Ordering | None = None,
        *,
        story: str | None = None,
        reader: str | None = None,
        scope: Scope = _EVERYTHING,
    ) -> Picture:
        """A picture of an entity, verb, story, reader or log, of what lies behind a result, or else of everything."""
        from kb.views.pictures import show

        return show(self._ws, subject, story, reader, scope)

    def explore(self, *, scope: Scope = _EVERYTHING) -> Explorer:
        """Serve the explorer at its `url`, in the background, until it is closed. It opens on `scope`."""
        from kb.views.explorer import Explorer

        self._ws.graph.claim()  # so that a database that cannot be used is an error here, and not on the page
        return Explorer(self, scope, self._ws.reporter)

    def browser(self) -> BrowserLink:
        """Neo4j Browser's address for this knowledge base, and how to sign in."""
        from kb.views.browser import browser_link

        return browser_link(self._ws)

    def cypher(
        self,
        query: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        write: bool = False,
        seconds: float | None = None,
        limit: int | None = None,
    ) -> list[dict[str, Any]]:
        """Run a query, for at most `seconds` and `limit` rows. It may change the graph only with `write`.

        One that names SPELLING_OF finds the joins of names up to date.
        """
        if "SPELLING_OF" in query:
            from kb.workflows.gather.publishing import publish_joins

            publish_joins(self._ws)
        return self._ws.graph.run_text(query, parameters, write=write, seconds=seconds, limit=limit)

    def evaluate(self, experiment: str, /, *arguments: Any, out: str | Path | None = None, **options: Any) -> Report:
        """Run one of `kb eval`'s experiments, which change nothing stored. `out` is a folder for the details."""
        from kb.evaluation.experiments import run_experiment

        return run_experiment(self._ws, experiment, arguments, options, out)

    # Browsing

    def contents(self, *, scope: Scope = _EVERYTHING) -> Contents:
        """What is stored, with the most mentioned names and how they are tied."""
        from kb.workflows.browse.contents import contents

        return contents(self._ws, scope)

    def sources(self) -> list[SourceSummary]:
        """The largest 200 sources, with their sizes and periods."""
        from kb.workflows.browse.contents import list_sources

        return list_sources(self._ws)

    def suggest(self, text: str) -> list[FoundTerm]:
        """The names, verbs, stories, readers and logs that `text` may be the start of."""
        from kb.workflows.browse.terms import suggest

        return suggest(self._ws, text)

    def look_up(self, text: str) -> FoundTerm:
        """Whether `text` is a name, a verb, a story, a reader, a log, a question or the question for a table."""
        from kb.workflows.browse.terms import look_up

        return look_up(self._ws, text)

    def name_profile(self, name: str, *, scope: Scope = _EVERYTHING) -> NameProfile:
        """The main occurrences, timeline and neighbours of a name or a common noun."""
        from kb.workflows.browse.names import name_profile

        return name_profile(self._ws, name, scope)

    def verb_profile(self, verb: str, *, scope: Scope = _EVERYTHING) -> VerbProfile:
        """Who does it to what, and the verbs that it entails or happens before and after."""
        from kb.workflows.browse.verbs import verb_profile

        return verb_profile(self._ws, verb, scope)

    def occurrences(
        self, name: str | None = None, verb: str | None = None, *, page: int = 1, scope: Scope = _EVERYTHING
    ) -> Paged[OccurrenceRow]:
        """Every event of a name, or of a verb, as a clause. The newest come first."""
        from kb.workflows.browse.occurrences import list_occurrences

        return list_occurrences(self._ws, name, verb, page, scope)

    def occurrence(
        self, nodes: Sequence[str], *, status: Stage | None = None, scope: Scope = _EVERYTHING
    ) -> OccurrenceCard:
        """The sentences behind a row, with their parties. `nodes` are those of its evidence, and `status` its own."""
        from kb.workflows.browse.occurrences import occurrence

        return occurrence(self._ws, nodes, status, scope)

    def documents(self, *, page: int = 1, scope: Scope = _EVERYTHING) -> Paged[DocumentHeading]:
        """The documents and sequences, newest first."""
        from kb.workflows.browse.documents import list_documents

        return list_documents(self._ws, page, scope)

    def document(
        self, name: str, source: str | None = None, *, holding: str = "", page: int | None = None
    ) -> DocumentCard:
        """A document or sequence, as evidence names it. By default, at the page `holding` a sentence that starts so."""
        from kb.workflows.browse.documents import document

        return document(self._ws, name, source, holding, page)

    def process_map(self, *, scope: Scope = _EVERYTHING) -> ProcessMap:
        """Which step follows which in the scope's sequences, how often, and after how long."""
        from kb.workflows.browse.processes import process_map

        return process_map(self._ws, scope)

    # Upkeep

    def forget(
        self,
        *,
        document: str | None = None,
        source: str | None = None,
        story: str | None = None,
        reader: str | None = None,
        confirm: Callable[[Forgetting], bool] = lambda _: True,
    ) -> Forgetting:
        """Remove one thing, with all that only it supported. `confirm` is shown what will go, and may refuse."""
        from kb.workflows.upkeep.forgetting import forget

        return forget(self._ws, document, source, story, reader, confirm)

    def export(self, file: str | Path | IO[bytes], format: str | None = None, *, replace: bool = False) -> GraphSize:
        """Write the graph as "graphml" or "jsonl"; by default, as the file's extension says."""
        from kb.workflows.upkeep.exporting import export

        return export(self._ws, file, format, replace)

    def backup(self, path: str | Path, *, replace: bool = False) -> GraphSize:
        """Write all that is stored to one file. Only with `replace` may that be a file that is no backup."""
        from kb.workflows.upkeep.backups import backup

        return backup(self._ws, path, replace)

    def restore(self, path: str | Path, *, replace: bool = False) -> GraphSize:
        """Load a backup. A knowledge base that holds data is overwritten only with `replace`."""
        from kb.workflows.upkeep.backups import restore

        return restore(self._ws, path, replace)

    def status(self) -> Status:
        """Where it is, what it holds and what is missing. This starts no server."""
        from kb.workflows.upkeep.status import read_status

        return read_status(self._ws)

    def start_server(self) -> Status:
        """Start the local server, if it is not running."""
        self._local_server().start()
        self._ws.graph.claim(restoring=True)
        return self.status()

    def stop_server(self) -> bool:
        """Stop the local server. False when it was not running."""
        self.close()
        return self._local_server().stop()

    def adopt(self) -> bool:
        """Let kb write to a database that holds other data. False when it was kb's already."""
        from graph.schema import adopt

        return adopt(self._ws.graph)

    def _local_server(self) -> LocalServer:
        from graph.server import LocalServer

        if outside := self._ws.settings.outside:
            raise InputError(f"kb does not start or stop the Neo4j at {outside.uri}. Unset NEO4J_URI for a local one.")
        return LocalServer(self._ws.settings.home, self._ws.reporter)
