"""Whether a thing belongs to a class that a rule speaks of: "frogs", "everyone who has a badge"."""

from kb.language.lexicon import words as w
from kb.language.stories.bounds import Bound, read_bound
from kb.language.stories.effects.events import NEGATED
from kb.language.stories.reference import tags as t
from kb.language.stories.reference.scenes import OBJECT, SUBJECT
from kb.language.stories.reference.tags import values
from reasoning.world import classes, holdings, places
from reasoning.world.model import EVENT, IS_A, STOCK, Fact, World

_IDLE = w.wordset("be have hold carry wear own get do mark label always also only currently")
_PASSING = frozenset(f"verb:{verb}" for verb in ("have", "hold", "carry", "wear", "give", "lose"))
_CLASSES = 30  # only the latest classes are tried as links in a chain of rules

Path = tuple[Fact, ...]


def belongs(world: World, key: str, kind: str, *, chained: bool = True) -> Path | None:
    """The facts that put `key` in the class `kind`; None if nothing does. When `chained`, other rules may help."""
    tags = world.tags(kind)
    if key == kind or not tags & {t.KIND, t.RULE} or (t.PERSON in tags and not t.is_animate(world, key)):
        return None
    lineage = dict(classes.lineage(world, key))
    if kind in lineage:
        return lineage[kind]
    for fact in world.toward(kind, IS_A) if chained else ():  # "swimmers in red caps are beginners"
        if not fact.negated and (through := belongs(world, key, fact.subject, chained=False)) is not None:
            return (*through, fact)
    own = {word for known in lineage for prefix in ("word:", "head:") for word in values(world.tags(known), prefix)}
    nouns = values(tags, "noun:" if t.RULE in tags else "head:")
    conditions = values(tags, "if:") - _IDLE
    if (conditions or "else" in tags) and len(lineage) == 1 and (t.PERSON in tags) == t.is_animate(world, key):
        nouns = set()  # whoever meets the condition on "visitors" is taken to be one
    if nouns and not nouns & own:
        return None
    if "else" in tags:  # the narrowest rule that takes it in is preferred
        return tuple(_statements(world, key, negated=True)) if _is_left_over(world, key, kind) else None
    path = [fact for known, facts in lineage.items() if nouns & values(world.tags(known), "head:") for fact in facts]
    bounds = _bounds(world, kind)
    for bound in bounds:
        measure = _measure(world, key, bound.unit)
        if measure is None or bound.admits(measure.quantity or 0) == ("not" in conditions):
            return None
        path.append(measure)
    missing = (conditions | nouns | values(tags, "word:")) - own - _IDLE - {"not", *map(str, bounds)}
    evidence = _evidence(world, key, missing, "not" in conditions, chained) if missing else ()
    return None if evidence is None else (*path, *evidence)


def is_strict(world: World, kind: str) -> bool:
    """Whether it is a class that only `belongs` can put a thing in: its words alone say nothing of who is meant."""
    return t.RULE in world.tags(kind) and ("else" in world.tags(kind) or bool(_bounds(world, kind)))


def _is_left_over(world: World, key: str, rest: str) -> bool:
    """Whether the rule before "everyone else" is known not to take it in."""
    rules = world.tagged(t.RULE)
    for rule in rules[: rules.index(rest)][-1:] if rest in rules else ():
        if "else" not in world.tags(rule):
            measured = all(_measure(world, key, bound.unit) for bound in _bounds(world, rule))
            return measured and belongs(world, key, rule, chained=False) is None
    return True


def _bounds(world: World, rule: str) -> list[Bound]:
    return [bound for text in sorted(values(world.tags(rule), "if:")) if (bound := read_bound(text))]


def _measure(world: World, key: str, unit: str) -> Fact | None:
    """How many of `unit` it now has, else the last number of them that was said of it: "is 30 years old"."""
    said = (role for fact in reversed(_statements(world, key, negated=False)) for role in world.about(fact.subject))
    facts = (*world.current(key, STOCK), *(role for role in said if role.relation == OBJECT))
    return next((f for f in facts if f.quantity is not None and f"head:{unit}" in world.tags(f.object)), None)


def _classes(world: World) -> list[str]:
    return [*world.tagged(t.KIND)[-_CLASSES:], *world.tagged(t.RULE)[-_CLASSES:]]


def _evidence(world: World, key: str, wanted: set[str], negated: bool, chained: bool) -> Path | None:
    """Facts that between them affirm (or deny) each of these words of a thing, or of its classes."""
    sources: list[tuple[Fact, Path]] = [(fact, ()) for fact in _statements(world, key, negated)]
    if not negated:
        held = holdings.carried(world, key)
        sources += [
            (fact, ()) for fact in (*(held.facts if held and held.values else ()), *places.enclosures(world, key))
        ]
    for kind in _classes(world) if chained else ():
        if (path := belongs(world, key, kind, chained=False)) is not None:
            sources += [(fact, path) for fact in _statements(world, kind, negated)]
    said = [(_words(world, fact) & wanted, (*path, fact)) for fact, path in sources]
    if wanted - {word for words, _ in said for word in words}:
        return None
    return tuple(fact for words, facts in said if words for fact in facts)


def _statements(world: World, key: str, negated: bool) -> list[Fact]:
    """Its roles in events that are about it. What it once had and may have no more is left out."""
    passives = [fact for fact in world.toward(key, OBJECT) if not world.about(fact.subject, SUBJECT)]
    events = [(fact, world.tags(fact.subject)) for fact in (*world.toward(key, SUBJECT), *passives)]
    return [
        fact
        for fact, tags in events
        if (NEGATED in tags) == negated and (negated or "tense:present" in tags or not tags & _PASSING)
    ]


def _words(world: World, fact: Fact) -> set[str]:
    tags = world.tags(fact.subject) | world.tags(fact.object)
    others = [world.tags(role.object) for role in world.about(fact.subject)] if EVENT in tags else []
    return values(tags, "says:") | values(tags.union(*others), "word:")
