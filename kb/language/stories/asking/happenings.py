"""Who did what, when, where and why, from the events."""

from collections.abc import Sequence

from kb.language.stories import words as w
from kb.language.stories.asking.context import ANY_PERSON, ANY_THING, Context
from kb.language.stories.asking.matching import Match, is_negated, matches
from kb.language.stories.asking.membership import fails
from kb.language.stories.descriptions import STATE
from kb.language.stories.events import BECAUSE, EITHER, OBJECT, QUALITY, SUBJECT, WHEN
from kb.language.stories.things import KIND, RULE, is_animate, values
from kb.readers import Reply
from reasoning.world import places
from reasoning.world.model import EVENT, MAYBE, NO, Fact, Found, verdict

PLACES = w.LOCATIVES | w.GOALS | {"", "through", "above", "below"}
TIMES = w.words("day time date month year night morning hour week")
_WANTING = frozenset(f"verb:{verb}" for verb in ("want", "need", "forget", "hope", "wish"))
_NOT_THINGS = (WHEN, BECAUSE, QUALITY, "verb")


def fitting(context: Context) -> list[Match]:
    """The events that agree with the question. Failing its verb, one event that has all its other parts will do."""
    negated = context.frame.negated
    found = [m for m in matches(context) if not m.conflicts and is_negated(context, m) == negated and _mood_agrees(context, m)]
    if found:
        return found
    loose = [m for m in matches(context, any_verb=True) if not (m.conflicts or m.absent) and is_negated(context, m) == negated and _mood_agrees(context, m)]
    return [m for m in loose if len({fact.object for fact in m.used}) > 1 or (m.path and context.question.asked)]


def _mood_agrees(context: Context, match: Match) -> bool:
    """What was only planned did not happen."""
    unreal = "mood:actual" not in context.world.tags(match.event)
    return not (unreal and context.frame.tense in ("past", "perfect") and not context.frame.words and not context.frame.negated and context.question.wh != "why")


def open_part(context: Context) -> Reply | None:
    """The answer to "who", "what", "which" or "whose"."""
    world, question = context.world, context.question
    if question.noun in TIMES:
        return when(context)
    best: list[tuple[Match, list[Fact]]] = []
    for match in fitting(context):
        if (facts := _fillers(context, match)) and (not best or match.score == best[0][0].score):
            best.append((match, facts))
    if not best:
        return None
    match, facts = best[0]
    if EITHER in world.tags(match.event) and len(facts) > 1:
        return None
    if context.frame.verb == "do" and question.role == OBJECT and not question.asked:
        return Reply([world.name(match.event)], match.facts)
    if not (context.actions & {"give", "send", "throw", "go"} or context.frame.verb in ("receive", "get", "be", "have") or match.path):
        facts = [fact for _, each in reversed(best) for fact in each]
    if len(facts) > 1 and {"first", "last"} & set(context.frame.adverbs):
        facts = facts[:1] if "first" in context.frame.adverbs else facts[-1:]
    if question.wh == "whose":
        owners = [owner for fact in facts for owner in sorted(values(world.tags(fact.object), "owner:"))]
        return context.names(owners or [fact.object for fact in facts], match.facts)
    names = [name for fact in facts for name in _members(context, fact)]
    return Reply(list(dict.fromkeys(names)), [*match.facts, *facts])


def _members(context: Context, fact: Fact) -> list[str]:
    """For "who", a class stands for those of it that the story names."""
    world = context.world
    members = [f.subject for f in world.toward(fact.object, "is a") if not f.negated and is_animate(world, f.subject) and KIND not in world.tags(f.subject)]
    if members and fact.relation == SUBJECT and (context.question.wh == "who" or context.question.asked):
        return [context.name(key) for key in members]
    name = context.name(fact.object)
    return [name if fact.quantity is None else f"{fact.quantity:g} {name}"]


def _fillers(context: Context, match: Match) -> list[Fact]:
    world, question = context.world, context.question
    role, noun = question.role, question.noun
    things = [fact for name, fact in match.roles if name not in _NOT_THINGS and fact not in match.used]
    named = match.open(PLACES if role in PLACES and role != "to" else [role, "into"] if role == "to" else [role])
    if role == OBJECT and not named and context.frame.verb == "be":
        named = match.open([SUBJECT]) or (match.open([QUALITY]) if not noun and question.wh == "what" and context.frame.particles == ["like"] else [])
    if role == SUBJECT and not named and context.frame.verb == "be":
        named = match.open([OBJECT])
    if noun and noun not in ANY_THING:
        typed = [fact for fact in things if context.is_a(fact.object, noun) or f"word:{noun}" in world.tags(fact.object)]
        named = [fact for fact in named if fact in typed] or (typed if role != SUBJECT else []) or [fact for fact in named if is_animate(world, fact.object) == ("person" in context.vocabulary.kinds(noun) or "animal" in context.vocabulary.kinds(noun))]
    if question.wh == "who" or noun in ANY_PERSON:
        people = [fact for fact in things if is_animate(world, fact.object) or "group" in world.tags(fact.object)]
        named = [fact for fact in named if fact in people or "abstract" not in world.tags(fact.object) and "place" not in world.tags(fact.object) and role in (SUBJECT, "to", "from")]
        if not named and role != SUBJECT:
            named = [fact for name, fact in match.roles if fact in people and name != SUBJECT]
    elif not named and role not in (SUBJECT, OBJECT) and role != "to":
        named = [fact for fact in match.open([OBJECT])] if not context.frame.objects and role in w.PARTICLES else []
    return [fact for fact in named if "vague" not in world.tags(fact.object) or fact.object in w.NOBODY]


def _siblings(context: Context, match: Match, back: int = 0) -> list[str]:
    """The other events of the same sentence, and of `back` sentences before it, nearest first."""
    world = context.world
    position = match.roles[0][1].sentences[-1:] or [0]
    events = world.tagged(EVENT)
    at = events.index(match.event)
    near = [*reversed(events[max(at - 8, 0) : at]), *events[at + 1 : at + 4]]
    return [event for event in near if (facts := world.about(event)) and any(0 <= position[0] - told <= back for told in facts[0].sentences)]


def when(context: Context) -> Reply | None:
    world = context.world
    for match in fitting(context):
        facts = match.open([WHEN]) or match.open(["after", "before", "during"])
        others = _siblings(context, match)
        facts = facts or next((list(times) for event in others if (times := world.about(event, WHEN)) and times[0].since < match.step), [])
        if facts and EITHER not in world.tags(match.event) and not any(" or " in world.name(fact.object) for fact in facts):
            parts = (f"{fact.relation} " * (fact.relation != WHEN) + world.name(fact.object) for fact in facts)
            return Reply([" ".join(parts)], [*match.facts, *facts])
        for event in others:
            if links := values(world.tags(event), "link:") & {"when", "after", "before", "while"}:
                return Reply([f"{min(links)} {world.name(event)}"], match.facts)
    return None


def where(context: Context) -> Reply | None:
    world = context.world
    for match in fitting(context):
        getting = "get" in context.actions and context.frame.objects and "carry" not in context.actions
        names = frozenset({"from"}) if context.question.role == "from" else PLACES | {"from"} if getting else PLACES
        facts = [fact for fact in match.open(names) if not is_animate(world, fact.object)]
        if EITHER in world.tags(match.event):
            return None
        if facts:
            goals = [fact for fact in facts if fact.relation in w.GOALS]
            facts = facts[facts.index(goals[-1]) :] if goals else facts
            return Reply([", ".join(context.name(fact.object) for fact in facts)], match.facts)
        if match.score >= 4 and context.frame.tense == "past" and "give" not in context.actions and not _is_turned(match):
            for _, fact in match.roles[:1]:
                stay = places.where_then(world, fact.object, match.step)
                if stay and context.frame.objects:
                    return Reply([", ".join(map(context.name, stay.values))], [*match.facts, *stay.facts])
    return None


def _is_turned(match: Match) -> bool:
    return any(name != fact.relation for name, fact in match.roles[:1])


def why(context: Context) -> Reply | None:
    world = context.world
    found = fitting(context) or [m for m in matches(context) if not m.conflicts]
    for match in found:
        if facts := match.open([BECAUSE]):
            return Reply([world.name(facts[0].object)], match.facts)
    for match in found[:1]:
        if facts := [fact for fact in match.open(["for", "because"]) if not is_animate(world, fact.object) or "go" in context.actions]:
            return Reply([f"for {world.name(facts[0].object)}"], match.facts)
        if facts := match.open([QUALITY]) or [fact for fact in match.open(["with"]) if not is_animate(world, fact.object)]:
            return Reply([world.name(facts[0].object)], match.facts)
        return _motive(context, match)
    return None


def _motive(context: Context, match: Match) -> Reply | None:
    """With no stated reason: how the doer was, or what was wanted or wrong just before."""
    world = context.world
    doers = [fact.object for name, fact in match.roles if name == SUBJECT]
    states = [fact for doer in doers for fact in world.current(doer, STATE) if fact.since < match.step and not fact.negated]
    earlier = [event for event in _siblings(context, match, 1) if world.about(event)[0].since < match.step]
    if states and not any(_WANTING & world.tags(event) for event in earlier):
        return Reply([world.name(states[-1].object)], [states[-1], *match.facts])
    same = _siblings(context, match)
    cued = "link:so" in world.tags(match.event) or any("link:so" in world.tags(event) for event in same)
    causes = [event for event in earlier if cued or any("verb.emotion" in context.vocabulary.actions(verb) for verb in values(world.tags(event), "verb:")) or _WANTING & world.tags(event) or world.about(event, QUALITY) or "negated" in world.tags(event) or values(world.tags(event), "link:") & {"when", "after"} and event in same]
    causes = causes or [event for event in same if world.tags(event) & _WANTING or "mood:planned" in world.tags(event)]
    if causes:
        sentence = world.about(causes[0])[0].sentences
        told = [event for event in reversed(earlier) if world.about(event)[0].sentences == sentence] or causes[:1]
        return Reply([", ".join(world.name(event) for event in told)], [*world.about(causes[0]), *match.facts])
    return None


def how(context: Context) -> Reply | None:
    """The means, or for "how old" and the like a measure."""
    world = context.world
    for match in fitting(context):
        if context.question.asked:
            facts = [fact for fact in match.open() if fact.quantity is not None]
            return Reply([f"{facts[0].quantity:g} {context.name(facts[0].object)}"], match.facts) if facts else None
        facts = [fact for fact in match.open() if "vehicle" in world.tags(fact.object)] or match.open(["by", "with", "through", "via"]) or match.open([QUALITY])
        if facts:
            return context.names([facts[0].object], match.facts)
    return None


def times(context: Context) -> Reply | None:
    """How many times it happened."""
    world = context.world
    found = [match for match in fitting(context) if not match.absent]
    total = 0.0
    for match in (match for match in found if match.score >= found[0].score - 1):
        counted = [fact.quantity for _, fact in match.roles if fact.quantity and "head:time" in world.tags(fact.object)]
        total += counted[0] if counted else 2 if "says:twice" in world.tags(match.event) else 1
    return Reply([f"{total:g}"], [fact for match in found for fact in match.facts]) if found else None


def quantity(context: Context) -> Reply | None:
    """How many things took part."""
    noun = context.question.noun
    found = fitting(context)
    facts = []
    for match in (match for match in found if match.score >= found[0].score - 0.5):
        parts = [fact for name, fact in match.roles if name not in _NOT_THINGS and fact not in match.used]
        facts += [fact for fact in parts if context.is_a(fact.object, noun) or (noun in ANY_THING or (not noun and fact.quantity is not None)) and fact in match.open([context.question.role])]
    if not facts or any(fact.quantity is None and "plural" in context.world.tags(fact.object) for fact in facts):
        return None
    return Reply([f"{sum(fact.quantity or 1 for fact in facts):g}"], facts)


def whether(context: Context) -> Found | None:
    """Whether it happened, or holds by a rule."""
    world = context.world
    found = [match for match in matches(context) if match.score >= 2 and (match.likeness > 1 or not match.shifted)]
    for match in (match for match in found if not match.conflicts):
        tags = world.tags(match.event)
        negated = is_negated(context, match)
        if (match.absent and not negated and not match.path and not context.frame.times) or (not negated and not _mood_agrees(context, match)):
            continue
        either = EITHER in tags or any(" or " in world.name(fact.object) for fact in world.about(match.event, WHEN))
        hedged = bool(values(tags, "says:") & (w.HEDGES | {"might", "may"})) and not match.path
        return Found((MAYBE,), tuple(match.facts)) if (either or hedged) and not negated else verdict(not negated, match.facts)
    for match in (match for match in found if match.conflicts == 1 and not is_negated(context, match)):
        if excluded := _excluded(context, match):
            return excluded
    return _opposite(context)


def _excluded(context: Context, match: Match) -> Found | None:
    """ "No", because the story gives that same act another doer, receiver, place or time."""
    world = context.world
    tags = world.tags(match.event)
    subjects = [fact.object for name, fact in match.roles if name == SUBJECT] or [fact.object for name, fact in match.roles if name == OBJECT]
    key = context.key(context.question.topics)
    if subjects and world.tags(subjects[0]) & {KIND, RULE} and "tense:present" in tags and not match.path and key not in subjects:
        reasons = fails(world, key, subjects[0]) if key else None
        only = "says:only" in tags and key is not None and (reasons is not None or bool(world.current(key, "is a")))
        return Found((NO,), (*match.facts, *(reasons or ()))) if only else None
    phrases = (*context.frame.subjects, *context.frame.objects, *(phrase for _, phrase in context.frame.roles))
    agreed = [fact for fact in match.used if any(fact.object in context.keys(phrase) for phrase in phrases)]
    if not all(context.keys(phrase) or phrase.named for phrase in phrases):
        return None
    single = "tense:present" not in tags and any(fact.relation == OBJECT and KIND not in world.tags(fact.object) for fact in agreed)
    ruled = bool(match.path) and not context.frame.objects or "says:only" in tags
    timed = bool(context.frame.times) and len(agreed) == len(phrases)
    return Found((NO,), tuple(match.facts)) if (single or ruled or timed) and match.score >= 2.4 and EITHER not in tags else None


def _opposite(context: Context) -> Found | None:
    """ "Is it locked?" is "no" if it was unlocked."""
    frame = context.frame
    for verb in sorted(context.vocabulary.antonyms(frame.verb, "verb") | ({"hate", "dislike"} if frame.verb in ("like", "love") else set())):
        question = context.question
        other = context.about(type(question)(type(frame)(verb, "", frame.subjects, frame.objects, frame.roles, passive=frame.passive)))
        for match in matches(other):
            if f"verb:{verb}" in context.world.tags(match.event) and not match.conflicts and not match.absent and not is_negated(context, match):
                return Found((NO,), tuple(match.facts))
    return None
