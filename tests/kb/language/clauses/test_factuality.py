import pytest

STANDINGS = {
    (False, "actual"): [
        "Acme bought the mill.",
        "Acme said it bought the mill.",
        "Acme managed to buy the mill.",
        "Acme not only bought the mill but also sold the farm.",
        "Acme did not sell the farm but bought the mill.",
        "Acme denied that it sold the farm and said it bought the mill.",
        "Prices will rise because Acme bought the mill.",
        "After buying the mill, Acme cut jobs.",
        "Acme bought the mill under the plan.",
        "Acme will announce that it bought the mill.",
    ],
    (True, "actual"): [
        "Acme did not buy the mill.",
        "Acme never bought the mill.",
        "Acme failed to buy the mill.",
        "Acme was unable to buy the mill.",
        "Acme has yet to buy the mill.",
        "Acme bought no shares.",
        "Neither Acme nor Beta bought it.",
        "Acme nearly bought the mill.",
        "Acme left without buying the mill.",
        "Acme ruled out buying the mill.",
        "Acme decided against buying the mill.",
        "Regulators blocked Acme from buying the mill.",
        "It is not true that Acme bought the mill.",
    ],
    (False, "planned"): [
        "Acme plans to buy the mill.",
        "Acme agreed to buy the mill.",
        "Acme will sell the farm and buy the mill.",
        "Acme said it would buy the mill.",
        "Acme is to buy the mill.",
        "Acme is going to buy the mill.",
        "Acme is in talks to buy the mill.",
        "Acme borrowed money to buy the mill.",
        "Acme is buying the mill next month.",
        "Acme buys the mill under the proposal.",
    ],
    (True, "planned"): [
        "Acme won't buy the mill.",
        "Acme has no plans to buy the mill.",
        "Acme dropped plans to buy the mill.",
    ],
    (False, "possible"): [
        "Acme may buy the mill.",
        "Acme is considering buying the mill.",
        "Analysts believe Acme bought the mill.",
        "It is unclear whether Acme bought the mill.",
        "There is no evidence that Acme bought the mill.",
        "Did Acme buy the mill?",
        "Buy the mill.",
        "Few firms bought the shares.",
    ],
    (False, "conditional"): [
        "If Acme buys the mill, Beta will close the plant.",
        "Acme will buy the mill if prices fall.",
        "Acme would have bought the mill.",
        "Had Acme bought the mill, it would be rich.",
        "Acme will pay when it buys the mill.",
    ],
    (False, "denied"): [
        "Acme denied that it bought the mill.",
        "Acme denied buying the mill.",
        "Acme denied reports that it had bought the mill.",
        "A spokesman denied that Acme had agreed to buy the mill.",
        "Reports that Elm bought Fir are false.",
    ],
    (False, "disputed"): [
        "Acme allegedly bought the mill.",
        "Acme is rumoured to have bought the mill.",
        "Acme was accused of buying votes.",
        "Acme bought the mill, Beta claimed.",
    ],
}


@pytest.mark.parametrize("text, standing", [(text, key) for key, texts in STANDINGS.items() for text in texts])
def test_standing_of_a_verb(event_of, text, standing):
    event = event_of("buy", text)
    assert (event.negated, event.modality) == standing


@pytest.mark.parametrize(
    "text, negated, modality",
    [
        ("Acme announced its purchase of the mill.", False, "actual"),
        ("After its purchase of the mill, Acme closed the plant.", False, "actual"),
        ("Acme completed the purchase of the mill.", False, "actual"),
        ("Acme said its proposed purchase of the mill has surprised investors.", False, "planned"),
        ("The board approved Acme's purchase of the mill.", False, "planned"),
        ("Investors pressed for Acme's purchase of the mill.", False, "planned"),
        ("Acme's purchase of the mill will close in June.", False, "planned"),
        ("Acme's purchase of the mill fell through.", True, "actual"),
        ("Regulators blocked Acme's purchase of the mill.", True, "actual"),
        ("Acme denied its purchase of the mill.", False, "denied"),
    ],
)
def test_standing_of_a_noun(event_of, text, negated, modality):
    event = event_of("purchase", text)
    assert (event.nominal, event.subject.entity, event.object.entity) == (True, "Acme", "mill")
    assert (event.negated, event.modality) == (negated, modality)


@pytest.mark.parametrize(
    "text, speaker",
    [
        ("Ann Lee said that Acme bought the mill.", "Ann Lee"),
        ('"We bought the mill," Acme president Ann Lee said.', "Ann Lee"),
        ("According to Reuters, Acme bought the mill.", "Reuters"),
        ("Acme Corp grew. It said it plans to buy the mill.", "Acme Corp"),
        ("Acme bought the mill.", None),
    ],
)
def test_speaker(event_of, text, speaker):
    assert event_of("buy", text).speaker == speaker


@pytest.mark.parametrize(
    "verb, text",
    [
        ("buy", "Sigma buys the depot next year under the proposal."),
        ("open", "The fair opens tomorrow."),
        ("resign", "Members of his party have called for his resignation."),
    ],
)
def test_a_plan_needs_no_date_of_writing(extract, verb, text):
    assert [event.modality for event in extract(text, None).events if event.verb == verb] == ["planned"]


def test_a_plan_in_an_aside_leaves_the_main_verb_a_fact(event_of):
    event = event_of("file", "Tessaly Oil, which plans to sell two refineries, filed for bankruptcy.")
    assert (event.subject.entity, event.modality, event.negated) == ("Tessaly Oil", "actual", False)
