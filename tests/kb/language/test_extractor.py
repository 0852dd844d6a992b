import datetime
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb.language.events.extractor import Extractor
from kb.language.parser.parser import Parser
from kb.sources.reuters import read_reuters
from reasoning.documents import Block, Document
from reasoning.names import COMMON_MARK, KEY_CHARACTERS
from reasoning.reporting import Reporter

WORDS = """Acme Corp. <ACM> (ACM) <Beta Ltd> Mr Smith chairman the company it its he they said denied bought to buy
    sale of by and not if after that which is was March 5 1987 $ pct , . ? " 's - [1] \0 é 北京 😀"""
TEXTS = st.one_of(st.text(), st.lists(st.sampled_from(WORDS.split()), max_size=40).map(" ".join))


def mentions(event):
    return [each for each in (event.subject, event.object, *(mention for _, mention in event.roles)) if each]


def test_a_whole_event(extract):
    text = "Acme Corp said it took over the old mill from Beta Inc for 5 mln dlrs last Tuesday."
    _, event = extract(text).events
    assert (event.name, event.speaker, event.date) == (
        "Acme Corp take over mill",
        "Acme Corp",
        datetime.date(2024, 3, 5),
    )
    assert (event.subject.text, event.object.text, event.object.head) == ("it", "the old mill", "mill")
    assert [(role, each.entity) for role, each in event.roles] == [
        ("from", "Beta Inc"),
        ("for", "5 mln dlrs"),
        ("time", "last Tuesday"),
    ]


def test_each_pair_of_conjuncts_is_an_event(extract):
    names = [event.name for event in extract("Acme and Beta bought the mill and the farm.").events]
    assert names == ["Acme buy mill", "Acme buy farm", "Beta buy mill", "Beta buy farm"]


@pytest.mark.parametrize(("text", "subject"), [("May bought a lamp.", "May"), ("Will bought a lamp.", "Will")])
def test_a_name_that_is_also_a_modal_is_a_subject(event_of, text, subject):
    event = event_of("buy", text)
    assert (event.subject.entity, event.subject.named, event.modality) == (subject, True, "actual")


@pytest.mark.parametrize(
    ("text", "verb", "role", "name"),
    [
        ("Norvik's said it will close 125 stores.", "close", "subject", "Norvik's"),
        ("Customers sued Norvik's.", "sue", "object", "Norvik's"),
        ("Norvik's going to close a store.", "close", "subject", "Norvik"),
    ],
)
def test_a_shop_keeps_its_possessive(event_of, text, verb, role, name):
    assert getattr(event_of(verb, text), role).entity == name


def firms(word, count):
    return ", ".join(f"{word}{chr(97 + n // 26)}{chr(97 + n % 26)} Corp" for n in range(count - 1)) + f" and {word} Inc"


def test_a_list_of_firms_is_no_description(extract):
    events = extract("Texaco Inc, Exxon Corp, Mobil Corp and Amoco Corp raised prices.").events
    assert [event.subject.key for event in events] == ["texaco", "exxon", "mobil", "amoco"]


def test_no_item_of_a_long_list_is_lost(extract):
    crossed = extract(f"{firms('Al', 10)} sued {firms('Bel', 10)}.")
    assert (len({event.name for event in crossed.events}), crossed.note) == (100, None)
    [sale] = extract(f"Acme sold pumps to {firms('Bel', 30)}.").events
    assert len(sale.roles) == 30
    shared = extract(f"{firms('Al', 15)} agreed to cut output.").events
    assert len({event.subject.key for event in shared if event.verb == "cut"}) == 15


def test_two_long_lists_are_thinned_with_a_note(extract):
    found = extract(f"{firms('Al', 30)} sued {firms('Bel', 30)}.")
    assert len({each.key for event in found.events for each in mentions(event)}) == 60
    assert "two lists of over 24 items" in found.note


@pytest.mark.parametrize(("text", "verb"), [("She swam on Tuesday.", "swim"), ("It shrank on Tuesday.", "shrink")])
def test_a_rare_past_tense_is_a_past_of_its_verb(event_of, text, verb):
    event = event_of(verb, text)
    assert (event.date, event.modality) == (datetime.date(2024, 3, 5), "actual")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Texaco emerged from Chapter 11 on May 5.", {"Texaco", "Chapter 11"}),
        ("Chapter 11 protects debtors.", {"Chapter 11"}),
        ("The Boeing 737 crashed. Boeing paid Delta.", {"Boeing 737", "Boeing", "Delta"}),
        ("Acme gave Bo 20 in cash.", {"Acme", "Bo"}),
        ("Hide Caption 3 of 40", set()),
    ],
)
def test_a_number_may_end_a_name(extract, text, names):
    assert {each.entity for event in extract(text).events for each in mentions(event) if each.named} == names


def test_a_charge_with_no_that_is_spelled_out_by_its_clause(event_of):
    text = "The judgement was won by Bolt Co against Texaco on charges Texaco interfered with Bolt's contract."
    event = event_of("interfere", text)
    assert (event.object, event.modality) == (None, "disputed")


def test_an_appointment(event_of):
    event = event_of("name", "Acme named Jane Jones chairman.")
    assert (event.object.entity, [(role, each.text) for role, each in event.roles]) == (
        "Jane Jones",
        [("attribute", "chairman")],
    )


def test_an_implied_argument_is_not_stated(event_of):
    event = event_of("buy", "Acme borrowed money to buy the mill.")
    stated = event.as_stated()
    assert (event.subject.entity, event.subject.implied) == ("Acme", True)
    assert (stated.subject, stated.object, stated.roles) == (None, event.object, (("implied subject", event.subject),))


def test_only_prose_is_parsed(extractor):
    blocks = (Block("Acme buys mill", "heading"), Block("Acme bought a mill. It grew."), Block("a  1", "table"))
    [found] = extractor.extract([Document("test", blocks)])
    assert found.sentences == [("Acme bought a mill.", 1), ("It grew.", 1)]


@given(TEXTS)
def test_any_text_gives_well_formed_events(extract, text):
    found = extract(text)
    places = [(event.sentence, event.start) for event in found.events]
    assert places == sorted(places)
    assert all(0 <= index < len(places) for link in found.precedences for index in link[:2])
    for event in found.events:
        for mention in mentions(event):
            assert found.sentences[event.sentence].text[mention.start : mention.end] == mention.text != ""
            assert len(mention.key) <= KEY_CHARACTERS
            assert mention.named != mention.key.endswith(COMMON_MARK)


@pytest.mark.usefixtures("shared")
def test_an_extraction_depends_on_its_document_alone(extractor):
    documents = list(islice(read_reuters(None, Reporter()), 120))
    fresh = Extractor(Parser(None, Reporter()))
    alone = [fresh.extract([document])[0] for document in reversed(documents)]
    assert extractor.extract(documents) == alone[::-1]
    assert sum(len(each.events) for each in alone) > 1000


@pytest.mark.parametrize(
    "text",
    [
        ", ".join(f"Ann{i}" for i in range(500)) + " bought " + ", ".join(f"Bob{i}" for i in range(500)) + ".",
        "Acme " + " and ".join(["bought it"] * 1000) + ".",
        "He said that " + "he said that " * 1000 + "it fell.",
        "Acme bought " + "the son of " * 1000 + "Bob.",
        "Acme bought " + "(a-b." * 3000,
        "acme bought a mill. " * 3000,
    ],
    ids=["nouns", "verbs", "reports", "owners", "no spaces", "no capitals"],
)
def test_pathological_text_gives_output_in_proportion(extract, text):
    found = extract(text)
    assert " ".join(sentence.text for sentence in found.sentences) == text.strip()
    assert sum(len(each.text) for event in found.events for each in mentions(event)) < 50 * len(text)
