from kb import Reporter
from kb.language.lexicon.verbnet import VerbNet
from kb.sources.resources import open_corpus


def test_a_class_has_the_members_of_its_subclasses_with_particles_spaced():
    members = VerbNet(open_corpus("verbnet3", Reporter())).members("give-13.1")
    assert {"lend", "sell", "give back"} <= members
    assert "trade" not in members  # only a comment in the file names it
