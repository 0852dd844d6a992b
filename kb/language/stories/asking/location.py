"""Where something is, was or went."""

from collections.abc import Sequence

from kb.language.lexicon import words as w
from kb.language.stories.asking import circumstances, sequence
from kb.language.stories.asking.context import PLACES, Context, combined
from kb.language.stories.asking.nesting import may_contain, may_stand_in
from kb.language.stories.effects.events import WHEN
from kb.language.stories.reference import tags as t
from kb.language.stories.syntax.phrases import NounPhrase
from kb.language.stories.times import Clock, time_words
from reasoning.world import holdings, motives, places
from reasoning.world.model import AT, DOUBTFUL, HELD_BY, LEFT_OPEN, MAYBE, NO, YES, Found, verdict
from reasoning.world.replies import Reply

_PLAIN = (None, "in", "at", "inside", "on")  # prepositions that an answer leaves out
_BEING = w.wordset("be end start begin stay remain finish locate situate")
_KEPT = w.wordset("keep store park hide leave find")


def asks_place(context: Context) -> bool:
    """ "Which room is it in?", "what is it in?"."""
    question = context.question
    if question.wh != "what" or not question.noun:
        return question.wh == "what" and question.role in w.INSIDE and context.frame.verb == "be"
    return question.role in PLACES


def _is_being(context: Context) -> bool:
    frame, question = context.frame, context.question
    kept = frame.passive and question.present and frame.verb in _KEPT
    return frame.verb in _BEING or kept or (question.auxiliary in ("is", "are") and context.does("stay"))


def where(context: Context) -> Reply | None:
    frame, key = context.frame, context.topic
    being = _is_being(context)
    going = not being and context.does("go", "enter", "send") and (frame.passive or not frame.objects)
    if context.question.anchor and not (key and (being or going)) and (found := sequence.neighbour(context, key)):
        return _worded(context, found)
    if going and _asks_next_move(context):
        return circumstances.where(context) or _by_motive(context, key)
    if key is None or frame.negated or not (being or going) or context.question.role == "from":
        return circumstances.where(context)
    if going and frame.modality == "planned":
        return circumstances.where(context)
    if context.question.anchor:
        return _worded(context, sequence.neighbour(context, key) or _relative_to(context, key))
    if frame.times:
        return (circumstances.where(context) if going else None) or _worded(context, _at_time(context, key))
    if found := _by_order(context, key):
        return _worded(context, found)
    particular = frame.tense == "present" or frame.verb not in ("go", "move", "travel") or frame.roles or frame.words
    return (circumstances.where(context) if going and particular else None) or _now(context, key)


def _asks_next_move(context: Context) -> bool:
    frame, question = context.frame, context.question
    plain = not (frame.negated or frame.passive or frame.roles or question.anchor or question.role == "from")
    return plain and question.auxiliary in ("will", "would")


def _by_motive(context: Context, key: str | None) -> Reply:
    """Where someone will go is not in the story, but long-term memory may tie how they feel to a place."""
    return Reply(facts=motives.open_motives(context.world, key) if key else (), expects=True)


def _by_order(context: Context, key: str) -> Found | None:
    """ "At first"."""
    first = "first" in context.frame.adverbs or context.frame.verb in ("start", "begin")
    return next((stay.found for stay in places.trail(context.world, key)), None) if first else None


def _now(context: Context, key: str) -> Reply | None:
    world = context.world
    if found := places.where(world, key):
        return _worded(context, found)
    if len(options := places.whereabouts(world, key)) > 1:
        return Reply(note=f"The story leaves it open: {' or '.join(world.name(fact.object) for fact in options)}.")
    if held := holdings.holder(world, key):
        return Reply([f"with {world.name(held.values[0])}"], held.facts)
    return None if world.about(key, AT) or world.about(key, HELD_BY) else circumstances.where(context)


def _worded(context: Context, found: Found | None) -> Reply | None:
    """ "The tin, in the cellar". Where the question asks for a kind of place, that place alone."""
    if not found:
        return None
    name = context.world.name
    noun = context.question.noun
    first, *outer = [key for key in found.values if context.tagged(key, f"head:{noun}")] or found.values
    links = {fact.object: fact.detail for fact in found.facts if fact.relation == AT}
    opening = name(first) if links.get(first) in _PLAIN else f"{links[first]} {name(first)}"
    return Reply([", ".join([opening, *(f"{links.get(key) or 'in'} {name(key)}" for key in outer)])], found.facts)


def _relative_to(context: Context, key: str) -> Found | None:
    """Before, after or at the time of a place or an event."""
    world, anchor, link = context.world, context.question.anchor, context.question.link
    if anchor is None:
        return None
    frame = anchor.frame
    goals = [phrase for name, phrase in reversed(frame.roles) if name != "from"]
    phrases = (*goals, *frame.objects, *frame.subjects, *(phrase for name, phrase in frame.roles if name == "from"))
    named = [other for phrase in phrases for other in context.keys(phrase) if other != key]
    ordered = link in ("before", "after", "until")
    for place in named if ordered else ():
        if found := (places.after if link == "after" else places.before)(world, key, place):
            return found
    steps = [] if ordered else [fact.since for other in named[:1] for fact in world.toward(other)[-1:]]
    return places.where_then(world, key, steps[0]) if steps else None


def _at_time(context: Context, key: str) -> Found | None:
    """By a clause about the thing that names that time, or else by the clock."""
    world, expression = context.world, context.frame.times[0].value
    times, asked = world.related(WHEN), time_words(expression)
    dated = [fact for fact in times if asked <= time_words(world.name(fact.object))]
    trail = places.trail(world, key)
    for fact in (fact for fact in dated if any(role.object == key for role in world.about(fact.subject))):
        end = next(
            (other.since for other in times if other.subject != fact.subject and other.since > fact.since),
            world.step + 1,
        )
        if told := [s for s in trail if fact.since < s.since < end and s.facts[-1].sentences[:1] == fact.sentences[:1]]:
            return told[-1].found
    span = Clock(*world.focus.get("clock", ())).span(expression, backward=True)
    if span is None or not times:
        return None
    start = dated[0].time if dated else span[0]
    return places.where_at(world, key, start, start + span[1] - span[0])


def whether(context: Context) -> Found | None:
    """Whether something is, or was, or went somewhere."""
    question, frame = context.question, context.frame
    going = context.does("enter") or (context.does("go") and not frame.objects)
    resting = frame.verb == "be" or (frame.passive and not frame.subjects)
    targets = context.under(PLACES) or (frame.objects if going else [])
    if not (targets and frame.topics and (going or resting)):
        return None
    place = context.key(targets) or ""
    if frame.attributes or context.animate(place):
        return None
    keys = [key for phrase in frame.topics for key in context.keys(phrase)]
    if question.auxiliary in ("is", "are") or frame.modality == "possible":
        return combined([_is_at(context, key, place) for key in keys])
    return combined([_was_at(context, key, place, going) for key in keys])


def _is_at(context: Context, key: str, place: str) -> Found | None:
    path = places.enclosures(context.world, key)
    if context.under(w.INSIDE) and any((fact.object, fact.detail) == (place, "outside") for fact in path):
        return verdict(False, path)
    if (stock := holdings.stock(context.world, place, key)) and stock.quantity is not None:
        return verdict(stock.quantity > 0, [stock])
    if found := places.is_at(context.world, key, place):
        return LEFT_OPEN if found.values == (NO,) and _may_overlap(context, key, place, found) else found
    left = [f for f in context.world.about(key, AT) if f.object == place and not f.negated]
    return verdict(False, (*left[-1:], *places.whereabouts(context.world, key))) if left else None


def _may_overlap(context: Context, key: str, place: str, elsewhere: Found) -> bool:
    """Whether being `elsewhere` leaves it open: who is in the kitchen may be in the house too."""
    world = context.world
    known = [fact.object for fact in elsewhere.facts if fact.relation == AT]
    if not known or place in known:
        return False
    asked = world.tags(place) if place else context.things.tags(_targets(context)[0])
    inner, outer = world.tags(known[0]), world.tags(known[-1])
    if may_contain(context.dictionary, asked, outer):
        return True
    if may_stand_in(asked, outer) and (t.VEHICLE in outer or not context.animate(key)):
        return all(place not in stay.places for stay in places.trail(world, key))
    if place:  # the story has it as a place apart
        return False
    return may_contain(context.dictionary, inner, asked) or (may_stand_in(inner, asked) and not context.animate(key))


def _targets(context: Context) -> Sequence[NounPhrase]:
    return context.under(PLACES) or context.frame.objects


def _was_at(context: Context, key: str, place: str, going: bool) -> Found | None:
    trail = places.trail(context.world, key)
    visits = [at for at, stay in enumerate(trail) if place in stay.places]
    if context.frame.times and (then := _at_time(context, key)):
        return verdict(place in then.values, then.facts)
    if then := _relative_to(context, key):
        return verdict(place in then.values, then.facts)
    for stay in (trail[at] for at in visits[-1:]):
        return Found((MAYBE if any(fact.certainty <= DOUBTFUL for fact in stay.facts) else YES,), stay.facts)
    return None if going else _is_at(context, key, place)
