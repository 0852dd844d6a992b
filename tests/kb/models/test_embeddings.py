import pytest

from kb.models.embeddings import EMBEDDERS
from kb.models.mpnet import distance_buckets
from reasoning.prediction.vectors import unit


@pytest.mark.parametrize("name", EMBEDDERS)
def test_one_vector_follows_the_topic_and_the_other_the_verb(ws, name):
    embed = EMBEDDERS[name](ws.reporter).embed
    clauses = [("i", "open the fridge."), ("i", "close the fridge."), ("the old man", "open a letter.")]
    asked, same_topic, same_verb = vectors = embed(clauses)
    by_topic, by_verb = ((unit(asked) * unit(other)).sum(axis=1) for other in (same_topic, same_verb))
    assert by_topic[0] > by_verb[0]
    assert by_verb[1] - by_verb[0] > by_topic[1] - by_topic[0]
    assert (embed(clauses[:1])[0] == vectors[0]).all()


def test_mpnet_buckets_near_distances_singly_and_far_ones_together():
    buckets = distance_buckets(128)
    assert buckets[0, [0, 1, 7, 8, 12, 127]].tolist() == [0, 17, 23, 24, 25, 31]
    assert buckets[[1, 7, 127], 0].tolist() == [1, 7, 15]
