import datetime

import pytest

from kb.language.questions.periods import find_period
from kb.language.text.dates import Days


@pytest.mark.parametrize(
    ("text", "inside", "outside"),
    [
        ("in March", "1987-03-31", "1987-04-01"),
        ("in March 2024", "2024-03-01", "2023-03-01"),
        ("on March 6", "1987-03-06", "1987-03-07"),
        ("on 6th of March, 1987", "1987-03-06", "1988-03-06"),
        ("on 2024-03-05", "2024-03-05", "2024-03-06"),
        ("on Sept 5", "2024-09-05", "2024-09-06"),
        ("on the ninth day of April, 2021", "2021-04-09", "2021-04-01"),
        ("between November and February", "2024-01-15", "2024-03-01"),
        ("between November and February 2024", "2023-12-15", "2024-12-15"),
        ("from December 20, 2023 to January 5", "2024-01-02", "2023-01-02"),
        ("between 2019 and 2021", "2020-01-02", "2022-01-02"),
        ("since 2023", "2023-01-01", "2022-12-31"),
        ("after May 2020", "2020-06-01", "2020-05-31"),
        ("before 2020", "2019-12-31", "2020-01-01"),
        ("until June 2020", "2020-06-30", "2020-07-01"),
        ("between March and May 2020", "2020-05-31", "2019-04-01"),
    ],
)
def test_a_period_covers_its_days(text, inside, outside):
    period = find_period(f"What did Acme buy {text}?")
    assert period.covers(Days.around(datetime.date.fromisoformat(inside), "day"))
    assert period.covers(Days.around(datetime.date.fromisoformat(outside), "day")) is False


@pytest.mark.parametrize(
    "text, covered", [("on 1 March", None), ("in March", True), ("in 2024", True), ("in May", False)]
)
def test_a_month_is_covered_only_whole(text, covered):
    assert find_period(text).covers(Days.around(datetime.date(2024, 3, 1), "month")) is covered


@pytest.mark.parametrize("text", ["in Marchmont", "in 1986/87", "in 300 shops", "Who may buy Bolt"])
def test_other_words_are_no_period(text):
    assert find_period(text) is None
