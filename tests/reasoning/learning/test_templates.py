import pytest

from reasoning.learning.templates import Matcher

TEMPLATES = ["X went to the Y", "X is Y", "X is a Y", "X Y gaya", "X is at Y's 3 o'clock"]
NAMES = {"ida", "boiler room", "shed", "red disc", "blue cone", "A"}


@pytest.mark.parametrize(
    "sentence, names",
    [
        ("IDA  went to the shed !", ["ida", "shed"]),
        ("Zed went to the living room.", ["zed", "living room"]),
        ("Ida Ek went to the shed.", ["ida ek", "shed"]),
        ("O’Neil went to the shed.", ["O ' neil", "shed"]),
        ("Zed is a frog.", ["zed", "frog"]),
        ("Zed boiler room gaya.", ["zed", "boiler room"]),
        ("Red cone is tall.", ["red cone", "tall"]),
        ("A is at I's 3 o'clock.", ["A", "I"]),
        ("Ida never went to the shed.", None),
        ("Zed never went to the shed.", None),
        ("Ida went to the shed yesterday.", None),
        ("Ida went to the loft, twice.", None),
        ("Ida flew to the shed.", None),
        ("", None),
    ],
)
def test_a_slot_takes_a_name_and_nothing_more(sentence, names):
    match = Matcher(TEMPLATES, NAMES).match(sentence)
    assert (match and list(match.slots.values())) == names
