import pytest

from kb import Reporter
from kb.language.questions.reader import Reader, reader_folder


@pytest.fixture(scope="module")
def reader():
    return Reader(reader_folder(Reporter()))


@pytest.mark.parametrize("opening", ["", "“Größe” 日本 😀 </s> <mask> — "])
def test_the_best_span_is_given_in_characters(reader, opening):
    text = f"{opening}After the flood, Müller sold the mill to Dunmore for two million euros."
    best, *others = reader.read("How much did the mill cost?", text)
    assert text[best.start : best.end].strip() == "two million euros"
    assert all(other.margin <= best.margin and (other.end <= best.start or other.start >= best.end) for other in others)


def test_the_margin_is_negative_when_the_text_has_no_answer(reader):
    assert reader.read("Who won the election?", "Acme bought a mill.")[0].margin < 0


def test_no_text_has_no_spans_and_long_text_is_cut(reader):
    assert reader.read("Who?", "") == []
    assert reader.read("Who " * 500, "mill " * 5_000)[0].end < 5_000
