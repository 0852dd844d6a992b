"""Invented news, seeded, for trials that must not need a corpus."""

import random

_FIRMS = ["Acme Corp", "ACME", "Borealis Ltd", "Cobalt Mining Inc", "Delta Freight Co", "Elmwood Bank", "Fjord Oil"]
_THINGS = ["a mill", "two ships", "a copper mine", "its brewery", "5,000 shares", "the pipeline", "a warehouse"]
_SENTENCES = [
    "{a} bought {thing} from {b} on Tuesday.",
    "{a} said it plans to sell {thing} to {b}.",
    "After {a} closed {thing}, the company cut {number} jobs.",
    "{a} did not acquire {b}.",
    "{a} raised its dividend by {number} pct and then opened {thing}.",
    "Harbor Steel Corp <HSC> denied that it sued {a}.",
]


def news(count: int, seed: int = 0, sentences: int = 4) -> list[dict[str, str]]:
    chance = random.Random(seed)

    def sentence() -> str:
        a, b = chance.sample(_FIRMS, 2)
        return chance.choice(_SENTENCES).format(a=a, b=b, thing=chance.choice(_THINGS), number=chance.randrange(2, 999))

    return [
        {
            "id": f"{seed}-{number}",
            "date": f"2024-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}",
            "text": " ".join(sentence() for _ in range(sentences)),
        }
        for number in range(count)
    ]


def moves(stories: int, seed: int = 0) -> str:
    """Examples in bAbI's format: crates that are sent to depots."""
    chance, lines = random.Random(seed), []
    for _ in range(stories):
        places = {}
        for number in range(1, 5):
            crate, depot = (
                chance.choice(["apples", "bolts", "cables"]),
                chance.choice(["Leeds", "Oslo", "Porto", "Riga"]),
            )
            places[crate] = depot
            lines.append(f"{number} {crate} sent to {depot}.")
        crate = chance.choice(sorted(places))
        lines.append(f"5 where are {crate}?\t{places[crate]}")
    return "\n".join(lines) + "\n"
