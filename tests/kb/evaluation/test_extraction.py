import pytest

from kb.evaluation.extraction import evaluate_extraction
from reasoning.errors import InputError

# The gold graph makes the farm, not the mill, what was bought: one argument of two is right.
TREEBANK = """# meta::genre = news
# text = The mill was bought by Acme.
1 The the DET DT _ 2 det 2:det _
2 farm farm NOUN NN _ 4 nsubj:pass 4:nsubj:pass _
3 was be AUX VBD _ 4 aux:pass 4:aux:pass _
4 bought buy VERB VBN _ 0 root 0:root _
5 by by ADP IN _ 6 case 6:case _
6 Acme Acme PROPN NNP _ 4 obl:agent 4:obl:agent _

# meta::genre = fiction
# text = She sold the old boat.
1 She she PRON PRP _ 2 nsubj 2:nsubj _
2 sold sell VERB VBD _ 0 root 0:root _
3 the the DET DT _ 5 det 5:det _
4 old old ADJ JJ _ 5 amod 5:amod _
5 boat boat NOUN NN _ 2 obj 2:obj _
"""


def write(path, text):
    path.write_text("\n".join(line if line[:1] == "#" else line.replace(" ", "\t") for line in text.splitlines()))
    return path


def test_scores_news_apart(ws, tmp_path):
    report = evaluate_extraction(ws, [write(tmp_path / "tiny.conllu", TREEBANK)])
    assert report.tables[0].rows == [
        ("tiny.conllu", "news", "stated", 2, 50.0, 50.0, 50.0),
        ("tiny.conllu", "all", "stated", 3, 66.7, 66.7, 66.7),
        ("tiny.conllu", "news", "stated and implied", 2, 50.0, 50.0, 50.0),
        ("tiny.conllu", "all", "stated and implied", 3, 66.7, 66.7, 66.7),
    ]
    assert [each.head for each in report.records["sentences"][0].missed] == ["farm"]


@pytest.mark.parametrize("chain, shares", [(1, (100, 0, 0)), (2, (0, 100, 0))])
def test_scores_pronouns_against_marked_chains(ws, tmp_path, chain, shares):
    marked = f"""# text = Acme grew.
1 Acme Acme PROPN NNP _ 2 nsubj 2:nsubj Entity=(1-organization)
2 grew grow VERB VBD _ 0 root 0:root _

# text = It bought mills.
1 It it PRON PRP _ 2 nsubj 2:nsubj Entity=({chain}-organization)
2 bought buy VERB VBD _ 0 root 0:root _
"""
    report = evaluate_extraction(ws, [write(tmp_path / "tiny.conllu", marked)])
    assert report.tables[1].rows == [("tiny.conllu", "all", 1, *shares)]


@pytest.mark.parametrize(
    "text, message",
    [("plain words", "bad.conllu:1 is not CoNLL-U"), ("# text = Go\n1 Go go VERB VB _ 0 root _ _", "no enhanced")],
)
def test_refuses_other_files(ws, tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        evaluate_extraction(ws, [write(tmp_path / "bad.conllu", text)])


@pytest.mark.parametrize("name, least", [("en_gum-ud-dev", 88.2), ("en_gum-ud-test", 88.1), ("en_ewt-ud-dev", 83.4)])
def test_accuracy_on_the_treebanks_holds(ws, shared, name, least):
    rows = evaluate_extraction(ws, [shared / f"data/ud/{name}.conllu.gz"]).tables[0].rows
    assert next(row[-1] for row in rows if row[1:3] == ("all", "stated")) >= least
