"""Whether something happened, or holds by a rule, from the events."""

from kb.language.lexicon import words as w
from kb.language.stories.asking import verbs
from kb.language.stories.asking.context import Context
from kb.language.stories.asking.matching import FoundEvent, in_mood, matches
from kb.language.stories.asking.membership import is_strict
from kb.language.stories.effects.events import EITHER, NEGATED, WHEN
from kb.language.stories.reference import tags as t
from reasoning.world.model import LEFT_OPEN, MAYBE, Found, verdict


def whether(context: Context) -> Found | None:
    found = [m for m in matches(context) if m.score >= verbs.SYNONYM and (m.likeness > verbs.RELATED or not m.shifted)]
    for match in (match for match in found if not match.conflicts):
        if match.negated:
            return verdict(False, match.facts)
        if in_mood(context, match) and not (match.absent and not match.path and not context.frame.times):
            return Found((MAYBE,), tuple(match.facts)) if _is_doubtful(context, match) else verdict(True, match.facts)
    by_rule = any(is_strict(context.world, fact.object) for match in found if not match.path for fact in match.used)
    return LEFT_OPEN if by_rule else None  # it is said of a class that the thing is not known to be in


def alternative(context: Context) -> Found | None:
    """Maybe, if the question names one of the alternatives of an "either ... or" that nothing since has settled."""
    world, frame = context.world, context.frame
    phrases = (*frame.subjects, *frame.objects, *(phrase for _, phrase in frame.roles))
    for fact in (fact for phrase in phrases for key in context.keys(phrase) for fact in world.toward(key)[-1:]):
        options = world.about(fact.subject, fact.relation)
        if context.tagged(fact.subject, EITHER) and not context.tagged(fact.subject, NEGATED) and len(options) > 1:
            return Found((MAYBE,), tuple(options)) if all(world.toward(f.object)[-1] is f for f in options) else None
    return None


def _is_doubtful(context: Context, match: FoundEvent) -> bool:
    """The "may" of a rule gives leave, and does not hedge."""
    world = context.world
    either = EITHER in match.tags or any(" or " in world.name(fact.object) for fact in world.about(match.event, WHEN))
    return either or (not match.path and bool(t.values(match.tags, "says:") & w.HEDGES - {context.question.auxiliary}))
