"""The explorer's routes: its one page, that page's files, and the calls that it makes. All are GET."""

from functools import partial
from pathlib import Path, PurePosixPath

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Route

from kb.views.explorer.arguments import Arguments
from kb.views.explorer.calls import CALLS, FORECASTS
from kb.views.explorer.jobs import Jobs
from kb.views.pictures import page
from reasoning.reporting import Reporter

STATIC = Path(__file__).with_name("static")

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def application(jobs: Jobs, reporter: Reporter) -> Starlette:
    index = (STATIC / "index.html").read_bytes()
    files = _files(STATIC, "explorer") | _files(page.STATIC, "pictures")
    files |= {f"libraries/{name}": text.encode() for name, text in page.libraries(reporter).items()}

    async def view(_: Request) -> Response:
        return HTMLResponse(index)  # its script reads the address

    async def file(request: Request) -> Response:
        if (path := request.path_params["path"]) not in files:
            raise HTTPException(404)
        return Response(files[path], media_type=_TYPES[PurePosixPath(path).suffix])

    async def call(request: Request) -> Response:
        if (name := request.path_params["name"]) not in CALLS:
            raise HTTPException(404)
        work = partial(CALLS[name], given=Arguments(request.query_params))
        lines = jobs.run(work, request.is_disconnected, in_turn=name in FORECASTS)
        return StreamingResponse(lines, media_type="application/x-ndjson")

    routes = {"/": view, "/{view}": view, "/api/{name}": call, "/static/{path:path}": file}
    return Starlette(routes=[Route(path, endpoint) for path, endpoint in routes.items()])


def _files(folder: Path, name: str) -> dict[str, bytes]:
    """They are read once, so no request ever names a file on disk."""
    paths = (path for path in folder.rglob("*") if path.suffix in _TYPES)
    return {f"{name}/{path.relative_to(folder).as_posix()}": path.read_bytes() for path in paths}
