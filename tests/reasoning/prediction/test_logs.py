import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasoning.prediction.logs.endings import horizon, with_open_cases
from reasoning.prediction.logs.log import END, UNKNOWN, UNTOLD, Log
from reasoning.prediction.logs.next_step import COUNTING, fit_ranker, next_steps
from reasoning.prediction.logs.precedents import AskedPrefix, Precedents
from reasoning.prediction.logs.states import States, table
from reasoning.prediction.logs.time_left import MEDIAN, fit_clock, time_left

STEP = st.tuples(st.integers(2, 5), st.integers(0, 10**6), st.integers(0, 3))
CASES = st.lists(st.lists(STEP, min_size=1, max_size=9), min_size=1, max_size=8)


def log_of(cases):
    """A case is a list of (step, time, resource)."""
    return Log.of(list(map(len, cases)), *zip(*(step for case in cases for step in case), strict=True))


@given(CASES)
def test_a_state_depends_on_its_own_case_so_far_alone(cases):
    whole = States(log_of(cases))
    cut = States(log_of([case[:size] for case in cases for size in range(1, len(case) + 1)]))
    assert (table(whole.figures(np.arange(len(whole.log.steps)))) == table(cut.figures(cut.log.lasts))).all()
    assert all((whole.contexts[name] == hashes[cut.log.lasts]).all() for name, hashes in cut.contexts.items())


@given(CASES, CASES)
def test_later_cases_change_no_share_of_an_earlier_question(earlier, later):
    small, large = Precedents(log_of(earlier)), Precedents(log_of(earlier + later))
    asked = small.ask(log_of(later))
    options = small.options(asked)
    assert np.array_equal(options, large.options(asked))
    assert (table(small.shares(asked, options)) == table(large.shares(asked, options))).all()


@given(CASES, CASES)
def test_chances_sum_to_less_than_one_and_each_has_a_true_example(remembered, running):
    memory = Precedents(log_of(remembered))
    asked = memory.ask(log_of([*running, [(UNKNOWN, 0, 0)]]))
    options, chances = next_steps(memory, COUNTING, asked)
    totals = np.bincount(options.owners, chances)
    assert len(totals) == len(asked.at) and 0 < totals.min() <= totals.max() < 1
    for step, examples in zip(options.steps, memory.examples(asked, options, 3), strict=True):
        assert set(memory.log.follows[examples]) == {step}


def test_cases_cut_off_by_the_export_are_open_though_others_end_at_any_step():
    chance, cases, cut_off = np.random.default_rng(0), [], []
    for start in np.linspace(0, 100, 2_000):
        times = start + np.cumsum([0, *chance.exponential(4, chance.integers(0, 5))])
        cases.append([(2 + at, time, 0) for at, time in enumerate(times) if time <= 100])
        cut_off.append(times[-1] > 100)
    log, cut_off = log_of(cases), np.array(cut_off)
    found = with_open_cases(log, np.full(len(log), horizon(log.times))).follows[log.lasts] == UNTOLD
    assert found[cut_off].mean() > 0.75
    assert found[~cut_off].mean() < 0.08
    timeless = log.keeping(times=False, resources=False)
    assert (with_open_cases(timeless, np.full(len(log), np.nan)).follows[log.lasts] == END).all()


def test_a_step_that_ends_a_case_only_when_repeated_leaves_just_the_waiting_cases_open():
    cases = [[(2, day, 0), (3, day + 1, 0), (3, day + 8, 0)] for day in np.linspace(0, 20, 200)]
    cases = [[step for step in case if step[1] <= 21] for case in cases]
    log = log_of(cases)
    found = with_open_cases(log, np.full(len(log), 21)).follows[log.lasts] == UNTOLD
    assert found.tolist() == [len(case) < 3 for case in cases]


def test_a_mistyped_year_does_not_move_the_horizon():
    assert horizon(np.array([*range(5_000), 1e9])) == pytest.approx(5_000, abs=10)


def scores(cases):
    """On the last third: the share of right steps, and the error of the time left beside the median's."""
    memory, tests = Precedents(log_of(cases[:800])), log_of(cases[800:])
    at = np.flatnonzero(tests.positions == 0)
    asked = AskedPrefix(States(tests), at, np.full(len(at), len(memory.log.steps)))
    options, chances = next_steps(memory, fit_ranker(memory), asked)
    right = options.steps[options.ranks(chances) == 0] == tests.follows[at]
    ours, median = (abs(time_left(memory, c, asked) - tests.remaining[at]).mean() for c in (fit_clock(memory), MEDIAN))
    return right.mean(), ours / median


def test_trees_learn_what_the_resource_tells():
    desks = np.random.default_rng(0).integers(1, 3, 1_200).tolist()
    right, error = scores([[(2, at, desk), (2 + desk, at + 100 * desk, 0)] for at, desk in enumerate(desks)])
    assert right == 1
    assert error < 0.5


def test_noise_leaves_the_simple_answers():
    chance = np.random.default_rng(0)
    waits, desks = chance.exponential(100, 1_200), chance.integers(1, 40, 1_200)
    seconds = chance.choice([3, 4], 1_200, p=[0.7, 0.3])
    right, error = scores([[(2, at, desks[at]), (seconds[at], at + waits[at], 0)] for at in range(1_200)])
    assert right >= (seconds[800:] == 3).mean() - 0.01
    assert error <= 1.005
