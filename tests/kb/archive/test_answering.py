"""Questions on small archives. Each archive is a source of its own, so that one knowledge base serves them all."""

import datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb import KnowledgeBase, Scope
from kb.archive import ask_archive

DATA = Path(__file__).with_name("data")
CASES = (DATA / "questions.txt").read_text(encoding="utf-8").splitlines()[1:]


@pytest.fixture(scope="module")
def ask():
    with KnowledgeBase() as kb:
        for path in DATA.glob("*.jsonl"):
            kb.ingest_files(path, source=path.stem)
        yield lambda source, question, **scope: ask_archive(kb._ws, question, Scope(source, **scope))


@pytest.mark.parametrize("case", CASES)
def test_question(ask, case):
    source, question, expected = (part.strip() for part in case.split("|"))
    answer = ask(source, question)
    wanted = [part.removesuffix(")").partition(" (") for part in expected.split(", ") if part]
    assert len(answer.answers) == len(wanted), answer
    assert all(words in text for (words, _, _), text in zip(wanted, answer.answers, strict=True)), answer
    assert (answer.labels or [None] * len(wanted)) == [label or None for _, _, label in wanted], answer
    assert bool(answer.evidence) == bool(wanted)


def test_unknown_sets_the_nearest_facts_apart_with_their_label(ask):
    answer = ask("hedged", "Who bought Dunmore?")
    assert [(each.text, each.label) for each in answer.nearest] == [("Cogwell plans to buy Dunmore.", "planned")]
    assert "planned" in answer.note


def test_reversed_roles_show_the_fact_as_it_is(ask):
    assert ask("deals", "What did Bolt buy?").nearest[0].text.startswith("Acme Corp bought Bolt")


def test_a_misspelled_name_gets_a_suggestion(ask):
    assert "Similar names: Pemberton" in ask("deals", "What did Pemberten borrow?").note


def test_a_reprint_is_quoted_once_with_its_date_and_columns(ask):
    (evidence,) = ask("dated", "Who bought Bolt?").evidence
    assert (evidence.document, evidence.date, evidence.fields) == (
        "reprint",
        datetime.date(2024, 3, 6),
        {"desk": "Paris"},
    )


def test_two_hops_quote_both_sentences(ask):
    evidence = ask("deals", "Who owns the company that bought Bolt?").evidence
    assert [each.text.split()[1:3] for each in evidence] == [["Holdings", "owns"], ["Corp", "bought"]]


def test_a_resolved_name_is_in_the_evidence(ask):
    answer = ask("names", "Who bought Wexford?")
    assert any(answer.answers[0] in each.text for each in answer.evidence)


@pytest.mark.parametrize(
    ("scope", "expected"),
    [
        ({"since": datetime.date(2024, 4, 12)}, ["Dunmore", "Cogwell"]),
        ({"until": datetime.date(2024, 3, 5)}, ["Bolt"]),
        ({"until": datetime.date(2020, 1, 1)}, []),
        ({"fields": {"Desk": "Paris"}}, ["Cogwell", "Bolt"]),
        ({"fields": {"desk": "Rome"}}, []),
    ],
)
def test_a_scope_restricts_the_answers(ask, scope, expected):
    assert ask("dated", "What did Acme buy?", **scope).answers == expected


ODD = [
    *"\"\\/()[]{}*?~^:+-!'’<>",
    "AND",
    "OR",
    "NOT",
    "&&",
    "||",
    "name:",
    "日本",
    "😀",
    "ß",
    "İ",
    "\x00",
    "'s",
    "n't",
    "re-",
]
WORDS = (
    "who what which how many when did is was has to be not the that by of in March 2024 Acme Bolt buy bought plan List"
)


@given(st.lists(st.sampled_from([*ODD, *WORDS.split()]), max_size=9), st.sampled_from(["", "Who ", "Did ", "What "]))
def test_any_text_gets_an_answer_with_evidence_or_a_note(ask, words, opening):
    answer = ask("dated", opening + " ".join(words))
    assert answer.evidence if answer.answers else answer.note
