"""A question with several gaps, answered with one row for each occurrence."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from graph.entities import stored_keys
from kb.extras import optional
from kb.language.questions.gaps import Gap, read_form
from kb.results import Evidence
from kb.sources.layout import clean
from kb.workflows.ask.tools import Tools
from kb.workflows.garbage import seldom_collected
from kb.workflows.gather.accounts import Stated, evidence_for
from kb.workflows.gather.gathering import FOR_TABLE, Gathering
from kb.workflows.gather.identities import steady_names
from kb.workflows.gather.terms import find_sources, not_found
from kb.workflows.ingest.lexicons import ensure_wordnet
from kb.workspace import Workspace
from reasoning import limits
from reasoning.errors import InputError
from reasoning.gathering.occurrences import Occurrence, Stage, check_status
from reasoning.scope import Scope

if TYPE_CHECKING:
    from pandas import DataFrame

NO_GAP = 'A table needs a verb, and a gap for each column, as in "Who bought what from whom for how much?".'


@dataclass(frozen=True)
class Cell:
    text: str
    kind: str | None = None  # "person", "organisation" or "place"; "money", "percent", "measure" or "count"; "date"
    value: float | None = None
    unit: str | None = None


@dataclass(frozen=True)
class TableRow:
    cells: list[Cell | None]
    status: Stage
    date: str | None  # ISO 8601, as exact as the text
    evidence: list[Evidence]


@dataclass(frozen=True)
class FilledTable:
    """One for each occurrence, oldest first."""

    columns: list[str]
    rows: list[TableRow]
    note: str | None = None

    def records(self) -> tuple[list[str], list[list[Any]]]:
        """Headings and flat rows. A column of amounts is followed by their values and units."""
        figures = {at for row in self.rows for at, cell in enumerate(row.cells) if cell and cell.value is not None}
        parts = [
            (at, part)
            for at in range(len(self.columns))
            for part in ("text", "value", "unit")[: 1 + 2 * (at in figures)]
        ]
        headings = [self.columns[at] if part == "text" else f"{self.columns[at]} ({part})" for at, part in parts]
        rows = [
            [*(getattr(row.cells[at], part, None) for at, part in parts), row.status, row.date, *_cited(row)]
            for row in self.rows
        ]
        return [*headings, "status", "date", "sentence", "source", "documents"], rows

    def to_pandas(self) -> "DataFrame":
        headings, rows = self.records()
        return optional("pandas", "pandas").DataFrame(rows, columns=headings)


@seldom_collected()
@steady_names()
def table(ws: Workspace, question: str, status: str | None, scope: Scope) -> FilledTable:
    check_status(status)
    text = clean(limits.check_length(question, limits.QUESTION_CHARACTERS, "The question"))
    if not (form := read_form(text, ws.keep(Tools).grammar)):
        raise InputError(NO_GAP)
    ensure_wordnet(ws)
    find_sources(ws, scope.source)
    gathering = Gathering(ws, form, scope, FOR_TABLE, any_status=True)
    found, note = gathering.finish()
    if not found:
        unknown = (name.text for name in gathering.query.names if not stored_keys(ws.graph, name.identity.keys))
        note = next((str(not_found(ws, "entity", name)) for name in unknown), note)
    rows = [
        TableRow([_cell(each, gap) for gap in form.gaps], each.status, each.when and each.when.text, evidence_for(each))
        for each in found
        if status in (None, each.status)
    ]
    return FilledTable([gap.heading for gap in form.gaps], sorted(rows, key=lambda row: row.date or ""), note)


def _cell(occurrence: Occurrence[Stated], gap: Gap) -> Cell | None:
    party = occurrence.parties.get(gap.role)
    if gap.kind == "when" and occurrence.happened:
        return Cell(occurrence.happened.text, "date")
    if party is None or party.vague:
        return None
    if party.amount and (not party.key or gap.kind in ("amount", "count")):
        return Cell(party.text, *party.amount)
    return Cell(party.text, None if party.part else party.kind)


def _cited(row: TableRow) -> tuple[str, str | None, str]:
    first = row.evidence[0]
    return first.text, first.source, " ".join(dict.fromkeys(each.document for each in row.evidence))
