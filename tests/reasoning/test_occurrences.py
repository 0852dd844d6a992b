import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasoning.gathering.amounts import Amount
from reasoning.gathering.occurrences import Account, Party, When, merge


def day(number):
    return When(date := datetime.date(2024, 1, 1) + datetime.timedelta(number), date, str(date))


def account(reported, status="done", thing="Bolt", happened=None, price=None, sentence=0):
    parties = {"subject": Party("Acme", "acme", "Acme"), "object": Party(thing, thing.lower(), thing * thing.istitle())}
    parties |= {"for": Party(str(price), "", amount=Amount("money", price, "USD"))} if price else {}
    return Account(
        "buy", parties, status, happened and day(happened), day(reported), (str(reported), sentence, 0), None
    )


@pytest.mark.parametrize(
    ("statuses", "latest"),
    [
        (["planned", "done"], "done"),
        (["planned", "called off"], "called off"),
        (["planned", "possible"], "planned"),
        (["denied", "done"], "done"),
        (["done", "denied"], "disputed"),
        (["done", "planned"], "done"),
    ],
)
def test_an_occurrence_has_its_latest_status(statuses, latest):
    [found] = merge(account(60 * at, status) for at, status in enumerate(statuses))
    assert found.status == latest


def test_what_can_recur_is_one_only_when_its_days_agree():
    assert len(merge([account(1, thing="oil"), account(3, thing="oil")])) == 1
    assert len(merge([account(1, thing="oil"), account(40, thing="oil")])) == 2
    assert len(merge([account(2, thing="oil"), account(40, thing="oil", happened=1)])) == 1
    assert len(merge([account(5, happened=1), account(6, happened=4)])) == 2


def test_a_later_figure_revises_an_earlier_one():
    [found] = merge([account(9, price=7), account(1, price=5), account(20)])
    assert (found.parties["for"].text, found.when) == ("7", day(1))


@pytest.mark.parametrize(
    ("percent", "status", "rows"), [(20, "planned", 1), (20, "done", 2), (51, "planned", 1), (51, "done", 1)]
)
@pytest.mark.parametrize("reported", [1, 30])
def test_only_a_minority_stake_that_was_bought_stands_apart_from_a_bid(percent, status, rows, reported):
    part = Party(f"{percent} pct of Bolt", "bolt", "Bolt", amount=Amount("percent", percent, "%"), part=True)
    other = account(reported, status, sentence=1)
    assert len(merge([account(1, "planned"), other._replace(parties={**other.parties, "object": part})])) == rows


ACCOUNTS = st.builds(
    account,
    st.integers(0, 30),
    st.sampled_from(["done", "planned", "denied"]),
    st.sampled_from(["Bolt", "Cog", "oil"]),
    st.none() | st.integers(1, 4),
    st.none() | st.integers(1, 3),
    st.integers(0, 3),
)


@given(st.lists(ACCOUNTS, max_size=12, unique_by=lambda each: each.place), st.randoms())
def test_each_account_is_in_one_occurrence_whatever_their_order(accounts, chance):
    found, again = merge(accounts), merge(chance.sample(accounts, len(accounts)))
    assert [each.accounts for each in found] == [each.accounts for each in again]
    assert sorted(a.place for each in found for a in each.accounts) == sorted(each.place for each in accounts)
    assert all(len({a.parties["object"].key for a in each.accounts}) == 1 for each in found)
