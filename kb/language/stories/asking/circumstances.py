"""When, where and why something happened, from the events."""

from kb.language.lexicon import words as w
from kb.language.stories.asking.context import PLACES, Context
from kb.language.stories.asking.matching import FoundEvent, fitting, matches
from kb.language.stories.effects.events import BECAUSE, EITHER, QUALITY, WHEN
from kb.language.stories.reference.scenes import OBJECT, SUBJECT
from kb.language.text.times import read_time
from reasoning.world.model import EVENT, Fact, World
from reasoning.world.motives import STATE
from reasoning.world.replies import Reply

TIMES = w.wordset("day time date month year night morning hour week")

_WANTING = frozenset(f"verb:{verb}" for verb in ("want", "need", "forget", "hope", "wish"))
_NEARBY = 8  # events on either side that are looked through for those of the same sentence


def _neighbours(world: World, match: FoundEvent, back: int = 0) -> tuple[list[str], list[str]]:
    """The events before a match in its sentence and `back` more, nearest first, and those after it in its sentence."""
    position = max(match.roles[0][1].sentences, default=0)
    events = world.tagged(EVENT)
    at = events.index(match.event)

    def is_near(event: str) -> bool:
        return any(0 <= position - told <= back for fact in world.about(event)[:1] for told in fact.sentences)

    before, after = events[max(at - _NEARBY, 0) : at], events[at + 1 : at + _NEARBY]
    return list(filter(is_near, reversed(before))), list(filter(is_near, after))


def when(context: Context) -> Reply | None:
    world = context.world
    for match in fitting(context):
        before, _ = _neighbours(world, match)
        shared = next((list(facts) for event in before if (facts := world.about(event, WHEN))), [])
        facts = match.open([WHEN]) or match.open(["after", "before", "during"]) or shared
        names = [f"{fact.relation} " * (fact.relation != WHEN) + world.name(fact.object) for fact in facts]
        if context.question.noun == "day" and facts and (day := _weekday(world, facts[0])):
            return Reply([day], [*match.facts, *facts])
        if names and not any(" or " in name for name in names):
            return Reply([" ".join(names)], [*match.facts, *facts])
    return None


def _weekday(world: World, when: Fact) -> str | None:
    """That of "the next day", from the last one that was named."""
    told = [fact for fact in world.related(WHEN) if fact.since <= when.since]
    named = [(fact, day) for fact in told if (day := read_time(world.name(fact.object)).weekday) is not None]
    if not named or not 0 < abs(days := int(when.time) - int(named[-1][0].time)) < 15:
        return None
    return w.WEEKDAYS[(named[-1][1] + days) % 7].capitalize()


def where(context: Context) -> Reply | None:
    world, frame = context.world, context.frame
    getting = bool(frame.objects) and context.does("get") and not context.does("carry")
    roles = {"from"} if context.question.role == "from" else PLACES | {"from"} if getting else PLACES
    for match in fitting(context):
        if EITHER in match.tags:
            return None
        if facts := [fact for fact in match.open(roles) if not context.animate(fact.object)]:
            last_goal = max((at for at, fact in enumerate(facts) if fact.relation in w.GOALS), default=0)
            return Reply([", ".join(world.name(fact.object) for fact in facts[last_goal:])], match.facts)
    return None


def why(context: Context) -> Reply | None:
    world = context.world
    found = fitting(context) or [match for match in matches(context) if not match.conflicts]
    for match in found:
        if facts := match.open([BECAUSE]):
            return Reply([world.name(facts[0].object)], match.facts)
    if not found:
        return None
    match = found[0]
    if facts := [fact for fact in match.open(["for"]) if context.does("go") or not context.animate(fact.object)]:
        return Reply([f"for {world.name(facts[0].object)}"], match.facts)
    if facts := match.open([QUALITY]) or [fact for fact in match.open(["with"]) if not context.animate(fact.object)]:
        return Reply([world.name(facts[0].object)], match.facts)
    return _motive(context, match)


def _motive(context: Context, match: FoundEvent) -> Reply | None:
    """With no stated reason: what befell the doer, how they were, or what they then planned."""
    world = context.world
    doers = {fact.object for name, fact in match.roles if name == SUBJECT}
    (same, later), (earlier, _) = _neighbours(world, match), _neighbours(world, match, 1)
    befell = [event for event in same[:1] if any(fact.object in doers for fact in world.about(event, OBJECT))]
    states = [f for doer in sorted(doers) for f in world.current(doer, STATE) if f.since < match.step and not f.negated]
    if states and not befell and not any(_WANTING & world.tags(event) for event in earlier):
        return Reply([world.name(states[-1].object)], [states[-1], *match.facts])
    causes = befell or [event for event in later if context.tagged(event, "mood:planned", *_WANTING)][:1]
    facts = [fact for event in causes for fact in world.about(event)]
    return Reply([", ".join(map(world.name, causes))], [*facts, *match.facts]) if causes else None
