"""Any wording, the reader's part, confidence and explanations, as a user meets them."""

import json
import subprocess
import sys

import pytest

from kb import InputError, KnowledgeBase, Scope
from kb.views import text
from kb.views.terminal import print_lines
from kb.workflows.ask.reasons import reason_start

REPORTS = [
    {
        "title": "Storm floods Harwick",
        "date": "2024-03-05",
        "text": "Sewage spilled into the river Teel on Monday. The spill has caused an outbreak of cholera downstream.",
    },
    {"text": "Orla Venn has led the Harwick Museum since 2011. She resigned on Friday after a row about funding."},
    {"text": "Tessaly Oil plans to file for bankruptcy."},
    {"text": "Tessaly Oil made its bankruptcy filing on Sunday in a federal court in Dayton."},
    {"title": "Kestrel Air cuts winter schedule", "text": "The carrier is dropping 4,000 flights in November."},
    {"text": "Tarnia suspended interest payments on its 68 billion dlrs of medium- and long-term debt on February 20."},
]
PICNIC = (
    "Milo woke up early because it was the day of the picnic. His mother had made three kinds of sandwiches. "
    "His favourite was peanut butter. At the park he named the biggest duck Waddles."
)


@pytest.fixture(scope="module")
def base():
    with KnowledgeBase() as kb:
        kb.ingest(REPORTS, "judging")
        yield kb


def ask(base, question, **options):
    return base.ask(question, scope=Scope("judging"), **options)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Sewage spilled into the Teel this week, causing which disease?", "cholera"),
        ("The head of the Harwick Museum has resigned. What was the row about?", "funding"),
        ("Tessaly Oil filed for bankruptcy in which city?", "Dayton"),
        ("Who resigned after a row about funding?", "Orla Venn"),
        ("How many flights is Kestrel Air dropping?", "4,000"),
        ("reason for Orla Venn's resignation", "funding"),
    ],
)
def test_any_wording_gets_its_answer_marked_in_the_evidence(base, question, expected):
    answer = ask(base, question)
    assert expected in answer.answers[0]
    assert 0.37 <= answer.confidence <= 1
    assert any(expected in each.text[start:end] for each in answer.evidence for start, end in each.marks)


@pytest.mark.parametrize(
    ("question", "expected"),
    [("What was the name of the biggest duck?", "Waddles"), ("Why did Milo wake early?", "picnic")],
)
def test_a_story_is_read_where_its_world_model_has_nothing(base, question, expected):
    answer = base.ask(question, text=PICNIC)
    assert (expected in answer.answers[0], answer.origin) == (True, "story")


def test_the_threshold_moves(base):
    question = "Tessaly Oil filed for bankruptcy in which city?"
    withheld = ask(base, question, min_confidence=1)
    assert (withheld.answers, withheld.confidence, "Dayton" in withheld.nearest[0].text) == ([], 0, True)
    assert ask(base, "Who designed the Harwick Museum?").answers == []
    assert 0 < ask(base, "Who designed the Harwick Museum?", min_confidence=0).confidence < 0.37
    with pytest.raises(InputError, match="between 0 and 1"):
        ask(base, question, min_confidence=35)


def test_an_explanation_lists_the_candidates_with_their_reasons(base):
    answer = ask(base, "Who resigned after a row about funding?", explain=True)
    assert (answer.candidates[0].answer, answer.candidates[0].confidence) == (answer.answers[0], answer.confidence)
    assert answer.candidates[0].reasons_for
    assert ask(base, "Who designed the Harwick Museum?", explain=True).candidates[0].reasons_against
    assert ask(base, "Who resigned?").candidates == []


def test_a_batch_gives_what_single_questions_do(base):
    asked = [("What did the spill cause?", None), ("What did Milo name the duck?", PICNIC), ("Who resigned?", None)] * 9
    assert base.ask_many(asked) == [base.ask(question, text=story) for question, story in asked[:3]] * 9


def test_a_terminal_shows_the_confidence_and_the_answers_words(base, capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.delenv("NO_COLOR", raising=False)
    print_lines(text.answer(ask(base, "Tessaly Oil filed for bankruptcy in which city?")))
    shown = capsys.readouterr().out
    assert "in \x1b[1;4mDayton\x1b[0m." in shown
    assert shown.splitlines()[-1].startswith("Confidence: ")


def test_no_neural_model_loads_where_the_world_model_is_sure():
    program = (
        "import json, sys, kb; answer = kb.KnowledgeBase().ask('Where is Ada?', text='Ada went to the inn.');"
        "print(json.dumps([answer.answers, 'kb.models.reader' in sys.modules]))"
    )
    assert json.loads(subprocess.check_output([sys.executable, "-c", program])) == [["the inn"], False]


GIFTS = (
    "Mary took the milk there. Mary gave the milk to Jeff. Jeff handed the milk to Bill. Bill went to the garden. "
    "Bill gave the milk to Mary. Fred moved to the kitchen. Mary passed the milk to Fred."
)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Who gave the milk?", "Mary"),
        ("Who did Mary give the milk to?", "Fred"),
        ("Who received the milk?", "Fred"),
        ("What did Bill give to Mary?", "the milk"),
    ],
)
def test_the_reader_does_not_overrule_the_latest_of_like_events(base, question, expected):
    answer = base.ask(question, text=GIFTS, explain=True)
    assert (answer.answers, [each.proposers for each in answer.candidates]) == ([expected], [["world"]])


@pytest.mark.parametrize(
    ("question", "expected"), [("Who received the can?", "Will"), ("What did Art give?", "the can")]
)
def test_an_answer_may_be_spelled_like_a_modal(base, question, expected):
    story = "Art took the can there. Will went to the barn. Art handed the can to Will."
    assert base.ask(question, text=story).answers == [expected]


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("It stopped paying on its [68 billion dlrs] of debt.", None),
        ("It stopped paying on [its 68 billion dlrs of long-term debt] in May.", None),
        ("It stopped paying on 68 billion dlrs of [medium- and long-term debt].", None),
        ("It stopped paying [on February 20].", None),
        ("It stopped paying [last week].", None),
        ("It stopped paying [the Bank of Tarn].", None),
        ("It shut because of [Hurricane Ida].", "because of Hurricane Ida"),
        ("It shut [due to Hurricane Ida].", "due to Hurricane Ida"),
        ("It shut owing to [$4 million of debts].", "owing to $4 million of debts"),
        ("It shut after [a loss of $4 million].", "a loss of $4 million"),
        ("It shut after [two fires].", "two fires"),
        ("It shut [to save $4 million].", "to save $4 million"),
    ],
)
def test_an_amount_a_date_or_a_name_alone_is_no_reason(sentence, reason):
    plain, end = sentence.replace("[", "").replace("]", ""), sentence.index("]") - 1
    start = reason_start(plain, sentence.index("["), end)
    assert (None if start is None else plain[start:end]) == reason


def test_why_is_unknown_where_the_report_gives_only_figures(base):
    assert ask(base, "Why did Tarnia suspend interest payments?").answers == []
