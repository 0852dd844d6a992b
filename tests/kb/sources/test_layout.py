import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import invented
from kb.sources.layout import blocks

LONG = "Acme Corp said on Tuesday that it had bought the Alder paper mill from\nBorealis Ltd for 12 million dollars."

CASES = {
    "wrapped lines join": (LONG, [(LONG.replace("\n", " "), "prose")]),
    "a heading with no blank line": (
        f"Quarterly results\n{LONG}",
        [("Quarterly results", "heading"), (LONG.replace("\n", " "), "prose")],
    ),
    "an underlined heading": ("Results\n=======\nIt grew.", [("Results", "heading"), ("It grew.", "prose")]),
    "a list": (
        "It bought:\n- a mill\n- two ships from\n  Borealis\n",
        [("It bought:", "prose"), ("a mill", "prose"), ("two ships from Borealis", "prose")],
    ),
    "notes, one a line": (
        "Acme bought 300 shares\nBorealis sold 200 shares",
        [("Acme bought 300 shares", "prose"), ("Borealis sold 200 shares", "prose")],
    ),
    "a lone line is prose": ("Acme Buys Mill", [("Acme Buys Mill", "prose")]),
    "a table in columns": (
        "It grew.\n\nYear     Sales\n2023     12\n2024     15",
        [("It grew.", "prose"), ("Year Sales\n2023 12\n2024 15", "table")],
    ),
    "a table with bars": ("| Year | Sales |\n|---|---|\n| 2023 | 12 |", [("| Year | Sales |\n| 2023 | 12 |", "table")]),
    "rows of comparisons": ("Net 5 mln vs 4 mln\n    Pay April 15", [("Net 5 mln vs 4 mln\nPay April 15", "table")]),
    "indented paragraphs": (
        "Standard Coal\nMining said it grew.\n    It sold a mill.",
        [("Standard Coal Mining said it grew.", "prose"), ("It sold a mill.", "prose")],
    ),
    "invisible characters": ("\ufeff\x1b[32mAcme\xa0bo\xadught a cafe\u0301.\x03", [("Acme bought a café.", "prose")]),
}


@pytest.mark.parametrize("text, expected", CASES.values(), ids=CASES)
def test_blocks(text, expected):
    assert list(blocks(text)) == expected


@given(st.integers(0, 1000), st.integers(40, 120), st.sampled_from(["\n", "\r\n", "\r"]))
def test_wrapping_changes_nothing(seed, width, newline):
    paragraphs = [record["text"] for record in invented.news(3, seed)]
    wrapped = "\n\n".join(textwrap.fill(text, width, break_on_hyphens=False) for text in paragraphs)
    assert list(blocks(wrapped.replace("\n", newline))) == [(text, "prose") for text in paragraphs]


@given(st.lists(st.sampled_from(["Acme", "sold", "12", "vs", ".", " ", "   ", "\n", "\n\n", "\t", "- ", "|", "# "])))
def test_no_word_is_lost(parts):
    text = "".join(parts)
    kept = " ".join(block.text for block in blocks(text))
    assert [kept.count(word) for word in ("Acme", "sold")] == [text.count(word) for word in ("Acme", "sold")]
