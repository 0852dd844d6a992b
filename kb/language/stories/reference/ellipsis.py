"""Phrases that leave their noun out: "two", "the new one", "Ada's", "the others"."""

from dataclasses import replace

from kb.language.stories.reference import pronouns
from kb.language.stories.reference import tags as t
from kb.language.stories.syntax.phrases import NounPhrase
from reasoning.world.model import STOCK, World

Meant = list[tuple[str, float | None]]  # things, each with how many of it


def meant(world: World, phrase: NounPhrase, *, subject: bool) -> Meant | None:
    """The things that the phrase picks out from earlier ones; None if it rather needs a noun: see `completed`."""
    counted, number = world.focus.get("counted"), phrase.number
    if phrase.determiner == "other" or phrase.head:
        return remainder(world) or ([(counted, number)] if counted else [])
    if number is None:
        follows_count = phrase.determiner in ("any", "some", "no")
        return [(counted, None)] if counted and follows_count else None
    if phrase.determiner in ("the", "all"):
        return None if phrase.words or phrase.qualifiers else []
    if counted and (number > 1 or not phrase.words or (world.toward(counted, STOCK) and not subject)):
        return [(counted, number)]
    return None


def completed(world: World, phrase: NounPhrase, *, subject: bool) -> NounPhrase | None:
    """The phrase with the noun of an earlier one that it is set against."""
    things = [*(pronouns.recent(world, prominence=pronouns.SUBJECT) if subject else ()), *pronouns.recent(world)]
    for key in (key for key in things if not t.is_animate(world, key)):
        tags = world.tags(key)
        head = min(t.values(tags, "head:"), key=lambda noun: (len(noun) < 2 or noun[0].isdigit(), noun), default=None)
        if head and _contrasts(phrase, tags, head):
            text = f"{phrase.text.removesuffix(' ones').removesuffix(' one')} {head}"
            if phrase.determiner is None and not phrase.words:  # "one"
                return NounPhrase(f"a {head}", head, (head,), "a")
            plural = bool(phrase.owner) and t.PLURAL in tags and bool(t.values(tags, "owner:"))
            return replace(phrase, text=text, head=head, words=(*phrase.words, head), number=None, plural=plural)
    return None


def _contrasts(phrase: NounPhrase, tags: frozenset[str], head: str) -> bool:
    """ "Bo's" follows a thing with an owner, and "the new one" a thing with an adjective."""
    if phrase.words or phrase.qualifiers:
        return bool(t.values(tags, "word:") - {head} or t.values(tags, "of:"))
    if phrase.owner:
        return bool(t.values(tags, "owner:")) or t.PLURAL in tags
    return phrase.number == 1 and not tags & {t.NAMED, t.PLACE}


def remainder(world: World) -> Meant:
    """Those of the last long list that have not been spoken of since."""
    groups = pronouns.groups(world)
    listed = max(groups, key=lambda keys: min(len(set(keys)), 3), default=[])
    since = {key for keys in groups[: groups.index(listed)] for key in keys} if len(set(listed)) > 1 else set(listed)
    return [(key, None) for key in listed if key not in since]
