"""The work of `run.py`: installs the checkout into `.venv`, and runs a command there."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

from scripts.platforms import refusal, this_machine

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
LOCK = "requirements.lock"


def groups_for(command: list[str]) -> list[str]:
    """The benchmarks' peers come only when asked for, since one needs a compiler on some platforms."""
    if command[0] == "kb":
        return []
    return ["dev", "benchmarks"] if any(word.startswith("benchmarks") for word in command) else ["dev"]


def install(groups: list[str]) -> None:
    """Install the locked versions, unless that was done since the project's files last changed."""
    wanted = hashlib.sha256(b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", LOCK))).hexdigest()
    stamp = ENVIRONMENT / f"installed-{'-'.join(['kb', *groups])}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing into {ENVIRONMENT}", file=sys.stderr)
    python = str(PROGRAMS / "python")
    if not any(PROGRAMS.glob("uvx*")):
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
        subprocess.run([python, "-m", "pip", "install", "--quiet", "uv"], check=True)
    command = [python, "-m", "uv", "pip", "install", "--quiet", "--constraints", LOCK]
    if sys.dont_write_bytecode:  # else Python compiles the few modules that are used, when they first are
        command.append("--compile-bytecode")
    subprocess.run([*command, "--editable", ".[all]", *(f"--group={g}" for g in groups)], cwd=ROOT, check=True)
    compileall = [python, "-m", "compileall", "-q", "cli.py", "kb", "graph", "reasoning", "cypher"]
    subprocess.run(compileall, cwd=ROOT, check=True)  # as pip would, so that commands start quickly
    stamp.write_text(wanted)


def run(command: list[str]) -> None:
    if reason := refusal(this_machine()):
        sys.exit(reason)
    try:
        install(groups_for(command))
    except (subprocess.CalledProcessError, KeyboardInterrupt):
        sys.exit("The installation did not finish. Run the command again to go on.")
    os.environ["PATH"] = f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}"
    if os.name == "nt":  # there, exec would return to the prompt at once
        sys.exit(subprocess.run(command, shell=True).returncode)
    try:
        os.execvp(command[0], command)
    except FileNotFoundError:
        sys.exit(f"There is no command {command[0]!r}. For one of kb's, put `kb` before it.")
