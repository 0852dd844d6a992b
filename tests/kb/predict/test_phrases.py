import pytest

from kb.workflows.predict.phrases import load_phrase_reader

EVENTS = [
    ("the company buys shares", "company", "buy", "share"),
    ("Acme buy shares", None, "buy", "share"),
    ("Acme Corp plan offer", None, "plan", "offer"),
    ("oil prices rose", "price", "rise", None),
    ("oil price rise", "price", "rise", None),
    ("The bank has not cut its rates in May", "bank", "cut", "rate"),
    ("it will quickly sell Borel Ltd", "it", "sell", None),
    ("Acme takes over the mill", None, "take", "mill"),
    ("farmers seed wheat", "farmer", "seed", "wheat"),
    ("GOVERNMENT RAISES TAXES", "government", "raise", "tax"),
    ("the two firms agree to merge", "firm", "agree", None),
    ("the airline orders new planes", "airline", "order", "plane"),
    ("teachers demand a pay rise", "teacher", "demand", "rise"),
    ("the peace talks collapsed", "talk", "collapse", None),
    ("the peace talks will collapse", "talk", "collapse", None),
    ("the port remains closed", "port", "remain", None),
    ("the farmer plants seed", "farmer", "plant", "seed"),
    ("buy shares", "", "buy", "share"),
    ("reject offer", "", "reject", "offer"),
    ("make offer", "", "make", "offer"),
    ("acquire", "", "acquire", None),
    ("the earthquake", "", None, None),
    ("zxqv blorp", "", None, None),
]
STEPS = [
    ("water plants", ("i", "water plants.")),
    ("Shower.", ("i", "shower.")),
    ("I went to the store", ("i", "go to the store.")),
    ("Then slowly open the door", ("i", "open the door.")),
    ("waiter brings food", ("waiter", "bring food.")),
    ("T02 Payment", ("i", "t02 payment.")),
]


@pytest.mark.parametrize("text, actor, verb, object_", EVENTS)
def test_an_event_is_read_inflected_or_not(ws, text, actor, verb, object_):
    phrase = ws.keep(load_phrase_reader).read(text)
    assert (phrase.actor, phrase.verb, phrase.object) == (actor, verb, object_)


@pytest.mark.parametrize("text, clause", STEPS)
def test_a_step_is_read_as_an_instruction(ws, text, clause):
    assert ws.keep(load_phrase_reader).read(text, instruction=True).clause == clause
