"""The manual's examples run, and it names what exists."""

import doctest
import re
import shlex
from collections import Counter
from pathlib import Path

import pytest
import typer

import cli
from graph.schema import LABELS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SESSION = re.compile(r"^```console\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if SESSION.search(page.read_text())], ids=lambda page: page.name
)
def test_each_terminal_session_prints_what_it_shows(page, run, monkeypatch):
    monkeypatch.chdir(ROOT)
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    if page.name == "README.md":  # its examples follow the main job, and are about early articles
        run("ingest", "reuters", "--limit", 200)
    for step in re.split(r"^\$ ", "".join(SESSION.findall(page.read_text())), flags=re.MULTILINE)[1:]:
        command, _, shown = step.partition("\n")
        result = run(*shlex.split(command)[1:])
        assert result.exit_code == 0, result.stderr
        assert doctest.OutputChecker().check_output(shown, result.stdout, doctest.ELLIPSIS), (command, result.stdout)


def test_the_python_example(kb):
    failed, attempted = doctest.testfile(str(ROOT / "docs" / "python.md"), module_relative=False)
    assert attempted and not failed


def commands(command, name="kb"):
    children = getattr(command, "commands", {})
    return [found for word, child in children.items() for found in commands(child, f"{name} {word}")] or [name]


def test_every_command_method_and_label_is_documented():
    def missing(names, page):
        return [name for name in names if f"`{name}" not in (ROOT / "docs" / page).read_text()]

    assert missing(commands(typer.main.get_command(cli.app)), "commands.md") == []
    assert missing([f"{name}(" for name in vars(cli.KnowledgeBase) if name[0] != "_"], "python.md") == []
    assert missing(LABELS, "schema.md") == []


def test_every_link_leads_somewhere():
    for page in PAGES:
        for target in re.findall(
            r"\]\((?!https?:)([^)#]+)", re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.DOTALL)
        ):
            assert (page.parent / target).exists(), (page.name, target)


def test_no_two_public_types_share_a_name():
    texts = (path.read_text() for package in ("kb", "graph", "reasoning") for path in (ROOT / package).rglob("*.py"))
    names = Counter(name for text in texts for name in re.findall(r"^class ([A-Z]\w*)", text, re.MULTILINE))
    assert [name for name, count in names.items() if count > 1] == []
