"""Jars from Maven Central, as pinned by the lock files in `graph/locks` (see scripts/lock_jars.py)."""

import hashlib
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from graph.cache import cached
from reasoning.errors import MissingDataError
from reasoning.reporting import Reporter


def fetch_jars(name: str, what: str, reporter: Reporter) -> Path:
    """The folder that holds the jars of `graph/locks/<name>.lock`."""
    lock = (Path(__file__).parent / "locks" / f"{name}.lock").read_text(encoding="utf-8")
    version = hashlib.sha256(lock.encode()).hexdigest()[:12]
    return cached(f"{name}-{version}", what, lambda folder: _download(lock.splitlines(), folder, what, reporter))


def _download(lines: list[str], folder: Path, what: str, reporter: Reporter) -> None:
    import pooch
    from jgo.maven import MavenContext

    maven = MavenContext(repo_cache=folder / "repository", local_repos=[], timeout=120)

    def download(line: str) -> None:
        coordinates, checksum = line.split()
        group, artifact, version, classifier = coordinates.split(":")
        jar = maven.project(group, artifact).at_version(version).artifact(classifier).resolve()
        if pooch.file_hash(str(jar)) != checksum:
            raise MissingDataError(f"Cannot fetch {what}: {jar.name} does not match its pinned checksum. Try again.")
        jar.rename(folder / f"{group}.{jar.name}")

    pool = ThreadPoolExecutor(8)
    try:
        reporter.progress(f"Downloading {what}", 0, len(lines))
        for done, _ in enumerate(pool.map(download, lines), 1):
            reporter.progress(f"Downloading {what}", done, len(lines))
    finally:
        pool.shutdown(cancel_futures=True)
    shutil.rmtree(maven.repo_cache)
