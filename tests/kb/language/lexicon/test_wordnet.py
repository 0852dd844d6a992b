import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb import Reporter
from kb.language.lexicon.wordnet import WordNet
from kb.sources.resources import open_corpus


@pytest.fixture(scope="module")
def wordnet():
    return WordNet(open_corpus("wordnet", Reporter()))


@pytest.mark.parametrize(
    ("word", "part", "lemma"),
    [("bought", "verb", "buy"), ("Selling", "verb", "sell"), ("mice", "noun", "mouse"), ("bigger", "adj", "big")],
)
def test_lemmas(wordnet, word, part, lemma):
    assert wordnet.lemmas(word, part)[0] == lemma


def test_the_search_finds_every_word_of_an_index(wordnet):
    assert all(wordnet.senses(word, "adv") for word in wordnet.words("adv"))


@given(st.text(max_size=8))
def test_any_text_can_be_looked_up(wordnet, text):
    assert all(sense.part == "noun" for sense in wordnet.senses(text, "noun"))


def test_ancestors_run_from_the_nearest(wordnet):
    kitchen, room, *_, entity = wordnet.ancestors(wordnet.senses("kitchen", "noun")[0])
    assert (kitchen.category, room.words, entity.words) == ("noun.artifact", ("room",), ("entity",))


def test_a_rare_sense_is_not_common(wordnet):
    assert any("bribe" in sense.words for sense in wordnet.senses("buy", "verb"))
    assert [sense.words for sense in wordnet.common_senses("buy", "verb")] == [("buy", "purchase")]
