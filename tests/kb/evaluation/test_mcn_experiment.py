import numpy as np
import pytest

from graph.memory_samples import paper_samples
from kb import InputError
from kb.evaluation import mcn
from kb.evaluation.scorers import Fold, comparison, networks, rank_svm
from kb.sources.glove import read_glove
from reasoning import mcn as network
from reasoning.intervals import MeanInterval
from reasoning.prediction.vectors import unit

SCORERS = {"MCN": comparison.FULL, **comparison.ABLATIONS, **networks.NETWORKS, **rank_svm.RANK_SVMS}
VERBS = {"bought": "buy", "built": "build", "painted": "paint", "leased": "lease"}


@pytest.fixture
def mills(kb):
    """Each verb happens before "sell"; so does "buy" before "acquire", which it entails."""
    kb.ingest_wordnet()
    kb.cypher(
        "UNWIND $pairs AS p MATCH (a:Verb {name: p[0]}), (b:Verb {name: p[1]}) MERGE (a)-[:HAPPENS_BEFORE]->(b)",
        {"pairs": [[verb, "sell"] for verb in VERBS.values()] + [["buy", "acquire"]]},
        write=True,
    )
    texts = [f"Acme {verb} the mill. Borel photographed the mill. Acme sold the mill." for verb in VERBS]
    kb.ingest([*texts, "Acme bought the mill. Acme acquired the mill."], source="news")
    return kb


def test_the_data_set_follows_the_papers_rules(mills):
    shared, strict = ({s.left: s[1:] for s in paper_samples(mills._ws.graph, rule)} for rule in (False, True))
    bought, sold = ("acme", "buy", "mill"), ("acme", "sell", "mill")
    assert shared[bought] == ([sold], [("borel", "photograph", "mill")])
    assert strict[bought] == ([sold], [])


def test_a_researchers_scorer_joins_a_seeded_comparison(shared, mills, monkeypatch):
    monkeypatch.setattr(mcn, "SPLITS", 2)
    mills.ingest_verbocean(next(shared.rglob("verbocean*.txt")))
    glove = next(shared.rglob("glove*.gz"))
    sell = read_glove(glove, {"sell"})["sell"]
    report = mills.evaluate("mcn", glove=glove, scorers={"mine": lambda *_: lambda found: found[:, 1, 1] @ sell})
    table = {name: test for name, _, test in report.tables[0].rows}
    assert table.keys() == {*SCORERS, "mine"}
    assert table["mine"] == "100.0 ± 0.0"
    assert "shared-object" in report.notes[0]


def test_splits_share_no_left_verb():
    pairs = [mcn.RankedPair(("s", f"verb{n % 40}", str(n)), ("s", "p", "o"), ("s", "n", "o")) for n in range(400)]
    folds = mcn.split_by_verb(pairs, np.random.default_rng(0))
    assert [len(fold) for fold in folds.values()] == [200, 100, 100]
    assert sum(len({pair.left[1] for pair in fold}) for fold in folds.values()) == 40


def test_each_pair_is_tested_once_in_four_turns_and_no_tested_mention_is_learned():
    pairs = [
        mcn.RankedPair(("s", f"verb{n % 37}", "o"), ("s", "p", str(n % 150)), ("s", "n", str(n)), "article")
        for n in range(200)
    ]
    splits = [mcn.split_by_verb(pairs, np.random.default_rng(0), turn) for turn in range(4)]
    assert sorted(pair for split in splits for pair in split["test"]) == sorted(pairs)
    for training, validation, test in map(dict.values, splits):
        assert training and {p.positive for p in test}.isdisjoint(p.positive for p in training + validation)


@pytest.mark.parametrize(
    "ends, outcome",
    [((1, 3), "holds"), ((-1, 3), "is unsettled"), ((0, 0), "is unsettled"), ((-3, -1), "does not hold")],
)
def test_a_claim_is_unsettled_where_an_interval_spans_zero(ends, outcome):
    leads = {"a": MeanInterval(5, 4, 6), "b": MeanInterval(sum(ends) / 2, *ends)}
    assert f"MCN wins {outcome} here" in mcn._verdict("wins", leads, ["a", "b"])


def test_a_sample_of_matres_shows_mcn_ahead_of_chance(shared, kb, monkeypatch):
    monkeypatch.setattr(mcn, "SPLITS", 4)
    labels, texts = (next((shared / "data" / name).glob("*.tar.gz")) for name in ("matres", "timebank"))
    report = kb.evaluate("mcn", glove=next(shared.rglob("glove*.gz")), matres=labels, timeml=texts, sample=300)
    over, lead, low, high, standing = report.tables[2].rows[0]
    assert (over, standing) == ("chance", "ahead")
    assert 5 < low < lead < high < low + 20
    with pytest.raises(InputError, match="--timeml"):
        kb.evaluate("mcn", glove="unread.txt", matres=labels)


def test_the_quick_scorers_are_the_papers_equations():
    chance = np.random.default_rng(0)
    words = unit(chance.normal(size=(7, 5)))
    positive, negative, asked = words[chance.integers(0, 7, (3, 30, 2, 3))]
    memory, parameters = comparison.VerbMemory(Fold(positive, negative)), (2.0, -0.5, 3.0)
    cosines = [
        [asked[:, end, 1] @ np.unique(side, axis=0)[:, end, 1].T for end in (0, 1)] for side in (positive, negative)
    ]
    u_pos, u_neg = (network.similarity(*ends, *parameters[:2]) for ends in cosines)
    expected = {
        comparison._Side.softmax: network.score(u_pos, u_neg, parameters[2]),
        comparison._Side.maximum: u_pos.max(axis=1) - u_neg.max(axis=1),
        comparison._Side.average: sum(cosines[0]).mean(axis=1) - sum(cosines[1]).mean(axis=1),
    }
    for pool, scores in expected.items():
        assert np.allclose(memory.score(pool, parameters, asked), scores, atol=1e-5)


@pytest.mark.parametrize("name", SCORERS)
def test_each_scorer_learns_an_easy_ranking(name):
    chance = np.random.default_rng(0)

    def fold():
        events = chance.normal(size=(80, 3, 3, 6)) + np.eye(6)[0] * 2
        events[:, 1, 1, 1] += 3
        events[:, 2, 1, 1] -= 3
        events = unit(events).astype(np.float32)
        return Fold(events[:, [0, 1]], events[:, [0, 2]])

    assert fold().accuracy(SCORERS[name](fold(), fold(), chance)) > 0.85


@pytest.mark.parametrize("text", ["buy 1 2\nsell 1\n", "buy one two\n", "buy\n"])
def test_a_file_that_is_not_glove_is_refused_by_line(tmp_path, text):
    (path := tmp_path / "vectors.txt").write_text(text)
    with pytest.raises(InputError, match=r"vectors.txt:\d"):
        read_glove(path, {"buy", "sell"})
