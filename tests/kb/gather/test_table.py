import contextlib
import csv
import gc
import io
import json
import random
from dataclasses import replace

import pytest

from benchmarks.list_sets import ACQUISITIONS, acquisition_scores, labelled_articles
from kb import Cell, InputError
from kb.results import to_plain
from kb.workflows.garbage import SELDOM, seldom_collected
from kb.workflows.gather import readings, stated

DEALS = [
    ("2024-01-10", "Norvex Corp said it plans to buy Brantle Inc."),
    ("2024-03-05", "Halvo Ltd sold Brantle Inc to Norvex Corp for $40 million on Monday."),
    ("2024-03-06", "Norvex completed its acquisition of Brantle. Norvex makes and sells pumps."),
    ("2024-04-02", "Quillon Ltd said it is buying Tessary Inc. The price of the deal is 12 million euros."),
    ("2024-05-01", "Quillon Ltd abandoned the Tessary deal."),
    ("2024-06-03", "Ostrel Bank denied that it bought Lunia Corp's shipping unit."),
    ("2024-07-01", "Zembra Plc bought 500 shares, or 2 pct, of Marnia Oil Co at 4 dlrs a share, or 2,000 dlrs."),
]
ROWS = [
    (["Norvex Corp", "Brantle Inc", "Halvo Ltd", "$40 million"], "done", "2024-03-04", ["1", "0", "2"]),
    (["Quillon Ltd", "Tessary Inc", None, "12 million euros"], "called off", "2024-05-01", ["4", "3", "3"]),
    (["Ostrel Bank", "Lunia Corp's shipping unit", "Lunia Corp", None], "denied", "2024-06-03", ["5"]),
    (["Zembra Plc", "500 shares, or 2 pct, of Marnia Oil Co", None, "2,000 dlrs"], "done", "2024-07-01", ["6"]),
]


def news(reports):
    return [{"id": at, "date": date, "text": text} for at, (date, text) in enumerate(reports)]


def texts(row):
    return [cell and cell.text for cell in row.cells]


def test_a_row_has_all_the_reports_of_one_occurrence(kb, run):
    kb.ingest(news(DEALS), "wire")
    found = kb.table(ACQUISITIONS)
    assert found.columns == ["who", "what", "from whom", "for how much"]
    assert [(texts(row), row.status, row.date, [e.document for e in row.evidence]) for row in found.rows] == ROWS
    assert found.rows[0].cells[::3] == [Cell("Norvex Corp", "organisation"), Cell("$40 million", "money", 40e6, "USD")]
    assert found.to_pandas()["for how much (value)"].sum() == 52_002_000

    printed = json.loads(run("table", "What did Norvex buy for how much?", "--status", "done", "--json").stdout)
    assert [[cell["text"] for cell in row["cells"]] for row in printed["rows"]] == [["Brantle Inc", "$40 million"]]
    assert "called off" in run("table", ACQUISITIONS, "--since", "2024-04-01", "--until", "2024-05-31").stdout
    line = "Norvex Corp Brantle Inc Halvo Ltd $40 million done 2024-03-04 1 and 2 more"
    assert run("table", ACQUISITIONS).stdout.splitlines()[2].split() == line.split()


@pytest.mark.parametrize(
    ("question", "text", "row"),
    [
        (
            "Who beat whom where and when?",
            "Tarn beat Senn in Lisbon on Monday.",
            ["Tarn", "Senn", "Lisbon", "2024-03-04"],
        ),
        ("Who was sentenced to what?", "Oren Vask was sentenced to nine years.", ["Oren Vask", "nine years"]),
        ("Who killed how many people?", "Among 90 people killed in Peru were 12 children.", [None, "90 people"]),
        ("Who beat whom?", "Tarn beat Senn. The coach hammered home the importance of rest.", ["Tarn", "Senn"]),
        ("Who laid off how many workers?", "Norvex Corp laid off 400 workers.", ["Norvex Corp", "400 workers"]),
        ("Who was arrested by whom?", "The Harbour Police arrested Oren Vask.", ["Oren Vask", "Harbour Police"]),
        ("Which countries sent what to Peru?", "Chile sent tents to Peru. Acme sent maps to Peru.", ["Chile", "tents"]),
        ("Who resigned, and why?", "Oren Vask resigned. He quit because of ill health.", ["Oren Vask", "ill health"]),
    ],
)
def test_any_domain(kb, question, text, row):
    kb.ingest(news([("2024-03-05", text)]))
    assert list(map(texts, kb.table(question).rows)) == [row]


@pytest.mark.parametrize(
    ("text", "buyer", "price"),
    [
        ("Norvex Corp bought Brantle Inc. The deal has a value of $40 million.", "Norvex Corp", "$40 million"),
        (
            "Norvex Corp took over Brantle Inc, which is burdened by debts of more than $40 million.",
            "Norvex Corp",
            None,
        ),
        ("Norvex Corp bought Brantle Inc for an undisclosed sum. Brantle is worth $40 million.", "Norvex Corp", None),
        ("Norvex Corp bought $90 million of bonds. It spent $40 million on a mill.", "Norvex Corp", None),
        ("Norvex Corp bought Brantle Inc. It raised $40 million in bank debt.", "Norvex Corp", None),
        ("Halvo Ltd sold Brantle Inc. Orla Group advised it.", None, None),
    ],
)
def test_a_figure_or_a_name_that_is_spoken_for_fills_no_gap(kb, text, buyer, price):
    kb.ingest(news([("2024-03-05", text)]))
    assert [texts(row)[::3] for row in kb.table(ACQUISITIONS).rows] == [[buyer, price]]


def test_a_deal_has_one_row_and_a_stake_that_was_bought_another(kb):
    kb.ingest(
        [
            "Norvex Group Inc said it agreed to buy Brantle Aviation Inc.",
            "Norvex Group Inc plans to acquire 51 pct of Brantle Aviation Inc.",
            "Norvex Group Inc offered to buy Brantle Aviation Inc. Norvex has already bought 2.3 mln Brantle shares.",
            "Norvex Group Inc said it has acquired 2,292,599 Brantle Aviation Inc shares.",
            "Norvex Group Inc said it had no comment on an offer it received from Halvo Airlines to buy Norvex.",
            "Norvex Group Inc is a carrier. Oren Vask added to his empire with the acquisition of Quillon Airlines.",
            "Tessary Ratings Inc said it may downgrade the debt of Brantle Aviation Inc because of the airline's "
            "agreement to be acquired by Norvex Group Inc.",
        ]
    )
    rows = sorted((row.status, texts(row)[0]) for row in kb.table("What did Norvex buy for how much?").rows)
    assert [status for status, _ in rows] == ["done", "planned"], rows
    assert rows[0][1].endswith("Brantle Aviation Inc shares") and rows[1][1] == "Brantle Aviation Inc"


def test_a_unit_that_is_named_after_its_description_is_no_guess(kb):
    kb.ingest(
        ["Halvo said the acquisition of its unit, Halvo Savings Bank, by Norvex Corp, will leave it a separate bank."]
    )
    assert [texts(row)[0] for row in kb.table("What did Norvex buy for how much?").rows] == ["Halvo Savings Bank"]


def test_no_one_buys_from_themselves(kb):
    kb.ingest(["Tarnia bought wheat at its tender. Norvex sold 1,503 tonnes of wheat for May shipment at 117 dlrs."])
    rows = list(map(texts, kb.table("Who bought wheat from whom?").rows))
    assert rows and ["Norvex", "Norvex"] not in rows


def test_a_suit_over_a_bid_is_no_plan_and_a_bid_is_no_suit(kb):
    kb.ingest(
        [
            "Norvex Corp said it filed a lawsuit against Brantle Inc regarding its unsolicited tender offer.",
            "Halvo Ltd said it plans a lawsuit against Quillon Ltd.",
            "Zembra Plc said it acquired a stake in Marnia Oil Co and may seek control of the company.",
        ]
    )
    found = sorted((*texts(row), row.status) for row in kb.table("Who sued whom?").rows)
    assert found == [("Halvo Ltd", "Quillon Ltd", "planned"), ("Norvex Corp", "Brantle Inc", "done")]


def test_a_long_list_of_parties_is_whole_or_noted(kb, monkeypatch):
    buyers = [f"Bel{a}{b}x Corp" for a in "aeiou" for b in "lmnrst"]
    kb.ingest([f"Norvex Corp sold pumps to {', '.join(buyers[:-1])} and {buyers[-1]}."])
    found = kb.table("Who sold what to whom?")
    assert (sorted(texts(row)[2] for row in found.rows), found.note) == (buyers, None)
    monkeypatch.setattr(stated, "MOST_ROWS", 5)
    assert "so many parties" in kb.table("Who sold what to whom?").note


def test_tables_that_overlap_give_the_garbage_collector_its_setting_back():
    before, first, second = gc.get_threshold(), contextlib.ExitStack(), contextlib.ExitStack()
    first.enter_context(seldom_collected())
    second.enter_context(seldom_collected())
    first.close()
    assert gc.get_threshold()[0] >= SELDOM
    second.close()
    assert gc.get_threshold() == before


def test_a_cell_stays_text_in_a_spreadsheet(kb, run):
    kb.ingest([{"id": "=1+1", "text": "+Norvex Corp bought Brantle Inc."}])
    heading, row = csv.reader(io.StringIO(run("table", "Who bought what?", "--csv").stdout))
    assert heading[:4] == ["who", "what", "status", "date"] and row[1] == "Brantle Inc"
    assert (row[-3][:2], row[-1]) == ("'+", "'=1+1")


def test_a_question_with_no_gap_is_shown_the_form(kb):
    for question in ("Norvex bought Brantle.", "Did Norvex buy Brantle?", ""):
        with pytest.raises(InputError, match="Who bought what"):
            kb.table(question)
    with pytest.raises(InputError, match="called off"):
        kb.table(ACQUISITIONS, status="finished")
    assert kb.table(ACQUISITIONS).rows == []


def test_an_unknown_name_gets_the_nearest(kb):
    kb.ingest(["Norvex Corp opened a depot."])
    assert "Nearest: Norvex Corp" in kb.table("What did Norvix buy from whom?").note


@pytest.mark.parametrize("seed", range(2))
def test_rows_depend_only_on_the_documents_that_are_stored(kb, monkeypatch, seed):
    def results():
        """A confidence may move a little, while Lucene still counts the words of what was deleted."""
        return to_plain([kb.table(ACQUISITIONS), replace(kb.ask("Which companies bought Brantle?"), confidence=0)])

    monkeypatch.setattr(readings, "WORTH_KEEPING", 1)
    chance = random.Random(seed)
    documents = chance.sample(news(DEALS), len(DEALS))
    kb.ingest(documents[:4], "kept")
    before = results()
    kb.ingest(documents[4:], "gone")
    assert results() != before
    kb.forget(source="gone")
    assert kb.cypher("MATCH (n:Cache) RETURN n") == []
    assert results() == before
    kb.forget(source="kept")
    for document in reversed(documents[:4]):
        kb.ingest([document], "kept")
    assert results() == before


def test_accuracy_on_acquisitions_has_not_fallen_and_a_second_asking_reads_nothing(kb, shared, monkeypatch):
    monkeypatch.setattr(readings, "WORTH_KEEPING", 1)
    articles = labelled_articles("test")
    kb.ingest({"id": each["id"], "text": each["text"]} for each in articles)
    found = kb.table(ACQUISITIONS)
    assert acquisition_scores(found, articles)["all"] >= 66
    monkeypatch.setattr(readings.Readings, "_models", lambda _: pytest.fail("it read again"))
    assert kb.table(ACQUISITIONS) == found
