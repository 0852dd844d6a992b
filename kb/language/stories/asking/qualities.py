"""What a thing is and what it is like, by deduction from its classes and induction from their other members."""

from kb.language.stories.asking.context import Context
from kb.language.stories.descriptions import STATE
from kb.readers import Reply
from reasoning.world import classes, holdings
from reasoning.world.model import IS_A, NO, Found, verdict

COLOR = "color"
_KINDS = ("kind", "type", "sort", "species", "animal", "job")


def value(context: Context) -> Reply | None:
    world, question, frame = context.world, context.question, context.frame
    key = context.key(question.topics)
    if key is None or frame.verb != "be" or frame.negated:
        return None
    if question.noun in (COLOR, "colour"):
        own = [tag[5:] for tag in sorted(world.tags(key)) if tag.startswith("word:") and f"head:{tag[5:]}" not in world.tags(key) and context.vocabulary.attribute(tag[5:]) == COLOR]
        found = classes.deduce(world, key, COLOR) or (None if own else classes.induce(world, key, COLOR) or _by_any_adjective(context, key))
        return context.names(found.values, found.facts) if found else Reply(own[:1], world.toward(key)[:1])
    if frame.attributes and (found := classes.deduce(world, key, f"{frame.attributes[0]} {question.role}")):
        return Reply([context.class_name(found.values[0])], found.facts)
    plain = not (frame.attributes or frame.roles or frame.particles or frame.objects)
    members = [fact for fact in world.toward(key, IS_A) if not fact.negated]
    if plain and members:
        return context.names([fact.subject for fact in members], members)
    if plain and question.wh == "who" and "named" in world.tags(key) and not question.topics[0].named:
        return context.names([key], world.toward(key)[:1])
    if plain and (question.noun in _KINDS or not question.asked) and (found := classes.deduce(world, key, IS_A)):
        return context.names(found.values, found.facts)
    return None


def _by_any_adjective(context: Context, key: str) -> Found | None:
    """A colour that WordNet does not know as one is still the only thing that the story can mean."""
    found = classes.induce(context.world, key, STATE)
    word = context.world.name(found.values[0]) if found else ""
    return found if found and context.vocabulary.attribute(word) is None and not context.vocabulary.word(word).past else None


def whether(context: Context) -> Found | None:
    world, frame = context.world, context.frame
    key = context.key(context.question.topics)
    if key is None or frame.verb != "be":
        return None
    if frame.objects and not frame.roles and (kind := context.things.find_kind(world, frame.objects[0])):
        other = classes.deduce(world, key, IS_A)
        rival = other and "animal" in world.tags(other.values[0]) & world.tags(kind) and not context.is_a(key, frame.objects[0].head)
        return classes.holds(world, key, IS_A, kind) or (Found((NO,), other.facts) if other and rival else None)
    for adjective in frame.attributes[:1]:
        for name, phrase in frame.roles:
            return classes.holds(world, key, f"{adjective} {name}", context.key([phrase]) or "")
        if adjective == "empty" and (inside := holdings.contents(world, key)):
            return verdict(not inside.values, inside.facts)
        attribute = COLOR if context.vocabulary.attribute(adjective) == COLOR else STATE
        opposites = context.vocabulary.antonyms(adjective, "adj")
        for known, path in classes.lineage(world, key):
            for fact in reversed(world.current(known, attribute)):
                word = world.name(fact.object)
                if word == adjective or ((word in opposites or attribute == COLOR) and not fact.negated):
                    return verdict(word == adjective and not fact.negated, (*path, fact))
    return None
