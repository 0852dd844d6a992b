from hypothesis import given
from hypothesis import strategies as st

from reasoning.attributes import NULL, Attribute, AttributeGraph

COLD, STOVE, BED = Attribute("motive", "cold"), Attribute("place", "stove"), Attribute("place", "bed")


@given(st.lists(st.sets(st.sampled_from([COLD, STOVE, BED, NULL])), max_size=12))
def test_the_weight_is_current_after_each_observation(observations):
    memory = AttributeGraph()
    for count, observed in enumerate(observations, 1):
        memory.observe(*observed)
        both = sum({COLD, STOVE} <= seen for seen in observations[:count])
        either = sum(bool({COLD, STOVE} & seen) for seen in observations[:count])
        assert memory.weight(COLD, STOVE) == memory.weight(STOVE, COLD) == both / (either or 1)


def test_no_evidence_and_a_tie_give_the_null_class():
    memory = AttributeGraph()
    assert memory.strongest(COLD, "place") == NULL
    memory.observe(COLD, STOVE)
    assert memory.strongest(COLD, "place") == STOVE
    memory.observe(COLD, BED)
    assert memory.strongest(COLD, "place") == NULL
