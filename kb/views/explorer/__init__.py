"""The explorer: a live page on one knowledge base, served on loopback to whoever has its address."""

import secrets
import socket
import threading
from typing import TYPE_CHECKING, Self

import uvicorn

from kb.views.explorer.app import application
from kb.views.explorer.arguments import scope_query
from kb.views.explorer.guard import Guard
from kb.views.explorer.jobs import Jobs
from reasoning.reporting import Reporter
from reasoning.scope import Scope

if TYPE_CHECKING:
    from kb.knowledge_base import KnowledgeBase

__all__ = ["Explorer"]

HOST = "127.0.0.1"
STOP_SECONDS = 5


class Explorer:
    """It serves from the moment that it is made, until `close` or the end of a `with` block."""

    def __init__(self, kb: "KnowledgeBase", scope: Scope, reporter: Reporter) -> None:
        self._jobs, self._stopped = Jobs(kb), threading.Event()
        app, listener, token = application(self._jobs, reporter), _listener(), secrets.token_urlsafe(24)
        host = f"{HOST}:{listener.getsockname()[1]}"
        self.url = f"http://{host}/{token}/{scope_query(scope)}"
        config = uvicorn.Config(
            Guard(app, host, token),
            log_config=None,
            access_log=False,  # it would hold the token
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=STOP_SECONDS,
        )
        self._server = uvicorn.Server(config)
        threading.Thread(target=self._serve, args=[listener], name="kb explorer", daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Explorer at {self.url}>"

    def wait(self) -> None:
        """Until it is closed by another thread, or Ctrl-C is pressed."""
        while not self._stopped.wait(0.5):  # on Windows, an endless wait is deaf to Ctrl-C
            pass

    def close(self) -> None:
        """Cancel all work, and stop listening."""
        self._server.should_exit = True
        self._jobs.stop(STOP_SECONDS)
        self.wait()

    def _serve(self, listener: socket.socket) -> None:
        try:
            with listener:
                self._server.run([listener])
        finally:
            self._stopped.set()


def _listener() -> socket.socket:
    """On a free port. Only where the protocol is named does asyncio send small replies without delay."""
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    listener.bind((HOST, 0))
    listener.listen()
    return listener
