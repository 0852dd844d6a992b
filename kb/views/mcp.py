"""The knowledge base as tools for an assistant, over stdio."""

import functools
import threading
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from typing import Any

from kb.extras import optional
from kb.knowledge_base import KnowledgeBase
from kb.results import to_plain
from reasoning.errors import KBError
from reasoning.scope import Scope

QUERY_SECONDS = 10
QUERY_ROWS = 200

INSTRUCTIONS = (
    "A knowledge base of events read from documents, and of stories told to it. "
    "Empty `answers` mean unknown; `nearest` facts are not an answer. Quote the evidence."
)


def serve(kb: KnowledgeBase) -> None:
    sdk = optional("mcp.server.mcpserver", "mcp")
    from mcp.server.mcpserver.exceptions import ToolError
    from mcp.types import ToolAnnotations

    server = sdk.MCPServer("kb", instructions=INSTRUCTIONS, log_level="WARNING")
    one_at_a_time = threading.Lock()  # the SDK calls tools on threads, and a parser serves one

    def tool(function: Callable[..., Any]) -> None:
        @functools.wraps(function)
        def call(**arguments: Any) -> Any:
            try:
                with one_at_a_time:
                    return to_plain(function(**arguments))
            except KBError as error:
                raise ToolError(str(error)) from error

        hints = ToolAnnotations(read_only_hint=function.__name__ != "tell", destructive_hint=False)
        server.tool(annotations=hints, structured_output=False)(call)

    @tool
    def ask(
        question: str,
        story: str | None = None,
        reader: str | None = None,
        source: str | None = None,
        since: date | None = None,
        until: date | None = None,
        min_confidence: float | None = None,
        explain: bool = False,
    ) -> Any:
        """Answer an English question from a named story or from the archive, with sentences as evidence.

        `confidence` is the chance that the first answer is right. `explain` adds the candidates that were weighed.
        """
        scope = Scope(source, since, until)
        return kb.ask(question, story, reader=reader, scope=scope, min_confidence=min_confidence, explain=explain)

    @tool
    def table(
        question: str,
        status: str | None = None,
        source: str | None = None,
        since: date | None = None,
        until: date | None = None,
    ) -> Any:
        """A row for each occurrence, and a column for each gap of a question: "Who bought what for how much?".

        `status` keeps only done, planned, possible, disputed, denied or called off.
        """
        found = kb.table(question, status=status, scope=Scope(source, since, until))
        return to_plain(replace(found, rows=found.rows[:QUERY_ROWS])) | {"truncated": len(found.rows) > QUERY_ROWS}

    @tool
    def tell(text: str, story: str | None = None, reader: str | None = None) -> Any:
        """Add statements to a story, and report what was understood."""
        return kb.tell(text, story, reader=reader)

    @tool
    def predict(event: str, context: str | None = None, top: int = 10) -> Any:
        """Rank what may follow an event, with probabilities and the remembered cases behind them."""
        return kb.predict(event, context, top=top)

    @tool
    def predict_dated(
        subject: str | None = None,
        verb: str | None = None,
        object: str | None = None,
        on: date | None = None,
        top: int = 10,
        source: str | None = None,
    ) -> Any:
        """Rank who does what to whom on a day, from dated events of earlier days. Give the subject or the object."""
        return kb.predict_dated(subject, verb, object, on=on, top=min(top, QUERY_ROWS), scope=Scope(source))

    @tool
    def predict_cases(rows: list[dict[str, Any]], top: int = 3, source: str | None = None) -> Any:
        """For each running case of an event log, its next step or "(end)", and the seconds left after its last step.

        Each row is a step so far, with the keys case, activity, time and perhaps resource.
        """
        return {"cases": kb.predict_cases(rows, top=top, scope=Scope(source))}

    @tool
    def order(a: str, b: str, context: str | None = None) -> Any:
        """The probability that event a comes before event b, in the scenario `context`. Near 0.5 means unknown."""
        return kb.order(a, b, context)

    @tool
    def timeline(
        names: list[str], top: int = 12, source: str | None = None, since: date | None = None, until: date | None = None
    ) -> Any:
        """The main occurrences that involve all of the names, in order, each with its date, status and evidence."""
        return kb.timeline(names, top=top, scope=Scope(source, since, until))

    @tool
    def connect(a: str, b: str, source: str | None = None, since: date | None = None, until: date | None = None) -> Any:
        """The best few chains of occurrences between two names, each step with its status and evidence."""
        return kb.connect(a, b, scope=Scope(source, since, until))

    @tool
    def show_name(name: str) -> Any:
        """An entity's kind and spellings, why they are one, and the `key` of each spelling's Entity node."""
        return kb.show_name(name)

    @tool
    def cypher(query: str, parameters: dict[str, Any] | None = None) -> Any:
        """Run a read-only Cypher query, within limits on time and rows. Every node has a `name`.

        (:Source)-[:HAS]->(:Document {id, date})-[:HAS_SENTENCE]->(:Sentence)<-[:STATED_IN]-(:Event)
        (:Event {negated, modality, date})-[:VERB]->(:Verb), (:Event)-[:SUBJECT|OBJECT|ROLE]->(:Entity)
        (:Event)-[:NEXT|PRECEDES]->(:Event), (:Verb)-[:ENTAILS|HAPPENS_BEFORE]->(:Verb)
        (:Story)-[:HAS]->(:Thing)-[:FACT {relation, since, until}]->(:Thing)
        An event is a fact only when its modality is 'actual' and it is not negated.
        """
        rows = kb.cypher(query, parameters, seconds=QUERY_SECONDS, limit=QUERY_ROWS + 1)
        return {"rows": rows[:QUERY_ROWS], "truncated": len(rows) > QUERY_ROWS}

    server.run("stdio")
