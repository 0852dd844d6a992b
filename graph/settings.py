"""Where a knowledge base lives."""

import os
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs


@dataclass(frozen=True)
class Address:
    """A running Neo4j and how to sign in to it."""

    uri: str
    username: str = "neo4j"
    password: str | None = field(default=None, repr=False)
    database: str | None = None
    browser: str | None = None  # the URL of its Neo4j Browser, when known


@dataclass(frozen=True)
class Settings:
    home: Path
    outside: Address | None = None  # None means the local server in `home`

    @classmethod
    def from_environment(cls, home: str | Path | None = None, outside: Address | None = None) -> "Settings":
        """Arguments win over the environment: a given `home` is used even when NEO4J_URI is set."""
        env = os.environ
        if outside is None and home is None and env.get("NEO4J_URI"):
            outside = Address(
                env["NEO4J_URI"],
                env.get("NEO4J_USERNAME") or "neo4j",
                env.get("NEO4J_PASSWORD") or None,
                env.get("NEO4J_DATABASE") or None,
            )
        folder = home or env.get("KB_HOME") or platformdirs.user_data_path("event-kb", appauthor=False)
        return cls(Path(folder).expanduser().resolve(), outside)
