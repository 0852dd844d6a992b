"""The explorer from start to stop, and when its database is empty or gone."""

import asyncio
import contextlib
import signal
import subprocess
import sys
import threading
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from graph import connection
from kb import KnowledgeBase

ROOT = Path(__file__).parents[4]


def test_the_command_prints_its_address_first_and_ctrl_c_stops_it(kb, get):
    command = [sys.executable, "-m", "cli", "explore", "--no-open", "--since", "2024-01-01"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=ROOT, **pipes) as process:
        try:
            url = process.stdout.readline().strip()
            assert url.startswith("http://127.0.0.1:") and url.endswith("/?since=2024-01-01")
            assert get(url).status == 200
            process.send_signal(signal.SIGINT)
            out, errors = process.communicate(timeout=30)
        finally:
            process.kill()
    assert (process.returncode, out) == (0, "") and "Traceback" not in errors


def test_an_empty_base_says_how_to_fill_it(kb, tab):
    with kb.explore() as explorer, kb.explore() as another:
        assert urlsplit(explorer.url).path != urlsplit(another.url).path
        tab.goto(explorer.url)
        expect(tab.locator("main")).to_contain_text("kb ingest files FOLDER")
        for address, words in [
            ("search?q=Acme", "Not found"),
            ("ask?q=Who won?", "archive is empty"),
            ("x", "no such"),
        ]:
            tab.goto(explorer.url + address)
            expect(tab.locator("main")).to_contain_text(words)


class Cable:
    """A port of our own that leads to the test's Neo4j. Pulling it stops the database for one client alone."""

    def __init__(self, uri):
        self._target, self._ends, self.port = urlsplit(uri), [], 0
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    def plug(self):
        listening = asyncio.start_server(self._carry, "127.0.0.1", self.port)
        server = asyncio.run_coroutine_threadsafe(listening, self._loop).result()
        self.port, self._ends = server.sockets[0].getsockname()[1], [server]

    def pull(self):
        async def close():
            for end in self._ends:
                end.close()

        asyncio.run_coroutine_threadsafe(close(), self._loop).result()

    async def _carry(self, reader, writer):
        async def copy(source, sink):
            with contextlib.suppress(OSError):
                while data := await source.read(65_536):
                    sink.write(data)

        far_reader, far_writer = await asyncio.open_connection(self._target.hostname, self._target.port)
        self._ends += writer, far_writer
        await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer))


@pytest.fixture
def cable(ws):
    plugged = Cable(ws.graph.address.uri)
    plugged.plug()
    yield plugged
    plugged.pull()


def test_a_database_that_has_stopped_is_named_and_can_be_tried_again(ws, cable, tab, monkeypatch):
    monkeypatch.setattr(connection, "OUTSIDE_RETRY_SECONDS", 0)
    with (
        KnowledgeBase(server=replace(ws.graph.address, uri=f"bolt://127.0.0.1:{cable.port}")) as kb,
        kb.explore() as explorer,
    ):
        tab.goto(explorer.url)
        expect(tab.locator("h1")).to_have_text("This knowledge base is empty")
        cable.pull()
        tab.get_by_role("link", name="Documents").click()
        expect(tab.get_by_role("alert")).to_contain_text("Cannot reach Neo4j")
        cable.plug()
        tab.get_by_text("Try again").click()
        expect(tab.locator("main")).to_contain_text("There is none")
