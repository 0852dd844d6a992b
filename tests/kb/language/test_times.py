from datetime import date

import pytest

from kb.language.text.times import resolve_period

THURSDAY = date(2024, 3, 7)


@pytest.mark.parametrize(
    "phrase, ahead, first, last",
    [
        ("yesterday", False, "2024-03-06", None),
        ("Tuesday", False, "2024-03-05", None),
        ("Tuesday", True, "2024-03-12", None),
        ("Thursday", False, "2024-03-07", None),
        ("last Thursday", False, "2024-02-29", None),
        ("next Thursday", True, "2024-03-14", None),
        ("Tuesday of last week", False, "2024-02-27", None),
        ("two weeks ago", False, "2024-02-22", None),
        ("December 5", False, "2023-12-05", None),
        ("January 5", True, "2025-01-05", None),
        ("Sept. 10, 2002", False, "2002-09-10", None),
        ("3rd of March 2021", False, "2021-03-03", None),
        ("June eight", True, "2024-06-08", None),
        ("2021-05-04", False, "2021-05-04", None),
        ("February", False, "2024-02-01", "2024-02-29"),
        ("last March", False, "2023-03-01", "2023-03-31"),
        ("May last year", False, "2023-05-01", "2023-05-31"),
        ("last week", False, "2024-02-26", "2024-03-03"),
        ("next year", True, "2025-01-01", "2025-12-31"),
        ("1986", False, "1986-01-01", "1986-12-31"),
    ],
)
def test_periods(phrase, ahead, first, last):
    assert tuple(map(str, resolve_period(phrase, THURSDAY, ahead))) == (first, last or first)


@pytest.mark.parametrize(
    "phrase, written",
    [
        ("February 30", THURSDAY),
        ("three years", THURSDAY),
        ("Tuesday", None),
        ("March 5", None),
        ("yesterday", date.min),
    ],
)
def test_what_names_no_day_gives_none(phrase, written):
    assert resolve_period(phrase, written, ahead=False) is None


@pytest.mark.parametrize(
    "text, day",
    [
        ("Acme bought the mill last Tuesday.", date(2024, 3, 5)),
        ("Acme will buy the mill on Monday.", date(2024, 3, 11)),
        ("Acme bought the mill on March 5, 1987.", date(1987, 3, 5)),
        ("Acme bought the mill in January.", date(2024, 1, 1)),
        ("Acme bought the mill in March.", None),
        ("Northwind said on Monday it will buy the mill.", None),
    ],
)
def test_an_event_takes_its_own_date(event_of, text, day):
    assert event_of("buy", text).date == day
