"""Times, from a text to an answer. Each text is a source of its own."""

import pytest

from kb import KnowledgeBase, Scope
from kb.results import to_plain


@pytest.fixture(scope="module")
def base():
    with KnowledgeBase() as kb:
        yield kb


def ask(base, phrase, question, written="2024-03-20"):
    source = f"{phrase} {written}"
    base.ingest([{"text": f"Kilbane Ltd sold the Rook wharf {phrase}.", "date": written}], source)
    return base.ask(question, scope=Scope(source))


@pytest.mark.parametrize(
    "phrase, shown",
    [
        ("on the 4th of this month", "the 4th of this month (2024-03-04)"),
        ("three days back", "three days back (2024-03-17)"),
        ("twenty-two days ago", "twenty-two days ago (2024-02-27)"),
        ("the day before yesterday", "the day before yesterday (2024-03-18)"),
        ("on Sept 5", "Sept 5 (2023-09-05)"),
        ("last week", "last week (2024-03-11 to 2024-03-17)"),
        ("last month", "last month (2024-02)"),
        ("two years ago", "two years ago (2022)"),
    ],
)
def test_when_is_as_exact_as_the_text(base, phrase, shown):
    assert ask(base, phrase, "When did Kilbane sell the Rook wharf?").answers == [shown]


@pytest.mark.parametrize(
    "phrase, period, answered",
    [
        ("on the 9th day of April, 2021", "on 9 April 2021", True),
        ("on Sept 5", "on the fifth of September", True),
        ("on December 15", "between November and February", True),
        ("on March 15", "between November and February", False),
        ("last month", "in February", True),
        ("last week", "in March", True),
        ("in February", "on 1 February", False),
        ("last year", "in January", False),
        ("last week", "on 11 March", False),
    ],
)
def test_a_period_must_hold_the_whole_of_a_date(base, phrase, period, answered):
    assert bool(ask(base, phrase, f"What did Kilbane sell {period}?").answers) is answered


@pytest.mark.parametrize(
    "written, date, precision", [("2024-03-20", "2024-03-20", "day"), ("2024-03", "2024-03-01", "month"), (None,) * 3]
)
def test_evidence_says_how_exact_its_date_is(base, written, date, precision):
    (evidence,) = to_plain(ask(base, "to Acme", "What did Kilbane sell?", written).evidence)
    assert (evidence["date"], evidence["precision"]) == (date, precision)


@pytest.mark.parametrize(
    "story, question, answer",
    [
        ("On March 20th Ada went to the mill. On April 2nd Ada went to the port.", "Where is Ada?", "port"),
        ("On 2 April Ada went to the port. On the 20th of March Ada went to the mill.", "Where is Ada?", "port"),
        ("On Dec. 30 Ada went to the mill. On Jan 2 Ada went to the port.", "Where is Ada?", "port"),
        ("On Sept 5 Ada went to the mill. On Oct 5 she went to the port.", "Where was Ada on 5 September?", "mill"),
        ("Ada went to the mill on Sept 5.", "When did Ada go to the mill?", "Sept 5"),
        ("Ada gave Jan 3 pens. May went to the mill.", "Who has the pens?", "Jan"),
        ("Ada gave April 3 pens. May went to the mill.", "Who went to the mill?", "May"),
    ],
)
def test_a_story_reads_the_same_dates(base, story, question, answer):
    assert answer in base.ask(question, text=story).answers[0]
