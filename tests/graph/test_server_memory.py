from types import SimpleNamespace

import psutil
import pytest

from graph.machine import usable_memory
from graph.server import LocalServer
from graph.server_memory import plan_memory
from kb import InputError, KnowledgeBase, Reporter
from kb.workflows.ingest.workers import default_workers
from tests.conftest import stay_offline

GB = 1 << 30


@pytest.mark.parametrize(
    "setting, usable_gigabytes, heap, page_cache",
    [
        ("", 1, 512, 128),
        ("", 8, 1024, 1664),
        (" ", 16, 2048, 3712),
        ("", 1024, 8192, 65152),
        ("3g", 64, 1024, 1664),
        ("1.5 GB", 64, 512, 640),
        ("3072M", 64, 1024, 1664),
    ],
)
def test_memory_is_shared_out(setting, usable_gigabytes, heap, page_cache):
    memory = plan_memory(setting, usable_gigabytes << 10)
    assert (memory.heap, memory.page_cache) == (heap, page_cache)


@pytest.mark.parametrize(
    "setting, cause",
    [("lots", "not a size"), ("2", "not a size"), ("-2g", "not a size"), ("512m", "at least 1g"), ("9g", "only 8192m")],
)
def test_a_bad_setting_is_named(setting, cause):
    with pytest.raises(InputError, match=f"KB_SERVER_MEMORY is '{setting}'.*{cause}"):
        plan_memory(setting, 8192)


def test_the_server_runs_with_the_setting_and_says_when_it_cannot(tmp_path, monkeypatch):
    notes = []
    reporter = Reporter()
    reporter.note = notes.append
    server = LocalServer(tmp_path, reporter)
    stay_offline(tmp_path)
    monkeypatch.setenv("KB_SERVER_MEMORY", "1100m")
    try:
        with KnowledgeBase(tmp_path) as kb:
            [row] = kb.cypher("SHOW SETTINGS 'server.memory.pagecache.size' YIELD value")
        assert row["value"] == "204.00MiB" and "-Xmx512m" in server.process().cmdline()
        server.start()
        assert notes == []
        monkeypatch.setenv("KB_SERVER_MEMORY", "1g")
        server.start()
        assert notes == ["The running server keeps its memory. To apply KB_SERVER_MEMORY, run `kb server stop`."]
    finally:
        server.stop()
    assert (server.folder / "console.log").read_text().rstrip().endswith("Stopped.")


V1, V2 = "cgroup cgroup rw,memory", "cgroup2 cgroup2 rw"
GROUPS = {
    "v2 container": ("0::/", "/", V2, {"memory.max": 2 * GB, "memory.stat": f"anon {GB}\nfile {GB}"}, (2, 1)),
    "v2 limit on a parent": ("0::/a/b", "/", V2, {"a/memory.max": 3 * GB, "a/b/memory.max": "max"}, (3, 3)),
    "v2 throttle": ("0::/a/b", "/", V2, {"a/memory.max": 3 * GB, "a/b/memory.high": 2 * GB}, (2, 2)),
    "v2 limit on a sibling": ("0::/a", "/", V2, {"a/memory.max": "max", "b/memory.max": GB}, (64, 32)),
    "v1 container": (
        "5:cpu:/\n4:memory:/docker/x/job",
        "/docker/x",
        V1,
        {"memory.limit_in_bytes": 8 * GB, "job/memory.limit_in_bytes": 4 * GB, "job/memory.stat": f"total_rss {GB}"},
        (4, 3),
    ),
    "v1 with no limit": ("4:memory:/a\n0::/", "/", V1, {"a/memory.limit_in_bytes": 9223372036854771712}, (64, 32)),
}


@pytest.fixture
def large_machine(monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=64 * GB, available=32 * GB))


@pytest.mark.parametrize("membership, root, kind, files, gigabytes", GROUPS.values(), ids=GROUPS)
def test_control_groups_limit_memory(large_machine, tmp_path, membership, root, kind, files, gigabytes):
    (tmp_path / "cgroup").write_text(membership)
    (tmp_path / "mountinfo").write_text(
        f"20 1 8:1 / / rw - ext4 /dev/sda rw\n30 20 0:26 {root} {tmp_path / 'groups'} rw shared:4 - {kind}\n"
    )
    for name, content in files.items():
        (tmp_path / "groups" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "groups" / name).write_text(f"{content}\n")
    assert usable_memory(tmp_path) == tuple(size * GB for size in gigabytes)


def test_with_no_control_groups_it_is_the_machines(large_machine, tmp_path):
    assert usable_memory(tmp_path) == (64 * GB, 32 * GB)


@pytest.mark.parametrize("cores, gigabytes, workers", [(64, 0, 1), (64, 2, 2), (4, 64, 4), (64, 64, 8)])
def test_workers_follow_cores_and_memory(cores, gigabytes, workers):
    assert default_workers(cores, gigabytes * GB) == workers
