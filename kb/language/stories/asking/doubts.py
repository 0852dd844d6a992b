"""Signs that the story said something about the answer which the reader did not follow."""

import re

from kb.language.lexicon import words as w
from kb.language.stories.asking.context import Context
from kb.language.stories.effects.events import NEGATED, WHEN
from reasoning.world.model import STOCK, Found
from reasoning.world.replies import Reply

MISCOUNTED = "The story changes that number in a way that could not be worked out."


def is_miscounted(context: Context, kind: str) -> bool:
    """Whether the story later gives a number of such things that changed neither the first count nor anyone's own."""
    world = context.world
    counts = world.toward(kind, STOCK)
    used = {at for f in counts if f.subject == counts[0].subject or context.animate(f.subject) for at in f.sentences}
    shares = [event for word in ("half", "each") for event in world.tagged(f"says:{word}")]  # are not worked out
    return any(not world.about(event, WHEN) for event in shares) or any(
        role.quantity and role.since > counts[0].since and not used.issuperset(role.sentences)
        for role in world.toward(kind)
        if context.tagged(role.subject, "mood:actual") and not context.tagged(role.subject, NEGATED, "verb:order")
    )


def is_emptied(found: Found) -> bool:
    """Whether "nothing" is more than a count that has run out, to which the story may have added since."""
    return all(fact.relation != STOCK for fact in found.facts)


def is_echo(text: str, reply: Reply) -> bool:
    """Whether an answer only repeats words of a question that offers no choice."""
    said = set(re.findall(r"\w+", " ".join(reply.answers).lower())) - w.ARTICLES
    asked = set(re.findall(r"\w+", text.lower()))
    return bool(said) and said <= asked and asked.isdisjoint(("or", "and"))
