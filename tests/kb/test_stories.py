"""Stories in Neo4j."""

import itertools
import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.fingerprint import fingerprint
from graph import stories as stored_stories
from graph.steady import steady
from graph.stories import StoryWriter, load_story
from kb.workflows import tell as stories
from reasoning.errors import InputError, LimitError, NotFoundError
from reasoning.limits import DOCUMENT_CHARACTERS, SENTENCE_CHARACTERS
from reasoning.world.model import World

NIGHT = "Ingrid carried the lantern down to the cellar."
LINES = (Path(__file__).parents[2] / "benchmarks" / "data" / "stories-rules.jsonl").read_text(encoding="utf-8")
EXAMPLES = [json.loads(line) for line in LINES.splitlines()]
NAMES = (f"story {number}" for number in itertools.count())


def test_tell_says_what_it_understood_and_ask_cites_it(kb, ws):
    told = stories.tell(ws, f"{NIGHT} An owl hooted.", "night")
    assert [sentence.understood for sentence in told.sentences] == [
        ["the lantern -[held by]-> Ingrid", "Ingrid -[at]-> the cellar"],
        ["An owl hooted (subject: the owl)"],
    ]
    answer = kb.ask("Where is the lantern?", "night")
    assert answer.answers == ["the cellar"]
    assert [(each.text, each.document, len(each.nodes)) for each in answer.evidence] == [(NIGHT, "night", 3)]


@pytest.mark.parametrize(
    ("edit", "question", "expected"),
    [
        ("MATCH (t:Thing {name: 'the cellar'}) SET t.name = 'the crypt'", "Where is Ingrid?", ["the crypt"]),
        ("MATCH (t:Thing {name: 'the cellar'}) SET t.name = 'the crypt'", "Is Ingrid in the crypt?", ["yes"]),
        ("MATCH ()-[f:FACT {relation: 'held by'}]->() DELETE f", "Who has the lantern?", []),
        ("MATCH ()-[f:FACT {relation: 'at'}]->() SET f.until = 99", "Where is the lantern?", ["with Ingrid"]),
        ("MATCH ()-[f:FACT {relation: 'at'}]->() SET f.certainty = 0.4", "Is Ingrid in the cellar?", ["maybe"]),
        ("MATCH ()-[f:FACT {relation: 'at'}]->() SET f.negated = true", "Is Ingrid in the cellar?", ["no"]),
        (
            "MATCH (s:Story)-[:HAS]->(c:Thing {name: 'the cellar'}) "
            "CREATE (s)-[:HAS]->(:Thing {name: 'the inn'})<-[:FACT {relation: 'at'}]-(c)",
            "Where is Ingrid?",
            ["the cellar, in the inn"],
        ),
    ],
)
def test_an_edit_in_the_graph_changes_the_next_answer(kb, ws, edit, question, expected):
    stories.tell(ws, NIGHT, "night")
    assert kb.ask(question, "night").answers != expected
    kb.cypher(edit, write=True)
    assert kb.ask(question, "night").answers == expected
    stories.tell(ws, "Ingrid left the lantern and went to the yard.", "night")
    assert kb.ask("Where is Ingrid?", "night").answers == ["the yard"]


def test_a_pronoun_reaches_back_to_what_another_process_told(kb, ws):
    command = [sys.executable, "-c", "import cli; cli.main()", "tell", NIGHT, "--story", "night"]
    subprocess.run(command, check=True, capture_output=True, cwd=Path(__file__).parents[2])
    stories.tell(ws, "She gave it to Bo.", "night")
    assert kb.ask("Who gave Bo the lantern?", "night").answers == ["Ingrid"]


def test_a_fact_fades_unless_it_is_repeated(kb, ws):
    stories.tell(ws, "Ada is in the hall. Bo is in the yard.", "day", half_life=2)
    for text in ("It rained.", "Bo is in the yard.", "An owl hooted."):
        stories.tell(ws, text, "day")
    rows = kb.cypher("MATCH (t:Thing)-[f:FACT {relation: 'at'}]->() RETURN t.name AS name, f.certainty AS certainty")
    assert {row["name"]: row["certainty"] for row in rows} == pytest.approx({"Ada": 0.25, "Bo": 0.5**0.25})
    assert kb.ask("Is Ada in the hall?", "day").answers == ["maybe"]
    assert kb.ask("Is Bo in the yard?", "day").answers == ["yes"]
    faded = kb.ask("Where is Ada?", "day")
    assert (faded.answers, faded.note) == (["the hall"], "Its certainty is only 0.25.")


def test_nothing_fades_by_default(kb, ws):
    stories.tell(ws, "Ada is in the hall. " + "It rained. " * 50, "day")
    assert kb.ask("Is Ada in the hall?", "day").answers == ["yes"]


def test_a_tell_that_fails_midway_stores_nothing(kb, ws, monkeypatch):
    stories.tell(ws, NIGHT, "night")
    count = "MATCH (n) OPTIONAL MATCH (n)-[r]->() RETURN count(DISTINCT n) AS nodes, count(r) AS edges"
    before, save = kb.cypher(count), StoryWriter.save

    def interrupted(*arguments):
        save(*arguments)
        raise KeyboardInterrupt

    monkeypatch.setattr(StoryWriter, "save", interrupted)
    with pytest.raises(KeyboardInterrupt):
        stories.tell(ws, "She went to the yard.", "night")
    assert kb.cypher(count) == before
    assert kb.ask("Where is Ingrid?", "night").answers == ["the cellar"]


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"text": " \n"}, InputError, "nothing to tell"),
        ({"text": NIGHT, "story": " "}, InputError, "blank"),
        ({"text": NIGHT, "half_life": -1}, InputError, "half-life"),
        ({"text": NIGHT, "half_life": float("nan")}, InputError, "half-life"),
        ({"text": "So " * DOCUMENT_CHARACTERS}, LimitError, "The text"),
    ],
)
def test_a_bad_tell_is_refused(kb, ws, arguments, error, message):
    with pytest.raises(error, match=message):
        stories.tell(ws, **arguments)
    assert not stories.story_exists(ws, None)


def test_a_sentence_too_long_to_read_is_kept_as_text(kb, ws):
    endless = "Then " + "Bo sang and " * SENTENCE_CHARACTERS + "slept."
    text = f"{NIGHT} {endless} Ingrid went to the yard."
    told = stories.tell(ws, text, "night").sentences
    assert [(bool(each.understood), each.note) for each in told] == [(1, None), (0, stories.TOO_LONG), (1, None)]
    assert kb.cypher("MATCH (n:Line {position: 1}) RETURN n.name AS text") == [{"text": endless}]
    for where in ({"story": "night"}, {"text": text}):
        assert kb.ask("Where is the lantern?", **where).answers == ["the yard"]
        assert kb.ask("Did Bo dance?", **where).answers == []


def test_a_long_story_is_told_and_forgotten_in_parts_as_a_short_one_is_whole(kb, monkeypatch):
    text = f"Ingrid is cold. {NIGHT} She left it there. Bo took it. Bo went to the inn. He went to the mill."
    whole = kb.tell(text, "night"), fingerprint(kb)
    kb.forget(story="night")
    monkeypatch.setattr(stories, "PART_CHARACTERS", 50)
    for limit in ("LONG_PARTS", "BATCH_ROWS"):
        monkeypatch.setattr(stored_stories, limit, 3)
    assert (kb.tell(text, "night"), fingerprint(kb)) == whole
    kb.forget(story="night")
    assert not fingerprint(kb)


def test_an_unknown_story_is_named_with_those_there_are(kb, ws):
    stories.tell(ws, NIGHT, "night")
    with pytest.raises(NotFoundError, match=r"no story called 'nite'.*'night'"):
        kb.ask("Where is Ingrid?", "nite")


def test_stories_are_kept_apart_from_each_other_and_the_archive(kb, ws):
    stories.tell(ws, NIGHT, "night")
    stories.tell(ws, "Ingrid went to the beach.")
    assert kb.ask("Where is Ingrid?", "night").answers == ["the cellar"]
    assert kb.ask("Where is Ingrid?").answers == ["the beach"]
    assert kb.cypher("MATCH (n:Event|Entity|Sentence) RETURN n") == []


def test_questions_that_arrive_together_see_one_state_of_the_story(kb, ws):
    stories.tell(ws, NIGHT, "night")
    with steady():
        assert kb.ask("Where is Ingrid?", "night").answers == ["the cellar"]
        kb.cypher("MATCH ()-[f:FACT {relation: 'at'}]->() DELETE f", write=True)
        assert kb.ask("Where is the lantern?", "night").answers == ["the cellar"]
    assert kb.ask("Where is the lantern?", "night").answers == ["with Ingrid"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [("Is it here?", True), ("where is Ada", True), ("When she left it rained", False), ("Who knew.", False)],
)
def test_the_prompt_tells_questions_from_statements(line, expected):
    assert stories.is_question(line) is expected


def state(world):
    facts = [
        (f.subject, f.relation, f.object, f.since, f.until, f.negated, f.quantity, f.sentences) for f in world.facts
    ]
    return facts, {key: (thing.name, thing.tags) for key, thing in world.things.items()}, world.focus


@settings(max_examples=12)
@given(st.lists(st.sampled_from(EXAMPLES), min_size=1, max_size=2), st.integers(1, 4))
def test_a_story_stored_in_pieces_agrees_with_a_throwaway_one(kb, ws, examples, size):
    """Each tell loads the story afresh, as another process would."""
    name, text = next(NAMES), " ".join(example["story"] for example in examples)
    reader, world = stories._reader(ws, None), World()
    sentences = reader.split(text)
    reader.read(world, sentences)
    for at in range(0, len(sentences), size):
        stories.tell(ws, " ".join(sentences[at : at + size]), name)
    assert state(load_story(ws.graph, name).world) == state(world)
    for question in (each["question"] for example in examples for each in example["questions"]):
        stored, throwaway = kb.ask(question, name), kb.ask(question, text=text)
        assert stored.answers == throwaway.answers
        assert [each.text for each in stored.evidence] == [each.text for each in throwaway.evidence]
