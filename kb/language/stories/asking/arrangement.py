"""Routes and relative positions."""

from kb.language.lexicon import words as w
from kb.language.stories.asking.comparison import foremost
from kb.language.stories.asking.context import Context
from kb.language.stories.effects.descriptions import BETWEEN, ENDS, POSITION, STACKING
from reasoning.world import places, relations
from reasoning.world.model import AT, Found
from reasoning.world.relations import DIRECTIONS, OPPOSITE
from reasoning.world.replies import Reply

_ROUTES = w.wordset("direction route way path move step")
_EXTREMES = {
    **ENDS,
    **{f"{end}most": direction for end, direction in ENDS.items()},
    **{f"{point}{ending}": point for point in w.COMPASS for ending in ("", "ernmost")},
    **{"first": "front", "last": "behind"},
}


def route(context: Context) -> Reply | None:
    """ "How do I get from A to B?", and "which way is B from A?"."""
    question, frame = context.question, context.frame
    if not (
        {question.noun, *(p.head for p in frame.subjects)} & _ROUTES or (question.wh == "how" and not question.asked)
    ):
        return None
    start = context.key(context.under(("from",)) or context.under(("in", "at")))
    goal = context.key(context.under(w.GOALS) or frame.objects)
    if not start and (trail := places.trail(context.world, context.key(frame.subjects or frame.objects) or "")):
        walked = frame.tense == "past"  # "which way did she walk?"
        start, goal = trail[0 if walked else -1].places[0], goal or trail[-1].places[0]
    if start and goal:
        found = relations.route(context.world, start, goal)
    else:
        found = relations.bearing(context.world, context.topic, start) if start and context.topic else None
    return Reply(found.values, found.facts) if found else Reply() if question.noun == "direction" else None


def _direction(name: str) -> str | None:
    return name if name in DIRECTIONS else None if name == "on" else STACKING.get(name)


def position(context: Context) -> Reply | None:
    """What lies in a direction, at one end, or in the middle."""
    frame = context.frame
    if not (frame.verb in ("be", "come", "finish") or frame.passive or context.does("stay", "put", "go")):
        return None
    ends = [phrase.head for _, phrase in frame.roles] + frame.attributes + frame.adverbs
    spots = [
        phrase
        for phrase in context.under(w.LOCATIVES)
        if not any(context.world.toward(key, AT) for key in context.keys(phrase))
    ]  # "in the top bunk"
    ends += [word for phrase in (*frame.subjects, *spots) for word in phrase.words]
    if "middle" in ends or context.under(("between",)):
        return _beside(context) or _middle(context)
    return _beside(context) or next(filter(None, (_at_end(context, end) for end in ends if end in _EXTREMES)), None)


def _beside(context: Context) -> Reply | None:
    question, frame = context.question, context.frame
    stranded = _direction(question.role)  # "what is the hall east *of*?"
    asked = [(OPPOSITE[stranded], phrase) for phrase in frame.topics] if stranded else []
    asked += [(direction, phrase) for name, phrase in frame.roles if (direction := _direction(name))]
    for direction, phrase in asked:
        if (key := context.key([phrase])) and (found := relations.adjacent(context.world, key, direction)):
            typed = [each for each in found.values if question.asked or context.animate(each) == (question.wh == "who")]
            keys = typed or found.values
            return context.names(keys if question.asked and question.asked.plural else keys[-1:], found.facts)
    return None


def _at_end(context: Context, end: str) -> Reply | None:
    world, direction = context.world, _EXTREMES[end]
    if found := foremost(context, relations.ordering(world, [direction], [OPPOSITE[direction]])):
        return context.named(found)
    stated = [fact for fact in world.related(POSITION) if world.name(fact.object) == end]
    return context.names([stated[-1].subject], stated[-1:]) if stated else None


def _middle(context: Context) -> Reply | None:
    world = context.world
    sides = {key for phrase in context.under(("between",)) for key in context.keys(phrase)}
    for fact in reversed(world.related(POSITION)):
        around = {other.object for other in world.current(fact.subject, BETWEEN)}
        if world.name(fact.object) == "middle" and (not sides or not around or sides == around):
            return context.names([fact.subject], [fact])
    for direction in ("above", "left", "front", "north", "east"):
        order = relations.ordering(world, [direction], [OPPOSITE[direction]])
        inner = [
            key
            for key in order
            if order.pred[key] and order.succ[key] and sides <= {*order.pred[key], *order.succ[key]}
        ]
        if len(inner) == 1:
            edges = (*order.in_edges(inner[0], data="fact"), *order.out_edges(inner[0], data="fact"))
            return context.names(inner, [fact for _, _, fact in edges])
    return None


def whether(context: Context) -> Found | None:
    key, frame = context.topic, context.frame
    if key is None:
        return None
    for name, phrase in frame.roles:
        if (direction := _direction(name)) and (other := context.key([phrase])):
            return _lies(context, key, direction, other)
    return None


def _lies(context: Context, key: str, direction: str, other: str) -> Found | None:
    """By a chain in that one direction, or else by adding up the steps between."""
    world = context.world
    order = relations.ordering(world, [direction], [OPPOSITE[direction]])
    found = relations.precedes(order, key, other)
    return found or relations.lies(world, key, direction, other)
