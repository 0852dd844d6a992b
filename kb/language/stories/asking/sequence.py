"""The place before or after another, by the order in which the story speaks of them."""

from kb.language.lexicon import words as w
from kb.language.stories.asking.context import PLACES, SHORT, Context
from kb.language.stories.effects.events import EITHER, IDLE, NEGATED
from kb.language.stories.reference import tags as t
from kb.language.stories.reference.scenes import OBJECT, SUBJECT
from reasoning.world import places
from reasoning.world.model import AT, EVENT, Fact, Found

_VISITED = PLACES | {OBJECT, "from", "along", "before", "after", "located at"}


def neighbour(context: Context, key: str | None) -> Found | None:
    """None where the trail of `key` has all the stops that are spoken of, and so knows better."""
    world, anchor, link = context.world, context.question.anchor, context.question.link
    if anchor is None or link not in ("before", "after") or len(world.tagged(EVENT)) > SHORT:
        return None
    phrases = (*(phrase for _, phrase in reversed(anchor.frame.roles)), *anchor.frame.objects, *anchor.frame.subjects)
    place = next((other for phrase in phrases for other in context.keys(phrase) if other != key), "")
    stops = [role for event in world.tagged(EVENT) for role in _stops(context, event, key, place)]
    stops.sort(key=lambda role: role.time)
    visits = [at for at, role in enumerate(stops) if role.object == place]
    others = [] if not visits else stops[: visits[0]][::-1] if link == "before" else stops[visits[0] :]
    near = next((role for role in others if role.object != place), None)
    tracked = (places.before if link == "before" else places.after)(world, key or "", place)
    trusted = near and (not tracked or _is_missed(context, key or "", near))
    return Found((near.object,), (near,)) if near and trusted else None


def _is_missed(context: Context, key: str, stop: Fact) -> bool:
    world = context.world
    involved = context.tagged(stop.subject, IDLE) or any(role.object == key for role in world.about(stop.subject))
    return involved and stop.relation != OBJECT and all(stop.object not in s.places for s in places.trail(world, key))


def _stops(context: Context, event: str, key: str | None, place: str | None) -> list[Fact]:
    """The places that a clause says were visited, in order: "at the inn after the mill" has the mill first."""
    world = context.world
    if not context.tagged(event, "mood:actual") or context.tagged(event, NEGATED, EITHER):
        return []
    if key and _is_anothers(context, event, key):
        return []
    stops: list[Fact] = []
    for role in world.about(event):
        if role.relation in _VISITED and role.object != key and (role.object == place or _is_stop(context, role)):
            earlier = role.relation == "after" or (role.relation == "from" and len(stops) == 1)
            stops.insert(len(stops) - earlier, role)
    return stops


def _is_anothers(context: Context, event: str, key: str) -> bool:
    """Where one named person goes says nothing of another."""
    roles = context.world.about(event)

    def is_someone(other: str) -> bool:
        return context.animate(other) and context.tagged(other, t.NAMED)

    doers = [role.object for role in roles if role.relation == SUBJECT]
    return bool(doers) and all(map(is_someone, (key, *doers))) and all(role.object != key for role in roles)


def _is_stop(context: Context, role: Fact) -> bool:
    world, key = context.world, role.object
    if context.tagged(key, t.PERSON, t.VAGUE, t.HE, t.SHE) or key in (*w.MONTH_NAMES, *w.PLACE_ADVERBS):
        return False
    unknown_name = context.tagged(key, t.NAMED) and not world.toward(key, SUBJECT)
    likely = role.relation != OBJECT and (context.tagged(key, t.MAYBE_PLACE) or bool(world.toward(key, AT)))
    return t.is_site(world, key) or unknown_name or likely
