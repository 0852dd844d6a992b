import datetime

import pytest

from kb.language.questions.periods import find_period


@pytest.mark.parametrize(
    ("text", "inside", "outside"),
    [
        ("in March", "1987-03-31", "1987-04-01"),
        ("in March 2024", "2024-03-01", "2023-03-01"),
        ("on March 6", "1987-03-06", "1987-03-07"),
        ("on 6th of March, 1987", "1987-03-06", "1988-03-06"),
        ("on 2024-03-05", "2024-03-05", "2024-03-06"),
        ("since 2023", "2023-01-01", "2022-12-31"),
        ("after May 2020", "2020-06-01", "2020-05-31"),
        ("before 2020", "2019-12-31", "2020-01-01"),
        ("until June 2020", "2020-06-30", "2020-07-01"),
        ("between March and May 2020", "2020-05-31", "2019-04-01"),
    ],
)
def test_a_period_covers_its_days(text, inside, outside):
    period = find_period(f"What did Acme buy {text}?")
    assert period.covers(datetime.date.fromisoformat(inside))
    assert not period.covers(datetime.date.fromisoformat(outside))


@pytest.mark.parametrize("text", ["in Marchmont", "in 1986/87", "in 300 shops", "Who may buy Bolt"])
def test_other_words_are_no_period(text):
    assert find_period(text) is None
