import pytest

from kb import Reporter
from kb.models.language_model import open_language_model


@pytest.fixture(scope="module")
def model():
    return open_language_model(Reporter())


def test_it_knows_what_comes_next(model):
    [following] = model.following([model.tokens("The days are Monday, Tuesday, Wednesday,")])
    assert [following.argmax()] == model.tokens(" Thursday")


def test_texts_that_are_read_together_do_not_see_each_other(model):
    texts = [("She poured", " a cup of tea."), ("She poured", " a cup of sand."), ("She sang", " a song.")]
    pairs = [(model.tokens(opening), model.tokens(ending)) for opening, ending in texts]
    together = model.likelihoods(pairs)
    assert together == pytest.approx([model.likelihoods([pair])[0] for pair in pairs], abs=0.3)
    assert together[0] > together[1] + 2
