"""Who may ask the explorer, and what its pages may do."""

import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

REFUSAL = "Open the whole address that `kb explore` printed. It changes each time that the explorer starts.\n"
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """Lets through only what is addressed to `host`, under `/token/`.

    The token is in the path, since a cookie would be sent to every other port on this machine too. The host is checked
    so that a web site cannot point its own name at the loopback address.
    """

    def __init__(self, app: ASGIApp, host: str, token: str) -> None:
        self._app, self._host, self._root = app, host, f"/{token}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        app = self._app if self._admits(scope) else PlainTextResponse(REFUSAL, 403)
        await app({**scope, "root_path": self._root}, receive, send_with_headers)

    def _admits(self, scope: Scope) -> bool:
        root = "/".join(scope["path"].split("/")[:2]).encode(errors="replace")
        return secrets.compare_digest(root, self._root.encode()) and Headers(scope=scope).getlist("host") == [
            self._host
        ]
