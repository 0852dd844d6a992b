"""These tests spell out their parses, so that a failure points at a rule and not at the model."""

import pytest

from kb.language.clauses.finding import clauses


def _write(clause):
    def words(heads):
        return " ".join("~" * (head in clause.implied) + head.text for head in heads)

    parts = [words(clause.subjects), words(clause.objects), *(f"{role} {head.text}" for role, head in clause.roles)]
    return f"{clause.verb}({'; '.join(parts)})"


@pytest.fixture
def written(tree):
    """A parse's clauses, each as "verb(subjects; objects; roles)". "~" marks what is implied."""
    return lambda parse: [_write(clause) for clause in clauses(tree(parse))]
