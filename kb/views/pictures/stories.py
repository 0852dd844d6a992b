"""Pictures of DANI's two graphs: a story, and a reader's attributes."""

from collections.abc import Collection

from graph.pictures import associations
from graph.stories import load_story, story_lines
from kb.results import Evidence
from kb.views.pictures.picture import Edge, Picture, counted
from kb.workspace import Workspace
from reasoning.errors import NotFoundError
from reasoning.world.model import AT, DOUBTFUL, EVENT, HELD_BY, IS_A, STOCK, Fact, World
from reasoning.world.relations import DIRECTIONS

FACTS = 60  # a longer story shows its latest
ASSOCIATIONS = 30

_BEING = {(False, False): "is", (False, True): "is not", (True, False): "may be", (True, True): "may not be"}
_AFTER_IS = {AT: "at", HELD_BY: "held by", IS_A: "a", "color": "", "state": "", "front": "in front of"}
_AFTER_IS |= {"above": "above", "below": "below", "behind": "behind", "level": "level with"}


def story_picture(ws: Workspace, name: str, only: Collection[str] | None = None) -> Picture:
    """Things and facts, sentence by sentence; with `only`, just those that these sentences state."""
    story = load_story(ws.graph, name)
    if story is None:
        raise NotFoundError(f"There is no story called {name!r}. `kb status` lists them.")
    world = story.world
    lines = story_lines(ws.graph, name)
    facts = _telling(world)
    if only is not None:
        facts = [fact for fact in facts if any(lines.get(position) in only for position in fact.sentences)]
    left_out, facts = max(len(facts) - FACTS, 0), facts[-FACTS:]
    summary = f"{counted(len(lines), 'sentence')}." + (f" {left_out:,} earlier facts are left out." if left_out else "")
    picture = Picture(name, summary, layout="across")
    for fact in facts:
        evidence = [Evidence(lines[position], name) for position in fact.sentences if position in lines]
        a, b = (
            picture.add(world.name(key), "event" if EVENT in world.tags(key) else "thing", evidence, key)
            for key in (fact.subject, fact.object)
        )
        span = (min(fact.sentences, default=world.sentence), fact.ended_in if fact.until is not None else None)
        picture.edges.append(Edge(a, b, _caption(fact), 0.3 * fact.certainty, evidence, span=span))
    first = min((edge.span[0] for edge in picture.edges if edge.span), default=0) if left_out else 0
    picture.sentences = [] if only is not None else sorted(line for line in lines.items() if line[0] >= first)
    return picture


def _telling(world: World) -> list[Fact]:
    """A sentence's event is drawn only when the sentence states nothing else, since it would say the same twice."""
    plain = [EVENT not in world.tags(fact.subject) for fact in world.facts]
    covered = {
        position for fact, is_plain in zip(world.facts, plain, strict=True) if is_plain for position in fact.sentences
    }
    return [
        fact
        for fact, is_plain in zip(world.facts, plain, strict=True)
        if is_plain or covered.isdisjoint(fact.sentences)
    ]


def _caption(fact: Fact) -> str:
    """What stands between its two things in a clause: "is not at", "may be north of", "has 2". A role stays bare."""
    doubtful, relation = fact.certainty <= DOUBTFUL, fact.relation
    if relation == STOCK:
        amount = "no" if fact.negated else "some" if fact.quantity is None else f"{fact.quantity:g}"
        return f"{'may have' if doubtful else 'has'} {amount}"
    if relation in _AFTER_IS or relation in DIRECTIONS or relation.endswith(" than"):
        verb = _BEING[doubtful, fact.negated]
        return f"{verb} {_AFTER_IS.get(relation, f'{relation} of' if relation in DIRECTIONS else relation)}".strip()
    return " ".join(["maybe"] * doubtful + ["not"] * fact.negated + [relation])


def reader_picture(ws: Workspace, name: str) -> Picture:
    found = associations(ws.graph, name, ASSOCIATIONS)
    if found is None:
        raise NotFoundError(f"There is no reader called {name!r}. `kb status` lists them.")
    pairs, total = found
    summary = f"{total:,} associations, each with its Jaccard weight."
    picture = Picture(name, summary + f" {total - len(pairs):,} weaker ones are left out." * (total > len(pairs)))
    for pair in sorted(pairs, key=lambda pair: (pair.b, pair.a)):
        evidence = [Evidence(f"{pair.a} with {pair.b}: together {pair.together}, Jaccard {pair.jaccard:.2f}.", name)]
        b, a = (
            picture.add(
                attribute, "attribute", [Evidence(f"{attribute}: count {count}.", name), *evidence], key, column
            )
            for key, attribute, count, column in (
                (pair.b_id, pair.b, pair.b_count, 0),
                (pair.a_id, pair.a, pair.a_count, -1),
            )
        )
        picture.edges.append(Edge(a, b, f"{pair.jaccard:.2f}", pair.jaccard, evidence, directed=False))
    return picture
