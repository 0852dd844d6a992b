import pytest


@pytest.mark.parametrize(
    "text, buyer",
    [
        ("Acme Corp said it bought the mill.", "Acme Corp"),
        ("Acme Corp sold a farm. It also bought the mill.", "Acme Corp"),
        ("Acme Corp sold Beta Inc. The company bought the mill.", "Acme Corp"),
        ("Acme chairman John Smith said the company bought the mill.", "Acme"),
        ('"We bought the mill," Acme president Ann Lee said.', "Acme"),
        ("Ann Lee founded Helix Labs in 2019. The company bought the mill.", "Helix Labs"),
        ("The Finance Ministry met banks. The ministry bought the mill.", "Finance Ministry"),
        ("Echo Bay Mines Ltd found gold. Echo Bay bought the mill.", "Echo Bay Mines Ltd"),
        ("Acme Corporation grew. ACME bought the mill.", "Acme Corporation"),
        ("The International Monetary Fund met. The IMF bought the mill.", "International Monetary Fund"),
        ("Japan Air Lines Co grew. Japan bought the mill.", "Japan"),
        ("President Alan Garcia spoke. Garcia bought the mill.", "Alan Garcia"),
        ("Mary Jones met John Smith. He bought the mill.", "John Smith"),
        ("John Smith met Mary Jones. She bought the mill.", "Mary Jones"),
        ("John Smith met Jane Smith. Mr Smith bought the mill.", "John Smith"),
        ("John Smith met Jane Smith. Smith bought the mill.", "Smith"),
        ("The winner, Acme Corp, bought the mill.", "Acme Corp"),
        ("Progressive Savings and Loan Association bought the mill.", "Progressive Savings and Loan Association"),
        ("The Bank of Japan bought the mill.", "Bank of Japan"),
        ("Goldman, Sachs and Co bought the mill.", "Goldman, Sachs and Co"),
        ("Harper and Row Publishers Inc grew. Harper and Row bought the mill.", "Harper and Row Publishers Inc"),
        ("Pope and Talbot Inc grew. Pope and Talbot bought the mill.", "Pope and Talbot Inc"),
        ("Procter and Gamble has bought the mill.", "Procter and Gamble"),
        ("Johnson and Johnson bought the mill.", "Johnson and Johnson"),
        ("Philip Morris raised prices. It bought the mill.", "Philip Morris"),
        ("John Smith of Acme bought the mill.", "John Smith"),
        ("215 Holding Co bought the mill.", "215 Holding Co"),
        ("<Teeco Properties Ltd> bought the mill.", "Teeco Properties Ltd"),
    ],
)
def test_a_subject_resolves_to_its_name(extract, text, buyer):
    buyers = [event.subject for event in extract(text).events if event.verb == "buy"]
    assert [(each.entity, each.named) for each in buyers] == [(buyer, True)]


@pytest.mark.parametrize(
    "text, sold",
    [
        ("Acme Corp bought a mill. The company sold it in May.", "mill"),
        ("Acme Corp bought Beta Inc and sold it.", "Beta Inc"),
        ("Dealers bought two ships. They were sold in May.", "ship"),
        ("Acme sold 500 tonnes of wheat.", "wheat"),
        ("Acme sold 20 pct of Beta.", "20 pct"),
        ("Acme sold two oil companies.", "oil company"),
    ],
)
def test_an_object_resolves(event_of, text, sold):
    assert event_of("sell", text).object.entity == sold


def test_they_stands_for_each_name(extract):
    events = extract("Acme Corp and Beta Inc said they merged.").events
    assert [event.subject.entity for event in events if event.verb == "merge"] == ["Acme Corp", "Beta Inc"]


@pytest.mark.parametrize("text", ["It bought the mill.", "Acme Corp opened a fair. It rained."])
def test_a_pronoun_with_no_antecedent_stays_one(extract, text):
    subject = extract(text).events[-1].subject
    assert (subject.entity, subject.named) == ("it", False)


def test_a_name_and_a_noun_differ(event_of):
    event = event_of("sell", "On Monday, Shell sold a shell.")
    assert event.subject.key != event.object.key


@pytest.mark.parametrize(
    "text",
    [
        "Acme chairman John Smith resigned.",
        "Acme Chairman John Smith resigned.",
        "John Smith, chairman of Acme, resigned.",
        "Acme's chairman, John Smith, resigned.",
        "John Smith is the chairman of Acme.",
        "Acme's chairman is John Smith.",
    ],
)
def test_every_wording_of_an_office_gives_one_fact(event_of, text):
    event = event_of("be", text)
    assert (event.name, [(role, each.entity) for role, each in event.roles]) == (
        "John Smith be chairman",
        [("of", "Acme")],
    )


@pytest.mark.parametrize(
    "text, aliases",
    [
        ("Acme Corp <ACM> grew.", [("ACM", "Acme Corp")]),
        ("Acme Corp's <ACM.N> unit grew.", [("ACM", "Acme Corp")]),
        ("Acme Corp (NYSE: ACM) grew.", [("ACM", "Acme Corp")]),
        ("The World Trade Organization (WTO) met.", [("WTO", "World Trade Organization")]),
        ("Acme Corp (UK) grew.", []),
        ("MCA Inc <MCA> grew.", []),
    ],
)
def test_aliases(extract, text, aliases):
    assert [(alias.alias, alias.entity) for alias in extract(text).aliases] == aliases


@pytest.mark.parametrize(
    "text, who",
    [
        ("The porter unloaded the van. He dropped a crate.", "porter"),
        ("The surveyor crossed the field. She dropped a crate.", "surveyor"),
        ("Joshua met Ruth. She dropped a crate.", "Ruth"),
        ("Victor Hale hired Susan Dray. She dropped a crate.", "Susan Dray"),
        ("Oren Vask hired Susan Dray. She dropped a crate.", "Susan Dray"),
        ("Morgan Stanley bought a mill. It dropped the price.", "Morgan Stanley"),
        ("Joshua met Peter. She dropped a crate.", "she"),
        ("Acme hired a surveyor. She dropped a crate.", "she"),
        ("The tanker hit the pier. He dropped a crate.", "he"),
        ("The porters unloaded the van. He dropped a crate.", "he"),
        ("Joshua unloaded the van. They dropped a crate.", "they"),
    ],
)
def test_a_pronoun_agrees_or_stays_unresolved(event_of, text, who):
    assert event_of("drop", text).subject.entity == who


@pytest.mark.parametrize(
    "text, bought",
    [
        ("Facebook and Google grew. Yahoo was merged with Verizon, which bought the company.", "Yahoo"),
        ("Acme Corp bought the company.", "company"),
        ("The mill closed. Ann wept. Ann slept. Ann left. Ann bought it.", "it"),
        ("I waited. Ann bought it.", "it"),
    ],
)
def test_what_was_bought_is_not_guessed_from_afar(event_of, text, bought):
    assert event_of("buy", text).object.entity == bought
