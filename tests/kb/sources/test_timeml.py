import datetime

import pytest

from kb.evaluation.mcn_pairs import RankedPair, matres_pairs
from kb.sources.files import read_files
from kb.sources.options import ReadOptions
from reasoning.errors import InputError

ARTICLE = """<TimeML><DOCID>a1</DOCID><DCT><TIMEX3 value="1998-01-20T10:00">today</TIMEX3></DCT><TITLE>Mills</TITLE>
<TEXT>Smith &amp; Co. <EVENT eid="e1">bought</EVENT> the
mill.

Borel <EVENT eid="e2">built</EVENT> the mill. Acme <EVENT eid="e3">sold</EVENT> the farm.</TEXT>
<MAKEINSTANCE eventID="e1" eiid="ei7"/><MAKEINSTANCE eventID="e2" eiid="ei8"/><MAKEINSTANCE eventID="e3" eiid="ei9"/>
</TimeML>"""
LABELS = "a1\tbought\tbuilt\t7\t8\tAFTER\r\na1\tbought\tsold\t7\t9\tBEFORE\r\n\r\na2\tran\tfell\t1\t2\tVAGUE\r\n"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "a1.tml").write_text(ARTICLE)
    (tmp_path / "labels.txt").write_text(LABELS)
    return tmp_path


def test_an_article_is_a_dated_document_and_other_xml_is_named(folder):
    (folder / "a2.tml").write_text("<TimeML><TEXT>")
    article, broken = read_files([folder / "a1.tml", folder / "a2.tml"], None, ReadOptions())
    assert (article.title, article.date) == ("Mills", datetime.date(1998, 1, 20))
    assert [block.text[:28] for block in article.blocks] == [
        "Smith & Co. bought the mill.",
        "Borel built the mill. Acme s",
    ]
    assert "not well-formed TimeML" in broken.reason


def test_labels_are_joined_to_the_events_that_they_mark(ws, folder):
    found = matres_pairs(ws, folder, folder)
    [(left, *rest)] = found.pairs
    assert RankedPair(left[1:], *rest) == (("buy", "mill"), ("acme", "sell", "farm"), ("borel", "build", "mill"), "a1")
    assert found.notes == ["The texts lack a verb of 1 of the labels."]
    (folder / "labels.txt").write_text("a1 bought built 7 8 LATER\n")
    with pytest.raises(InputError, match=r"labels.txt:1: is not MATRES"):
        matres_pairs(ws, folder, folder)
