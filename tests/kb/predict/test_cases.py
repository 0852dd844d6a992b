import datetime
import json
import subprocess
import sys

import pytest

from kb import InputError, KnowledgeBase, MissingDataError, Reporter, Scope
from kb.sources.inputs import input_files
from kb.sources.options import ReadOptions
from kb.sources.sequences import read_file

START, HOUR = datetime.datetime(2024, 3, 1), datetime.timedelta(hours=1)
TICKET = ["Open ticket", "FIX it", "Close"]
COLUMNS = ("case", "activity", "time", "resource", "lifecycle")


def rows(case, steps, hour=0, **more):
    return [{"case": case, "activity": s, "time": START + (hour + at) * HOUR} | more for at, s in enumerate(steps)]


def tickets(numbers):
    return [row for number in numbers for row in rows(f"t{number}", TICKET, 24 * number)]


@pytest.fixture
def write(tmp_path):
    def write(entries, name="log.csv"):
        lines = [COLUMNS, *([str(row.get(column, "")) for column in COLUMNS] for row in entries)]
        (tmp_path / name).write_text("".join(",".join(line) + "\n" for line in lines))
        return tmp_path / name

    return write


def chances(kb, steps, **options):
    [found] = kb.predict_cases(rows("x", steps, 9_000), **options)
    return {prediction.text: prediction.probability for prediction in found.predictions}


def ends(kb):
    return {move.earlier: move.times for move in kb.process_map().moves if move.later is None}


def test_each_case_gets_its_step_in_the_logs_spelling_its_time_and_its_evidence(kb, run, write):
    kb.ingest_sequences(write(tickets(range(5))), "desk")
    path = write(rows("a", ["open  TICKET"]) + rows("b", TICKET), "running.csv")
    a, b = map(json.loads, run("predict", "--cases", path, "--json").stdout.splitlines())
    assert (a["case"], a["predictions"][0]["text"], a["remaining_seconds"]) == ("a", "FIX it", 7_200)
    assert (b["case"], b["predictions"][0]["text"], b["remaining_seconds"]) == ("b", "(end)", 0)
    assert [(e["text"], e["document"]) for e in b["predictions"][0]["evidence"]] == [
        ("Close → (end)", case) for case in ("t4", "t3", "t2")
    ]
    assert run("predict", "--cases", path).stdout.startswith("Case a: about 2 hours left\n")
    assert kb.predict("close").predictions[0].text == "(end)"


def test_open_cases_teach_no_end_and_abandoned_ones_do(kb, write):
    waiting = [row for number in range(30) for row in rows(f"w{number}", TICKET[:2], 24 * 9 + 1)]
    kb.ingest_sequences(write(tickets(range(10)) + waiting), "desk")
    assert list(chances(kb, TICKET[:2])) == ["Close"]
    assert kb.predict_cases(rows("x", TICKET[:2]))[0].remaining_seconds == 3_600
    assert ends(kb) == {"Close": 10}
    kb.ingest_sequences(write(tickets(range(20, 22)), "later.csv"), "desk")
    assert list(chances(kb, TICKET[:2])) == ["(end)", "Close"]
    assert ends(kb) == {"FIX it": 30, "Close": 12}


def test_an_unknown_activity_is_named_and_still_answered(kb, write):
    with pytest.raises(MissingDataError, match="kb ingest sequences"):
        kb.predict_cases(rows("a", TICKET))
    kb.ingest_sequences(write(tickets(range(3))))
    partly, wholly = kb.predict_cases(rows("a", ["Open ticket", "Lunch"]) + rows("b", ["Lunch"]))
    assert "no activity 'Lunch'" in partly.note and partly.predictions[0].text == "FIX it"
    assert wholly.note.startswith("No basis") and wholly.predictions


@pytest.mark.parametrize(
    "content, cause",
    [
        ("case,activity\n1,Close\n", "no time column"),
        ("Open ticket,Close\n", "no case column"),
        ("case,activity,time\n1,Close,03/04/2024\n", "ambiguous.*--date-order"),
    ],
)
def test_a_fault_in_the_running_cases_is_named(kb, tmp_path, content, cause):
    (tmp_path / "a.csv").write_text(content)
    with pytest.raises(InputError, match=cause):
        kb.predict_cases(tmp_path / "a.csv")


def test_two_logs_are_kept_apart(kb, write):
    loans = [row for number in range(9) for row in rows(f"l{number}", ["Apply", "Check", "Close", "Pay"], 24 * number)]
    kb.ingest_sequences([write(tickets(range(3))), write(loans, "loans.csv")])
    assert list(chances(kb, TICKET)) == ["(end)"]
    assert list(chances(kb, ["Apply", "Check", "Close"])) == ["Pay"]


def test_a_backtest_equals_never_having_seen_the_future(kb, write):
    past = tickets(range(6)) + rows("late", TICKET[:2], 24 * 6 + 22)
    kb.ingest_sequences(write(past), "desk")
    expected = kb.predict_cases(rows("x", TICKET[:2]))
    future = rows("late", ["Escalate"], 24 * 8) + rows("next", [*TICKET[:2], "Escalate"], 24 * 9)
    kb.ingest_sequences(write(past + future), "desk", replace=True)
    assert kb.predict_cases(rows("x", TICKET[:2]), scope=Scope(until=datetime.date(2024, 3, 7))) == expected
    assert "Escalate" in chances(kb, TICKET[:2])


def test_edges_that_a_user_deletes_or_adds_change_the_next_prediction(orders):
    steps = ["Web order", "Check stock", "Check credit"]
    assert {"Charge card", "Invoice", "Reject order"} <= chances(orders, steps).keys()
    orders.cypher("MATCH ()-[r:PRECEDES]->(:Step {name: 'Invoice'}) DELETE r", write=True)
    assert not {"Invoice", "(end)"} & chances(orders, steps).keys()
    for relation, step in (("PRECEDES", "Send reminder"), ("NOT_BEFORE", "Reject order")):
        ends = "MATCH (a:Step {name: 'Check credit'}) WITH a LIMIT 1 MATCH (b:Step {name: $step}) WITH a, b LIMIT 1"
        orders.cypher(f"{ends} CREATE (a)-[:{relation}]->(b)", {"step": step}, write=True)
    found = chances(orders, steps)
    assert next(iter(found)) == "Send reminder"
    assert "Reject order" not in found


class Watcher(Reporter):
    def __init__(self):
        self.read, self.fits = [], []

    def query(self, cypher, parameters):
        self.read += parameters["keys"] if "q.phases" in cypher else []

    def progress(self, task, done, total):
        self.fits.append(task)


def test_a_new_case_is_counted_with_no_new_fit_and_no_old_case_read(orders, write):
    steps = ["Web order", "Check stock", "Check credit"]
    chances(orders, steps)
    orders.ingest_sequences(write(rows("new", [*steps, "Call customer"], 9_000)), "orders")
    with KnowledgeBase(reporter=(watcher := Watcher())) as again:
        found = chances(again, steps)
    assert ("Call customer" in found, len(watcher.read), watcher.fits) == (True, 1, [])
    orders.cypher("MATCH (n:Cache) DETACH DELETE n", write=True)
    assert chances(orders, steps) == found
    orders.forget(source="orders")
    assert orders.cypher("MATCH (n:Cache) RETURN n") == []


def test_the_command_fits_trees_in_a_process_of_its_own(orders, write):
    command = [sys.executable, "-X", "importtime", "-m", "cli", "predict", "--json", "--cases"]
    done = subprocess.run([*command, write(rows("x", ["Web order"], 9_000))], capture_output=True, text=True)
    assert "sklearn.ensemble" in done.stderr
    assert json.loads(done.stdout)["predictions"][0]["text"] == "Check stock"


def test_rows_for_each_phase_are_understood_with_or_without_their_column(kb, write):
    twice = [step for step in TICKET for _ in range(2)]
    entries = [row for number in range(5) for row in rows(f"t{number}", twice, 24 * number)]
    entries = [row | {"lifecycle": ("start", "complete")[at % 2]} for at, row in enumerate(entries)]
    assert kb.ingest_sequences(write(entries)).events == 15
    assert kb.predict_cases(entries[:3])[0].predictions[0].text == "FIX it"
    assert list(chances(kb, TICKET[:2])) == ["Close"]
    assert [next(iter(chances(kb, twice[:size]))) for size in (3, 4)] == ["FIX it", "Close"]


def test_a_log_of_the_first_release_works_and_gains_its_times_when_read_again(kb, write):
    kb.ingest_sequences(path := write(rows("t", TICKET, 22, resource="desk 1")))
    [script] = read_file(next(input_files(path, None, ReadOptions())), ReadOptions())
    query = "MATCH (q:Sequence)-[:HAS]->(s) SET q.hash = $hash REMOVE s.time, s.resource"
    kb.cypher(query, {"hash": script.first_hash}, write=True)
    running = rows("x", TICKET[:1], resource="desk 1")
    [found] = kb.predict_cases(running)
    assert (found.predictions[0].text, found.remaining_seconds) == ("FIX it", 86_400)
    assert [kb.ingest_sequences(path).updated for _ in range(2)] == [1, 0]
    assert kb.predict_cases(running)[0].remaining_seconds == 7_200


def test_a_real_log_beats_the_last_step_alone(kb, shared):
    train, val, test = (shared / f"data/eventlogs/{part}_Helpdesk.xes.gz" for part in ("train", "val", "test"))
    kb.ingest_sequences([train, val])
    simple, ours = kb.evaluate("logs", test, sample=300).tables[0].rows
    assert ours[1] > max(75, simple[1] + 4)
    assert ours[3] < 0.85 * simple[3]
    assert kb.cypher("MATCH (n:Cache) RETURN n") == []
