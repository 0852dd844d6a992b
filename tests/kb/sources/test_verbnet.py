from graph.settings import Settings
from kb import Reporter
from kb.workflows.loaders import load_verbnet
from kb.workspace import Workspace


def test_a_class_has_the_members_of_its_subclasses_with_particles_spaced():
    members = load_verbnet(Workspace(Settings.from_environment(), Reporter())).members("give-13.1")
    assert {"lend", "sell", "give back"} <= members
    assert "trade" not in members  # only a comment in the file names it
