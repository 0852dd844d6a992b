"""Whether a thing belongs to a class that a rule speaks of: "frogs", "everyone who has a badge"."""

from kb.language.stories import words as w
from kb.language.stories.events import NEGATED, OBJECT, SUBJECT
from kb.language.stories.things import KIND, PERSON, RULE, is_animate, values
from reasoning.world import classes, holdings, places
from reasoning.world.model import Fact, World

_IDLE = w.words("be have hold carry wear own get do mark label always also only currently")
_PASSING = frozenset(f"verb:{verb}" for verb in ("have", "hold", "carry", "wear", "give", "lose"))
_DEEPEST = 3  # rules that lead to rules

Path = tuple[Fact, ...]


def belongs(world: World, key: str, kind: str, depth: int = 0) -> Path | None:
    """The facts that put `key` in the class `kind`; None if nothing does."""
    tags = world.tags(kind)
    if key == kind or not tags & {KIND, RULE} or depth > _DEEPEST:
        return None
    lineage = dict(classes.lineage(world, key))
    if kind in lineage:
        return lineage[kind]
    own = {word for known in lineage for word in values(world.tags(known), "word:") | values(world.tags(known), "head:")}
    nouns = values(tags, "noun:") if RULE in tags else values(tags, "head:")
    wanted = (values(tags, "if:") | nouns if RULE in tags else values(tags, "word:")) - _IDLE
    if values(tags, "if:") - _IDLE and (PERSON in tags) == is_animate(world, key) and len(lineage) == 1:
        wanted, nouns = wanted - nouns, set()  # whoever meets the condition on "visitors" is taken to be one
    if (PERSON in tags and not is_animate(world, key)) or (nouns and not nouns & own):
        return None
    path = tuple(fact for known, facts in lineage.items() if nouns & values(world.tags(known), "head:") for fact in facts)
    if "else" in tags:
        rivals = [other for other in (*world.tagged(RULE), *world.tagged(KIND)) if _is_earlier_rule(world, other, kind)]
        return None if any(belongs(world, key, other, depth + 1) is not None for other in rivals) else _said(world, key, True, depth)[1]
    missing = wanted - own - {"not"}
    if not missing:
        return path
    said, facts = _said(world, key, "not" in wanted, depth)
    return (*path, *(fact for fact in facts if _words(world, fact) & missing)) if missing <= said else None


def fails(world: World, key: str, kind: str) -> Path | None:
    """The facts that keep `key` out of the class `kind`."""
    for known, path in classes.lineage(world, key):
        for fact in world.current(known, "is a"):
            if fact.negated and fact.object == kind:
                return (*path, fact)
    tags = world.tags(kind)
    wanted = (values(tags, "if:") or values(tags, "word:")) - _IDLE
    said, facts = _said(world, key, "not" not in wanted, _DEEPEST)
    return facts if wanted - {"not"} and wanted - {"not"} <= said else None


def _is_earlier_rule(world: World, other: str, rule: str) -> bool:
    theirs, mine = world.toward(other, SUBJECT) or world.toward(other, OBJECT), world.toward(rule)
    return other != rule and bool(theirs and mine) and 0 <= mine[0].sentences[0] - theirs[0].sentences[0] <= 2 and "tense:present" in world.tags(theirs[0].subject)


def _said(world: World, key: str, negated: bool, depth: int) -> tuple[set[str], Path]:
    """The words of all that is affirmed (or denied) of a thing and of its classes."""
    subjects = [(key, ())] + [(kind, path) for kind in (*world.tagged(KIND)[-30:], *world.tagged(RULE)[-30:]) if depth < _DEEPEST - 1 and (path := belongs(world, key, kind, depth + 2)) is not None]
    facts: list[Fact] = []
    paths: list[Fact] = []
    for subject, path in subjects:
        roles = [*world.toward(subject, SUBJECT), *(fact for fact in world.toward(subject, OBJECT) if not world.about(fact.subject, SUBJECT))]
        events = [fact for fact in roles if (NEGATED in world.tags(fact.subject)) == negated and (negated or subject != key or not _PASSING & world.tags(fact.subject) or "tense:present" in world.tags(fact.subject))]
        facts += events
        paths += path if events else ()
    if not negated:
        held = holdings.carried(world, key)
        facts += [*(held.facts if held and held.values else ()), *places.enclosures(world, key)]
    return {word for fact in facts for word in _words(world, fact)}, (*facts, *paths)


def _words(world: World, fact: Fact) -> set[str]:
    tags = world.tags(fact.subject) | world.tags(fact.object)
    others = [world.tags(role.object) for role in world.about(fact.subject)] if "event" in tags else []
    return values(tags, "says:") | values(tags.union(*others), "word:")
