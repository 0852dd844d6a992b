"""How near an event's verb is to a question's, and how their roles line up."""

from kb.language.lexicon import words as w
from kb.language.stories.asking.context import Context
from kb.language.stories.reference.scenes import OBJECT, SUBJECT

SAME, NEAR, SYNONYM, RELATED = 3.0, 2.5, 2.0, 1.0
GIVER, RECEIVER = "from", "to"

_GIVING = frozenset({"give", "send", "throw"})
_FAMILIES = frozenset({"go", "give", "get", "put", "carry", "send"})
_ANY_TRANSFER = w.wordset("give receive get hand pass")  # asked with one of these, every way of handing over counts
_LIGHT = w.wordset("have make take get")
_BECOMING = w.wordset("get feel become seem look")
_CONVERSES = ({"lend", "borrow"}, {"loan", "borrow"}, {"buy", "sell"}, {"purchase", "sell"}, {"own", "belong"})


def likeness(context: Context, event: str, told: str) -> float:
    """From `SAME` down to 0, for an event whose verb is `told`."""
    asked, dictionary = context.frame.verb, context.dictionary
    mine, theirs = dictionary.actions(asked), dictionary.actions(told)
    if (
        asked == told
        or (asked == "do" and told != "be")
        or (asked in _ANY_TRANSFER and _hands_over(context, event, told))
    ):
        return SAME
    if {asked, told} in _CONVERSES or (asked not in ("be", "have") and context.tagged(event, f"says:{asked}")):
        return NEAR
    if {"arrive", "leave"} <= mine | theirs:
        return 0
    if "be" in (asked, told):
        return RELATED * (("stay" in mine | theirs and asked != "live") or told in _BECOMING)
    if told in dictionary.synonyms(asked, "verb") or asked in dictionary.synonyms(told, "verb"):
        return SYNONYM - 0.5 * (asked in _LIGHT or told in _LIGHT)
    if mine & theirs & _FAMILIES or (mine & _GIVING and theirs & _GIVING):
        return RELATED
    goes = asked in ("go", "travel", "come", "move") and bool(context.world.about(event, "to"))
    return RELATED * (goes or (bool(mine & {"get", *_GIVING}) and _hands_over(context, event, told)))


def _hands_over(context: Context, event: str, told: str) -> bool:
    """Whether an event passes a thing from one person to another."""
    world, actions = context.world, context.dictionary.actions(told)
    others = world.about(event, RECEIVER) if actions & {"carry", *_GIVING} else ()
    others = others or (world.about(event, GIVER) if "get" in actions else ())
    return bool(others and world.about(event, OBJECT)) and context.animate(others[0].object)


def turned(context: Context, event: str, told: str, roles: set[str]) -> dict[str, str]:
    """The event's roles that have other names under the question's verb: giving is turned round for getting."""
    question, frame = context.question, context.frame
    if frame.verb != told and RECEIVER in roles and _asks_getting(context) and _hands_over(context, event, told):
        return {SUBJECT: GIVER, RECEIVER: SUBJECT}
    if (
        frame.verb != told
        and RECEIVER not in roles
        and context.does(*_GIVING)
        and "get" in context.dictionary.actions(told)
    ):
        return {SUBJECT: RECEIVER, GIVER: SUBJECT}
    if frame.passive:  # "was it closed?" of "it closed", and "did it move?" of "it was moved"
        return {SUBJECT: OBJECT} if OBJECT not in roles and not frame.subjects else {}
    intransitive = question.wh not in ("who", "what") or (bool(frame.subjects) and question.role != OBJECT)
    return {OBJECT: SUBJECT} if SUBJECT not in roles and not frame.objects and intransitive else {}


def _asks_getting(context: Context) -> bool:
    return context.does("get") and not context.does(*_GIVING)
