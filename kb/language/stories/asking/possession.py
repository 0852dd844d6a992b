"""Who has what, what is in what, and how many."""

from collections.abc import Sequence

from kb.language.lexicon import words as w
from kb.language.stories.asking import doubts
from kb.language.stories.asking.context import ANY_PERSON, ANY_THING, SHORT, Context, combined, number
from kb.language.stories.effects import stocks
from kb.language.stories.effects.placing import ON_THE_PERSON
from kb.language.stories.reference import tags as t
from kb.language.stories.reference.scenes import OBJECT, SUBJECT
from kb.language.stories.syntax.phrases import NounPhrase
from reasoning.world import holdings, places
from reasoning.world.model import AT, EVENT, HELD_BY, MAYBE, STOCK, Fact, Found
from reasoning.world.replies import Reply

NOTHING = "nothing"

_HAVING = w.wordset("have hold carry own possess keep contain wear")
_WITHIN = w.INSIDE | w.wordset("on at under")


def asks_having(context: Context) -> bool:
    frame = context.frame
    ends_with = frame.verb == "end" and ("with" in frame.particles or bool(context.under(("with",))))
    return ends_with or (frame.verb in _HAVING and not frame.passive and not context.under(w.GOALS))


def holder(context: Context) -> Reply | None:
    """Who has it now. An empty reply says that no one is known to."""
    world, question, frame = context.world, context.question, context.frame
    phrases = frame.objects or context.under(("with",)) or frame.topics
    key = context.key(phrases)
    if key is None or frame.negated or frame.times or (frame.verb in ("carry", "wear") and not question.present):
        return None
    if question.anchor or "first" in frame.adverbs or "earlier" in frame.adverbs:
        return None
    if question.wh == "what" and (path := places.enclosures(world, key)):
        return context.names([next((f for f in path if context.is_a(f.object, question.noun)), path[0]).object], path)
    return _present_holder(context, key)


def _present_holder(context: Context, key: str) -> Reply | None:
    world = context.world
    if found := holdings.holder(world, key):
        return context.named(found)
    for owner in [owner for owner in stocks.owners(world, key) if context.animate(owner)][-1:]:
        return context.names([owner], filter(None, [holdings.stock(world, owner, key)]))
    held = any(not fact.negated for fact in world.about(key, HELD_BY))
    return Reply() if held or places.whereabouts(world, key) else None


def _owner(context: Context) -> tuple[str | None, str]:
    """Whose holdings or contents are asked for, and the relation that things have to it."""
    world, inside = context.world, context.key(context.under(_WITHIN))
    if not asks_having(context) or (inside and (world.toward(inside, AT) or world.about(inside, STOCK))):
        return inside, AT
    key = context.key(context.frame.subjects)
    return key, HELD_BY if key and (context.animate(key) or world.toward(key, HELD_BY)) else AT


def _inventory(context: Context) -> Found | None:
    """Those of the owner's things that are of the kind asked for."""
    key, relation = _owner(context)
    found = (holdings.carried if relation == HELD_BY else holdings.contents)(context.world, key) if key else None
    noun = "person" if context.question.wh == "who" else context.question.noun
    found = found if found and found.values else _rest_of_list(context) or found
    if found is None:
        return None
    found = _unpacked(context, found)
    if noun and noun not in ANY_THING:
        return _of_kind(context, key or "", found, noun)
    things = [each for each in found.values if not context.animate(each) or context.tagged(each, t.ANIMAL)]
    return Found(tuple(things), found.facts) if things and relation == AT else found


def _rest_of_list(context: Context) -> Found | None:
    """What is "still" or "left" somewhere that the reader lost track of: the story's one list, less what has gone."""
    world, frame = context.world, context.frame
    roles = ((event, role) for event in world.tagged(EVENT) for role in (SUBJECT, OBJECT, "with"))
    lists = [facts for event, role in roles if len(facts := world.about(event, role)) > 2]
    if (
        len(lists) != 1
        or len(world.tagged(EVENT)) > SHORT
        or not ({"still", "left"}.intersection(frame.adverbs) or frame.verb == "remain")
    ):
        return None
    kept = [
        fact for fact in lists[0] if all(len(world.about(f.subject, f.relation)) > 1 for f in world.toward(fact.object))
    ]
    return Found(tuple(fact.object for fact in kept), tuple(kept)) if 1 < len(kept) < len(lists[0]) else None


def _unpacked(context: Context, found: Found) -> Found:
    """What is in someone's pocket or under their arm is what they have."""
    keys: list[str] = []
    facts = list(found.facts)
    for key in found.values:
        worn = not ON_THE_PERSON.isdisjoint(t.values(context.world.tags(key), "head:"))
        inner = holdings.contents(context.world, key) if worn else None
        keys += inner.values if inner else [key]
        facts += inner.facts if inner else ()
    return Found(tuple(keys), tuple(facts))


def _of_kind(context: Context, owner: str, found: Found, noun: str) -> Found | None:
    world, asked = context.world, context.question.asked
    keys, facts = found.values, found.facts
    typed = [each for each in keys if context.is_a(each, noun)]
    ever = [fact.subject for relation in (AT, HELD_BY) for fact in world.toward(owner, relation)]
    ever += [fact.object for fact in world.about(owner, STOCK)]
    if typed or noun in ANY_PERSON or any(context.is_a(each, noun) for each in ever):
        return Found(tuple(typed), facts)
    unknown_kind = asked and asked.plural and not world.tagged(f"head:{noun}")  # "pets", which WordNet does not link
    others = [each for each in keys if unknown_kind and not context.tagged(each, t.KIND, t.PERSON)]
    return Found(tuple(others), facts) if others else None


def listing(context: Context) -> Reply | None:
    """What someone has, or who or what is somewhere."""
    frame, question = context.frame, context.question
    found = None if frame.negated or frame.times or question.link not in (None, "after") else _inventory(context)
    if found is None or not (found.values or question.present) or (frame.verb == "wear" and len(found.values) > 1):
        return None
    if not found.values and (question.wh == "who" or not doubts.is_emptied(found)):
        return None
    single = {fact.object for fact in found.facts if fact.relation == STOCK and fact.quantity == 1}
    names = [context.singular(key) if key in single else context.world.name(key) for key in found.values]
    return Reply(names or [NOTHING], found.facts)


def count(context: Context) -> Reply | None:
    """How many there now are. How many took part in a deed is left to the neural reader."""
    question, frame = context.question, context.frame
    at_start = "first" in frame.adverbs or any(phrase.head in ("start", "beginning") for _, phrase in frame.roles)
    bygone = at_start or (not question.present and (frame.times or frame.particles or question.link == "when"))
    lasting = question.present and (context.does("stay") or frame.passive)
    is_state = lasting or asks_having(context) or frame.verb in ("be", "remain")
    return _count_now(context) if is_state and not (bygone or frame.attributes) else None


def _count_now(context: Context) -> Reply | None:
    world, frame, noun = context.world, context.frame, context.question.noun
    kinds = [kind for kind in world.tagged(f"head:{noun}") if world.toward(kind, STOCK)]
    now = [fact for kind in kinds for fact in world.toward(kind, STOCK) if fact.until is None]
    if any(doubts.is_miscounted(context, kind) for kind in kinds):
        return Reply(note=doubts.MISCOUNTED, left_open=True)
    if asks_having(context) and len(frame.subjects) > 1:
        return _total([fact for fact in now if any(fact.subject in context.keys(phrase) for phrase in frame.subjects)])
    if (found := _inventory(context)) and (
        found.values or (not kinds and doubts.is_emptied(found) and noun in ANY_THING)
    ):
        counted = {fact.object: fact.quantity for fact in found.facts if fact.relation == STOCK}
        some = {each for each in found.values if noun not in ANY_THING and t.PLURAL in world.tags(each)}
        amounts = [counted.get(each, None if each in some else 1) for each in found.values]
        return Reply() if None in amounts else Reply([number(sum(filter(None, amounts)))], found.facts)
    first = {world.toward(kind, STOCK)[0].subject for kind in kinds}
    main = [fact for fact in now if fact.subject in first]
    named = context.under(_WITHIN) or (frame.subjects if asks_having(context) else [])
    if not now or not named:
        return _total(main if "left" in frame.adverbs or frame.verb == "remain" else now)
    key = context.key(named)  # it has no stock of its own, but may be another name for the one that is counted
    other = (
        named[0].named
        if key is None
        else world.about(key, STOCK) or all(map(context.animate, (key,) if named[0].named else (key, *first)))
    )
    return _total([fact for fact in now if fact.subject == key]) or Reply() if other or len(first) > 1 else _total(main)


def _total(facts: Sequence[Fact]) -> Reply | None:
    if not any(fact.quantity for fact in facts) or any(fact.quantity is None for fact in facts):
        return None
    return Reply([number(sum(fact.quantity or 0 for fact in facts))], facts)


def whether(context: Context) -> Found | None:
    """Whether someone has something."""
    frame = context.frame
    minders = context.under(("with",)) if frame.verb == "be" else []
    owner, things = (context.key(minders), frame.subjects) if minders else (context.key(frame.subjects), frame.objects)
    if owner is None or not things or not (minders or asks_having(context)):
        return None
    return combined([_has(context, owner, key) for phrase in things for key in _candidates(context, owner, phrase)])


def _candidates(context: Context, owner: str, phrase: NounPhrase) -> list[str]:
    """For "a key", the one that this owner has had, if any."""
    world, wanted = context.world, {f"word:{word}" for word in phrase.words}
    own = [fact.subject for fact in world.toward(owner, HELD_BY) if wanted <= world.tags(fact.subject)]
    return own[-1:] if own and wanted and phrase.determiner != "the" else context.keys(phrase)


def _has(context: Context, owner: str, key: str) -> Found | None:
    """That someone else has apples does not mean that this owner has none."""
    world = context.world
    if not (context.animate(owner) or world.toward(owner, HELD_BY) or holdings.stock(world, owner, key)):
        return places.is_at(world, key, owner)
    found = holdings.has(world, owner, key)
    if found is None or found.values == (MAYBE,) or not context.tagged(key, t.KIND):
        return found
    return found if any(owner in (f.subject, f.object) for f in (*found.facts, *world.about(key, HELD_BY))) else None
