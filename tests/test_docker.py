import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from graph import server_files


def compose_config(**env):
    if not shutil.which("docker-compose"):
        pytest.skip("needs docker-compose")
    file = Path(__file__).parents[1] / "docker" / "compose.yaml"
    command = ["docker-compose", "-f", file, "--profile", "*", "config", "--format", "json"]
    return subprocess.run(command, env={"PATH": os.environ["PATH"], **env}, capture_output=True, text=True)


def test_there_is_no_built_in_password():
    done = compose_config()
    assert done.returncode and "Set NEO4J_PASSWORD" in done.stderr


def test_it_has_the_local_servers_safe_settings():
    services = json.loads(compose_config(NEO4J_PASSWORD="one of my own").stdout)["services"]
    policy = {"dbms.security.http_static_content_security_policy_header": server_files.browser_policy(7687)}
    for name, value in (server_files.SAFE_SETTINGS | policy).items():
        assert services["neo4j"]["environment"]["NEO4J_" + name.replace("_", "__").replace(".", "_")] == value
    assert {port["host_ip"] for service in services.values() for port in service.get("ports", ())} == {"127.0.0.1"}
    assert {"scheduler", "worker"} <= services.keys()
