import json
from pathlib import Path

import pytest

from kb.workflows.learn import load_reader
from reasoning.errors import InputError, NotFoundError

DEPOTS = Path(__file__).parents[2] / "docs" / "examples" / "depots.txt"
TRIP = "The tanker drove to Dover. The tanker collected the diesel.\nThe tanker drove to Milton Keynes."
MEMORY = "MATCH (a:Attribute) OPTIONAL MATCH (a)-[r]->(b) RETURN a, r, b.name ORDER BY a.kind, a.name, b.name"


@pytest.fixture
def halves(tmp_path):
    """Two files, with the first few stories and the next few."""
    stories = ["1 " + text + "\n" for text in ("\n" + DEPOTS.read_text()).split("\n1 ")[1:]]
    for name, part in (("first", stories[:5]), ("second", stories[5:10])):
        (tmp_path / name).write_text("".join(part))
    return tmp_path / "first", tmp_path / "second"


def where(kb, story):
    return kb.ask("Where is the diesel?", text=story, reader="depots")


def test_the_worked_example(kb, run):
    printed = run("learn", DEPOTS, "--as", "depots").stdout
    assert '"the X drove to Y" moves X to Y' in printed
    assert "Held-out accuracy: 100.0%" in printed
    before = kb.cypher(MEMORY)

    line = json.dumps({"question": "Where is the diesel?", "story": TRIP})
    assert json.loads(run("ask", "--batch", "-", "--reader", "depots", input=line).stdout)["answers"] == [
        "Milton Keynes"
    ]
    kb.tell(TRIP, "monday", reader="depots")
    stored = kb.ask("Where is the diesel?", "monday")
    assert stored.answers == ["Milton Keynes"]
    assert [evidence.text for evidence in stored.evidence] == TRIP.replace("\n", " ").replace(". ", ".|").split("|")[1:]

    for story, answers in [
        (f"{TRIP} The barge sank.", ["Milton Keynes"]),
        (f"The tanker broke down. {TRIP}", ["Milton Keynes"]),
        (f"{TRIP} The tanker broke down.", []),
        ("The tanker drove to Dover. The tanker broke down. The tanker unloaded the diesel.", []),
    ]:
        answer = where(kb, story)
        assert answer.answers == answers
        assert "sank" in answer.note or "broke down" in answer.note
    assert "fits no template" in kb.ask("Who drives?", text=TRIP, reader="depots").note
    assert kb.cypher(MEMORY) == before


def test_an_edit_to_the_attribute_graph_shows_in_the_next_answer(kb, ws):
    kb.learn(DEPOTS, "depots")
    assert load_reader(ws, "depots") is load_reader(ws, "depots")
    collected = "MATCH (a:Attribute {name: 'the X collected the Y'}) "
    story = "The tanker drove to Dover. The tanker collected the diesel. The tanker drove to Hull."
    assert where(kb, story).answers == ["Hull"]
    kb.cypher(collected + "MATCH (a)-[r:ASSOCIATED]-() SET r.jaccard = 0.5", write=True)
    rival = "MATCH (b:Attribute {name: 'release(X, Y)'}) CREATE (b)-[:ASSOCIATED {jaccard: 1}]->(a)"
    kb.cypher(collected + rival, write=True)
    assert where(kb, story).answers == ["Dover"]
    kb.cypher("MATCH (b:Attribute {name: 'release(X, Y)'}) SET b.name = 'release(X, Z)'", write=True)
    assert where(kb, story).answers == []
    kb.cypher(collected + "MATCH (a)-[r:ASSOCIATED {jaccard: 1}]-() SET r.jaccard = 0", write=True)
    assert where(kb, story).answers == ["Hull"]


@pytest.mark.parametrize(
    "edit, answers",
    [
        ("SET r.jaccard = 0", []),
        ("DELETE r", []),
        ("SET meaning.name = 'no change'", []),
        ("MATCH (b {name: 'release(X, Y)'}) CREATE (b)-[:ASSOCIATED {jaccard: 2}]->(a)", ["Dover"]),
        ("SET a.checked = true, a:Checked CREATE (:Note)-[:ABOUT]->(a)", ["Milton Keynes"]),
    ],
)
def test_edits_outlive_more_learning(kb, halves, edit, answers):
    kb.learn(halves[0], "depots")
    kb.learn(halves[1], "depots")
    kb.cypher(f"MATCH (a {{name: 'the X collected the Y'}})-[r:ASSOCIATED]-(meaning) {edit}", write=True)
    additions = "MATCH (:Note)-[:ABOUT]->(a:Checked) RETURN a.name, a.checked"
    before = kb.cypher(additions)
    assert kb.learn(DEPOTS, "depots").added
    assert (where(kb, TRIP).answers, kb.cypher(additions)) == (answers, before)
    assert kb.ask("Where is the tanker?", text="The tanker drove to Hull.", reader="depots").answers == ["Hull"]


def test_a_template_that_was_reworded_stays_beside_the_learned_one(kb, halves):
    kb.learn(halves[0], "depots")
    kb.cypher("MATCH (a {name: 'the X drove to Y'}) SET a.name = 'the X sailed to Y'", write=True)
    kb.learn(DEPOTS, "depots")
    assert where(kb, f"{TRIP} The tanker sailed to Oslo.").answers == ["Oslo"]


def test_learning_goes_on_and_repeats_count_once(kb, halves):
    first, second = halves
    one = kb.learn(first, "depots")
    both = kb.learn(second, "depots")
    assert both.examples == one.examples + both.added > one.examples
    memory = kb.cypher(MEMORY)
    assert (kb.learn(first, "depots").added, kb.cypher(MEMORY)) == (0, memory)
    kb.forget(reader="depots")
    assert kb.cypher("MATCH (n:Reader|Attribute|Example) RETURN n") == []
    kb.learn(second, "depots")
    kb.learn(first, "depots")
    assert kb.cypher(MEMORY) == memory


def test_a_broken_file_leaves_the_reader_as_it_was(kb, halves):
    first, second = halves
    kb.learn(first, "depots")
    memory = kb.cypher(MEMORY)
    second.write_text(second.read_text() + "99 The van drove to York.\n")
    with pytest.raises(InputError, match=r"second:\d+: is numbered 99"):
        kb.learn(second, "depots")
    assert kb.cypher(MEMORY) == memory


def test_one_story_is_stored_with_no_accuracy_and_other_names_are_not_found(kb, tmp_path):
    (tmp_path / "one").write_text("1 Ida ran.\n2 Who ran?\tIda\n")
    assert kb.learn(tmp_path / "one", "tiny").accuracy is None
    assert kb.ask("Who ran?", text="Ida ran.", reader="tiny").answers == []
    with pytest.raises(NotFoundError, match="'tiny'"):
        where(kb, TRIP)
    with pytest.raises(InputError, match="blank"):
        kb.learn(tmp_path / "one", " ")
