"""Neo4j Browser, pointed at this knowledge base."""

from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urlencode, urlsplit

from graph import examples
from graph.server import LocalServer
from kb.workflows.gather.publishing import publish_joins
from kb.workspace import Workspace

USUAL_HTTP_PORT, USUAL_HTTPS_PORT = 7474, 7473


@dataclass(frozen=True)
class BrowserLink:
    url: str  # never holds the password
    username: str
    password_file: Path | None  # None for an outside server
    style_sheet: Path
    examples: Path

    @property
    def sign_in(self) -> str:
        place = self.password_file or "NEO4J_PASSWORD"
        return f"Sign in as {self.username}, with the password in {place}"


def browser_link(ws: Workspace) -> BrowserLink:
    publish_joins(ws)
    address = ws.graph.address
    bolt = urlsplit(address.uri)
    host = bolt.netloc.rpartition(":")[0] if bolt.port else bolt.netloc
    usual = f"https://{host}:{USUAL_HTTPS_PORT}" if "+s" in bolt.scheme else f"http://{host}:{USUAL_HTTP_PORT}"
    query = {
        "dbms": f"{bolt.scheme}://{quote(address.username)}@{bolt.netloc}",
        **({"db": address.database} if address.database else {}),
        "cmd": "edit",
        "arg": examples.first(),
    }
    return BrowserLink(
        f"{address.browser or f'{usual}/browser/'}?{urlencode(query, quote_via=quote)}",
        address.username,
        None if ws.settings.outside else LocalServer(ws.settings.home, ws.reporter).password_file,
        examples.STYLE_SHEET,
        examples.FOLDER,
    )
