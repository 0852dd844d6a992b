"""Which items of two lists go together: each with each, unless "respectively" pairs them off."""

from dataclasses import replace
from typing import TypeVar

from kb.language.clauses.clause import TreeClause

LONG_LIST = 24  # items; to cross two longer lists in full would be quadratic

Items = TypeVar("Items", list, tuple)


def crossed(items: Items, place: int) -> Items:
    """Those that go with the item at `place` of another list: all, unless both lists are long."""
    return items if place < LONG_LIST else items[:LONG_LIST]


def pair_off(clause: TreeClause) -> list[TreeClause]:
    """One clause for each place in the lists, or the clause itself where there are no two lists of one length."""
    roles = {name: [head for role, head in clause.roles if role == name] for name in dict(clause.roles)}
    lengths = [len(heads) for heads in (clause.subjects, clause.objects, *roles.values()) if len(heads) > 1]
    size = next((length for length in lengths if lengths.count(length) > 1), 0)
    if not size or all(word.lower != "respectively" for word in clause.token.subtree()):
        return [clause]
    return [
        replace(
            clause,
            subjects=[clause.subjects[place]] if len(clause.subjects) == size else clause.subjects,
            objects=[clause.objects[place]] if len(clause.objects) == size else clause.objects,
            roles=[
                (role, head) for role, head in clause.roles if len(roles[role]) != size or head is roles[role][place]
            ],
        )
        for place in range(size)
    ]
