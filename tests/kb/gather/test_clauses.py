import pytest

from graph.search import events_of
from kb.workflows.gather.clauses import clause_of, load_inflector, together

CASES = [  # a text, the verb of its last such event, and that event's clause
    ("Oren Vask resigned as mayor on Tuesday, citing ill health.", "resign", "Oren Vask resigned as mayor"),
    ("Oren Vask spoke. He has also resigned as mayor.", "resign", "Oren Vask resigned as mayor"),
    ("Oren Vask, who resigned as mayor last week, is ill.", "resign", "Oren Vask resigned as mayor"),
    ("Acme plans to buy Bolt for 12 million dollars.", "buy", "Acme plans to buy Bolt for 12 million dollars"),
    ("Acme said it would close the mill next year.", "close", "Acme will close the mill"),
    ("Acme will close the mill in 2031.", "close", "Acme will close the mill in 2031"),
    ("Acme will buy Bolt if regulators agree.", "buy", "Acme may buy Bolt"),
    ("Analysts believe that Acme bought Bolt.", "buy", "Acme may have bought Bolt"),
    ("Acme didn't buy Bolt.", "buy", "Acme did not buy Bolt"),
    ("Acme won't buy Bolt.", "buy", "Acme will not buy Bolt"),
    ("Acme bought no shares in Bolt.", "buy", "Acme bought no shares in Bolt"),
    ("Acme failed to buy Bolt.", "buy", "Acme failed to buy Bolt"),
    ("Acme left without paying Bolt.", "pay", "Acme did not pay Bolt"),
    ("Acme denied buying Bolt.", "buy", "Acme denied buying Bolt"),
    ("Acme denied that it bought Bolt.", "buy", "Reports that Acme bought Bolt were denied"),
    ("Acme allegedly bribed the mayor.", "bribe", "Acme allegedly bribed the mayor"),
    ("Critics claimed that Acme stole the design.", "steal", "Acme reportedly stole the design"),
    ("Oren Vask has been arrested by police in Leeds.", "arrest", "Oren Vask was arrested by police in Leeds"),
    ("The mill, which Acme bought from Bolt, burned.", "buy", "Acme bought the mill from Bolt"),
    ("Acme shrank after selling the mill.", "sell", "Acme sold the mill"),
    ("Prices rose after Acme's acquisition of Bolt.", "acquire", "Acme acquired Bolt"),
    ("Prices rose after the arrest of Oren Vask.", "arrest", "Oren Vask was arrested"),
    ("Acme took over Bolt in a deal that stunned traders.", "take over", "Acme took over Bolt in a deal"),
    ("Ida Marsh and Oren Vask founded Acme.", "found", "Ida Marsh and Oren Vask founded Acme"),
    ("Acme sold the mill and the farm.", "sell", "Acme sold the mill and the farm"),
    ("Acme chairman Oren Vask left.", "be", "Oren Vask is Acme chairman"),
    ("(Oren Vask has pleaded guilty.)", "plead", "Oren Vask pleaded guilty"),
    ("A court delayed Oren Vask 's trial.", "delay", "A court delayed Oren Vask's trial"),
    ("He sued Acme.", "sue", "Acme was sued"),
]


def test_each_event_becomes_a_clause_that_stands_alone(kb, ws):
    kb.ingest([{"id": at, "date": "2024-03-07", "text": text} for at, (text, _, _) in enumerate(CASES)])
    sentences = [row["id"] for row in kb.cypher("MATCH (s:Sentence) RETURN elementId(s) AS id")]
    stated = {(int(each.passage.report.name), each.verb): each for each in together(events_of(ws.graph, sentences))}
    clauses = [clause_of(stated[at, verb], ws.keep(load_inflector)) for at, (_, verb, _) in enumerate(CASES)]
    assert [clause.text for clause in clauses] == [text for _, _, text in CASES]
    assert all(clause.clear for clause in clauses)


def test_a_clause_that_points_outside_itself_is_not_clear(kb, ws):
    kb.ingest(["He resigned.", "Acme rejected this.", "Acme thanked us."])
    sentences = [row["id"] for row in kb.cypher("MATCH (s:Sentence) RETURN elementId(s) AS id")]
    assert [clause_of(each, ws.keep(load_inflector)).clear for each in events_of(ws.graph, sentences)] == [False] * 3


@pytest.mark.parametrize(
    "forms",
    ["buy bought bought", "go went gone", "win won won", "begin began begun", "swing swung swung", "run ran run",
     "quit quit quit", "show showed shown", "try tried tried", "stop stopped stopped", "work worked worked",
     "welcome welcomed welcomed"],
)  # fmt: skip
def test_past_forms(ws, forms):
    verb, verbs = forms.split()[0], ws.keep(load_inflector)
    assert [verb, verbs.past(verb), verbs.participle(verb)] == forms.split()
