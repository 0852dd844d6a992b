"""A knowledge base of what happened and what happens next. The public API is what this module exports."""

import importlib
from typing import TYPE_CHECKING, Any

from graph.settings import Address
from kb.knowledge_base import KnowledgeBase
from kb.privacy import disable_telemetry
from kb.results import Answer, Candidate, Evidence, Report, Table
from kb.sources.options import ReadOptions
from kb.workflows.ingest.report import IngestReport
from reasoning.documents import Skipped
from reasoning.errors import (
    InputError,
    KBError,
    LimitError,
    MissingDataError,
    NotFoundError,
    QueryError,
    ServerError,
)
from reasoning.reporting import Reporter
from reasoning.scope import Scope

if TYPE_CHECKING:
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
    from kb.workflows.gather.connect import Connection, Step
    from kb.workflows.gather.events import EventRow
    from kb.workflows.gather.names import NameCard
    from kb.workflows.gather.table import Cell, FilledTable, TableRow
    from kb.workflows.gather.timeline import Timeline, TimelineRow
    from kb.workflows.learn import Learned
    from kb.workflows.predict import CaseForecast, Forecast, Ordering, Prediction
    from kb.workflows.predict.dated.results import DatedForecast, DatedPrediction, DatedQuery
    from kb.workflows.tell import Told
    from kb.workflows.upkeep.exporting import GraphSize
    from kb.workflows.upkeep.forgetting import Forgetting
    from kb.workflows.upkeep.status import Status

disable_telemetry()

# These live beside their workflows, which are slow to import, so each is loaded when first named.
_LAZY = {
    "BrowserLink": "views.browser",
    "CaseForecast": "workflows.predict",
    "Connection": "workflows.gather.connect",
    "Contents": "workflows.browse.contents",
    "DatedForecast": "workflows.predict.dated.results",
    "DatedPrediction": "workflows.predict.dated.results",
    "DatedQuery": "workflows.predict.dated.results",
    "DocumentCard": "workflows.browse.documents",
    "EventRow": "workflows.gather.events",
    "Explorer": "views.explorer",
    "ExtractedEvent": "workflows.extract",
    "Forecast": "workflows.predict",
    "Forgetting": "workflows.upkeep.forgetting",
    "FoundTerm": "workflows.browse.terms",
    "GraphSize": "workflows.upkeep.exporting",
    "Learned": "workflows.learn",
    "NameCard": "workflows.gather.names",
    "NameProfile": "workflows.browse.names",
    "OccurrenceCard": "workflows.browse.occurrences",
    "OccurrenceRow": "workflows.browse.rows",
    "Ordering": "workflows.predict",
    "Paged": "workflows.browse.paging",
    "Picture": "views.pictures",
    "Prediction": "workflows.predict",
    "Cell": "workflows.gather.table",
    "ProcessMap": "workflows.browse.processes",
    "TableRow": "workflows.gather.table",
    "FilledTable": "workflows.gather.table",
    "Status": "workflows.upkeep.status",
    "Step": "workflows.gather.connect",
    "Timeline": "workflows.gather.timeline",
    "TimelineRow": "workflows.gather.timeline",
    "Told": "workflows.tell",
    "VerbProfile": "workflows.browse.verbs",
}

__all__ = [
    "Address",
    "Answer",
    "BrowserLink",
    "Candidate",
    "CaseForecast",
    "Cell",
    "Connection",
    "Contents",
    "DatedForecast",
    "DatedPrediction",
    "DatedQuery",
    "DocumentCard",
    "EventRow",
    "Evidence",
    "Explorer",
    "ExtractedEvent",
    "FilledTable",
    "Forecast",
    "Forgetting",
    "FoundTerm",
    "GraphSize",
    "IngestReport",
    "InputError",
    "KBError",
    "KnowledgeBase",
    "Learned",
    "LimitError",
    "MissingDataError",
    "NameCard",
    "NameProfile",
    "NotFoundError",
    "OccurrenceCard",
    "OccurrenceRow",
    "Ordering",
    "Paged",
    "Picture",
    "Prediction",
    "ProcessMap",
    "QueryError",
    "ReadOptions",
    "Report",
    "Reporter",
    "Scope",
    "ServerError",
    "Skipped",
    "Status",
    "Step",
    "Table",
    "TableRow",
    "Timeline",
    "TimelineRow",
    "Told",
    "VerbProfile",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'kb' has no attribute {name!r}")
    return getattr(importlib.import_module(f"kb.{_LAZY[name]}"), name)
