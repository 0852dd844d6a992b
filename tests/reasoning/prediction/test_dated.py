import weakref

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from reasoning import mcn
from reasoning.prediction.dated.features import Asked, Eve
from reasoning.prediction.dated.forecaster import Forecaster
from reasoning.prediction.dated.history import Happening, History
from reasoning.prediction.dated.ranking import fit_weights
from reasoning.prediction.dated.reports import Reported, first_reports
from reasoning.prediction.dated.succession import COMPARISON, Edits, VerbSuccession

NAMES = st.sampled_from(["A", "B", "C (A)", "C (B)", "D"])
EVENTS = st.lists(
    st.builds(
        lambda day, late, *parts: Happening(day + late, day, *parts),
        *(st.integers(1, 12), st.sampled_from([0, 0, 3]), NAMES, st.sampled_from("xyz"), NAMES),
    ),
    min_size=1,
    max_size=60,
    unique=True,
).map(sorted)


def forecast(events, day, relation):
    history = History.of(events)
    forecaster = Forecaster(history, Edits(), lambda count: fit_weights(history, count, lambda *_: None))
    eve, asked = forecaster.eve(history.before(day)), Asked(history.names[0], 0, relation)
    guesses = forecaster.events(eve, asked, 50)
    return guesses, [forecaster.cases(eve, asked, guess) for guess in guesses]


@given(EVENTS, st.integers(1, 12), st.integers(0, 1))
def test_a_forecast_is_a_distribution_with_cases_from_earlier_days_alone(events, days, side):
    day = events[0].known + days
    earlier = [each for each in events if each.known < day]
    guesses, cases = forecast(events, day, side)
    assert (guesses, cases) == forecast(earlier, day, side)
    chances = [guess.probability for guess in guesses]
    assert chances == sorted(chances, reverse=True) and 0 < sum(chances) < 1
    assert all(some and max(map(max, some)) < len(earlier) for some in cases)


@given(EVENTS)
def test_an_edges_cases_are_pairs_of_one_couples_events_on_different_days(events):
    events = [each for each in events if each.subject != each.object][:10]  # within the look back
    history = History.of(events)
    for edge in VerbSuccession(history, len(history), Edits()).edges() if events else ():
        pairs = [(a, b) for a in events for b in events if a.day < b.day and (a.verb, b.verb) == edge[:2]]
        counts = [sum(a[2::2] == b[2::2][::way] for a, b in pairs) for way in (1, -1)]
        assert edge.cases == sum(count for count in counts if count > 1)


def test_the_factored_comparison_is_the_papers_equation():
    history = History.of([Happening(day, day, "A", "xyz"[day % 3], "B") for day in range(1, 9)])
    succession = VerbSuccession(history, len(history), Edits())
    edges = (succession._memory > 0).astype(float)
    (lefts, rights), cosines = edges.nonzero(), succession._cosines
    u = mcn.similarity(cosines[:, lefts], cosines[2, rights], COMPARISON.scale, COMPARISON.bias)
    assert np.allclose(succession._support(edges, 2), mcn.support(u, COMPARISON.gamma), atol=1e-4)


def test_a_days_arrays_go_as_soon_as_the_day_is_done():
    history = History.of([Happening(day, day, "A", "x", "B") for day in range(1, 4)])
    eve = Eve(history, 3, VerbSuccession(history, 3, Edits()))
    eve.candidates(Asked("A", 0, 0))
    watched = weakref.ref(eve)
    del eve
    assert watched() is None


def test_a_report_with_no_day_retells_the_last_week_and_a_dated_one_only_its_day():
    told = [(1, 1, True), (2, 2, True), (3, 1, True), (4, 4, False), (20, 20, False), (22, 19, True)]
    reports = [Reported(Happening(known, day, "A", "x", "B"), dated, "", "") for known, day, dated in told]
    assert [each.happening.known for each in first_reports(reversed(reports))] == [1, 2, 20]
