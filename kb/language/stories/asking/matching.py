"""Finding the events that a question describes."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from kb.language.lexicon import words as w
from kb.language.stories.asking import verbs
from kb.language.stories.asking.context import ANY_THING, PLACES, Context
from kb.language.stories.asking.membership import belongs, is_strict
from kb.language.stories.effects import events
from kb.language.stories.effects.events import GUESSED, NEGATED, PLACED, QUALITY, WHEN, WORDED
from kb.language.stories.reference import tags as t
from kb.language.stories.reference.scenes import OBJECT, SUBJECT
from kb.language.stories.reference.tags import values
from kb.language.stories.syntax.phrases import NounPhrase
from kb.language.stories.times import time_words
from reasoning.world.model import EVENT, Fact

_OPPOSED = ({"on", "off"}, {"in", "out"}, {"up", "down"})
_ANYONE = w.SOMEONE | w.wordset("anyone anybody anything everyone everybody there you")
_SYMMETRIC = ("be", "meet", "marry")


@dataclass(slots=True)
class FoundEvent:
    event: str
    tags: frozenset[str]
    roles: list[tuple[str, Fact]]  # the event's parts, under the names that the question's verb gives them
    likeness: float  # of its verb to the question's
    score: float
    used: list[Fact] = field(default_factory=list)  # the parts that the question names
    path: list[Fact] = field(default_factory=list)  # how a thing of the question belongs to the event's class
    shifted: bool = False  # one of the question's phrases has another role in it
    conflicts: int = 0  # parts that the question names and the event has otherwise
    absent: int = 0  # parts that the question names and the event lacks

    def open(self, names: Collection[str] | None = None) -> list[Fact]:
        """The parts that the question does not name: those with these roles, or else all that are things."""
        left = [(name, fact) for name, fact in self.roles if fact not in self.used]
        return [fact for name, fact in left if (name not in WORDED if names is None else name in names)]

    @property
    def facts(self) -> list[Fact]:
        return [*self.path, *(fact for _, fact in self.roles)]

    @property
    def step(self) -> int:
        return self.roles[0][1].since

    @property
    def negated(self) -> bool:
        return NEGATED in self.tags


def fitting(context: Context) -> list[FoundEvent]:
    """The events that agree with the question. Failing its verb, those that have two of its phrases will do."""

    def agrees(match: FoundEvent) -> bool:
        return not match.conflicts and match.negated == context.frame.negated and in_mood(context, match)

    if found := list(filter(agrees, matches(context))):
        return found
    loose = (match for match in matches(context, any_verb=True) if agrees(match) and not match.absent)
    return [m for m in loose if len({fact.object for fact in m.used}) > 1 or (m.path and context.question.asked)]


def in_mood(context: Context, match: FoundEvent) -> bool:
    """What was only planned did not happen, and what happened is not what will."""
    frame = context.frame
    if "mood:denied" in match.tags or ("mood:conditional" in match.tags and frame.modality == "actual"):
        return False
    if frame.modality == "planned" and "mood:actual" in match.tags:
        return "tense:present" in match.tags
    asks_done = frame.tense in ("past", "perfect") and not (
        frame.words or frame.negated or context.question.wh == "why"
    )
    return not asks_done or "mood:actual" in match.tags


def matches(context: Context, *, any_verb: bool = False) -> list[FoundEvent]:
    """Best first, and then latest first. With `any_verb`, the question may use quite another verb."""
    world, frame = context.world, context.frame
    parts = [(SUBJECT, p) for p in frame.subjects] + [(OBJECT, p) for p in frame.objects] + frame.roles
    named = [(role, phrase, context.keys(phrase)) for role, phrase in parts if not _is_vague(context, role, phrase)]
    telling = not any_verb and frame.verb not in ("be", "do", "have") and world.tagged(f"verb:{frame.verb}")
    if not (named or frame.attributes or telling):
        return []
    found = []
    asks_state = frame.tense == "present" and frame.verb in ("be", "have") and not frame.attributes
    for event in world.tagged(EVENT):
        if asks_state and PLACED in world.tags(event) and context.question.wh != "why":
            continue  # where things now are is for the facts to say, which may have changed or been edited
        told = next((tag[5:] for tag in world.tags(event) if tag.startswith("verb:")), "")
        likeness = verbs.likeness(context, event, told)
        if (likeness or any_verb) and (roles := events.parts(world, event)):
            turned = verbs.turned(context, event, told, {name for name, _ in roles})
            match = FoundEvent(
                event, world.tags(event), [(turned.get(n, n), fact) for n, fact in roles], likeness, likeness
            )
            if all(_place(context, match, *part) for part in named) and _qualifies(context, match, len(named)):
                found.append(match)
    return sorted(found, key=lambda match: (-match.conflicts, match.score, match.step), reverse=True)


def _is_vague(context: Context, role: str, phrase: NounPhrase) -> bool:
    """Whether a phrase would fit whatever the event has."""
    if phrase.pronoun:
        object_pronoun = phrase.pronoun in ("it", "they") and role != SUBJECT and not context.frame.passive
        return (
            object_pronoun
            or phrase.pronoun in _ANYONE
            or (phrase.pronoun == "everything" and bool(context.question.wh))
        )
    the_end = phrase.head in ("end", "story") and phrase.determiner == "the"
    return the_end or (phrase.head in ANY_THING and len(phrase.words) == 1 and not phrase.of)


def _place(context: Context, match: FoundEvent, role: str, phrase: NounPhrase, keys: Sequence[str]) -> bool:
    """Find one of the question's phrases among the event's parts. False if the event cannot be the one meant."""
    for name, fact in sorted(match.roles, key=lambda part: part[0] != role):
        if (
            name not in WORDED
            and not _is_opposed(context, role, name, fact)
            and _is_same(context, match, phrase, keys, fact)
        ):
            agrees = name == role or {name, role} <= PLACES
            match.used += [other for _, other in match.roles if other is fact or other.object in keys]
            match.score += 1 if agrees else 0.5
            match.shifted |= not agrees
            return True
    core, someone = role in (SUBJECT, OBJECT), bool(keys) and context.animate(keys[0])
    if not (core and someone) and _is_mentioned(context, match, phrase):
        match.score += 0.3
        return True
    rivals = match.open(PLACES if role in PLACES and not (role == verbs.RECEIVER and someone) else [role])
    match.used += rivals
    if (
        rivals
        and match.likeness >= verbs.NEAR
        and (context.question.wh or match.negated)
        and _could_be(context, phrase, keys, rivals[0])
    ):
        match.score -= 0.7
        return True
    match.score -= 0.5
    match.conflicts += bool(rivals)
    match.absent += not rivals
    circumstance = (
        context.question.wh in ("why", "when") and match.likeness >= verbs.SYNONYM and bool(keys and match.used)
    )
    return bool(rivals) or not core or (role == OBJECT and circumstance)


def _is_opposed(context: Context, role: str, name: str, fact: Fact) -> bool:
    """Whether two roles cannot stand for each other, as the giver's and the receiver's cannot."""
    if name == role or context.frame.verb in _SYMMETRIC or (role, name) == (SUBJECT, "with"):
        return False
    if SUBJECT in (name, role):
        return context.animate(fact.object) or (role == SUBJECT and name != OBJECT)
    return {name, role} == {verbs.GIVER, verbs.RECEIVER}


def _is_same(context: Context, match: FoundEvent, phrase: NounPhrase, keys: Sequence[str], fact: Fact) -> bool:
    """The thing itself, a class that it is in, or something of that description."""
    if fact.object in keys:
        return True
    if fact.object in w.NOBODY and not context.question.wh and "says:else" not in match.tags:
        return fact.relation == (SUBJECT if phrase in context.frame.subjects else OBJECT)  # it is said of all
    tags = context.world.tags(fact.object)
    if t.RULE in tags or (t.KIND in tags and match.tags & {"tense:present", "says:all"}):
        for key in keys:
            if (path := belongs(context.world, key, fact.object)) is not None:
                match.path += path  # the narrowest rule wins, and "everything else" comes last
                match.score += 0.02 * len(values(tags, "if:") | values(tags, "word:")) - 0.2 - 0.1 * ("else" in tags)
                return True
    if phrase.named or not phrase.head:
        return False
    mine, theirs = set(phrase.words), values(tags, "word:")
    if f"head:{phrase.head}" not in tags:
        return not keys and len(mine) == 1 and context.is_a(fact.object, phrase.head)
    detailed = phrase.owner or phrase.of or phrase.qualifiers or len(mine) > 1
    another = phrase.determiner == "the" and keys and detailed and t.KIND not in tags
    return not another and (mine <= theirs | values(match.tags, "says:") or theirs <= mine)


def _is_mentioned(context: Context, match: FoundEvent, phrase: NounPhrase) -> bool:
    """Whether its noun occurs in the clause, though as no part of its own."""
    parts = frozenset().union(*(context.world.tags(fact.object) for _, fact in match.roles))
    said = values(match.tags, "says:") | values(parts, "of:")
    if f"noun:{phrase.head}" in parts and any(is_strict(context.world, fact.object) for _, fact in match.roles):
        return False
    return f"head:{phrase.head}" not in parts and bool(said & {phrase.head, context.dictionary.stem(phrase.head)})


def _could_be(context: Context, phrase: NounPhrase, keys: Sequence[str], fact: Fact) -> bool:
    """Whether a phrase may be meant where the event has something else, because one of the two is only a guess."""
    world = context.world
    if phrase.pronoun in ("he", "she", "they", "we"):
        return context.animate(fact.object) or context.tagged(fact.object, t.GROUP)
    if not keys:  # "the tour" or "the guard", for a story told in the first person
        return (
            phrase.determiner == "the" and not (phrase.owner or phrase.named) and fact.object in ("we", "i", *t.GENDERS)
        )
    genders = (world.tags(keys[0]) | world.tags(fact.object)) & t.GENDERS
    earlier = any(other.since < fact.since for other in world.toward(keys[0])[:1])
    alike = context.animate(keys[0]) == context.animate(fact.object) or context.tagged(keys[0], t.PLURAL)
    return fact.detail == GUESSED and earlier and alike and len(genders) < 2


def _qualifies(context: Context, match: FoundEvent, phrases: int) -> bool:
    """Whether the event has the question's adjectives, particles and times, and enough of its phrases."""
    frame, dictionary = context.frame, context.dictionary
    said, particles = values(match.tags, "says:"), set(frame.particles) - {context.question.role}
    for adjective in frame.attributes:
        if not said & {dictionary.stem(adjective), *dictionary.synonyms(adjective, "adj")}:
            return False
        match.used += match.open([QUALITY])
        match.score += 1
    if any(pair & particles and pair & said and not pair & said & particles for pair in _OPPOSED):
        return False
    match.score += 0.3 * len(said & {*frame.words, *frame.particles, *frame.adverbs})
    for time in frame.times:
        _place_time(context, match, time_words(time.value))
    if frame.verb == "be" and not match.negated:
        return not match.absent
    return not match.absent or match.absent < phrases or bool(frame.times)


def _place_time(context: Context, match: FoundEvent, asked: set[str]) -> None:
    """By its words or, for "the same day", by the clock."""
    world, facts = context.world, match.open([WHEN])
    told = {word for fact in facts for word in time_words(world.name(fact.object))}
    agrees = bool(told) and (asked <= told or told <= asked)
    match.conflicts += bool(told) and not agrees
    match.absent += not told
    match.score += agrees
