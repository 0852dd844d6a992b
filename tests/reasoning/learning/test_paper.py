import pytest

from reasoning.learning.examples import Line
from reasoning.learning.learner import learn
from reasoning.learning.paper import PathLearner
from reasoning.similarity import MEASURES
from reasoning.world.model import World


def told(*facts):
    return [f"The {first} is {side} of the {second}." for first, side, second in map(str.split, facts)]


def story(facts, start, goal, answer):
    return (*map(Line, told(*facts)), Line(f"Way from the {start} to the {goal}?", tuple(answer)))


# "aft" is on no answer's path, and "starboard" is only ever walked one way.
STORIES = [
    story(["mast port helm", "mast fore bell", "hold aft bell", "hold port mast"], "mast", "bell", "a"),
    story(["bell port mast", "helm fore mast", "hold aft helm"], "bell", "helm", "sf"),
    story(["helm starboard hold", "bell port hold", "mast aft bell"], "helm", "bell", "pp"),
]
ELIMINATION = told("hold aft mast", "bell starboard hold")
CASES = [("mast", "bell", ["a", "s"]), ("bell", "mast", ["p", "f"]), ("mast", "helm", [])]


@pytest.mark.parametrize("measure", MEASURES.values())
@pytest.mark.parametrize("start, goal, wanted", CASES)
def test_elimination_settles_a_direction_that_no_answer_used(measure, start, goal, wanted):
    assert PathLearner(STORIES, measure).answer(ELIMINATION, f"Way from the {start} to the {goal}?") == wanted


def test_with_two_candidates_left_the_answer_is_unknown():
    assert PathLearner(STORIES[:2]).answer(told("bell starboard hold"), "Way from the hold to the bell?") == []


def test_the_search_settles_it_too():
    reader, world = learn(STORIES).reader(), World()
    reader.read(world, ELIMINATION)
    answers = [list(reader.answer(world, f"Way from the {start} to the {goal}?").answers) for start, goal, _ in CASES]
    assert answers == [wanted for _, _, wanted in CASES]
