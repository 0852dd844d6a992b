"""Where a knowledge base is, what it holds and what it lacks. Looking changes nothing and starts nothing."""

from dataclasses import dataclass, field

from graph import schema, status
from graph.server import LocalServer
from kb.workspace import Workspace

NAMES_SHOWN = 20


@dataclass(frozen=True)
class Status:
    running: bool
    address: str | None = None
    browser: str | None = None
    home: str | None = None  # None for an outside server, as are the password's file and the disk use
    password_file: str | None = None
    disk_bytes: int | None = None
    format: int | None = None
    counts: dict[str, int] = field(default_factory=dict)
    names: dict[str, list[str]] = field(default_factory=dict)
    missing: list[str] = field(default_factory=list)


def read_status(ws: Workspace) -> Status:
    local: dict = {}
    if not ws.settings.outside:
        server = LocalServer(ws.settings.home, ws.reporter)
        local = {"home": str(ws.settings.home), "disk_bytes": server.disk_bytes()}
        if not server.address():
            return Status(
                False, **local, missing=["A running server: `kb server start`, or any command that needs it."]
            )
        local["password_file"] = str(server.password_file)
    marker, address = schema.marker(ws.graph), ws.graph.address
    with ws.graph.unchecked() as session:
        counts, names = status.counts(session), status.names(session, NAMES_SHOWN)
    foreign = ws.settings.outside and not marker and schema.labels_in_use(ws.graph) is not None
    lacks = {
        "kb's marker: this database holds other data. `kb server adopt` shares it.": foreign,
        "The rest of a restore: run `kb restore` again.": marker and marker["restoring"],
        "Documents: `kb ingest reuters`, or `kb ingest files PATH`.": not counts["documents"],
        "WordNet: loaded when first needed, or by `kb ingest wordnet`.": "wordnet" not in names["lexicons"],
        "VerbOcean: `kb ingest verbocean PATH`.": "verbocean" not in names["lexicons"],
    }
    return Status(
        True,
        address.uri,
        address.browser,
        **local,
        format=marker["format"] if marker else None,
        counts={} if foreign else counts,
        names={} if foreign else names,
        missing=[what for what, lacking in lacks.items() if lacking],
    )
