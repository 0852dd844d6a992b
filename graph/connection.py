"""The connection to Neo4j: named queries, transactions, and the driver's errors turned into ours."""

import contextlib
import logging
import re
import threading
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import Any, Protocol, TypeVar

import neo4j
from neo4j import exceptions

import cypher
from graph.plans import as_plan_request, side_effect
from graph.server import LocalServer
from graph.settings import Address, Settings
from reasoning.errors import KBError, QueryError, ServerError
from reasoning.reporting import Reporter

T = TypeVar("T")
Row = dict[str, Any]

OLDEST_NEO4J = (5, 26)
# How long a transaction is tried again. A cluster may be choosing a leader; a dead local server stays dead.
OUTSIDE_RETRY_SECONDS, LOCAL_RETRY_SECONDS = 30, 2

logging.getLogger("neo4j").addHandler(logging.NullHandler())  # else Python prints the driver's retries


class AlreadyExistsError(QueryError):
    """A constraint or index is there already."""


class Queries(Protocol):
    """A `Graph` or a `Transaction`."""

    def read(self, name: str, /, **parameters: Any) -> list[Row]: ...

    def write(self, name: str, /, **parameters: Any) -> list[Row]: ...

    def stream(self, name: str, /, **parameters: Any) -> Iterator[Row]: ...


class _Unlogged(list[Any]):
    """The driver formats each parameter for its log, even with that off, which takes as long as sending it."""

    def __repr__(self) -> str:
        return "[...]"


class Transaction:
    """Runs named queries in an open transaction, or each in its own on a session."""

    def __init__(self, runner: neo4j.Session | neo4j.Transaction | neo4j.ManagedTransaction, reporter: Reporter):
        self._runner = runner
        self._reporter = reporter

    def stream(self, name: str, /, **parameters: Any) -> Iterator[Row]:
        return self.stream_text(cypher.load(name), parameters)

    def read(self, name: str, /, **parameters: Any) -> list[Row]:
        return list(self.stream(name, **parameters))

    write = read

    def stream_text(self, text: str, parameters: Mapping[str, Any]) -> Iterator[Row]:
        self._reporter.query(text, parameters)
        sent = {name: _Unlogged(value) if isinstance(value, list) else value for name, value in parameters.items()}
        result = self._runner.run(text, sent)
        keys = result.keys()
        return (dict(zip(keys, record, strict=True)) for record in result)


class Graph:
    """One database. Named queries run only once it is known to be ours: see `graph.schema`."""

    def __init__(self, settings: Settings, reporter: Reporter, upgrade: Callable[[], None]) -> None:
        """`upgrade` is called before the first query on a graph of an earlier format."""
        self._reporter, self._upgrade = reporter, upgrade
        self._server = None if settings.outside else LocalServer(settings.home, reporter)
        self._claimed = False
        self._opening = threading.RLock()
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager()  # on a cluster, a read sees the writes before it
        if self._server:
            self._connect(self._server.start())
        elif settings.outside:
            self._connect(settings.outside)
            self._check_version()
            reporter.note(f"Using the Neo4j at {self.address.uri}.")

    def _connect(self, address: Address) -> None:
        self.address = address
        self._lost = False
        try:
            self._driver = neo4j.GraphDatabase.driver(
                address.uri,
                auth=None if address.password is None else (address.username, address.password),
                connection_timeout=10,
                max_transaction_retry_time=LOCAL_RETRY_SECONDS if self._server else OUTSIDE_RETRY_SECONDS,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except (exceptions.ConfigurationError, ValueError) as error:
            raise ServerError(f"NEO4J_URI is not an address such as bolt://localhost:7687: {error}") from error

    def _check_version(self) -> None:
        """This is tried once, so a wrong address or password is reported at once."""
        with contextlib.ExitStack() as on_failure, self._our_errors():
            on_failure.callback(self.close)
            check_version(self._driver.get_server_info().agent, self.address.uri)
            on_failure.pop_all()

    def close(self) -> None:
        self._driver.close()

    def read(self, name: str, /, **parameters: Any) -> list[Row]:
        if self._server:  # there is nothing to fail over to, and a managed transaction takes two more round trips
            return list(self.stream(name, **parameters))
        self.claim()
        return self.managed(lambda tx: tx.read(name, **parameters), write=False)

    def stream(self, name: str, /, **parameters: Any) -> Iterator[Row]:
        self.claim()
        with self.unchecked() as session:
            yield from session.stream(name, **parameters)

    def revision(self) -> str:
        """It changes with every write, whoever makes it. Whatever is read afterwards is at least as new."""
        self.claim()
        with self._session(write=True) as session:  # on a cluster, only the leader knows of every write
            Transaction(session, self._reporter).read("marker/nothing")
            bookmarks = session.last_bookmarks().raw_values
            Transaction(session, self._reporter).read("marker/nothing")  # it waits until that write can be seen
        return " ".join(sorted(bookmarks))

    def write(self, name: str, /, **parameters: Any) -> list[Row]:
        return self.atomically(lambda tx: tx.write(name, **parameters))

    def atomically(self, work: Callable[[Transaction], T]) -> T:
        """Run `work` in one transaction, which may be tried again. Each takes the same lock, so kb's writers queue."""

        def locked(tx: Transaction) -> T:
            tx.write("marker/lock")
            return work(tx)

        self.claim()
        return self.managed(locked, write=True)

    @contextlib.contextmanager
    def frozen(self) -> Iterator[Transaction]:
        """A transaction during which kb's writers wait. It is never tried again, so it may feed a stream."""
        self.claim()
        with self._session(write=True) as session, session.begin_transaction() as opened:
            tx = Transaction(opened, self._reporter)
            tx.write("marker/lock")
            yield tx

    def drain(self, name: str, /, **parameters: Any) -> None:
        """Repeat a query that deletes a bounded number of things, until it counts no more."""
        while self.write(name, **parameters)[0]["deleted"]:
            pass

    def change_schema(self, statement: str) -> None:
        with contextlib.suppress(AlreadyExistsError):  # IF NOT EXISTS does not cover two processes racing
            self.managed(lambda tx: list(tx.stream_text(statement, {})), write=True)

    def managed(self, work: Callable[[Transaction], T], write: bool) -> T:
        """On a database that may not be ours. The driver tries again after a deadlock or a change of leader."""
        with self._session(write) as session:
            execute = session.execute_write if write else session.execute_read
            return execute(lambda opened: work(Transaction(opened, self._reporter)))

    def claim(self, restoring: bool = False) -> None:
        """Check that the database is ours, marking it if it is empty, and bring its indexes up to date."""
        from graph import schema

        with self._opening:
            if not self._claimed:
                outdated = schema.claim(self, self._server is not None, restoring)
                self._claimed = True  # for the upgrade's own queries; other threads wait for the lock
                try:
                    if outdated and not restoring:
                        self._upgrade()
                except BaseException:
                    self._claimed = False
                    raise

    @contextlib.contextmanager
    def unchecked(self, write: bool = False) -> Iterator[Transaction]:
        """Queries on a database that may not be ours, each in its own transaction."""
        with self._session(write) as session:
            yield Transaction(session, self._reporter)

    def run_text(
        self,
        text: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        write: bool = False,
        seconds: float | None = None,
        limit: int | None = None,
    ) -> list[Row]:
        """A user's own query, as plain values. It may change the graph only with `write`."""
        values = dict(parameters or {})
        if write:
            self.claim()
        with self._session(write, fetch=limit or 10_000) as session:
            # Read mode is only a routing hint, so the plan is asked what the query does.
            if not write and (effect := side_effect(session.run(as_plan_request(text), values).consume())):
                raise QueryError(f"That query would {effect}. Run it with `kb cypher --write` to allow it.")
            self._reporter.query(text, values)
            result = session.run(neo4j.Query(text, timeout=seconds), values)
            rows = [native(dict(record.items())) for record in islice(result, limit)]
            result.consume()
            return rows

    @contextlib.contextmanager
    def _session(self, write: bool, fetch: int = 10_000) -> Iterator[neo4j.Session]:
        with self._opening:
            if self._server and (self._lost or not self._server.process()):  # it heals under a long-lived caller
                self._driver.close()
                self._connect(self._server.start())
        with (
            self._our_errors(),
            self._driver.session(
                database=self.address.database,
                default_access_mode=neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS,
                fetch_size=fetch,
                bookmark_manager=None if self._server else self._bookmarks,
            ) as session,
        ):
            yield session

    @contextlib.contextmanager
    def _our_errors(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if _follows_interrupt(error):  # Ctrl-C left a message half read, and the driver failed to tidy up
                self._lost = True
                raise KeyboardInterrupt from None
            if isinstance(error, exceptions.Neo4jError | exceptions.DriverError):
                raise self._ours(error) from error
            raise

    def _ours(self, error: exceptions.Neo4jError | exceptions.DriverError) -> KBError:
        where = self.address.uri
        if isinstance(error, exceptions.AuthError):
            return ServerError(f"Neo4j at {where} refused to sign in. Check NEO4J_USERNAME and NEO4J_PASSWORD.")
        if isinstance(error, exceptions.DriverError):
            self._lost = True
            step = "Run the command again" if self._server else "Check that it is running, and NEO4J_URI"
            return ServerError(f"Cannot reach Neo4j at {where}. {step}; nothing stored is lost.")
        code, message = error.code or "", (error.message or str(error)).strip().splitlines()[0]
        if "AlreadyExists" in code:
            return AlreadyExistsError(message)
        if "OutOfMemory" in code:
            step = "Raise KB_SERVER_MEMORY and run `kb server stop`" if self._server else "Give it a larger heap"
            return ServerError(f"Neo4j at {where} has too little memory for that. {step}; nothing stored is lost.")
        if isinstance(error, exceptions.ClientError) and "DatabaseNotFound" not in code:
            return QueryError(f"Neo4j refused the query: {message}")
        return ServerError(f"Neo4j at {where} failed: {message}")


def _follows_interrupt(error: BaseException | None) -> bool:
    return error is not None and (isinstance(error, KeyboardInterrupt) or _follows_interrupt(error.__context__))


def check_version(agent: str, uri: str) -> None:
    """`agent` is what a server calls itself, such as "Neo4j/5.26.30" or "Neo4j/5.27-aura"."""
    if tuple(map(int, re.findall(r"\d+", agent.partition("/")[2])[:2])) < OLDEST_NEO4J:
        oldest = ".".join(map(str, OLDEST_NEO4J))
        raise ServerError(f"The server at {uri} is {agent}, and kb needs Neo4j {oldest} or later.")


def native(value: Any) -> Any:
    """A value from the driver, in Python's own types. A node or relationship becomes its properties."""
    if isinstance(value, neo4j.graph.Path):
        steps = [part for pair in zip(value.relationships, value.nodes[1:], strict=True) for part in pair]
        return native([value.start_node, *steps])
    if isinstance(value, neo4j.graph.Relationship):
        return {"type": value.type} | native(dict(value.items()))
    if isinstance(value, Mapping):
        return {key: native(item) for key, item in value.items()}
    if isinstance(value, list):
        return [native(item) for item in value]
    if isinstance(value, neo4j.time.Duration):
        return value.iso_format()
    return value.to_native() if hasattr(value, "to_native") else value
