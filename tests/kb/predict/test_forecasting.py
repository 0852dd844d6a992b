import datetime

import pytest

from kb import Scope
from kb.workflows.predict import ask_sequence
from kb.workflows.predict.forecasting import forecast
from kb.workflows.predict.memories import STEPS
from kb.workflows.predict.recall import with_recall
from reasoning.precedence import UNEVENTFUL

NEWS = Scope(source="news")
UNTIL_2020 = Scope(until=datetime.date(2020, 12, 31))


def chances(result):
    return {prediction.verb: prediction.probability for prediction in result.predictions}


def test_news_predicts_the_actors_next_verb_with_its_cases(news):
    result = news.predict("Zeta buy mill")
    assert list(chances(result))[:2] == ["close", "sell"]
    assert sum(chances(result).values()) < 1
    best = result.predictions[0]
    assert best.text == "Zeta will close the mill"
    assert {item.document for item in best.evidence} == {"Acme-2020", "Borel-2020", "Crane-2020"}
    assert not chances(result).keys() & {"buy", "purchase", "acquire", *UNEVENTFUL}


def test_a_backtest_equals_never_having_seen_the_future(news):
    backtest = chances(news.predict("Zeta buy mill", scope=UNTIL_2020))
    for document in ("Dorn-2021", "Elgin-2021", "echo"):
        news.forget(document=document)
    assert backtest == pytest.approx(chances(news.predict("Zeta buy mill", scope=NEWS)))
    assert list(backtest) == ["close"]


def test_fitting_changes_only_the_cache_and_a_deleted_edge_stays_deleted(news, stored):
    assert "sell" in chances(news.predict("Zeta buy mill", scope=NEWS))
    news.cypher("MATCH ()-[r:PRECEDES]->()-[:VERB]->({name: 'sell'}) DELETE r", write=True)
    before = stored()
    assert "sell" not in chances(news.predict("Zeta buy mill", scope=NEWS))
    assert stored() == before


def test_a_users_edges_add_and_remove_predictions(news):
    news.predict("Zeta buy mill")
    for relation, verb in (("HAPPENS_BEFORE", "yodel"), ("NOT_BEFORE", "close")):
        query = f"MATCH (a:Verb {{name: 'buy'}}), (b:Verb {{name: '{verb}'}}) CREATE (a)-[:{relation}]->(b)"
        news.cypher(query, write=True)
    found = chances(news.predict("Zeta buy mill"))
    assert next(iter(found)) == "yodel"
    assert "close" not in found


def test_the_rules_carry_a_relation_along_entailment(kb):
    kb.ingest_wordnet()
    kb.cypher(
        "MATCH (a:Verb {name: 'yodel'}), (b:Verb {name: 'knit'}) CREATE (a)-[:HAPPENS_BEFORE]->(b), "
        "(:Verb {name: 'yodel loudly'})-[:ENTAILS]->(a), (:Verb {name: 'knit fast'})-[:ENTAILS]->(b)",
        write=True,
    )
    assert {"knit", "knit fast"} <= chances(kb.predict("Ann yodels", top=200)).keys()  # rule (II)
    kb.cypher("MATCH (a:Verb {name: 'whistle'}), (b:Verb {name: 'yodel'}) CREATE (a)-[:ENTAILS]->(b)", write=True)
    assert "knit" in chances(kb.predict("Ann whistles", top=200))  # rule (I)


def test_a_log_uses_the_steps_so_far_however_they_are_joined(orders):
    for glue in ("\n", ", ", " -> "):
        for start, expected in (("Web order", "Charge card"), ("Phone order", "Invoice")):
            context = glue.join([start, "Check stock", "Check credit"])
            assert orders.predict("check credit", context).predictions[0].text == expected


def test_a_log_may_repeat_a_step_and_its_probabilities_are_its_frequencies(orders):
    found = {p.text: p.probability for p in orders.predict("Send reminder").predictions}
    assert found == pytest.approx({"Close order": 0.7, "Send reminder": 0.3}, abs=0.12)


def test_a_new_step_borrows_from_similar_ones(errands):
    assert errands.predict("look at the menu").predictions[0].verb == "order"


def test_no_basis_is_said(kb, remember):
    assert "no sequence or event yet" in kb.predict("zxqv blorp").note
    remember({"a": ["wash", "rinse"]})
    far, unreadable = kb.predict_many([("the glacier calves", None), ("...", "text")])
    assert far.predictions == unreadable.predictions == []
    assert far.note.startswith("No basis")
    assert unreadable.note


QUESTIONS = [
    ("What happens after I order food?", "eat the meal"),
    ("what usually comes before paying the bill", "eat the meal"),
    ("After you wake up, what happens next?", "Shower."),
]


def test_questions_about_what_happens_are_predictions(errands, ws):
    for question, expected in QUESTIONS:
        answer = errands.ask(question)
        assert (answer.origin, answer.answers[0]) == ("prediction", expected)
    assert ask_sequence(ws, "What happened after Acme bought the mill?", Scope()) is None


def test_what_comes_before_an_event_in_the_news(news):
    answer = news.ask("What happens before a company closes a mill?", scope=NEWS)
    assert answer.answers[0] == "the company bought a mill"
    assert "bought a mill → " in answer.evidence[0].text


def test_the_evaluations_beat_a_bigram_and_store_nothing(orders, stored):
    orders.predict("Invoice")
    before = stored(), orders.cypher("MATCH (n:Cache) RETURN count(n)")
    bigram, alone, with_context = (row[1] for row in orders.evaluate("next").tables[0].rows)
    assert bigram <= alone < with_context - 10
    *_, accuracy, error = orders.evaluate("order", source="orders").tables[0].rows[0]
    assert accuracy > 90
    assert error < 0.08
    assert (stored(), orders.cypher("MATCH (n:Cache) RETURN count(n)")) == before


def test_a_fit_that_is_replaced_midway_is_made_again(errands, ws):
    expected = errands.predict("order food")
    attempts = []

    def interrupted(recall):
        STEPS.fit(recall)
        if not attempts:
            errands.cypher("MATCH (n:Fit|Cell) DETACH DELETE n", write=True)
        attempts.append(recall)
        return forecast(recall, [("order food", None)], 10)

    assert (with_recall(ws, Scope(), interrupted), len(attempts)) == ([expected], 2)
