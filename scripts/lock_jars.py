"""Renew a lock file of Maven artifacts: each line is `group:artifact:version:classifier sha256`.

    python scripts/lock_jars.py org.neo4j:neo4j:2025.12.1 --alone org.neo4j.client:neo4j-browser:5.24.0 \
        > graph/locks/neo4j.lock
"""

import argparse
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pooch
from jgo.maven import Artifact, MavenContext


def lock_line(artifact: Artifact) -> str:
    checksum = pooch.file_hash(str(artifact.resolve()))
    return f"{artifact.groupId}:{artifact.artifactId}:{artifact.version}:{artifact.classifier} {checksum}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("roots", nargs="*", help="group:artifact:version, locked with its runtime dependencies")
    parser.add_argument("--alone", action="append", default=[], help="group:artifact:version, locked by itself")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(8) as pool:
        maven = MavenContext(repo_cache=Path(folder), timeout=60)
        roots = [maven.create_dependency(name) for name in options.roots]
        chosen = [maven.create_dependency(name) for name in options.alone] + roots
        if roots:
            chosen += [d for d in maven.resolver.resolve(roots)[1] if d.scope in ("compile", "runtime")]
        print("\n".join(sorted(pool.map(lock_line, [d.artifact for d in chosen if d.type == "jar"]))))


if __name__ == "__main__":
    main()
