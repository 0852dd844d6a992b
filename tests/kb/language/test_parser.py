import pytest
import spacy

from kb.language.clauses.phrases import phrase
from kb.language.parser import parser as parser_module
from kb.language.parser.parser import Parser
from kb.sources.resources import spacy_model
from reasoning.errors import InputError
from reasoning.limits import SENTENCE_CHARACTERS
from reasoning.reporting import Reporter

PROSE = [
    "Acme Corp <ACM> said it had bought the old mill, which Beta didn't want, for 5.2 mln dlrs. Its shares rose.",
    "“We won’t sell,” she told reporters in the U.S. last week. What did the co-founder want to buy?",
    "A report came out yesterday that surprised analysts, who had expected prices to fall by 3%.",
]


@pytest.fixture(scope="module")
def parser(extractor):
    return extractor.parser


def flat(parsed):
    return [
        [(t.text, t.start, t.lemma, t.tag, t.dep, t.head.i) for t in sentence.tokens]
        for sentences in parsed
        for sentence in sentences
    ]


def test_the_fast_path_parses_as_spacy_does(parser):
    assert flat(parser.parse(PROSE)) == flat(Parser(spacy_model(Reporter()), Reporter()).parse(PROSE))


def test_reloading_a_full_vocabulary_changes_no_parse(parser, monkeypatch):
    expected = flat(parser.parse(PROSE))
    monkeypatch.setattr(parser_module, "VOCABULARY_SIZE", 30)
    monkeypatch.setattr(parser_module, "REMEMBERED_CHARACTERS", 0)
    small = Parser(None, Reporter())
    assert flat(small.parse([text])[0] for text in PROSE) == expected


@pytest.mark.parametrize(
    "sentences",
    [
        ["Zenith owns Acme Corp.", "Zenith is based in Leeds."],
        ["Acme Corp. Chairman Bob Lee left Iran.", "Peru won."],
        ["Mr. Lee met Sen. Dole in the U.S.", "The talks failed."],
        ['"It fell."', "Nobody bought it.[12]", "Prices rose 2.5 pct."],
        ["Acme fell.", "<Beta Ltd> rose."],
    ],
)
def test_sentences(parser, sentences):
    assert [sentence.text for sentence in parser.parse([" ".join(sentences)])[0]] == sentences


def test_tickers_and_citations_are_not_words(parser):
    sentence = parser.sentence("Acme <ACM> co-founded <Beta Ltd> [3].")
    assert [token.text for token in sentence.tokens] == ["Acme", "co-founded", "Beta", "Ltd", "."]


@pytest.mark.parametrize("verb", ["install", "co-sponsor"])
def test_lemmas_that_the_models_table_gets_wrong(parser, verb):
    assert parser.sentence(f"The company {verb}ed it.").root.lemma == verb


@pytest.mark.parametrize("plural, noun", [("taxes", "tax"), ("bases", "base"), ("crises", "crisis")])
def test_a_plural_is_greek_only_where_it_can_be_nothing_else(parser, plural, noun):
    assert parser.sentence(f"The minister spoke of the {plural}.").tokens[-2].lemma == noun


def test_one_sentence_whatever_the_punctuation(parser):
    sentence = parser.sentence("Acme fell.  Who bought it?")
    assert len(list(sentence.root.subtree())) == len(sentence.tokens) == 7


def test_blank_text_has_no_sentence(parser):
    assert parser.parse(["", " \n", "[1]"]) == [[], [], []]
    assert parser.sentence(" ") is None


def test_a_verb_after_an_unknown_name_is_found(parser):
    root = parser.sentence("Eta cut prices.").root
    assert (root.lemma, root.child("nsubj").text) == ("cut", "Eta")


@pytest.mark.parametrize("unit", ["x", "word ", "one more, "])
def test_a_sentence_past_the_limit_is_read_in_pieces(parser, unit):
    text = f"Acme fell. {unit * (SENTENCE_CHARACTERS // len(unit) + 9)}end. Beta rose."
    [sentences] = parser.parse([text])
    assert max(len(each.text) for each in sentences) <= SENTENCE_CHARACTERS
    assert "".join(each.text for each in sentences).replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize("name", ["no_such_pipeline", "json", ""])
def test_a_bad_model_name_is_one_clear_line(name):
    with pytest.raises(InputError, match=r"^Cannot load the spaCy pipeline .*--model.*\.$"):
        Parser(name, Reporter())


def test_a_pipeline_must_parse(tmp_path):
    spacy.blank("en").to_disk(tmp_path)
    with pytest.raises(InputError, match="lacks a tagger or a dependency parser"):
        Parser(str(tmp_path), Reporter())


def test_a_noun_that_the_parser_has_not_met_heads_its_phrase(parser):
    sentence = parser.sentence("In the autumn Hartwell Ltd bought the Skerry boatyard for 3 million pounds.")
    assert sentence.span(*phrase(sentence.root.child("dobj"))) == "the Skerry boatyard"


@pytest.mark.parametrize(
    "sentences",
    [
        ["The trust restored Hall B.", "Colin Rudd painted the ceiling."],
        ["She moved to the U.K.", "Tom Weir bought her house."],
        ["He took vitamin C.", "Doctors praised him."],
        ["Acme said the U.S. Treasury sold bonds."],
        ["The board thanked Ann B. Lund and left."],
        ["Prices fell after the U.S. Senate voted."],
    ],
)
def test_a_letter_or_a_country_may_end_a_sentence(parser, sentences):
    assert [each.text for each in parser.parse([" ".join(sentences)])[0]] == sentences


@pytest.mark.parametrize(
    ("text", "subject", "verb"),
    [
        ("The Parish Council Hired Edwin Moss As Its New Clerk.", "Council", "hire"),
        ("THE SUPPLIER SHIPPED THE VALVES TO GRANTHAM ON FRIDAY.", "Supplier", "ship"),
        ("THE HARBOUR BOARD SOLD THE DREDGER IN MAY.", "Board", "sell"),
        ("Norvex Took Over The Alder Mill.", "Norvex", "take"),
        ("It closed in 2022.Stannard Inc bought the cannery.", "Inc", "buy"),
    ],
)
def test_odd_case_and_spacing_hide_no_clause(parser, text, subject, verb):
    sentence = parser.parse([text])[0][-1]
    assert (sentence.root.child("nsubj").text, sentence.root.lemma, sentence.text in text) == (subject, verb, True)
