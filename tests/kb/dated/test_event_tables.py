"""Tables of events: how they are read, and that their rows are events like any other."""

import datetime
import json
from pathlib import Path

import pytest

from kb import InputError, NotFoundError, ReadOptions, Scope
from kb.sources.event_tables import read_events
from kb.sources.inputs import input_files

EXAMPLE = Path(__file__).parents[3] / "docs" / "examples" / "events.csv"
HEADER = "subject,verb,object,date\n"
ROWS = f"""{HEADER}Police (India),"Arrest, detain, or charge with legal action",Citizen (India),2014-01-01
Police (India),"Arrest, detain, or charge with legal action",Citizen (India),2014-01-02
Police (Kenya),"Arrest, detain, or charge with legal action",Citizen (Kenya),2014-01-02
India,Sign formal agreement,Kenya,2014-01-03
Ministry of Health (Kenya),Make a visit,India,2014-01-04
Acme Inc,bought,ACME,2014-02
"""


def written(tmp_path, text, name="events.csv"):
    (tmp_path / name).write_text(text)
    return tmp_path / name


def read(path, **options):
    [file] = input_files(path, "test", ReadOptions(**options))
    return [(*row.parts, str(row.date), dict(row.fields)) for row in read_events(file, ReadOptions(**options), print)]


@pytest.mark.parametrize(
    "name, text, options",
    [
        ("a.csv", "Export\n\nDate;Actor;Action;Target;Area\n13.04.2024;A (B);Meet;C;North\n", {}),
        ("a.tsv", "x\ty\tsubject\tday\tarea\nA (B)\tMeet\tC\t04/13/2024\tNorth\n", {
            "subject_column": "x", "verb_column": "y", "object_column": "subject"}),
        ("a.json", '{"events": [{"subject": "A (B)", "verb": "Meet", "object": "C", "date": "2024-04-13T09:00", '
            '"area": "North"}]}', {}),
    ],
)  # fmt: skip
def test_a_table_is_read_however_it_was_saved(tmp_path, name, text, options):
    assert read(written(tmp_path, text, name), **options) == [("A (B)", "Meet", "C", "2024-04-13", {"area": "North"})]


def test_a_name_keeps_its_spacing_and_its_joiners(tmp_path):
    names = "Acme  Ltd.", "Team 👩\u200d🔧"
    assert read(written(tmp_path, f"{HEADER}{names[0]},hire,{names[1]},2024-01-01"))[0][:3:2] == names


@pytest.mark.parametrize(
    "text, message",
    [
        ("subject,verb,date\nA,meet,2024-01-01\n", "no object column .* --object-column"),
        (f"{HEADER}A,meet,B,2024-01-01\nA,meet,B,03/04/2024\n", r"events.csv:3: .*ambiguous.*--date-order"),
        (f"{HEADER}A,meet,B,2024-01-01\nA,meet,B,soon\n", "events.csv:3: 'soon' is not a whole date"),
        (f"{HEADER}A,meet,B,2024-01-01\n,meet,B,2024-01-02\n", "events.csv:3: its subject is empty"),
        (f"{HEADER}A,meet,B,2024-01-01\nA,meet,B,C,2024-01-02\n", "events.csv:3: has more cells"),
        (f"id,{HEADER}1,A,meet,B,2024-01-01\n1,A,meet,C,2024-01-02\n", "events.csv:3: the id '1'"),
        (HEADER, "no rows of data"),
    ],
)
def test_a_fault_is_named_and_nothing_is_stored(tmp_path, kb, text, message):
    with pytest.raises(InputError, match=message):
        read(path := written(tmp_path, text))
    report = kb.ingest_events(path)
    assert (report.skipped, report.added, kb.status().counts["documents"]) == (1, 0, 0)


def test_a_row_is_stored_once_and_a_lost_one_is_dropped_on_request(tmp_path, kb):
    path = written(tmp_path, ROWS)
    assert kb.ingest_events(path).events == 6
    assert kb.ingest_events(path).unchanged == 6
    path.write_text(ROWS.replace("Acme Inc,bought,ACME", "Acme,Inc bought,ACME"))
    report = kb.ingest_events(path, replace=True)
    assert (report.added, report.dropped, report.unchanged) == (1, 1, 5)
    assert kb.predict_dated("Acme").predictions[0].verb == "Inc bought"


def test_rows_are_listed_asked_about_and_put_on_a_timeline(tmp_path, kb):
    kb.ingest_events(written(tmp_path, ROWS), "rows")
    assert [(row.subject, row.verb) for row in kb.events("india")] == [
        ("India", "Sign formal agreement"),
        ("Ministry of Health (Kenya)", "Make a visit"),
    ]
    assert len(list(kb.events(verb="detain"))) == 3
    assert [row.object for row in kb.events(verb="Make a visit")] == ["India"]
    for question, answers in {
        "Who did Police (Kenya) arrest?": ["Citizen (Kenya)"],
        "Who detained Citizen (India)?": ["Police (India)"],
        "Who did India sign a formal agreement with?": ["Kenya"],
        "When did Ministry of Health (Kenya) visit India?": ["2014-01-04"],
        "Who bought ACME?": ["Acme Inc"],
        "Did India sign a formal agreement with Kenya?": ["yes"],
        "How many times did Police (India) arrest Citizen (India)?": ["2"],
        "Which countries did India sign a formal agreement with?": ["Kenya"],
        "Who arrested India?": [],
        "Who did Citizen (India) arrest?": [],
    }.items():
        assert kb.ask(question).answers == answers, question
    assert [row.date for row in kb.timeline("Citizen (India)").rows] == ["2014-01-01", "2014-01-02"]
    assert [(row.date, row.text) for row in kb.timeline("ACME").rows] == [("2014-02", "Acme Inc bought ACME")]
    rows = kb.table("Who arrested whom?", scope=Scope(since=datetime.date(2014, 1, 2))).rows
    assert sorted([cell.text for cell in row.cells] for row in rows) == [
        ["Police (India)", "Citizen (India)"],
        ["Police (Kenya)", "Citizen (Kenya)"],
    ]


def test_a_row_that_says_what_is_asked_is_certain_and_an_inference_from_one_is_judged(tmp_path, kb):
    rows = "Acme,Assassinate,Oren Vask,2024-01-01\nAcme,Sign formal agreement,Bolt,2024-01-02\n"
    kb.ingest_events(written(tmp_path, HEADER + rows))
    for question in ("Who assassinated Oren Vask?", "When did Acme sign a formal agreement with Bolt?"):
        assert kb.ask(question).confidence == 1, question
    inferred = kb.ask("Who killed Oren Vask?")
    assert inferred.answers == ["Acme"] and inferred.confidence < 1
    assert kb.ask("When did Acme visit Bolt?", min_confidence=0).answers == []


def test_no_rule_joins_two_names_of_a_table(tmp_path, kb):
    names = ["Acme Inc", "ACME", "Acme Ltd", "Oren Vask", "Vask", "Citizen (India)", "Citizen India"]
    kb.ingest_events(written(tmp_path, HEADER + "".join(f"{name},sue,Bolt,2024-01-01\n" for name in names)))
    assert [(card.name, card.mentions) for card in map(kb.show_name, names)] == [(name, 1) for name in names]
    assert sorted(kb.ask("Who sued Bolt?").answers) == sorted(names)
    assert {each.subject for each in kb.predict_dated(object="Bolt", verb="sue").predictions} == set(names)
    with pytest.raises(NotFoundError, match=r"Nearest: Citizen"):
        kb.timeline("Citizen")
    kb.declare_names("Vask", "Oren Vask", same=True)
    assert kb.show_name("Vask").mentions == 2


def test_a_text_and_a_table_share_a_name(kb):
    kb.ingest_events(EXAMPLE)
    kb.ingest([{"text": "Alder Rail Ltd bought Cedar Ports on Monday.", "date": "2024-03-19"}])
    assert [row.date for row in kb.timeline("Cedar Ports").rows] == ["2024-03-12", "2024-03-18"]
    assert kb.predict_dated(object="Cedar Ports", verb="acquired").predictions[0].subject == "Alder Rail"


def test_forgetting_leaves_nothing_and_a_backup_holds_all(tmp_path, empty_kb):
    kb = empty_kb

    def graph():
        edges = "MATCH (a)-[r]->(b) RETURN a.name + type(r) + b.name + coalesce(r.source, '') AS edge ORDER BY edge"
        return kb.cypher(edges), kb.cypher("MATCH (n) WHERE NOT n:Cache RETURN n.name ORDER BY n.name")

    nothing = graph()
    kb.ingest_events(EXAMPLE, "unions")
    alone, forecast = graph(), kb.predict_dated("Union (Norland)")
    more = EXAMPLE.read_text().replace("2024", "2025").replace("Threaten", "Warn")
    kb.ingest_events(written(tmp_path, more), "more")
    assert kb.cypher("MATCH (:Verb {name: 'Warn'})-[r:HAPPENS_BEFORE]->() RETURN DISTINCT r.source AS s") == [
        {"s": "more"}
    ]
    kb.forget(source="more")
    assert graph() == alone
    kb.backup(tmp_path / "kb.gz")
    kb.forget(source="unions")
    assert graph() == nothing
    assert "no dated event" in kb.predict_dated("Union (Norland)").note
    kb.restore(tmp_path / "kb.gz", replace=True)
    assert [(each.text, each.probability) for each in kb.predict_dated("Union (Norland)").predictions] == [
        (each.text, each.probability) for each in forecast.predictions
    ]


def test_a_forecast_keeps_to_a_columns_value(tmp_path, run):
    rows = "subject,verb,object,date,region\nAcme,sue,Bolt,2024-01-01,north\nAcme,sue,Cork,2024-01-02,south\n"
    run("ingest", "events", written(tmp_path, rows))
    found = json.loads(run("predict", "--subject", "Acme", "--where", "region=north", "--json").stdout)
    assert [each["object"] for each in found["predictions"]] == ["Bolt"]
    assert run("predict", "--cases", EXAMPLE, "--subject", "Acme").exit_code == 2


def test_the_commands_and_their_batch(run):
    assert run("ingest", "events", EXAMPLE).exit_code == 0
    lines = [
        {"subject": "Union (Norland)", "verb": "Strike against", "date": "2024-03-13"},
        {"object": "Nobody", "verb": "Threaten"},
        {"subject": "Alder Rail", "date": "03/04/2024"},
        {"subject": "Alder Rail", "object": "Birch Air"},
        {"verb": "Threaten"},
    ]
    printed = run("predict", "--batch", "-", "--top", 2, input="\n".join(map(json.dumps, lines))).stdout
    known, unknown, *refused = map(json.loads, printed.splitlines())
    single = ["--subject", "Union (Norland)", "--verb", "Strike against", "--on", "2024-03-13", "--top", 2, "--json"]
    assert json.loads(run("predict", *single).stdout) == known
    assert list(known["predictions"][0]) == ["subject", "verb", "object", "probability", "evidence"]
    assert (len(unknown["predictions"]), unknown["predictions"][0]["object"]) == (2, "Nobody")
    assert "'Nobody' has no dated event" in unknown["note"]
    for line, words in zip(refused, ("2024-04-03", "either a subject or an object", '"subject"'), strict=True):
        assert words in line["error"]
    assert run("predict", "--verb", "Threaten").exit_code == run("predict", "rain", "--subject", "A").exit_code == 2
