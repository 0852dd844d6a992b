"""Sentences about a whole class: "frogs like rain", "anyone who has a badge may enter", "if a parcel is red, ..."."""

from collections.abc import Sequence
from dataclasses import replace

from kb.language.lexicon import words as w
from kb.language.stories.bounds import bound_after
from kb.language.stories.syntax.phrases import Frame, NounPhrase

_ANYONE = w.SOMEONE | w.EVERYONE | {"you"}
_MEASURING = w.wordset(
    "weigh measure cost age more less few least most old young heavy light long tall short big large small"
)


def mark_rules(found: list[Frame]) -> list[Frame]:
    """Mark the subjects that stand for a class. The clauses that say who belongs to it become its condition."""
    found = _without_if(found)
    for frame in found:
        topic = next(iter(frame.topics), None)
        if topic is None or topic.generic or frame.relative:
            continue
        first = min((other.start for other in found if other.relative), default=frame.start)
        tests = [other for other in found if first <= other.start < frame.start]
        if _is_class(topic, frame, bool(tests or topic.qualifiers)):
            _restrict(topic, tests)
            found = [other for other in found if other not in tests]
    return found


def _without_if(found: list[Frame]) -> list[Frame]:
    """ "If a patient has a fever, they wait" is read as "Every patient who has a fever waits"."""
    tests = [
        frame for frame in found if "if" in frame.markers or ("when" in frame.markers and frame.tense == "present")
    ]
    member = next(iter(tests[0].topics), None) if len(tests) == 1 else None
    if member is None or not (member.determiner == "a" or member.pronoun in _ANYONE):
        return found
    rule = replace(member, determiner="every", pronoun=None if member.head else "everyone")
    _restrict(rule, tests)
    return [_about(frame, rule) for frame in found if frame not in tests]


def _about(frame: Frame, rule: NounPhrase) -> Frame:
    if not any(topic.pronoun for topic in frame.topics):
        return frame
    return (
        replace(frame, modality="actual", objects=[rule])
        if frame.passive
        else replace(frame, modality="actual", subjects=[rule])
    )


def _is_class(phrase: NounPhrase, frame: Frame, qualified: bool) -> bool:
    if phrase.pronoun in w.EVERYONE | w.EVERYTHING:
        return frame.tense == "present" or qualified
    forbids = phrase.determiner == "no" and frame.passive and frame.tense == "present"
    if forbids or phrase.determiner in ("all", "every", "each", "any"):
        return bool(phrase.head)
    if frame.tense != "present" or frame.existential or phrase.number or phrase.owner or phrase.named:
        return False
    if phrase.plural:
        return bool(phrase.head) and phrase.determiner in (None, "no", "another")
    bare = bool(phrase.head) and phrase.determiner is None  # "sheep are", "staff who"
    return (bare and bool(frame.attributes)) or (qualified and (bare or phrase.pronoun == "nobody"))


def _restrict(member: NounPhrase, tests: Sequence[Frame]) -> None:
    qualifiers = [(name, other) for name, other in member.qualifiers if not _is_setting(member, name, other)]
    stems = {stem for frame in tests for stem in frame.words} - set(member.words)
    stems |= {stem for _, other in qualifiers for stem in other.all_words()}
    parts = [*qualifiers, *(part for frame in tests for part in (*frame.roles, *(("", p) for p in frame.objects)))]
    if bounds := {str(bound_after(link, other.number, other.head)) for link, other in parts if other.number}:
        stems = stems - {other.head for _, other in parts if other.number} - _MEASURING | bounds
    member.words += ("else",) * (member.determiner == "another")
    negated = any(frame.negated for frame in tests) or any(name == "without" for name, _ in qualifiers)
    member.generic, member.condition = True, (*sorted(stems), *["not"] * negated)
    member.tests = tuple(
        other for frame in tests for other in frame.objects if other.determiner == "the" and other is not member
    )


def _is_setting(member: NounPhrase, name: str, other: NounPhrase) -> bool:
    """ "All the goats *on this farm*" are all the goats in the story."""
    return other.determiner == "this" or (
        bool(member.head)
        and name in w.LOCATIVES
        and ((member.determiner == "all" and other.determiner == "the" and len(other.words) == 1) or bool(other.owner))
    )
