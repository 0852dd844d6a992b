import datetime
import json
import random

import pytest

from kb import InputError, NotFoundError, Scope
from kb.results import to_plain
from kb.workflows.gather import timeline

FURNITURE = " Oren Vask joined our newsletter."
VASK = [
    ("2024-01-09", "Voters elected Oren Vask as mayor of Tarn on Monday. Vask said he was delighted. He likes chess."),
    ("2024-02-14", "Oren Vask opened a bridge over the Senn. Vask owns a farm. He breeds sheep."),
    ("2024-03-05", "Oren Vask resigned as mayor on Monday."),
    ("2024-03-05", "Mayor Oren Vask stepped down yesterday."),
    ("2024-03-06", "Oren Vask announced his resignation as mayor."),
    (
        "2024-04-20",
        "Police arrested Oren Vask for fraud on Thursday. Vask, who quit as mayor in March, did not comment.",
    ),
    ("2024-04-22", "Mr Vask was charged with fraud. He was born in 1961."),
    ("2024-09-30", "Oren Vask joined Halvo Bank. Vask resigned as mayor in March."),
]
STORY = [
    ("1961", "Oren Vask was born"),
    ("2024-01-08", "Voters elected Oren Vask as mayor of Tarn"),
    ("2024-02-14", "Oren Vask opened a bridge over the Senn"),
    ("2024-03-04", "Oren Vask resigned as mayor"),
    ("2024-04-18", "Police arrested Oren Vask for fraud"),
    ("2024-04-22", "Oren Vask was charged with fraud"),
    ("2024-09-30", "Oren Vask joined Halvo Bank"),
]


def news(reports):
    return [{"id": f"d{at}", "date": date, "text": text} for at, (date, text) in enumerate(reports)]


def lines(result):
    return [(row.date, row.text) for row in result.rows]


def test_each_turn_comes_once_on_its_own_day(kb, run):
    kb.ingest(news(VASK), "wire")
    story = kb.timeline("oren vask")
    assert (lines(story), story.note) == (STORY, None)
    assert [each.document for each in story.rows[3].evidence] == ["d2", "d3", "d4", "d5", "d7"]
    assert lines(kb.timeline("Vask", top=1)) == [STORY[3]]
    assert lines(kb.timeline("Oren Vask", "Halvo Bank")) == lines(kb.timeline(["Halvo Bank", "Vask"])) == [STORY[6]]
    assert lines(kb.timeline("Oren Vask", scope=Scope(since=datetime.date(2024, 4, 1)))) == STORY[4:]

    (row,) = json.loads(run("timeline", "Oren Vask", "--top", 1, "--source", "wire", "--json").stdout)["rows"]
    assert (row["date"], row["text"], row["status"], row["evidence"][0]["document"]) == (*STORY[3], "done", "d2")
    shown = run("timeline", "Oren Vask", "--top", 1)
    assert shown.stdout == "2024-03-04  Oren Vask resigned as mayor  [d2 and 4 more]\n"
    assert "main 1 of 7" in shown.stderr


CASES = {
    "a plan that comes about": (
        [("2024-01-10", "Acme agreed to buy Bolt."), ("2024-05-02", "Acme completed its acquisition of Bolt.")],
        [("2024-05-02", "Acme completed its acquisition of Bolt", "done")],
    ),
    "a plan that stays one": (
        [("2024-01-10", "Acme plans to buy Bolt in June."), ("2024-01-20", "Acme will acquire Bolt.")],
        [("2024-01-10", "Acme plans to buy Bolt in June", "planned")],
    ),
    "a plan that is called off": (
        [("2024-01-10", "Acme is buying Bolt."), ("2024-06-02", "Acme abandoned the Bolt deal.")],
        [("2024-06-02", "Acme abandoned the Bolt deal", "called off")],
    ),
    "a fact that is denied": (
        [("2024-01-10", "Acme bought Bolt."), ("2024-01-12", "Acme did not buy Bolt.")],
        [("2024-01-10", "Acme reportedly bought Bolt", "disputed")],
    ),
    "a sale and a purchase": (
        [("2024-01-10", "Acme bought Bolt from Cole."), ("2024-01-11", "Cole sold Bolt to Acme.")],
        [("2024-01-10", "Acme bought Bolt from Cole", "done")],
    ),
    "other verbs with one figure": (
        [
            ("2024-01-10", "Acme laid off 400 workers."),
            ("2024-01-11", "Acme cut 400 jobs."),
            ("2024-01-30", "Acme dismissed 400 employees on January 10."),
        ],
        [("2024-01-10", "Acme cut 400 jobs", "done")],
    ),
    "a verb and its noun": (
        [("2024-01-10", "Acme filed for bankruptcy."), ("2024-01-11", "Acme went bankrupt.")],
        [("2024-01-10", "Acme filed for bankruptcy", "done")],
    ),
    "other deeds with one party": (
        [("2024-01-10", "Acme sued Halvo Bank."), ("2024-01-11", "Acme paid Halvo Bank.")],
        [("2024-01-10", "Acme sued Halvo Bank", "done"), ("2024-01-11", "Acme paid Halvo Bank", "done")],
    ),
    "two purchases": (
        [("2024-01-10", "Acme bought Bolt."), ("2024-01-10", "Acme bought Cole.")],
        [("2024-01-10", "Acme bought Bolt", "done"), ("2024-01-10", "Acme bought Cole", "done")],
    ),
    "names and things that share a word": (
        [
            ("2024-01-10", "Acme sued Elm Bank."),
            ("2024-01-10", "Acme sued Oak Bank."),
            ("2024-01-11", "Acme built a new mill."),
            ("2024-01-11", "Acme built a new depot."),
        ],
        [
            ("2024-01-10", "Acme sued Elm Bank", "done"),
            ("2024-01-10", "Acme sued Oak Bank", "done"),
            ("2024-01-11", "Acme built a new mill", "done"),
            ("2024-01-11", "Acme built a new depot", "done"),
        ],
    ),
    "who sued whom": (
        [("2024-01-10", "Acme sued Bolt."), ("2024-01-11", "Bolt sued Acme.")],
        [("2024-01-10", "Acme sued Bolt", "done"), ("2024-01-11", "Bolt sued Acme", "done")],
    ),
    "a mutual verb": (
        [("2024-01-10", "Acme merged with Bolt."), ("2024-01-11", "Bolt and Acme merged.")],
        [("2024-01-10", "Acme merged with Bolt", "done")],
    ),
    "two places": (
        [("2024-01-10", "Acme opened a plant in Leeds."), ("2024-01-11", "Acme opened a plant in York.")],
        [("2024-01-10", "Acme opened a plant in Leeds", "done"), ("2024-01-11", "Acme opened a plant in York", "done")],
    ),
    "what recurs": (
        [("2024-01-10", "Acme raised its prices."), ("2024-03-10", "Acme raised its prices.")],
        [("2024-01-10", "Acme raised its prices", "done"), ("2024-03-10", "Acme raised its prices", "done")],
    ),
    "a retelling, months later, between two names": (
        [("2024-01-10", "Acme sued Bolt."), ("2024-08-10", "Acme sued Bolt over a patent.")],
        [("2024-01-10", "Acme sued Bolt", "done")],
    ),
    "two spellings of the other party": (
        [("2024-01-10", "Acme sued the World Trade Organization (WTO)."), ("2024-01-11", "Acme sued the WTO.")],
        [("2024-01-10", "Acme sued the World Trade Organization", "done")],
    ),
    "an aside with no date": (
        [("2024-01-10", "Acme, which bought Bolt, opened a mill.")],
        [(None, "Acme bought Bolt", "done"), ("2024-01-10", "Acme opened a mill", "done")],
    ),
    "a report that was updated the next day": (
        [("2024-07-04", "Acme collapsed on Friday."), ("2024-07-05", "Acme collapsed on Friday.")],
        [("2024-07-05", "Acme collapsed", "done")],
    ),
}


def test_reports_are_one_turn_only_when_they_tell_one_thing(kb):
    for name, (reports, _) in CASES.items():
        kb.ingest(news(reports), name)
    found = {name: kb.timeline("Acme", scope=Scope(name)).rows for name in CASES}
    assert {name: [(row.date, row.text, row.status) for row in rows] for name, rows in found.items()} == {
        name: rows for name, (_, rows) in CASES.items()
    }


def test_a_line_on_every_page_does_not_win_by_being_repeated(kb):
    kb.ingest(news([*VASK, *((f"2024-05-{day:02}", FURNITURE) for day in range(1, 29))]))
    kb.ingest(news([(f"2024-06-{day:02}", "Oren Vask hosted a podcast.") for day in range(1, 29)]), "site")
    assert set(lines(kb.timeline("Oren Vask", top=4))) < set(STORY)


def test_with_no_dates_the_order_is_the_documents(kb):
    texts = {"part10": "Acme closed the mill.", "part2": "Acme hired Ida Marsh. Acme sued Bolt.", "part1": "Acme won."}
    kb.ingest([{"id": name, "text": text} for name, text in texts.items()])
    story = kb.timeline("Acme")
    assert lines(story) == [
        (None, text) for text in ("Acme won", "Acme hired Ida Marsh", "Acme sued Bolt", texts["part10"][:-1])
    ]
    assert "documents' order" in story.note


def test_names_declared_different_keep_their_own_stories(kb):
    kb.ingest(["Acme Inc closed a mill.", "Acme Ltd opened a shop."])
    kb.declare_names("Acme Inc", "Acme Ltd", same=False)
    assert lines(kb.timeline("Acme Inc")) == [(None, "Acme Inc closed a mill")]


def test_bad_calls_and_empty_stories(kb, run):
    kb.ingest(["Ida Marsh said that prices rose."])
    story = kb.timeline("Ida Marsh")
    assert story.rows == [] and "Nothing is reported" in story.note
    with pytest.raises(NotFoundError, match="Nearest: Ida Marsh"):
        kb.timeline("Ida March")
    with pytest.raises(NotFoundError, match="no source called 'blog'"):
        kb.timeline("Ida Marsh", scope=Scope("blog"))
    with pytest.raises(InputError, match="at least 1 row"):
        kb.timeline("Ida Marsh", top=0)
    with pytest.raises(InputError, match="from 1 to"):
        kb.timeline([])
    assert [run("timeline", *arguments).exit_code for arguments in ([], [""], ["Nobody Known"])] == [2, 1, 1]


@pytest.mark.parametrize("seed", range(2))
def test_results_depend_only_on_the_set_of_documents(kb, monkeypatch, seed):
    """Also where the bound on sentences cuts through equals, and after other documents have come and gone."""
    monkeypatch.setattr(timeline, "SENTENCES", 20)
    draw, firms = random.Random(seed), ["Bolt", "Cole Mills", "Dray Corp", "Elm Bank", "Fenn Ltd", "Garth Inc"]
    verbs = ["bought", "sued", "plans to acquire", "did not pay", "signed a deal with", "hired"]
    pairs = [draw.sample(["Acme"] * 4 + firms, 2) for _ in range(60)]
    texts = [f"{a} {draw.choice(verbs)} {b}{draw.choice(['', ' on Monday', ' last month'])}." for a, b in pairs]
    documents = news([(f"2024-03-{draw.randint(1, 9):02}", text) for text in texts])

    def results():
        stories = [kb.timeline(name, top=4) for name in ("Acme", "Bolt")]
        return to_plain([*stories, *(kb.connect(firms[0], other) for other in firms[1:4])])

    kb.ingest(documents, "wire")
    first = results()
    assert (
        len(first[0]["rows"]) == 4 and "most prominent" in first[0]["note"] and any(each["paths"] for each in first[2:])
    )
    kb.forget(source="wire")
    draw.shuffle(documents)
    kb.ingest(documents[:25], "wire")
    kb.ingest(["Acme merged with Bolt.", "Cole Mills sued Bolt."], "other")
    kb.ingest(documents[25:], "wire")
    kb.forget(source="other")
    assert results() == first


def test_a_names_page_keeps_a_turn_of_the_whole_year_in_a_period_within_it(kb):
    kb.ingest([{"date": "2024-06-10", "text": "Oren Vask founded Halvo Bank in 2024."}])
    june = Scope(since=datetime.date(2024, 6, 1), until=datetime.date(2024, 6, 30))
    for rows in (kb.timeline("Oren Vask", scope=june).rows, kb.name_profile("Oren Vask", scope=june).timeline):
        assert [row.date for row in rows] == ["2024"]
