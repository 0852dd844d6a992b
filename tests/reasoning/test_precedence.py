import datetime

import pytest

from reasoning.events import Event, Mention
from reasoning.precedence import actor_links


def event(subject, verb, day=None, nominal=False):
    mention = subject and Mention(subject, subject, 0, 1, subject, subject, True)
    return Event(0, 0, verb, mention, None, date=day and datetime.date(2020, 1, day), nominal=nominal)


CASES = {
    "one actor": ([event("a", "buy"), event("a", "sell"), event("a", "fail")], [(0, 1, "actor"), (1, 2, "actor")]),
    "two actors": ([event("a", "buy"), event("b", "sue"), event("a", "sell")], [(0, 2, "actor")]),
    "reporting verb": ([event("a", "buy"), event("a", "say"), event("a", "sell")], [(0, 2, "actor")]),
    "no subject": ([event(None, "buy"), event(None, "sell")], []),
    "a noun": ([event("a", "buy", nominal=True), event("a", "sell")], []),
    "dates against the text": ([event("a", "sell", 9), event("a", "buy", 2)], [(1, 0, "date")]),
    "one date": ([event("a", "sell", 9), event("a", "buy")], [(0, 1, "actor")]),
}


@pytest.mark.parametrize("events, links", CASES.values(), ids=CASES)
def test_an_actors_events_are_linked_in_order(events, links):
    assert actor_links(events) == links
