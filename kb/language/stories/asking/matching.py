"""Finding the events that a question describes."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from kb.language.stories import events
from kb.language.stories import words as w
from kb.language.stories.asking.context import ANY_THING, Context
from kb.language.stories.asking.membership import belongs
from kb.language.stories.chunks import Phrase
from kb.language.stories.events import GUESSED, NEGATED, OBJECT, QUALITY, SUBJECT, WHEN
from kb.language.stories.things import KIND, RULE, is_animate, values
from kb.language.stories.times import time_words
from reasoning.world.model import EVENT, Fact

GIVER, RECEIVER = "from", "to"
_GIVING, _GETTING = frozenset({"give", "send", "throw"}), frozenset({"get"})
_PLAIN_TRANSFERS = w.words("give receive get hand pass")
_CONVERSES = {"lend": "borrow", "borrow": "lend", "loan": "borrow", "buy": "sell", "sell": "buy", "purchase": "sell", "own": "belong", "belong": "own"}
_OPPOSED = ({"on", "off"}, {"in", "out"}, {"up", "down"})
_PLACES = w.LOCATIVES | w.GOALS | {"", "through"}


@dataclass(slots=True)
class Match:
    event: str
    roles: list[tuple[str, Fact]]  # the event's parts, under the names that the question's verb gives them
    likeness: float  # of its verb to the question's
    score: float = 0.0
    shifted: bool = False  # one of the question's phrases has another role in it
    used: list[Fact] = field(default_factory=list)  # the parts that the question names
    path: list[Fact] = field(default_factory=list)  # how a thing of the question belongs to the event's class
    conflicts: int = 0  # parts that the question names and the event has otherwise
    absent: int = 0  # parts that the question names and the event lacks

    def open(self, names: Sequence[str] | frozenset[str] | None = None) -> list[Fact]:
        """The parts that the question does not name."""
        return [fact for name, fact in self.roles if fact not in self.used and (names is None or name in names)]

    @property
    def facts(self) -> list[Fact]:
        return [*self.path, *(fact for _, fact in self.roles)]

    @property
    def step(self) -> int:
        return self.roles[0][1].since


def matches(context: Context, *, any_verb: bool = False) -> list[Match]:
    """Best first, and then latest first. With `any_verb`, the question may use quite another verb."""
    world, frame = context.world, context.frame
    parts = [(SUBJECT, p) for p in frame.subjects] + [(OBJECT, p) for p in frame.objects] + frame.roles
    parts = [part for part in parts if not (part[1].pronoun in w.EVERYTHING and not context.keys(part[1]) and context.question.wh)]
    parts = [part for part in parts if not (part[0] != SUBJECT and part[1].pronoun in ("it", "they") and not frame.passive)]
    named = [(role, phrase, context.keys(phrase)) for role, phrase in parts if not _is_vague(phrase)]
    if not named and not frame.attributes and (any_verb or frame.verb in ("be", "do", "have") or not world.tagged(f"verb:{frame.verb}")):
        return []
    found = []
    for event in world.tagged(EVENT):
        likeness = _likeness(context, event)
        roles = _roles(context, event) if likeness or any_verb else []
        if roles:
            match = Match(event, roles, likeness, likeness)
            if all(_place(context, match, *part) for part in named) and _qualifies(context, match) and not (match.absent and (frame.verb == "be" and not is_negated(context, match) or match.absent == len(named) and not frame.times)):
                found.append(match)
    return sorted(found, key=lambda match: (-match.conflicts, match.score, match.step), reverse=True)


def _is_vague(phrase: Phrase) -> bool:
    return phrase.pronoun in w.SOMEONE | {"anyone", "anybody", "anything", "there", "you", "everyone", "everybody"} or (phrase.head in ANY_THING and len(phrase.words) == 1 and not phrase.of) or phrase.head in ("end", "story") and phrase.determiner == "the"


def _verb(context: Context, event: str) -> str:
    return next((tag[5:] for tag in context.world.tags(event) if tag.startswith("verb:")), "")


def _likeness(context: Context, event: str) -> float:
    """How near an event's verb is to the question's."""
    asked, told = context.frame.verb, _verb(context, event)
    vocabulary = context.vocabulary
    mine, theirs = context.actions, vocabulary.actions(told)
    if asked in _PLAIN_TRANSFERS and _passes(context, event, theirs):
        return 3
    if asked == told or (asked == "do" and told != "be"):
        return 3
    if _CONVERSES.get(asked) == told or f"says:{asked}" in context.world.tags(event) and asked not in ("be", "have"):
        return 2.5
    if "be" in (asked, told):
        return float("stay" in mine | theirs or (asked == "be" and told in ("get", "feel", "become", "seem", "look")))
    if told in vocabulary.synonyms(asked, "verb") or asked in vocabulary.synonyms(told, "verb"):
        return 2 - 0.5 * bool({asked, told} & {"have", "make", "take", "get"})
    if asked in ("go", "travel", "come", "move") and context.world.about(event, "to") or mine & theirs & {"go", "give", "get", "put", "carry", "send"}:
        return 1
    return float(bool(mine & _GIVING and theirs & _GIVING) or (bool(mine & (_GIVING | _GETTING)) and _passes(context, event, theirs)))


def _passes(context: Context, event: str, actions: frozenset[str]) -> bool:
    """Whether an event hands a thing from one person to another."""
    world = context.world
    other = world.about(event, RECEIVER) if actions & (_GIVING | {"carry"}) else ()
    other = other or (world.about(event, GIVER) if actions & _GETTING else ())
    return bool(other and world.about(event, OBJECT)) and is_animate(world, other[0].object)


def _roles(context: Context, event: str) -> list[tuple[str, Fact]]:
    """An event's parts. Giving is turned round for a question about getting, and getting for one about giving."""
    world, asked = context.world, context.frame.verb
    roles = events.parts(world, event)
    told = _verb(context, event)
    names = {name for name, _ in roles}
    mine, theirs = context.actions, context.vocabulary.actions(told)
    asks_getting = asked in ("get", "receive") or bool(mine & _GETTING) and not mine & (_GIVING | {"carry"}) or (asked == "take" and bool(context.under((GIVER,))))
    turned: dict[str, str] = {}
    if {asked, told} == {"own", "belong"}:
        turned = {SUBJECT: OBJECT, "to": SUBJECT} if told == "belong" else {OBJECT: SUBJECT, SUBJECT: "to"}
    elif asked != told and asks_getting and RECEIVER in names and _passes(context, event, theirs):
        turned = {SUBJECT: GIVER, RECEIVER: SUBJECT}
    elif asked != told and mine & _GIVING and RECEIVER not in names and theirs & _GETTING:
        turned = {SUBJECT: RECEIVER, GIVER: SUBJECT}
    elif SUBJECT not in names and not context.frame.passive and not context.frame.objects and context.frame.subjects and context.question.role != OBJECT or (SUBJECT not in names and not context.frame.passive and context.question.wh not in ("who", "what") and not context.frame.objects):
        turned = {OBJECT: SUBJECT}
    elif OBJECT not in names and context.frame.passive and not context.frame.subjects:
        turned = {SUBJECT: OBJECT}
    return [(turned.get(name, name), fact) for name, fact in roles]


def _place(context: Context, match: Match, role: str, phrase: Phrase, keys: Sequence[str]) -> bool:
    """Find one of the question's phrases among the event's parts. False if the event cannot be the one meant."""
    world = context.world
    symmetric = context.frame.verb in ("be", "meet", "marry")
    core = role in (SUBJECT, OBJECT)
    for name, fact in sorted(match.roles, key=lambda part: part[0] != role):
        if name in (WHEN, QUALITY, "because") or not _is_same(context, match, phrase, keys, fact):
            continue
        opposed = name != role and not symmetric and (SUBJECT in (name, role) and (is_animate(world, fact.object) or OBJECT not in (name, role) and role == SUBJECT) or {name, role} == {GIVER, RECEIVER})
        if opposed and not (name == "with" and role == SUBJECT):
            continue
        match.used += [other for _, other in match.roles if other is fact or other.object in keys]
        agrees = name == role or {name, role} <= _PLACES
        match.score += 1 if agrees else 0.5
        match.shifted |= not agrees
        return True
    said = values(world.tags(match.event), "says:")
    mentioned = {word for _, fact in match.roles for word in values(world.tags(fact.object), "of:")}
    if phrase.head and {phrase.head, context.vocabulary.stem(phrase.head)} & (said | mentioned) and not (keys and is_animate(world, keys[0]) and core) and not any(f"head:{phrase.head}" in world.tags(fact.object) for _, fact in match.roles):
        match.score += 0.3
        return True
    rivals = match.open([role] if role not in _PLACES or role == RECEIVER and keys and is_animate(world, keys[0]) else _PLACES)
    if rivals and match.likeness >= 2.5 and (context.question.wh or is_negated(context, match)) and _could_be(context, phrase, keys, rivals[0]):
        match.used += rivals
        match.score -= 0.7
        return True
    match.conflicts += bool(rivals)
    match.absent += not rivals
    match.used += rivals
    match.score -= 0.5
    return bool(rivals) or not core or (role == OBJECT and match.likeness >= 2 and bool(keys) and bool(match.path or match.used) and context.question.wh in ("why", "when"))


def _could_be(context: Context, phrase: Phrase, keys: Sequence[str], fact: Fact) -> bool:
    """Whether a phrase may be meant where the event has something else, because one of the two is only a guess."""
    world = context.world
    if phrase.pronoun in ("he", "she", "they", "we"):
        return is_animate(world, fact.object) or "group" in world.tags(fact.object)
    if not keys:  # "the tour" or "the guard", for a story told in the first person
        return phrase.determiner == "the" and not phrase.owner and not phrase.named and fact.object in ("we", "i", "he", "she")
    genders = (world.tags(keys[0]) | world.tags(fact.object)) & {"he", "she"}
    earlier = any(other.since < fact.since for other in world.toward(keys[0])[:1])
    alike = is_animate(world, keys[0]) == is_animate(world, fact.object) or "plural" in world.tags(keys[0])
    return fact.detail == GUESSED and earlier and alike and len(genders) < 2


def _is_same(context: Context, match: Match, phrase: Phrase, keys: Sequence[str], fact: Fact) -> bool:
    world = context.world
    if fact.object in keys:
        return True
    tags = world.tags(fact.object)
    if tags & {KIND, RULE} and ("tense:present" in world.tags(match.event) or RULE in tags or "says:all" in world.tags(match.event)):
        for key in keys:
            if (path := belongs(world, key, fact.object)) is not None:
                match.path += path
                match.score -= 0.2 + 0.1 * ("else" in tags) - 0.02 * len(values(tags, "if:") | values(tags, "word:"))
                return True
    if phrase.named or not phrase.head:
        return False
    specific = phrase.determiner == "the" and keys and (phrase.owner or phrase.of or phrase.qualifiers or len(phrase.words) > 1) and KIND not in tags
    mine, theirs = set(phrase.words), values(tags, "word:")
    if f"head:{phrase.head}" in tags:
        return not specific and (mine <= theirs | values(world.tags(match.event), "says:") or theirs <= mine)
    return not keys and len(mine) == 1 and context.is_a(fact.object, phrase.head)


def _qualifies(context: Context, match: Match) -> bool:
    """Whether the event has the question's adjectives and times."""
    world, frame, vocabulary = context.world, context.frame, context.vocabulary
    said = values(world.tags(match.event), "says:")
    for adjective in frame.attributes:
        if not ({vocabulary.stem(adjective)} | vocabulary.synonyms(adjective, "adj")) & said:
            return False
        match.used += match.open([QUALITY])
        match.score += 1
    if any(pair & set(frame.particles) and pair & said and not pair & said & set(frame.particles) for pair in _OPPOSED if context.question.role not in pair):
        return False
    match.score += 0.3 * len(said & {*frame.words, *frame.particles, *frame.adverbs})
    told = {word for fact in match.open([WHEN]) for word in time_words(world.name(fact.object))}
    for time in frame.times:
        asked = time_words(time.value)
        agrees = bool(told) and (asked <= told or told <= asked)
        match.conflicts += bool(told) and not agrees
        match.absent += not told
        match.score += agrees
    return True


def is_negated(context: Context, match: Match) -> bool:
    return NEGATED in context.world.tags(match.event)
