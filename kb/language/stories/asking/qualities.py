"""What a thing is and what it is like, by deduction from its classes and induction from their other members."""

from kb.language.lexicon import words as w
from kb.language.stories.asking.context import Context
from kb.language.stories.dictionary import COLOR
from kb.language.stories.reference import tags as t
from kb.language.stories.reference.scenes import SUBJECT
from reasoning.world import classes
from reasoning.world.model import IS_A, Found, verdict
from reasoning.world.motives import STATE
from reasoning.world.replies import Reply

_KINDS = w.wordset("kind type sort species animal job")


def value(context: Context) -> Reply | None:
    world, question, frame, key = context.world, context.question, context.frame, context.topic
    if key is None or frame.verb != "be" or frame.negated:
        return None
    if question.noun and question.noun not in _KINDS and (reply := _quality(context, key)):
        return reply
    if frame.attributes and (found := classes.deduce(world, key, f"{frame.attributes[0]} {question.role}")):
        (other,) = found.values  # a kind that the story has rules about is called by its dictionary form
        ruled = any(context.tagged(fact.subject, "tense:present") for fact in world.toward(other, SUBJECT))
        return Reply([context.singular(other) if ruled else world.name(other)], found.facts)
    return None if frame.attributes or frame.roles or frame.particles or frame.objects else _identity(context, key)


def _identity(context: Context, key: str) -> Reply | None:
    """ "Who is the driver?"."""
    world, question = context.world, context.question
    if members := [fact for fact in world.toward(key, IS_A) if not fact.negated]:
        return context.names([fact.subject for fact in members], members)
    if question.wh == "who" and context.tagged(key, t.NAMED) and not context.frame.topics[0].named:
        return context.names([key], world.toward(key)[:1])
    return None


def _quality(context: Context, key: str) -> Reply | None:
    """Its colour, size or the like: as stated, as in its name, or as with others of its class."""
    world, dictionary, tags = context.world, context.dictionary, context.world.tags(key)
    scales = dictionary.synonyms(context.question.noun, "noun")
    own = [word for word in t.values(tags, "word:") - t.values(tags, "head:") if dictionary.attribute(word) in scales]
    if own and not classes.deduce(world, key, COLOR):
        return Reply([min(own)], world.toward(key)[:1])
    found = [each for attribute in (COLOR, STATE) if (each := classes.induce(world, key, attribute))]
    found.sort(key=lambda each: [fact.since for fact in each.facts[-2:-1]] or [world.step], reverse=True)
    for each in found:  # a word that WordNet puts on no scale at all may be a value that it lacks
        word = world.name(each.values[0])
        if dictionary.attribute(word) in scales or not (dictionary.attribute(word) or dictionary.word(word).adjective):
            return Reply([word], each.facts)
    return None


def whether(context: Context) -> Found | None:
    frame, key = context.frame, context.topic
    return _is_so(context, key, frame.attributes[0]) if key and frame.verb == "be" and frame.attributes else None


def _is_so(context: Context, key: str, adjective: str) -> Found | None:
    world = context.world
    for name, phrase in context.frame.roles[:1]:  # "afraid of wolves"
        return classes.holds(world, key, f"{adjective} {name}", context.key([phrase]) or "")
    color = context.dictionary.attribute(adjective) == COLOR
    opposites = context.dictionary.antonyms(adjective, "adj")
    for known, path in classes.lineage(world, key):
        for fact in reversed(world.current(known, COLOR if color else STATE)):
            word = world.name(fact.object)
            if word == adjective or (not fact.negated and (color or word in opposites)):
                return verdict(word == adjective and not fact.negated, (*path, fact))
    return None
