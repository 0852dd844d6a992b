"""The paper's bilinear and neural baselines, as it describes them. Embeddings stay fixed."""

from collections.abc import Callable, Sequence
from functools import partial

import autograd.numpy as anp
import numpy as np

from kb.evaluation.scorers import Fold, Score, Scorer
from kb.evaluation.scorers.descent import Network, descend
from reasoning.mcn import Array
from reasoning.prediction.vectors import Floats

HIDDEN = 50
RATES = (0.00001, 0.0001, 0.001)
PATIENCE = 40

LayerSizes = Callable[[int], list[tuple[int, int]]]  # from the embeddings' dimension to each layer's inputs and outputs


def _layer(weights: Array, *inputs: Array) -> Array:
    """An affine map of the concatenated inputs. The last row of `weights` is the bias."""
    return anp.dot(anp.concatenate([*inputs, np.ones((len(inputs[0]), 1), np.float32)], axis=1), weights)


def _events(relations: Floats) -> tuple[Floats, Floats]:
    """The left events and the right events, each as (subjects, verbs, objects)."""
    left, right = relations.transpose(1, 2, 0, 3)
    return left, right


def bai2009(parameters: Sequence[Array], relations: Floats) -> Array:
    """z_l . M z_r over the concatenated embeddings, with no bias."""
    left, right = relations.reshape(len(relations), 2, -1).transpose(1, 0, 2)
    return (anp.dot(np.pad(left, ((0, 0), (0, 1))), parameters[0]) * right).sum(axis=1)


def bordes2012(parameters: Sequence[Array], relations: Floats) -> Array:
    """Hadamard products join (subject, verb) and (verb, object) into an event, and two events into a relation."""
    subject, verb_left, verb_right, object_, pair_left, pair_right, first, second, output = parameters

    def event(s: Floats, v: Floats, o: Floats) -> Array:
        halves = _layer(subject, s) * _layer(verb_left, v), _layer(verb_right, v) * _layer(object_, o)
        return anp.tanh(_layer(pair_left, halves[0]) * _layer(pair_right, halves[1]))

    left, right = _events(relations)
    return _layer(output, _layer(first, event(*left)) * _layer(second, event(*right)))[:, 0]


def modi2014(parameters: Sequence[Array], relations: Floats) -> Array:
    """The dot product of two event embeddings, with one matrix for the verb and another for its arguments."""
    verb, argument, output = parameters
    left, right = (
        anp.tanh(_layer(output, anp.tanh(_layer(verb, v) + _layer(argument, s + o)))) for s, v, o in _events(relations)
    )
    return (left * right).sum(axis=1)


def granroth2016(parameters: Sequence[Array], relations: Floats) -> Array:
    """Two layers compose each event, and two more combine the events."""
    words, event, joined, deeper, output = parameters
    left, right = (anp.tanh(_layer(event, anp.tanh(_layer(words, *parts)))) for parts in _events(relations))
    return _layer(output, anp.tanh(_layer(deeper, anp.tanh(_layer(joined, left, right)))))[:, 0]


def _train(
    network: Network, shapes: LayerSizes, gain: float, training: Fold, validation: Fold, chance: np.random.Generator
) -> Score:
    start = [
        chance.standard_normal((inputs + 1, outputs), dtype=np.float32) * gain / inputs**0.5
        for inputs, outputs in shapes(training.positive.shape[-1])
    ]
    trained = (descend(network, start, training, validation, rate, PATIENCE, chance) for rate in RATES)
    return max(trained, key=validation.accuracy)


_SQUARE, _OUTPUT = (HIDDEN, HIDDEN), (HIDDEN, 1)
# The gain scales the initial weights: products of layers need large ones, or their gradients vanish.
NETWORKS: dict[str, Scorer] = {
    "Bai2009": partial(_train, bai2009, lambda d: [(3 * d, 3 * d)], 0.01),
    "Bordes2012": partial(_train, bordes2012, lambda d: [(d, HIDDEN)] * 4 + [_SQUARE] * 4 + [_OUTPUT], 2.0),
    "Modi2014": partial(_train, modi2014, lambda d: [(d, HIDDEN)] * 2 + [_SQUARE], 1.0),
    "Granroth2016": partial(
        _train, granroth2016, lambda d: [(3 * d, HIDDEN), _SQUARE, (2 * HIDDEN, HIDDEN), _SQUARE, _OUTPUT], 1.0
    ),
}
