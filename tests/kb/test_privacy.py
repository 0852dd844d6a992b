"""Telemetry is off before any library that has it loads. Each case is a process that starts with no switch set."""

import os
import pickle
import subprocess
import sys

import pytest

from kb.workflows.ingest.extraction import extract_in_worker

# It ends the process as onnxruntime is about to load, so that a failing test sends nothing either.
WATCH = """
import os, sys
class Watch:
    def find_spec(self, name, *_):
        if name == "onnxruntime":
            print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
            os._exit(0)
sys.meta_path.insert(0, Watch())
"""


def output_of(code):
    env = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name and name != "DO_NOT_TRACK"}
    return subprocess.check_output([sys.executable, "-c", code], env=env, input="Acme sold a mill.", text=True).strip()


ENTRIES = {
    "no kb": ("import onnxruntime", "None"),
    "command": ("import cli; sys.argv = ['kb', 'extract', '-']; cli.main()", "1"),
    "Python": ("import kb; list(kb.KnowledgeBase().extract('-'))", "1"),
    "one module": ("from kb.models.runtime import open_session; open_session('model')", "1"),
    # As a worker of loky or Dask does: it has not imported kb, and is sent a pickled function.
    "worker": (f"import pickle; pickle.loads({pickle.dumps(extract_in_worker)!r})([], None)", "1"),
}


@pytest.mark.parametrize("code, switch", ENTRIES.values(), ids=ENTRIES)
def test_onnxruntime_finds_its_switch_set(code, switch):
    assert output_of(WATCH + code) == switch


@pytest.mark.parametrize(
    "imports, disabled",
    [
        ("huggingface_hub.constants", "False"),
        ("kb, huggingface_hub.constants", "True"),
        ("huggingface_hub.constants, kb", "True"),
    ],
)
def test_the_hub_client_is_told_whichever_is_imported_first(imports, disabled):
    assert output_of(f"import {imports}; print(huggingface_hub.constants.HF_HUB_DISABLE_TELEMETRY)") == disabled


@pytest.mark.parametrize("imports, enabled", [("hf_xet", "True"), ("kb, hf_xet", "False")])
def test_the_hubs_transport_is_told(imports, enabled):
    assert output_of(f"import {imports}; print(hf_xet.XetConfig().get('telemetry.enabled'))") == enabled
