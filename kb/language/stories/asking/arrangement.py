"""Routes, relative positions and comparisons."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from kb.language.stories import words as w
from kb.language.stories.asking.context import Context
from kb.language.stories.descriptions import ENDS, MOST, POSITION, STACKING, compared, scale
from kb.language.stories.things import is_animate
from kb.readers import Reply
from reasoning.world import places, relations
from reasoning.world.model import Found, verdict
from reasoning.world.relations import DIRECTIONS, OPPOSITE

if TYPE_CHECKING:
    import networkx as nx

_ROUTES = w.words("direction route way path move step")
_LARGE = w.words("big large wide tall long broad high deep thick")
_SMALL = w.words("small little narrow short thin tiny")
_LEVELS = {"bottom": 0, "lowest": 0, "ground": 0, "lower": 1, "middle": 2, "upper": 3, "top": 4, "highest": 4}
_EXTREMES = {"highest": "above", "lowest": "below", "leftmost": "left", "rightmost": "right", "topmost": "above"}


def route(context: Context) -> Reply | None:
    question, frame = context.question, context.frame
    nouns = {question.noun, *(phrase.head for phrase in frame.subjects)}
    if not (nouns & _ROUTES or question.wh == "how" and not question.asked):
        return None
    sources = context.under(("from",)) or [p for s in frame.subjects for name, p in s.qualifiers if name == "from"]
    start = context.key(sources or context.under(("in", "at")))
    goal = context.key(context.under(w.GOALS) or frame.objects)
    if start and goal is None and frame.verb in ("be", "lie") and (key := context.key(frame.subjects)):
        found = relations.bearing(context.world, key, start)
    else:
        found = relations.route(context.world, start, goal) if start and goal else None
    return found and Reply(found.values, found.facts)


def _direction(name: str) -> str | None:
    return name if name in DIRECTIONS else STACKING.get(name)


def position(context: Context) -> Reply | None:
    """What lies in a direction, at one end, or in the middle."""
    world, question, frame = context.world, context.question, context.frame
    if frame.verb != "be" and not context.actions & {"stay", "put"} and not frame.passive and frame.verb not in ("come", "finish"):
        return None
    stranded = _direction(question.role)
    asked = [(OPPOSITE[stranded], phrase) for phrase in question.topics] if stranded and question.role != "on" else []
    asked += [(direction, phrase) for name, phrase in frame.roles if (direction := _direction(name)) and name != "on"]
    for direction, phrase in asked:
        if (key := context.key([phrase])) and (found := relations.adjacent(world, key, direction)):
            typed = [each for each in found.values if is_animate(world, each) == (question.wh == "who") or question.asked] or found.values
            return context.names(typed[-1:] if len(frame.roles) < 2 and not (question.asked and question.asked.plural) else typed, found.facts)
    ends = [phrase.head for _, phrase in frame.roles] + frame.attributes + frame.adverbs + [word for phrase in frame.subjects for word in phrase.words]
    if "middle" in ends or context.under(("between",)):
        return _middle(context)
    for end in ends:
        direction = ENDS.get(end) or _EXTREMES.get(end) or (end.removesuffix("most").removesuffix("ern") if end.removesuffix("most").removesuffix("ern") in w.COMPASS else None) or {"first": "front", "last": "behind"}.get(end)
        if direction:
            order = relations.ordering(world, [direction], [OPPOSITE[direction]])
            stated = [fact for fact in world.related(POSITION) if world.name(fact.object) == end]
            if found := _foremost(context, order):
                return context.names(found.values, found.facts)
            if stated and not any(len(phrase.words) > 1 for _, phrase in frame.roles):
                return context.names([stated[-1].subject], stated[-1:])
    return None


def _middle(context: Context) -> Reply | None:
    world = context.world
    sides = {key for phrase in context.under(("between",)) for key in context.keys(phrase)}
    for fact in world.related(POSITION)[::-1]:
        around = {other.object for other in world.current(fact.subject, "between")}
        if world.name(fact.object) == "middle" and (not sides or sides == around or not around):
            return context.names([fact.subject], [fact])
    for direction in ("above", "left", "front", "north", "east"):
        order = relations.ordering(world, [direction], [OPPOSITE[direction]])
        inner = [key for key in order if order.in_degree(key) and order.out_degree(key) and sides <= {*order.pred[key], *order.succ[key]}]
        if len(inner) == 1:
            edges = (*order.in_edges(inner[0], data="fact"), *order.out_edges(inner[0], data="fact"))
            return context.names(inner, [fact for _, _, fact in edges])
    return None


def _foremost(context: Context, order: "nx.DiGraph") -> Found | None:
    question = context.question
    listed = question.choices or context.under(("of", "among", "from", "between"))
    chosen = [key for phrase in listed for key in context.keys(phrase)]
    if question.choices and len(chosen) < len(question.choices):
        return None
    noun = question.noun or (question.asked.of.head if question.asked and question.asked.of else "")
    typed = [key for key in order if (is_animate(context.world, key) if question.wh == "who" else f"head:{noun}" in context.world.tags(key))]
    named = [key for key in typed if "named" in context.world.tags(key)]
    typed = named if len(named) > 1 else [key for key in typed if "kind" not in context.world.tags(key)]
    return relations.foremost(order, chosen if len(chosen) > 1 else typed if len(typed) > 1 else order)


def _orders(context: Context, adjective: str) -> list["nx.DiGraph"]:
    """The ordering by an adjective and its opposites, and for a size then that by any size."""
    vocabulary = context.vocabulary
    against = vocabulary.antonyms(adjective, "adj")
    alike = {adjective} | {word for other in against for word in vocabulary.antonyms(other, "adj")}
    pairs: list[tuple[set[str] | frozenset[str], ...]] = [({adjective}, against), (alike, against)]
    if adjective in _LARGE | _SMALL:
        more, less = (_LARGE, _SMALL) if adjective in _LARGE else (_SMALL, _LARGE)
        general = {"big", "large", "small", "little", "tiny", adjective, *against}
        pairs.append((more, less) if adjective in ("big", "large", "small", "little") else (more & general, less & general))
    else:
        pairs.append((vocabulary.synonyms(adjective, "adj"), {word for other in against for word in vocabulary.synonyms(other, "adj")}))
    return [_order(context, sorted(map(scale, more)), sorted(map(scale, less))) for more, less in pairs]


def _order(context: Context, more: Sequence[str], less: Sequence[str]) -> "nx.DiGraph":
    """The stated ordering, with whatever is said to be "the tallest" or "the shortest" at its ends."""
    world = context.world
    order = relations.ordering(world, more, less)
    for fact in world.related(MOST):
        name = world.name(fact.object)
        others = [key for key in order if key != fact.subject] if name in (*more, *less) else []
        order.add_edges_from(((fact.subject, key) if name in more else (key, fact.subject) for key in others), fact=fact)
    return order


def extreme(context: Context) -> Reply | None:
    """ "Who is the tallest?", "Which is heavier, A or B?", "Who is taller than Ada?"."""
    frame, vocabulary = context.frame, context.vocabulary
    for name, phrase in frame.roles:
        if name.endswith(" than") and (key := context.key([phrase])):
            adjective, more = compared(name.removesuffix(" than"), frame.verb, vocabulary)
            for order in _orders(context, adjective):
                others = [(each, found) for each in order if (found := relations.precedes(order, *((each, key) if more else (key, each)))) and found.values == ("yes",)]
                if others:
                    return context.names([each for each, _ in others], [fact for _, found in others for fact in found.facts])
    words = [*frame.attributes, *frame.adverbs, *(word for phrase in (*frame.subjects, *frame.objects) for word in phrase.text.lower().split())]
    for at, word in enumerate(words):
        graded = word.endswith(("est", "er")) and vocabulary.positive(word) != word
        if graded or word in ("most", "least", "more", "less"):
            rest = [other for other in words[at + 1 :] if vocabulary.word(other).adjective][:1]
            adjective, more = compared(word if graded else " ".join(["more" if word in ("most", "more") else "less", *rest]), frame.verb, vocabulary)
            for order in _orders(context, adjective):
                if found := _foremost(context, order if more else order.reverse()):
                    return context.names(found.values, found.facts)
    return None


def whether(context: Context) -> Found | None:
    world, frame = context.world, context.frame
    key = context.key(context.question.topics)
    for name, phrase in frame.roles:
        other = context.key([phrase])
        if key is None or other is None:
            continue
        if name.endswith(" than"):
            adjective, more = compared(name.removesuffix(" than"), frame.verb, context.vocabulary)
            return _exceeds(context, adjective, (key, other) if more else (other, key))
        if frame.verb == "fit" or (name == "for" and "too" in frame.adverbs):
            return _exceeds(context, "big", (other, key) if frame.verb == "fit" else (key, other))
        if (direction := _direction(name)) and name != "on" and (found := _lies(context, key, direction, other)):
            return found
    ends = [phrase.head for _, phrase in frame.roles if phrase.head in (*ENDS, "middle")]
    graded = [word for word in (*frame.attributes, *(word for phrase in frame.objects for word in phrase.text.split())) if word.endswith("est")]
    reply = (position(context) if ends else extreme(context) if graded else None) if key else None
    return Found(("yes" if context.name(key) in reply.answers else "no",), tuple(reply.facts)) if reply and key else None


def _lies(context: Context, key: str, direction: str, other: str) -> Found | None:
    """By a chain in that one direction if there is one; two things both left of a third could be either way round."""
    order = relations.ordering(context.world, [direction], [OPPOSITE[direction]])
    return relations.precedes(order, key, other) or _by_level(context, key, direction, other) or relations.lies(context.world, key, direction, other)


def _by_level(context: Context, key: str, direction: str, other: str) -> Found | None:
    """What is on the top shelf is above what is on the bottom one."""
    world = context.world
    facts = [fact for each in (key, other) for fact in (*places.enclosures(world, each)[:1], *world.current(each, POSITION))[:1]]
    levels = [next((_LEVELS[word] for word in world.name(fact.object).lower().split() if word in _LEVELS), None) for fact in facts]
    if len(levels) < 2 or levels[0] is None or levels[1] is None or direction not in ("above", "below"):
        return None
    return verdict(levels[0] > levels[1] if direction == "above" else levels[0] < levels[1], facts)


def _exceeds(context: Context, adjective: str, pair: Sequence[str]) -> Found | None:
    return next((found for order in _orders(context, adjective) if (found := relations.precedes(order, *pair))), None)
