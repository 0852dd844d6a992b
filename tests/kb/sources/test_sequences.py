import json

import pytest

from kb import InputError, ReadOptions
from kb.sources.inputs import input_files
from kb.sources.sequences import read_file

LOG = """case,activity,time
A,Pay,2024-03-25 10:00
B,Order,2024-03-02 09:00
A,Order,2024-03-04 09:00
B,Ship,2024-04-01 09:00
"""
CASES = [("A", ("Order", "Pay"), ((0, 1),)), ("B", ("Order", "Ship"), ((0, 1),))]

SAVED = {
    "log.csv": LOG,
    "xes.csv": "Export\n\n"
    + LOG.replace("case,activity,time", "case:concept:name,concept:name,time:timestamp").replace(",", ";"),
    "day first.csv": "Case ID,Activity,Date,Time\nA,Pay,25/03/2024,10:00\nA,Order,04/03/2024,11:00\n"
    "B,Order,02/03/2024,9:00\nB,Ship,02/03/2024,10:00\n",
    "zones.csv": "case,activity,time\nA,Pay,2024-03-25T09:30Z\nA,Order,2024-03-25T10:00+02:00\nB,Order,9\nB,Ship,10\n",
    "log.jsonl": "\n".join(
        json.dumps(dict(zip(("case", "activity", "time"), line.split(","), strict=True)))
        for line in LOG.splitlines()[1:]
    ),
    "phases.csv": LOG.replace("\n", ",complete\n").replace("time,complete", "time,lifecycle:transition")
    + "A,Pay,2024-03-25 09:00,start\n",
    "columns.csv": "case,Step 1,Step 2,Step 3\nA,Order,Pay,\nB,Order,Ship,\n",
    "steps.jsonl": '{"id": "A", "steps": ["Order", "Pay"]}\n{"id": "B", "steps": ["Order", "Ship"]}\n',
}


def read(tmp_path, name, content, **options):
    (tmp_path / name).write_text(content)
    (file,) = input_files(tmp_path / name, None, ReadOptions())
    return [(script.id, script.steps, script.edges) for script in read_file(file, ReadOptions(**options))]


@pytest.mark.parametrize("name", SAVED)
def test_cases_read_the_same_however_they_were_saved(tmp_path, name):
    assert read(tmp_path, name, SAVED[name]) == CASES


def test_bare_rows_of_steps(tmp_path):
    assert read(tmp_path, "a.csv", "My routines\nWake,Shower.,Leave\n\nOrder,Pay,\n") == [
        (None, ("Wake", "Shower.", "Leave"), ((0, 1), (1, 2))),
        (None, ("Order", "Pay"), ((0, 1),)),
    ]


def test_proscript_without_its_placeholder(tmp_path):
    script = {
        "scenario": "tea",
        "events": {"0": "drink", "1": "NONE", "2": "brew"},
        "gold_edges_for_prediction": ["1->2", "2->0"],
    }
    assert read(tmp_path, "a.jsonl", json.dumps(script)) == [(None, ("drink", "brew"), ((1, 0),))]


@pytest.mark.parametrize(
    "content, cause",
    [
        ("case,activity\nA,Pay\n", "no time column.*--time-column"),
        (LOG.replace("case,activity,time", "who,what,at"), "no case column.*--case-column"),
        (LOG.replace("2024-03-25 10:00", "teatime"), "a.csv:2: 'teatime'"),
        (LOG.replace("2024-03-25", "03/04/2024"), "a.csv:2.*--date-order"),
        (LOG.replace("Ship", ""), "a.csv:5.*empty"),
        ("\n", "holds no sequence"),
    ],
)
def test_a_fault_is_named(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, "a.csv", content)


def test_columns_can_be_named(tmp_path):
    content = LOG.replace("case,activity,time", "who,what,at")
    assert read(tmp_path, "a.csv", content, case_column="who", activity_column="what", time_column="at") == CASES
