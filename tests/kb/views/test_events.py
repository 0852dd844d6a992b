import csv
import datetime
import json

import pytest

from kb import NotFoundError, Scope


@pytest.mark.parametrize(
    "filters, objects",
    [
        ({"verb": "acquired"}, ["a mill", "Alder Motors", "a bank"]),
        ({"verb": "buy"}, ["a mill", "Alder Motors"]),
        ({"verb": "acquire", "modality": "actual", "entity": "CHRYSLER"}, ["Alder Motors"]),
        ({"verb": "acquire", "scope": Scope(since=datetime.date(2024, 4, 1))}, ["a bank"]),
        ({"scope": Scope("wire", fields={"Ticker": "c"})}, ["Alder Motors", "a plant"]),
        ({"limit": 1, "entity": "Delta Group"}, ["Chrysler"]),
    ],
)
def test_filters(news, filters, objects):
    assert [row.object for row in news.events(**filters)] == objects


def test_a_filter_that_names_nothing_is_an_error(news):
    for filters in ({"entity": "Nobody"}, {"verb": "frobnicate"}, {"scope": Scope("nowhere")}):
        with pytest.raises(NotFoundError):
            news.events(**filters)


def test_text_stays_text_in_a_spreadsheet_and_a_terminal(kb, run):
    kb.ingest([{"id": "=1+1", "text": "Acme bought a [red]mill[/red]."}], "@wire")
    kb.cypher("MATCH (s:Sentence) SET s.name = $name", {"name": "\x1b]0;title\x07 [red]"}, write=True)
    (row,) = csv.DictReader(run("events", "--csv").stdout.splitlines())
    assert (row["document"], row["source"], row["verb"]) == ("'=1+1", "'@wire", "buy")
    assert r"\x1b]0;title\x07 [red]" in run("events").stdout
    assert json.loads(run("events", "--json").stdout)[0]["document"] == "=1+1"
