"""The archive as a whole: when it is empty, edited, or large."""

from graph.settings import Settings
from kb import Scope
from kb.workflows.ask.tools import Tools
from kb.workflows.failures import Failure


def test_an_empty_archive_says_how_to_fill_it(kb):
    answer = kb.ask("Who bought Bolt?")
    assert answer.answers == []
    assert "kb ingest" in answer.note


def test_edits_to_the_graph_show_in_the_next_answer(kb):
    kb.ingest(["Acme gazumped Bolt."])
    assert kb.ask("Who outwitted Bolt?").answers == []
    link = "MATCH (:Event)-[:VERB]->(a), (b:Verb {name: 'outwit'}) CREATE (a)-[:ENTAILS]->(b)"
    kb.cypher(link, write=True)
    assert kb.ask("Who outwitted Bolt?").answers == ["Acme"]
    kb.cypher("MATCH (e:Event) SET e.negated = true", write=True)
    assert kb.ask("Who outwitted Bolt?").answers == []


def test_lists_counts_and_scopes_reach_past_the_best_search_hits(kb):
    names = [
        f"{first}{second} Corp" for first in ("Bel", "Cor", "Dun", "Fen", "Gar", "Har") for second in "abcdefghijkl"
    ]
    kb.ingest(
        {"text": f"Acme bought {name}.", "desk": name, "date": f"{1950 + i}-01-01"} for i, name in enumerate(names)
    )
    assert kb.ask("How many companies did Acme buy?").answers == [str(len(names))]
    assert kb.ask("Which companies did Acme buy?").answers == names[::-1]
    assert kb.ask("What did Acme buy?").answers == names[::-1]
    assert kb.ask("What did Acme buy in 1950?").answers == names[:1]
    assert kb.ask("What did Acme buy?", scope=Scope(fields={"desk": names[3]})).answers == [names[3]]


def test_without_the_models_the_graph_still_answers_and_a_note_says_what_is_missing(kb, ws, tmp_path, monkeypatch):
    kb.ingest(["Acme bought Bolt because it wanted the patents."])
    kb.ask("Who bought Bolt?")
    ws.keep(Tools)._loaded.clear()
    monkeypatch.setattr(ws, "settings", Settings(tmp_path))
    monkeypatch.setenv("KB_CACHE", str(tmp_path))
    Failure(ws, "reader", 60).record()
    why = kb.ask("Why did Acme buy Bolt?")
    assert (why.answers, "could not be downloaded" in why.note) == ([], True)
    assert kb.ask("What did Acme buy?").answers == ["Bolt"]


def test_a_rambling_question_is_still_a_question(kb):
    kb.ingest(["Acme bought Bolt for its patents."])
    assert kb.ask(f"{'It was all about Bolt and the patents. ' * 30}Who bought Bolt?").answers == ["Acme"]
