"""The English reader, from a story and a question to the answer. An empty answer is "unknown"."""

import json
import random
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.language.stories.effects.applying import apply
from kb.workflows.tell import consult_text

DATA = Path(__file__).parents[4] / "benchmarks" / "data"

LANTERN = "Ingrid carried the lantern down to the cellar. She left it there and climbed to the loft."
RING = "Noor put the ring in a tin and took the tin to the attic. Then she gave it to Wim."
PLAN = "The lab is north of the hall. Go east from the lab and you are in the vault."
SIZES = "The crate is bigger than the safe. The tin fits inside the safe."
ROTA = "On Monday Ada was at the mill. On Wednesday she drove to the port. She had been at the farm on Tuesday."
RULES = "Anyone who has a badge can enter the lab. Everyone else waits in the foyer. Ola has a badge. Pim does not."

PARCELS = "Parcels over 20 kg go by truck. All other parcels go by van. The red parcel weighs {} kg."
STAMPS = "Anyone with at least 3 stamps can enter. Bo has 2 stamps. Cy has 3 stamps."
LONG_DAY = "After a long and tiring afternoon of sorting the old letters, the bills and the faded photographs of winter"

CASES = [
    ("Ada went into the house. She went to the kitchen.", "Is Ada in the house?", []),
    ("Ada went to London.", "Is Ada in England?", []),
    ("Ada went to the office.", "Is Ada in London?", []),
    ("Ada went to Paris.", "Is Ada in Rome?", ["no"]),
    ("The key is in the drawer.", "Is the key in the kitchen?", []),
    (
        "The mill is 10 km north of the farm. The inn lies 2 km south of the mill.",
        "Is the inn north of the farm?",
        ["yes"],
    ),
    ("The mill is north of the farm. The inn is 2 km south of the mill.", "Is the inn north of the farm?", []),
    (PARCELS.format(25), "Does the red parcel go by truck?", ["yes"]),
    (PARCELS.format(25), "Does the red parcel go by van?", []),
    (PARCELS.format(5), "Does the red parcel go by truck?", []),
    (PARCELS.format(5), "Does the red parcel go by van?", ["yes"]),
    (STAMPS, "Can Bo enter?", []),
    (STAMPS, "Can Cy enter?", ["yes"]),
    ("Anyone who is over 18 can enter. Cy is 30 years old.", "Can Cy enter?", ["yes"]),
    ("Anyone who is over 18 can enter. Bo is 12.", "Can Bo enter?", []),
    ("Ada had six pens. She lost all but one.", "How many pens does Ada have?", ["1"]),
    ("Ada went to the mill. Bo went to the inn.", "Where did Ada go after the mill?", []),
    (
        f"Ada went to the kitchen. {LONG_DAY}, she finally walked slowly out to the garden.",
        "Where is Ada?",
        ["the garden"],
    ),
    (LANTERN, "Where is the lantern?", ["the cellar"]),
    (LANTERN, "Where was Ingrid before the loft?", ["the cellar"]),
    (LANTERN, "Is Ingrid in the cellar?", ["no"]),
    (LANTERN, "What is Ingrid carrying?", ["nothing"]),
    (LANTERN, "Who carried the lantern?", ["Ingrid"]),
    (LANTERN, "Where is Bo?", []),
    (LANTERN, "Who lit the lantern?", []),
    (LANTERN, "Where will Ingrid go?", []),
    (RING, "Who has the ring?", ["Wim"]),
    (RING, "Who received the tin?", ["Wim"]),
    (RING, "Who had the tin before Wim?", ["Noor"]),
    (RING, "What is in the tin?", ["the ring"]),
    ("Noor put the ring in a tin and took the tin to the attic.", "Where is the ring?", ["the tin, in the attic"]),
    ("Ada lent Bo a saw.", "Who did Bo borrow the saw from?", ["Ada"]),
    ("Ada had six pens. She gave two to Bo and bought three more.", "How many pens does Ada have?", ["7"]),
    ("There were ten people on the bus. Three got off.", "How many people are on the bus?", ["7"]),
    ("Ada took a map and a torch. She dropped the map.", "How many things is Ada carrying?", ["1"]),
    ("Ada bought some pens.", "How many pens does Ada have?", []),
    ("The cat is either in the shed or under the car.", "Is the cat in the shed?", ["maybe"]),
    ("The cat is either in the shed or the barn. It isn't in the barn.", "Where is the cat?", ["the shed"]),
    ("Ada is no longer in the hall.", "Is Ada in the hall?", ["no"]),
    ("Ada is no longer in the hall.", "Is Ada in the yard?", []),
    ("Ada plans to go to the mill.", "Where is Ada?", []),
    ("Ada and Bo went to the inn. Afterwards they rode to the ford.", "Where is Bo?", ["the ford"]),
    ("Mr. Eze met Mrs. Lund. She walked to the bank.", "Where is Mr. Eze?", []),
    (ROTA, "Where was Ada before the port?", ["the farm"]),
    (ROTA, "Where is Ada?", ["the port"]),
    (ROTA, "Where was Ada on Tuesday?", ["the farm"]),
    (ROTA, "When did Ada drive to the port?", ["On Wednesday"]),
    (PLAN, "How do I get from the hall to the vault?", ["north", "east"]),
    (PLAN, "What is the lab north of?", ["the hall"]),
    (PLAN, "Is the vault west of the hall?", ["no"]),
    (SIZES, "Does the tin fit in the crate?", ["yes"]),
    (SIZES, "Which is the smallest?", ["the tin"]),
    ("Ada is taller than Bo. Cy is taller than Bo.", "Who is the tallest?", []),
    ("The box of nails fits inside the bin. The box is bigger than the bin.", "Does the box fit in the bin?", ["no"]),
    ("Geese are afraid of oxen. Oxen are afraid of geese. Will is a goose.", "What is will afraid of?", ["ox"]),
    ("Rose is a seal. Rose is teal. Mark is a seal.", "What color is Mark?", ["teal"]),
    (RULES, "Can Ola enter the lab?", ["yes"]),
    (RULES, "Where does Pim wait?", ["the foyer"]),
    ("Only members can vote. Ada is a member, but Bo isn't.", "Is Bo a member?", ["no"]),
    ("Ada was cold. She went to the barn.", "Why did Ada go to the barn?", ["cold"]),
    ("Ada drove to town to buy a belt.", "Why did Ada drive to town?", ["to buy a belt"]),
    ("It is in Ely, Minn., The mill is old. Ada went to the inn.", "What is in the inn?", ["Ada"]),
    ("Ada took the apple. It said it was in talks in Ely. Ada went to the inn.", "Where is the apple?", ["the inn"]),
    ("The pump was repaired by Marta.", "Who repaired the pump?", ["Marta"]),
    ("The neighbours have not complained.", "Have the neighbours complained?", ["no"]),
    ("Bo denied that Ada bought the lamp.", "Who bought the lamp?", []),
    ("Bo denied that Ada bought the lamp.", "Who has the lamp?", []),
    ("Ravi falsely claimed that he was in Bath.", "Was Ravi in Bath?", []),
    ("Bo alleged that Ada took the lamp.", "Who has the lamp?", []),
    ("Bo thinks the cat is in the shed.", "Is the cat in the shed?", ["maybe"]),
    ("Ada failed to buy the lamp.", "Who has the lamp?", []),
    ("Ada managed to buy the lamp.", "Who has the lamp?", ["Ada"]),
    ("Lena was on shift but claims she never left. The bag contained £500.", "What was in the bag?", ["£500"]),
    ("Ravi was arrested and taken to Mill Road station.", "Where is Ravi?", ["Mill Road station"]),
    ("I interviewed Ravi's sister, Nina.", "Who is Ravi's sister?", ["Nina"]),
    ("The key is outside of the box.", "Is the key in the box?", ["no"]),
    ("Joshua met Ruth. She went to the garden.", "Who went to the garden?", ["Ruth"]),
    ("Ruth met Joshua. He went to the garden.", "Who went to the garden?", ["Joshua"]),
    ("Mark went to the inn. Ruth went to the mill. Then he went to the ford.", "Where is Ruth?", ["the ford"]),
    ("Ravi, the cook, went to the mill.", "Where is Ravi?", ["the mill"]),
    ("If Bo goes to the mill, Cy takes the key.", "Who has the key?", []),
    ("In the box is a key.", "Where is the key?", ["the box"]),
    ("Ada had a pen. She swapped it with Bo for a cup.", "Who has the pen?", ["Bo"]),
    ("Kwan ran to Bay 6.", "Where is Kwan?", ["Bay 6"]),
    ("Rose is a seal. Rose is small. Mark is a seal.", "What size is Mark?", ["small"]),
    ("Ada had a ring. She offered it to Bo.", "Who has the ring?", ["Ada"]),
    ("Ada had a cup. She presented Bo with the cup.", "Who has the cup?", ["Bo"]),
    ("Ada gave Bo a map. He keeps it in a sock.", "Who has the map?", ["Bo"]),
    ("The atlas has a red dot. Bo took it to the loft.", "Where is the atlas?", ["the loft"]),
    ("Ada had six eggs in her basket. Bo gave her one more.", "How many eggs does Ada have?", ["7"]),
    ("Nine crows sat on the wall. Four flew off.", "How many crows are on the wall?", ["5"]),
    ("The tank had five eels until one was sold.", "How many eels are in the tank?", ["4"]),
    ("The tin held ten buns. Ada saw two on the floor.", "How many buns are in the tin?", []),
    ("The lift was empty. Ada and Bo stepped in. Bo got out.", "Who is in the lift?", ["Ada"]),
    ("Ada came with a map, a cup and a pear. She ate the pear.", "What has Ada got?", ["the map", "the cup"]),
    ("Ada left the room carrying a cup.", "Who has the cup?", ["Ada"]),
    ("Ada called at the bank, then the inn, then the mill.", "Where was Ada before the mill?", ["the inn"]),
    ("We toured the mill after the farm.", "Where were they before the mill?", ["the farm"]),
    ("Bo and I were at the inn. We walked to the ford.", "Where is Bo?", ["the ford"]),
    ("Ada left on Monday. Bo left two days later.", "On what day did Bo leave?", ["Wednesday"]),
    (f"{PLAN} Ada walked from the hall to the vault.", "Which directions did Ada take?", ["north", "east"]),
    ("We grew beans. Ada's is taller than Bo's.", "Is Bo's bean taller than Ada's?", ["no"]),
    ("Ely is a larger town than Rye.", "Is Rye larger than Ely?", ["no"]),
    ("The fair will be held at either the mill or the farm.", "Will the fair be at the mill?", ["maybe"]),
    ("Ada wrote a letter. Nobody signed it.", "Did Ada sign the letter?", ["no"]),
    ("Everyone signed the card except Bo.", "Who did not sign the card?", ["Bo"]),
    ("Anyone who has a badge gets a bun. Ola has a badge.", "Who gets a bun?", ["Ola"]),
    ("Fay went to Paris.", "Where is Fay?", ["Paris"]),
    ("Fay went to Queen Street.", "Where is Fay?", ["Queen Street"]),
    ("Fay flew to Prince Edward Island.", "Where is Fay?", ["Prince Edward Island"]),
    ("Fay is in St. Louis.", "Where is Fay?", ["St. Louis"]),
    ("Fay went to Mrs. Hill.", "Where is Fay?", []),
    ("May bought a lamp.", "Who has the lamp?", ["May"]),
    ("May quickly buys a lamp.", "Who has the lamp?", ["May"]),
    ("May Smith bought a lamp.", "Who has the lamp?", ["May Smith"]),
    ("May will buy a lamp.", "Who will buy a lamp?", ["May"]),
    ("At 5 May bought a lamp.", "Who has the lamp?", ["May"]),
    ("Bo waited until June came.", "Who came?", ["June"]),
    ("On 5 May Bo bought a lamp.", "When did Bo buy the lamp?", ["On 5 May"]),
    ("Will goes to Rome.", "Where is Will?", ["Rome"]),
    ("Bo wrote the minutes.", "What did Bo write?", ["the minutes"]),
    ("Bo wrote the minutes later.", "What did Bo write?", ["the minutes"]),
    ("Bo sent the minutes back.", "What did Bo send?", ["the minutes"]),
    ("Bo is going to go to the mill.", "Where is Bo?", []),
    ("Bo is going to buy a lamp.", "Who has the lamp?", []),
    ("Bo is going to buy a lamp.", "What will Bo buy?", ["the lamp"]),
    ("Bo is going to buy a lamp.", "What is Bo going to buy?", ["the lamp"]),
    ("Bo will go to the mill.", "Where is Bo going to go?", ["the mill"]),
    ("Bo was going to buy a lamp.", "Who has the lamp?", []),
    ("Bo is going to school.", "Where is Bo going?", ["school"]),
    ("Bo took the lamp.", "Tell me who has the lamp", ["Bo"]),
    ("Bo took the lamp.", "Who's got the lamp?", ["Bo"]),
    ("Ada had ten eggs. She used half of them.", "How many eggs does Ada have?", []),
]


@pytest.mark.parametrize(("story", "question", "expected"), CASES, ids=[case[1] for case in CASES])
def test_answers(ask, story, question, expected):
    assert ask(story, question) == expected


@pytest.mark.parametrize(
    "question",
    [
        "Who bought Acme?",
        "Where is Acme based?",
        "What did Acme sell?",
        "How many shares does Acme have?",
        "When did the Fed meet?",
        "Did Acme buy the mill?",
        "Why did prices rise?",
        "What happens after a takeover?",
        "Who is the chairman of Acme?",
        "Which company went to court?",
    ],
)
def test_a_question_about_something_else_is_unknown(ask, question):
    story = "I met Bo on Monday. He bought six shares and sold a lamp because he was poor. He went to the mill."
    assert ask(story, question) == []


def test_the_judge_seldom_overrules_a_right_answer(offline):
    cases = [case for case in CASES if case[2]]
    answers = offline.ask_many((question, story) for story, question, _ in cases)
    missed = [(case, answer.answers) for case, answer in zip(cases, answers, strict=True) if answer.answers != case[2]]
    assert len(missed) <= 0.05 * len(cases), missed


def test_an_answer_lists_the_sentences_on_its_path_and_no_others(offline):
    story = "Ada took the key. Bo went to the mill. Ada went to the attic. It rained."
    evidence = offline.ask("Where is the key?", text=story).evidence
    assert [each.text for each in evidence] == ["Ada took the key.", "Ada went to the attic."]


@pytest.mark.parametrize("question", ["Where will Bo go?", "Where is Bo going to go?", "Where's Bo going to go?"])
def test_a_next_move_is_left_to_expectations(offline, question):
    assert list(consult_text(offline._ws, question, "Bo is hungry.").motives) == ["hungry"]


def test_what_cannot_be_read_gets_a_note(offline):
    assert "Cannot read" in offline.ask("Barley moon", text=LANTERN).note
    assert "empty" in offline.ask("Where is Ada?", text=" \n").note


def test_a_throwaway_story_starts_no_server(offline):
    assert offline.ask("Where is Ingrid?", text=LANTERN).answers == ["the loft"]
    assert "graph" not in vars(offline._ws)


def test_a_story_that_continues_or_departs_from_the_last_is_read_right(ask):
    assert ask("Ada went to the inn.", "Where is Ada?") == ["the inn"]
    assert ask("Ada went to the inn. She rode to the ford.", "Where is Ada?") == ["the ford"]
    assert ask("Ada went to the inn.", "Where is Ada?") == ["the inn"]


WORDS = sorted(
    {word for case in CASES for word in re.findall(r"'s|\w+|\S", f"{case[0]} {case[1]} (three) : ; of - 3rd")}
)
JUMBLES = st.lists(st.sampled_from(WORDS), max_size=25).map(" ".join)


@given(JUMBLES | st.text(max_size=40), JUMBLES | st.text(max_size=20))
def test_any_text_gets_an_answer_or_unknown(offline, story, question):
    answer = offline.ask(question, text=f"{RING} {story}")
    assert answer.evidence or not answer.answers


@pytest.mark.parametrize("run", ["thousand ", "in ", "Ada and ", "Ada's ", "box of "])
def test_a_long_run_of_one_word_is_read(ask, run):
    assert ask(f"All {run * 400}left. Bo went to the inn.", "Where is Bo?") == ["the inn"]


def test_a_sentence_that_cannot_be_read_is_only_kept_as_text(offline, monkeypatch):
    def apply_but_for_sneezes(scene, *rest):
        return [][0] if scene.verb == "sneeze" else apply(scene, *rest)

    monkeypatch.setattr("kb.language.stories.reader.apply", apply_but_for_sneezes)
    assert consult_text(offline._ws, "Where is Bo?", "Ada sneezed. Bo went to the inn.").answer.answers == ["the inn"]


def test_unrelated_prose_between_the_sentences_changes_nothing(ask):
    lines = (DATA / "stories-rules.jsonl").read_text(encoding="utf-8").splitlines()
    prose = [json.loads(line)["story"] for line in random.Random(0).sample(lines, 30)]
    told = ["Quirin fetched the astrolabe.", "Quirin went to the orangery.", "Quirin dropped the astrolabe."]
    story = " ".join(f"{sentence} {' '.join(prose[at::3])}" for at, sentence in enumerate(told))
    assert ask(story, "Where is the astrolabe?") == ["the orangery"]


@pytest.mark.parametrize(
    "story, question",
    [
        ("Ada is in the house.", "Is Ada in the kitchen?"),
        ("Ada had six pens. She gave half to Bo.", "How many pens does Ada have?"),
        (PARCELS.format(5), "Does the red parcel go by truck?"),
    ],
)
def test_what_the_story_leaves_open_is_not_guessed_from_its_words(offline, story, question):
    assert offline.ask(question, text=story).answers == []
