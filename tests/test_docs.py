"""The manual's examples run, and it names only what exists.

Each page's blocks run in order, on an empty knowledge base and in a folder that holds a copy of `docs/`. What cannot
run is parsed. For a line of shell, `obstacle` gives the reason; any block may give its own in a comment above it.
"""

import ast
import asyncio
import doctest
import inspect
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections import Counter
from functools import cache
from itertools import dropwhile, groupby, takewhile
from pathlib import Path
from typing import NamedTuple

import pytest
import typer
from typer.testing import CliRunner

import cli
from graph.schema import LABELS
from kb import KnowledgeBase

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = [page for page in PAGES if page.name != "CHANGELOG.md"]  # which also names what is gone
FOLDERS = ("benchmarks", "cypher", "docker", "docs", "graph", "kb", "reasoning", "scripts", "tests")
FENCE = re.compile(r"^(?:<!-- not run: ([^\n]+) -->\n+)?```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
PERCENTAGE = re.compile(r" *(?<![\d.])(\d+(?:\.\d)?)%")
KB = typer.main.get_command(cli.app)

CANNOT_RUN = {
    "docker": "it needs Docker",
    "python3 run.py": "it installs an environment",
    "pip": "it installs packages",
    "source": "it changes the shell",
    "export": "it would move the tests off their own server",
    "kb server": "the tests share the server",
    "kb explore": "it serves until it is stopped",
    "kb mcp": "it serves until it is stopped",
    "kb eval": "an experiment takes minutes",
    "kb ingest reuters": "it reads a large corpus",
}
FILES = ("path", "paths", "file", "cases", "batch")  # the parameters that name what is read, but in backup and export
POINTS = 10  # by which a percentage may differ, since the models' arithmetic depends on the processor


class Block(NamedTuple):
    not_run: str  # the reason
    language: str
    text: str


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def blocks(page):
    return [Block(*found) for found in FENCE.findall(page.read_text(encoding="utf-8"))]


def prose(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def steps(session):
    """Each command of a terminal session, with what it is shown to print."""
    return [step.split("\n", 1) for step in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]]


def pipeline(line):
    """The words of each program in a line of shell, and the file that takes the last one's output."""
    lexer = shlex.shlex(line, posix=True, punctuation_chars="|>")
    lexer.whitespace_split = True
    words = list(lexer)
    words, file = (words[:-2], words[-1]) if words[-2:-1] == [">"] else (words, None)
    programs = [list(group) for is_pipe, group in groupby(words, "|".__eq__) if not is_pipe]
    return [list(dropwhile(re.compile(r"[A-Z0-9_]+=").match, program)) for program in programs], file


def subcommand(words):
    """The command that the words after `kb` name, and its arguments."""
    command = KB
    while words and words[0] in getattr(command, "commands", ()):
        command, words = command.commands[words[0]], words[1:]
    assert not (hasattr(command, "commands") and words and words[0].isalpha() and words[0].islower()), words
    return command, words


def check_script(words):
    """`MODULE ARGUMENTS`: the module is there, and has the options."""
    source = (ROOT / f"{words[0].replace('.', '/')}.py").read_text(encoding="utf-8")
    assert [word for word in words if word.startswith("--") and f'"{word}"' not in source] == []


def parse(words):
    """Check a call without running it, and give the paths that it would read."""
    assert [word for word in words if word.startswith(tuple(f"{f}/" for f in FOLDERS)) and not exists(word)] == []
    match words:
        case ["kb", *rest]:
            command, arguments = subcommand(rest)
            given = command.make_context("kb", arguments).params
            values = [] if command.name in ("backup", "export") else [given.get(name) for name in FILES]
            paths = (path for value in values for path in (value if isinstance(value, list | tuple) else [value]))
            return [Path(path) for path in paths if path and str(path) != "-"]
        case ["python3", "run.py", *rest]:
            return parse(rest)
        case ["python", "-m", *rest]:
            check_script(rest)
        case ["docker", *rest] if "kb" in rest:
            return parse(rest[rest.index("kb") :])
    return []


def obstacle(line):
    """Why a test cannot run this line of shell, if it cannot."""
    programs = pipeline(line)[0]
    absent = [f"{path} is not in the repository" for words in programs for path in parse(words) if not path.exists()]
    calls = [f"{' '.join(words)} " for words in programs]
    reasons = [why for start, why in CANNOT_RUN.items() for call in calls if call.startswith(f"{start} ")]
    return next(iter(reasons + absent), None)


def execute(line):
    """What a line of shell prints. `kb` runs in this process, which saves its start-up."""
    (programs, file), printed = pipeline(line), ""
    for program, *arguments in programs:
        if program == "kb":
            result = CliRunner().invoke(cli.app, arguments, input=printed, catch_exceptions=False)
            assert result.exit_code == 0, (line, result.stderr)
            printed = result.stdout
        else:
            printed = subprocess.check_output([program, *arguments], input=printed, encoding="utf-8")
    if file:
        Path(file).write_text(printed, encoding="utf-8")
    return "" if file else printed


def agrees(shown, printed):
    """`...` stands for any text, and a table may be drawn narrower than it prints."""
    shown, printed = (re.sub(r"(?<=\S)  +", "  ", re.sub(r"--+", "--", text)) for text in (shown, printed))
    first, *others = (
        PERCENTAGE.pattern.join(map(re.escape, PERCENTAGE.split(part)[::2])) for part in re.split(r" *\.\.\. *", shown)
    )
    pattern = "".join([first, *(f"(?>.*?{part})" for part in others[:-1]), *(f".*{part}" for part in others[-1:])])
    found = re.fullmatch(pattern, printed, re.DOTALL)
    pairs = zip(PERCENTAGE.findall(shown), found.groups() if found else (), strict=False)
    return bool(found) and all(abs(float(a) - float(b)) <= POINTS for a, b in pairs)


def run_session(session):
    printed = [(line, shown, execute(line)) for line, shown in steps(session)]
    wrong = [f"$ {line}\n{output}" for line, shown, output in printed if not agrees(shown, output)]
    assert not wrong, "".join(["The manual shows something else than:\n", *wrong])


def run_script(script):
    """The lines up to the first that cannot run, since those after it may rest on it. All are parsed."""
    lines = script.replace("\\\n", "").splitlines()
    for line in takewhile(lambda line: not obstacle(line), lines):
        execute(line)


def run_python(text, names):
    if not text.startswith(">>>"):
        exec(text, names)
        return
    test = doctest.DocTestParser().get_doctest(text, names, "the manual", None, 0)
    assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False).failed
    names |= test.globs


def parse_python(text):
    """It compiles, and its calls of `kb` fit their methods."""
    code = "".join(example.source for example in doctest.DocTestParser().get_examples(text)) or text
    for call in (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Call)):
        if method := re.fullmatch(r"kb\.(\w+)", ast.unparse(call.func)):
            keywords = {keyword.arg: None for keyword in call.keywords}
            inspect.signature(getattr(KnowledgeBase, method[1])).bind("self", *call.args, **keywords)


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """A folder like the project's, with no display."""
    shutil.copytree(ROOT / "docs", tmp_path / "docs")
    monkeypatch.chdir(tmp_path)
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)


@each([page for page in PAGES if blocks(page)])
def test_every_block_parses(page):
    for _, language, text in blocks(page):
        assert language in ("console", "sh", "python", "cypher", "json", "text")
        lines = text.replace("\\\n", "").splitlines() if language == "sh" else [line for line, _ in steps(text)]
        for words in (words for line in lines for words in pipeline(line)[0]):
            parse(words)
        if language == "python":
            parse_python(text)
        elif language == "json":
            json.loads(text)


@each([page for page in PAGES if any(b.language not in ("text", "json") and not b.not_run for b in blocks(page))])
def test_the_examples_run_and_print_what_is_shown(page, kb, desk):
    names = {"kb": kb}
    for not_run, language, text in blocks(page):
        if language == "cypher":
            rows = kb.cypher(f"EXPLAIN {text}" if not_run else text, write=True)
            assert rows or not_run or "RETURN" not in text, text
        elif not_run:
            continue
        elif language == "console":
            run_session(text)
        elif language == "sh":
            run_script(text)
        elif language == "python":
            run_python(text, names)


if os.environ.get("KB_TEST_REUTERS"):

    def test_the_readme_on_all_of_reuters(monkeypatch):
        monkeypatch.setenv("KB_HOME", os.environ["KB_TEST_REUTERS"])
        monkeypatch.delenv("NEO4J_URI", raising=False)
        try:
            execute("kb ingest reuters")
            run_session("".join(block.text for block in blocks(ROOT / "README.md") if block.language == "console"))
        finally:
            execute("kb server stop")


def test_the_mcp_example_serves_a_client_that_has_no_kb_on_its_path(kb, tmp_path):
    from mcp import Client, StdioServerParameters

    [example] = (block.text for block in blocks(ROOT / "docs" / "python.md") if block.language == "json")
    server = json.loads(example)["mcpServers"]["kb"]
    command = server["command"].replace("/path/to/clone/.venv", sys.prefix)
    settings = {name: value for name, value in os.environ.items() if name.startswith(("KB_", "NEO4J_", "PYTHONPATH"))}
    kb.tell("Omar went to the barn.")

    async def ask():
        started = StdioServerParameters(command=command, args=server["args"], env=settings | {"PATH": ""}, cwd=tmp_path)
        async with Client(started) as client:
            return await client.call_tool("ask", {"question": "Where is Omar?"})

    assert json.loads(asyncio.run(ask()).content[0].text)["answers"] == ["the barn"]


@pytest.mark.parametrize(
    "shown, printed, expected",
    [
        ("Acme\nConfidence: 90%\n", "Acme\nConfidence: 96%\n", True),
        ("Acme\nConfidence: 90%\n", "Acme\nConfidence: 45%\n", False),
        ("a  b\n-  --\n...\n", "a      b\n-  -----\n1  2\n3  4\n", True),
        ("Acme\n", "Acme\nBolt\n", False),
        ("...%  Pack\n", " 69.2%  Pack\n", True),
        ("Acme\n...\n", "Bolt\nAcme\n", False),
    ],
)
def test_output_is_compared_strictly_enough(shown, printed, expected):
    assert agrees(shown, printed) is expected


def commands(command=KB, name="kb"):
    children = getattr(command, "commands", {})
    found = {key: leaf for word, child in children.items() for key, leaf in commands(child, f"{name} {word}").items()}
    return found or {name: command}


def options(command):
    return {"--help", *(name for each in command.params for name in (*each.opts, *each.secondary_opts))}


@cache
def sources():
    files = [
        *ROOT.glob("*.py"),
        *(ROOT / folder for folder in FOLDERS),
        *(path for folder in FOLDERS for path in (ROOT / folder).rglob("*")),
    ]
    return [path for path in files if "__pycache__" not in path.parts]


@cache
def code():
    return "".join(path.read_text(encoding="utf-8") for path in sources() if path.suffix in (".py", ".yaml"))


def exists(name):
    """A path may start at any folder, as in a table whose heading names that."""
    return any(path.match(name.rstrip("/")) for path in sources())


def check_mention(span):
    words = re.findall(r"[^\s\[\]]+", re.sub(r'"[^"]*"', "TEXT", span))
    named = {word.partition("=")[0] for word in words if re.match(r"--?[a-z]", word)}
    if words[0] == "kb":
        assert named <= options(subcommand(words[1:])[0])
    elif script := next((word for word in words if re.fullmatch(r"(benchmarks|scripts)\.\w+", word)), None):
        check_script(words[words.index(script) :])
    elif span.startswith("--"):
        assert all(any(name in options(c) for c in commands().values()) or f'"{name}"' in code() for name in named)
    elif re.fullmatch(rf"[\w/]+\.(py|cypher|sh)|({'|'.join(FOLDERS)})/[\w./-]*", span):
        assert exists(span)
    elif call := re.fullmatch(r"(kb\.)?(\w+)\((.*)\)", span):
        assert hasattr(KnowledgeBase, call[2]) or not call[1]
        if hasattr(KnowledgeBase, call[2]) and "(" not in call[3] and "**" not in call[3]:
            keywords = dict.fromkeys(re.findall(r"(\w+)=", call[3]))
            inspect.signature(getattr(KnowledgeBase, call[2])).bind_partial(**keywords)
    assert [name for name in re.findall(r"\bKB_[A-Z_]+", span) if name not in code()] == []


@each(MANUAL)
def test_the_commands_options_methods_and_files_in_prose_exist(page):
    for span in set(re.findall(r"`([^`]*\w[^`]*)`|`[^`]*`", prose(page))) - {""}:
        try:
            check_mention(span)
        except (AssertionError, OSError, TypeError) as error:
            pytest.fail(f"`{span}`: {error}")


def test_every_command_method_and_label_is_documented():
    def missing(names, page):
        return [name for name in names if f"`{name}" not in (ROOT / "docs" / page).read_text(encoding="utf-8")]

    assert missing(commands(), "commands.md") == []
    assert missing([f"{name}(" for name in vars(KnowledgeBase) if name[0] != "_"], "python.md") == []
    assert missing(LABELS, "schema.md") == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each(PAGES)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`]*`", "", prose(page))):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[2:] if f"(docs/{page.name})" not in prose(ROOT / "README.md")] == []


def test_no_two_public_types_share_a_name():
    texts = (path.read_text() for package in ("kb", "graph", "reasoning") for path in (ROOT / package).rglob("*.py"))
    names = Counter(name for text in texts for name in re.findall(r"^class ([A-Z]\w*)", text, re.MULTILINE))
    assert [name for name, count in names.items() if count > 1] == []
