"""Who has what, what is in what, and how many."""

from collections.abc import Sequence

from kb.language.stories import stocks
from kb.language.stories import words as w
from kb.language.stories.asking import happenings
from kb.language.stories.asking.context import ANY_PERSON, ANY_THING, Context, combined
from kb.language.stories.asking.matching import matches
from kb.language.stories.chunks import Phrase
from kb.language.stories.things import KIND, PLURAL, is_animate, values
from kb.readers import Reply
from reasoning.world import holdings, places
from reasoning.world.model import AT, HELD_BY, MAYBE, STOCK, Fact, Found, verdict

NOTHING = "nothing"
_HAVING = w.words("have hold carry own possess keep contain wear")
_WITHIN = w.INSIDE | w.words("on at under")


def asks_having(context: Context) -> bool:
    frame = context.frame
    ended = frame.verb == "end" and "with" in (*frame.particles, *(name for name, _ in frame.roles))
    return (frame.verb in _HAVING and not frame.passive and not context.under(w.GOALS)) or ended


def holder(context: Context) -> Reply | None:
    """Who has it, or had it first, or before someone."""
    world, question = context.world, context.question
    key = context.key(context.frame.objects or context.under(("with",)) or question.topics)
    if key is None or context.frame.negated:
        return None
    if is_animate(world, key) and question.wh == "who" and f"of:{(context.frame.objects or [Phrase('')])[0].head}" in world.tags(key):
        return context.names([key], world.toward(key)[:1])  # "a stranger with a parrot"
    history = [fact for fact in world.about(key, HELD_BY) if not fact.negated]
    if question.anchor or {"first", "earlier"} & set(context.frame.adverbs):
        return _earlier_holder(context, history)
    if context.frame.verb == "own" and (world.tagged("verb:belong") or values(world.tags(key), "owner:")) and len(history) < 2:
        return happenings.open_part(context) or context.names(sorted(values(world.tags(key), "owner:")), world.toward(key)[:1])
    if context.frame.times or (not question.present and context.frame.verb in ("carry", "keep", "wear")):
        return None
    path = places.enclosures(world, key)
    if question.wh == "what" and (inside := [fact.object for fact in path if context.is_a(fact.object, question.noun)] or [fact.object for fact in path[:1]]):
        return context.names(inside[:1], path)
    if found := holdings.holder(world, key):
        return context.names(found.values, found.facts)
    owners = [owner for owner in stocks.owners(world, key) if is_animate(world, owner)]
    if owners:
        return context.names(owners[-1:], [fact for fact in world.current(owners[-1], STOCK) if fact.object == key])
    if history and not question.present:
        return context.names([history[-1].object], history[-1:])
    return Reply() if history or places.whereabouts(world, key) else None


def _earlier_holder(context: Context, history: Sequence[Fact]) -> Reply | None:
    anchor = context.question.anchor
    if anchor is None:
        chosen = history[:1] if "first" in context.frame.adverbs else history[-2:-1]
        return context.names([fact.object for fact in chosen], chosen) if chosen else None
    phrases = (*(phrase for _, phrase in anchor.frame.roles), *anchor.frame.subjects)
    for other in (key for phrase in phrases for key in context.keys(phrase)):
        for at in (at for at, fact in reversed(list(enumerate(history))) if fact.object == other):
            near = at + 1 if context.question.link == "after" else at - 1
            return context.names([history[near].object], [history[near], history[at]]) if 0 <= near < len(history) else None
    return None


def _owner(context: Context) -> tuple[str | None, bool]:
    """Whose holdings or contents are asked for, and whether that is a person."""
    inside = context.key(context.under(_WITHIN))
    if asks_having(context):
        key = context.key(context.frame.subjects)
        if inside and (context.world.toward(inside, AT) or context.world.about(inside, STOCK)):
            return inside, False
        return key, key is not None and (is_animate(context.world, key) or bool(context.world.toward(key, HELD_BY)))
    return inside, False


def _inventory(context: Context) -> Found | None:
    world = context.world
    key, person = _owner(context)
    if key is None:
        return None
    found = holdings.carried(world, key) if person else holdings.contents(world, key)
    if found is None:
        return None
    noun = "person" if context.question.wh == "who" else context.question.noun
    keys, facts = list(found.values), list(found.facts)
    if noun and noun not in ANY_THING:
        for inner in [] if any(context.is_a(each, noun) for each in keys) else keys:  # what is asked for may lie in a container
            if not is_animate(world, inner) and not context.is_a(inner, noun) and (deeper := holdings.contents(world, inner)):
                keys += [each for each in deeper.values if each not in keys]
                facts += deeper.facts
        asked = context.question.asked
        typed = [each for each in keys if context.is_a(each, noun) and (not asked or _has_modifiers(context, each, asked.words[:-1]))]
        people = "person" in context.vocabulary.kinds(noun) or "animal" in context.vocabulary.kinds(noun)
        ever = any(context.is_a(fact.subject, noun) for relation in (AT, HELD_BY) for fact in world.toward(key, relation)) or any(context.is_a(fact.object, noun) for fact in world.about(key, STOCK))
        if people:
            typed += [each for each in keys if each not in typed and "named" in world.tags(each) and is_animate(world, each) and not world.current(each, "is a") and not any(KIND in world.tags(other) for other in typed)]
        keys = typed if typed or ever or "person" in context.vocabulary.kinds(noun) else [each for each in keys if KIND not in world.tags(each) and "person" not in world.tags(each)] if not world.tagged(f"head:{noun}") and context.question.asked and context.question.asked.plural else []
        if not keys and not ever and noun not in ANY_PERSON:
            return None
    elif not person and any(not is_animate(world, each) for each in keys):
        keys = [each for each in keys if not is_animate(world, each) or "animal" in world.tags(each)]
    return Found(tuple(keys), tuple(facts))


def _has_modifiers(context: Context, key: str, modifiers: Sequence[str]) -> bool:
    """ "Red pens" are not the blue ones, though they may be the only pens."""
    tags = context.world.tags(key)
    own = values(tags, "word:") - values(tags, "head:")
    return set(modifiers) <= own or not own or not modifiers


def listing(context: Context) -> Reply | None:
    """What someone has, or who or what is somewhere."""
    frame = context.frame
    if frame.negated or frame.times or (context.question.anchor and context.question.link != "after"):
        return None
    found = _inventory(context)
    if found is None or (not found.values and not context.question.present):
        return None
    keys = found.values
    if frame.verb == "wear" and len(keys) > 1:
        return None
    single = {fact.object for fact in found.facts if fact.relation == STOCK and fact.quantity == 1}
    names = [min(values(context.world.tags(key), "kind:"), default=context.name(key)) if key in single else context.name(key) for key in keys]
    return Reply(names or [NOTHING], found.facts)


def count(context: Context) -> Reply | None:
    world, question, frame = context.world, context.question, context.frame
    if question.noun == "time":
        return happenings.times(context)
    state = asks_having(context) or frame.verb in ("be", "remain") or ("stay" in context.actions and question.present) or (frame.passive and question.present)
    original = "first" in frame.adverbs or frame.verb in ("start", "begin") or bool(frame.times and not question.present) or any(p.head in ("start", "beginning") for _, p in frame.roles)
    if not state or original or frame.attributes and frame.attributes != ["left"]:
        return happenings.quantity(context) or (_first_stock(context) if original else None)
    key, _ = _owner(context)
    named = context.under(_WITHIN) or (frame.subjects if asks_having(context) else [])
    if key and len(frame.subjects) > 1 and asks_having(context):
        parts = [holdings.stock(world, owner, kind) for phrase in frame.subjects for owner in context.keys(phrase) for kind in world.tagged(f"head:{question.noun}")]
        return _total([fact for fact in parts if fact])
    if key and (found := _inventory(context)):
        counted = {fact.object: fact for fact in found.facts if fact.relation == STOCK}
        amounts = [counted[each].quantity if each in counted else 1 for each in found.values]
        vague = any(each not in counted and {PLURAL, KIND} <= world.tags(each) and question.noun not in ANY_THING for each in found.values)
        return Reply() if vague or None in amounts else Reply([f"{sum(filter(None, amounts)):g}"], found.facts)
    kinds = [kind for kind in world.tagged(f"head:{question.noun}") if world.toward(kind, STOCK)]
    now = [fact for kind in kinds for fact in world.toward(kind, STOCK) if fact.until is None]
    first = [world.toward(kind, STOCK)[0].subject for kind in kinds]
    if now and named:
        stray = [fact for fact in now if fact.subject in first and not (is_animate(world, fact.subject) and key and is_animate(world, key))]
        return _total(stray) if len(set(first)) == 1 and (key is None and not named[0].named or key and not world.about(key, STOCK)) else None
    if now:
        return _total([fact for fact in now if fact.subject in first] if "left" in frame.adverbs or frame.verb == "remain" else now)
    return happenings.quantity(context)


def _first_stock(context: Context) -> Reply | None:
    key, _ = _owner(context)
    key = key or context.key(context.frame.subjects)
    facts = [fact for fact in context.world.about(key or "", STOCK) if context.is_a(fact.object, context.question.noun)]
    return None if context.frame.times else _total(facts[:1])


def _total(facts: Sequence[Fact]) -> Reply | None:
    if not facts or any(fact.quantity is None for fact in facts):
        return None
    return Reply([f"{sum(fact.quantity or 0 for fact in facts):g}"], facts)


def whether(context: Context) -> Found | None:
    """Whether someone has something."""
    world, frame = context.world, context.frame
    with_someone = frame.verb == "be" and context.under(("with",))
    owner, things = (context.key(with_someone), frame.subjects) if with_someone else (context.key(frame.subjects), frame.objects)
    if owner is None or not things or not (with_someone or asks_having(context)):
        return None
    if things[0].pronoun == "anything" and (held := holdings.carried(world, owner)):
        return verdict(bool(held.values), held.facts)
    if not context.question.present and frame.modality == "actual" and any(not m.conflicts for m in matches(context)):
        return None
    return combined([_has(context, owner, key) for phrase in things for key in _candidates(context, owner, phrase)])


def _candidates(context: Context, owner: str, phrase: Phrase) -> list[str]:
    """For "a key", the one that this owner has had, if any."""
    world = context.world
    own = [fact.subject for fact in world.toward(owner, HELD_BY) if {f"word:{word}" for word in phrase.words} <= world.tags(fact.subject)]
    return own[-1:] if own and phrase.words and phrase.determiner != "the" else context.keys(phrase)


def _has(context: Context, owner: str, key: str) -> Found | None:
    world = context.world
    if not is_animate(world, owner) and not world.toward(owner, HELD_BY) and not holdings.stock(world, owner, key):
        return places.is_at(world, key, owner)
    found = holdings.has(world, owner, key)
    unsure = found and found.values != (MAYBE,) and KIND in world.tags(key) and not any(owner in (fact.object, fact.subject) for fact in found.facts) and not any(fact.object == owner for fact in world.about(key, HELD_BY))
    return None if unsure else found
