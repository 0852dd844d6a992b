"""Routes and relative positions."""

from kb.language.lexicon import words as w
from kb.language.stories.asking.comparison import foremost
from kb.language.stories.asking.context import Context
from kb.language.stories.effects.descriptions import ENDS, STACKING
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
    """What lies in a direction, or at one end."""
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
    return context.named(foremost(context, relations.ordering(world, [direction], [OPPOSITE[direction]])))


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
    return relations.precedes(order, key, other) or relations.lies(world, key, direction, other)
