"""Where something is, was or went."""

from kb.language.stories import stocks
from kb.language.stories import words as w
from kb.language.stories.asking import happenings
from kb.language.stories.asking.context import Context, combined
from kb.language.stories.descriptions import STATE
from kb.language.stories.events import WHEN
from kb.language.stories.things import is_animate, values
from kb.language.stories.times import Clock, time_words
from kb.readers import Reply
from reasoning.world import holdings, places
from reasoning.world.model import AT, MAYBE, NO, YES, Found, verdict

_PLAIN = (None, "in", "at", "inside", "on")
_BEING = w.words("be end start begin stay remain finish locate situate")


def asks_place(context: Context) -> bool:
    question = context.question
    noun = question.noun
    typed = bool(noun) and noun not in happenings.TIMES and question.wh == "what" and (question.role in happenings.PLACES or "place" in context.vocabulary.kinds(noun) and question.role == "object" and context.frame.verb in ("visit", "enter", "reach"))
    return question.wh == "where" or typed or (question.wh == "what" and question.role in w.INSIDE and context.frame.verb == "be")


def where(context: Context) -> Reply | None:
    world, question, frame = context.world, context.question, context.frame
    key = context.key(question.topics)
    being = frame.verb in _BEING or (frame.passive and question.present and frame.verb in ("keep", "store", "park", "hide", "leave", "find")) or (question.auxiliary in ("is", "are") and "stay" in context.actions)
    going = ("go" in context.actions or frame.verb in ("visit", "take", "send")) and (frame.passive or not frame.objects)
    if key is None or frame.negated or not (being or going) or question.role == "from":
        return happenings.where(context)
    if going and frame.modality == "planned":
        states = [fact for fact in world.current(key, STATE) if not fact.negated]
        return happenings.where(context) or Reply(facts=states[-1:], motive=world.name(states[-1].object) if states else None)
    if question.anchor:
        return _worded(context, _relative_to(context, key))
    if frame.times:
        return (happenings.where(context) if going else None) or _worded(context, _at_time(context, key))
    trail = places.trail(world, key) if not question.present or "first" in frame.adverbs else []
    if trail and ("first" in frame.adverbs or frame.verb in ("start", "begin") or any(p.head in ("start", "beginning") for _, p in frame.roles)):
        stay = trail[1] if going and len(trail) > 1 and not _arrived(context, trail[0]) else trail[0]
        return _worded(context, Found(stay.places, stay.facts))
    if len(trail) > 1 and ("earlier" in frame.adverbs or "before" in frame.particles):
        return _worded(context, Found(trail[-2].places, trail[-2].facts))
    if going and (frame.tense == "present" or frame.verb not in ("go", "move", "travel") or frame.roles or frame.words) and (reply := happenings.where(context)):
        return reply
    if now := _worded(context, places.where(world, key)):
        return now
    if len(options := places.whereabouts(world, key)) > 1:
        return Reply(note=f"The story leaves it open: {' or '.join(context.name(fact.object) for fact in options)}.")
    if held := holdings.holder(world, key):
        return Reply([f"with {context.name(held.values[0])}"], held.facts)
    if (owners := stocks.owners(world, key)) and (stock := holdings.stock(world, owners[-1], key)):
        around = places.where(world, owners[-1]) or Found((), ())
        chain = around.values if is_animate(world, owners[-1]) and around.values else (owners[-1], *around.values)
        return _worded(context, Found(chain, (stock, *around.facts)))
    if trail and not going and frame.tense == "past":
        return _worded(context, Found(trail[-1].places, trail[-1].facts))
    return None if world.about(key, AT) or world.about(key, "held by") else happenings.where(context)


def _arrived(context: Context, stay: places.Stay) -> bool:
    """Whether a stay began with a move, and not with "was in" or "left"."""
    place = stay.places[0]
    return any(fact.since < stay.since for name in w.GOALS for fact in context.world.toward(place, name))


def _worded(context: Context, found: Found | None) -> Reply | None:
    """ "The tin, in the cellar". Where the question asks for a kind of place, that place alone."""
    if not found or not found.values:
        return None
    noun = context.question.noun
    chain = [key for key in found.values if noun and f"head:{noun}" in context.world.tags(key)] or found.values
    details = {fact.object: fact.detail for fact in found.facts if fact.relation == AT}
    first = context.name(chain[0]) if details.get(chain[0]) in _PLAIN else f"{details[chain[0]]} {context.name(chain[0])}"
    return Reply([", ".join([first, *(f"{details.get(key) or 'in'} {context.name(key)}" for key in chain[1:])])], found.facts)


def _relative_to(context: Context, key: str) -> Found | None:
    """Before, after or at the time of a place or an event."""
    world, anchor, link = context.world, context.question.anchor, context.question.link
    if anchor is None:
        return None
    frame = anchor.frame
    phrases = [*(phrase for name, phrase in reversed(frame.roles) if name != "from"), *frame.objects, *frame.subjects, *(phrase for name, phrase in frame.roles if name == "from")]
    named = [found for phrase in phrases for found in context.keys(phrase) if found != key]
    if link in ("before", "after", "until"):
        for place in named:
            if found := (places.after if link == "after" else places.before)(world, key, place):
                return found
        if any(place in stay.places for stay in places.trail(world, key) for place in named):
            return None
    if not frame.subjects and anchor.auxiliary:
        frame = type(frame)(frame.verb, "", context.question.topics, frame.objects, frame.roles)
    events = happenings.fitting(context.about(type(anchor)(frame))) if anchor.auxiliary else []
    steps = [match.step for match in events[:1]] or [fact.since for place in named[:1] for fact in world.toward(place)[-1:]]
    if not steps:
        return None
    if link == "after":
        later = [stay for stay in places.trail(world, key) if stay.since > steps[0]]
        return Found(later[0].places, later[0].facts) if later else None
    return places.where_then(world, key, steps[0])


def _at_time(context: Context, key: str) -> Found | None:
    world = context.world
    expression = context.frame.times[0].value
    asked = time_words(expression)
    dated = [fact for fact in world.related(WHEN) if asked <= time_words(world.name(fact.object))]
    own = [fact for fact in dated if any(role.object == key for role in world.about(fact.subject))]
    for fact in own:
        stays = [stay for stay in places.trail(world, key) if stay.facts[-1].sentences[:1] == fact.sentences[:1] and stay.since > fact.since]
        steps = [other.since for other in world.related(WHEN) if other.since > fact.since + 1]
        stays = [stay for stay in stays if not steps or stay.since < steps[0]]
        if stays:
            return Found(stays[-1].places, stays[-1].facts)
    clock = Clock(*world.focus.get("clock", ()))
    span = clock.span(expression, backward=True)
    if dated and span:
        span = (dated[0].time, dated[0].time + span[1] - span[0])
    if span is None or not world.related(WHEN):
        return None
    return places.where_at(world, key, *span)


def whether(context: Context) -> Found | None:
    """Whether something is, or was, or went somewhere."""
    world, question, frame = context.world, context.question, context.frame
    going = "go" in context.actions and not frame.objects or frame.verb in ("visit", "enter", "reach")
    targets = context.under(happenings.PLACES) or (frame.objects if going else [])
    keys = [key for phrase in question.topics for key in context.keys(phrase)]
    if not targets or not (going or frame.verb == "be" or (frame.passive and not frame.subjects) or "stay" in context.actions and question.auxiliary in w.BE):
        return None
    place = context.key(targets)
    if question.topics and question.topics[0].pronoun in ("anyone", "anybody", "anything") and place and (inside := holdings.contents(world, place)):
        return verdict(bool(inside.values), inside.facts)
    if not keys or frame.attributes or (place and is_animate(world, place)):
        return None
    if question.auxiliary in ("is", "are") or frame.modality == "possible":
        return combined([_is_at(context, key, place or "") for key in keys])
    return combined([_was_at(context, key, place or "", going) for key in keys])


def _is_at(context: Context, key: str, place: str) -> Found | None:
    world = context.world
    if (stock := holdings.stock(world, place, key)) and stock.quantity is not None:
        return verdict(stock.quantity > 0, [stock])
    found = places.is_at(world, key, place)
    if found and found.values == (NO,) and not found.facts[-1].negated:
        outer = found.facts[-1].object
        whole = values(world.tags(place), "head:") & {"house", "building", "hospital", "school", "town"} and not world.toward(place, AT)
        return None if whole and "head:room" in world.tags(outer) else found
    return found


def _was_at(context: Context, key: str, place: str, going: bool) -> Found | None:
    world = context.world
    if context.frame.times and (then := _at_time(context, key)):
        return verdict(place in then.values, then.facts)
    if context.question.anchor and (then := _relative_to(context, key)):
        order = [stay.places for stay in places.trail(world, key)]
        seen = [at for at, stay in enumerate(order) if place in stay]
        pivot = max((at for at, stay in enumerate(order) if then.values[0] in stay), default=0)
        holds = place in then.values or any(at < pivot if context.question.link == "before" else at > pivot for at in seen)
        return verdict(holds, then.facts)
    for stay in reversed(places.trail(world, key)):
        if place in stay.places:
            return Found((MAYBE if any(fact.certainty <= 0.5 for fact in stay.facts) else YES,), stay.facts)
    return None if going else places.is_at(world, key, place)
