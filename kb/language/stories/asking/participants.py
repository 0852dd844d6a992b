"""Who did what, from the events."""

from dataclasses import replace

from kb.language.lexicon import words as w
from kb.language.stories.asking.context import ANY_PERSON, ANY_THING, PLACES, Context, number
from kb.language.stories.asking.matching import FoundEvent, fitting, matches
from kb.language.stories.asking.membership import belongs
from kb.language.stories.asking.verbs import RELATED, SYNONYM
from kb.language.stories.effects.events import EITHER, GUESSED
from kb.language.stories.reference import tags as t
from kb.language.stories.reference.scenes import OBJECT, SUBJECT
from reasoning.world.model import IS_A, Fact
from reasoning.world.replies import Reply

_SORTS = w.wordset("kind type sort color colour name")  # a thing itself is no answer to these


def open_part(context: Context) -> Reply | None:
    """The answer to "who", "what" or "which"."""
    frame = context.frame
    fits = fitting(context)
    fits = [match for match in fits if match.likeness > RELATED or fits[0].likeness <= RELATED]
    found = [(match, facts) for match in fits if (facts := _fillers(context, match))]
    if not found or (EITHER in found[0][0].tags and len(found[0][1]) > 1):
        return None
    match, facts = found[0]
    handing = context.does("give", "send", "throw") or frame.verb == "receive"
    latest_only = handing or context.does("go", "have") or frame.verb == "be" or match.path
    if not latest_only:
        facts = [fact for other, each in reversed(found) if other.score == match.score for fact in each]
    if "first" in frame.adverbs or "last" in frame.adverbs:
        facts = facts[:1] if "first" in frame.adverbs else facts[-1:]
    names = list(dict.fromkeys(name for fact in facts for name in _names(context, fact)))
    settled = handing and _is_exact(context, match) and all(_is_familiar(context, fact) for fact in facts)
    return Reply(names, [*match.facts, *facts], settled=settled)


def _is_familiar(context: Context, fact: Fact) -> bool:
    """A name, or something that an earlier clause spoke of. What is new may have been misparsed."""
    earlier = any(other.since < fact.since for other in context.world.toward(fact.object))
    fitting = context.question.wh != "who" or context.animate(fact.object)
    return (earlier and fitting) or context.tagged(fact.object, t.NAMED)


def _is_exact(context: Context, match: FoundEvent) -> bool:
    """Whether the event has each of the question's phrases in its place, and no party that was guessed."""
    frame = context.frame
    phrases = len(frame.subjects) + len(frame.objects) + len(frame.roles)
    whole = phrases > 0 and match.score >= match.likeness + phrases and not (frame.words or frame.adverbs)
    return whole and match.likeness >= SYNONYM and all(fact.detail != GUESSED for fact in match.facts)


def left_out(context: Context) -> Reply | None:
    """For "who did not ...?": the one exception that the story makes to that deed."""
    affirmed = matches(context.about(replace(context.frame, negated=False))) if context.frame.negated else []
    facts = [fact for match in affirmed[:1] for fact in match.open(["except"]) if not match.negated]
    return context.names([fact.object for fact in facts], facts) if facts else None


def _names(context: Context, fact: Fact) -> list[str]:
    """For "who", a class stands for those of it that the story names."""
    world, question = context.world, context.question
    members = [member.subject for member in world.toward(fact.object, IS_A) if not member.negated]
    members = [key for key in members if context.animate(key) and not context.tagged(key, t.KIND)]
    if context.tagged(fact.object, t.RULE) and question.wh == "who" and question.auxiliary not in w.MODALS:
        return [world.name(key) for key in world.tagged(t.NAMED) if belongs(world, key, fact.object) is not None]
    if fact.quantity is None:
        return [world.name(fact.object)]
    return [
        f"{number(fact.quantity)} {context.singular(fact.object) if fact.quantity == 1 else world.name(fact.object)}"
    ]


def _fillers(context: Context, match: FoundEvent) -> list[Fact]:
    """The event's parts in the role that is asked for, and of the kind."""
    question = context.question
    facts = _in_role(context, match)
    if question.wh == "who" or question.noun in ANY_PERSON:
        facts = _people(context, match, facts)
    elif question.noun and question.noun not in ANY_THING:
        facts = _of_kind(context, match, facts)
    return [fact for fact in facts if fact.object in w.NOBODY or not context.tagged(fact.object, t.VAGUE)]


def _in_role(context: Context, match: FoundEvent) -> list[Fact]:
    role, frame = context.question.role, context.frame
    if facts := match.open(("to", "into") if role == "to" else PLACES if role in PLACES else [role]):
        return facts
    return match.open([OBJECT]) if role in w.PARTICLES and not frame.objects else []  # "what did she hand in?"


def _people(context: Context, match: FoundEvent, facts: list[Fact]) -> list[Fact]:
    role = context.question.role
    people = [fact for fact in match.open() if context.animate(fact.object) or context.tagged(fact.object, t.GROUP)]
    party = role in (SUBJECT, "to", "from")  # a noun that WordNet takes for a thing can still be one
    unlikely = (t.ABSTRACT,) if role == SUBJECT and context.frame.objects else (t.ABSTRACT, t.PLACE)
    found = [f for f in facts if f in people or (party and not context.tagged(f.object, *unlikely))]
    return found or ([] if role == SUBJECT else [fact for fact in people if fact not in match.open([SUBJECT])])


def _of_kind(context: Context, match: FoundEvent, facts: list[Fact]) -> list[Fact]:
    noun = context.question.noun
    typed = [
        fact for fact in match.open() if context.is_a(fact.object, noun) or context.tagged(fact.object, f"word:{noun}")
    ]
    alive = context.dictionary.is_animate(noun)
    alike = [f for f in facts if context.animate(f.object) == alive or not (alive or context.tagged(f.object, t.NAMED))]
    alike = [] if noun in _SORTS else alike
    return [fact for fact in facts if fact in typed] or (typed if context.question.role != SUBJECT else []) or alike
