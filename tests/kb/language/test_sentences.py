import pytest

from kb.language.text.sentences import split_sentences

SENTENCES = [
    ("Mr. Eze left. Dr. Lund came at 9 a.m. and sat.", ["Mr. Eze left.", "Dr. Lund came at 9 a.m. and sat."]),
    ('She said "Go." He went to Ward B. It rained.', ['She said "Go."', "He went to Ward B.", "It rained."]),
    ("Ada is in the hall\nBo went to the\nOld Mill", ["Ada is in the hall", "Bo went to the Old Mill"]),
    ("- Ada left\n- Bo stayed", ["Ada left", "Bo stayed"]),
    ("ada left the mill. bo came on Sept. 5 and sat", ["ada left the mill.", "bo came on Sept. 5 and sat"]),
    ("It shut in 2022.Ada left.", ["It shut in 2022.", "Ada left."]),
]


@pytest.mark.parametrize(("text", "expected"), SENTENCES)
def test_sentences(text, expected):
    assert list(filter(None, split_sentences(text))) == expected
