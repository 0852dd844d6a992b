"""Whether something happened, or holds by a rule, from the events."""

from dataclasses import replace

from kb.language.stories import words as w
from kb.language.stories.asking import verbs
from kb.language.stories.asking.context import Context
from kb.language.stories.asking.matching import Match, in_mood, matches
from kb.language.stories.asking.membership import fails
from kb.language.stories.effects.events import EITHER, WHEN
from kb.language.stories.reference import tags as t
from kb.language.stories.reference.scenes import OBJECT, SUBJECT
from reasoning.world.model import IS_A, MAYBE, NO, Found, verdict


def whether(context: Context) -> Found | None:
    found = [m for m in matches(context) if m.score >= verbs.SYNONYM and (m.likeness > verbs.RELATED or not m.shifted)]
    for match in (match for match in found if not match.conflicts):
        if match.negated:
            return verdict(False, match.facts)
        if in_mood(context, match) and not (match.absent and not match.path and not context.frame.times):
            return Found((MAYBE,), tuple(match.facts)) if _is_doubtful(context, match) else verdict(True, match.facts)
    rivals = (match for match in found if match.conflicts == 1 and not match.negated)
    return next(filter(None, (_excluded(context, match) for match in rivals)), None) or _opposite(context)


def _is_doubtful(context: Context, match: Match) -> bool:
    """The "may" of a rule gives leave, and does not hedge."""
    world = context.world
    either = EITHER in match.tags or any(" or " in world.name(fact.object) for fact in world.about(match.event, WHEN))
    return either or (not match.path and bool(t.values(match.tags, "says:") & w.HEDGES - {context.question.auxiliary}))


def _excluded(context: Context, match: Match) -> Found | None:
    """No, because the story gives that same act another doer, receiver, place or time."""
    world, frame, key = context.world, context.frame, context.topic
    topic = next((fact.object for role in (SUBJECT, OBJECT) for name, fact in match.roles if name == role), "")
    only, present = "says:only" in match.tags, "tense:present" in match.tags
    if present and context.tagged(topic, t.KIND, t.RULE) and not match.path and key != topic:  # "only members can"
        reasons = fails(world, key, topic) if key else None
        outside = key is not None and (reasons is not None or bool(world.current(key, IS_A)))
        return Found((NO,), (*match.facts, *(reasons or ()))) if only and outside else None
    phrases = (*frame.subjects, *frame.objects, *(phrase for _, phrase in frame.roles))
    named = [context.keys(phrase) for phrase in phrases]
    if (
        EITHER in match.tags
        or match.score < verbs.NEAR - 0.1
        or not all(k or p.named for k, p in zip(named, phrases, strict=True))
    ):
        return None
    agreed = [fact for fact in match.used if any(fact.object in keys for keys in named)]
    same_object = not present and any(f.relation == OBJECT and not context.tagged(f.object, t.KIND) for f in agreed)
    ruled = only or (bool(match.path) and not frame.objects)
    timed = bool(frame.times) and len(agreed) == len(phrases)
    return Found((NO,), tuple(match.facts)) if same_object or ruled or timed else None


def _opposite(context: Context) -> Found | None:
    """ "Is it locked?" is no if it was unlocked, and "is it open?" if it was closed."""
    frame = context.frame
    if frame.verb == "be" and frame.attributes:
        frame = replace(
            frame, verb=frame.attributes[0], subjects=[], objects=frame.subjects, attributes=[], passive=True
        )
    for verb in sorted(context.vocabulary.antonyms(frame.verb, "verb")):
        for match in matches(context.about(replace(frame, verb=verb))):
            if f"verb:{verb}" in match.tags and not (match.conflicts or match.absent or match.negated):
                return Found((NO,), tuple(match.facts))
    return None
