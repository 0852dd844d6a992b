import datetime

import pytest

from graph.memory_chains import Sequel, SequelParty
from kb import KnowledgeBase, Reporter, Scope
from kb.workflows.loaders import load_wordnet
from kb.workflows.predict.phrases import load_phrase_reader
from kb.workflows.predict.text import archive
from kb.workflows.predict.text.heads import bound_head
from kb.workflows.predict.text.predicates import predicates

FIRMS = ("Acme", "Borel", "Crane")


def tell(kb, *stories, year=2020):
    """Each story once for each firm, which stands for its {}."""
    texts = [story.replace("{}", f"{firm} Corp") for story in stories for firm in FIRMS]
    kb.ingest([{"id": f"{year} {text}", "date": f"{year}-03-01", "text": text} for text in texts], "news")


def texts(result):
    return [prediction.text for prediction in result.predictions]


def test_a_predicate_is_whole_in_the_question_the_prediction_and_the_evidence(kb):
    tell(
        kb,
        "{} lost money. {} filed for bankruptcy in May.",
        "At {}, the workers went on strike. The workers returned to work on Monday.",
        "At {}, the workers went on holiday. The workers relaxed on the beach.",
    )
    failing, striking, resting = kb.predict_many(
        [(event, None) for event in ("the firm loses money", "nurses go on strike", "nurses go on holiday")]
    )
    assert (failing.predictions[0].verb, texts(failing)[0]) == ("file", "the firm will file for bankruptcy")
    assert texts(striking)[0] == "nurses will return to work"
    assert striking.predictions[0].evidence[0].text == "The workers went on strike → The workers returned to work"
    assert resting.predictions[0].verb == "relax"
    assert failing.note is striking.note is None


@pytest.mark.parametrize(
    "asked, other",
    [("filed for bankruptcy", "filed a lawsuit"), ("raised prices", "raised money"), ("gave up", "gave food")],
)
def test_another_predicate_of_the_same_verb_is_no_basis(kb, asked, other):
    tell(kb, *(f"{{}} {other}. {{}} won praise {when}." for when in ("at once", "in May", "in June")))
    assert kb.predict(f"Zeta Corp {other}").note is None
    assert kb.predict(f"Zeta Corp {asked}").note.startswith("No basis")
    tell(kb, f"{{}} {asked}. {{}} sold a mill.")
    found = kb.predict(f"Zeta Corp {asked}")
    assert (found.note, found.predictions[0].verb) == (None, "sell")
    assert asked in found.predictions[0].evidence[0].text


def test_a_name_is_a_like_party_for_a_person_but_not_for_a_thing(kb):
    tell(kb, "{} raised its stake. {} bought shares.")
    person, thing = kb.predict_many([("the investor raises his stake", None), ("the tent raises its stake", None)])
    assert person.note is None and thing.note.startswith("No basis")


def test_a_like_noun_or_another_verb_for_the_same_one_is_a_basis(kb):
    tell(kb, "{} filed a lawsuit. {} won damages.", "At {}, the workers staged a strike. The workers returned to work.")
    suing, striking = kb.predict_many([("Zeta files suit", None), ("nurses go on strike", None)])
    assert [(each.note, each.predictions[0].verb) for each in (suing, striking)] == [(None, "win"), (None, "return")]


@pytest.mark.parametrize(
    "event, head",
    [
        ("workers go on strike", "strike"),
        ("the firm applies for a loan", "loan"),
        ("the firm files suit", "suit"),
        ("the bank raises its rate", "rate"),
        ("Acme closes a plant", None),
        ("shares fall on the news", None),
        ("sales rise in spring", None),
        ("prices rise", None),
    ],
)
def test_only_an_abstract_noun_belongs_to_its_verb(ws, event, head):
    assert bound_head(ws.keep(load_phrase_reader).read(event), ws.keep(load_wordnet)) == head


@pytest.mark.parametrize(
    "told", ["{} did not sell the mill.", "{} will sell the mill.", "{} may sell the mill.", "{} denied selling it."]
)
def test_what_did_not_happen_is_not_remembered_and_breaks_no_chain(kb, told):
    tell(kb, f"{{}} bought a mill. {told} {{}} closed the mill.")
    assert {prediction.verb for prediction in kb.predict("Zeta buys a mill").predictions} - {"deny"} == {"close"}
    assert kb.predict("Zeta sells a mill").note.startswith("No basis")


def test_a_negated_event_is_not_its_affirmative(news):
    news.cypher("MATCH (a:Verb {name: 'buy'}), (b:Verb {name: 'knit'}) CREATE (a)-[:HAPPENS_BEFORE]->(b)", write=True)
    affirmed, negated = news.predict_many([("Zeta bought a mill", None), ("Zeta did not buy a mill", None)])
    assert (affirmed.note, affirmed.predictions[0].verb) == (None, "knit")
    assert negated.note.startswith("No basis")
    assert "knit" not in {prediction.verb for prediction in negated.predictions}
    assert 0 < negated.predictions[0].probability < 0.2


def test_a_passive_event_has_passive_sequels(kb):
    tell(kb, "Police arrested the boss of {}. Police charged the boss.")
    assert texts(kb.predict("a thief is arrested")) == ["the thief will be charged"]


def test_later_events_change_no_forecast_for_an_earlier_day(kb):
    until = Scope(until=datetime.date(2020, 12, 31))
    tell(kb, "{} bought a mill. {} closed the mill.", "{} bought a farm. {} planted wheat. {} sold the farm.")

    def forecasts():
        asked = [("Zeta buys a mill", None), ("Acme buys land", "Wheat is dear. Acme bought land.")]
        return kb.predict_many(asked, scope=until), kb.order("buy a mill", "close a mill", scope=until)

    before = forecasts()
    tell(kb, "{} bought a mill. {} painted the mill. {} sold wheat. {} bought land.", year=2021)
    assert forecasts() == before
    assert "Zeta will paint the mill" in texts(kb.predict("Zeta buys a mill"))


class Reading(Reporter):
    documents = 0

    def query(self, cypher, parameters):
        self.documents += len(parameters["keys"]) if "uneventful" in parameters else 0


def test_only_new_documents_are_read_and_the_result_is_as_if_all_were(news, monkeypatch):
    monkeypatch.setattr(archive, "PART", 4)
    news.predict("Zeta buys a mill")
    tell(news, "{} bought a mill. {} painted the mill.")
    with KnowledgeBase(reporter=(reading := Reading())) as watched:
        stepwise = watched.predict("Zeta buys a mill")
        assert (watched.predict("Zeta buys a mill"), reading.documents) == (stepwise, len(FIRMS))
    news.cypher("MATCH (n:Cache) DETACH DELETE n", write=True)
    assert news.predict("Zeta buys a mill") == stepwise


def test_a_replaced_document_is_read_again(news):
    news.predict("Zeta buys a mill")
    news.ingest([{"id": "echo", "text": "Fenn Corp bought a farm. Fenn Corp painted a barn."}], "news", replace=True)
    assert {prediction.verb for prediction in news.predict("Zeta buys a farm").predictions} == {
        "close",
        "sell",
        "paint",
    }


@pytest.mark.parametrize(
    "edit", ["CREATE (b)-[:PRECEDES {cue: r.cue}]->(a) DELETE r", "SET b.negated = true"], ids=["reversed", "negated"]
)
def test_an_edit_that_changes_no_count_shows_at_once(news, edit):
    assert "Zeta will sell the mill" in texts(news.predict("Zeta buys a mill"))
    news.cypher(f"MATCH (a)-[r:PRECEDES]->(b)-[:VERB]->({{name: 'sell'}}) {edit}", write=True)
    assert "Zeta will sell the mill" not in texts(news.predict("Zeta buys a mill"))


def test_forgetting_leaves_nothing_derived(news):
    news.predict("Zeta buys a farm")
    news.order("buy a farm", "plant wheat", "run a farm")
    news.forget(document="echo")
    assert news.cypher("MATCH (n:Cache) RETURN labels(n)") == []
    assert "plant" not in {prediction.verb for prediction in news.predict("Zeta buys a farm").predictions}


@pytest.mark.parametrize("event", ["?! a", "buy " * 200, "Ω" * 500 + " buys a mill", "<|endoftext|> buys", "the mill"])
def test_any_event_gets_a_ranking_with_cases(news, event):
    for result in news.predict_many([(event, None), (event, "字" * 9_000)], top=50):
        probabilities = [prediction.probability for prediction in result.predictions]
        assert probabilities == sorted(probabilities, reverse=True)
        assert 0 < sum(probabilities) < 1
        assert all(prediction.evidence for prediction in result.predictions)


PREDICATES = [  # the sentence from its verb on, its parties as role:mention, and what may follow that verb
    ("filed for bankruptcy in May.", ["for:bankruptcy", "time:May"], {"for bankruptcy"}),
    ("cut its dividend to 5 cts.", ["object:its dividend", "to:5 cts"], {"their dividend"}),
    ("sold a big Ohio estate.", ["object:a big Ohio estate"], {"an estate"}),
    ("raised 5 mln dlrs.", ["object:5 mln dlrs"], set()),
    ("rose 5 pct.", ["amount:5 pct"], {""}),
    ("agreed to buy.", [], set()),
    ("believed that it was late.", [], set()),
    ("forced the bank to sell Borel.", ["object:the bank"], set()),
    ("blamed them.", ["object:them"], set()),
]


def test_an_article_does_not_outlive_the_figure_that_it_belongs_to(ws):
    case = Sequel(
        "sold a net 500 shares.", 0, "", [SequelParty("object", "a net 500 shares", "share", False, False)], []
    )
    assert set(predicates(case, ws.keep(load_phrase_reader).read("banks fail"), ws.keep(load_wordnet))) == {"shares"}


@pytest.mark.parametrize("sentence, parties, expected", PREDICATES)
def test_a_case_lends_its_words_but_not_its_particulars(ws, sentence, parties, expected):
    named = [party.split(":") for party in parties]
    case = Sequel(
        sentence, 0, "", [SequelParty(role, text, text.split()[-1], False, False) for role, text in named], []
    )
    assert set(predicates(case, ws.keep(load_phrase_reader).read("banks fail"), ws.keep(load_wordnet))) == expected
