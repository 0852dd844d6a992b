"""Which is bigger, older or heavier, and what fits in what."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from kb.language.stories.asking.context import Context
from kb.language.stories.effects.descriptions import compared, scale
from kb.language.stories.reference import tags as t
from reasoning.world import relations
from reasoning.world.model import Found
from reasoning.world.replies import Reply

if TYPE_CHECKING:
    import networkx as nx  # it is slow to load, and telling a story seldom needs it


def _orders(context: Context, adjective: str) -> Iterator[nx.DiGraph]:
    """The ordering by an adjective and its opposites, and then those by ever looser synonyms."""
    dictionary = context.dictionary
    against = dictionary.antonyms(adjective, "adj")
    yield _order(context, {adjective}, against)
    yield _order(
        context, {adjective, *(word for other in against for word in dictionary.antonyms(other, "adj"))}, against
    )
    opposed = {word for other in against for word in dictionary.synonyms(other, "adj")}
    yield _order(context, dictionary.synonyms(adjective, "adj"), opposed)


def _order(context: Context, more: Collection[str], less: Collection[str]) -> nx.DiGraph:
    return relations.ordering(context.world, sorted(map(scale, more)), sorted(map(scale, less)))


def foremost(context: Context, order: nx.DiGraph) -> Found | None:
    """The first by `order` of the things that the question offers, or of the kind it asks for, or of all."""
    question = context.question
    listed = question.choices or context.under(("of", "among", "from", "between"))
    chosen = [key for phrase in listed for key in context.keys(phrase)]
    if len(chosen) < len(question.choices):
        return None
    noun = question.noun or (question.asked.of.head if question.asked and question.asked.of else "")
    typed = [
        key for key in order if (context.animate(key) if question.wh == "who" else context.tagged(key, f"head:{noun}"))
    ]
    named = [key for key in typed if context.tagged(key, t.NAMED)]
    single = [key for key in typed if not context.tagged(key, t.KIND)]
    return relations.foremost(order, next((keys for keys in (chosen, named, single) if len(keys) > 1), order))


def extreme(context: Context) -> Reply | None:
    """ "Who is the tallest?", "which is heavier, A or B?"."""
    frame, dictionary = context.frame, context.dictionary
    words = [
        *frame.attributes,
        *frame.adverbs,
        *(word for p in (*frame.subjects, *frame.objects) for word in p.text.split()),
    ]
    for word in words:
        if not word.endswith(("est", "er")) or dictionary.positive(word) == word:
            continue
        adjective, more = compared(word, frame.verb, dictionary)
        orders = [order if more else order.reverse() for order in _orders(context, adjective) if order]
        orders = [order for order in orders if len(order) == max(map(len, orders))]
        found = next(filter(None, (foremost(context, order) for order in orders)), None)
        return context.named(found) or (Reply() if orders else None)
    return None


def whether(context: Context) -> Found | None:
    frame, key = context.frame, context.topic
    if key is None:
        return None
    for name, phrase in frame.roles:
        if name.endswith(" than"):
            adjective, more = compared(name, frame.verb, context.dictionary)
        elif frame.verb == "fit" or (name == "for" and "too" in frame.adverbs):
            adjective, more = "big", frame.verb != "fit"
        else:
            continue
        other = context.key([phrase]) or ""
        pair = (key, other) if more else (other, key)
        return next(filter(None, (relations.precedes(order, *pair) for order in _orders(context, adjective))), None)
    return None
