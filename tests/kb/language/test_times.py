from datetime import date

import pytest

from kb.language.questions.periods import find_period
from kb.language.text.dates import resolve
from kb.language.text.times import find_times, read_time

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
        ("twenty-two days ago", False, "2024-02-14", None),
        ("three days back", False, "2024-03-04", None),
        ("a fortnight ago", False, "2024-02-22", None),
        ("two days from now", True, "2024-03-09", None),
        ("the day before yesterday", False, "2024-03-05", None),
        ("the day after tomorrow", True, "2024-03-09", None),
        ("the 4th of this month", False, "2024-03-04", None),
        ("the twenty-first of last month", False, "2024-02-21", None),
        ("the 28th", False, "2024-02-28", None),
        ("the 9th day of April, 2021", False, "2021-04-09", None),
        ("Tuesday, March 5", False, "2024-03-05", None),
        ("two months ago", False, "2024-01-01", "2024-01-31"),
        ("three years ago", False, "2021-01-01", "2021-12-31"),
        ("earlier this month", False, "2024-03-01", "2024-03-31"),
        ("last summer", False, "2023-06-01", "2023-08-31"),
        ("last winter", False, "2023-12-01", "2024-02-29"),
        ("the spring of 2020", False, "2020-03-01", "2020-05-31"),
        ("January nineteen ninety-seven", False, "1997-01-01", "1997-01-31"),
        ("1986", False, "1986-01-01", "1986-12-31"),
    ],
)
def test_periods(phrase, ahead, first, last):
    assert tuple(map(str, resolve(read_time(phrase), THURSDAY, ahead)[:2])) == (first, last or first)


@pytest.mark.parametrize(
    "phrase, written",
    [
        ("February 30", THURSDAY),
        ("three years", THURSDAY),
        ("the next day", THURSDAY),
        ("1600 GMT", THURSDAY),
        ("a few days ago", THURSDAY),
        ("a year earlier", THURSDAY),
        ("the last year", THURSDAY),
        ("the third quarter of 2020", THURSDAY),
        ("999999999 years ago", THURSDAY),
        ("Tuesday", None),
        ("March 5", None),
        ("yesterday", date.min),
    ],
)
def test_what_names_no_day_gives_none(phrase, written):
    assert resolve(read_time(phrase), written) is None


@pytest.mark.parametrize(
    "text, day, precision",
    [
        ("Acme bought the mill last Tuesday.", date(2024, 3, 5), "day"),
        ("Acme will buy the mill on Monday.", date(2024, 3, 11), "day"),
        ("Acme bought the mill on March 5, 1987.", date(1987, 3, 5), "day"),
        ("Acme bought the mill on Sept 5.", date(2023, 9, 5), "day"),
        ("Acme bought the mill twenty-two days ago.", date(2024, 2, 14), "day"),
        ("Acme bought the mill three days back.", date(2024, 3, 4), "day"),
        ("Acme bought the mill the day before yesterday.", date(2024, 3, 5), "day"),
        ("Acme will buy the mill the day after tomorrow.", date(2024, 3, 9), "day"),
        ("Acme bought the mill on the 4th of this month.", date(2024, 3, 4), "day"),
        ("Acme bought the mill on the ninth of last month.", date(2024, 2, 9), "day"),
        ("On the 9th day of April, 2021, Acme bought the mill.", date(2021, 4, 9), "day"),
        ("Acme bought the mill on 5 May 2020.", date(2020, 5, 5), "day"),
        ("Acme bought the mill in January.", date(2024, 1, 1), "month"),
        ("Acme bought the mill in May last year.", date(2023, 5, 1), "month"),
        ("Acme bought the mill in March.", date(2024, 3, 1), "month"),
        ("Acme bought the mill two years ago.", date(2022, 1, 1), "year"),
        ("Acme bought the mill in 2019.", date(2019, 1, 1), "year"),
        ("On Tuesday 1500 workers bought the mill.", date(2024, 3, 5), "day"),
        ("Northwind said on Monday it will buy the mill.", None, "day"),
        ("Acme bought the mill with April.", None, "day"),
    ],
)
def test_an_event_takes_its_own_date(event_of, text, day, precision):
    event = event_of("buy", text)
    assert (event.date, event.precision) == (day, precision)


@pytest.mark.parametrize("name", ["Jan", "May", "April", "April Jones"])
def test_a_person_is_no_month(event_of, name):
    assert event_of("hire", f"Acme hired {name} on Monday.").object.entity == name
    assert event_of("buy", f"{name} bought the mill.").date is None
    assert not list(find_times(f"Bo gave {name} 3 pens after {name} came to {name}'s farm."))
    assert find_period(f"What did Bo buy after {name} left?") is None
