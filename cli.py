"""The `kb` command. Each subcommand parses its arguments, calls one `KnowledgeBase` method and prints."""

import contextlib
import datetime
import gc
import io
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer
from typer import Argument, Context, Option

from kb import IngestReport, InputError, KBError, KnowledgeBase, ReadOptions, Scope
from kb.views import gathered, logs, prompt, text
from kb.views.batch import run_batch
from kb.views.desktop import open_picture, open_url
from kb.views.predictions import run_orderings, run_predictions
from kb.views.spreadsheet import event_records, write_csv
from kb.views.terminal import Terminal, as_json, print_json_array, print_lines
from kb.workflows.garbage import SELDOM

T = TypeVar("T")


def _group(help_: str) -> typer.Typer:
    return typer.Typer(
        help=help_, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
    )


app = _group("A knowledge base of what happened and what happens next.")
app.add_typer(ingest := _group("Read text, sequences or a lexicon into the graph."), name="ingest")
app.add_typer(evaluate := _group("Reproduce an accuracy figure. Nothing stored changes."), name="eval")
app.add_typer(server := _group("Run the local Neo4j, or share another."), name="server")
app.add_typer(names := _group("See which names are one entity, and overrule that."), name="names")

# Options that several commands share. `_open`, `_print`, `_scope` and `_reading` find their values in the context.
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Csv = Annotated[bool, Option("--csv", help="Print CSV that is safe to open in a spreadsheet.")]
ShowCypher = Annotated[bool, Option("--show-cypher", help="Print each query to stderr.")]
Batch = Annotated[Path | None, Option(metavar="FILE", help="Take JSON Lines from FILE, or - for stdin.")]
Show = Annotated[bool, Option("--show", help="Draw what lies behind the result.")]
Story = Annotated[str | None, Option(metavar="NAME", help="A story's name.")]
Reader = Annotated[str | None, Option(metavar="NAME", help="A reader that `kb learn` made.")]
Model = Annotated[str | None, Option(help="Another spaCy pipeline, by name or path.")]
Workers = Annotated[int | None, Option(min=1, help="Processes that parse. By default, as cores and memory allow.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Parse on this Dask cluster.")]
NewSource = Annotated[str | None, Option(metavar="NAME", help="The source's name. By default, the file or corpus.")]
Replace = Annotated[bool, Option("--replace", help="Overwrite what has changed, and drop what a file has lost.")]
Overwrite = Annotated[bool, Option("--replace", help="Overwrite a file that kb did not write.")]
Source = Annotated[str | None, Option(metavar="NAME", help="Only this source.")]
Since = Annotated[datetime.datetime | None, Option(formats=["%Y-%m-%d"], metavar="DATE", help="From this day on.")]
Until = Annotated[datetime.datetime | None, Option(formats=["%Y-%m-%d"], metavar="DATE", help="Up to this day.")]
Where = Annotated[list[str] | None, Option(metavar="COLUMN=VALUE", help="Only documents with this value.")]
Paths = Annotated[list[Path], Argument(help="Files or folders, or - for stdin.")]
Column = Annotated[str | None, Option(metavar="NAME", help="Name it if it is not found, or is ambiguous.")]
Format = Annotated[str | None, Option(metavar="EXTENSION", help="The format, if the file's name does not say.")]
Encoding = Annotated[str | None, Option(help="The files' encoding, if it is not UTF-8.")]
DateOrder = Annotated[str | None, Option(metavar="dmy|mdy", help="Which part of 03/04/2024 is the day.")]
Out = Annotated[Path | None, Option(metavar="DIR", help="Write splits, each prediction, the seed and versions here.")]
MinConfidence = Annotated[float | None, Option(min=0, max=1, help="An answer less likely than this is unknown.")]
Seed = Annotated[int, Option(min=0, help="Seeds the splits.")]


@contextlib.contextmanager
def _open(ctx: Context) -> Iterator[KnowledgeBase]:
    """The knowledge base, and the one place where a failure becomes a line and an exit code."""
    terminal = Terminal(ctx.params.get("show_cypher", False))
    given = {name: ctx.params.get(name) for name in ("model", "workers", "scheduler")}
    try:
        with contextlib.closing(terminal), KnowledgeBase(reporter=terminal, **given) as kb:
            yield kb
    except BrokenPipeError:  # `kb events | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (KBError, OSError) as error:
        terminal.note(f"kb: {error}")
        raise typer.Exit(1) from None
    except KeyboardInterrupt:
        terminal.note("kb: Interrupted. What was stored is whole; run the command again to go on.")
        raise typer.Exit(130) from None


def _print(ctx: Context, result: T, lines: Callable[[T], Iterable[str]]) -> None:
    print_lines([as_json(result)] if ctx.params["json"] else lines(result))
    if not ctx.params["json"] and (note := getattr(result, "note", None)):
        Terminal().note(note)


def _print_result(ctx: Context, kb: KnowledgeBase, result: Any, lines: Callable[[Any], Iterable[str]]) -> None:
    _print(ctx, result, lines)
    if ctx.params["show"]:
        Terminal().note(str(open_picture(kb.show(result))))


def _print_ingest(ctx: Context, report: IngestReport, unit: str = "event") -> None:
    _print(ctx, report, lambda _: text.ingested(report, unit))
    if report.changed:
        raise InputError(text.conflicts(report))
    if report.skipped:
        raise typer.Exit(1)


def _scope(ctx: Context) -> Scope:
    pairs = [condition.partition("=") for condition in ctx.params.get("where") or ()]
    if not all(column and equals for column, equals, _ in pairs):
        raise typer.BadParameter("Write it as COLUMN=VALUE.", param_hint="--where")
    since, until = (moment and moment.date() for moment in map(ctx.params.get, ("since", "until")))
    return Scope(ctx.params["source"], since, until, {column: value for column, _, value in pairs})


def _reading(ctx: Context) -> ReadOptions:
    return ReadOptions(**{option.name: ctx.params.get(option.name) for option in fields(ReadOptions)})


def _either(ctx: Context, argument: object, what: str) -> None:
    if (argument is None) == (ctx.params["batch"] is None):
        raise typer.BadParameter(f"Give either {what} or --batch.")


@ingest.command("reuters")
def ingest_reuters(
    ctx: Context,
    path: Annotated[Path | None, Argument(help="Reuters-21578 or RCV1, as a folder or an archive.")] = None,
    limit: Annotated[int | None, Option(min=1, help="Only the first N articles.")] = None,
    source: NewSource = None,
    replace: Replace = False,
    model: Model = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    json: Json = False,
    show_cypher: ShowCypher = False,
) -> None:
    """Read NLTK's Reuters corpus, or the one at PATH, earliest article first."""
    with _open(ctx) as kb:
        _print_ingest(ctx, kb.ingest_reuters(path, source, limit=limit, replace=replace))


@ingest.command("files")
def ingest_files(
    ctx: Context,
    paths: Paths,
    source: NewSource = None,
    replace: Replace = False,
    text_column: Column = None,
    title_column: Column = None,
    date_column: Column = None,
    id_column: Column = None,
    date_order: DateOrder = None,
    format: Format = None,
    encoding: Encoding = None,
    model: Model = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    json: Json = False,
    show_cypher: ShowCypher = False,
) -> None:
    """Read text, Markdown, HTML, JSON, CSV, TSV, Excel, PDF, Word and e-mail files."""
    with _open(ctx) as kb:
        _print_ingest(ctx, kb.ingest_files(paths, source, replace=replace, options=_reading(ctx)))


@ingest.command("sequences")
def ingest_sequences(
    ctx: Context,
    paths: Paths,
    source: NewSource = None,
    replace: Replace = False,
    case_column: Column = None,
    activity_column: Column = None,
    time_column: Column = None,
    resource_column: Column = None,
    date_order: DateOrder = None,
    format: Format = None,
    encoding: Encoding = None,
    json: Json = False,
    show_cypher: ShowCypher = False,
) -> None:
    """Remember steps in a known order: proScript, an event log, or a row of steps for each case."""
    with _open(ctx) as kb:
        _print_ingest(ctx, kb.ingest_sequences(paths, source, replace=replace, options=_reading(ctx)), "step")


@ingest.command("events")
def ingest_events(
    ctx: Context,
    paths: Paths,
    source: NewSource = None,
    replace: Replace = False,
    subject_column: Column = None,
    verb_column: Column = None,
    object_column: Column = None,
    date_column: Column = None,
    id_column: Column = None,
    date_order: DateOrder = None,
    format: Format = None,
    encoding: Encoding = None,
    json: Json = False,
    show_cypher: ShowCypher = False,
) -> None:
    """Read dated events from tables with the columns subject, verb, object and date."""
    with _open(ctx) as kb:
        _print_ingest(ctx, kb.ingest_events(paths, source, replace=replace, options=_reading(ctx)))


@ingest.command("wordnet")
def ingest_wordnet(ctx: Context, json: Json = False, show_cypher: ShowCypher = False) -> None:
    """Load WordNet's links between verbs."""
    with _open(ctx) as kb:
        _print(ctx, {"relations": kb.ingest_wordnet()}, text.counts)


@ingest.command("verbocean")
def ingest_verbocean(
    ctx: Context, path: Annotated[Path | None, Argument()] = None, json: Json = False, show_cypher: ShowCypher = False
) -> None:
    """Load VerbOcean's five relations."""
    with _open(ctx) as kb:
        _print(ctx, {"relations": kb.ingest_verbocean(path)}, text.counts)


@app.command()
def extract(
    ctx: Context,
    paths: Paths,
    text_column: Column = None,
    title_column: Column = None,
    date_column: Column = None,
    id_column: Column = None,
    date_order: DateOrder = None,
    format: Format = None,
    encoding: Encoding = None,
    model: Model = None,
    workers: Workers = None,
    json: Json = True,
) -> None:
    """Print the events in files as JSON Lines, with no database."""
    skipped = IngestReport()
    with _open(ctx) as kb:
        events = kb.extract(paths, options=_reading(ctx), on_skip=lambda problem: skipped.skip(problem, Terminal()))
        print_lines(map(as_json, events))
    raise typer.Exit(1 if skipped.skipped else 0)


@app.command()
def tell(
    ctx: Context,
    words: Annotated[str | None, Argument(metavar="[TEXT]")] = None,
    story: Story = None,
    file: Annotated[Path | None, Option(help="Tell this file, or - for stdin.")] = None,
    reader: Reader = None,
    half_life: Annotated[float | None, Option(help="Sentences in which an unrepeated fact fades by half.")] = None,
    json: Json = False,
    show_cypher: ShowCypher = False,
) -> None:
    """Add to a story, and print what was understood."""
    if (words is None) == (file is None):
        raise typer.BadParameter("Give either TEXT or --file.")
    with _open(ctx) as kb:
        _print(ctx, kb.tell(file or words or "", story, reader=reader, half_life=half_life), text.told)


@app.command()
def ask(
    ctx: Context,
    question: Annotated[str | None, Argument(help="With none, a prompt takes statements and questions.")] = None,
    story: Story = None,
    reader: Reader = None,
    source: Source = None,
    since: Since = None,
    until: Until = None,
    where: Where = None,
    min_confidence: MinConfidence = None,
    explain: Annotated[bool, Option("--explain", help="List the candidates, and what spoke for and against.")] = False,
    batch: Batch = None,
    show: Show = False,
    json: Json = False,
    show_cypher: ShowCypher = False,
) -> None:
    """Answer from a story or the archive, with the sentence as evidence."""
    with _open(ctx) as kb:
        how: dict[str, Any] = {"reader": reader, "min_confidence": min_confidence, "explain": explain}
        how |= {"story": story, "scope": _scope(ctx)}

        def answer(asked: str) -> None:
            _print_result(ctx, kb, kb.ask(asked, **how), text.answer)

        if batch:
            _either(ctx, question, "QUESTION")
            run_batch(batch, ["question"], ["story"], partial(kb.ask_many, **how), 250)
        elif question is not None:
            answer(question)
        else:
            prompt.converse(answer, lambda line: _print(ctx, kb.tell(line, story, reader=reader), text.told))


@app.command()
def table(
    ctx: Context,
    question: Annotated[str, Argument(help='With a gap for each column: "Who bought what from whom for how much?"')],
    status: Annotated[str | None, Option(help="Only done, planned, possible, disputed, denied or called off.")] = None,
    source: Source = None,
    since: Since = None,
    until: Until = None,
    where: Where = None,
    csv: Csv = False,
    json: Json = False,
    show_cypher: ShowCypher = False,
) -> None:
    """Fill a table: one row for each occurrence, with its status, date and evidence."""
    with _open(ctx) as kb:
        found = kb.table(question, status=status, scope=_scope(ctx))
        if csv and not json:
            write_csv(*found.records(), sys.stdout)
        _print(ctx, found, lambda _: [] if csv else gathered.table(found))


@app.command()
def learn(
    ctx: Context,
    file: Annotated[Path, Argument(help="Stories, questions and answers in bAbI's format.")],
    name: Annotated[str, Option("--as", metavar="NAME", help="The reader's name.")],
    json: Json = False,
    show_cypher: ShowCypher = False,
) -> None:
    """Learn to read a new domain from examples."""
    with _open(ctx) as kb:
        _print(ctx, kb.learn(file, name), text.learned)


@app.command()
def predict(
    ctx: Context,
    event: Annotated[str | None, Argument()] = None,
    context: Annotated[str | None, Option(help="The text so far, ending with the event's sentence.")] = None,
    subject: Annotated[str | None, Option(metavar="NAME", help="Rank what this name does, and to whom.")] = None,
    object: Annotated[str | None, Option(metavar="NAME", help="Rank who does what to this name.")] = None,
    verb: Annotated[str | None, Option(help="With --subject or --object: only this verb.")] = None,
    on: Annotated[str | None, Option(metavar="DATE", help="The day to forecast, from earlier days alone.")] = None,
    cases: Annotated[Path | None, Option(metavar="FILE", help="A log of running cases, or - for stdin.")] = None,
    case_column: Column = None,
    activity_column: Column = None,
    time_column: Column = None,
    resource_column: Column = None,
    date_order: DateOrder = None,
    format: Format = None,
    encoding: Encoding = None,
    top: Annotated[int, Option(min=1, help="How many predictions.")] = 10,
    source: Source = None,
    since: Since = None,
    until: Until = None,
    where: Where = None,
    batch: Batch = None,
    show: Show = False,
    json: Json = False,
    show_cypher: ShowCypher = False,
) -> None:
    """Rank what may follow EVENT, who does what to whom next, or each running case's next step."""
    if cases:
        _predict_cases(ctx, cases, top)
        return
    if subject is not None or object is not None:
        _predict_dated(ctx)
        return
    if verb or on:
        raise typer.BadParameter("--verb and --on go with --subject or --object.")
    _either(ctx, event, "EVENT")
    with _open(ctx) as kb:
        scope = _scope(ctx)
        if batch:
            run_predictions(batch, kb, top, scope)
        else:
            _print_result(ctx, kb, kb.predict(event or "", context, top=top, scope=scope), text.forecast)


def _predict_dated(ctx: Context) -> None:
    given = ctx.params
    if sum(given[name] is not None for name in ("subject", "object", "event", "context", "batch")) > 1 or given["show"]:
        raise typer.BadParameter("Give one of --subject and --object, without EVENT, --context, --batch or --show.")
    with _open(ctx) as kb:
        asked = {name: given[name] for name in ("subject", "verb", "object", "on", "top")}
        _print(ctx, kb.predict_dated(**asked, scope=_scope(ctx)), text.forecast)


def _predict_cases(ctx: Context, path: Path, top: int) -> None:
    if any(ctx.params[name] for name in ("event", "context", "subject", "object", "verb", "on", "batch", "show")):
        others = "EVENT, --context, --subject, --object, --verb, --on, --batch and --show"
        raise typer.BadParameter(f"It goes with none of {others}.", param_hint="--cases")
    with _open(ctx) as kb:
        found = kb.predict_cases(path, top=top, scope=_scope(ctx), options=_reading(ctx))
        print_lines(map(as_json, found) if ctx.params["json"] else logs.forecasts(found))


@app.command()
def order(
    ctx: Context,
    a: Annotated[str | None, Argument()] = None,
    b: Annotated[str | None, Argument()] = None,
    context: Annotated[str | None, Option(help='Their scenario, such as "ride a train".')] = None,
    source: Source = None,
    since: Since = None,
    until: Until = None,
    batch: Batch = None,
    show: Show = False,
    json: Json = False,
    show_cypher: ShowCypher = False,
) -> None:
    """Say which of two events comes first."""
    _either(ctx, a if batch else b, "A and B")
    with _open(ctx) as kb:
        scope, pair = _scope(ctx), (a or "", b or "")
        if batch:
            run_orderings(batch, kb, context, scope)
        else:
            _print_result(ctx, kb, kb.order(*pair, context, scope=scope), lambda result: text.ordering(result, *pair))


@app.command()
def events(
    ctx: Context,
    entity: Annotated[str | None, Option(help="Only events that this entity has a part in.")] = None,
    verb: Annotated[str | None, Option(help="Only this verb, and the verbs that entail it.")] = None,
    modality: Annotated[str | None, Option(help="Only actual, planned, denied, ... events.")] = None,
    source: Source = None,
    since: Since = None,
    until: Until = None,
    where: Where = None,
    limit: Annotated[int | None, Option(min=1, help="At most this many rows.")] = None,
    csv: Csv = False,
    json: Json = False,
    show_cypher: ShowCypher = False,
) -> None:
    """List events, oldest first, each with its sentence and source."""
    with _open(ctx) as kb:
        rows = kb.events(entity, verb, modality=modality, scope=_scope(ctx), limit=limit)
        if csv:
            write_csv(*event_records(rows), sys.stdout)
        elif json:
            print_json_array(rows)
        else:
            print_lines(text.events(rows))


@app.command()
def timeline(
    ctx: Context,
    names: Annotated[list[str], Argument(metavar="NAME...", help="Each row involves all of these.")],
    top: Annotated[int, Option(min=1, help="At most this many rows.")] = 12,
    source: Source = None,
    since: Since = None,
    until: Until = None,
    where: Where = None,
    json: Json = False,
    show_cypher: ShowCypher = False,
) -> None:
    """List the main turns in a name's story, each once and on the day it happened."""
    with _open(ctx) as kb:
        _print(ctx, kb.timeline(*names, top=top, scope=_scope(ctx)), gathered.timeline)


@app.command()
def connect(
    ctx: Context,
    a: str,
    b: str,
    source: Source = None,
    since: Since = None,
    until: Until = None,
    where: Where = None,
    json: Json = False,
    show_cypher: ShowCypher = False,
) -> None:
    """Find the best few chains of occurrences between two names."""
    with _open(ctx) as kb:
        _print(ctx, kb.connect(a, b, scope=_scope(ctx)), gathered.connection)


@app.command()
def show(
    ctx: Context,
    term: Annotated[str | None, Argument(help="An entity, verb, story, reader or log. With none, an overview.")] = None,
    story: Story = None,
    reader: Reader = None,
    source: Source = None,
    since: Since = None,
    until: Until = None,
    where: Where = None,
    output: Annotated[Path | None, Option("--output", "-o", help="The HTML file to write.")] = None,
    replace: Overwrite = False,
    json: Json = False,
    show_cypher: ShowCypher = False,
) -> None:
    """Draw part of the graph in one HTML file that works offline, and open it."""
    with _open(ctx) as kb:
        path = open_picture(kb.show(term, story=story, reader=reader, scope=_scope(ctx)), output, replace)
        _print(ctx, {"path": path}, lambda _: [str(path)])


@app.command()
def explore(
    ctx: Context,
    open_: Annotated[bool, Option("--open/--no-open", help="Open it in the web browser.")] = True,
    source: Source = None,
    since: Since = None,
    until: Until = None,
    where: Where = None,
    json: Json = False,
    show_cypher: ShowCypher = False,
) -> None:
    """Walk the graph in a web browser, from a question to its sentences. Ctrl-C stops it."""
    for stopping in (signal.SIGINT, signal.SIGTERM):  # a background job inherits the first ignored
        signal.signal(stopping, signal.default_int_handler)
    with _open(ctx) as kb, kb.explore(scope=_scope(ctx)) as explorer, contextlib.suppress(KeyboardInterrupt):
        _print(ctx, {"url": explorer.url}, lambda _: [explorer.url])
        Terminal().note("Whoever has this address on this machine can read the knowledge base. Ctrl-C stops it.")
        if open_:
            open_url(explorer.url)
        explorer.wait()


@app.command()
def browser(ctx: Context, json: Json = False) -> None:
    """Open Neo4j Browser on this knowledge base."""
    with _open(ctx) as kb:
        _print(ctx, link := kb.browser(), text.browser)
        open_url(link.url)


@app.command()
def cypher(
    ctx: Context,
    query: Annotated[str, Argument(help="A query, or - to read one from stdin.")],
    write: Annotated[bool, Option("--write", help="Let it do more than read the graph.")] = False,
    json: Json = False,
    show_cypher: ShowCypher = False,
) -> None:
    """Run a Cypher query and print its rows."""
    with _open(ctx) as kb:
        _print(ctx, kb.cypher(sys.stdin.read() if query == "-" else query, write=write), text.records)


@app.command()
def forget(
    ctx: Context,
    document: Annotated[str | None, Option(metavar="ID", help="A document's id; if it has none, its name.")] = None,
    source: Annotated[str | None, Option(metavar="NAME", help="A source's name, or a file or folder.")] = None,
    story: Story = None,
    reader: Reader = None,
    yes: Annotated[bool, Option("--yes", "-y", help="Do not ask first.")] = False,
    json: Json = False,
    show_cypher: ShowCypher = False,
) -> None:
    """Remove a document, source, story or reader, with all that only it supported."""
    if sum(map(bool, (document or source, story, reader))) != 1:
        raise typer.BadParameter("Give one of --document, --source, --story and --reader.")
    with _open(ctx) as kb:
        confirm = lambda plan: prompt.confirm(text.forgetting(plan), yes)  # noqa: E731
        _print(
            ctx,
            kb.forget(document=document, source=source, story=story, reader=reader, confirm=confirm),
            text.forgetting,
        )


@app.command()
def export(
    ctx: Context,
    file: Annotated[Path | None, Argument(help="A .graphml or .jsonl file. With none, stdout.")] = None,
    format: Annotated[str | None, Option(metavar="graphml|jsonl", help="By default, as FILE's name says.")] = None,
    replace: Overwrite = False,
    json: Json = False,
    show_cypher: ShowCypher = False,
) -> None:
    """Write the whole graph as GraphML or JSON Lines."""
    with _open(ctx) as kb:
        if file is None or str(file) == "-":
            kb.export(sys.stdout.buffer, format)
        else:
            _print(ctx, kb.export(file, format, replace=replace), text.counts)


@app.command()
def backup(
    ctx: Context, file: Path, replace: Overwrite = False, json: Json = False, show_cypher: ShowCypher = False
) -> None:
    """Write all that is stored to FILE."""
    with _open(ctx) as kb:
        _print(ctx, kb.backup(file, replace=replace), text.counts)


@app.command()
def restore(
    ctx: Context,
    file: Path,
    replace: Annotated[bool, Option("--replace", help="Overwrite a knowledge base that holds data.")] = False,
    json: Json = False,
    show_cypher: ShowCypher = False,
) -> None:
    """Check a backup, then load it."""
    with _open(ctx) as kb:
        _print(ctx, kb.restore(file, replace=replace), text.counts)


@app.command()
def status(ctx: Context, json: Json = False, show_cypher: ShowCypher = False) -> None:
    """Print the address, counts and disk use, and what is missing."""
    with _open(ctx) as kb:
        _print(ctx, kb.status(), text.status)


@app.command()
def mcp(ctx: Context) -> None:
    """Serve ask, tell, predict, order, timeline, connect, names and read-only Cypher to an assistant, over stdio."""
    from kb.views.mcp import serve

    with _open(ctx) as kb:
        serve(kb)


@server.command()
def start(ctx: Context, json: Json = False) -> None:
    """Start the local Neo4j. Any command that needs it does so too."""
    with _open(ctx) as kb:
        _print(ctx, kb.start_server(), lambda found: [f"Neo4j is running at {found.address}."])


@server.command()
def stop(ctx: Context, json: Json = False) -> None:
    """Stop the local Neo4j."""
    with _open(ctx) as kb:
        stopped = kb.stop_server()
        _print(ctx, {"stopped": stopped}, lambda _: ["Stopped." if stopped else "It was not running."])


@server.command()
def adopt(ctx: Context, json: Json = False) -> None:
    """Let kb write to the database at NEO4J_URI, though it holds other data."""
    with _open(ctx) as kb:
        adopted = kb.adopt()
        _print(ctx, {"adopted": adopted}, lambda _: ["Adopted." if adopted else "It was kb's already."])


@names.command("show")
def show_name(ctx: Context, name: str, json: Json = False, show_cypher: ShowCypher = False) -> None:
    """Print an entity's kind and spellings, and why they are one."""
    with _open(ctx) as kb:
        _print(ctx, kb.show_name(name), text.name_card)


@names.command("same", help="Treat A and B as one entity.")
@names.command("different", help="Keep A and B apart.")
def declare(ctx: Context, a: str, b: str, json: Json = False, show_cypher: ShowCypher = False) -> None:
    same = ctx.info_name == "same"
    with _open(ctx) as kb:
        kb.declare_names(a, b, same=same)
        _print(ctx, {"names": [a, b], "same": same}, lambda _: [f"{a} {'is' if same else 'is not'} {b}."])


def _evaluate(ctx: Context, *arguments: Any) -> None:
    """The command's own options go to the experiment of the same name."""
    shared = ("path", "json", "show_cypher", "model")
    own = {name: value for name, value in ctx.params.items() if name not in shared and value != ()}
    with _open(ctx) as kb:
        _print(ctx, kb.evaluate(str(ctx.info_name), *arguments, **own), text.report)


@evaluate.command("ask")
def evaluate_ask(
    ctx: Context,
    path: Path,
    part: Annotated[str, Option(metavar="all|train|test", help="A third of the questions are the test part.")] = "all",
    sample: Annotated[int | None, Option(min=1, help="Only so many questions, drawn by the seed.")] = None,
    seed: Annotated[int, Option(min=0, help="Seeds the sample.")] = 0,
    min_confidence: MinConfidence = None,
    out: Out = None,
    json: Json = False,
    show_cypher: ShowCypher = False,
) -> None:
    """Score a file of questions with their right answers."""
    _evaluate(ctx, path)


@evaluate.command("extract")
def evaluate_extract(ctx: Context, path: list[Path], model: Model = None, out: Out = None, json: Json = False) -> None:
    """Score subjects and objects against treebanks, and facts against rated sentences."""
    _evaluate(ctx, path)


@evaluate.command("times")
def evaluate_times(ctx: Context, path: Path, out: Out = None, json: Json = False) -> None:
    """Score the values of phrases of time against a folder or archive of TimeML files."""
    _evaluate(ctx, path)


@evaluate.command("babi")
def evaluate_babi(
    ctx: Context,
    path: Annotated[Path, Argument(help="bAbI's archive, or a folder or file of it.")],
    stored: Annotated[bool, Option("--stored", help="Run each story through Neo4j.")] = False,
    learn: Annotated[bool, Option("--learn", help="Learn a reader for each task, with no English.")] = False,
    paper: Annotated[bool, Option("--paper", help="With --learn, use only the paper's method.")] = False,
    measure: Annotated[str, Option(help="With --paper: jaccard, dice, ochiai or simpson.")] = "jaccard",
    task: Annotated[list[int] | None, Option(help="Only this task. It can be repeated.")] = None,
    stories: Annotated[
        list[int] | None, Option(min=1, help="Learn from this many stories. It can be repeated.")
    ] = None,
    language: Annotated[str, Option(help="The archive's folder, such as hn.")] = "en",
    scramble: Annotated[bool, Option("--scramble", help="Replace every word by a random string.")] = False,
    noise: Annotated[float, Option(min=0, max=1, help="The share of training answers to make wrong.")] = 0.0,
    seed: Seed = 0,
    out: Out = None,
    json: Json = False,
    show_cypher: ShowCypher = False,
) -> None:
    """Score the story readers on the bAbI tasks."""
    _evaluate(ctx, path)


@evaluate.command("next")
def evaluate_next(
    ctx: Context,
    sample: Annotated[int, Option(min=1, help="At most so many cases, drawn by the seed.")] = 1_000,
    source: Source = None,
    seed: Seed = 0,
    out: Out = None,
    json: Json = False,
    show_cypher: ShowCypher = False,
) -> None:
    """Score the prediction of what follows, on held-out memory."""
    _evaluate(ctx)


@evaluate.command("order")
def evaluate_order(
    ctx: Context,
    path: Annotated[Path | None, Argument(help="Scripts to test on, in place of folds of the stored ones.")] = None,
    sample: Annotated[int, Option(min=1, help="At most so many pairs, drawn by the seed.")] = 1_200,
    source: Source = None,
    seed: Seed = 0,
    out: Out = None,
    json: Json = False,
    show_cypher: ShowCypher = False,
) -> None:
    """Score which of two steps comes first, on held-out sequences."""
    _evaluate(ctx, path)


@evaluate.command("events")
def evaluate_events(
    ctx: Context,
    path: Annotated[Path | None, Argument(help="An ingested table; else the latest fifth of the events.")] = None,
    sample: Annotated[int | None, Option(min=1, help="Only so many rows, drawn by the seed.")] = None,
    seed: Annotated[int, Option(min=0, help="Seeds the sample.")] = 0,
    source: Source = None,
    out: Out = None,
    json: Json = False,
    show_cypher: ShowCypher = False,
) -> None:
    """Score forecasts of dated events, each from earlier days alone, beside "the same again"."""
    _evaluate(ctx, path)


@evaluate.command("logs")
def evaluate_logs(
    ctx: Context,
    path: Annotated[Path, Argument(help="A log of ended cases that memory does not hold.")],
    source: Source = None,
    sample: Annotated[int | None, Option(min=1, help="Only so many cases, drawn by the seed.")] = None,
    seed: Annotated[int, Option(min=0, help="Seeds the sample.")] = 0,
    out: Out = None,
    json: Json = False,
    show_cypher: ShowCypher = False,
) -> None:
    """Score the next step and the time left, after each step of each case of a log."""
    _evaluate(ctx, path)


@evaluate.command("mcn")
def evaluate_mcn(
    ctx: Context,
    glove: Annotated[Path | None, Option(help="GloVe vectors in their text format.")] = None,
    strict: Annotated[bool, Option("--strict", help="Pair only events with the same subject and object.")] = False,
    matres: Annotated[Path | None, Option(help="Test on MATRES's labels, and not on the archive.")] = None,
    timeml: Annotated[Path | None, Option(help="With --matres: a folder or archive of the labelled texts.")] = None,
    sample: Annotated[int | None, Option(min=1, help="Use so many pairs, and not 2,000.")] = None,
    seed: Seed = 0,
    out: Out = None,
    json: Json = False,
    show_cypher: ShowCypher = False,
) -> None:
    """Run the MCN paper's experiment, with its ablations and baselines."""
    _evaluate(ctx)


class _WithoutFrames:
    """Where data frames are installed, Neo4j's driver takes half a second to import them, and no command uses them."""

    def find_spec(self, name: str, *_: Any, **__: Any) -> None:
        if name in ("pandas", "pyarrow"):  # a None in `sys.modules` would do, but scikit-learn takes it for the module
            raise ModuleNotFoundError(name=name)


def main() -> None:
    gc.set_threshold(SELDOM)  # commands make millions of small objects, and few cycles
    sys.meta_path.insert(0, _WithoutFrames())
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal that cannot show a character gets its escape
        sys.stdout.reconfigure(errors="backslashreplace", encoding=None if sys.stdout.isatty() else "utf-8")
    app(prog_name="kb")


if __name__ == "__main__":
    main()
