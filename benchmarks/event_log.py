"""Write a simulated event log of an order process as CSV, for `kb eval next`.

    python benchmarks/event_log.py [CASES] > orders.csv

It has what real logs have: choices, steps that run in either order, loops, and a choice that depends on an earlier one.
"""

import datetime
import random
import sys
from collections.abc import Iterator


def case(chance: random.Random) -> Iterator[str]:
    online = chance.random() < 0.6
    yield "Web order" if online else "Phone order"
    yield from chance.sample(["Check stock", "Check credit"], 2)
    if chance.random() < 0.15:
        yield "Reject order"
        return
    yield "Charge card" if chance.random() < (0.9 if online else 0.2) else "Invoice"
    yield "Pack goods"
    while chance.random() < 0.2:
        yield "Repack goods"
    yield "Ship goods"
    while chance.random() < 0.3:
        yield "Send reminder"
    yield "Close order"


def rows(cases: int) -> Iterator[str]:
    chance = random.Random(0)
    yield "case,activity,time"
    for number in range(cases):
        start = datetime.datetime(2024, 1, 1) + datetime.timedelta(hours=number)
        for hour, activity in enumerate(case(chance)):
            yield f"order-{number},{activity},{start + datetime.timedelta(hours=hour):%Y-%m-%dT%H:%M}"


if __name__ == "__main__":
    print("\n".join(rows(int(sys.argv[1]) if len(sys.argv) > 1 else 2_000)))
