"""Run a command in this checkout's own environment, setting that up first. It needs nothing but Python.

    python3 run.py kb ingest reuters
    python3 run.py pytest

`kb` gets the product with its extras; any other command gets the development tools too.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
LOCK = "requirements.lock"


def install(groups: list[str]) -> None:
    """Install the locked versions, unless that was done since the project's files last changed."""
    wanted = hashlib.sha256(b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", LOCK))).hexdigest()
    stamp = ENVIRONMENT / f"installed-{'-'.join(['kb', *groups])}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing into {ENVIRONMENT}", file=sys.stderr)  # noqa: T201
    python = str(PROGRAMS / "python")
    if not any(PROGRAMS.glob("uvx*")):
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
        subprocess.run([python, "-m", "pip", "install", "--quiet", "uv"], check=True)
    command = [python, "-m", "uv", "pip", "install", "--quiet", "--compile-bytecode", "--constraints", LOCK]
    subprocess.run([*command, "--editable", ".[all]", *(f"--group={g}" for g in groups)], cwd=ROOT, check=True)
    compileall = [python, "-m", "compileall", "-q", "cli.py", "kb", "graph", "reasoning", "cypher"]
    subprocess.run(compileall, cwd=ROOT, check=True)  # as pip would, so that commands start quickly
    stamp.write_text(wanted)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("kb needs Python 3.11 or later.")
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    try:
        install([] if sys.argv[1] == "kb" else ["dev", "benchmarks"])
    except (subprocess.CalledProcessError, KeyboardInterrupt):
        sys.exit("The installation did not finish. Run the command again to go on.")
    os.environ["PATH"] = f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}"
    if os.name == "nt":  # there, exec would return to the prompt at once
        sys.exit(subprocess.run(sys.argv[1:], shell=True).returncode)
    os.execvp(sys.argv[1], sys.argv[1:])


if __name__ == "__main__":
    main()
