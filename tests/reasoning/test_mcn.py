import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasoning import mcn

SIMILARITIES = st.lists(st.floats(0, 2), min_size=1, max_size=8).map(np.array)


def test_the_equations_agree_with_a_calculation_by_hand():
    def sigmoid(z):
        return 1 / (1 + math.exp(-z))

    u_pos = mcn.similarity(np.array([1.0, 0.0]), np.array([0.5, 0.0]), scale=2.0, bias=-1.0)
    near, far = sigmoid(1) + sigmoid(0), 2 * sigmoid(-1)
    o_pos = (near * math.exp(5 * near) + far * math.exp(5 * far)) / (math.exp(5 * near) + math.exp(5 * far))
    assert u_pos == pytest.approx([near, far])
    assert mcn.score(u_pos, np.array([far]), gamma=5.0) == pytest.approx(o_pos - far)
    assert mcn.supporting_evidence(u_pos) == 0


@given(SIMILARITIES, st.floats(0, 1_000))
def test_support_lies_between_the_mean_and_the_maximum(u, gamma):
    assert u.mean() - 1e-9 <= mcn.support(u, gamma) <= u.max() + 1e-9


@pytest.mark.parametrize("positive, negative, loss", [(0, 0, 1), (1, 0, 0), (3, 0, 0), (-1, 0.5, 2.5)])
def test_the_loss_wants_a_margin_of_one(positive, negative, loss):
    assert mcn.margin_loss(positive, negative) == loss
