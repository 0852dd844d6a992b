"""What `kb ask` works out from many reports. Each case has its own source, and its reports are a month apart."""

import datetime

import pytest

from kb import Scope

PURCHASES = [
    "Tarn Foods bought Senn Dairy for £300 million.",
    "Orla Group completed its £20 million takeover of Pike Farms, one of the biggest in the county.",
    "Tarn Foods bought Dunmore Mills for £50 million.",
    "Tarn Foods bought Elm Bakeries for 9 million euros.",
]
CASES = {
    "several wordings": (
        ["Tarn Foods shut its factory.", "Orla Group closed a plant.", "Pike Farms has not closed its factory."],
        "Which companies closed a factory?",
        {"Tarn Foods", "Orla Group"},
    ),
    "no word in common": (
        ["Norvex laid off 400 employees.", "Quillon cut 900 jobs.", "Halvo hired 20 cooks."],
        "Which companies laid off workers?",
        {"Norvex", "Quillon"},
    ),
    "a light verb": (
        [
            "Arvia and Belmar launched an attack on Corund.",
            "Dorne carried out attacks against Corund.",
            "Estra has threatened to launch an attack on Corund.",
        ],
        "Who attacked Corund?",
        {"Arvia", "Belmar", "Dorne"},
    ),
    "a kind": (
        ["Peru banned the drug.", "Acme Corp banned the drug.", "The Dutch government banned the drug."],
        "Which countries banned the drug?",
        {"Peru", "Netherlands"},
    ),
    "another place's": (
        ["Tarn Bank of Boston lifted its lending rate.", "Orla Bank, based in Chicago, put its lending rate up."],
        "Which Canadian banks increased their lending rate?",
        set(),
    ),
    "the report's year": (
        ["Ilse Roth was beaten in her primary.", "Voters ousted Jon Dall in the primary.", "Eva Lund won her primary."],
        "Which politicians lost their primaries in 2024?",
        {"Ilse Roth", "Jon Dall"},
    ),
    "what was announced": (
        ["Tarn Foods said it will cut 400 jobs.", "Orla Group plans job cuts, it said.", "Pike Farms hired 20 cooks."],
        "Which companies announced job cuts?",
        {"Tarn Foods", "Orla Group"},
    ),
    "one report's list": (
        ["Orla Air, Tarn Airways and Pike Air all scrapped their flights to Corund.", "Corund hired 20 cooks."],
        "Which airlines cancelled flights to Corund?",
        {"Orla Air", "Tarn Airways", "Pike Air"},
    ),
    "roles reversed": (
        ["Peru lent oil to Chile.", "Cuba lent oil to Chile."],
        "Which countries did Chile lend oil to?",
        set(),
    ),
    "only planned": (
        ["Peru plans to ban the drug.", "Cuba may ban the drug."],
        "Which countries banned the drug?",
        set(),
    ),
    "called off": (
        ["Tarn Foods agreed to buy Senn Dairy.", "Tarn Foods scrapped its plan for Senn Dairy."],
        "Who is buying Senn Dairy?",
        set(),
    ),
    "never owned": (
        ["Tarn Foods is acquiring Senn Dairy.", "Tarn Foods called off the Senn Dairy takeover."],
        "Who owns Senn Dairy?",
        set(),
    ),
    "a new home": (
        ["Ilse Roth lives in Graz.", "Ilse Roth relocated to Linz."],
        "Where does Ilse Roth live now?",
        {"Linz"},
    ),
    "a new job": (
        ["Ilse Roth works for Tarn Foods.", "Ilse Roth joined Orla Group."],
        "Who does Ilse Roth work for now?",
        {"Orla Group"},
    ),
    "a revised figure": (
        ["The Corund earthquake injured 12 people.", "The number injured in the Corund earthquake climbed to 40."],
        "How many people were injured in the Corund earthquake?",
        {"40"},
    ),
    "a total": (PURCHASES, "How much has Tarn Foods spent on purchases?", {"350 million GBP"}),
    "in total": (
        ["Orla Group hired 30 workers.", "Orla Group hired 12 workers."],
        "How many workers did Orla Group hire in total?",
        {"42"},
    ),
    "a count": (PURCHASES, "How many companies did Tarn Foods buy?", {"3"}),
    "times": (
        ["Orla Group cut its prices.", "Orla Group cut its prices in January.", "Orla Group cut its prices."],
        "How many times did Orla Group cut its prices?",
        {"2"},
    ),
}


def asked(kb, reports, question):
    days = (datetime.date(2024, month, 10) for month in range(1, 13))
    kb.ingest([{"text": text, "date": day} for text, day in zip(reports, days, strict=False)], "case")
    return kb.ask(question, scope=Scope("case"))


@pytest.mark.parametrize(("reports", "question", "answers"), CASES.values(), ids=CASES)
def test_an_answer_from_many_reports(kb, reports, question, answers):
    answer = asked(kb, reports, question)
    assert set(answer.answers) == answers
    assert len(answer.evidence) >= len(answers)


def test_only_like_units_are_ranked_and_the_rest_is_named(kb):
    answer = asked(kb, PURCHASES, "What was the smallest purchase?")
    assert answer.answers[0] == "Pike Farms" and "Left out: 1 in EUR." in answer.note
    assert kb.ask("What was the biggest acquisition?").answers[0] == "Senn Dairy"


def test_a_superlative_compares_the_figures_of_a_list(kb):
    reports = [
        f"{name} devalued its currency by {size} percent." for name, size in (("Peru", 9), ("Cuba", 30), ("Mali", 4))
    ]
    assert asked(kb, reports, "Which country devalued its currency the most?").answers == ["Cuba", "Peru", "Mali"]


def test_a_sure_answer_about_one_occurrence_is_not_made_a_list(kb):
    reports = [
        "Economist Oren Vask said the Peruvian sol was undervalued.",
        "Exporters said the Peruvian sol was overvalued, and not undervalued.",
        "Mara Lind said the Peruvian sol rose, and that copper was undervalued.",
    ]
    assert asked(kb, reports, "Who said the Peruvian sol was undervalued?").answers == ["Oren Vask"]
