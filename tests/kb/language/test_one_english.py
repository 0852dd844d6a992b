"""News, stories, questions and predictions read the same number, date and negation alike."""

import datetime

import pytest

from kb.language.text.stems import Stemmer
from kb.workflows.loaders import load_wordnet
from kb.workflows.predict.phrases import load_phrase_reader


@pytest.mark.parametrize(("words", "value"), [("twenty-two", 22), ("one hundred and six", 106)])
def test_a_number(kb, ws, words, value):
    written = datetime.date(2024, 9, 10)
    kb.ingest([{"text": f"Acme bought the mill {words} days ago.", "date": written}])
    assert next(iter(kb.events(verb="buy"))).date == written - datetime.timedelta(value)
    assert kb.ask("How many coins does Ada have?", text=f"Ada has {words} coins.").answers == [str(value)]
    assert ws.keep(load_phrase_reader).read(f"Ada sells {words} coins on Sept 5")[:2] == ("Ada", "sell")


def test_a_date(kb):
    kb.ingest([{"text": "Acme bought the mill on Sept 5. It bought the farm on Sept 7.", "date": "2024-09-10"}])
    assert [row.date.day for row in kb.events(verb="buy")] == [5, 7]
    assert kb.ask("What did Acme buy on Sept 5?").answers == ["the mill"]
    story = "On Sept 7 Ada went to the port. On Sept 5 Ada went to the mill."
    assert kb.ask("Where is Ada?", text=story).answers == ["the port"]


@pytest.mark.parametrize("text", ["Bo denied that Ada bought the lamp.", "Ada failed to buy the lamp."])
def test_a_negation(kb, text):
    kb.ingest([text])
    assert kb.ask("Who bought the lamp?").answers == kb.ask("Who bought the lamp?", text=text).answers == []


@pytest.mark.parametrize("text", ["Ada didn't buy the lamp.", "Ada has never bought the lamp."])
def test_a_plain_negation(kb, text):
    kb.ingest([text])
    assert kb.ask("Did Ada buy the lamp?").answers == kb.ask("Did Ada buy the lamp?", text=text).answers == ["no"]
    assert "did not happen" in kb.predict(text).note


@pytest.mark.parametrize("claim", ["falsely claimed", "claimed"])
def test_a_claim_in_a_story_is_no_fact(kb, claim):
    assert kb.ask("Was Ada in Bath?", text=f"Ada {claim} that she was in Bath.").answers != ["yes"]


def test_stems_keep_unrelated_words_apart(ws):
    stem = Stemmer(ws.keep(load_wordnet)).stem
    assert (stem("news") != stem("new"), stem("million") != stem("mill")) == (True, True)
    assert (stem("bought"), stem("mln"), stem("organised")) == (stem("buying"), stem("million"), stem("organizes"))
